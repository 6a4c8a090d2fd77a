//! Guesses at what was meant, for the reader's messages.

use crate::judge::{Letter, Problem};

/// What to do about a letter that `problem` does not have.
pub(super) fn for_letter(problem: &Problem, letter: char) -> String {
    if letter == char::REPLACEMENT_CHARACTER {
        return "save the file as UTF-8".into();
    }
    if problem.alphabet(false).has(letter) {
        return "a test file must have each letter in the problem's own case".into();
    }
    let elsewhere = Problem::built_in_names().find_map(|name| {
        let role =
            match Problem::built_in(name)?.letters().iter().find(|known| known.0 == letter)?.1 {
                Letter::Open(1) => "a road",
                Letter::Wall => "a wall",
                _ => "a letter",
            };
        Some(format!("`{letter}` is {role} in `--problem {name}`"))
    });
    elsewhere.unwrap_or_else(|| {
        let letters: Vec<_> =
            problem.letters().iter().map(|known| format!("`{}`", known.0)).collect();
        format!("its letters are {}", letters.join(" "))
    })
}

/// "1 row", "2 rows".
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
