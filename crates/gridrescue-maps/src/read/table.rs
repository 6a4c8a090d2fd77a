//! CSV and TSV, as programs and spreadsheets save them.

use std::io::Read;

use anyhow::{Context, Result, ensure};
use gridrescue::movingai::Lines;

use super::table_headings::left_out;
use super::table_layout::TableLayout;
use crate::fault::quoted;
use crate::map_file::MapFile;
use crate::numbers::DecimalMarks;
use crate::records::Splitter;
use crate::settings::Headings;
use crate::source::MAX_TEXT_BYTES;
use crate::values::{Values, checked_size};

/// The layout is worked out from this many lines, or from fewer that have this many bytes.
const HEAD_LINES: usize = 100;
const HEAD_BYTES: usize = 1 << 20;
const LEAST_HEAD_LINES: usize = 10;

const FIX: &str = "write its cost, or `inf` for a wall";

/// `headings` is what the user says of the first row and column.
pub fn read(bytes: impl Read, headings: Option<Headings>) -> Result<MapFile> {
    let mut lines = TableLines { lines: Lines::new(bytes), empty_rows: Vec::new() };
    let head = read_head(&mut lines)?;
    let mut splitter = Splitter::suiting(head.iter().map(|line| line.1.as_str()));
    let mut head_rows = Vec::new();
    for (number, line) in &head {
        head_rows.push((*number, splitter.owned(line)?));
    }
    let layout = TableLayout::find(&head_rows, headings)?;
    let mut notes = Vec::from_iter(left_out(&head_rows, &layout, headings)?);
    drop(head_rows);

    let (mut values, mut marks) = (Vec::new(), DecimalMarks::default());
    let mut head = head.into_iter().skip(layout.skipped_rows);
    let (mut rows, mut first) = (0, None);
    let (mut last_number, mut all_end_empty) = (0, true);
    while let Some((number, line)) = head.next().map_or_else(|| lines.next(), |it| Ok(Some(it)))? {
        let mut cols = 0;
        for (column, text) in (1..).zip(splitter.split(&line)?) {
            let place = || format!("line {number}, column {column}");
            if column <= layout.skipped_cols {
                let fits = text.is_empty() || !layout.has_margin;
                ensure!(fits, "column {column} is empty above line {number}; {FIX}");
                continue;
            }
            ensure!(!text.is_empty(), "{} is empty; {FIX}", place());
            let no_number = || format!("{}: {} is not a number; {FIX}", place(), quoted(text));
            values.push(marks.parse(text, place).with_context(no_number)?);
            cols += 1;
        }
        let (first_number, first_cols) = *first.get_or_insert((number, cols));
        ensure!(
            cols == first_cols,
            "line {number} has {cols} numbers, but line {first_number} has {first_cols}; is a cell empty?"
        );
        (rows, last_number) = (rows + 1, number);
        all_end_empty &= splitter.ends_empty;
        checked_size(rows, cols)?;
    }
    let (first_number, cols) = first.context("it holds no numbers")?;
    marks.check(splitter.usual_mark())?;
    let mut map = MapFile::array(checked_size(rows, cols)?, Values::Doubles(values));

    // A spreadsheet leaves such cells around a table, but pandas writes NaN the same way.
    let gap = lines.empty_rows.iter().find(|line| (first_number..last_number).contains(line));
    notes.extend(gap.map(|line| empty(&format!("the row on line {line}"))));
    notes.extend(layout.has_margin.then(|| empty("the first column")));
    notes.extend(all_end_empty.then(|| empty("the last column")));
    map.warnings.extend((!notes.is_empty()).then(|| notes.join("; ").into()));
    Ok(map)
}

fn empty(part: &str) -> String {
    format!("{part} is empty, and is left out; if its cells are walls, write `inf` in them")
}

fn read_head(lines: &mut TableLines<impl Read>) -> Result<Vec<(u64, String)>> {
    let (mut head, mut bytes) = (Vec::new(), 0);
    while head.len() < LEAST_HEAD_LINES || (head.len() < HEAD_LINES && bytes < HEAD_BYTES) {
        let Some(line) = lines.next()? else { break };
        bytes += line.1.len();
        head.push(line);
    }
    Ok(head)
}

struct TableLines<R> {
    lines: Lines<R>,
    /// The numbers of the lines so far that have separators, but nothing between them.
    empty_rows: Vec<u64>,
}

impl<R: Read> TableLines<R> {
    /// The next line that has anything in a cell, with its number.
    fn next(&mut self) -> Result<Option<(u64, String)>> {
        while let Some((number, line)) = self.lines.next_line(MAX_TEXT_BYTES)? {
            if !line.chars().all(|letter| letter.is_whitespace() || ",;\"".contains(letter)) {
                return Ok(Some((number, line.into())));
            } else if line.contains([',', ';', '\t', '"']) {
                self.empty_rows.push(number);
            }
        }
        Ok(None)
    }
}
