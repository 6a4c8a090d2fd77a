//! The command beside itself: with narrower vectors, and with a second thread.

use anyhow::Result;

use crate::Bench;
use crate::programs::{Program, build_rescue, cache};
use crate::race::Runs;
use crate::report::Target::{AtLeast, AtMost};
use crate::report::{ms, times};
use crate::workload::{FIVE, Workload};

pub fn avx2(bench: &mut Bench) -> Result<()> {
    let title = "AVX2 alone";
    if !has_avx512() {
        return bench.report.section(title, "Skipped: this CPU has no AVX-512 to do without.");
    }
    let narrow = build_rescue(&cache().join("avx2"), "--cfg disable_dispatch_avx512")?;
    bench.report.section(title, "Milliseconds for a file, on one thread.")?;
    bench.report.columns(&["Workload", "AVX2", "AVX-512", "AVX2 / AVX-512"])?;
    let losses = pair(bench, &narrow.threads(1), &bench.programs.rescue.threads(1))?;
    bench.report.judge_all("AVX2 alone, against AVX-512", &losses, AtMost(1.5), "×");
    Ok(())
}

pub fn threads(bench: &mut Bench) -> Result<()> {
    let title = "Two threads";
    if std::thread::available_parallelism()?.get() < 2 {
        return bench.report.section(title, "Skipped: there is only one core.");
    }
    bench.report.section(title, "Milliseconds for a file.")?;
    bench.report.columns(&["Workload", "One thread", "Two threads", "One / two"])?;
    let rescue = &bench.programs.rescue;
    let mut gains = pair(bench, &rescue.threads(1), &rescue.threads(2))?;
    // The others spend most of their time reading, which one thread does at a time.
    gains.retain(|(name, _)| name == "`guards`" || name == "`maze`");
    bench.report.judge_all("Two threads, on `guards` and `maze`", &gains, AtLeast(1.7), "×");
    Ok(())
}

/// Prints a row for each of the five families, and returns the ratios of the two times.
fn pair(bench: &Bench, slow: &Program, fast: &Program) -> Result<Vec<(String, f64)>> {
    let mut ratios = Vec::new();
    for family in FIVE {
        let workload = Workload::standard(bench, family)?;
        let [slow, fast] = bench.effort.race([
            (Runs::Nine, &mut || slow.solve(&workload)),
            (Runs::Nine, &mut || fast.solve(&workload)),
        ])?;
        bench.report.row(&[workload.name.clone(), ms(slow), ms(fast), times(slow / fast)])?;
        ratios.push((workload.name, slow / fast));
    }
    Ok(ratios)
}

/// The product's AVX-512 level is Ice Lake's. This feature came with it, and older CPUs lack it.
fn has_avx512() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx512vbmi2");
    #[cfg(not(target_arch = "x86_64"))]
    false
}
