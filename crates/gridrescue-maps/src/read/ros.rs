//! A robot's map, as the `map_server` of ROS's Nav2 reads it: a YAML file that names a picture.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use gridrescue::Moves;
use gridrescue::movingai::Lines;
use yaml_rust2::parser::{Event, Parser};

use super::picture::Picture;
use crate::fault::quoted;
use crate::legend::Legend;
use crate::map_file::MapFile;
use crate::place::Place;
use crate::source::Source;
use crate::system::System;

const MAX_BYTES: usize = 1 << 20;
/// The grey in which `map_saver` draws unknown ground, in the trinary mode.
const UNKNOWN_GREY: usize = 205;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// What is neither free nor occupied is unknown.
    Trinary,
    /// What is neither free nor occupied is partly occupied.
    Scale,
    /// The grey is the occupancy in per cent, and unknown past 100.
    Raw,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ground {
    Free,
    Occupied,
    Unknown,
}

pub fn read(source: Source<'_>, legend: &Legend) -> Result<MapFile> {
    let settings = RosSettings::read(source.bytes)?;
    let [image] = settings.words("image")?;
    let [resolution] = settings.numbers("resolution")?;
    ensure!(resolution > 0.0, "its `resolution` is {resolution}, but must be more than 0");
    let [x, y, yaw] = settings.numbers("origin")?;
    let mode = settings.mode()?;
    let by_grey = settings.greys(mode)?;

    let image = source.path.and_then(Path::parent).unwrap_or(Path::new("")).join(image);
    let picture = source.files.open(&image).map_err(Into::into).and_then(Picture::decode);
    let picture = picture.with_context(|| format!("its image {}", image.display()))?;
    let (white, mut opens_unknown) = (picture.white, false);
    let ground = picture.map(|grey, alpha| {
        let grey = if white == 255 { grey } else { (grey * 255 + white / 2) / white } as usize;
        // A pixel that can be seen through is unknown ground.
        let ground =
            if alpha == white || mode == Mode::Raw { by_grey[grey] } else { Ground::Unknown };
        opens_unknown |= ground == Ground::Free && grey == UNKNOWN_GREY;
        ground
    });
    let usual =
        [(Ground::Free, 1.0), (Ground::Occupied, f64::INFINITY), (Ground::Unknown, f64::INFINITY)];
    let named = legend.entries("`free`, `occupied` or `unknown`", |word| {
        let place =
            ["free", "occupied", "unknown"].iter().position(|it| it.eq_ignore_ascii_case(word));
        Some(usual[place?].0)
    })?;
    let entries = usual.into_iter().chain(named);
    let mut map = MapFile::of_costs(
        picture.size,
        legend.costs(ground.into_iter(), entries, |_| String::new())?,
    );
    // In a negated picture that grey is nearly occupied, and no slip of the threshold frees it.
    if opens_unknown && mode == Mode::Trinary && by_grey[255] == Ground::Free {
        let warning = format!(
            "its `free_thresh` makes grey {UNKNOWN_GREY} free, which map_saver writes for unknown \
             ground; `free_thresh: 0.196` keeps routes off it"
        );
        map.warnings.push(warning.into());
    }

    // The origin is the picture's bottom left corner.
    let (across, height) =
        ((resolution * yaw.cos(), resolution * yaw.sin()), picture.size.0 as f64);
    let down = (across.1, -across.0);
    let place = Place::new((x - height * down.0, y - height * down.1), across, down)?;
    Ok(MapFile {
        moves: Moves::Eight,
        place: Some(Place { system: System::Frame, ..place }),
        ..map
    })
}

/// Each key at the top of the file, with the words of its value.
struct RosSettings(HashMap<String, Vec<String>>);

impl RosSettings {
    /// This takes the parser's events, since a loaded document would expand aliases without limit.
    fn read(bytes: impl Read) -> Result<Self> {
        let (mut lines, mut text) = (Lines::new(bytes), String::new());
        while let Some((_, line)) = lines.next_line(MAX_BYTES)? {
            text += &(line.replace(":\u{a0}", ": ") + "\n");
            ensure!(text.len() <= MAX_BYTES, "it is past the limit of {MAX_BYTES} bytes");
        }
        let (mut parser, mut entries) = (Parser::new_from_str(&text), HashMap::new());
        let (mut depth, mut key, mut words) = (0, None, Vec::new());
        loop {
            match parser.next_token().map_err(|error| anyhow!("it is not YAML: {error}"))?.0 {
                Event::StreamEnd => return Ok(Self(entries)),
                Event::MappingStart(..) | Event::SequenceStart(..) => {
                    depth += 1;
                    continue;
                }
                Event::MappingEnd | Event::SequenceEnd => depth -= 1,
                Event::Scalar(word, ..) => words.push(word),
                Event::Alias(_) => {}
                _ => continue,
            }
            // At the top, a key and a value end in turn.
            if depth == 1 {
                match key.take() {
                    None => key = Some(std::mem::take(&mut words).concat()),
                    Some(key) => drop(entries.insert(key, std::mem::take(&mut words))),
                }
            }
        }
    }

    fn words<const N: usize>(&self, key: &str) -> Result<[&str; N]> {
        let words =
            self.0.get(key).with_context(|| format!("it lacks `{key}`, which a ROS map has"))?;
        let words: Vec<_> =
            words.iter().map(|word| word.trim()).filter(|word| !word.is_empty()).collect();
        let found = words.len();
        words.try_into().map_err(|_| anyhow!("its `{key}` has {found} values, but needs {N}"))
    }

    fn numbers<const N: usize>(&self, key: &str) -> Result<[f64; N]> {
        let mut numbers = [0.0; N];
        for (number, word) in numbers.iter_mut().zip(self.words::<N>(key)?) {
            let parsed = word.parse().ok().filter(|number: &f64| number.is_finite());
            *number = parsed
                .with_context(|| format!("{} in its `{key}` is not a number", quoted(word)))?;
        }
        Ok(numbers)
    }

    fn mode(&self) -> Result<Mode> {
        let [mode] = if self.0.contains_key("mode") { self.words("mode")? } else { ["trinary"] };
        Ok(match mode.to_ascii_lowercase().as_str() {
            "trinary" => Mode::Trinary,
            "scale" => Mode::Scale,
            "raw" => Mode::Raw,
            other => bail!("its `mode` is {}, but must be trinary, scale or raw", quoted(other)),
        })
    }

    /// For each grey, what it stands for. Nav2 works this out in `f32`,
    /// which decides a pixel that lies at a threshold.
    fn greys(&self, mode: Mode) -> Result<[Ground; 256]> {
        let ([free], [occupied]) = (self.numbers("free_thresh")?, self.numbers("occupied_thresh")?);
        ensure!(
            mode == Mode::Raw || free.max(occupied) <= 1.0,
            "its `free_thresh` and `occupied_thresh` must be from 0 to 1, and not in per cent"
        );
        let (free, occupied) = (free as f32, occupied as f32);
        let negate = match self.words::<1>("negate")?[0].to_ascii_lowercase().as_str() {
            "0" | "false" | "no" | "off" => false,
            "1" | "true" | "yes" | "on" => true,
            other => bail!("its `negate` is {}, but must be 0 or 1", quoted(other)),
        };
        Ok(std::array::from_fn(|grey| {
            let shade = grey as f32 / 255.0;
            let occupancy = if negate { shade } else { 1.0 - shade };
            let percent = ((occupancy - free) / (occupied - free) * 100.0).round();
            match mode {
                Mode::Raw if grey < 100 => Ground::Free,
                Mode::Raw if grey == 100 => Ground::Occupied,
                Mode::Raw => Ground::Unknown,
                _ if occupancy <= free => Ground::Free,
                _ if occupancy >= occupied => Ground::Occupied,
                Mode::Scale if percent < 100.0 => Ground::Free,
                Mode::Scale => Ground::Occupied,
                Mode::Trinary => Ground::Unknown,
            }
        }))
    }
}
