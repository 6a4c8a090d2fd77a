//! Cases without a header: rows up to the end of the input, or a function's arguments in JSON.

use std::mem;

use serde::de::DeserializeOwned;

use super::hints;
use super::state::{Parsed, Parser};
use crate::error::Stop;
use crate::judge::case_data::CaseData;
use crate::judge::input_form::{CellForm, Item};
use crate::judge::wording::counted;
use crate::syntax::SyntaxError;
use crate::terrain::memory::push;
use crate::terrain::shape::MAX_CELLS;

/// The limit on the text of one argument.
const MAX_JSON: usize = 1 << 28;

impl Parser {
    pub(super) fn bare_letter(&mut self, letter: char) -> Parsed {
        let so_far = &self.sizeless;
        if !self.alphabet().has(letter) {
            return Err(self.unknown_letter(letter).into());
        } else if so_far.cells.len() == MAX_CELLS {
            return Err(self.error("this case is past the limit of 2^30 cells").into());
        } else if self.column > (1 + so_far.cells.len() - so_far.rows * so_far.cols) as u64 {
            self.repair("a blank before a cell")?;
        }
        let follows = mem::replace(&mut self.sizeless.column, self.column) + 1 >= self.column;
        let so_far = &mut self.sizeless;
        if !follows && so_far.word_len > 1 {
            // Blanks between words part rows, while those between single letters part cells.
            (so_far.line, so_far.spacing) = (self.line, 0);
            self.end_sizeless_row().map_err(|cause| self.error(cause))?;
        }
        self.sizeless.word_len = if follows { self.sizeless.word_len + 1 } else { 1 };
        let cell = self.alphabet().symbol(letter as u8);
        Ok(push(&mut self.sizeless.cells, cell)?)
    }

    pub(super) fn end_bare_row(&mut self) -> Parsed {
        let so_far = &mut self.sizeless;
        (so_far.column, so_far.word_len) = (0, 0);
        if so_far.cells.len() == so_far.rows * so_far.cols {
            return Ok(());
        }
        // Rows with a blank line after each are still one case.
        let spacing = self.line - mem::replace(&mut so_far.line, self.line);
        if mem::replace(&mut so_far.spacing, spacing) != spacing && so_far.rows >= 2 {
            let cause = "this problem has one case in a file, but a blank line parts these rows from those above";
            return Err(SyntaxError::new(self.line, 1, cause).into());
        }
        self.end_sizeless_row().map_err(|cause| self.error(cause).into())
    }

    fn end_sizeless_row(&mut self) -> Result<(), String> {
        let so_far = &mut self.sizeless;
        let found = so_far.cells.len() - so_far.rows * so_far.cols;
        if so_far.rows > 0 && found != so_far.cols {
            let found = counted(found as u64, "cell");
            return Err(format!(
                "row {} has {found}, but the first has {}",
                so_far.rows + 1,
                so_far.cols
            ));
        }
        (so_far.rows, so_far.cols) = (so_far.rows + 1, found);
        Ok(())
    }

    /// Within an argument's brackets, takes plain text up to the last of them.
    pub(super) fn take_clean_json(&mut self, bytes: &[u8], at: &mut usize) -> Parsed {
        let (so_far, start) = (&mut self.sizeless, *at);
        if so_far.open_brackets == 0 || self.word.len() > MAX_JSON || self.word.ends_with('\\') {
            return Ok(());
        }
        for &byte in &bytes[start..] {
            match byte {
                b'"' => so_far.is_in_string ^= true,
                b'[' if !so_far.is_in_string => so_far.open_brackets += 1,
                b']' if !so_far.is_in_string && so_far.open_brackets == 1 => break,
                b']' if !so_far.is_in_string => so_far.open_brackets -= 1,
                ..=b' ' | b'\'' | b'\\' | 0x7f.. => break,
                _ => {}
            }
            *at += 1;
        }
        self.word.try_reserve(*at - start).map_err(Stop::from)?;
        self.word.push_str(str::from_utf8(&bytes[start..*at]).expect("it is ASCII"));
        self.column += (*at - start) as u64;
        Ok(())
    }

    pub(super) fn json_letter(&mut self, letter: char) -> Parsed {
        let so_far = &mut self.sizeless;
        if so_far.open_brackets == 0 && !letter.is_ascii_digit() && !self.word.is_empty() {
            if letter != ',' {
                return Err(self
                    .error(format!("`{}` does not belong in a whole number", letter.escape_debug()))
                    .into());
            }
            self.end_argument()?;
        } else if self.word.is_empty() && (letter == '[' || letter.is_ascii_digit()) {
            (so_far.line, self.word_column) = (self.line, self.column);
        }
        if self.word.is_empty() && letter != '[' && !letter.is_ascii_digit() {
            // A statement has `Input: grid = [[0]], k = 1`.
            return match letter.is_alphabetic() || "=:,_".contains(letter) {
                true => Ok(self.repair("anything but the arguments")?),
                false => Err(self
                    .error(format!(
                        "expected an argument in JSON, but found `{}`",
                        letter.escape_debug()
                    ))
                    .into()),
            };
        }
        // Python and word processors have other quotes.
        let is_quote = letter == '"'
            || (matches!(letter, '\'' | '‘' | '’' | '“' | '”') && !self.alphabet().has(letter));
        if is_quote && letter != '"' {
            self.repair("other quotes than `\"`")?;
        }
        let (so_far, is_escaped) = (
            &mut self.sizeless,
            self.word.bytes().rev().take_while(|&it| it == b'\\').take(64).count() % 2 == 1,
        );
        match letter {
            _ if is_quote => so_far.is_in_string ^= !is_escaped,
            '[' if !so_far.is_in_string => so_far.open_brackets += 1,
            ']' if !so_far.is_in_string => so_far.open_brackets -= 1,
            _ => {}
        }
        self.push_json(if is_quote { '"' } else { letter })?;
        if letter == ']' && self.sizeless.open_brackets == 0 { self.end_argument() } else { Ok(()) }
    }

    pub(super) fn json_blank(&mut self, blank: char) -> Parsed {
        match self.sizeless.open_brackets {
            0 if self.word.is_empty() => Ok(()),
            0 => self.end_argument(),
            _ => self.push_json(blank),
        }
    }

    fn push_json(&mut self, letter: char) -> Parsed {
        if self.word.len() > MAX_JSON {
            return Err(self
                .error(format!("this argument is past the limit of {MAX_JSON} bytes"))
                .into());
        }
        self.word.try_reserve(4).map_err(Stop::from)?;
        self.word.push(letter);
        Ok(())
    }

    fn end_argument(&mut self) -> Parsed {
        let (text, number) = (mem::take(&mut self.word), self.sizeless.arguments);
        let input = &self.case.problem.spec().input;
        let (rows_at, count) = (input.lines_before_rows, input.lines.len() + 1);
        if number == rows_at {
            self.take_json_rows(&text)?;
        } else {
            let item = input.lines[number - usize::from(number > rows_at)][0];
            self.numbers.values[item as usize] = match item {
                Item::Budget => [self.parsed(&text, "a whole number")?, 0],
                _ => self.parsed(&text, "a row and a column, such as [1,2]")?,
            };
        }
        self.sizeless.arguments += 1;
        if self.sizeless.arguments == count { self.end_sizeless_case() } else { Ok(()) }
    }

    fn take_json_rows(&mut self, text: &str) -> Parsed {
        let alphabet = self.alphabet();
        let number = |number: i32| alphabet.byte_of(number).ok_or_else(|| number.to_string());
        let letter = |it: char| {
            if alphabet.has(it) {
                Ok(alphabet.symbol(it as u8))
            } else {
                Err(it.escape_debug().to_string())
            }
        };
        let rows: Result<Vec<Vec<u8>>, String> = match self.spec().input.cells {
            CellForm::Numbers => {
                let rows: Vec<Vec<i32>> =
                    self.parsed(text, "rows of numbers, such as [[0,1],[1,0]]")?;
                rows.into_iter().map(|row| row.into_iter().map(number).collect()).collect()
            }
            CellForm::Chars => {
                let rows: Vec<Vec<char>> =
                    self.parsed(text, r#"rows of letters, such as [["a","b"]]"#)?;
                rows.into_iter().map(|row| row.into_iter().map(letter).collect()).collect()
            }
            _ => {
                let rows: Vec<String> =
                    self.parsed(text, r#"a string for each row, such as ["ab","ba"]"#)?;
                rows.iter().map(|row| row.chars().map(letter).collect()).collect()
            }
        };
        let unknown = |cell| {
            let error = self.in_argument(format!("`{cell}` is not a cell of this problem"));
            error.hint(format!("its cells are {}", hints::symbols(self.spec())))
        };
        for row in rows.map_err(unknown)? {
            self.sizeless.cells.extend(row);
            self.end_sizeless_row().map_err(|cause| self.in_argument(cause))?;
        }
        Ok(())
    }

    fn parsed<T: DeserializeOwned>(&self, text: &str, due: &str) -> Result<T, Box<SyntaxError>> {
        serde_json::from_str(text).map_err(|error| {
            let (line, column) = (error.line().max(1) as u64, error.column().max(1) as u64);
            let column = if line == 1 { self.word_column + column - 1 } else { column };
            let detail = error.to_string();
            let detail = detail.rsplit_once(" at line ").map_or(&*detail, |it| it.0);
            // What follows the comma is a type of Rust.
            let detail = detail.split(", expected").next().unwrap_or(detail);
            SyntaxError::new(self.sizeless.line + line - 1, column, format!("expected {due}"))
                .hint(detail.chars().take(80).collect::<String>())
        })
    }

    /// An error at the start of the last argument, or of the last row.
    fn in_argument(&self, cause: impl Into<String>) -> Box<SyntaxError> {
        SyntaxError::new(self.sizeless.line, self.word_column.max(1), cause)
    }

    pub(super) fn end_sizeless_case(&mut self) -> Parsed {
        let (rows, cols, cells) =
            (self.sizeless.rows, self.sizeless.cols, mem::take(&mut self.sizeless.cells));
        (self.header_line, self.header_size) = (self.sizeless.line, (rows as u64, cols as u64));
        self.numbers.line = self.spec().input.lines.len();
        self.check_numbers().map_err(|cause| self.in_argument(cause))?;
        let [source, target] = [Item::Source, Item::Target].map(|item| self.position(item));
        let data = CaseData {
            source,
            target,
            budget: self.value(Item::Budget) as u32,
            ..CaseData::flat(rows, cols, cells)
        };
        self.case = self.case.problem.case(&data).map_err(|cause| self.in_argument(cause))?;
        if self.strict && self.cases >= self.spec().promises.max_cases as u64 {
            return Err(self
                .in_argument(format!("this problem allows at most {}", counted(self.cases, "case")))
                .into());
        } else if self.strict
            && let Some(cause) = self.case.broken_promise().map_err(|_| Stop::OutOfMemory)?
        {
            return Err(self.in_argument(cause).into());
        }
        (self.numbers.line, self.sizeless, self.cases, self.has_case) =
            (0, Default::default(), self.cases + 1, true);
        Ok(())
    }
}
