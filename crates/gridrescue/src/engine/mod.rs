//! The tuned engine: three kernels, and the rule that picks one.
//!
//! | Kernel | Answers | When |
//! |---|---|---|
//! | [`bits`] | routes | costs of 1 and 2, four moves, no start costs |
//! | [`dial`] | fields | whole costs up to 255, four moves |
//! | [`calendar`] | both | always |

pub(crate) mod bits;
mod calendar;
mod dial;
pub(crate) mod memory;
mod ring;

use crate::cost::Costs;
use crate::query::Query;
use crate::trace::Watch;
use crate::{Field, Moves, Route, Side};
pub(crate) use calendar::Sight;
use calendar::{OutOfTurns, Ties};

/// The kernels' working memory.
#[derive(Default)]
pub(crate) struct Engine {
    pub bits: bits::Bits,
    marked: bits::Marked,
    calendar: calendar::Calendar,
}

impl Engine {
    pub fn nearest(&mut self, query: &Query<'_>, watch: &mut impl Watch) -> Option<Route> {
        self.aim(query, Ties::Settle, watch)
            .unwrap_or_else(|OutOfTurns| self.marked.nearest(&mut self.bits, query, watch))
    }

    pub fn cost(
        &mut self,
        query: &Query<'_>,
        side: Option<Side>,
        watch: &mut impl Watch,
    ) -> Option<f64> {
        match self.aim(query, Ties::Ignore, watch) {
            Ok(route) => route.map(|route| route.cost),
            Err(OutOfTurns) => self.marked.cost(&mut self.bits, query, side, watch),
        }
    }

    pub fn field(&mut self, query: &Query<'_>, watch: &mut impl Watch) -> Field {
        match &query.grid.costs {
            Costs::Small(costs) if dial::fits(query) => dial::field(query, costs, watch),
            _ => self.calendar.field(query, watch),
        }
    }

    /// Runs the goal-directed kernel, for as long as it is the better bet.
    ///
    /// Bits are far quicker for each cell, but pay for the whole grid before the first step. So
    /// on a large grid the calendar gets a few turns first, and a short query ends there.
    fn aim(
        &mut self,
        query: &Query<'_>,
        ties: Ties,
        watch: &mut impl Watch,
    ) -> Result<Option<Route>, OutOfTurns> {
        const SMALL_GRID: usize = 1 << 17;
        const CELLS_PER_TURN: usize = 256;

        if query.sources.is_empty() || query.targets.is_empty() {
            watch.begin(false);
            return Ok(None);
        }
        let grid = query.grid;
        let fits_bits = matches!(grid.costs, Costs::Small(_))
            && grid.spread.most <= 2.0
            && grid.moves() == Moves::Four
            && query.start_costs.iter().all(|&cost| cost == 0.0);
        let turns = match grid.shape.cells() {
            _ if !fits_bits => usize::MAX,
            ..=SMALL_GRID => return Err(OutOfTurns),
            cells => cells / CELLS_PER_TURN,
        };
        self.calendar.nearest(query, ties, turns, watch)
    }
}
