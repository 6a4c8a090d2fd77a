//! Finds where a table's costs start, below its title and header and beside its index.
//!
//! Words give a heading away. Headings that are plain numbers could be costs, so they are taken
//! only where an empty or named corner marks them, and otherwise the user is asked.

use anyhow::{Context, Result, ensure};

use crate::fault::{Fault, Remedy};
use crate::numbers::parse;
use crate::records::INDEX_NAMES;
use crate::settings::Headings;

pub(super) struct TableLayout {
    pub skipped_rows: usize,
    pub skipped_cols: usize,
    /// With the skipped columns.
    pub width: usize,
    /// Whether the skipped columns are all empty, and so are no index.
    pub has_margin: bool,
}

/// A line's number and its cells.
pub(super) type TableRow = (u64, Vec<String>);

impl TableLayout {
    /// `rows` are the first that are not empty.
    pub fn find(rows: &[TableRow], headings: Option<Headings>) -> Result<Self> {
        let table = Table::below_text(rows)?;
        let (header_rows, skipped_cols) = match (headings, table.header) {
            (Some(Headings { row, column }), header) => {
                (usize::from(row && header.is_none()), table.worded_cols.max(column.into()))
            }
            (None, Some(header)) => (0, table.index_cols_below(header)),
            (None, None) => table.numbered_headings()?.unwrap_or((0, table.worded_cols)),
        };
        if headings.is_none() && header_rows == 0 {
            table.refuse_unclear_headings(skipped_cols)?;
        }
        let is_empty = |col| column(table.body, col).all(str::is_empty);
        let is_named = headings.is_some_and(|it| it.column);
        let has_margin = !is_named && skipped_cols > 0 && (0..skipped_cols).all(is_empty);
        let skipped_rows = rows.len() - table.body.len() + header_rows;
        Ok(Self { skipped_rows, skipped_cols, width: table.width, has_margin })
    }
}

/// The start of a table, without its title and comments.
struct Table<'a> {
    /// The row of words that names the columns, if there is one.
    header: Option<&'a [String]>,
    /// The rows below all text. The first may yet be a header of numbers.
    body: &'a [TableRow],
    width: usize,
    /// How many columns on the left hold no number: an index of words, or a margin.
    worded_cols: usize,
}

impl<'a> Table<'a> {
    fn below_text(rows: &'a [TableRow]) -> Result<Self> {
        let has_number = |row: &&TableRow| row.1.iter().any(|cell| is_number(cell));
        let width = rows.iter().rfind(has_number).context("it holds no numbers")?.1.len();
        let first = rows.iter().position(|row| !is_text(&row.1, width)).unwrap_or(0);
        // Below a full header, a short row has lost cells, and is no note.
        let is_full_header = |row: &TableRow| row.1.len() == width && is_header(&row.1, width);
        let first = rows[..first].iter().rposition(is_full_header).map_or(first, |last| last + 1);
        let (above, body) = (rows[..first].last().map(|row| &row.1[..]), &rows[first..]);
        let is_wider =
            |row: &[String]| row.len() > width.max(2) && row[0] != "#" && is_header(row, row.len());
        ensure!(!above.is_some_and(is_wider), "{}", empty_column(width));
        let worded_cols = (0..width).take_while(|&col| is_worded(column(body, col))).count();
        Ok(Self { header: above.filter(|row| is_header(row, width)), body, width, worded_cols })
    }

    /// How many columns are an index, under a `header` of words.
    fn index_cols_below(&self, header: &[String]) -> usize {
        // R gives the index no cell in the header.
        let is_unnamed = header.len() < self.width && is_count(column(self.body, 0));
        let is_index = names_index(&header[0]) || is_unnamed;
        self.worded_cols.max(is_index.into())
    }

    /// The rows and columns of headings, if the first row counts the columns beside a corner that
    /// is empty or named, as pandas writes it.
    fn numbered_headings(&self) -> Result<Option<(usize, usize)>> {
        let Self { body, width, worded_cols, .. } = *self;
        let ((line, top), index_cols) = (&body[0], worded_cols.max(1));
        if body.len() == 1 || top.len() <= index_cols {
            return Ok(None);
        }
        let has_corner_and_index = match worded_cols {
            0 => !is_number(&top[0]) && is_ascending(column(&body[1..], 0)),
            // Beside an index of words, a row of costs has its own word.
            _ => is_corner(body, worded_cols - 1),
        };
        if has_corner_and_index && is_count(top[index_cols..].iter().map(String::as_str)) {
            ensure!(top.len() <= width, "{}", empty_column(width));
            return Ok(Some((1, index_cols)));
        }
        ensure!(
            worded_cols > 0 || !top[0].is_empty(),
            Fault::new(
                format!("line {line}, column 1 is empty; write its cost"),
                Remedy::Headings(Headings { row: true, column: true })
            )
        );
        Ok(None)
    }

    /// Asks the user about a first row or column of costs that counts 0, 1, 2.
    fn refuse_unclear_headings(&self, index_cols: usize) -> Result<()> {
        let Self { header, body, width, .. } = *self;
        let (line, top) = &body[0];
        ensure!(
            !header.is_some_and(|it| it.join(",").eq_ignore_ascii_case("x,y,z")),
            Fault::new("its headings x,y,z are those of a list of points", Remedy::HeadingRow)
        );
        let costs = top.iter().skip(index_cols).map(String::as_str);
        ensure!(
            header.is_some()
                || body.len() == 1
                || !could_be_heading(costs, 2 + usize::from(body.len() < 3)),
            Fault::new(
                format!("line {line} counts the columns, so it may be a header of plain numbers"),
                Remedy::HeadingRow
            )
        );
        ensure!(
            index_cols > 0 || width == 1 || !could_be_heading(column(body, 0), 3),
            Fault::new(
                "the first column counts the rows, so it may be an index",
                Remedy::HeadingColumn
            )
        );
        Ok(())
    }
}

fn empty_column(width: usize) -> String {
    format!("column {} has a heading, but is empty; write its costs, or `inf` for walls", width + 1)
}

/// Whether a row above the costs is a title, a comment or a header of words.
fn is_text(cells: &[String], width: usize) -> bool {
    let first = cells.first().map_or("", String::as_str);
    let has_one_number = cells.iter().filter(|cell| is_number(cell)).count() == 1;
    let is_note = !first.is_empty() && !is_number(first) && has_one_number && cells.len() < width;
    let is_comment = first.starts_with("# ") || (first == "#" && cells.len() != width);
    is_note || is_comment || is_worded(cells.iter().map(String::as_str))
}

/// Whether a row of text names the columns, as a title does not.
fn is_header(cells: &[String], width: usize) -> bool {
    let names = cells.iter().filter(|cell| !cell.is_empty() && !is_number(cell)).count();
    (width - 1..=width).contains(&cells.len()) && names + 1 >= width && cells.len() > 1
}

/// Whether cells hold no number. One word all along, such as `#` or `n/a`, stands for costs.
fn is_worded<'a>(mut cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    let first = cells.clone().next().unwrap_or_default();
    let is_repeated = cells.clone().count() > 1 && cells.clone().all(|cell| cell == first);
    (first.is_empty() || !is_repeated) && !cells.any(is_number)
}

/// Whether the top of an index column is empty or a name for it, above words of another kind.
fn is_corner(body: &[TableRow], col: usize) -> bool {
    names_index(&body[0].1[col]) && !column(&body[1..], col).all(str::is_empty)
}

fn names_index(heading: &str) -> bool {
    INDEX_NAMES.iter().chain(&["id", "row", "y"]).any(|name| heading.eq_ignore_ascii_case(name))
}

pub(super) fn column(rows: &[TableRow], col: usize) -> impl Iterator<Item = &str> + Clone {
    rows.iter().map(move |row| row.1.get(col).map_or("", String::as_str))
}

fn is_number(cell: &str) -> bool {
    parse(cell).is_some()
}

fn value(cell: &str) -> Option<f64> {
    parse(cell).map(|(value, _)| value)
}

fn is_ascending<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Option<Vec<_>> = cells.map(value).collect();
    numbers.is_some_and(|numbers| numbers.is_sorted_by(|a, b| a < b))
}

fn counts_from<'a>(first: u32, cells: impl Iterator<Item = &'a str>) -> bool {
    cells.zip(first..).all(|(cell, count)| value(cell) == Some(count.into()))
}

fn is_count<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    counts_from(0, cells.clone()) || counts_from(1, cells)
}

/// Whether cells count from 0 as pandas does, for at least `least` of them, or from 1 for longer
/// than costs would by chance.
fn could_be_heading<'a>(cells: impl Iterator<Item = &'a str> + Clone, least: usize) -> bool {
    let length = cells.clone().take_while(|cell| cell.parse::<u32>().is_ok()).count();
    (length >= least && counts_from(0, cells.clone())) || (length >= 10 && counts_from(1, cells))
}
