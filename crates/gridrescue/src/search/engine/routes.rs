//! A route on a grid.

use super::state::Engine;
use crate::error::{Error, Stop};
use crate::query::Query;
use crate::query::options::{Method, Options, Side};
use crate::query::route::Route;
use crate::query::trace::Observer;
use crate::search::bit_bfs::CellQuery;
use crate::search::heuristic::Heuristic;
use crate::search::select::{Ground, Kernel, LAST_RESORT, only_ends};
use crate::search::space::cells::{Cells, place_of};
use crate::search::task::Purpose;
use crate::search::{plain, unreachable};
use crate::terrain::bit_grid::BitGrid;
use crate::terrain::moves::{NO_STEP, Offset};

impl Engine {
    /// The best route to a target. For a [`Purpose::Cost`], only its cost holds.
    pub fn route(
        &mut self,
        query: &Query<'_>,
        options: &Options<'_>,
        heuristic: &Heuristic<'_>,
        purpose: Purpose,
    ) -> Result<Option<Route>, Error> {
        query.cancel.poll()?;
        // A search that is watched does the same work each time, whatever the grid has learned.
        let is_watched = self.observer.is_on() || options.method != Method::Auto;
        let may_reach = unreachable::may_reach(query)?;
        let mut route = None;
        if query.starts().next().is_some()
            && query.goals().any(|goal| is_watched || may_reach(goal.cell))
        {
            let found = self.run_kernel(query, options, heuristic, purpose);
            self.price_visits(query);
            route = found?;
            if route.is_none() && !is_watched {
                unreachable::learn_from(query, &mut self.astar)?;
            }
        }
        Ok(query.or_wall_to_wall(route)?)
    }

    fn run_kernel(
        &mut self,
        query: &Query<'_>,
        options: &Options<'_>,
        heuristic: &Heuristic<'_>,
        purpose: Purpose,
    ) -> Result<Option<Route>, Error> {
        if query.has_turns {
            return self.route_with_turns(query, options.method, heuristic, purpose);
        }
        let (ground, mut attempts) =
            (Ground::Grid(query, purpose, heuristic.other_bound.is_some()), 0);
        loop {
            let choice = self.choose(ground, options.method, attempts);
            let (level, observer) = (self.bits.level, &mut self.observer);
            return Ok(match choice.kernel {
                Kernel::Plain(_) => by_textbook(query, options, observer)?,
                Kernel::Bits => self.by_bits(query, purpose, options.side)?,
                Kernel::Jumps => self.jps.nearest(level, query, heuristic, observer)?,
                Kernel::Tiles => {
                    let ends = only_ends(query).expect("tiles fit");
                    let Some(route) = self.tiles.route(level, query, ends, heuristic, observer)?
                    else {
                        attempts = LAST_RESORT;
                        continue;
                    };
                    route
                }
                _ => {
                    let (cells, guide) = (&Cells::new(query), (heuristic, choice.budget));
                    let Some(record) =
                        self.astar.search_grid(cells, &cells.task(purpose)?, guide, observer)?
                    else {
                        attempts += 1;
                        continue;
                    };
                    finished(query, record.route(cells, |state| self.astar.best(state))?, None)?
                }
            });
        }
    }

    fn by_bits(
        &mut self,
        query: &Query<'_>,
        purpose: Purpose,
        side: Option<Side>,
    ) -> Result<Option<Route>, Stop> {
        let Query { terrain, sources, targets, cancel, .. } = *query;
        let make = || BitGrid::from_costs(self.bits.level, terrain.shape, terrain.costs.bytes());
        let grid = &terrain.forms.bits.get_or_make(make)?;
        let cells = CellQuery { grid, sources, targets, limit: query.metric.bound, cancel };
        let route = if purpose == Purpose::Cost {
            let label = self.bits.cost_between(&cells, side, &mut self.observer)?;
            label.map(|label| Route::new(label as f64, Vec::new(), 0, 0))
        } else {
            self.bits.route(&cells, &mut self.observer)?
        };
        Ok(route
            .and_then(|it| Some(Route { cost: query.total(it.cost, it.source, it.target)?, ..it })))
    }
}

fn by_textbook(
    query: &Query<'_>,
    options: &Options<'_>,
    observer: &mut Observer,
) -> Result<Option<Route>, Error> {
    // The end with fewer cells has the smaller frontier.
    let few_targets = query.targets.len() < query.sources.len();
    let backwards = options.side.map_or(few_targets, |side| side == Side::Targets);
    let asked = &if backwards { query.reversed() } else { *query };
    let (cells, heuristic) = (&Cells::new(asked), &Heuristic::of(asked));
    let (best, record) =
        plain::search(options.method, cells, &cells.task(Purpose::Route)?, heuristic, observer)?;
    let mut route = record.route(cells, |state| best[state])?;
    if let Some(Route { cost, cells, source, target, .. }) = route.as_mut().filter(|_| backwards) {
        cells.reverse();
        (*source, *target) = (*target, *source);
        // Floats add up differently backwards, so the route is summed again from its start.
        let starts = query.starts().filter(|it| (it.number, it.cell) == (*source, cells[0]));
        let start = starts.min_by(|a, b| a.label.total_cmp(&b.label));
        *cost = cells.windows(2).fold(start.expect("it is a start").label, |sum, pair| {
            let steps =
                query.steps_from(pair[0]).map(|it| (it.0, it.2)).chain(query.links_from(pair[0]));
            sum + steps
                .filter(|it| it.0 == pair[1])
                .fold(f64::INFINITY, |least, it| least.min(it.1))
        });
    }
    Ok(finished(query, route, None)?)
}

/// A search's route, whose cost is still a label, in the caller's terms. Where it matters, the unit ends
/// with this `heading`.
pub(super) fn finished(
    query: &Query<'_>,
    route: Option<Route>,
    heading: Option<Offset>,
) -> Result<Option<Route>, Stop> {
    let Some(Route { cost, cells, source, target, .. }) = route else { return Ok(None) };
    // On a narrow grid that wraps, several steps may lead from the last cell to a target on a wall.
    let is_ahead = |step| {
        step == NO_STEP
            || heading.is_none_or(|it| it == query.terrain.rule.travel(place_of(step), true))
    };
    let goals = query
        .goals()
        .filter(|it| (it.number, Some(&it.cell)) == (target, cells.last()) && is_ahead(it.step));
    let goal = goals.min_by(|a, b| a.label.total_cmp(&b.label));
    query.route(cells, source, goal.expect("the route ends at a goal"), cost)
}
