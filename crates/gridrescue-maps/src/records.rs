//! The lines of a table cut into cells; and small tables of words and numbers, such as a legend.

use std::io::Read;

use anyhow::{Context, Result, ensure};
use csv_core::{ReadFieldResult, ReaderBuilder};
use gridrescue::movingai::Lines;

use crate::numbers::{COMMA, DecimalMarks, POINT, parse};
use crate::source::MAX_TEXT_BYTES;

pub(crate) const SEPARATORS: &[u8] = b";\t,| ";

/// What programs call a column that only numbers the rows.
pub(crate) const INDEX_NAMES: [&str; 8] =
    ["", "unnamed: 0", "index", "fid", "oid_", "objectid", "nr", "#"];

pub(crate) struct Records {
    /// The number and the cells of each line that has any. Empty columns on the left are left out.
    pub rows: Vec<(u64, Vec<String>)>,
    pub marks: DecimalMarks,
    /// What `marks` are to be checked with.
    pub usual_mark: usize,
}

/// Each line with its number.
pub(crate) fn numbered_lines(bytes: impl Read) -> Result<Vec<(u64, String)>> {
    let (mut lines, mut all) = (Lines::new(bytes), Vec::new());
    let mut length = 0;
    while let Some((number, line)) = lines.next_line(MAX_TEXT_BYTES)? {
        length += line.len() + 1;
        ensure!(length <= MAX_TEXT_BYTES, "it is past the limit of {MAX_TEXT_BYTES} bytes");
        all.push((number, line.to_owned()));
    }
    Ok(all)
}

impl Records {
    pub fn read(bytes: impl Read) -> Result<Self> {
        let lines = numbered_lines(bytes)?;
        Self::of(&lines, Splitter::suiting(lines.iter().map(|line| line.1.as_str())))
    }

    pub fn of(lines: &[(u64, String)], mut splitter: Splitter) -> Result<Self> {
        let (mut rows, mut lines) = (Vec::<(u64, Vec<String>)>::new(), lines.iter().peekable());
        while let Some((number, line)) = lines.next() {
            let width = rows.last().map_or(usize::MAX, |row| row.1.len());
            let mut cells = splitter.owned(line)?;
            if splitter.ends_in_quotes
                && let Some((_, next)) = lines.peek()
            {
                // A quoted cell may go on over a line break. But a quote between two whole rows is stray,
                // unless the second closes it.
                let is_whole = cells.len() + usize::from(splitter.ends_empty) >= width;
                let next_cells = splitter.split(next)?.count();
                let is_next_whole = next_cells + usize::from(splitter.ends_empty) >= width;
                let closes = has_odd_quotes(next) && !splitter.ends_in_quotes;
                if closes || !(is_whole && is_next_whole) {
                    let joined = up_to_closing_quote(line, &mut lines);
                    let unclosed = || format!("line {number} opens a quote that is never closed");
                    cells = splitter.owned(&joined.with_context(unclosed)?)?;
                }
            }
            rows.extend(cells.iter().any(|cell| !cell.is_empty()).then_some((*number, cells)));
        }
        let margin = rows.iter().filter_map(|row| row.1.iter().position(|it| !it.is_empty())).min();
        rows.iter_mut().for_each(|row| drop(row.1.drain(..margin.unwrap_or(0))));
        Ok(Self { rows, marks: DecimalMarks::default(), usual_mark: splitter.usual_mark() })
    }
}

/// The `first` line, and those of the `rest` up to the one that closes its quote, as one.
fn up_to_closing_quote<'a>(
    first: &str,
    rest: impl Iterator<Item = &'a (u64, String)>,
) -> Option<String> {
    let mut joined = first.to_owned();
    for (_, line) in rest {
        joined.extend([" ", line]);
        if has_odd_quotes(line) {
            return Some(joined);
        }
    }
    None
}

fn has_odd_quotes(line: &str) -> bool {
    line.matches('"').count() % 2 == 1
}

/// The place of the first of `headings` that is one of the `names`, which are in lower case.
pub(crate) fn column(headings: &[String], names: &[&str]) -> Option<usize> {
    // NumPy writes `# ` before its headings.
    headings
        .iter()
        .position(|it| names.contains(&it.trim_start_matches("# ").to_lowercase().as_str()))
}

/// Cuts a line into its cells.
pub(crate) struct Splitter {
    separator: u8,
    parser: csv_core::Reader,
    /// The cells of the last line, each ended by a newline.
    cells: Vec<u8>,
    /// Whether the last line ended in an empty cell.
    pub ends_empty: bool,
    /// Whether its last cell opened a quote, and did not close it.
    ends_in_quotes: bool,
}

impl Splitter {
    pub fn new(separator: u8) -> Self {
        let parser = ReaderBuilder::new().delimiter(separator).build();
        Self { separator, parser, cells: Vec::new(), ends_empty: false, ends_in_quotes: false }
    }

    /// With the separator that gives the first lines the most numbers. A comma loses a tie with a semicolon
    /// or a tab, since it may be a decimal one.
    pub fn suiting<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Self {
        let numbers = |separator| -> usize {
            let mut splitter = Self::new(separator);
            let in_line =
                |line| splitter.split(line).map_or(0, |cells| cells.filter_map(parse).count());
            lines.clone().take(100).map(in_line).sum()
        };
        let is_used = |it: &u8| lines.clone().any(|line| line.trim().contains(char::from(*it)));
        let used = SEPARATORS.iter().copied().filter(is_used);
        Self::new(used.rev().max_by_key(|&it| numbers(it)).unwrap_or(b','))
    }

    /// Semicolons are the sign of a locale with a decimal comma.
    pub fn usual_mark(&self) -> usize {
        if self.separator == b';' { COMMA } else { POINT }
    }

    /// As [`split`](Self::split), for cells that are kept.
    pub fn owned(&mut self, line: &str) -> Result<Vec<String>> {
        Ok(self.split(line)?.map(String::from).collect())
    }

    /// The cells without their quotes and outer blanks, up to the last that is not empty.
    pub fn split(&mut self, line: &str) -> Result<impl Iterator<Item = &str>> {
        self.parser.reset();
        self.ends_in_quotes = false;
        self.cells.resize(line.len() + 2, 0);
        let (mut rest, mut length) = (line.as_bytes(), 0);
        loop {
            let (result, read, written) = self.parser.read_field(rest, &mut self.cells[length..]);
            if let [b'"', inside @ ..] = &rest[..read] {
                self.ends_in_quotes = inside.iter().filter(|&&it| it == b'"').count() % 2 == 0;
            }
            (rest, length) = (&rest[read..], length + written);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { record_end: false } => {
                    self.cells[length] = b'\n';
                    length += 1;
                }
                _ => break,
            }
        }
        let text = str::from_utf8(&self.cells[..length])?;
        // Blanks line columns up, so any number of them is one separator.
        let is_aligned = self.separator == b' ';
        self.ends_empty = !is_aligned && text[text.trim_end().len()..].contains('\n');
        let cells = text.trim_end().split('\n').map(|cell| cell.trim().trim_matches('"'));
        Ok(cells.filter(move |cell| !(is_aligned && cell.is_empty())))
    }
}
