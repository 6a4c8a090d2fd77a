//! Reads and checks the TOML form of a problem.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::alphabet::Alphabet;
use super::problem::Definition;
use super::{Framing, Letter, Rule};
use crate::SyntaxError;

/// Floats hold every whole number up to this.
pub(super) const MAX_EXACT: u64 = 1 << 53;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    #[serde(with = "FramingName")]
    framing: Framing,
    sources: Spanned<String>,
    targets: Spanned<String>,
    walls: Option<Spanned<String>>,
    no_route: Spanned<String>,
    max_side: Option<Spanned<usize>>,
    many_sources: Option<bool>,
    #[serde(default)]
    costs: BTreeMap<Spanned<String>, Spanned<i64>>,
}

/// Keeps serde out of the public type.
#[derive(Deserialize)]
#[serde(remote = "Framing", rename_all = "kebab-case")]
enum FramingName {
    UntilEof,
    Counted,
    UntilZero,
    Single,
}

pub(super) fn parse(text: &str) -> Result<Definition, Box<SyntaxError>> {
    let file: File = toml::from_str(text).map_err(|error| {
        SyntaxError::at_byte(text, error.span().map_or(0, |span| span.start), error.message())
    })?;
    let letters =
        letters(&file).map_err(|(byte, cause)| SyntaxError::at_byte(text, byte, cause))?;
    if file.no_route.get_ref().contains(char::is_control) {
        let cause = "`no-route` must be one line of plain text";
        return Err(SyntaxError::at_byte(text, file.no_route.span().start, cause));
    }
    if let Some(side) = file.max_side.as_ref().filter(|side| *side.get_ref() == 0) {
        return Err(SyntaxError::at_byte(text, side.span().start, "`max-side` must be at least 1"));
    }
    Ok(Definition {
        framing: file.framing,
        rule: Rule::Nearest,
        no_route: file.no_route.into_inner(),
        max_side: file.max_side.map(Spanned::into_inner),
        many_sources: file.many_sources.unwrap_or(true),
        strict: Alphabet::new(&letters),
        lenient: Alphabet::new(&with_other_cases(&letters)),
        letters,
    })
}

/// Each letter with its meaning, or the byte at which the file is wrong and why.
fn letters(file: &File) -> Result<Vec<(char, Letter)>, (usize, String)> {
    let mut letters: Vec<(char, Letter)> = Vec::new();
    let lists = [
        ("sources", Some(&file.sources), Letter::Source(1)),
        ("targets", Some(&file.targets), Letter::Target(1)),
        ("walls", file.walls.as_ref(), Letter::Wall),
    ];
    for (key, list, meaning) in lists {
        let Some(list) = list else { continue };
        let byte = list.span().start;
        if list.get_ref().is_empty() && meaning != Letter::Wall {
            return Err((byte, format!("`{key}` needs at least one letter")));
        }
        for letter in list.get_ref().chars() {
            check_printable(letter, byte)?;
            match letters.iter().find(|known| known.0 == letter) {
                None => letters.push((letter, meaning)),
                Some(known) if known.1 == meaning => {}
                Some(_) => return Err(two_meanings(letter, byte)),
            }
        }
    }
    for (key, cost) in &file.costs {
        let byte = key.span().start;
        let letter = key
            .get_ref()
            .parse()
            .map_err(|_| (byte, format!("{:?} is not one letter", key.get_ref())))?;
        check_printable(letter, byte)?;
        let Ok(value @ 1..=MAX_EXACT) = u64::try_from(*cost.get_ref()) else {
            return Err((cost.span().start, "a cost must be a whole number from 1 to 2^53".into()));
        };
        match letters.iter_mut().find(|known| known.0 == letter) {
            None => letters.push((letter, Letter::Open(value))),
            Some((_, Letter::Source(cost) | Letter::Target(cost))) => *cost = value,
            Some(_) => return Err(two_meanings(letter, byte)),
        }
    }
    Ok(letters)
}

fn check_printable(letter: char, byte: usize) -> Result<(), (usize, String)> {
    match letter.is_ascii_graphic() {
        true => Ok(()),
        false => Err((
            byte,
            format!("{letter:?} cannot be a letter: use printable ASCII other than the blank"),
        )),
    }
}

fn two_meanings(letter: char, byte: usize) -> (usize, String) {
    (byte, format!("the letter `{letter}` has two meanings"))
}

fn with_other_cases(letters: &[(char, Letter)]) -> Vec<(char, Letter)> {
    let mut all = letters.to_vec();
    for &(letter, meaning) in letters {
        for other in [letter.to_ascii_lowercase(), letter.to_ascii_uppercase()] {
            if all.iter().all(|known| known.0 != other) {
                all.push((other, meaning));
            }
        }
    }
    all
}
