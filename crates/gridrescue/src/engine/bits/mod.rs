//! Costs of 1 and 2: breadth-first search on sets of cells, 64 to a machine word.
//!
//! At each tick, the *ready* cells touch their *unseen* neighbours. A touched cell of cost 1 is
//! ready at the next tick; one of cost 2 is *held* for a tick first. So at tick `t` the ready
//! cells are exactly those at distance `t`.
//!
//! ```text
//! new    = neighbours(ready) & unseen
//! unseen = unseen & !new
//! ready  = held | (new & !slow)
//! held   = new & slow
//! ```
//!
//! Run backwards the rule is the same, but a cell is paid for on leaving it: a slow start is
//! held, and a goal counts as soon as it is touched.
//!
//! Two loops apply this rule to the same sets, and hand over as the frontier changes. [`wave`]
//! moves whole tiles, and wins on a wide frontier; [`trickle`] moves single words, and wins on
//! a thin one.

mod marked;
mod plane;
mod trickle;
mod wave;

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use crate::moves::{NO_STEP, retrace};
use crate::trace::Watch;
use crate::{Cell, Side};
pub(super) use marked::Marked;
use plane::Tile;
pub(crate) use plane::{BitGrid, Layout, Plane, WORD_COLS, first_bits, load_padded};

/// One search: from any of `starts` to the first of `goals`.
#[derive(Clone, Copy)]
pub(crate) struct Race<'a> {
    grid: &'a BitGrid,
    starts: &'a Plane,
    goals: &'a Plane,
    backwards: bool,
    limit: u64,
}

impl<'a> Race<'a> {
    pub fn new(
        grid: &'a BitGrid,
        sources: &'a Plane,
        targets: &'a Plane,
        side: Side,
        limit: f64,
    ) -> Self {
        let backwards = side == Side::Targets;
        let (starts, goals) = if backwards { (targets, sources) } else { (sources, targets) };
        Self { grid, starts, goals, backwards, limit: limit as u64 }
    }

    /// All ones if a held goal counts as reached, and otherwise zero.
    fn held_counts(&self) -> u64 {
        if self.backwards { u64::MAX } else { 0 }
    }

    /// Reports the cells of `word` that were touched at `time`.
    #[inline(always)]
    fn report(&self, word: usize, touched: u64, time: u64, watch: &mut impl Watch) {
        if watch.wants_visits() {
            let layout = self.grid.layout;
            for cell in layout.cells(word, touched) {
                let waits = !self.backwards && time > 0 && self.grid.slow.contains(layout, cell);
                watch.visit(cell, (time + u64::from(waits)) as f64);
            }
        }
    }
}

/// Why one of the two loops stopped.
enum Pause {
    /// A goal is in the frontier.
    Arrived,
    /// The frontier is empty, or past the limit.
    Exhausted,
    /// The other loop would be quicker.
    Switch,
}

/// The search between two ticks, as either loop leaves it.
#[derive(Default)]
struct Frontier {
    time: u64,
    unseen: Plane,
    ready: Plane,
    held: Plane,
    /// Every tile with a ready or a held cell, and perhaps others; perhaps more than once.
    tiles: Vec<u32>,
    /// The low and the high bit of the direction in which each cell was entered, if it is kept.
    trail: [Plane; 2],
}

/// The kernel's working memory.
pub(crate) struct Bits {
    pub level: Level,
    frontier: Frontier,
    wave: wave::Wave,
    trickle: trickle::Trickle,
}

impl Default for Bits {
    fn default() -> Self {
        let (frontier, wave, trickle) = Default::default();
        Self { level: Level::new(), frontier, wave, trickle }
    }
}

impl Bits {
    /// The cost of the race. With `TRAIL`, the way can then be [retraced](Self::retrace).
    pub fn run<const TRAIL: bool>(
        &mut self,
        race: &Race<'_>,
        watch: &mut impl Watch,
    ) -> Option<u64> {
        watch.begin(race.backwards);
        let Self { level, frontier, wave, trickle } = self;
        let mut pause = dispatch!(*level, simd => frontier.start::<_, TRAIL>(simd, race, watch));
        wave.reset(race.grid.layout);
        while let Pause::Switch = pause {
            pause = dispatch!(*level, simd => wave.run::<_, TRAIL>(simd, race, frontier, watch));
            if let Pause::Switch = pause {
                pause = dispatch!(*level, _ => trickle.run::<TRAIL>(race, frontier, watch));
            }
        }
        (matches!(pause, Pause::Arrived) && frontier.time <= race.limit).then_some(frontier.time)
    }

    /// Whether the last race, which had a cost, reached this goal at that cost.
    fn has_reached(&self, race: &Race<'_>, goal: Cell) -> bool {
        let (Frontier { ready, held, .. }, layout) = (&self.frontier, race.grid.layout);
        ready.contains(layout, goal) || (race.backwards && held.contains(layout, goal))
    }

    /// The cells from a goal that the last race reached, back to one of its starts.
    fn retrace(&self, race: &Race<'_>, goal: Cell) -> Vec<Cell> {
        let (layout, [low, high]) = (race.grid.layout, &self.frontier.trail);
        retrace(goal, |cell| match race.starts.contains(layout, cell) {
            true => NO_STEP,
            false => {
                u8::from(low.contains(layout, cell)) + 2 * u8::from(high.contains(layout, cell))
            }
        })
    }
}

impl Frontier {
    #[inline(always)]
    fn start<S: Simd, const TRAIL: bool>(
        &mut self,
        simd: S,
        race: &Race<'_>,
        watch: &mut impl Watch,
    ) -> Pause {
        let layout = race.grid.layout;
        self.time = 0;
        self.tiles.clear();
        self.unseen.0.clone_from(&race.grid.open.0);
        self.ready.clear(layout);
        self.held.clear(layout);
        if TRAIL {
            self.trail.iter_mut().for_each(|plane| plane.clear(layout));
        }
        let (mut goals, mut arrived) = (u64x8::splat(simd, 0), false);
        for (tile, (starts, goals_here)) in race.starts.0.iter().zip(&race.goals.0).enumerate() {
            let (starts, goals_here) = (starts.load(simd), goals_here.load(simd));
            goals |= goals_here;
            if any(starts) {
                let held = starts & race.grid.slow.0[tile].load(simd) & race.held_counts();
                self.held.0[tile] = Tile::of(held);
                self.ready.0[tile] = Tile::of(starts ^ held);
                self.unseen.0[tile] = Tile::of(self.unseen.0[tile].load(simd) ^ starts);
                self.tiles.push(tile as u32);
                arrived |= any(starts & goals_here);
                wave::report_tile(race, tile, starts, 0, watch);
            }
        }
        match (arrived, any(goals)) {
            (true, _) => Pause::Arrived,
            (false, true) => Pause::Switch,
            (false, false) => Pause::Exhausted,
        }
    }
}

impl Tile {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u64x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    fn of<S: Simd>(words: u64x8<S>) -> Self {
        Self(words.to_array())
    }
}

#[inline(always)]
fn any<S: Simd>(words: u64x8<S>) -> bool {
    words.simd_eq(0).any_false()
}
