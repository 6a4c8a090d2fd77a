//! Opens a map file under the flags that say what its cells mean.

use std::io::{self, IsTerminal, Read};
use std::num::NonZero;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridrescue::judge::{Case, Problem, Reader};
use gridrescue::{ReadError, Slope};
use gridrescue_maps::format::{self, Format};
use gridrescue_maps::legend::{Legend, parse_cost};
use gridrescue_maps::open::{Content, Map, open};
use gridrescue_maps::settings::{Headings, Pixels, Settings};
use gridrescue_maps::source::Source;

use super::advice;
use crate::input::{Disk, Input};
use crate::messages;
use crate::other_problems::InputHead;
use crate::problem::ProblemArg;
use crate::progress;
use crate::text::parse_count;

#[derive(clap::Args)]
#[command(next_help_heading = "What the file means")]
pub struct FileArgs {
    /// The kind of file, where its extension does not say
    #[arg(long, value_name = "KIND", ignore_case = true,
        value_parser = PossibleValuesParser::new(Format::names()).try_map(parse_format))]
    format: Option<Format>,
    /// The value that marks a wall: a number, `nan` or `none`. Unless it is 0, 0 is a free cell
    /// [default: 0; on a raster, its no-data]
    #[arg(long, value_name = "VALUE", value_parser = parse_wall, allow_hyphen_values = true)]
    wall: Option<WallArg>,
    /// What a number, a letter or a colour costs, such as '~=5', '7=wall', '#0b5e33=3' or 'else=1'; or a
    /// CSV file of values and costs. It can be repeated
    #[arg(long, alias = "letter", value_name = "VALUE=COST|FILE", allow_hyphen_values = true)]
    legend: Vec<String>,
    /// In a picture, dark pixels are walls, or the grey value is the cost [default: walls]
    #[arg(long, value_name = "walls|cost", hide_possible_values = true,
        value_parser = PossibleValuesParser::new(["walls", "cost"]).map(parse_pixels))]
    pixels: Option<Pixels>,
    /// Which of a table's first row and column are headings, where they could be costs
    #[arg(long, value_name = "none|row|column|both", hide_possible_values = true,
        value_parser = PossibleValuesParser::new(["none", "row", "column", "both"]).map(parse_headings))]
    header: Option<Headings>,
    /// Which case of a judge file, counted from 1
    #[arg(long, value_name = "K", default_value = "1", value_parser = parse_count)]
    pub case: NonZero<usize>,
    #[command(flatten)]
    problem: ProblemArg,
}

#[derive(Clone, Copy)]
struct WallArg(Option<f64>);

impl FileArgs {
    /// What the file says, and its case if it is a judge's. With a `slope`, the map holds heights.
    pub fn open(
        &self,
        path: &Path,
        overrides_cell_size: bool,
        slope: Option<Slope>,
    ) -> Result<(Map, Option<Case>)> {
        let problem = self.problem.load()?;
        let Input { name, bytes } = Input::open(path, "a map, such as a line `N M` and N rows")?;
        let path = Some(path).filter(|&path| path != Path::new("-"));
        let settings = Settings {
            wall: self.wall.map(|wall| wall.0),
            legend: read_legend(&self.legend)?,
            pixels: self.pixels,
            headings: self.header,
            overrides_cell_size,
            slope,
            names_problem: !self.problem.is_default(),
        };
        let read = || open(Source { bytes, path, files: &Disk }, self.format, &settings);
        // A spinner would run over what a person types.
        let is_typed = path.is_none() && io::stdin().is_terminal();
        let content =
            if is_typed { read() } else { progress::during(&format!("reading {name}"), read) };
        match content.map_err(|error| advice::refusal(error, &name, path, &settings))? {
            Content::Map(map) => {
                ensure!(self.case.get() == 1, "{name} is no judge file, so it has only one case");
                for warning in &map.warnings {
                    messages::warn(&format!("{name}: {}", advice::advised(warning, &settings)));
                }
                Ok((*map, None))
            }
            Content::Judge(bytes) => {
                ensure!(
                    settings.slope.is_none(),
                    "{name} is a judge file, so --slope needs --elevation"
                );
                let case = read_case(bytes, &problem.keeping_letters(), &name, self.case.get())?;
                Ok((Map::with_ends(case.grid(), case.sources(), case.targets()), Some(case)))
            }
        }
    }
}

fn read_case(bytes: impl Read, problem: &Problem, name: &str, number: usize) -> Result<Case> {
    let head = InputHead::default();
    let mut reader = Reader::new(head.record(bytes), problem);
    let refuse = |error| refusal(name, head.with_other_problems(error, problem));
    let (mut count, mut last) = (0, None);
    for case in reader.by_ref().take(number) {
        (count, last) = (count + 1, Some(case.map_err(refuse)?));
    }
    for warning in reader.take_warnings() {
        messages::warn(&format!("{name}:{}: {}", warning.line, warning.message));
    }
    let last = last.with_context(|| format!("{name} holds no map and no case"))?;
    ensure!(count == number, "there is no case {number}: the last in {name} is case {count}");
    Ok(last)
}

/// A line of numbers is taken for a judge's header, though it may be a row of a map.
fn refusal(name: &str, error: ReadError) -> anyhow::Error {
    let is_numeric = |line: &str| {
        line.contains(char::is_numeric)
            && line.chars().all(|it| it.is_numeric() || " .-…".contains(it))
    };
    let has_numbers = matches!(&error, ReadError::Syntax(error) if is_numeric(&error.excerpt));
    let hint =
        "if this is no judge file, add --format csv for a table, or --format text for a maze";
    messages::with_hint(messages::in_file(name, error), has_numbers.then(|| hint.into()))
}

fn parse_format(name: String) -> Result<Format, String> {
    Format::named(&name).ok_or_else(format::kinds)
}

fn parse_wall(text: &str) -> Result<WallArg, &'static str> {
    match text.trim().parse() {
        Ok(value) => Ok(WallArg(Some(value))),
        _ if text.eq_ignore_ascii_case("none") => Ok(WallArg(None)),
        _ => Err("expected a number, `nan` or `none`"),
    }
}

fn read_legend(args: &[String]) -> Result<Legend> {
    let mut legend = Legend::default();
    for arg in args {
        // The Command Prompt of Windows passes single quotes on.
        let text = arg.strip_prefix('\'').and_then(|text| text.strip_suffix('\'')).unwrap_or(arg);
        match text.rsplit_once('=').filter(|_| !Path::new(arg).is_file()) {
            Some((value, cost)) => {
                let wrong = || {
                    format!(
                        "--legend {}: expected VALUE=COST, with `wall` or a cost of at least 0",
                        messages::printable(arg)
                    )
                };
                let cost = parse_cost(cost).filter(|_| !value.is_empty()).with_context(wrong)?;
                // The blank itself may be a maze's letter.
                let value = if value.trim().is_empty() { value } else { value.trim() };
                legend.0.push((value.into(), cost));
            }
            None => {
                let input = Input::open(Path::new(arg), "a legend")
                    .context("--legend takes VALUE=COST, or a file")?;
                let read = Legend::read(input.bytes)
                    .map_err(|error| messages::printable(&format!("{error:#}")));
                legend.0.extend(
                    read.map_err(|cause| anyhow!("cannot read {}: {cause}", input.name))?.0,
                );
            }
        }
    }
    Ok(legend)
}

fn parse_pixels(word: String) -> Pixels {
    if word == "cost" { Pixels::Cost } else { Pixels::Walls }
}

fn parse_headings(word: String) -> Headings {
    Headings { row: word == "row" || word == "both", column: word == "column" || word == "both" }
}
