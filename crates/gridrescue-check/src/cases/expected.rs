//! The output that some cases call for, and what is wrong with another.

use anyhow::Result;
use gridrescue::judge::{Case, CaseData};

use super::oracle::{Answer, Oracle, write_output};

/// Output as judges compare it: without blanks at the end of a line, or lines at the end.
pub fn lines(output: &str) -> impl Iterator<Item = &str> {
    output.trim_ascii_end().lines().map(str::trim_ascii_end)
}

/// Output as it is verified: the lines that are not blank.
pub fn filled_lines(output: &str) -> impl Iterator<Item = &str> {
    output.lines().map(str::trim_ascii).filter(|line| !line.is_empty())
}

pub struct Expected<'a> {
    oracle: &'a Oracle,
    /// One right output.
    pub text: String,
    /// Where each case's part of it ends.
    ends: Vec<usize>,
    /// The cases and their answers, if many outputs are right.
    to_verify: Vec<(Case, Answer)>,
}

#[derive(Clone, Default)]
pub struct Grade {
    /// The cases whose output is wrong or missing.
    pub wrong_cases: Vec<usize>,
    /// Whether more follows the last case's output.
    pub has_more: bool,
    /// What is wrong with the first of them, where a comparison would not show it.
    pub reason: Option<String>,
}

impl Grade {
    pub fn is_right(&self) -> bool {
        self.wrong_cases.is_empty() && !self.has_more
    }
}

impl<'a> Expected<'a> {
    pub fn of(oracle: &'a Oracle, cases: &[CaseData]) -> Result<Self> {
        let mut expected = Self { oracle, text: String::new(), ends: vec![], to_verify: vec![] };
        for (number, data) in (1..).zip(cases) {
            let (case, searcher) = (oracle.case(data)?, &mut oracle.searcher.borrow_mut());
            let answer = write_output(&mut expected.text, number, &case, searcher)?;
            expected.to_verify.extend(oracle.spec().output.has_route().then_some((case, answer)));
            expected.ends.push(expected.text.len());
        }
        Ok(expected)
    }

    pub fn grade(&self, output: &str) -> Grade {
        if self.to_verify.is_empty() { self.compare(output) } else { self.verify(output) }
    }

    fn compare(&self, output: &str) -> Grade {
        let (mut printed, mut start, mut grade) = (lines(output), 0, Grade::default());
        for (case, &end) in self.ends.iter().enumerate() {
            let differs =
                |due: &&str| match (printed.next().unwrap_or(""), &self.oracle.spec().output) {
                    (line, form) if form.is_json => {
                        String::from_iter(line.split_whitespace()) != *due
                    }
                    (line, form) if form.has_table() => {
                        !line.split_whitespace().eq(due.split_whitespace())
                    }
                    (line, _) => line != due.trim_ascii_end(),
                };
            if self.text[start..end].lines().filter(differs).count() > 0 {
                grade.wrong_cases.push(case);
            }
            start = end;
        }
        Grade { has_more: printed.next().is_some(), ..grade }
    }

    fn verify(&self, output: &str) -> Grade {
        let (mut printed, mut grade) = (filled_lines(output), Grade::default());
        for (index, (case, answer)) in self.to_verify.iter().enumerate() {
            let read = self.oracle.spec().output.read(index as u64 + 1, &mut printed);
            if let Err(reason) = read.and_then(|read| case.verify(&read, *answer)) {
                grade.wrong_cases.push(index);
                grade.reason.get_or_insert(reason);
            }
        }
        Grade { has_more: printed.next().is_some(), ..grade }
    }
}
