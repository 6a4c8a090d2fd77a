//! Routes and fields on a grid with a turn cost.

use super::routes::finished;
use super::state::Engine;
use crate::error::{Error, Stop};
use crate::query::Query;
use crate::query::field::Field;
use crate::query::options::{Method, Options};
use crate::query::route::Route;
use crate::search::arrival::{Arrival, Record};
use crate::search::heuristic::Heuristic;
use crate::search::plain;
use crate::search::select::{Ground, Kernel, LAST_RESORT};
use crate::search::space::Space;
use crate::search::space::axes::Axes;
use crate::search::space::cells::{Cells, place_of};
use crate::search::space::turns::{TURNS, Turns};
use crate::search::task::{Purpose, Task};
use crate::terrain::memory::{collect, filled, insert};
use crate::terrain::moves::{BY_LINK, NO_STEP};
use crate::terrain::shape::Cell;

impl Engine {
    pub(super) fn route_with_turns(
        &mut self,
        query: &Query<'_>,
        method: Method,
        heuristic: &Heuristic<'_>,
        purpose: Purpose,
    ) -> Result<Option<Route>, Error> {
        let cells = &Cells::new(query);
        if let Some(axes) = Axes::new(cells).filter(|_| method == Method::Auto) {
            self.choose(Ground::Grid(query, purpose, false), method, LAST_RESORT);
            return self.route_along_axes(query, &axes, heuristic, purpose);
        }
        let turns = &Turns::new(cells)?;
        let (task, has_landmarks) = (&turns.task(purpose)?, heuristic.other_bound.is_some());
        let ground = Ground::Grid(query, purpose, has_landmarks);
        let found = match self.search_turns(turns, task, (ground, method, 0), heuristic)? {
            Some(found) => found,
            // Far better than the open distance is what would be left if turns were free.
            None => {
                let free = Query { has_turns: false, limit: f64::INFINITY, ..*query };
                let free = free.between((&[], &[]), (query.targets, query.end_costs)).reversed();
                let left = self.unobserved(|it| it.field(&free, &Options::new()))?;
                let least_end = query.end_costs.iter().copied().reduce(f64::min).unwrap_or(0.0);
                let cost_left = |cell| {
                    let cost = left.distances[left.index(cell)];
                    cost - least_end - (cost.abs().min(f64::MAX) + least_end.abs()) * ROUNDING
                };
                let mut guide = *heuristic;
                guide.other_bound = Some(&cost_left);
                self.search_turns(turns, task, (ground, method, 1), &guide)?
                    .expect("it has no budget")
            }
        };
        let mut route = found.record.route(turns, |state| found.best(self, state))?;
        route.iter_mut().for_each(|route| route.cells.dedup());
        Ok(finished(query, route, found.record.end().map(|it| turns.travel(it)))?)
    }

    fn route_along_axes(
        &mut self,
        query: &Query<'_>,
        axes: &Axes<'_>,
        heuristic: &Heuristic<'_>,
        purpose: Purpose,
    ) -> Result<Option<Route>, Error> {
        // Off the target's row and column, a turn is still to come.
        let with_turn = |(row, col): Cell| {
            let (target_row, target_col) = query.targets[0];
            heuristic.cost_left((row, col))
                + if row != target_row && col != target_col { axes.turn_cost } else { 0.0 }
        };
        let mut guide = *heuristic;
        if query.targets.len() == 1 {
            guide.other_bound = Some(&with_turn);
        }
        let record = self.astar.search(
            axes,
            &axes.task(purpose)?,
            (&guide, usize::MAX),
            &mut self.observer,
        )?;
        let mut route =
            record.expect("it has no budget").route(axes, |state| self.astar.best(state))?;
        route.iter_mut().for_each(|route| route.cells.dedup());
        Ok(finished(query, route, None)?)
    }

    /// Each cell within the limit, with its label and its source; some more than once.
    pub(super) fn reach_with_turns(
        &mut self,
        query: &Query<'_>,
        method: Method,
    ) -> Result<Vec<(Cell, f64, u32)>, Error> {
        let cells = &Cells::new(query);
        let turns = &Turns::new(cells)?;
        let found = self.search_all_turns(turns, query, method)?;
        let all = found.plain.iter().copied().filter(|it| it.is_some());
        let all = all.chain(self.astar.reached().take_while(|_| found.plain.is_empty()));
        Ok(collect(all.map(|it| (turns.cell(it.state), it.distance, it.source)))?)
    }

    /// The field of labels, with a layer of steps for each move.
    pub(super) fn field_with_turns(
        &mut self,
        query: &Query<'_>,
        method: Method,
    ) -> Result<Field, Error> {
        let (cells, shape) = (&Cells::new(query), query.terrain.shape);
        let (turns, layers) = (&Turns::new(cells)?, 1 + query.terrain.rule.table.len());
        let found = self.search_all_turns(turns, query, method)?;
        let best = |state| {
            Some(found.best(self, state)).filter(|it| it.is_some() && it.distance < f64::INFINITY)
        };
        let steps = filled(NO_STEP, shape.cells().checked_mul(layers).ok_or(Stop::OutOfMemory)?)?;
        let mut field = Field::new(
            shape,
            filled(f64::INFINITY, shape.cells())?,
            filled(-1, shape.cells())?,
            steps,
        );
        // A start beside a wall has come from that wall.
        let by_walls = query.starts().filter(|it| it.step != NO_STEP).map(|it| {
            (
                (turns.states(shape.index(it.cell)).start + place_of(it.step), it.number as u32),
                it.step,
            )
        });
        let by_walls = std::collections::BTreeMap::from_iter(by_walls);
        for (index, cell) in shape.all_cells().enumerate() {
            let states = turns.states(shape.index(cell));
            let end = states.clone().filter(|&it| turns.may_end_in(it)).filter_map(best).min();
            if let Some(end) = end {
                (field.distances[index], field.sources[index]) = (end.distance, end.source as i32);
            }
            // Past the limit for a unit that must first turn, a cell may yet be on another's route.
            let arrivals = [end].into_iter().chain(states.map(|state| best(state).or(end)));
            for (layer, arrival) in arrivals.take(layers).enumerate() {
                let Some(mut arrival) = arrival else { continue };
                while TURNS.contains(&arrival.code) {
                    arrival = found.best(self, turns.before(arrival.state, arrival.code));
                }
                let step = arrival.code.min(BY_LINK.into()) as u8;
                let by_wall =
                    by_walls.get(&(arrival.state, arrival.source)).filter(|_| step == NO_STEP);
                field.steps[layer * shape.cells() + index] = *by_wall.unwrap_or(&step);
                if step == BY_LINK {
                    let before = turns.before(arrival.state, arrival.code);
                    let layer_before = (1 + turns.split(before).1) % layers;
                    insert(&mut field.links, (layer, cell), (layer_before, turns.cell(before)))?;
                }
            }
        }
        Ok(field)
    }

    fn search_all_turns(
        &mut self,
        turns: &Turns<'_>,
        query: &Query<'_>,
        method: Method,
    ) -> Result<Found, Error> {
        let choice = (Ground::Grid(query, Purpose::Reach, false), method, 1);
        let found =
            self.search_turns(turns, &turns.task(Purpose::Reach)?, choice, &Heuristic::NONE)?;
        Ok(found.expect("it has no budget"))
    }

    /// `None` if the search has used up its budget.
    fn search_turns(
        &mut self,
        turns: &Turns<'_>,
        task: &Task<'_>,
        (ground, method, attempts): (Ground<'_>, Method, usize),
        heuristic: &Heuristic<'_>,
    ) -> Result<Option<Found>, Error> {
        let choice = self.choose(ground, method, attempts);
        if let Kernel::Plain(method) = choice.kernel {
            let (plain, record) =
                plain::search(method, turns, task, heuristic, &mut self.observer)?;
            return Ok(Some(Found { plain, record }));
        }
        let record =
            self.astar.search(turns, task, (heuristic, choice.budget), &mut self.observer)?;
        Ok(record.map(|record| Found { plain: Vec::new(), record }))
    }
}

/// A field adds up its steps from the other end, so it may round to more than a route does.
const ROUNDING: f64 = 1e-12;

struct Found {
    /// The arrivals of a plain search. The tuned one keeps its own.
    plain: Vec<Arrival>,
    record: Record,
}

impl Found {
    fn best(&self, engine: &Engine, state: usize) -> Arrival {
        self.plain.get(state).copied().unwrap_or_else(|| engine.astar.best(state))
    }
}
