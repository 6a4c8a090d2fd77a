//! Puts a query on a [`Grid`] to the bit kernel, and settles its ties.
//!
//! A grid that does not [suit](Layout::suits) the planes is searched with its rows and columns
//! swapped.

use super::{BitGrid, Bits, Layout, Plane, Race};
use crate::cost::Costs;
use crate::query::Query;
use crate::trace::Watch;
use crate::{Cell, Grid, Route, Side};

/// A query's sources and targets as sets.
#[derive(Default)]
pub(crate) struct Marked {
    sources: Plane,
    targets: Plane,
}

impl Marked {
    pub fn cost(
        &mut self,
        bits: &mut Bits,
        query: &Query<'_>,
        side: Option<Side>,
        watch: &mut impl Watch,
    ) -> Option<f64> {
        let few_targets = query.targets.len() < query.sources.len();
        let usual = if few_targets { Side::Targets } else { Side::Sources };
        let race = self.race(bits, query, query.sources, side.unwrap_or(usual));
        let cost = bits.cost(&race, side.is_some(), watch);
        watch.move_visits(swap_for(query.grid));
        cost.map(|cost| cost as f64)
    }

    pub fn nearest(
        &mut self,
        bits: &mut Bits,
        query: &Query<'_>,
        watch: &mut impl Watch,
    ) -> Option<Route> {
        let route = self.route(bits, query, watch);
        watch.move_visits(swap_for(query.grid));
        route
    }

    /// Bits carry no names: a race tells which goals it reached first, but not from which start.
    /// So a race backwards picks among several sources, and one forwards among several targets.
    fn route(
        &mut self,
        bits: &mut Bits,
        query: &Query<'_>,
        watch: &mut impl Watch,
    ) -> Option<Route> {
        let (Query { sources, targets, .. }, swap) = (*query, swap_for(query.grid));
        // The cost, the first of the goals that was reached, and the cells from there back.
        let mut run = |starts: &[Cell], side: Side, goals: &[Cell]| {
            let race = self.race(bits, query, starts, side);
            let cost = bits.run::<true>(&race, watch)? as f64;
            let goal = goals.iter().position(|&cell| bits.has_reached(&race, swap(cell)))?;
            let cells = bits.retrace(&race, swap(goals[goal])).into_iter().map(swap);
            Some((cost, goal, cells.collect::<Vec<_>>()))
        };
        let mut source = 0;
        if sources.len() != 1 {
            let (cost, winner, cells) = run(sources, Side::Targets, sources)?;
            source = winner;
            if targets.len() == 1 {
                return Some(Route { cost, cells, source, target: 0 });
            }
        }
        let (cost, target, mut cells) = run(&sources[source..=source], Side::Sources, targets)?;
        cells.reverse();
        Some(Route { cost, cells, source, target })
    }

    fn race<'a>(
        &'a mut self,
        bits: &Bits,
        query: &Query<'a>,
        sources: &[Cell],
        side: Side,
    ) -> Race<'a> {
        let Grid { shape, costs: Costs::Small(costs), bits: grid, .. } = query.grid else {
            unreachable!("the engine brings only costs of 1 and 2 here");
        };
        let grid = grid.get_or_init(|| BitGrid::from_costs(bits.level, *shape, costs));
        let swap = swap_for(query.grid);
        self.sources.assign(grid.layout, sources.iter().copied().map(swap));
        self.targets.assign(grid.layout, query.targets.iter().copied().map(swap));
        Race::new(grid, &self.sources, &self.targets, side, query.limit)
    }
}

/// Takes a cell of `grid` to its place in the planes, and back.
fn swap_for(grid: &Grid) -> impl Fn(Cell) -> Cell + Copy + use<> {
    let suits = Layout::suits(grid.rows(), grid.cols());
    move |(row, col)| if suits { (row, col) } else { (col, row) }
}
