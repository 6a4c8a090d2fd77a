//! `rescue gen --pack`: the checker's tests as files, for a teacher's own judge.

use std::fmt::Write;

use anyhow::Result;
use gridrescue::judge::{CaseData, Problem};

use super::catalogue::{TESTS, rank};
use super::expected::Expected;
use super::oracle::Oracle;
use super::suite::{Suite, Test};
use crate::generate::edit::Edit;

/// A plain solution that clears full-sized arrays for each case must get through a file in time.
const MAX_CASES: usize = 100;

/// Where a file holds one case: how many files a test may take.
const MAX_SINGLES: usize = 8;

/// The cases of each input file, with the name of their test.
pub fn inputs(oracle: &Oracle) -> Vec<(&'static str, Vec<CaseData>)> {
    let (suite, traps) = (Suite::new(oracle), traps(oracle));
    let mut tests: Vec<_> = suite.small().iter().chain(suite.large()).collect();
    tests.sort_by_key(|test| rank(test.name));
    tests.insert(tests.len().min(1), &traps);
    let inputs = tests.into_iter().flat_map(|Test { name, cases }| {
        let most_files = match (oracle.max_cases(), *name) {
            (2.., _) => 1,
            (_, "traps" | "mechanisms") => cases.len(),
            _ => MAX_SINGLES,
        };
        let files = cases.chunks(oracle.max_cases().min(MAX_CASES)).take(most_files);
        files.map(move |cases| (*name, cases.to_vec()))
    });
    inputs.collect()
}

/// The name and the text of each file: two for each test, and last the list of them.
pub fn files(problem: Problem) -> Result<Vec<(String, String)>> {
    let oracle = &Oracle::new(problem)?;
    let (mut files, mut list) = (Vec::new(), introduction(oracle));
    for (number, (name, cases)) in (1..).zip(&inputs(oracle)) {
        let stem = format!("{number:02}-{name}");
        files.push((format!("{stem}.out"), Expected::of(oracle, cases)?.text));
        files.push((format!("{stem}.in"), oracle.input(cases)));
        writeln!(list, "{stem:26}{}", oracle.in_own_words(TESTS[rank(name)].1))?;
    }
    files.push(("README.txt".into(), list));
    Ok(files)
}

fn introduction(oracle: &Oracle) -> String {
    let mut text = String::from("Each test is an input, NAME.in, and its output, NAME.out.\n");
    if oracle.spec().output.has_route() {
        text +=
            "Other routes may be as right as the one given: verify a route, do not compare it.\n";
    }
    text + "\n"
}

/// In all their orientations, these catch a mistake with sources or guards from either side and in any
/// order of neighbours.
fn traps(oracle: &Oracle) -> Test {
    let mut cases = Vec::new();
    for picture in ["axr", "arr", "arx", "rax", "ar/x#", "ra/x#"] {
        for case in oracle.drawn(picture).orientations() {
            if oracle.is_legal(&case) && !cases.contains(&case) {
                cases.push(case);
            }
        }
    }
    Test { name: "traps", cases }
}
