//! `--from` and `--to`: cells, map coordinates or files, checked against the grid.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use gridrescue::{Cell, Grid, OnWall};
use gridrescue_maps::ends::{self, End};
use gridrescue_maps::place::Place;
use gridrescue_maps::source::Source;

use super::advice::{ZERO_IS_OPEN, misfit};
use crate::input::{Disk, Input};
use crate::messages;

#[derive(clap::Args)]
pub struct EndArgs {
    /// Where routes may start: cells, counted from 0; or a table, GeoJSON points or a raster of patches
    /// [default: the sources that the map marks]
    #[arg(long, value_name = "ROW,COL|FILE", num_args = 1.., value_parser = parse_given, display_order = 0)]
    pub from: Vec<Given>,
    /// Where routes may end, likewise [default: the targets that the map marks]
    #[arg(long, value_name = "ROW,COL|FILE", num_args = 1.., value_parser = parse_given, display_order = 1)]
    pub to: Vec<Given>,
    /// Take the ends as map coordinates, X,Y, and give routes as those of cell centres
    #[arg(long, display_order = 2)]
    pub xy: bool,
    /// What to do about an end that lies on a wall; `snap` moves it to the nearest cell that is not
    #[arg(
        long,
        value_name = "error|skip|allow|snap",
        default_value = "error",
        hide_possible_values = true
    )]
    pub on_wall: OnWallArg,
    /// A one-way step from cell A to cell B at this cost, such as stairs. It can be repeated
    #[arg(long, value_names = ["A", "B", "COST"], num_args = 3, allow_hyphen_values = true)]
    pub link: Vec<String>,
    /// With --turn-cost, the way that the unit faces at first, in rows and columns: 0,1 is to the right
    #[arg(long, value_name = "DOWN,RIGHT", value_parser = parse_direction, allow_hyphen_values = true)]
    pub facing: Option<(isize, isize)>,
}

#[derive(Clone)]
pub enum Given {
    Pair((f64, f64)),
    File(PathBuf),
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum OnWallArg {
    Error,
    Skip,
    Allow,
    Snap,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Flag {
    From,
    To,
}

impl Flag {
    pub fn name(self) -> &'static str {
        if self == Self::From { "--from" } else { "--to" }
    }
}

impl From<OnWallArg> for OnWall {
    fn from(flag: OnWallArg) -> Self {
        match flag {
            OnWallArg::Error => Self::Error,
            OnWallArg::Skip => Self::Skip,
            OnWallArg::Allow => Self::Allow,
            OnWallArg::Snap => Self::Snap,
        }
    }
}

impl EndArgs {
    /// The ends of one flag, if it is given. The map is at `path`.
    pub fn resolve(
        &self,
        flag: Flag,
        (path, grid, place): (&Path, &Grid, Option<&Place>),
        (is_closest, zero_is_wall): (bool, bool),
    ) -> Result<Option<Vec<End>>> {
        ensure!(
            place.is_some() || !self.xy,
            "--xy needs a map that has coordinates: a GeoTIFF, an ASCII grid or a ROS map"
        );
        let all_given = if flag == Flag::From { &self.from } else { &self.to };
        let may_be_wall = self.on_wall != OnWallArg::Error || (is_closest && flag == Flag::To);
        let is_barred = |&cell: &Cell| !may_be_wall && !grid.can_stand(cell);
        let (mut all, mut taken) = (Vec::new(), BTreeSet::new());
        for given in all_given {
            let next_id = taken.last().map_or(0, |&last: &i64| last.saturating_add(1).max(0));
            let file = match given {
                Given::File(file) => file,
                &Given::Pair(pair) => {
                    let given = format!("{} {},{}", flag.name(), pair.0, pair.1);
                    let cell = self.cell(pair, grid, place, &given)?;
                    ensure!(!is_barred(&cell), "{given} {}", why_barred(grid, cell, zero_is_wall));
                    all.push(End { id: next_id, cells: vec![cell] });
                    taken.insert(next_id);
                    continue;
                }
            };
            let Input { name, bytes } = Input::open(file, "points or patches")?;
            let read =
                ends::read(Source { bytes, path: Some(file), files: &Disk }, grid, place, next_id);
            let mut ends =
                read.map_err(|error| misfit(error, file, path, (grid.rows(), grid.cols()), place))?;
            ends.warnings.iter().for_each(|warning| messages::warn(&format!("{name}: {warning}")));
            let mut barred = ends.all.iter().flat_map(|end| {
                end.cells.iter().copied().filter(is_barred).map(|cell| (end.id, cell))
            });
            if let Some((id, cell)) = barred.next() {
                let count = 1 + barred.count();
                ensure!(
                    ends.are_patches,
                    "{name}: {count} of its points cannot be stood on; the first, {id} in cell {},{}, {}",
                    cell.0,
                    cell.1,
                    why_barred(grid, cell, zero_is_wall)
                );
                messages::warn(&format!(
                    "{name}: {count} cells of its patches cannot be stood on, and are left out; see --on-wall"
                ));
                ends.all.iter_mut().for_each(|end| end.cells.retain(|cell| !is_barred(cell)));
            }
            if let Some(End { id, .. }) = ends.all.iter().find(|end| taken.contains(&end.id)) {
                messages::warn(&format!("{name}: its id {id} is also that of an earlier end"));
            }
            taken.extend(ends.all.iter().map(|end| end.id));
            all.extend(ends.all);
        }
        Ok((!all_given.is_empty()).then_some(all))
    }

    pub fn add_links(&self, grid: &mut Grid, place: Option<&Place>) -> Result<()> {
        for words in self.link.chunks(3) {
            let given = messages::printable(&format!("--link {}", words.join(" ")));
            let cell = |word: &str| {
                let pair = parse_pair(word).map_err(|cause| anyhow!("{given}: {cause}"))?;
                self.cell(pair, grid, place, &given)
            };
            let (from, to) = (cell(&words[0])?, cell(&words[1])?);
            let cost =
                words[2].parse().map_err(|_| anyhow!("{given}: COST is a number of at least 0"))?;
            grid.link(from, to, cost).context(given)?;
        }
        Ok(())
    }

    fn cell(
        &self,
        pair: (f64, f64),
        grid: &Grid,
        place: Option<&Place>,
        given: &str,
    ) -> Result<Cell> {
        match place.filter(|_| self.xy) {
            Some(place) => cell_at(pair, grid, place, given),
            None => cell_of(pair, grid, place.is_some(), given),
        }
    }
}

/// Why the unit cannot stand on `cell`, and what to do.
fn why_barred(grid: &Grid, cell: Cell, zero_is_wall: bool) -> String {
    let mut cells = (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| (row, col)));
    if grid.cost(cell).is_some() {
        "is too near a wall or an edge for the unit; --on-wall snap moves it to where it fits"
            .into()
    } else if zero_is_wall && cells.all(|cell| grid.cost(cell).is_none_or(|cost| cost == 1.0)) {
        format!("is on a wall: the map has just 0 and 1, and 0 is taken for a wall; {ZERO_IS_OPEN}")
    } else {
        "is on a wall, or on other ground that cannot be entered; see --on-wall, whose `snap` moves it off".into()
    }
}

fn parse_direction(text: &str) -> Result<(isize, isize), &'static str> {
    let parsed =
        |(down, right): (&str, &str)| down.trim().parse().ok().zip(right.trim().parse().ok());
    let direction = text.split_once(',').and_then(parsed).filter(|&it| it != (0, 0));
    direction.ok_or("expected two whole numbers that are not both 0, such as -1,0 for up")
}

fn cell_at(position: (f64, f64), grid: &Grid, place: &Place, given: &str) -> Result<Cell> {
    place.cell(position, grid.rows(), grid.cols()).with_context(|| {
        let [least, most] = place.extent(grid.rows(), grid.cols());
        let (xs, ys) = (format!("{} to {}", least.0, most.0), format!("{} to {}", least.1, most.1));
        format!("{given} is outside the map, where X runs from {xs}, and Y from {ys}")
    })
}

fn cell_of((row, col): (f64, f64), grid: &Grid, has_place: bool, given: &str) -> Result<Cell> {
    let hint = if has_place { "; for map coordinates, add --xy" } else { "" };
    let is_count = |number: f64| number >= 0.0 && number.fract() == 0.0;
    ensure!(
        is_count(row) && is_count(col),
        "{given}: ROW and COL are whole numbers, counted from 0{hint}"
    );
    let (cell, rows, cols) = ((row as usize, col as usize), grid.rows(), grid.cols());
    ensure!(
        cell.0 < rows && cell.1 < cols,
        "{given} is outside the grid of {rows} x {cols}; the row comes first, counted from 0{hint}"
    );
    Ok(cell)
}

fn parse_given(text: &str) -> Result<Given, &'static str> {
    let path = Path::new(text);
    let has_kind =
        path.extension().is_some_and(|it| it.to_string_lossy().starts_with(char::is_alphabetic));
    parse_pair(text).map(Given::Pair).or_else(|cause| {
        if has_kind || path.exists() { Ok(Given::File(path.into())) } else { Err(cause) }
    })
}

fn parse_pair(text: &str) -> Result<(f64, f64), &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    match text.trim().trim_matches(['(', ')', '[', ']']).split(',').map(number).collect::<Vec<_>>()
        [..]
    {
        [Some(first), Some(second)] => Ok((first, second)),
        [Some(_), Some(_), Some(_)] => Err(
            "an end is two numbers, ROW,COL or with --xy X,Y; leave out a heading (see --facing) or a height",
        ),
        [_, _] => {
            Err("ROW and COL are whole numbers, counted from 0; with --xy, X and Y are any numbers")
        }
        _ => Err("a cell is ROW,COL, such as 0,2, and each cell is an argument of its own"),
    }
}

/// The command's arguments, with each value of `--from` and `--to` tied to its flag: `--from=-3,4`.
/// The parser would take `-3,4` for a flag, and a `MAP` that follows the cells for one more.
pub fn tie_ends_to_flags(args: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let starts_as_number = |text: &str| {
        text.trim_start_matches([' ', '(', '[', '+', '-', '.'])
            .starts_with(|it: char| it.is_ascii_digit())
    };
    let (mut args, mut tied) = (args.peekable(), Vec::new());
    while let Some(arg) = args.next() {
        let before = tied.len();
        if arg == "--from" || arg == "--to" {
            let is_value = |text: &str, is_first: bool| match starts_as_number(text) {
                true => is_first || text.contains(','),
                false => is_first && !text.starts_with('-'),
            };
            while let Some(value) =
                args.next_if(|it| is_value(&it.to_string_lossy(), tied.len() == before))
            {
                tied.push([arg.clone(), value].join("=".as_ref()));
            }
        }
        if tied.len() == before {
            let has_ended = arg == "--";
            tied.push(arg);
            if has_ended {
                tied.extend(&mut args);
            }
        }
    }
    tied
}
