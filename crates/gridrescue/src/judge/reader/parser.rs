//! The state of the reading, and which part of the grammar gets each piece of the input.

use fearless_simd::Level;

use super::Warning;
use super::frame::Frame;
use super::rows::Row;
use crate::SyntaxError;
use crate::judge::alphabet::Alphabet;
use crate::judge::cells::Cells;
use crate::judge::{Framing, Problem};

pub(super) type Parsed = Result<(), Box<SyntaxError>>;

/// What the input must hold next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Due {
    Count,
    Header,
    /// The rest of a line above the first header.
    Title,
    Row,
    /// `0 0` has ended the input.
    Nothing,
}

pub(in crate::judge) struct Parser {
    pub(in crate::judge) level: Level,
    pub(super) problem: Problem,
    pub(super) strict: bool,
    pub(super) due: Due,
    pub(super) frame: Frame,
    pub(super) row: Row,
    pub(super) cells: Cells,
    /// Whether `cells` holds a whole case, which must be taken before the parsing goes on.
    pub(super) has_case: bool,
    pub(super) warnings: Vec<Warning>,
    /// The place of the next character.
    pub(super) line: u64,
    pub(super) column: u64,
    /// How many words of this line have ended.
    pub(super) words_on_line: u64,
    pub(super) after_cr: bool,
    pub(super) after_ctrl_z: bool,
    /// The rest of a character that stands for several, the next one last.
    pub(super) expansion: Vec<char>,
}

impl Parser {
    pub(super) fn new(problem: &Problem, strict: bool) -> Self {
        Self {
            level: Level::new(),
            problem: problem.clone(),
            strict,
            due: if problem.framing() == Framing::Counted { Due::Count } else { Due::Header },
            frame: Frame::default(),
            row: Row::default(),
            cells: Cells::default(),
            has_case: false,
            warnings: Vec::new(),
            line: 1,
            column: 1,
            words_on_line: 0,
            after_cr: false,
            after_ctrl_z: false,
            expansion: Vec::new(),
        }
    }

    /// Whether the rest of the input need not be waited for.
    pub(super) fn is_done(&self) -> bool {
        self.due == Due::Nothing && !self.strict
    }

    pub(super) fn letter(&mut self, letter: char) -> Parsed {
        match self.due {
            Due::Count | Due::Header => self.number_letter(letter),
            Due::Title => self.title_letter(letter),
            Due::Row => self.row_letter(letter),
            Due::Nothing => self.letter_after_end(),
        }
    }

    pub(super) fn blank(&mut self) -> Parsed {
        match self.due {
            Due::Count | Due::Header => self.end_number(),
            Due::Title => self.title_letter(' '),
            Due::Row => self.end_row_word(),
            Due::Nothing => Ok(()),
        }
    }

    pub(super) fn line_end(&mut self) -> Parsed {
        self.blank()?;
        match self.due {
            Due::Count | Due::Header => self.end_header_line(),
            Due::Title => self.end_title(),
            Due::Row => self.end_row_line(),
            Due::Nothing => Ok(()),
        }
    }

    /// Ends the last line, which may complete a case. `torn` is whether half a character is left.
    pub(super) fn end_of_case(&mut self, torn: bool) -> Parsed {
        if torn {
            self.letter(char::REPLACEMENT_CHARACTER)?;
        }
        self.line_end()
    }

    pub(super) fn alphabet(&self) -> &Alphabet {
        self.problem.alphabet(self.strict)
    }

    /// An error at the next character.
    pub(super) fn error(&self, cause: impl Into<String>) -> Box<SyntaxError> {
        SyntaxError::new(self.line, self.column, cause)
    }

    /// Allows a repair, unless the reader is strict.
    pub(super) fn repair(&self, what: &str) -> Parsed {
        match self.strict {
            true => Err(self.error(format!("a test file must not have {what}"))),
            false => Ok(()),
        }
    }

    /// Gives a warning, unless it has been given before.
    pub(super) fn warn(&mut self, message: &'static str) {
        if !self.frame.warned.contains(&message) {
            self.frame.warned.push(message);
            self.warnings.push(Warning { line: self.line, message: message.into() });
        }
    }
}
