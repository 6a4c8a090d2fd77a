//! The report: Markdown on standard output, closed by a table of the targets.

use std::fs;
use std::io::{self, Write};
use std::thread::available_parallelism;

use anyhow::Result;

use crate::race::Effort;

/// A bound on a figure.
#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

pub struct Report {
    effort: Effort,
    targets: Vec<[String; 4]>,
}

impl Report {
    pub fn begin(effort: Effort) -> Result<Self> {
        let cpus = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model = cpus.lines().find(|line| line.starts_with("model name"));
        let model = model.and_then(|line| line.split_once(": ")).map(|(_, model)| model);
        let (cpu, cores) = (model.unwrap_or(std::env::consts::ARCH), available_parallelism()?);
        let method = effort.choose(
            "Rivals run in turn, and each one's best run counts: of 9 for `rescue` and `wc -l`, \
             of 3 for the baseline and the library, and of 1 for `pathfinding`.",
            "**A quick run: small workloads, run once. Its figures mean nothing.**",
        );
        write!(io::stdout(), "# Benchmark\n\n{cpu}, {cores} cores. {method}\n")?;
        Ok(Self { effort, targets: Vec::new() })
    }

    pub fn section(&self, title: &str, text: &str) -> Result<()> {
        Ok(write!(io::stdout(), "\n## {title}\n\n{text}\n\n")?)
    }

    /// Opens a table: a column of names, then columns of figures.
    pub fn columns(&self, titles: &[&str]) -> Result<()> {
        let rule = "---:|".repeat(titles.len() - 1);
        Ok(writeln!(io::stdout(), "| {} |\n|---|{rule}", titles.join(" | "))?)
    }

    pub fn row(&self, cells: &[String]) -> Result<()> {
        Ok(writeln!(io::stdout(), "| {} |", cells.join(" | "))?)
    }

    /// Notes, for the closing table, how a figure in `unit`s stands to its target.
    pub fn judge(&mut self, work: &str, figure: f64, target: Target, unit: &str) {
        let (is_met, target) = match target {
            Target::AtLeast(bound) => (figure >= bound, format!("at least {bound}{unit}")),
            Target::AtMost(bound) => (figure <= bound, format!("at most {bound}{unit}")),
        };
        let verdict = self.effort.choose(if is_met { "met" } else { "**missed**" }, "not judged");
        self.targets.push([work.into(), format!("{figure:.2}{unit}"), target, verdict.into()]);
    }

    /// Judges the worst of some named figures, which must not be empty.
    pub fn judge_all(&mut self, work: &str, figures: &[(String, f64)], target: Target, unit: &str) {
        let by_figure = |a: &&(String, f64), b: &&(String, f64)| a.1.total_cmp(&b.1);
        let worst = match target {
            Target::AtLeast(_) => figures.iter().min_by(by_figure),
            Target::AtMost(_) => figures.iter().max_by(by_figure),
        };
        let (name, figure) = worst.expect("a section measures something");
        self.judge(&format!("{work} (worst: {name})"), *figure, target, unit);
    }

    pub fn end(self) -> Result<()> {
        if self.targets.is_empty() {
            return Ok(());
        }
        self.section("Targets", "Every answer was checked, and was right.")?;
        self.columns(&["Work", "Measured", "Target", "Verdict"])?;
        self.targets.iter().try_for_each(|target| self.row(target))
    }
}

/// Whether the report's reader has gone, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

pub fn ms(seconds: f64) -> String {
    format!("{:.1}", seconds * 1e3)
}

pub fn times(ratio: f64) -> String {
    format!("{ratio:.digits$}×", digits = if ratio < 10.0 { 2 } else { 1 })
}

pub fn geometric_mean(figures: &[(String, f64)]) -> f64 {
    (figures.iter().map(|(_, figure)| figure.ln()).sum::<f64>() / figures.len() as f64).exp()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_is_judged_by_the_worst_figure() {
        let figures = [("low".into(), 2.0), ("high".into(), 8.0)];
        let mut report = Report { effort: Effort::Full, targets: Vec::new() };
        report.judge_all("A", &figures, Target::AtLeast(3.0), "×");
        report.judge_all("B", &figures, Target::AtMost(8.0), " MB");
        assert_eq!(report.targets[0], ["A (worst: low)", "2.00×", "at least 3×", "**missed**"]);
        assert_eq!(report.targets[1], ["B (worst: high)", "8.00 MB", "at most 8 MB", "met"]);
        assert_eq!(times(geometric_mean(&figures)), "4.00×");
    }
}
