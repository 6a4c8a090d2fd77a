//! All that stands around the rows: titles, the count of cases, headers and the end.

use super::hints::counted;
use super::parser::{Due, Parsed, Parser};
use crate::judge::problem_file::MAX_EXACT;
use crate::judge::{Framing, Rule};
use crate::{Grid, SyntaxError};

/// A longer word is no number.
const MAX_WORD: usize = 64;

/// Input that has no header within this many characters of title is something else.
const MAX_TITLE: usize = 1 << 16;

const HEADER: &str = "a header `N M`, the numbers of rows and columns";

#[derive(Default)]
pub(super) struct Frame {
    /// The word being read where a number is due, and its column.
    word: String,
    word_column: u64,
    /// The first number of the header being read, and its column.
    rows: Option<(u64, u64)>,
    /// The line of the last header; 0 before the first.
    pub header_line: u64,
    header_rows: u64,
    promised_cases: Option<u64>,
    cases: u64,
    title_len: usize,
    /// Whether the title line being read holds cell letters alone.
    title_is_row: bool,
    pub warned: Vec<&'static str>,
}

impl Parser {
    /// The hot path: takes a whole line `N M` that starts a case, and returns how many bytes that
    /// was. Whatever it leaves is taken a character at a time.
    #[inline]
    pub(super) fn take_clean_header(&mut self, bytes: &[u8]) -> usize {
        let Some((rows @ 1.., [b' ', rest @ ..])) = short_number(bytes) else { return 0 };
        let Some((cols, [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..])) = short_number(rest)
        else {
            return 0;
        };
        if self.column > 1 || self.begin_case(rows, cols).is_err() {
            return 0;
        }
        self.line += 1;
        bytes.len() - rest.len()
    }

    #[inline]
    pub(super) fn number_letter(&mut self, letter: char) -> Parsed {
        if self.frame.word.is_empty() {
            if self.column > 1 && self.frame.rows.is_none() {
                self.repair("anything before a header on its line")?;
            }
            self.frame.word_column = self.column;
        }
        self.frame.word.push(letter);
        if self.frame.word.len() > MAX_WORD { self.not_a_number() } else { Ok(()) }
    }

    pub(super) fn end_number(&mut self) -> Parsed {
        if self.frame.word.is_empty() {
            return Ok(());
        }
        if !self.frame.word.bytes().all(|byte| byte.is_ascii_digit()) {
            return self.not_a_number();
        }
        // Only an overflow can fail, and that is past every limit.
        let number = self.frame.word.parse().unwrap_or(u64::MAX);
        self.frame.word.clear();
        self.words_on_line += 1;
        if self.due == Due::Count {
            (self.frame.promised_cases, self.due) = (Some(number), Due::Header);
        } else if let Some((rows, column)) = self.frame.rows.take() {
            self.begin_case(rows, number)
                .map_err(|cause| SyntaxError::new(self.line, column, cause))?;
        } else {
            self.frame.rows = Some((number, self.frame.word_column));
        }
        Ok(())
    }

    pub(super) fn end_header_line(&mut self) -> Parsed {
        let Some((_, column)) = self.frame.rows else { return Ok(()) };
        let error =
            SyntaxError::new(self.line, column, format!("expected {HEADER}, but found one number"));
        Err(match (self.frame.header_line, self.frame.promised_cases, self.words_on_line) {
            (0, None, _) => error.hint("if it is a count of cases, delete it, or name a problem that has one: `--problem noi-4980` or `uva-11624`"),
            (0, Some(_), 2) => SyntaxError::new(self.line, column, "expected the number of cases alone, but found two numbers").hint("this problem starts with a count of cases; for input without one, try `--problem hdu-1242`"),
            _ => error,
        })
    }

    /// Makes a title of the word that has been read, or else an error.
    #[cold]
    fn not_a_number(&mut self) -> Parsed {
        let word = std::mem::take(&mut self.frame.word);
        let is_row = word.chars().all(|letter| self.problem.alphabet(false).has(letter));
        let is_numeric =
            word.contains(|letter: char| letter.is_ascii_digit()) && word.parse::<f64>().is_ok();
        let is_first = self.frame.header_line == 0
            && self.frame.promised_cases.is_none()
            && self.words_on_line == 0;
        if is_first && !is_numeric {
            (self.due, self.frame.title_is_row) = (Due::Title, is_row);
            self.frame.title_len += word.len();
            return Ok(());
        }
        let due = if self.due == Due::Count { "the number of cases" } else { HEADER };
        let found = if is_row && !is_numeric {
            "a row".into()
        } else {
            format!("`{}`", word.escape_debug())
        };
        let error = SyntaxError::new(
            self.line,
            self.frame.word_column,
            format!("expected {due}, but found {found}"),
        );
        Err(match self.frame.header_line {
            _ if is_numeric => error.hint("it must be a whole number, without a sign"),
            line if is_row && line > 0 => {
                let rows = counted(self.frame.header_rows, "row");
                error.hint(format!(
                    "the header on line {line} says {rows}, and the case seems to have more"
                ))
            }
            _ => error,
        })
    }

    pub(super) fn title_letter(&mut self, letter: char) -> Parsed {
        self.frame.title_is_row &= letter == ' ' || self.problem.alphabet(false).has(letter);
        self.frame.title_len += 1;
        match self.frame.title_len > MAX_TITLE {
            true => {
                Err(self
                    .error(format!("expected {HEADER}, within the first {MAX_TITLE} characters")))
            }
            false => Ok(()),
        }
    }

    pub(super) fn end_title(&mut self) -> Parsed {
        let error =
            |found| SyntaxError::new(self.line, 1, format!("expected {HEADER}, but found {found}"));
        if self.frame.title_is_row {
            return Err(error("a row").hint("put the header on a line above it"));
        }
        if self.strict {
            return Err(error("text").hint("a test file must not have a title"));
        }
        self.warn("skipped the text above the first header");
        self.due =
            if self.problem.framing() == Framing::Counted { Due::Count } else { Due::Header };
        Ok(())
    }

    fn begin_case(&mut self, rows: u64, cols: u64) -> Result<(), String> {
        let (framing, is_zero) = (self.problem.framing(), (rows, cols) == (0, 0));
        (self.frame.header_line, self.frame.header_rows) = (self.line, rows);
        if is_zero && framing == Framing::UntilZero {
            self.due = Due::Nothing;
            return Ok(());
        }
        match self.frame.promised_cases {
            Some(promised) if promised == self.frame.cases => {
                return Err(format!(
                    "the input promises {}, but another starts here",
                    counted(promised, "case")
                ));
            }
            _ if framing == Framing::Single && self.frame.cases == 1 => {
                return Err("this problem has one case in a file, but another starts here".into());
            }
            _ => {}
        }
        if is_zero && !self.strict {
            self.warn("`0 0` is read as a case without cells: this problem has no end marker");
        } else {
            self.check_size(rows, cols)?;
        }
        self.cells.begin(rows as usize, cols as usize);
        self.due = if is_zero { Due::Header } else { Due::Row };
        self.has_case = is_zero;
        self.frame.cases += 1;
        Ok(())
    }

    fn check_size(&self, rows: u64, cols: u64) -> Result<(), String> {
        let cells = rows.saturating_mul(cols);
        let max_side = self.problem.max_side().filter(|_| self.strict);
        if cells == 0 {
            Err("a case needs at least one row and one column".into())
        } else if cells > Grid::MAX_CELLS as u64 {
            Err(format!(
                "this header is past the limit of {} cells (2^30) in a case",
                Grid::MAX_CELLS
            ))
        } else if (cells - 1).saturating_mul(self.alphabet().most) > MAX_EXACT {
            Err("with this problem's costs, a route in a case so large could pass the limit of 2^53".into())
        } else if let Some(side) = max_side.filter(|&side| rows.max(cols) > side as u64) {
            Err(format!("this problem allows at most {side} rows and {side} columns"))
        } else {
            Ok(())
        }
    }

    /// The last row of a case is in.
    pub(super) fn end_case(&mut self) -> Parsed {
        if self.strict {
            self.check_sources_and_targets()?;
        }
        (self.due, self.has_case) = (Due::Header, true);
        Ok(())
    }

    fn check_sources_and_targets(&self) -> Parsed {
        let sources = self.cells.sources(self.alphabet()).len() as u64;
        let targets = self.cells.targets(self.alphabet()).len() as u64;
        let cause = if targets != 1 && self.problem.rule() != Rule::Fire {
            format!("this case has {}, and must have one", counted(targets, "target"))
        } else if sources == 0 || (sources > 1 && !self.problem.many_sources()) {
            let due = if self.problem.many_sources() { "at least one" } else { "one" };
            format!("this case has {}, and must have {due}", counted(sources, "source"))
        } else {
            return Ok(());
        };
        let header = format!("{} {}", self.cells.rows, self.cells.cols);
        Err(SyntaxError::new(self.frame.header_line, 1, cause).quote(&header, 1))
    }

    pub(super) fn letter_after_end(&mut self) -> Parsed {
        self.repair("anything after `0 0`")?;
        self.warn("ignored what follows `0 0`, which ends the input");
        Ok(())
    }

    pub(super) fn end_of_input(&mut self) -> Parsed {
        let Frame { cases, promised_cases, header_line, title_len, .. } = self.frame;
        match (self.due, promised_cases) {
            (Due::Nothing, _) => Ok(()),
            (Due::Row, _) => Err(self.too_few_rows("the input ends too soon")),
            (_, Some(promised)) if promised > cases => Err(self.error(format!(
                "the input promises {}, but ends after {cases}",
                counted(promised, "case")
            ))),
            (_, None) if header_line == 0 && title_len > 0 => {
                Err(self.error(format!("the input ends without {HEADER}")))
            }
            (_, None) if header_line == 0 && self.strict => {
                Err(self.error("a test file must not be empty"))
            }
            _ if header_line > 0 && self.problem.framing() == Framing::UntilZero => {
                self.repair("an end without `0 0`")?;
                self.warn("the input ends without `0 0`");
                Ok(())
            }
            _ => Ok(()),
        }
    }
}

/// The number that up to nine digits at the start of `bytes` make, and what follows them.
#[inline]
fn short_number(bytes: &[u8]) -> Option<(u64, &[u8])> {
    let mut number = 0;
    for (len, &byte) in bytes.iter().enumerate().take(10) {
        if !byte.is_ascii_digit() {
            return (len > 0).then(|| (number, &bytes[len..]));
        }
        number = 10 * number + u64::from(byte - b'0');
    }
    None
}
