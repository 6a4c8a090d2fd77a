//! Rows that are not clean: torn by the buffer's end, spaced out, or wrong.

use fearless_simd::dispatch;

use super::hints::{self, counted};
use super::parser::{Parsed, Parser};
use crate::SyntaxError;

/// How far past its due length a row is followed, to tell the reader how long it is.
const OVERRUN: usize = 1000;

/// The row being read.
#[derive(Default)]
pub(super) struct Row {
    letters: Vec<u8>,
    /// How many of `letters` belong to the present word.
    word_len: usize,
    /// Whether blanks stand between its cells.
    spaced: bool,
    /// The column of the first letter past the due length.
    overrun_column: u64,
}

impl Row {
    pub fn is_unstarted(&self) -> bool {
        self.letters.is_empty()
    }
}

impl Parser {
    /// Takes the letters with which `bytes` go on with a word, and returns how many.
    pub(super) fn take_letters(&mut self, bytes: &[u8]) -> usize {
        if self.row.word_len == 0 || self.row.spaced {
            return 0;
        }
        let (alphabet, room) =
            (self.alphabet(), self.cells.cols.saturating_sub(self.row.letters.len()));
        let count =
            bytes.iter().take(room).take_while(|&&byte| alphabet.meaning(byte).is_some()).count();
        self.row.letters.extend_from_slice(&bytes[..count]);
        self.row.word_len += count;
        self.column += count as u64;
        count
    }

    pub(super) fn row_letter(&mut self, letter: char) -> Parsed {
        if self.row.is_unstarted() && self.column > 1 {
            self.repair("anything before a row on its line")?;
        }
        if !self.alphabet().has(letter) {
            return Err(self.unknown_letter(letter));
        }
        if self.row.spaced && self.row.word_len > 0 {
            let error = self.error("this row has blanks between some of its cells");
            return Err(error.hint("put a blank between all of them, or between none"));
        }
        if self.row.letters.len() == self.cells.cols {
            self.row.overrun_column = self.column;
        }
        self.row.letters.push(letter as u8);
        self.row.word_len += 1;
        if self.row.letters.len() > self.cells.cols.max(self.cells.rows) + OVERRUN {
            return Err(self.wrong_length("at least "));
        }
        Ok(())
    }

    pub(super) fn end_row_word(&mut self) -> Parsed {
        let len = std::mem::take(&mut self.row.word_len);
        if len == 0 {
            return Ok(());
        }
        self.words_on_line += 1;
        if self.row.spaced {
            Ok(())
        } else if len == self.cells.cols {
            self.end_row()
        } else if len == 1 && self.words_on_line == 1 && !self.strict {
            self.row.spaced = true;
            Ok(())
        } else {
            Err(self.wrong_length(""))
        }
    }

    pub(super) fn end_row_line(&mut self) -> Parsed {
        match self.row.spaced {
            false => Ok(()),
            true if self.row.letters.len() == self.cells.cols => self.end_row(),
            true => Err(self.wrong_length("")),
        }
    }

    fn end_row(&mut self) -> Parsed {
        let (alphabet, cells) = (self.problem.alphabet(self.strict), &mut self.cells);
        dispatch!(self.level, simd => cells.push_rows(simd, alphabet, &self.row.letters, []));
        self.row.letters.clear();
        self.row.spaced = false;
        if self.cells.is_full() { self.end_case() } else { Ok(()) }
    }

    fn wrong_length(&self, at_least: &str) -> Box<SyntaxError> {
        let (found, cols, header) =
            (self.row.letters.len(), self.cells.cols, self.frame.header_line);
        let cause = format!(
            "this row has {at_least}{}, but the header on line {header} says {cols}",
            counted(found as u64, "cell")
        );
        let column = if found > cols { self.row.overrun_column } else { self.column };
        let error = SyntaxError::new(self.line, column, cause);
        match self.cells.filled == 0 && found == self.cells.rows {
            true => error.hint("N and M look swapped: the number of rows comes first"),
            false => error,
        }
    }

    fn unknown_letter(&self, letter: char) -> Box<SyntaxError> {
        if letter.is_ascii_digit() && self.row.is_unstarted() && self.cells.filled > 0 {
            return self.too_few_rows("a number stands where a row is due");
        }
        let cause = match letter {
            char::REPLACEMENT_CHARACTER => "these bytes are not UTF-8".into(),
            _ if letter.is_ascii() => format!("`{letter}` is not a letter of this problem"),
            _ => format!(
                "`{}` (U+{:04X}) is not a letter of this problem",
                letter.escape_debug(),
                letter as u32
            ),
        };
        self.error(cause).hint(hints::for_letter(&self.problem, letter))
    }

    pub(super) fn too_few_rows(&self, what: &str) -> Box<SyntaxError> {
        let (rows, filled, header) =
            (counted(self.cells.rows as u64, "row"), self.cells.filled, self.frame.header_line);
        self.error(format!(
            "{what}: the header on line {header} says {rows}, but the case has {filled}"
        ))
    }
}
