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
use super::plane::{Around, Layout, Plane, Tile, WORD_COLS, any};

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
    /// For each spot, its link or [`FORK`]. Starts, goals and ways into another strip count as forks.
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
        self.ends.0.clone_from(&race.starts.0);
        for (ends, goals) in self.ends.0.iter_mut().zip(&race.goals.0) {
            *ends = Tile::of(ends.load(simd) | goals.load(simd));
        }
        self.floor.0.clone_from(&race.grid.open.0);
        self.next_floor.clear(layout);
        for _ in 0..FILL_DEPTH {
            if !self.fill_dead_ends(simd, layout) {
                break;
            }
        }
        for (unseen, floor) in unseen.0.iter_mut().zip(&self.floor.0) {
            *unseen = Tile::of(unseen.load(simd) & floor.load(simd));
        }
        self.link(simd, layout);
        self.found = true;
    }

    /// Fills each cell that has fewer than two ways out, and says whether there was one.
    #[inline(always)]
    fn fill_dead_ends<S: Simd>(&mut self, simd: S, layout: Layout) -> bool {
        let (floor, around) = (self.floor.tiles(layout), Around::new(&self.floor.0, layout));
        let (next, ends) = (self.next_floor.tiles_mut(layout), self.ends.tiles(layout));
        let mut filled = u64x8::splat(simd, 0);
        for tile in 0..layout.tiles() {
            let [above, below, left, right] = around.neighbours(simd, tile);
            let two_ways = ((above | below) & (left | right)) | (above & below) | (left & right);
            let (here, keep) = (floor[tile].load(simd), two_ways | ends[tile].load(simd));
            next[tile] = Tile::of(here & keep);
            filled |= here & !keep;
        }
        mem::swap(&mut self.floor, &mut self.next_floor);
        any(filled)
    }

    #[inline(always)]
    fn link<S: Simd>(&mut self, simd: S, layout: Layout) {
        let (floor, ends, strip) =
            (self.floor.words(), self.ends.words(), layout.words_per_strip());
        self.links.resize(floor.len() * WORD_COLS, FORK);
        let links = self.links.as_chunks_mut::<WORD_COLS>().0;
        for word in strip..floor.len() - strip {
            let here = floor[word];
            let ways @ [up, down, left, right] =
                [floor[word - 1], floor[word + 1], here << 1, here >> 1];
            let forks = ends[word] | floor[word - strip] >> 63 | floor[word + strip] << 63;
            // An even number of ways, not all alike, is two.
            let two_ways = !(up ^ down ^ left ^ right) & ((up ^ down) | (up ^ left));
            let mut sum = i8x64::splat(simd, 0);
            for (way, stride) in ways.into_iter().zip(STRIDES) {
                sum = mask8x64::from_bitmask(simd, way).select(sum + stride as i8, sum);
            }
            let corridor = mask8x64::from_bitmask(simd, here & two_ways & !forks);
            corridor.select(sum, i8x64::splat(simd, FORK)).store_array(&mut links[word]);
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
