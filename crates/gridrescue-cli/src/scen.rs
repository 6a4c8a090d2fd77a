//! `rescue scen`: runs a Moving AI scenario file, and compares each length.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gridrescue::movingai::{self, Trip};
use gridrescue::{Grid, Options};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::input::Input;
use crate::messages;
use crate::text::parse_count;

const EXAMPLES: &str = "\
Examples:
  rescue scen harbour.map.scen                    finds harbour.map beside it
  rescue scen harbour.map.scen --map edited.map   which lengths does an edit change?

It names the line of each length that is off by more than 0.01, and then exits with 1.";

/// Scenario files round their lengths.
const TOLERANCE: f64 = 0.01;

/// How many routes are held at once, and found between two updates of the progress bar.
const CHUNK: usize = 256;

/// Shorter work shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A Moving AI scenario file; `-` is standard input
    #[arg(value_name = "FILE.scen")]
    scenario: PathBuf,
    /// The map for all lines [default: the one that each line names, beside the scenario file]
    #[arg(long)]
    map: Option<PathBuf>,
    /// The most threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    threads: Option<NonZero<usize>>,
}

/// A trip whose length is wrong, and the right one if there is a route.
type Fault<'a> = (&'a Trip, Option<f64>);

pub fn run(args: &Args) -> Result<ExitCode> {
    let Input { name, bytes } = Input::open(&args.scenario, "a scenario")?;
    let trips = movingai::read_scenario(bytes).map_err(|error| messages::in_file(&name, error))?;
    let mut by_map: BTreeMap<PathBuf, Vec<&Trip>> = BTreeMap::new();
    for trip in &trips {
        let path = args.map.clone().unwrap_or_else(|| beside(&args.scenario, &trip.map));
        by_map.entry(path).or_default().push(trip);
    }

    let options = Options::new().threads(args.threads.map_or(0, NonZero::get));
    let progress = hidden_bar(trips.len());
    let mut faults = Vec::new();
    for (path, trips) in &by_map {
        ensure!(
            args.map.is_some() || path.is_file(),
            "{name}:{}: there is no map at {}; put it there, or name it with --map",
            trips[0].line,
            messages::name_of(path)
        );
        let grid = load_map(path, trips, &name)?;
        for chunk in trips.chunks(CHUNK) {
            faults.extend(find_faults(&grid, chunk, &options)?);
            if progress.is_hidden() && progress.elapsed() > PATIENCE {
                // Unless it is a terminal, this target draws nothing either.
                progress.set_draw_target(ProgressDrawTarget::stderr());
            }
            progress.inc(chunk.len() as u64);
        }
    }
    drop(progress);

    faults.sort_by_key(|(trip, _)| trip.line);
    let printed = print(&name, &faults, trips.len()).context("cannot write the results");
    messages::verdict(printed, !faults.is_empty())
}

/// A scenario names its map by a path on its author's machine, of which only the end still holds.
fn beside(scenario: &Path, map: &str) -> PathBuf {
    let base_name = map.rsplit(['/', '\\']).next().unwrap_or(map);
    scenario.with_file_name(base_name)
}

fn hidden_bar(len: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} routes, {eta} left");
    ProgressBar::with_draw_target(Some(len as u64), ProgressDrawTarget::hidden())
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}

/// Reads the map at `path`, and makes sure that it is the one that `trips` were made for.
fn load_map(path: &Path, trips: &[&Trip], scenario: &str) -> Result<Grid> {
    let Input { name, bytes } = Input::open(path, "a Moving AI map")?;
    let grid = movingai::read_map(bytes).map_err(|error| messages::in_file(&name, error))?;
    let (height, width) = (grid.rows(), grid.cols());
    for &&Trip { line, rows, cols, source, target, .. } in trips {
        ensure!(
            (rows, cols) == (height, width),
            "{scenario}:{line}: this line is for a map {cols} wide and {rows} high, \
             but {name} is {width} wide and {height} high"
        );
        for (role, (y, x)) in [("start", source), ("goal", target)] {
            ensure!(
                grid.cost((y, x)).is_some(),
                "{scenario}:{line}: the {role}, at x {x} and y {y}, is on a wall of {name}"
            );
        }
    }
    Ok(grid)
}

fn find_faults<'a>(
    grid: &Grid,
    trips: &[&'a Trip],
    options: &Options<'_>,
) -> Result<impl Iterator<Item = Fault<'a>>> {
    let pairs: Vec<_> = trips.iter().map(|trip| (trip.source, trip.target)).collect();
    let found = grid.routes(&pairs, options)?.into_iter().map(|route| Some(route?.cost));
    // The difference is rounded too: 4.01 - 4 must not count as more than 0.01.
    let is_off = |stated: f64, found: f64| (stated - found).abs() > TOLERANCE + 1e-9;
    let pairs = trips.iter().copied().zip(found);
    Ok(pairs.filter(move |(trip, found)| found.is_none_or(|found| is_off(trip.length, found))))
}

fn print(name: &str, faults: &[Fault<'_>], total: usize) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for (Trip { line, length, .. }, found) in faults {
        write!(out, "{name}:{line}: the file says {length}, but ")?;
        match found {
            Some(found) => writeln!(out, "the optimal length is {found:.5}")?,
            None => writeln!(out, "there is no route")?,
        }
    }
    writeln!(out, "{} of {total} lengths match", total - faults.len())?;
    out.flush()
}
