//! The full report on one program.

use std::time::Duration;

use gridrescue_check::cases::oracle::Oracle;
use gridrescue_check::examine::Failure;
use gridrescue_check::program::{Ending, Finding};
use gridrescue_check::{Advice, Coverage, Repeats, Trial, Verdict, lines};
use gridrescue_draw::escape::printable;
use gridrescue_draw::terminal::draw_case;

use super::summary::{HEADING, Outcome, Report, UNSTEADY};

/// The most that is printed of an input or an output.
const MAX_LINES: usize = 30;
const MAX_COLUMNS: usize = 76;

pub fn full(report: &Report<'_>) -> String {
    let ((short, long), style) = (report.verdict(), report.verdict_style());
    let head = format!("{style}{short}: {long}{style:#}\n{}\n", report.assignment.describe());
    head + &match report.outcome {
        Outcome::NotBuilt(error) => format!("{error:#}\n"),
        Outcome::Judged(judgement) => match &judgement.failure {
            None => acceptance(&judgement.coverage, judgement.limit),
            Some(failure) => rejection(report, failure, judgement.limit),
        },
    }
}

fn acceptance(&Coverage { cases, skipped, slowest, .. }: &Coverage, limit: Duration) -> String {
    let (slowest, limit) = (slowest.as_secs_f64(), limit.as_secs_f64());
    let mut text =
        format!("Right on {cases} cases. The slowest took {slowest:.2} s of {limit} s.\n");
    if skipped > 0 {
        text += &format!("There was no time for {skipped} more small cases.\n");
    }
    text
}

fn rejection(report: &Report<'_>, failure: &Failure, limit: Duration) -> String {
    let Failure { trial, input, repeats, diagnosis } = failure;
    let mut text = paragraph(&printable(&failure.symptom(limit)));
    if input.lines().count() <= MAX_LINES && input.lines().all(|it| it.len() <= MAX_COLUMNS) {
        text += &section("Input", input);
    } else {
        let place = report.saved.map_or("too large to print".into(), |it| format!("saved as {it}"));
        text += &section("Input", &format!("{}, {place}", size(trial)));
    }
    text += &evidence(trial, report.assignment.oracle);
    text += &findings("Under the sanitizers", &diagnosis.sanitizers);
    text += &findings("The compiler warns", &diagnosis.warnings);
    if *repeats != Repeats::Exactly {
        text += &format!("\n{}", paragraph(UNSTEADY));
    }
    text += &match &diagnosis.advice {
        Some(Advice { name, cause, cure }) => {
            let cause = &printable(cause);
            format!(
                "\n{HEADING}Mistake: {name}{HEADING:#}\n{}{}",
                paragraph(cause),
                paragraph(cure)
            )
        }
        None if diagnosis.slow.is_some() => String::new(),
        None => "\nThis fits none of the common mistakes.\n".into(),
    };
    if let Some(file) = report.saved {
        let later = trial.grade.wrong_cases.first().filter(|&&wrong| wrong > 0);
        let which = later.map(|wrong| format!(" --case {}", wrong + 1)).unwrap_or_default();
        let show = report.assignment.show_command(file);
        text += &format!("\nThe input is in {file}. To draw it: {show}{which}\n");
    }
    text
}

fn findings(title: &str, findings: &[Finding]) -> String {
    let describe = |Finding { line, code, message }: &Finding| {
        format!("line {line}: {message}\n    {}\n", code.replace('\t', " "))
    };
    if findings.is_empty() {
        String::new()
    } else {
        section(title, &findings.iter().map(describe).collect::<String>())
    }
}

fn size(trial: &Trial) -> String {
    match &trial.cases[..] {
        [case] if case.floors > 1 => format!("A {}x{}x{} case", case.floors, case.rows, case.cols),
        [case] => format!("A {}x{} case", case.rows, case.cols),
        cases => format!("{} cases", cases.len()),
    }
}

/// The two outputs, the program's last words, and the right route.
fn evidence(trial: &Trial, oracle: &Oracle) -> String {
    let wrong = trial.grade.wrong_cases.first().copied();
    let expected = if oracle.spec().output.has_route() {
        "Expected, or another right route"
    } else {
        "Expected"
    };
    let skipped = wrong.filter(|&wrong| wrong >= MAX_LINES).unwrap_or(0);
    let from = if skipped > 0 { format!(", from line {}", skipped + 1) } else { String::new() };
    let mut text = String::new();
    for (title, output) in [(expected, &trial.expected), ("Your output", &trial.run.output)] {
        let shown: Vec<_> = lines(output).skip(skipped).collect();
        let most = if trial.run.ending == Ending::Flooded { 4 } else { MAX_LINES };
        let more = (shown.len() > most).then_some("...");
        let shown: Vec<_> = shown.into_iter().take(most).chain(more).collect();
        text += &section(&format!("{title}{from}"), &shown.join("\n"));
    }
    let errors: Vec<_> = lines(&trial.run.errors).collect();
    if trial.verdict == Verdict::RuntimeError && !errors.is_empty() {
        let last = errors[errors.len().saturating_sub(10)..].join("\n");
        text += &section("Standard error", &last.replace('\t', "  "));
    }
    // Not every kind of case can be drawn.
    let drawing = |wrong: usize| {
        let case = Some(&trial.cases[wrong]).filter(|case| case.floors * case.rows <= MAX_LINES)?;
        draw_case(&oracle.case_to_draw(case).ok()?).ok()
    };
    if let Some((wrong, drawing)) = wrong.zip(wrong.and_then(drawing)) {
        let which =
            if trial.cases.len() > 1 { format!(" to case {}", wrong + 1) } else { "".into() };
        text += &format!("\n{HEADING}The right answer{which}, drawn{HEADING:#}\n{drawing}");
    }
    text
}

/// `body` may come from the program, so it is escaped and cut.
fn section(title: &str, body: &str) -> String {
    let mut text = format!("\n{HEADING}{title}{HEADING:#}\n");
    for line in if body.is_empty() { "(nothing)" } else { body }.lines() {
        let shown: String = line.chars().take(2 * MAX_COLUMNS).collect();
        text += &printable(&shown);
        text += if shown.len() < line.len() { "...\n" } else { "\n" };
    }
    text
}

/// `words` in lines that fit a terminal.
fn paragraph(words: &str) -> String {
    textwrap::fill(words, MAX_COLUMNS).lines().flat_map(|line| [line, "\n"]).collect()
}
