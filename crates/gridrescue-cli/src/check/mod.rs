//! `rescue check`: finds the smallest input on which a program is wrong, and names the mistake.
//!
//! `gridrescue-check` does the checking. Here is all that needs an operating system: compilers,
//! processes, files and the terminal.

mod compile;
mod report;
mod run;
mod submissions;

use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gridrescue_check::cases::oracle::Oracle;
use gridrescue_check::examine::Checker;

use self::compile::build::build;
pub use self::compile::build::is_source;
use self::compile::executable::Executable;
use self::report::summary::{Assignment, Outcome, Report};
use self::report::table::Table;
use self::report::{json, text};
use self::run::{process, signals};
use crate::messages::{self, name_of};
use crate::problem::ProblemArg;
use crate::{progress, save};

const EXAMPLES: &str = "\
Examples:
  rescue check mine.cpp
  rescue check --problem poj-2312 Main.java
  rescue check --problem boj-2178 homework/     a table of all programs in a folder
  rescue check --time-limit 2 -- node mine.js

This is no sandbox: the program can do whatever you can.
Exit codes: 0 accepted; 1 a fault was found; 2 the program cannot be built or started; 130 Ctrl-C.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("program").args(["sources", "command"]).required(true))]
#[command(
    override_usage = "rescue check [OPTIONS] <SOURCE>...\n       rescue check [OPTIONS] -- <COMMAND>..."
)]
pub struct Args {
    /// A program in C, C++, Java, Python or Rust. A folder, or several files, give a table
    #[arg(value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// A command to run as it is, with no shell
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Seconds for each run [default: 1 for C, C++ and Rust, 2 for Java, 10 otherwise; more for the largest problems]
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Print an object for each program, with verdict, input, expected, actual, mistake and more
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    problem: ProblemArg,
}

fn suggest_problem(source: &Path) {
    let text = std::fs::read(source).unwrap_or_default();
    if let Some(name) = gridrescue_check::leetcode::problem_of(&String::from_utf8_lossy(&text)) {
        crate::messages::warn(&format!(
            "this looks like a solution of {name}; add `--problem {name}`"
        ));
    }
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (oracle, name) = (&Oracle::new(args.problem.load()?)?, &args.problem.name());
    let assignment = &Assignment { oracle, name, is_assumed: args.problem.is_default() };
    let checker = &Checker::new(oracle, args.time_limit);
    process::prepare()?;
    let ending = match &args.sources[..] {
        [] => check_one(args, checker, assignment, None),
        [source] if !source.is_dir() => {
            check_one(args, checker, assignment, Some(source)).inspect(|&code| {
                if code != ExitCode::SUCCESS && assignment.is_assumed && source.is_file() {
                    suggest_problem(source);
                }
            })
        }
        _ => check_all(args, checker, assignment),
    };
    signals::interruption().map_or(ending, |code| Ok(code.into()))
}

fn check_one(
    args: &Args,
    checker: &Checker<'_>,
    assignment: &Assignment<'_>,
    source: Option<&Path>,
) -> Result<ExitCode> {
    let (outcome, saved) = examine(args, checker, source, "failing")?;
    if let Outcome::NotBuilt(error) = outcome {
        return Err(error);
    }
    let file = source.map(Path::to_string_lossy);
    let report =
        &Report { assignment, file: file.as_deref(), outcome: &outcome, saved: saved.as_deref() };
    let printed = if args.json {
        json::warning(report).into_iter().for_each(messages::warn);
        print(&json::line(report))
    } else {
        print(&text::full(report))
    };
    messages::verdict(printed, !outcome.is_accepted())
}

fn check_all(args: &Args, checker: &Checker<'_>, assignment: &Assignment<'_>) -> Result<ExitCode> {
    let all = submissions::find(&args.sources)?;
    let files: Vec<_> = all.iter().map(|submission| submission.path.to_string_lossy()).collect();
    let table = Table::new(files.iter().map(|file| &**file));
    let print_unless_json = |text: String| if args.json { Ok(()) } else { print(&text) };
    let (mut printed, mut accepted) = (print_unless_json(table.head(assignment)), 0);
    for (submission, file) in all.iter().zip(&files) {
        let stem = format!("{}.failing", submission.label);
        let (outcome, saved) = examine(args, checker, Some(&submission.path), &stem)?;
        let report =
            &Report { assignment, file: Some(file), outcome: &outcome, saved: saved.as_deref() };
        accepted += usize::from(outcome.is_accepted());
        printed = printed
            .and_then(|()| print(&if args.json { json::line(report) } else { table.row(report) }));
    }
    let printed =
        printed.and_then(|()| print_unless_json(table.foot(assignment, accepted, all.len())));
    messages::verdict(printed, accepted < all.len())
}

/// Checks `source`, or else the command, and saves any failing input under a name from `stem`.
fn examine(
    args: &Args,
    checker: &Checker<'_>,
    source: Option<&Path>,
    stem: &str,
) -> Result<(Outcome, Option<String>)> {
    let outcome = progress::in_stages(|progress| build_and_check(args, checker, source, progress))?;
    ensure!(signals::interruption().is_none(), "interrupted");
    if let Outcome::Judged(judgement) = &outcome {
        let file = source.map(|path| format!("{}: ", name_of(path))).unwrap_or_default();
        judgement.warnings.iter().for_each(|warning| messages::warn(&format!("{file}{warning}")));
    }
    // The verdict stands even where nothing can be written.
    let saved = outcome.failure().map(|it| save::under_free_name(stem, "in", it.input.as_bytes()));
    let saved =
        saved.and_then(|it| it.inspect_err(|error| messages::warn(&format!("{error:#}"))).ok());
    Ok((outcome, saved))
}

/// Works in a temporary folder, which is gone when it returns.
fn build_and_check(
    args: &Args,
    checker: &Checker<'_>,
    source: Option<&Path>,
    progress: &dyn Fn(&str),
) -> Result<Outcome> {
    let temporary = tempfile::tempdir().context("cannot make a temporary folder")?;
    // Some programs use files in the folder above their own.
    let folder = &temporary.path().join("run");
    fs::create_dir(folder).context("cannot make a temporary folder")?;
    progress("Compiling");
    let built = match source {
        Some(path) => build(path, folder, checker.spec()),
        None => Ok(Executable::from_command(&args.command, folder)),
    };
    Ok(match built {
        Ok(program) => Outcome::Judged(Box::new(checker.examine(&program, progress)?)),
        Err(error) => Outcome::NotBuilt(error),
    })
}

fn print(text: &str) -> Result<()> {
    anstream::stdout().write_all(text.as_bytes()).context("cannot write the report")
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds from 0.001 to 3600, such as 2.5")
}
