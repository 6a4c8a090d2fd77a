//! Floors of letters, in which a step costs what the letter that it enters does.
//!
//! A cell's row counts on through the floors. They lie in one array, padded so that no move can leave
//! it or wrap around, and a state is an index into that.

use super::{Space, Step};
use crate::error::Stop;
use crate::terrain::memory::filled;
use crate::terrain::moves::FIRST_LISTED;
use crate::terrain::shape::Cell;

pub(crate) struct Volume {
    /// The padding is 0.
    pub letters: Vec<u8>,
    /// What each move adds to an index, modulo 2³².
    offsets: Vec<u32>,
    /// The rows of a floor, without and with its padding.
    rows: u32,
    padded_rows: u32,
    stride: u32,
    /// The index of the first cell.
    margin: u32,
}

impl Volume {
    /// The `size` and each of the `moves` are in floors, rows and columns.
    pub fn new(size: [usize; 3], moves: &[[isize; 3]], letters: &[u8]) -> Result<Self, Stop> {
        // A move as long as a side can never be made, and needs no padding.
        let fits = |by: &&[isize; 3]| (0..3).all(|axis| by[axis].unsigned_abs() < size[axis]);
        let moves = moves.iter().filter(fits);
        let reach =
            |axis: usize| moves.clone().map(|by| by[axis].unsigned_abs()).max().unwrap_or(0);
        let [padded_rows, stride] = [1, 2].map(|axis| (size[axis] + reach(axis)) as i64);
        let offsets =
            moves.map(|by| (by[0] as i64 * padded_rows + by[1] as i64) * stride + by[2] as i64);
        let margin = offsets.clone().map(i64::abs).max().unwrap_or(0);
        let len = size[0] as i64 * padded_rows * stride + 2 * margin;
        let len = u32::try_from(len).map_err(|_| Stop::TooManyStates)?;

        let mut volume = Self {
            letters: filled(0, len as usize)?,
            offsets: offsets.map(|offset| offset as u32).collect(),
            rows: size[1] as u32,
            padded_rows: padded_rows as u32,
            stride: stride as u32,
            margin: margin as u32,
        };
        for (row, letters) in letters.chunks(size[2].max(1)).enumerate() {
            let first = volume.index((row, 0));
            volume.letters[first..][..letters.len()].copy_from_slice(letters);
        }
        Ok(volume)
    }

    pub fn index(&self, (row, col): Cell) -> usize {
        let row = row as u32 / self.rows * self.padded_rows + row as u32 % self.rows;
        (self.margin + row * self.stride) as usize + col
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Floors<'a> {
    pub volume: &'a Volume,
    /// For each letter. Walls and the padding cost infinity.
    pub costs: &'a [f64; 256],
}

impl Space for Floors<'_> {
    fn len(&self) -> usize {
        self.volume.letters.len()
    }

    fn cell(&self, state: usize) -> Cell {
        let Volume { rows, padded_rows, stride, margin, .. } = *self.volume;
        let (row, col) = ((state as u32 - margin) / stride, (state as u32 - margin) % stride);
        ((row / padded_rows * rows + row % padded_rows) as usize, col as usize)
    }

    #[inline(always)]
    fn steps(&self, state: usize, _: f64) -> impl Iterator<Item = Step> {
        let (letters, costs) = (&self.volume.letters[..], self.costs);
        self.volume.offsets.iter().enumerate().map(move |(place, &offset)| {
            let to = (state as u32).wrapping_add(offset) as usize;
            let code = u32::from(FIRST_LISTED) + place as u32;
            Step { to, cost: costs[usize::from(letters[to])], length: 1.0, code }
        })
    }

    fn before(&self, state: usize, code: u32) -> usize {
        (state as u32).wrapping_sub(self.volume.offsets[code as usize - usize::from(FIRST_LISTED)])
            as usize
    }
}
