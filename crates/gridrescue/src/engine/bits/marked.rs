//! Puts a query on a [`Grid`] to the bit kernel, and settles its ties.

use super::{BitGrid, Bits, Plane, Race};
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
        bits.cost(&race, side.is_some(), watch).map(|cost| cost as f64)
    }

    /// Bits carry no names: a race tells which goals it reached first, but not from which start.
    /// So a race backwards picks among several sources, and one forwards among several targets.
    pub fn nearest(
        &mut self,
        bits: &mut Bits,
        query: &Query<'_>,
        watch: &mut impl Watch,
    ) -> Option<Route> {
        let Query { sources, targets, .. } = *query;
        let mut source = 0;
        if sources.len() != 1 {
            let race = self.race(bits, query, sources, Side::Targets);
            let cost = bits.run::<true>(&race, watch)? as f64;
            source = sources.iter().position(|&cell| bits.has_reached(&race, cell))?;
            if targets.len() == 1 {
                return Some(Route {
                    cost,
                    cells: bits.retrace(&race, sources[source]),
                    source,
                    target: 0,
                });
            }
        }
        let race = self.race(bits, query, &sources[source..=source], Side::Sources);
        let cost = bits.run::<true>(&race, watch)? as f64;
        let target = targets.iter().position(|&cell| bits.has_reached(&race, cell))?;
        let mut cells = bits.retrace(&race, targets[target]);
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
        self.sources.assign(grid.layout, sources);
        self.targets.assign(grid.layout, query.targets);
        Race::new(grid, &self.sources, &self.targets, side, query.limit)
    }
}
