//! What a map's numbers, letters or colours cost.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::Read;

use anyhow::{Context, Result, bail, ensure};

use crate::fault::{Fault, Remedy, quoted};
use crate::numbers;
use crate::records::{INDEX_NAMES, Records, column};
use crate::values::Values;

/// An error names at most so many values that the legend lacks.
const MOST_NAMED: usize = 8;

/// Values as the user wrote them, each with its cost, which for a wall is infinite. Only a map's reader
/// can tell what kind of value each is. Of two entries for one value, the later counts.
#[derive(Clone, Default)]
pub struct Legend(pub Vec<(String, f64)>);

/// `wall`, or a number of at least 0.
pub fn parse_cost(text: &str) -> Option<f64> {
    let text = if text.trim().eq_ignore_ascii_case("wall") { "inf" } else { text.trim() };
    text.parse().ok().filter(|&cost| cost >= 0.0)
}

impl Legend {
    /// From a table below any title and headings. It has two columns, unless a heading says `cost`.
    pub fn read(bytes: impl Read) -> Result<Self> {
        let Records { rows, mut marks, usual_mark } = Records::read(bytes)?;
        let mut above = rows.iter().take_while(|row| !is_value(&row.1[0]));
        let heading = above.position(|row| row.1.len() > 1 && column(&row.1, &["cost"]).is_some());
        let (rows, width, [value_at, cost_at]) = match heading.map(|at| &rows[at..]) {
            Some([(_, headings), rows @ ..]) => (rows, headings.len(), columns(headings, rows)?),
            _ => (&rows[..], 2, [0, 1]),
        };
        let (mut entries, mut first_lines) = (Vec::new(), HashMap::new());
        for (line, cells) in rows {
            let mut number = |text: &str| marks.parse(text, || format!("line {line}"));
            let [value, text] =
                [value_at, cost_at].map(|at| cells.get(at).map_or("", String::as_str));
            let cost = number(text).filter(|&it| it >= 0.0).or(parse_cost(text));
            if cost.is_none() && entries.is_empty() && !is_value(value) {
                continue;
            }
            ensure!(
                (value_at.max(cost_at) + 1..=width).contains(&cells.len()),
                "line {line} is not a value and its cost; other columns need headings, one of them `cost`"
            );
            let cost = cost.with_context(|| {
                format!("line {line}: {} is not `wall`, nor a cost of at least 0", quoted(text))
            })?;
            let plain = number(value).map_or(value.to_owned(), |it| it.to_string());
            let (first, its_cost) = *first_lines.entry(plain).or_insert((line, cost));
            ensure!(its_cost == cost, "lines {first} and {line} give {} two costs", quoted(value));
            entries.push((value.to_owned(), cost));
        }
        marks.check(usual_mark)?;
        ensure!(!entries.is_empty(), "it has no line with a value and its cost");
        Ok(Self(entries))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The cost of what no other entry names.
    pub(crate) fn rest(&self) -> Option<f64> {
        self.0.iter().rfind(|entry| entry.0.eq_ignore_ascii_case("else")).map(|entry| entry.1)
    }

    /// The other entries, with their values as `parse` reads them. `kind` says what those must be.
    pub(crate) fn entries<T>(
        &self,
        kind: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Vec<(T, f64)>> {
        let named = self.0.iter().filter(|entry| !entry.0.eq_ignore_ascii_case("else"));
        let parsed = |(value, cost): &(String, f64)| {
            let wrong =
                || format!("the legend names {}, but this map's cells are {kind}", quoted(value));
            Ok((parse(value).with_context(wrong)?, *cost))
        };
        named.map(parsed).collect()
    }

    pub(crate) fn letters(&self) -> Result<Vec<(char, f64)>> {
        self.entries("single letters", |text| text.parse().ok())
    }

    /// The cost of each of a map's `values`. Of the `entries`, the last that has it counts. `name` shows
    /// a value as the user would write it.
    pub(crate) fn costs<T: Ord + Copy>(
        &self,
        values: impl ExactSizeIterator<Item = T>,
        entries: impl IntoIterator<Item = (T, f64)>,
        name: impl Fn(T) -> String,
    ) -> Result<Values> {
        let (known, rest) = (BTreeMap::from_iter(entries), self.rest());
        let (mut last, mut lacking) = (None, BTreeSet::new());
        let costs = values.map(|value| match last {
            // Most cells are like the one before.
            Some((like, cost)) if like == value => cost,
            _ => {
                let cost = known.get(&value).copied().or(rest);
                if cost.is_none() && lacking.len() <= MOST_NAMED {
                    lacking.insert(value);
                }
                last.insert((value, cost.unwrap_or(0.0))).1
            }
        });
        let costs = match known.values().chain(&rest).all(|&cost| f64::from(cost as f32) == cost) {
            true => Values::Singles(costs.map(|cost| cost as f32).collect()),
            false => Values::Doubles(costs.collect()),
        };
        let names = Vec::from_iter(lacking.iter().take(MOST_NAMED).map(|&value| name(value)));
        let Some(first) = names.first() else { return Ok(costs) };
        let more = if lacking.len() > MOST_NAMED { " and more" } else { "" };
        let cause = format!("the legend has no cost for {}{more}", names.join(", "));
        Err(Fault::new(cause, Remedy::Cost(first.clone())).into())
    }
}

/// A letter, a number or a colour.
fn is_value(text: &str) -> bool {
    text.chars().count() == 1 || numbers::parse(text).is_some() || colour(text).is_some()
}

/// The columns of the values and of the costs. Others may hold names, counts or the rows' numbers.
fn columns(headings: &[String], rows: &[(u64, Vec<String>)]) -> Result<[usize; 2]> {
    let cost_at = column(headings, &["cost"]).expect("that makes them headings");
    let is_headed = |at: usize, names: &[&str]| column(&headings[at..=at], names).is_some();
    let cells = |at: usize| rows.iter().take(100).filter_map(move |row| row.1.get(at));
    let counts_from =
        |first, at| cells(at).zip(first..).all(|(cell, count): (_, u32)| cell.parse() == Ok(count));
    let is_index = |at| is_headed(at, &INDEX_NAMES) && (counts_from(0, at) || counts_from(1, at));
    let mut likely = Vec::from_iter((0..headings.len()).filter(|&at| at != cost_at));
    let is_named = |at| is_headed(at, &["value"]);
    let has_values = |at| cells(at).any(|cell| is_value(cell));
    let comes_first = |at| at < cost_at && !is_index(at);
    for sign in [&is_named as &dyn Fn(usize) -> bool, &has_values, &comes_first] {
        if likely.iter().any(|&at| sign(at)) {
            likely.retain(|&at| sign(at));
        }
    }
    if let [one, other, ..] = likely[..] {
        let [one, other] = [one, other].map(|at| quoted(&headings[at]));
        bail!("the map's values could be under {one} or {other}; head the right column `value`");
    }
    Ok([likely[0], cost_at])
}

/// `#0b5e33` or `#0b5`, as red, green and blue from 0 to 255.
pub(crate) fn colour(text: &str) -> Option<[u32; 3]> {
    let digits: Option<Vec<_>> =
        text.strip_prefix('#')?.chars().map(|it| it.to_digit(16)).collect();
    match digits?[..] {
        [red, green, blue] => Some([red, green, blue].map(|digit| 17 * digit)),
        [a, b, c, d, e, f] => Some([16 * a + b, 16 * c + d, 16 * e + f]),
        _ => None,
    }
}

pub(crate) fn colour_name([red, green, blue]: [u32; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
