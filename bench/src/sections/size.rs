//! How time and memory grow: with one large case, and with a long stream of cases.

use std::fs::{self, File};
use std::process::Stdio;
use std::{io, thread};

use anyhow::Result;

use crate::Bench;
use crate::race::Runs;
use crate::report::Target::AtMost;
use crate::report::{ms, times};
use crate::workload::{FIVE, Workload};

pub fn scale(bench: &mut Bench) -> Result<()> {
    bench.report.section(
        "One large case",
        "A whole process on one thread. The time per cell leaves out the time for an empty input, \
         which would hide its growth; the memory is the whole process's peak.",
    )?;
    let titles = ["Workload", "`rescue`, ms", "Baseline, ms", "Baseline / `rescue`"];
    bench.report.columns(&[&titles[..], &["ns a cell", "Growth", "Bytes a cell"]].concat())?;
    let (rescue, baseline) = (bench.programs.rescue.threads(1), &bench.programs.baseline);
    let sides: &[usize] = bench.effort.choose(&[1300, 2048, 2900, 4096], &[400, 600]);
    let (mut growths, mut footprints) = (Vec::new(), Vec::new());
    // Not `random`: how far its search goes is a matter of luck, not of size.
    for family in FIVE.into_iter().filter(|&family| family != "random") {
        let mut first = None;
        for &side in sides {
            let workload = Workload::new(bench, family, (side, side), 1)?;
            let [ours, textbook, empty] = bench.effort.race([
                (Runs::Nine, &mut || rescue.solve(&workload)),
                (Runs::Three, &mut || baseline.solve(&workload)),
                (Runs::Nine, &mut || rescue.time(Stdio::null(), "")),
            ])?;
            let cells = (side * side) as f64;
            // Noise must not make a time negative, and with it every growth small.
            let nanos = (ours - empty).max(1e-6) * 1e9 / cells;
            let growth = nanos / *first.get_or_insert(nanos);
            let bytes = rescue.peak_memory(File::open(&workload.path)?, &workload.answers)? / cells;
            let name = format!("`{family}`, {side}×{side}");
            bench.report.row(&[
                name.clone(),
                ms(ours),
                ms(textbook),
                times(textbook / ours),
                format!("{nanos:.2}"),
                times(growth),
                format!("{bytes:.2}"),
            ])?;
            growths.push((name.clone(), growth));
            footprints.push((name, bytes));
        }
    }
    bench.report.judge_all("One case: growth of the time per cell", &growths, AtMost(2.0), "×");
    bench.report.judge_all("One case: memory", &footprints, AtMost(6.0), " bytes a cell");
    Ok(())
}

pub fn stream(bench: &mut Bench) -> Result<()> {
    let workloads = FIVE.iter().chain(&FIVE).map(|family| Workload::standard(bench, family));
    let workloads = workloads.collect::<Result<Vec<_>>>()?;
    let answers: String = workloads.iter().map(|workload| &*workload.answers).collect();
    let sizes = workloads.iter().map(|workload| Ok(fs::metadata(&workload.path)?.len()));
    let megabytes = sizes.sum::<io::Result<u64>>()? / 1_000_000;
    let text = format!("The five families twice over, {megabytes} MB, through a pipe.");
    bench.report.section("A long stream", &text)?;
    bench.report.columns(&["Run", "Peak memory, MB"])?;

    let mut peaks = Vec::new();
    for (name, threads) in [("one thread", 1), ("two threads", 2)] {
        let (reader, mut writer) = io::pipe()?;
        let rescue = bench.programs.rescue.threads(threads);
        let bytes = thread::scope(|scope| {
            let mut files = workloads.iter().map(|workload| File::open(&workload.path));
            // If this fails, the answers fall short, and that is reported.
            scope.spawn(move || {
                files.try_for_each(|file| io::copy(&mut file?, &mut writer).map(drop))
            });
            rescue.peak_memory(reader, &answers)
        })?;
        bench.report.row(&[name.into(), format!("{:.1}", bytes / 1e6)])?;
        peaks.push((name.into(), bytes / 1e6));
    }
    bench.report.judge_all("A long stream: memory", &peaks, AtMost(32.0), " MB");
    Ok(())
}
