//! The wide frontier: one tick of a whole tile, 512 cells, is a dozen vector instructions.
//!
//! Keeping track of which tiles matter would cost more than ticking them. But in eight ticks the
//! frontier cannot cross more than one tile. So the wave plans a *round*: it lists the tiles that
//! the frontier is in or could enter, then ticks that list eight times with no bookkeeping.

use std::mem;

use fearless_simd::{prelude::*, u64x8};

use super::plane::{Layout, Plane, TILE_ROWS, Tile};
use super::{Frontier, Pause, Race, any};
use crate::trace::Watch;

/// The ticks of a round.
const ROUND: usize = TILE_ROWS;

/// Every frontier starts thin, so the wave gives it this long to spread.
const GRACE: u64 = 2 * ROUND as u64;

/// A tile's tick costs about as much as a word's trickle, planning included.
const TILES_PER_WORD: usize = 1;

#[derive(Default)]
pub(super) struct Wave {
    /// Where a tick writes the next ready cells while it reads the present ones. It is empty
    /// between rounds.
    next: Plane,
    plan: Vec<u32>,
    /// Whether each tile is in the plan. The tiles of padding claim to be, to stay out of it.
    planned: Vec<bool>,
}

impl Wave {
    pub fn reset(&mut self, layout: Layout) {
        self.next.clear(layout);
        self.planned.clear();
        self.planned.resize(layout.tiles(), false);
        self.planned[0] = true;
        self.planned[layout.tiles() - 1] = true;
    }

    #[inline(always)]
    pub fn run<S: Simd, const TRAIL: bool>(
        &mut self,
        simd: S,
        race: &Race<'_>,
        frontier: &mut Frontier,
        watch: &mut impl Watch,
    ) -> Pause {
        loop {
            let words = self.plan_round(simd, race.grid.layout, frontier);
            if words == 0 || frontier.time >= race.limit {
                return Pause::Exhausted;
            }
            if frontier.time >= GRACE && frontier.tiles.len() > words * TILES_PER_WORD {
                return Pause::Switch;
            }
            for _ in 0..ROUND {
                frontier.time += 1;
                let arrived = tick::<S, TRAIL>(simd, race, frontier, &mut self.next.0, watch);
                mem::swap(&mut frontier.ready, &mut self.next);
                if arrived {
                    return Pause::Arrived;
                }
            }
        }
    }

    /// Lists in `frontier.tiles`, once each, the tiles that the next round can touch. Returns how
    /// many words the frontier has.
    #[inline(always)]
    fn plan_round<S: Simd>(&mut self, simd: S, layout: Layout, frontier: &mut Frontier) -> usize {
        const NEAR_LEFT: u64 = (1 << ROUND) - 1;
        const NEAR_RIGHT: u64 = NEAR_LEFT.reverse_bits();

        let (strip, last) = (layout.tiles_per_strip(), layout.tiles() - 1);
        self.plan.resize((9 * frontier.tiles.len()).min(last) + 1, 0);
        let (plan, planned) = (self.plan.as_mut_slice(), self.planned.as_mut_slice());
        let (mut count, mut words) = (0, 0);
        let mut add_column = |middle: usize| {
            for tile in middle - 1..middle + 2 {
                plan[count] = tile as u32;
                count += usize::from(!mem::replace(&mut planned[tile], true));
            }
        };
        for &tile in &frontier.tiles {
            let tile = tile as usize;
            self.next.0[tile] = Tile::default();
            let cells = frontier.ready.0[tile].load(simd) | frontier.held.0[tile].load(simd);
            let rows = TILE_ROWS - cells.simd_eq(0).to_bitmask().count_ones() as usize;
            if rows == 0 {
                continue;
            }
            words += rows;
            add_column(tile);
            if any(cells & NEAR_LEFT) && tile > strip {
                add_column(tile - strip);
            }
            if any(cells & NEAR_RIGHT) && tile + strip < last {
                add_column(tile + strip);
            }
        }
        self.plan.truncate(count);
        self.plan.iter().for_each(|&tile| planned[tile as usize] = false);
        mem::swap(&mut self.plan, &mut frontier.tiles);
        words
    }
}

/// Applies the rule once to the listed tiles, and says whether a goal was reached.
#[inline(always)]
fn tick<S: Simd, const TRAIL: bool>(
    simd: S,
    race: &Race<'_>,
    frontier: &mut Frontier,
    next: &mut [Tile],
    watch: &mut impl Watch,
) -> bool {
    // Slices of one known length share one bounds check.
    let (len, strip) = (next.len(), race.grid.layout.tiles_per_strip());
    let (ready, slow, goals) =
        (&frontier.ready.0[..len], &race.grid.slow.0[..len], &race.goals.0[..len]);
    let (unseen, held) = (&mut frontier.unseen.0[..len], &mut frontier.held.0[..len]);
    let [low, high] = frontier.trail.each_mut().map(|plane| plane.0.as_mut_slice());
    let held_counts = u64x8::splat(simd, race.held_counts());
    let mut reached = u64x8::splat(simd, 0);

    for &tile in &frontier.tiles {
        let tile = tile as usize;
        let here = ready[tile].load(simd);
        let from_above = ready[tile - 1].load(simd).slide::<7>(here);
        let from_below = here.slide::<1>(ready[tile + 1].load(simd));
        let from_left = here << 1 | ready[tile.saturating_sub(strip)].load(simd) >> 63;
        let from_right = here >> 1 | ready[(tile + strip).min(len - 1)].load(simd) << 63;

        let was_unseen = unseen[tile].load(simd);
        let new = (from_above | from_below | from_left | from_right) & was_unseen;
        let now_held = new & slow[tile].load(simd);
        let now_ready = held[tile].load(simd) | (new ^ now_held);
        unseen[tile] = Tile::of(was_unseen ^ new);
        held[tile] = Tile::of(now_held);
        next[tile] = Tile::of(now_ready);
        reached |= (now_ready | (now_held & held_counts)) & goals[tile].load(simd);

        if TRAIL {
            // Directions 0 to 3 are up, down, left and right; the lowest that fits is kept.
            let not_up = new & !from_below;
            low[tile] = Tile::of(low[tile].load(simd) | (not_up & (from_above | !from_right)));
            high[tile] = Tile::of(high[tile].load(simd) | (not_up & !from_above));
        }
        watch.work();
        report_tile(race, tile, new, frontier.time, watch);
    }
    any(reached)
}

#[inline(always)]
pub(super) fn report_tile<S: Simd>(
    race: &Race<'_>,
    tile: usize,
    touched: u64x8<S>,
    time: u64,
    watch: &mut impl Watch,
) {
    for (row, bits) in touched.to_array().into_iter().enumerate() {
        race.report(tile * TILE_ROWS + row, bits, time, watch);
    }
}
