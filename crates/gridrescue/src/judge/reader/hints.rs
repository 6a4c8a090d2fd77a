//! Guesses at what was meant, for the reader's messages.

use crate::judge::{Framing, Letter, Problem};

/// What to do about a letter that `problem` does not have.
pub(super) fn for_letter(problem: &Problem, letter: char) -> String {
    if letter == char::REPLACEMENT_CHARACTER {
        return "save the file as UTF-8".into();
    }
    if problem.alphabet(false).has(letter) {
        return "a test file must have each letter in the problem's own case".into();
    }
    let elsewhere = Problem::built_in_names().find_map(|name| {
        let other = Problem::built_in(name)?;
        let role = match other.letters().iter().find(|known| known.0 == letter)?.1 {
            Letter::Open(1) => "a road",
            Letter::Wall => "a wall",
            _ => "a letter",
        };
        let lacks_count =
            problem.framing() == Framing::Counted && other.framing() != Framing::Counted;
        let but = if lacks_count { ", whose input has no count of cases" } else { "" };
        Some(format!("`{letter}` is {role} in `--problem {name}`{but}"))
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
