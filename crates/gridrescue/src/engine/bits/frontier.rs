//! The search between two ticks, as either loop leaves it.

use fearless_simd::{prelude::*, u64x8};

use super::plan::Span;
use super::plane::{Plane, TILE_ROWS, Tile, any};
use super::{Pause, Race};
use crate::trace::Watch;

#[derive(Default)]
pub(super) struct Frontier {
    pub time: u64,
    pub unseen: Plane,
    pub ready: Plane,
    pub held: Plane,
    /// The cells at which this race waits: the grid's slow cells, less the sources.
    pub slow: Plane,
    /// Every tile with a ready or a held cell, and perhaps others.
    pub spans: Vec<Span>,
    /// One bit for each tile that holds a goal.
    pub goal_tiles: Vec<u64>,
    /// The low and the high bit of the direction in which each cell was entered, if it is kept.
    pub trail: [Plane; 2],
}

impl Frontier {
    /// Puts the frontier on the race's starts.
    #[inline(always)]
    pub fn start<S: Simd, const TRAIL: bool>(&mut self, simd: S, race: &Race<'_>) -> Pause {
        let (layout, len) = (race.grid.layout, race.grid.layout.tiles());
        self.time = 0;
        self.spans.clear();
        self.goal_tiles.clear();
        if TRAIL {
            self.trail.iter_mut().for_each(|plane| plane.clear(layout));
        }
        let (unseen, ready) = (self.unseen.overwrite(layout), self.ready.overwrite(layout));
        let (held, slow) = (self.held.overwrite(layout), self.slow.overwrite(layout));
        let (open, grid_slow) = (&race.grid.open.0[..len], &race.grid.slow.0[..len]);
        let (starts, goals) = (&race.starts.0[..len], &race.goals.0[..len]);
        let sources = if race.backwards { goals } else { starts };

        let mut arrived = u64x8::splat(simd, 0);
        for first in (0..len).step_by(64) {
            let (mut with_start, mut with_goal) = (0, 0);
            for tile in first..len.min(first + 64) {
                let (starts, goals) = (starts[tile].load(simd), goals[tile].load(simd));
                let waits = grid_slow[tile].load(simd) & !sources[tile].load(simd);
                slow[tile] = Tile::of(waits);
                unseen[tile] = Tile::of(open[tile].load(simd) & !starts);
                ready[tile] = Tile::of(starts & !waits);
                held[tile] = Tile::of(starts & waits);
                arrived |= starts & goals;
                with_start |= u64::from(any(starts)) << (tile % 64);
                with_goal |= u64::from(any(goals)) << (tile % 64);
            }
            self.spans.push(Span { first, tiles: with_start });
            self.goal_tiles.push(with_goal);
        }
        if any(arrived) {
            Pause::Arrived
        } else if self.goal_tiles.iter().all(|&tiles| tiles == 0) {
            Pause::Exhausted
        } else {
            Pause::Switch
        }
    }

    /// Reports the cells that are ready now.
    #[inline(always)]
    pub fn report_ready(&self, race: &Race<'_>, watch: &mut impl Watch) {
        if watch.wants_visits() {
            for tile in self.spans.iter().flat_map(|span| span.tiles()) {
                for (word, cells) in (tile * TILE_ROWS..).zip(self.ready.0[tile].0) {
                    race.report(self, word, cells, self.time, watch);
                }
            }
        }
    }
}
