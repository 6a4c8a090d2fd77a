//! The benchmark. Each section is a module; this file runs the chosen ones and sums up.

mod peer;
mod programs;
mod race;
mod report;
mod sections;
mod workload;

use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};

use programs::Programs;
use race::Effort;
use report::Report;
use sections::Section;

/// Times gridrescue beside its peers, checks every answer, and prints a report in Markdown.
///
/// A wrong answer is an error. A missed target is only reported.
#[derive(Parser)]
struct Cli {
    /// What to measure [default: everything]
    #[arg(value_name = "SECTION")]
    sections: Vec<Section>,
    /// Small workloads, run once: shows that everything works, and measures nothing
    #[arg(long)]
    quick: bool,
    /// Be the `pathfinding` peer: answer the judge input on standard input
    #[arg(long, hide = true)]
    peer: bool,
}

/// What every section needs.
struct Bench {
    programs: Programs,
    effort: Effort,
    report: Report,
}

fn main() -> Result<()> {
    let cli = Cli::parse();
    if cli.peer {
        let answers = peer::judge::solve(&io::read_to_string(io::stdin())?)?;
        return Ok(io::stdout().write_all(answers.as_bytes())?);
    }
    match run(&cli) {
        Err(error) if report::is_closed_pipe(&error) => Ok(()),
        result => result,
    }
}

fn run(cli: &Cli) -> Result<()> {
    let effort = if cli.quick { Effort::Quick } else { Effort::Full };
    let mut bench = Bench { programs: Programs::build()?, effort, report: Report::begin(effort)? };
    let sections = if cli.sections.is_empty() { Section::value_variants() } else { &cli.sections };
    for section in sections {
        let start = Instant::now();
        section.run(&mut bench).with_context(|| format!("in the section {section:?}"))?;
        eprintln!("{section:?} took {:.1} s", start.elapsed().as_secs_f64());
    }
    bench.report.end()
}
