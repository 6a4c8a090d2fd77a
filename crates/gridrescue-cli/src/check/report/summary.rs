//! What every form of a report is made from.

use std::time::Duration;

use anstyle::{AnsiColor, Style};
use gridrescue_check::cases::oracle::Oracle;
use gridrescue_check::examine::{Failure, Judgement};
use gridrescue_check::{Advice, Verdict};

pub(super) const HEADING: Style = Style::new().bold();

pub(super) const UNSTEADY: &str = "The program does not answer the same twice on this input. Look \
    for a variable that is never set, or an index outside its array.";

pub enum Outcome {
    /// With the reason.
    NotBuilt(anyhow::Error),
    Judged(Box<Judgement>),
}

impl Outcome {
    pub fn is_accepted(&self) -> bool {
        matches!(self, Self::Judged(judgement) if judgement.failure.is_none())
    }

    pub fn failure(&self) -> Option<&Failure> {
        let Self::Judged(judgement) = self else { return None };
        judgement.failure.as_ref()
    }
}

/// The problem, and how the user chose it.
pub struct Assignment<'a> {
    pub oracle: &'a Oracle,
    /// A built-in name, or a path.
    pub name: &'a str,
    pub is_assumed: bool,
}

impl Assignment<'_> {
    pub(super) fn describe(&self) -> String {
        let (name, title) = (self.name, self.oracle.problem.title());
        let title = if title.is_empty() { String::new() } else { format!(" ({title})") };
        let assumed = if self.is_assumed { ", assumed; --problem picks another" } else { "" };
        gridrescue_draw::escape::printable(&format!("Problem: {name}{title}{assumed}"))
    }

    /// The command that draws `file`, which needs no quotes.
    pub(super) fn show_command(&self, file: &str) -> String {
        if self.is_assumed {
            return format!("rescue show {file}");
        }
        let name = gridrescue_draw::escape::printable(self.name);
        let joint = if name.starts_with('-') { '=' } else { ' ' };
        format!(
            "rescue show {file} --problem{joint}{}",
            shlex::try_quote(&name).unwrap_or_default()
        )
    }
}

pub struct Report<'a> {
    pub assignment: &'a Assignment<'a>,
    /// The source's path, unless the program is a command.
    pub file: Option<&'a str>,
    pub outcome: &'a Outcome,
    /// The file that holds the failing input.
    pub saved: Option<&'a str>,
}

impl Report<'_> {
    /// The verdict, short and in words.
    pub(super) fn verdict(&self) -> (&'static str, &'static str) {
        match (self.outcome, self.outcome.failure()) {
            (Outcome::NotBuilt(_), _) => ("CE", "compile error"),
            (_, failure) => failure.map_or(Verdict::Accepted, |it| it.trial.verdict).names(),
        }
    }

    pub(super) fn verdict_style(&self) -> Style {
        if self.outcome.is_accepted() { AnsiColor::Green } else { AnsiColor::Red }
            .on_default()
            .bold()
    }

    pub(super) fn advice(&self) -> Option<&Advice> {
        self.outcome.failure()?.diagnosis.advice.as_ref()
    }

    /// The time of the slowest case, and the number of cases passed.
    pub(super) fn figures(&self) -> Option<(Duration, usize)> {
        let Outcome::Judged(judgement) = self.outcome else { return None };
        let failing = judgement.failure.as_ref().map(|failure| failure.trial.run.time);
        Some((
            judgement.coverage.slowest.max(failing.unwrap_or_default()),
            judgement.coverage.cases,
        ))
    }
}
