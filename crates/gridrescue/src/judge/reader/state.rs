//! Where the reading stands between two bytes.

use fearless_simd::Level;

use crate::judge::alphabet::Alphabet;
use crate::judge::case::Case;
use crate::judge::input_form::{CellForm, Item};
use crate::judge::problem::Problem;
use crate::judge::spec::{Framing, Spec};
use crate::judge::store::CellStore;
use crate::syntax::{ReadError, SyntaxError};

pub(super) type Parsed = Result<(), ReadError>;

/// Something odd in the input that did not stop the reading. See
/// [`Reader::take_warnings`](crate::judge::Reader::take_warnings).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The line, counted from 1.
    pub line: u64,
    /// What was found, and what was made of it.
    pub message: String,
}

/// What the input must hold next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Due {
    Count,
    /// A line of numbers: the header, or a position.
    Numbers,
    /// The rest of a line above the first header.
    Title,
    LetterRow,
    NumberRow,
    /// An argument in JSON.
    Json,
    /// Rows up to the end of the input.
    BareRows,
    /// A header of zeros has ended the input.
    Nothing,
}

/// The present case's lines of numbers.
#[derive(Default)]
pub(super) struct Numbers {
    /// Which line of the problem's input form is due, and how many of its numbers are in.
    pub line: usize,
    pub count: usize,
    /// The column of its first number.
    pub column: u64,
    /// The one or two numbers of each [`Item`].
    pub values: [[u64; 2]; Item::COUNT],
}

/// The row being read.
#[derive(Default)]
pub(super) struct Row {
    pub letters: Vec<u8>,
    /// How many of `letters` belong to the present word.
    pub word_len: usize,
    /// Whether blanks stand between its letters.
    pub spaced: bool,
    /// The column of the first cell past the due length.
    pub overrun_column: u64,
}

/// What has come of a case without a header.
#[derive(Default)]
pub(super) struct Sizeless {
    pub cells: Vec<u8>,
    pub rows: usize,
    pub cols: usize,
    /// The line on which the last row or the present argument began, and how far apart the rows' lines are.
    pub line: u64,
    pub spacing: u64,
    /// How many arguments are in. The text of the next is the parser's word.
    pub arguments: usize,
    pub open_brackets: usize,
    pub is_in_string: bool,
    /// The column of the last letter in a row, and how many letters came there without a blank.
    pub column: u64,
    pub word_len: usize,
}

/// Text above the first header.
#[derive(Default)]
pub(super) struct Title {
    pub len: usize,
    /// Whether its present line holds cell letters alone.
    pub is_row: bool,
}

pub(super) struct Parser {
    pub level: Level,
    pub strict: bool,
    pub due: Due,
    /// The case being read.
    pub case: Case,
    /// Whether it is whole, and must be taken before the parsing goes on.
    pub has_case: bool,
    pub numbers: Numbers,
    pub row: Row,
    pub title: Title,
    pub sizeless: Sizeless,
    /// The word being read where a number is due, and its column.
    pub word: String,
    pub word_column: u64,

    /// The line on which the last header ended, or 0 before the first; and its rows and columns.
    pub header_line: u64,
    pub header_size: (u64, u64),
    pub promised_cases: Option<u64>,
    /// How many cases have begun.
    pub cases: u64,
    pub warnings: Vec<Warning>,
    warned: Vec<String>,

    /// The place of the next character.
    pub line: u64,
    pub column: u64,
    /// How many words of this line have ended.
    pub words_on_line: u64,
    /// How many blanks and line ends have come in a row.
    pub blanks: u64,
    pub after_cr: bool,
    pub after_ctrl_z: bool,
    /// The rest of a character that stands for several, the next one last.
    pub expansion: Vec<char>,
}

impl Parser {
    pub fn new(problem: &Problem, strict: bool) -> Self {
        Self {
            level: Level::new(),
            strict,
            due: first_due(problem.spec()),
            case: Case { problem: problem.clone(), store: CellStore::default() },
            has_case: false,
            numbers: Numbers::default(),
            row: Row::default(),
            title: Title::default(),
            sizeless: Sizeless::default(),
            word: String::new(),
            word_column: 0,
            header_line: 0,
            header_size: (0, 0),
            promised_cases: None,
            cases: 0,
            warnings: Vec::new(),
            warned: Vec::new(),
            line: 1,
            column: 1,
            words_on_line: 0,
            blanks: 0,
            after_cr: false,
            after_ctrl_z: false,
            expansion: Vec::new(),
        }
    }

    /// Whether the rest of the input need not be waited for.
    pub fn is_done(&self) -> bool {
        self.due == Due::Nothing && !self.strict
    }

    pub fn spec(&self) -> &Spec {
        self.case.problem.spec()
    }

    pub fn alphabet(&self) -> &Alphabet {
        self.case.problem.alphabet(self.strict)
    }

    /// What is due where the rows are.
    pub fn row_due(&self) -> Due {
        if self.spec().input.cells == CellForm::Numbers { Due::NumberRow } else { Due::LetterRow }
    }

    /// Moves on past `count` line ends.
    #[inline(always)]
    pub fn next_lines(&mut self, count: u64) {
        (self.line, self.column, self.words_on_line) = (self.line + count, 1, 0);
    }

    /// An error at the next character.
    pub fn error(&self, cause: impl Into<String>) -> Box<SyntaxError> {
        SyntaxError::new(self.line, self.column, cause)
    }

    /// Allows a repair, unless the reader is strict.
    pub fn repair(&self, what: &str) -> Result<(), Box<SyntaxError>> {
        match self.strict {
            true => Err(self.error(format!("a test file must not have {what}"))),
            false => Ok(()),
        }
    }

    /// Gives a warning, unless it has been given before.
    pub fn warn(&mut self, message: &str) {
        if self.warned.iter().all(|given| given != message) {
            self.warned.push(message.into());
            self.warnings.push(Warning { line: self.line, message: message.into() });
        }
    }
}

/// What an input starts with.
pub(super) fn first_due(spec: &Spec) -> Due {
    match spec.framing {
        _ if spec.input.function.is_some() => Due::Json,
        _ if !spec.input.has_size() => Due::BareRows,
        Framing::Counted => Due::Count,
        _ => Due::Numbers,
    }
}
