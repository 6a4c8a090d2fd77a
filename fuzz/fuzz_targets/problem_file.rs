//! A problem file is refused with a place, or gives a problem whose letters mean what it says.
#![no_main]

use gridrescue::Searcher;
use gridrescue::judge::{Framing, Problem, Reader};
use gridrescue_fuzz::{checked_answer, costs, message};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let problem = match Problem::from_toml(text) {
        Ok(problem) => problem,
        Err(error) => {
            assert!(error.line as usize <= text.split('\n').count(), "{error:?}");
            message(error.into());
            return;
        }
    };
    let (row, expected): (String, Vec<_>) = (problem.letters().iter())
        .map(|&(letter, meaning)| (letter, meaning.cost().map(|cost| cost as f64)))
        .unzip();
    let count = if problem.framing() == Framing::Counted { "1\n" } else { "" };
    let input = format!("{count}1 {}\n{row}\n", row.len());
    match Reader::new(input.as_bytes(), &problem).next().unwrap() {
        Ok(case) => {
            assert_eq!(costs(&case.grid()), [expected]);
            checked_answer(&case, &mut Searcher::new());
        }
        Err(error) => assert!(message(error).contains("limit of 2^53")),
    }
});
