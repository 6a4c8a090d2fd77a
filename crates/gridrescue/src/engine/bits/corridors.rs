//! Finds the corridors of a maze, so that a search can run down each without a decision.
//!
//! First the short dead ends are filled in, since no route enters one. That turns most forks
//! into plain corridor. A *corridor cell* is then one with exactly two ways out, and its *link*
//! is the sum of the two. Whoever comes in by one finds the other with a single addition:
//!
//! ```text
//! link = way back + way on,  and  way back = -(step in),  so  way on = link + step in
//! ```

use std::mem;

use fearless_simd::{i8x64, mask8x64, prelude::*, u64x8};

use super::Race;
use super::plane::{Plane, Tile, WORD_COLS, any, neighbours};

/// What a step in each direction adds to a cell's spot, within one strip.
pub(super) const STRIDES: [isize; 4] = [-(WORD_COLS as isize), WORD_COLS as isize, -1, 1];

/// Stands for the link of a cell that is not in a corridor.
pub(super) const FORK: i8 = i8::MIN;

/// Dead ends are filled to this depth. Deeper ones are too rare to repay a pass over the grid.
const FILL_DEPTH: usize = 24;

#[derive(Default)]
pub(super) struct Corridors {
    /// Whether the links are those of the present race.
    pub found: bool,
    /// For each spot, its link or [`FORK`]. Starts, goals and the edges of strips count as forks.
    pub links: Vec<i8>,
    floor: Plane,
    next_floor: Plane,
    ends: Plane,
}

impl Corridors {
    /// Links the race's corridors, and takes the filled dead ends out of `unseen`.
    #[inline(always)]
    pub fn find<S: Simd>(&mut self, simd: S, race: &Race<'_>, unseen: &mut Plane) {
        let layout = race.grid.layout;
        let ends = self.ends.overwrite(layout).iter_mut();
        for (ends, (starts, goals)) in ends.zip(race.starts.0.iter().zip(&race.goals.0)) {
            *ends = Tile::of(starts.load(simd) | goals.load(simd));
        }
        self.floor.0.clone_from(&race.grid.open.0);
        self.next_floor.clear(layout);
        for _ in 0..FILL_DEPTH {
            if !self.fill_dead_ends(simd, layout.tiles_per_strip()) {
                break;
            }
        }
        for (unseen, floor) in unseen.0.iter_mut().zip(&self.floor.0) {
            *unseen = Tile::of(unseen.load(simd) & floor.load(simd));
        }
        self.link(simd);
        self.found = true;
    }

    /// Fills each cell that has fewer than two ways out, and says whether there was one.
    #[inline(always)]
    fn fill_dead_ends<S: Simd>(&mut self, simd: S, strip: usize) -> bool {
        let floor = self.floor.0.as_slice();
        let (next, ends) = (&mut self.next_floor.0[..floor.len()], &self.ends.0[..floor.len()]);
        let mut filled = u64x8::splat(simd, 0);
        for tile in 1..floor.len() - 1 {
            let [above, below, left, right] = neighbours(simd, floor, tile, strip);
            let two_ways = ((above | below) & (left | right)) | (above & below) | (left & right);
            let (here, keep) = (floor[tile].load(simd), two_ways | ends[tile].load(simd));
            next[tile] = Tile::of(here & keep);
            filled |= here & !keep;
        }
        mem::swap(&mut self.floor, &mut self.next_floor);
        any(filled)
    }

    #[inline(always)]
    fn link<S: Simd>(&mut self, simd: S) {
        const STRIP_EDGES: u64 = 1 | 1 << (WORD_COLS - 1);

        let floor = self.floor.words();
        self.links.resize(floor.len() * WORD_COLS, FORK);
        let words = self.links.as_chunks_mut::<WORD_COLS>().0.iter_mut().zip(self.ends.words());
        for ((links, ends), rows) in words.skip(1).zip(floor.windows(3)) {
            let ways @ [up, down, left, right] = [rows[0], rows[2], rows[1] << 1, rows[1] >> 1];
            // An even number of ways, not all alike, is two.
            let two_ways = !(up ^ down ^ left ^ right) & ((up ^ down) | (up ^ left));
            let mut sum = i8x64::splat(simd, 0);
            for (way, stride) in ways.into_iter().zip(STRIDES) {
                sum = mask8x64::from_bitmask(simd, way).select(sum + stride as i8, sum);
            }
            let corridor = mask8x64::from_bitmask(simd, rows[1] & two_ways & !ends & !STRIP_EDGES);
            corridor.select(sum, i8x64::splat(simd, FORK)).store_array(links);
        }
    }

    /// For a corridor cell that a route left in direction `step`, the direction in which it came.
    #[inline(always)]
    pub fn step_before(&self, spot: usize, step: u8) -> Option<u8> {
        let link = self.found.then(|| self.links[spot]).filter(|&link| link != FORK)?;
        Some(direction(STRIDES[usize::from(step)] - isize::from(link)))
    }
}

/// The direction whose entry in [`STRIDES`] is `stride`.
#[inline(always)]
pub(super) fn direction(stride: isize) -> u8 {
    2 * (stride & 1) as u8 + u8::from(stride > 0)
}
