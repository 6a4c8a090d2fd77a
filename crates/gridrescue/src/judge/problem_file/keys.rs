//! The keys of a problem file, as TOML gives them.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::judge::spec::Framing;

/// The byte at which a file is wrong, and why.
pub(super) type Fault = (usize, String);

/// A key that may be left out.
pub(super) type Key<T> = Option<Spanned<T>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Keys {
    pub title: Key<String>,
    pub sample: Option<String>,

    #[serde(with = "FramingName")]
    pub framing: Framing,
    pub input: Key<Vec<String>>,
    pub function: Key<String>,
    pub first_index: Key<u8>,
    pub blank_after_floor: Key<bool>,

    pub sources: Key<String>,
    pub targets: Key<String>,
    pub walls: Key<String>,
    pub breakable: Key<String>,
    pub spreading: Key<String>,
    pub safe: Key<String>,
    pub keys: Key<String>,
    pub locks: Key<String>,
    pub teleporters: Key<String>,
    #[serde(default)]
    pub costs: BTreeMap<Spanned<String>, Spanned<i64>>,
    #[serde(default)]
    pub names: BTreeMap<Spanned<String>, Spanned<String>>,

    pub from: Key<FromName>,
    pub to: Key<ToName>,
    pub start_counts: Key<bool>,
    pub budget: Key<Budget>,
    pub moves: Key<Vec<Vec<i8>>>,
    pub turn_cost: Key<u32>,
    pub facing: Key<(i8, i8)>,

    pub output: Key<String>,
    pub no_route: Key<String>,
    pub any_route: Key<bool>,

    pub min_side: Key<usize>,
    pub max_side: Key<usize>,
    pub max_cells: Key<usize>,
    pub max_floors: Key<usize>,
    pub max_cases: Key<usize>,
    pub min_sources: Key<usize>,
    pub many_sources: Key<bool>,
    pub ends_on: Key<String>,
    #[serde(default)]
    pub promises: Vec<PromiseName>,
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

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum FromName {
    TopLeft,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum ToName {
    BottomRight,
    Edge,
    Outside,
    Everywhere,
    OtherEdge,
    AllKeys,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`budget` must be a whole number, or a list [least, most]")]
pub(super) enum Budget {
    Fixed(u32),
    Range(u32, u32),
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub(super) enum PromiseName {
    RouteExists,
    Walled,
    EndsDiffer,
    NotAllWalls,
    Square,
    BudgetWithinCells,
    PairedKeys,
}

/// Where a key's value starts; the top of the file if it is left out.
pub(super) fn place<T>(key: &Key<T>) -> usize {
    key.as_ref().map_or(0, |value| value.span().start)
}

pub(super) fn value<T>(key: &Key<T>) -> Option<&T> {
    key.as_ref().map(Spanned::get_ref)
}

/// Blames `key` unless the condition `holds`.
pub(super) fn require<T>(holds: bool, key: &Key<T>, cause: &str) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err((place(key), cause.into())) }
}

/// Text that goes into a message or onto a line of output.
pub(super) fn one_line(text: &Spanned<String>, what: &str) -> Result<String, Fault> {
    match text.get_ref().contains(char::is_control) {
        false => Ok(text.get_ref().clone()),
        true => Err((text.span().start, format!("{what} must be one line of plain text"))),
    }
}
