//! A case's cells as they arrive, row by row, in the form that its search wants.

use fearless_simd::Simd;

use super::Letter;
use super::alphabet::{Alphabet, Groups};
use crate::Cell;
use crate::engine::bits::{BitGrid, Layout, Plane, WORD_COLS, first_bits, load_padded};

/// A header alone earns its case room for this many words in each plane; rows earn the rest.
const WORDS_ON_TRUST: usize = 1 << 14;

/// If the alphabet has [`Groups`], the cells are in the four planes; otherwise in `letters`.
#[derive(Clone, Default)]
pub(super) struct Cells {
    pub rows: usize,
    pub cols: usize,
    /// How many rows have arrived.
    pub filled: usize,
    pub terrain: BitGrid,
    pub sources: Plane,
    pub targets: Plane,
    pub letters: Vec<u8>,
}

impl Cells {
    /// Starts a new case in the memory of the last one, unless that is far more than it needs.
    pub fn begin(&mut self, rows: usize, cols: usize) {
        let spare = |capacity: usize, needed: usize| capacity > 4 * needed + 64;
        if spare(self.sources.capacity(), Layout::new(rows, cols).tiles())
            || spare(self.letters.capacity(), rows * cols)
        {
            *self = Self::default();
        }
        (self.rows, self.cols, self.filled) = (rows, cols, 0);
        self.letters.clear();
    }

    /// Whether the cells of this whole case are in the planes.
    pub fn are_bits(&self) -> bool {
        self.letters.is_empty() && self.rows > 0
    }

    pub fn is_full(&self) -> bool {
        self.filled == self.rows
    }

    /// Adds the row with which `bytes` start, unless it has a byte that is not in the alphabet.
    #[inline(always)]
    pub fn push_row<S: Simd>(&mut self, simd: S, alphabet: &Alphabet, bytes: &[u8]) -> bool {
        let known = match &alphabet.groups {
            Some(groups) => self.set_bits(simd, groups, bytes),
            None => self.copy_letters(alphabet, &bytes[..self.cols]),
        };
        self.filled += usize::from(known);
        known
    }

    #[inline(always)]
    fn set_bits<S: Simd>(&mut self, simd: S, groups: &Groups, bytes: &[u8]) -> bool {
        if self.filled == 0 || self.filled == self.terrain.layout.rows {
            self.make_room();
        }
        let layout = self.terrain.layout;
        let open = self.terrain.open.words_mut();
        let slow = &mut self.terrain.slow.words_mut()[..open.len()];
        let sources = &mut self.sources.words_mut()[..open.len()];
        let targets = &mut self.targets.words_mut()[..open.len()];
        let mut unknown = 0;
        for strip in 0..layout.strips {
            let (word, col) = (layout.word(self.filled, strip), strip * WORD_COLS);
            let masks = groups.classify(simd, load_padded(simd, &bytes[col..]));
            let inside = first_bits(self.cols - col);
            unknown |= masks.unknown & inside;
            open[word] = masks.open & inside;
            slow[word] = masks.slow & inside;
            sources[word] = masks.sources & inside;
            targets[word] = masks.targets & inside;
        }
        unknown == 0
    }

    /// Sizes the planes for the next row and more. They grow fourfold, to end at the full size.
    fn make_room(&mut self) {
        let (old, mut new) = (self.terrain.layout, Layout::new(self.rows, self.cols));
        while new.rows * new.strips > WORDS_ON_TRUST && new.rows.div_ceil(4) > self.filled.max(1) {
            new.rows = new.rows.div_ceil(4);
        }
        // With the same layout, the rows overwrite every word that is not padding.
        if new != old {
            self.terrain.layout = new;
            for plane in [
                &mut self.terrain.open,
                &mut self.terrain.slow,
                &mut self.sources,
                &mut self.targets,
            ] {
                if self.filled == 0 { plane.clear(new) } else { plane.grow(old, new) }
            }
        }
    }

    fn copy_letters(&mut self, alphabet: &Alphabet, row: &[u8]) -> bool {
        let known = row.iter().all(|&byte| alphabet.meaning(byte).is_some());
        if known {
            self.letters.extend_from_slice(row);
        }
        known
    }

    pub fn sources(&self, alphabet: &Alphabet) -> Vec<Cell> {
        self.find(alphabet, &self.sources, |letter| matches!(letter, Letter::Source(_)))
    }

    pub fn targets(&self, alphabet: &Alphabet) -> Vec<Cell> {
        self.find(alphabet, &self.targets, |letter| matches!(letter, Letter::Target(_)))
    }

    fn find(
        &self,
        alphabet: &Alphabet,
        plane: &Plane,
        wanted: impl Fn(Letter) -> bool,
    ) -> Vec<Cell> {
        if self.are_bits() {
            return plane.cells(self.terrain.layout);
        }
        let found = self
            .letters
            .iter()
            .enumerate()
            .filter(|(_, byte)| alphabet.meaning(**byte).is_some_and(&wanted));
        found.map(|(index, _)| (index / self.cols, index % self.cols)).collect()
    }
}
