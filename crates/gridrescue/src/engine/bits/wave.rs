//! The wide frontier: one tick of a whole tile, 512 cells, is a dozen vector instructions.
//!
//! Keeping track of which tiles matter would cost more than ticking them. But in eight ticks the
//! frontier cannot cross more than one tile. So the wave plans a *round*: it lists the tiles that
//! the frontier is in or could enter, then ticks that list eight times with no bookkeeping.

use std::mem;

use fearless_simd::{prelude::*, u64x8};

use super::plan::{Plan, Span};
use super::plane::{Layout, Plane, TILE_ROWS, Tile, any, neighbours};
use super::{Frontier, Pause, Race};
use crate::trace::Watch;

/// The ticks of a round.
const ROUND: usize = TILE_ROWS;

#[derive(Default)]
pub(super) struct Wave {
    /// Where a tick writes the next ready cells while it reads the present ones. It is empty
    /// between rounds.
    next: Plane,
    plan: Plan,
}

impl Wave {
    pub fn reset(&mut self, layout: Layout) {
        self.next.clear(layout);
        self.plan.reset(layout);
    }

    /// Runs until the race is over, or has spent `patience` tile ticks on a thin frontier.
    #[inline(always)]
    pub fn run<S: Simd, const TRAIL: bool>(
        &mut self,
        simd: S,
        race: &Race<'_>,
        frontier: &mut Frontier,
        patience: usize,
        watch: &mut impl Watch,
    ) -> Pause {
        let mut wasted = 0;
        loop {
            let words = self.plan_round(simd, race.grid.layout, frontier);
            if words == 0 || frontier.time >= race.limit {
                return Pause::Exhausted;
            }
            // A wide frontier has a few words in each tile; a thin one has a few tiles for each word.
            let tiles: usize =
                frontier.spans.iter().map(|span| span.tiles.count_ones() as usize).sum();
            if 2 * words <= tiles {
                if wasted >= patience {
                    return Pause::Switch;
                }
                wasted += ROUND * tiles;
            }
            for _ in 0..ROUND {
                let arrived = tick::<S, TRAIL>(simd, race, frontier, &mut self.next.0, watch);
                mem::swap(&mut frontier.ready, &mut self.next);
                frontier.time += 1;
                frontier.report_ready(race, watch);
                if arrived {
                    return Pause::Arrived;
                }
            }
        }
    }

    /// Lists in `frontier.spans`, once each, the tiles that the next round can touch. Returns how
    /// many words the frontier has.
    #[inline(always)]
    fn plan_round<S: Simd>(&mut self, simd: S, layout: Layout, frontier: &mut Frontier) -> usize {
        const NEAR_LEFT: u64 = (1 << ROUND) - 1;
        const NEAR_RIGHT: u64 = NEAR_LEFT.reverse_bits();

        let next = self.next.0.as_mut_slice();
        let (ready, held) = (&frontier.ready.0[..next.len()], &frontier.held.0[..next.len()]);
        let (strip, mut words) = (layout.tiles_per_strip() as isize, 0);
        for span in &frontier.spans {
            let (mut live, mut near_left, mut near_right) = (0, 0, 0);
            for tile in span.tiles() {
                next[tile] = Tile::default();
                let cells = ready[tile].load(simd) | held[tile].load(simd);
                let rows = TILE_ROWS - cells.simd_eq(0).to_bitmask().count_ones() as usize;
                words += rows;
                live |= u64::from(rows > 0) << (tile % 64);
                near_left |= u64::from(any(cells & NEAR_LEFT)) << (tile % 64);
                near_right |= u64::from(any(cells & NEAR_RIGHT)) << (tile % 64);
            }
            for (tiles, shift) in [(live, 0), (near_left, -strip), (near_right, strip)] {
                self.plan.add_with_neighbours(Span { tiles, ..*span }, shift);
            }
        }
        self.plan.drain_into(&mut frontier.spans);
        words
    }
}

/// Applies the rule once to the listed tiles, and says whether a goal is then ready.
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
    let (ready, slow) = (&frontier.ready.0[..len], &frontier.slow.0[..len]);
    let (unseen, held) = (&mut frontier.unseen.0[..len], &mut frontier.held.0[..len]);
    let [low, high] = frontier.trail.each_mut().map(|plane| plane.0.as_mut_slice());
    let mut reached = u64x8::splat(simd, 0);

    for &span in &frontier.spans {
        for tile in span.tiles() {
            let [above, below, left, right] = neighbours(simd, ready, tile, strip);
            let was_unseen = unseen[tile].load(simd);
            let new = (above | below | left | right) & was_unseen;
            let now_held = new & slow[tile].load(simd);
            next[tile] = Tile::of(held[tile].load(simd) | (new ^ now_held));
            unseen[tile] = Tile::of(was_unseen ^ new);
            held[tile] = Tile::of(now_held);
            if TRAIL {
                // Directions 0 to 3 are up, down, left and right; the lowest that fits is kept.
                let not_up = new & !below;
                low[tile] = Tile::of(low[tile].load(simd) | (not_up & (above | !right)));
                high[tile] = Tile::of(high[tile].load(simd) | (not_up & !above));
            }
            watch.work();
        }
        for tile in
            (Span { tiles: span.tiles & frontier.goal_tiles[span.first / 64], ..span }).tiles()
        {
            reached |= next[tile].load(simd) & race.goals.0[tile].load(simd);
        }
    }
    any(reached)
}
