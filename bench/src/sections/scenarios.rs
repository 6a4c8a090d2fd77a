//! The library on Moving AI's maps, beside `pathfinding`'s A*.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use gridrescue::movingai::{Trip, read_map, read_scenario};
use gridrescue::{Options, Searcher};

use crate::race::{Runs, timed};
use crate::report::Target::AtLeast;
use crate::report::{geometric_mean, ms, times};
use crate::{Bench, peer};

/// The files round their lengths.
const TOLERANCE: f64 = 0.01;

pub fn run(bench: &mut Bench) -> Result<()> {
    let title = "Moving AI scenarios";
    let Some(data) = env::var_os("GRIDRESCUE_DATA") else {
        return bench.report.section(title, "Skipped: GRIDRESCUE_DATA does not name the data.");
    };
    let folder = Path::new(&data).join("movingai");
    let entries = folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<PathBuf>>>()?;
    files.retain(|path| path.extension().is_some_and(|extension| extension == "scen"));
    files.sort();
    ensure!(!files.is_empty(), "no .scen file in {}", folder.display());

    bench.report.section(
        title,
        "Milliseconds on one thread to load the map and find the routes, with one `Searcher`. \
         Both sides take the same queries: every k-th of the file.",
    )?;
    let titles = ["Map", "k", "Queries", "`gridrescue`", "`pathfinding`", "Ratio"];
    bench.report.columns(&titles)?;
    let mut gains = Vec::new();
    for path in files {
        gains.push(row(bench, &path).with_context(|| format!("on {}", path.display()))?);
    }
    let mean = geometric_mean(&gains);
    bench.report.row(&["Geometric mean", "", "", "", "", &times(mean)].map(String::from))?;
    bench.report.judge("Scenarios, against `pathfinding` (mean)", mean, AtLeast(5.0), "×");
    Ok(())
}

fn row(bench: &Bench, path: &Path) -> Result<(String, f64)> {
    let all = read_scenario(fs::File::open(path)?)?;
    let name = all.first().and_then(|trip| Path::new(&trip.map).file_name()).context("no map")?;
    let text = fs::read(path.with_file_name(name))?;
    let k = all.len().div_ceil(bench.effort.choose(500, 10));
    let trips: Vec<&Trip> = all.iter().step_by(k).collect();

    // Each run loads the map anew, so that whatever a grid works out and keeps is paid for.
    let ours = || {
        let (grid, mut searcher, options) = (read_map(&*text)?, Searcher::new(), Options::new());
        let length = |trip: &&Trip| {
            let route = searcher.nearest(&grid, &[trip.source], &[trip.target], &options)?;
            Ok(route.map(|route| route.cost))
        };
        trips.iter().map(length).collect()
    };
    let theirs = || {
        let map = peer::route::Map::new(&read_map(&*text)?);
        Ok(trips.iter().map(|trip| map.route(trip.source, trip.target)).collect())
    };
    let [ours, theirs] = bench.effort.race([
        (Runs::Three, &mut || checked(&trips, ours).context("gridrescue")),
        (Runs::Once, &mut || checked(&trips, theirs).context("pathfinding")),
    ])?;
    let (name, gain) = (format!("`{}`", name.display()), theirs / ours);
    let count = trips.len().to_string();
    bench.report.row(&[name.clone(), k.to_string(), count, ms(ours), ms(theirs), times(gain)])?;
    Ok((name, gain))
}

/// The seconds that `search` takes to find the trips' lengths.
fn checked(trips: &[&Trip], search: impl Fn() -> Result<Vec<Option<f64>>>) -> Result<f64> {
    let (lengths, seconds) = timed(search);
    for (&Trip { line, length, .. }, found) in trips.iter().copied().zip(lengths?) {
        let is_right = found.is_some_and(|found| (found - length).abs() <= TOLERANCE);
        ensure!(is_right, "line {line}: found {found:?}, where the file says {length}");
    }
    Ok(seconds)
}
