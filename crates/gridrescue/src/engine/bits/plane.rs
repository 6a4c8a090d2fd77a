//! One bit for each cell, laid out for the bit kernel.
//!
//! A *word* is 64 cells of one row. A *strip* is a column of words, stored top to bottom, so
//! the rows above and below a word are the words before and after it. A *tile* is eight words
//! of a strip, and fills one cache line and one AVX-512 register.
//!
//! ```text
//!  strip 0    strip 1
//! | tile 1 | | tile 4 |     Each strip ends in at least one row of zeros, and tile 0 and
//! | tile 2 | | tile 5 |     the last tile are all zeros. They are the walls around the grid.
//! | tile 3 | | tile 6 |
//! ```

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use crate::Cell;
use crate::grid::Shape;

pub(crate) const WORD_COLS: usize = 64;
pub(super) const TILE_ROWS: usize = 8;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Tile(pub [u64; TILE_ROWS]);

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

    /// A cell's word, and its bit in that word.
    pub fn locate(self, (row, col): Cell) -> (usize, u64) {
        (self.word(row, col / WORD_COLS), 1 << (col % WORD_COLS))
    }

    /// The cells whose `bits` are set in `word`, from left to right.
    pub fn cells(self, word: usize, mut bits: u64) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            let (word, height) = (word - TILE_ROWS, self.words_per_strip());
            Some((word % height, word / height * WORD_COLS + bit))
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
        let (word, bit) = layout.locate(cell);
        self.words()[word] & bit != 0
    }

    /// Makes `cells` the whole set.
    pub fn assign(&mut self, layout: Layout, cells: &[Cell]) {
        self.clear(layout);
        for &cell in cells {
            let (word, bit) = layout.locate(cell);
            self.words_mut()[word] |= bit;
        }
    }

    /// The set's cells in reading order.
    pub fn cells(&self, layout: Layout) -> Vec<Cell> {
        let row_words = |row| (0..layout.strips).map(move |strip| layout.word(row, strip));
        let words = (0..layout.rows).flat_map(row_words);
        words.flat_map(|word| layout.cells(word, self.words()[word])).collect()
    }
}

/// A terrain whose costs are 1 and 2.
#[derive(Clone, Default)]
pub(crate) struct BitGrid {
    pub layout: Layout,
    pub open: Plane,
    /// The open cells that cost 2.
    pub slow: Plane,
}

impl BitGrid {
    /// From a grid's padded costs, each 0, 1 or 2.
    pub fn from_costs(level: Level, shape: Shape, costs: &[u8]) -> Self {
        let mut grid = Self { layout: Layout::new(shape.rows, shape.cols), ..Self::default() };
        grid.open.clear(grid.layout);
        grid.slow.clear(grid.layout);
        dispatch!(level, simd => grid.pack(simd, shape, costs));
        grid
    }

    #[inline(always)]
    fn pack<S: Simd>(&mut self, simd: S, shape: Shape, costs: &[u8]) {
        let (open, slow) = (self.open.words_mut(), self.slow.words_mut());
        for row in 0..shape.rows {
            for strip in 0..self.layout.strips {
                let col = strip * WORD_COLS;
                let bytes = load_padded(simd, &costs[shape.index((row, col))..]);
                let (word, inside) = (self.layout.word(row, strip), first_bits(shape.cols - col));
                open[word] = !bytes.simd_eq(0).to_bitmask() & inside;
                slow[word] = bytes.simd_eq(2).to_bitmask() & inside;
            }
        }
    }

    /// The costs row by row, with 0 for a wall.
    pub fn to_costs(&self, cols: usize) -> Vec<u8> {
        /// Each bit of a byte, as a byte of its own.
        fn spread(bits: u8) -> u64 {
            const ONES: u64 = u64::MAX / 255;
            (((u64::from(bits) * ONES) & 0x8040_2010_0804_0201) + 0x7f * ONES) >> 7 & ONES
        }
        let mut costs = Vec::with_capacity(self.layout.rows * cols + WORD_COLS);
        for row in 0..self.layout.rows {
            for strip in 0..self.layout.strips {
                let bytes =
                    |plane: &Plane| plane.words()[self.layout.word(row, strip)].to_le_bytes();
                for (open, slow) in bytes(&self.open).into_iter().zip(bytes(&self.slow)) {
                    costs.extend((spread(open) + spread(slow)).to_le_bytes());
                }
            }
            costs.truncate((row + 1) * cols);
        }
        costs
    }
}

/// A word with its lowest `count` bits set, for a count of at least 1.
#[inline(always)]
pub(crate) fn first_bits(count: usize) -> u64 {
    u64::MAX >> WORD_COLS.saturating_sub(count)
}

/// The first 64 of `bytes`, with zeros for any that are missing.
#[inline(always)]
pub(crate) fn load_padded<S: Simd>(simd: S, bytes: &[u8]) -> u8x64<S> {
    match bytes.first_chunk() {
        Some(chunk) => u8x64::load_array_ref(simd, chunk),
        None => {
            let mut padded = [0; WORD_COLS];
            padded[..bytes.len()].copy_from_slice(bytes);
            u8x64::load_array(simd, padded)
        }
    }
}
