//! `rescue check`: finds the smallest input on which a program is wrong, and names the mistake.
//!
//! ```text
//! program   source to executable        hunt       the first failure in the suite
//! setter    legal cases, right answers  shrink     the same failure, made small
//! judge     one run and its verdict     diagnose   experiments that name the mistake
//! ```

mod diagnose;
mod edit;
mod hunt;
mod judge;
mod mistake;
pub mod pack;
mod process;
mod program;
mod report;
mod setter;
mod shapes;
mod shrink;
mod smallest;
#[cfg(target_os = "linux")]
mod strays;
mod suite;
mod usage;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish};

use crate::messages;
use crate::problem::ProblemArg;
use judge::Judge;
use program::Program;
pub use program::is_source;
use report::Outcome;
use setter::Setter;

const EXAMPLES: &str = "\
Examples:
  rescue check mine.cpp
  rescue check --problem poj-2312 Main.java
  rescue check --time-limit 2 -- node mine.js

This is no sandbox: the program can do whatever you can.
Exit codes: 0 accepted; 1 a fault was found; 2 the program cannot be built or started; 130 Ctrl-C.";

/// What shells report for a command that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("program").args(["source", "command"]).required(true))]
#[command(
    override_usage = "rescue check [OPTIONS] <SOURCE>\n       rescue check [OPTIONS] -- <COMMAND>..."
)]
pub struct Args {
    /// A program in C, C++, Java, Python or Rust
    source: Option<PathBuf>,
    /// A command to run as it is, with no shell
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Seconds for each run [default: 1 for C, C++ and Rust, 2 for Java, 10 otherwise]
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Print one object with verdict, input, expected, actual and mistake
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    problem: ProblemArg,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let setter = Setter::new(args.problem.load()?)?;
    process::prepare()?;
    let outcome = examine(args, &setter);
    if process::is_interrupted() {
        return Ok(ExitCode::from(INTERRUPTED));
    }
    let outcome = outcome?;
    let print = if args.json { report::print_json } else { report::print_text };
    messages::verdict(print(&outcome, &setter), matches!(outcome, Outcome::Failed { .. }))
}

/// Does all the running. When it returns, the progress line and the temporary folder are gone.
fn examine(args: &Args, setter: &Setter) -> Result<Outcome> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let progress = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    progress.enable_steady_tick(Duration::from_millis(100));

    progress.set_message("Compiling");
    let program = match &args.source {
        Some(source) => Program::build(source, folder.path())?,
        None => Program::from_command(&args.command),
    };
    let limit = args.time_limit.unwrap_or(program.time_limit);
    let mut judge = Judge::new(setter, program, limit, folder.path());

    let failure = match hunt::hunt(&mut judge, &progress)? {
        Ok(coverage) => return Ok(Outcome::Accepted { coverage, limit }),
        Err(failure) => failure,
    };
    progress.set_message("It fails. Looking for a smaller input");
    let (trial, repeats) = shrink::shrink(&mut judge, failure)?;
    progress.set_message("Looking for the cause");
    let mistake = diagnose::diagnose(&mut judge, &trial, repeats)?;
    Ok(Outcome::Failed { trial, repeats, mistake, limit })
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds from 0.001 to 3600, such as 2.5")
}
