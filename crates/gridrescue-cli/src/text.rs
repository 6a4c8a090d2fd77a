//! Values as the commands read and print them.

use std::fmt;
use std::num::NonZero;

use gridrescue::Cell;

/// A route's cells as a line of text: `0,2 0,1 0,0`.
pub struct PlainCells<'a>(pub &'a [Cell]);

/// A route's cells as JSON: `[[0, 2], [0, 1]]`.
pub struct JsonCells<'a>(pub &'a [Cell]);

/// A value as JSON, or `null`.
pub struct OrNull<T>(pub Option<T>);

impl fmt::Display for PlainCells<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, (row, col))| {
            write!(formatter, "{}{row},{col}", if index == 0 { "" } else { " " })
        })
    }
}

impl fmt::Display for JsonCells<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.0.iter().map(|&(row, col)| [row, col])).finish()
    }
}

impl<T: fmt::Display> fmt::Display for OrNull<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(value) => value.fmt(formatter),
            None => formatter.write_str("null"),
        }
    }
}

pub fn parse_count(text: &str) -> Result<NonZero<usize>, &'static str> {
    text.parse().map_err(|_| "expected a whole number, at least 1")
}
