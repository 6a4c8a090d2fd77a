//! Cuts bytes into letters, blanks and line ends, and keeps count of lines and columns.

use fearless_simd::{Simd, dispatch};
use unicode_normalization::UnicodeNormalization;

use super::parser::{Due, Parsed, Parser};

const CTRL_Z: char = '\x1a';

impl Parser {
    /// Moves `at` through `bytes` until a case is complete or no whole character is left.
    pub(super) fn parse(&mut self, bytes: &[u8], at: &mut usize) -> Parsed {
        while !self.has_case {
            if let Some(letter) = self.expansion.pop() {
                self.character(letter)?;
                self.column += u64::from(self.expansion.is_empty());
                continue;
            }
            let is_plain = !self.after_cr && !self.after_ctrl_z;
            if self.due == Due::Header && is_plain {
                *at += self.take_clean_header(&bytes[*at..]);
            }
            if self.due == Due::Row && is_plain {
                if self.row.is_unstarted() && (!self.strict || self.column == 1) {
                    *at += dispatch!(self.level, simd => self.take_clean_rows(simd, &bytes[*at..]));
                    if self.cells.is_full() {
                        return self.end_case();
                    }
                }
                *at += self.take_letters(&bytes[*at..]);
            }
            match bytes.get(*at) {
                None => break,
                Some(&byte) if byte.is_ascii() => {
                    self.ascii(byte)?;
                    *at += 1;
                }
                Some(_) => match self.beyond_ascii(&bytes[*at..])? {
                    0 => break,
                    len => *at += len,
                },
            }
        }
        Ok(())
    }

    /// The hot path: takes rows for as long as each is whole, valid and followed by a line
    /// end. Returns how many bytes that was. It reports nothing: whatever it leaves, the
    /// rest of the parser takes a character at a time.
    #[inline(always)]
    fn take_clean_rows<S: Simd>(&mut self, simd: S, bytes: &[u8]) -> usize {
        let (alphabet, cols) = (self.problem.alphabet(self.strict), self.cells.cols);
        let (filled, cells) = (self.cells.filled, &mut self.cells);
        let taken = match bytes.get(cols..) {
            Some([b'\n', ..]) => cells.push_rows(simd, alphabet, bytes, *b"\n"),
            Some([b'\r', b'\n', ..]) => cells.push_rows(simd, alphabet, bytes, *b"\r\n"),
            _ => 0,
        };
        if taken > 0 {
            self.line += (cells.filled - filled) as u64;
            (self.column, self.words_on_line) = (1, 0);
        }
        taken
    }

    #[inline]
    fn ascii(&mut self, byte: u8) -> Parsed {
        let after_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
        if after_cr && byte == b'\n' {
            return Ok(());
        }
        if after_cr {
            self.repair("CR alone as a line end")?;
        }
        if matches!(byte, b'\n' | b'\r') {
            self.line_end()?;
            (self.line, self.column, self.words_on_line) = (self.line + 1, 1, 0);
        } else {
            self.character(byte.into())?;
            self.column += 1;
        }
        Ok(())
    }

    /// Takes the character that `bytes` start with, in its plain form (NFKC). Returns its
    /// length, or 0 if it has not all arrived.
    #[cold]
    fn beyond_ascii(&mut self, bytes: &[u8]) -> Result<usize, Box<crate::SyntaxError>> {
        let bytes = &bytes[..bytes.len().min(4)];
        let (letter, len) =
            match bytes.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()) {
                Some(letter) => (letter, letter.len_utf8()),
                None => match str::from_utf8(bytes).err().and_then(|error| error.error_len()) {
                    Some(len) => (char::REPLACEMENT_CHARACTER, len),
                    None => return Ok(0),
                },
            };
        self.repair("a byte-order mark, or anything else that is not ASCII")
            .map_err(|error| error.hint("save it as plain ASCII"))?;
        self.after_cr = false;
        match letter {
            // Invisible, and left by web pages and by joining files.
            '\u{200b}' | '\u{feff}' => self.column += 1,
            _ => {
                self.expansion.extend(std::iter::once(letter).nfkc());
                self.expansion.reverse();
            }
        }
        Ok(len)
    }

    /// Takes any character but a line end.
    #[inline]
    fn character(&mut self, character: char) -> Parsed {
        match character {
            ' ' | '\t' => self.blank(),
            CTRL_Z => {
                self.repair("a Ctrl-Z")?;
                self.after_ctrl_z = true;
                self.blank()
            }
            _ if self.due == Due::Nothing => self.letter(character),
            _ if self.after_ctrl_z => {
                Err(self.error("the input goes on after a Ctrl-Z, which marks its end"))
            }
            _ if character.is_ascii_control() => {
                let cause = format!("the control character {character:?} does not belong in text");
                Err(self
                    .error(cause)
                    .hint("this looks like a binary file, or UTF-16 without a byte-order mark"))
            }
            _ => self.letter(character),
        }
    }
}
