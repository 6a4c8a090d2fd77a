//! A maze in plain text: a letter for each cell, and no header.
//!
//! A blank is a cell, yet editors add and strip blanks at the ends of lines. So the maze is as
//! wide as its last other letter, and only one that has blanks inside may have short rows.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use gridrescue::Grid;
use gridrescue::movingai::Lines;

use crate::fault::{Fault, Remedy, quoted};
use crate::legend::Legend;
use crate::map_file::MapFile;
use crate::source::MAX_TEXT_BYTES;
use crate::values::{Values, checked_size};

const WALL: f64 = f64::INFINITY;
const USUAL: [(char, f64); 6] =
    [(' ', 1.0), ('.', 1.0), ('#', WALL), ('S', 1.0), ('E', 1.0), ('G', 1.0)];
/// The index of the blank among the letters.
const BLANK: u8 = 0;
/// Stands for the end of a line, among indices of letters.
const LINE_END: u8 = u8::MAX;

/// The `legend` adds or changes letters.
pub fn read(bytes: impl Read, legend: &Legend) -> Result<MapFile> {
    let extra = &legend.letters()?;
    let mut letters = USUAL.to_vec();
    letters.extend(('0'..='9').zip((0..).map(f64::from)));
    for &(letter, cost) in extra {
        match letters.iter_mut().find(|known| known.0 == letter) {
            Some(known) => known.1 = cost,
            None => letters.push((letter, cost)),
        }
    }
    let (cells, first_line) = read_letters(bytes, &mut letters, legend.rest())?;
    let keeps_blanks = extra.iter().any(|letter| letter.0 == ' ');
    let outline = Outline::new(&cells, first_line, keeps_blanks)?;
    let warnings = outline.check(&letters)?;
    if let Some(cause) = outline.idle_blanks().filter(|_| !keeps_blanks) {
        bail!(Fault::new(format!("{cause}, which would be open ground"), Remedy::KeepBlanks));
    }
    let (rows, cols) = checked_size(outline.rows().count() as u64, outline.cols as u64)?;

    let (mut sources, mut targets) = (Vec::new(), Vec::new());
    let mut indices = vec![BLANK; rows * cols];
    for (row, (_, line)) in outline.rows().enumerate() {
        for (col, &index) in line.iter().enumerate().take(cols) {
            indices[row * cols + col] = index;
            match letters[usize::from(index)] {
                (_, WALL) => {}
                ('S', _) => sources.push((row, col)),
                ('E' | 'G', _) => targets.push((row, col)),
                _ => {}
            }
        }
    }
    drop(cells);
    let mut is_used = [false; 256];
    indices.iter().for_each(|&index| is_used[usize::from(index)] = true);
    let ground = letters.iter().zip(is_used).filter(|it| it.1 && !" SEG".contains(it.0.0));
    ensure!(
        !ground.map(|it| it.0.0).eq(['0', '1']) || legend.0.iter().any(|it| it.0 == "0"),
        Fault::new(
            "it has just the digits 0 and 1, so one of them is likely a wall",
            Remedy::ZeroAndOne
        )
    );

    let cost = |index: u8| letters[usize::from(index)].1;
    let is_byte = |&(_, cost): &(char, f64)| cost == WALL || (cost < 255.0 && cost.fract() == 0.0);
    let (values, no_data) = if letters.iter().all(is_byte) {
        indices.iter_mut().for_each(|index| *index = cost(*index) as u8);
        (Values::Bytes(indices), vec![255.0])
    } else {
        (Values::Doubles(indices.into_iter().map(cost).collect()), Vec::new())
    };
    let map = MapFile::of_costs((rows, cols), values);
    Ok(MapFile { no_data, sources, targets, letters, warnings, ..map })
}

/// Each letter's index, with [`LINE_END`] between lines; and the number of the first line. If there is
/// a cost for the `rest`, new letters are added with that.
fn read_letters(
    bytes: impl Read,
    letters: &mut Vec<(char, f64)>,
    rest: Option<f64>,
) -> Result<(Vec<u8>, u64)> {
    let (mut lines, mut cells, mut first_line) = (Lines::new(bytes), Vec::new(), None);
    while let Some((number, line)) = lines.next_line(MAX_TEXT_BYTES)? {
        first_line.get_or_insert(number);
        let text = line.trim_end_matches(|letter: char| letter.is_whitespace() && letter != ' ');
        for (column, letter) in (1..).zip(text.chars()) {
            // A web page gives its blanks as no-break spaces.
            let letter = if letter == '\u{a0}' { ' ' } else { letter };
            let known = letters.iter().position(|known| known.0 == letter);
            let added = || {
                rest.map(|cost| {
                    letters.push((letter, cost));
                    letters.len() - 1
                })
            };
            let index = known.or_else(added).ok_or_else(|| {
                let shown = quoted(&letter.to_string());
                let cause = format!(
                    "line {number}, column {column}: {shown} is no letter of a plain maze, and a \
                     judge's case needs its header `N M`"
                );
                Fault::new(cause, Remedy::Cost(letter.into()))
            })?;
            ensure!(index < LINE_END.into(), "a maze has at most {LINE_END} letters");
            cells.push(index as u8);
        }
        cells.push(LINE_END);
        ensure!(cells.len() / 2 <= Grid::MAX_CELLS, "it is past the limit of 2^30 cells");
    }
    cells.pop();
    Ok((cells, first_line.unwrap_or(1)))
}

/// Which of a text's lines and columns are the maze.
struct Outline<'a> {
    cells: &'a [u8],
    first_line: u64,
    cols: usize,
    /// Whether a blank is used as a cell.
    has_blanks: bool,
}

impl<'a> Outline<'a> {
    fn new(cells: &'a [u8], first_line: u64, keeps_blanks: bool) -> Result<Self> {
        let lines = || cells.split(|&index| index == LINE_END);
        let width = |line: &[u8]| if keeps_blanks { line.len() } else { trimmed(line).len() };
        let cols = lines().map(width).max().filter(|&cols| cols > 0).context("it holds no map")?;
        let has_blanks = keeps_blanks || lines().any(|line| trimmed(line).contains(&BLANK));

        // Above and below the maze, a blank line is a row only if it spells all of its blanks out.
        let is_spare =
            |line: &&[u8]| trimmed(line).is_empty() && !(has_blanks && line.len() >= cols);
        let above = lines().take_while(is_spare);
        let start: usize = above.clone().map(|line| line.len() + 1).sum();
        let below: usize = lines().rev().take_while(is_spare).map(|line| line.len() + 1).sum();
        let first_line = first_line + above.count() as u64;
        Ok(Self { cells: &cells[start..cells.len() - below], first_line, cols, has_blanks })
    }

    /// Each row with the number of its line.
    fn rows(&self) -> impl Iterator<Item = (u64, &'a [u8])> + use<'a> {
        (self.first_line..).zip(self.cells.split(|&index| index == LINE_END))
    }

    /// Whether the first line starts with a number, and is not like a row: it has another width
    /// than the next, or its digits spell the size of the rest.
    fn starts_with_header(&self, letters: &[(char, f64)]) -> bool {
        let mut lines = self.rows().map(|row| trimmed(row.1));
        let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return false };
        let text: String = first.iter().map(|&index| letters[usize::from(index)].0).collect();
        let digits: String = text.chars().filter(char::is_ascii_digit).collect();
        let (rows, cols) = (1 + lines.count(), second.len());
        let is_size = digits == format!("{rows}{cols}") || digits == format!("{cols}{rows}");
        let is_number = text.trim_start().starts_with(|it: char| it.is_ascii_digit());
        is_number && !text.contains('#') && (first.len() != cols || (is_size && rows > 1))
    }

    /// Says where blanks only lay the maze out, if they seem to.
    fn idle_blanks(&self) -> Option<&'static str> {
        let are_blank = |first: usize, gap: usize| {
            self.rows().all(|row| row.1.iter().skip(first).step_by(gap).all(|&it| it == BLANK))
        };
        if are_blank(0, usize::MAX) {
            return Some("all lines start with blanks");
        }
        let is_large = self.cols >= 5 && self.rows().count() > 1;
        (is_large && are_blank(1, 2)).then_some("there are blanks between all letters")
    }

    /// Refuses rows that do not fit, and returns the warnings.
    fn check(&self, letters: &[(char, f64)]) -> Result<Vec<Fault>> {
        let Self { cols, first_line, .. } = *self;
        ensure!(
            !self.starts_with_header(letters),
            "line {first_line} looks like a damaged header `N M`; a plain maze has none, \
             and a judge file needs a whole one"
        );

        let mut warnings = Vec::new();
        if let Some((line, row)) = self.rows().find(|row| row.1.len() < cols) {
            let cause = format!("line {line} has {} letters, but the widest has {cols}", row.len());
            if !self.has_blanks {
                bail!("{cause}; all rows of a maze are equally long");
            }
            warnings.push(format!("{cause}; short lines are filled with blanks").into());
        }
        // Trailing blanks that lie behind a wall would change no route, and need no warning.
        let ends_open = |row: &[u8]| letters[usize::from(row[cols - 1])].1 != WALL;
        let are_longer = self.rows().all(|row| row.1.len() > cols);
        if self.has_blanks && are_longer && self.rows().any(|row| ends_open(row.1)) {
            warnings
                .push(Fault::new("the blanks that end all lines are left out", Remedy::KeepBlanks));
        }
        Ok(warnings)
    }
}

fn trimmed(line: &[u8]) -> &[u8] {
    &line[..line.iter().rposition(|&index| index != BLANK).map_or(0, |last| last + 1)]
}
