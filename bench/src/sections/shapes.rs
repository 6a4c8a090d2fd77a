//! Judge mode on one thread, beside its peers, on every shape of case.

use std::fs::File;

use anyhow::Result;

use crate::Bench;
use crate::programs::Programs;
use crate::race::Runs;
use crate::report::Target::AtLeast;
use crate::report::{geometric_mean, ms, times};
use crate::workload::{FIVE, Workload};

/// Shapes like those of real maps.
const COMMON: [&str; 3] = ["caves", "rooms", "crowd"];

/// Shapes that are meant to catch the engine out.
const AWKWARD: [&str; 10] = [
    "open", "rubble", "loops", "halls", "spiral", "snake", "columns", "gauntlet", "slalom", "comb",
];

pub fn families(bench: &mut Bench) -> Result<()> {
    bench.report.section(
        "The five families",
        "Milliseconds for a file of 1,000 cases of 200×200, as a whole process on one thread.",
    )?;
    let workloads = FIVE.iter().map(|family| Workload::standard(bench, family));
    let gains = table(bench, &workloads.collect::<Result<Vec<_>>>()?)?;
    let work = "The five families, against the baseline";
    bench.report.judge(&format!("{work} (mean)"), geometric_mean(&gains), AtLeast(30.0), "×");
    bench.report.judge_all(work, &gains, AtLeast(5.0), "×");
    Ok(())
}

pub fn others(bench: &mut Bench) -> Result<()> {
    bench.report.section(
        "Other shapes",
        "Milliseconds for a file, as a whole process on one thread. A file is 1,000 cases of \
         200×200 unless its row says otherwise.",
    )?;
    let (tiny, thin) = bench.effort.choose((200_000, 1000), (2000, 10));
    let mut workloads = Vec::new();
    for family in COMMON {
        workloads.push(Workload::standard(bench, family)?);
    }
    for family in ["random", "far"] {
        workloads.push(Workload::new(bench, family, (10, 10), tiny)?);
    }
    let common = workloads.len();
    for family in AWKWARD {
        workloads.push(Workload::standard(bench, family)?);
    }
    // A maze of one row has no wall to end the search early.
    for size in [(1, 40_000), (40_000, 1)] {
        workloads.push(Workload::new(bench, "maze", size, thin)?);
    }
    // A long route in registers; then grids just too large for them, and too small to repay the
    // set-up of anything else.
    let small =
        [("gauntlet", [(32, 32), (33, 3), (1, 65)]), ("maze", [(33, 33), (33, 3), (3, 65)])];
    for (family, sizes) in small {
        for size in sizes {
            workloads.push(Workload::new(bench, family, size, tiny / 10)?);
        }
    }
    let gains = table(bench, &workloads)?;
    let work = "Caves, rooms, crowds and tiny cases, against the baseline";
    bench.report.judge_all(work, &gains[..common], AtLeast(5.0), "×");
    bench.report.judge_all("All other shapes, against the baseline", &gains, AtLeast(2.0), "×");
    Ok(())
}

/// Prints a row for each workload, and returns how many times as fast as the baseline we are.
fn table(bench: &Bench, workloads: &[Workload]) -> Result<Vec<(String, f64)>> {
    let Programs { rescue, baseline, pathfinding, wc } = &bench.programs;
    let rescue = rescue.threads(1);
    bench.report.columns(&[
        "Workload",
        "`rescue`",
        "Baseline",
        "`pathfinding`",
        "`wc -l`",
        "Baseline / `rescue`",
        "`pathfinding` / `rescue`",
        "`rescue` / `wc -l`",
    ])?;
    let mut ratio_columns = [const { Vec::new() }; 3];
    for workload in workloads {
        let seconds = bench.effort.race([
            (Runs::Nine, &mut || rescue.solve(workload)),
            (Runs::Three, &mut || baseline.solve(workload)),
            (Runs::Once, &mut || pathfinding.solve(workload)),
            (Runs::Nine, &mut || wc.time(File::open(&workload.path)?, &workload.lines.to_string())),
        ])?;
        let [ours, textbook, peer, floor] = seconds;
        let ratios = [textbook / ours, peer / ours, ours / floor];
        let name = &workload.name;
        bench.report.row(&[&[name.clone()][..], &seconds.map(ms), &ratios.map(times)].concat())?;
        for (column, ratio) in ratio_columns.iter_mut().zip(ratios) {
            column.push((name.clone(), ratio));
        }
    }
    let means = ratio_columns.each_ref().map(|column| times(geometric_mean(column)));
    let blanks = ["Geometric mean", "", "", "", ""].map(String::from);
    bench.report.row(&[&blanks[..], &means].concat())?;
    let [gains, ..] = ratio_columns;
    Ok(gains)
}
