//! Judge input reads the same whole and in pieces, and what is valid strictly needs no repair.
#![no_main]

use std::io::Read;
use std::sync::LazyLock;

use gridrescue::judge::{Problem, Reader, Warning};
use gridrescue::{Cell, Searcher};
use gridrescue_fuzz::{Pieces, checked_answer, costs, message};

/// What the built-in problems lack: one case a file, digits as letters, and large costs.
const DIGITS: &str = r##"
    framing = "single"
    sources = "r"
    targets = "a"
    walls = "#0"
    no-route = "-"
    costs = { "." = 1, 1 = 1, 2 = 2, 9 = 255, x = 7, X = 1000, a = 3 }
"##;

static PROBLEMS: LazyLock<Vec<Problem>> = LazyLock::new(|| {
    let built_in = ["hdu-1242", "noi-4980", "poj-2312", "uva-11624"].map(Problem::built_in);
    built_in.into_iter().chain([Problem::from_toml(DIGITS).ok()]).map(Option::unwrap).collect()
});

/// A case's costs, its sources and targets, and its answer.
type Solved = (Vec<Vec<Option<f64>>>, [Vec<Cell>; 2], Option<u64>);

#[derive(Debug, Default, PartialEq)]
struct Reading {
    cases: Vec<Solved>,
    error: Option<String>,
    warnings: Vec<Warning>,
}

fn read(input: impl Read, problem: &Problem, strict: bool) -> Reading {
    let mut reader = if strict { Reader::strict } else { Reader::new }(input, problem);
    let (mut reading, mut searcher) = (Reading::default(), Searcher::new());
    for case in reader.by_ref() {
        assert_eq!(reading.error, None, "an error must be the last item");
        match case {
            Ok(case) => {
                let answer = checked_answer(&case, &mut searcher);
                reading.cases.push((costs(&case.grid()), [case.sources(), case.targets()], answer));
            }
            Err(error) => reading.error = Some(message(error)),
        }
    }
    // The reader does not wait for more after `0 0`, so it warns only of what had arrived by then.
    reading.warnings = reader.take_warnings();
    reading.warnings.retain(|warning| !warning.message.contains("what follows `0 0`"));
    reading
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let len = 1 + bytes.len() % 7;
    for problem in PROBLEMS.iter() {
        let [lenient, strict] = [false, true].map(|strict| {
            let whole = read(bytes, problem, strict);
            assert_eq!(whole, read(Pieces { bytes, len }, problem, strict));
            whole
        });
        if strict.error.is_none() {
            assert_eq!(strict, lenient);
        }
    }
});
