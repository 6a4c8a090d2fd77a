//! Runs the program on some cases, and gives the verdict.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use gridrescue::judge::CaseData;

use crate::cases::expected::{Expected, Grade};
use crate::cases::oracle::Oracle;
use crate::generate::edit::cell_count;
use crate::program::{Ending, Limits, Program, Run};

/// How much more than the right output a program may print before it is stopped.
const SPARE_OUTPUT: u64 = 1 << 20;

/// The most work that a brief run is allowed.
const BRIEF: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimitExceeded,
    RuntimeError,
}

impl Verdict {
    /// As judges shorten it, and in words.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("AC", "accepted"),
            Self::WrongAnswer => ("WA", "wrong answer"),
            Self::TimeLimitExceeded => ("TLE", "time limit exceeded"),
            Self::RuntimeError => ("RE", "runtime error"),
        }
    }
}

/// One run of the program.
#[derive(Clone)]
pub struct Trial {
    pub cases: Vec<CaseData>,
    pub expected: String,
    pub run: Run,
    pub grade: Grade,
    pub verdict: Verdict,
}

impl Trial {
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// Whether it ran out of time or memory, which many cases together may do through no fault.
    pub fn is_exhausted(&self) -> bool {
        matches!(self.run.ending, Ending::OutOfTime | Ending::OutOfMemory)
    }
}

pub struct Judge<'a> {
    pub oracle: &'a Oracle,
    pub program: &'a dyn Program,
    pub limit: Duration,
    /// What was odd about the program, whatever its verdict.
    pub warnings: Vec<String>,
    /// The time of the quickest run that ended by itself.
    quickest: Option<Duration>,
    spent: Duration,
    /// Several searches come upon the same small inputs.
    known: HashMap<Vec<CaseData>, Trial>,
}

/// How often a search for a smaller failure may start the program, however slow that is. On Windows
/// or in Java, starting takes most of a run, and this many are enough to halve a few sides.
pub const SEARCH_STARTS: u32 = 60;

/// A time by which a search gives up. It counts the time of the program's runs, not the wall clock.
#[derive(Clone, Copy)]
pub struct Deadline(Duration);

impl<'a> Judge<'a> {
    pub fn new(oracle: &'a Oracle, program: &'a dyn Program, limit: Duration) -> Self {
        let (warnings, known) = Default::default();
        Self { oracle, program, limit, warnings, quickest: None, spent: Duration::ZERO, known }
    }

    /// A judge with the same limits, for another problem or another build.
    pub fn with<'b>(&self, oracle: &'b Oracle, program: &'b dyn Program) -> Judge<'b> {
        Judge { quickest: self.quickest, ..Judge::new(oracle, program, self.limit) }
    }

    /// The most cases that one run may get.
    pub fn max_cases(&self) -> usize {
        if self.program.loops_over_cases() { usize::MAX } else { self.oracle.max_cases() }
    }

    /// Runs legal `cases` as one input with the full time limit, unless that has been done.
    pub fn run(&mut self, cases: &[CaseData]) -> Result<Trial> {
        const MOST_CELLS: usize = 400;
        const MOST_TEXT: usize = 1 << 12;
        if let Some(trial) = self.known.get(cases) {
            return Ok(trial.clone());
        }
        let trial = self.run_within(cases, self.limit)?;
        if cell_count(cases) <= MOST_CELLS
            && trial.run.output.len() + trial.run.errors.len() <= MOST_TEXT
        {
            self.known.insert(cases.into(), trial.clone());
        }
        Ok(trial)
    }

    /// Runs them with a small part of the limit, for searches in which a timeout is only a hint.
    pub fn run_briefly(&mut self, cases: &[CaseData]) -> Result<Trial> {
        self.run_for(cases, self.brief())
    }

    /// Allows so much `work`, and ample time to start.
    pub fn run_for(&mut self, cases: &[CaseData], work: Duration) -> Result<Trial> {
        self.run_within(cases, self.time_for(work))
    }

    pub fn run_within(&mut self, cases: &[CaseData], time: Duration) -> Result<Trial> {
        let (input, expected) = (self.oracle.input(cases), Expected::of(self.oracle, cases)?);
        let run = self.program.run(&input, limits(cases, &expected, time))?;
        self.spent += run.time;
        self.charge(cases);
        if matches!(run.ending, Ending::Normal | Ending::Failed(_)) {
            self.quickest = Some(self.quickest.map_or(run.time, |known| known.min(run.time)));
        }
        let grade = expected.grade(&run.output);
        let verdict = match run.ending {
            Ending::Normal if grade.is_right() => Verdict::Accepted,
            Ending::Normal | Ending::Flooded => Verdict::WrongAnswer,
            Ending::OutOfTime => Verdict::TimeLimitExceeded,
            Ending::Failed(_) | Ending::OutOfMemory => Verdict::RuntimeError,
        };
        Ok(Trial { cases: cases.into(), expected: expected.text, run, grade, verdict })
    }

    /// Whether the program answers `cases` briefly once files stand in for its standard streams.
    pub fn passes_with_files(&self, cases: &[CaseData]) -> Result<bool> {
        let (input, expected) = (self.oracle.input(cases), Expected::of(self.oracle, cases)?);
        let limits = limits(cases, &expected, self.time_for(self.brief()));
        let Some((run, files)) = self.program.run_with_files(&input, limits)? else {
            return Ok(false);
        };
        let is_right = |text: &String| expected.grade(text).is_right();
        let has_read_a_file =
            run.ending == Ending::Normal && !run.has_read && is_right(&run.output);
        Ok(has_read_a_file || files.iter().any(is_right))
    }

    /// Counts our own work on `cases` against the deadlines: roughly that of making and solving them.
    pub fn charge(&mut self, cases: &[CaseData]) {
        self.spent +=
            Duration::from_micros(300) + Duration::from_nanos(20 * cell_count(cases) as u64);
    }

    /// The time of a run, less what the program needs to start.
    pub fn work(&self, trial: &Trial) -> Duration {
        trial.run.time.saturating_sub(self.quickest.unwrap_or_default())
    }

    /// Whether the limit is so long that a check can wait it out only once or twice.
    pub fn has_long_limit(&self) -> bool {
        self.limit > Duration::from_millis(2500)
    }

    /// The limit in seconds, as it would be for a problem of the usual size.
    pub fn usual_seconds(&self) -> f64 {
        self.limit.as_secs_f64() / f64::from(self.oracle.time_factor())
    }

    /// Allows `seconds` from now, and time to start the program `starts` times on top. Under a limit
    /// of less than a second it allows that part of `seconds`, but at least a quarter.
    pub fn allow(&self, seconds: f64, starts: u32) -> Deadline {
        let seconds = seconds * self.usual_seconds().clamp(0.25, 1.0);
        let starting = self.quickest.unwrap_or_default() * starts;
        Deadline(self.spent + Duration::from_secs_f64(seconds) + starting)
    }

    pub fn is_past(&self, deadline: Deadline) -> bool {
        self.spent > deadline.0
    }

    /// How many cases the next batch can hold and still be brief, going by the `last`.
    pub fn next_batch(&self, last: &Trial) -> usize {
        const MAX_BATCH: usize = 8192;
        let growth = (self.brief() / 2).div_duration_f64(self.work(last)).clamp(0.25, 8.0);
        ((last.cases.len() as f64 * growth) as usize).clamp(2, MAX_BATCH)
    }

    fn brief(&self) -> Duration {
        BRIEF.min(self.limit / 5)
    }

    fn time_for(&self, work: Duration) -> Duration {
        let starting = self.quickest.map_or(BRIEF, |quickest| quickest * 4);
        (work + starting).min(self.limit)
    }
}

fn limits(cases: &[CaseData], expected: &Expected<'_>, time: Duration) -> Limits {
    Limits { time, output: (2 * expected.text.len() + cell_count(cases)) as u64 + SPARE_OUTPUT }
}
