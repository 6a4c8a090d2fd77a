//! One bit for each cell, laid out for the bit kernel.
//!
//! A *word* is 64 cells of one row. A *strip* is a column of words, stored top to bottom, so
//! the rows above and below a word are the words before and after it. A *tile* is eight words
//! of a strip, and fills one cache line and one AVX-512 register. A cell's *spot* is the
//! number of its bit in the whole plane.
//!
//! ```text
//!  strip 0    strip 1
//! | tile 1 | | tile 4 |     Each strip ends in at least one row of zeros, and tile 0 and
//! | tile 2 | | tile 5 |     the last tile are all zeros. They are the walls around the grid.
//! | tile 3 | | tile 6 |
//! ```

use bytemuck::{Pod, Zeroable};
use fearless_simd::{prelude::*, u64x8};

use crate::Cell;

pub(crate) const WORD_COLS: usize = 64;
pub(super) const TILE_ROWS: usize = 8;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Tile(pub [u64; TILE_ROWS]);

impl Tile {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u64x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn of<S: Simd>(words: u64x8<S>) -> Self {
        Self(words.to_array())
    }
}

#[inline(always)]
pub(super) fn any<S: Simd>(words: u64x8<S>) -> bool {
    words.simd_eq(0).any_false()
}

/// For each cell of `tile`, whether `set` holds the cell above it, below it, to its left and to
/// its right. A strip is `strip` tiles long.
#[inline(always)]
pub(super) fn neighbours<S: Simd>(
    simd: S,
    set: &[Tile],
    tile: usize,
    strip: usize,
) -> [u64x8<S>; 4] {
    let here = set[tile].load(simd);
    [
        set[tile - 1].load(simd).slide::<7>(here),
        here.slide::<1>(set[tile + 1].load(simd)),
        here << 1 | set[tile.saturating_sub(strip)].load(simd) >> 63,
        here >> 1 | set[(tile + strip).min(set.len() - 1)].load(simd) << 63,
    ]
}

/// The positions of a word's ones, lowest first.
#[inline(always)]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// Where each cell lies in a [`Plane`].
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Layout {
    pub rows: usize,
    pub strips: usize,
}

impl Layout {
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { rows, strips: cols.div_ceil(WORD_COLS) }
    }

    pub fn tiles_per_strip(self) -> usize {
        self.rows / TILE_ROWS + 1
    }

    pub fn words_per_strip(self) -> usize {
        self.tiles_per_strip() * TILE_ROWS
    }

    pub fn tiles(self) -> usize {
        self.strips * self.tiles_per_strip() + 2
    }

    pub fn word(self, row: usize, strip: usize) -> usize {
        TILE_ROWS + strip * self.words_per_strip() + row
    }

    pub fn spot(self, (row, col): Cell) -> usize {
        self.word(row, col / WORD_COLS) * WORD_COLS + col % WORD_COLS
    }

    /// The cells whose `bits` are set in `word`, from left to right.
    pub fn cells(self, word: usize, bits: u64) -> impl Iterator<Item = Cell> {
        ones(bits).map(move |bit| {
            let (word, height) = (word - TILE_ROWS, self.words_per_strip());
            (word % height, word / height * WORD_COLS + bit)
        })
    }
}

/// A set of cells.
#[derive(Clone, Default)]
pub(crate) struct Plane(pub(super) Vec<Tile>);

impl Plane {
    /// Empties the set, and sizes it for `layout`.
    pub fn clear(&mut self, layout: Layout) {
        self.0.clear();
        self.0.resize(layout.tiles(), Tile::default());
    }

    /// The tiles for `layout`, holding anything: the caller must write them all.
    #[inline(always)]
    pub(super) fn overwrite(&mut self, layout: Layout) -> &mut [Tile] {
        self.0.resize(layout.tiles(), Tile::default());
        &mut self.0[..layout.tiles()]
    }

    /// Moves the set from one layout to another with more rows.
    pub fn grow(&mut self, from: Layout, to: Layout) {
        let old = std::mem::take(self);
        self.clear(to);
        for strip in 0..from.strips {
            let rows = &old.words()[from.word(0, strip)..][..from.rows];
            self.words_mut()[to.word(0, strip)..][..from.rows].copy_from_slice(rows);
        }
    }

    /// How many tiles the set has memory for.
    pub fn capacity(&self) -> usize {
        self.0.capacity()
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        bytemuck::cast_slice(&self.0)
    }

    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.0)
    }

    pub fn contains(&self, layout: Layout, cell: Cell) -> bool {
        self.has_spot(layout.spot(cell))
    }

    #[inline(always)]
    pub fn has_spot(&self, spot: usize) -> bool {
        self.words()[spot / WORD_COLS] >> (spot % WORD_COLS) & 1 != 0
    }

    /// Makes `cells` the whole set.
    pub fn assign(&mut self, layout: Layout, cells: &[Cell]) {
        self.clear(layout);
        for &cell in cells {
            let spot = layout.spot(cell);
            self.words_mut()[spot / WORD_COLS] |= 1 << (spot % WORD_COLS);
        }
    }

    /// The set's cells in reading order.
    pub fn cells(&self, layout: Layout) -> Vec<Cell> {
        let row_words = |row| (0..layout.strips).map(move |strip| layout.word(row, strip));
        let words = (0..layout.rows).flat_map(row_words);
        words.flat_map(|word| layout.cells(word, self.words()[word])).collect()
    }
}
