//! The costs of many cells of a grid: a field, a range, or a row of a matrix.

use super::state::Engine;
use crate::error::Error;
use crate::query::Query;
use crate::query::field::Field;
use crate::query::options::Options;
use crate::search::astar::AStar;
use crate::search::heuristic::Heuristic;
use crate::search::select::{Ground, Kernel, LAST_RESORT};
use crate::search::space::cells::{Cells, note_link};
use crate::search::task::Purpose;
use crate::search::{canonical, dial, plain, tiles};
use crate::terrain::memory::{collect, push, reserve};
use crate::terrain::moves::BY_LINK;
use crate::terrain::shape::Cell;

const NO_ANGLE: &str = "a field at any angle needs costs above 0, of which none vanishes in rounding beside a distance";

impl Engine {
    pub fn field(&mut self, query: &Query<'_>, options: &Options<'_>) -> Result<Field, Error> {
        let labels = self.labels(query, options, Purpose::Field)?;
        Ok(query.report_field(labels.expect("every kernel gives a field when asked for one"))?)
    }

    /// Each cell within the limit and its cost, in no order.
    pub fn within(
        &mut self,
        query: &Query<'_>,
        options: &Options<'_>,
    ) -> Result<Vec<(Cell, f64)>, Error> {
        let mut with_turns = Vec::new();
        if query.has_turns {
            with_turns = self.reach_with_turns(query, options.method)?;
        } else if let Some(labels) = self.labels(query, options, Purpose::Reach)? {
            let field = query.report_field(labels)?;
            let mut cells = Vec::new();
            for (row, costs) in field.distances.chunks(field.cols().max(1)).enumerate() {
                query.cancel.poll_at_row(row, field.cols())?;
                let mut reached =
                    costs.iter().enumerate().filter(|it| field.source((row, it.0)).is_some());
                reached.try_for_each(|(col, &cost)| push(&mut cells, ((row, col), cost)))?;
            }
            return Ok(cells);
        }
        let mut cells = collect(query.wall_sources().map(|(cell, _, cost)| (cell, cost)))?;
        let shape = query.terrain.shape;
        let plain = self.astar.reached().take_while(|_| !query.has_turns);
        let plain = plain.map(|it| (shape.cell(it.state), it.distance, it.source));
        let may_repeat = query.has_turns || cells.len() > 1;
        let reached = with_turns.into_iter().chain(plain);
        reserve(&mut cells, reached.size_hint().1.unwrap_or(0))?;
        for (count, (cell, label, source)) in reached.enumerate() {
            query.cancel.poll_at_row(count, 8)?;
            let (cost, start_cost) =
                (query.cost_of(label, source as usize), query.start_cost(source as usize));
            if let Some(cost) = query.metric.within_limit(cost, [start_cost, 0.0]) {
                push(&mut cells, (cell, cost))?;
            }
        }
        if may_repeat {
            cells.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
            cells.dedup_by_key(|(cell, _)| *cell);
        }
        Ok(cells)
    }

    /// Fills in the cost from a query's one source to each of its targets.
    pub fn costs_to_all(
        &mut self,
        query: &Query<'_>,
        options: &Options<'_>,
        costs: &mut [f64],
    ) -> Result<(), Error> {
        costs.fill(f64::INFINITY);
        let mut read = |label_at: &dyn Fn(Cell) -> f64| {
            for goal in query.goals() {
                if let Some(cost) =
                    query.total(label_at(goal.cell) + goal.step_label, 0, goal.number)
                {
                    costs[goal.number] = cost.min(costs[goal.number]);
                }
            }
        };
        let ground = Ground::Grid(query, Purpose::AllGoals, false);
        if self.choose(ground, options.method, 0).kernel == Kernel::Tiles {
            read(&tiles::field::labels(self.bits.level, query)?);
        } else if let Some(field) = self.labels(query, options, Purpose::AllGoals)? {
            read(&|cell| field.distances[field.index(cell)]);
        } else {
            read(&|cell| self.astar.best(query.terrain.shape.index(cell)).distance);
        }
        query.wall_to_wall(|cost, _, target| costs[target] = cost.min(costs[target]))?;
        if !(query.has_turns && query.allows_walls) {
            return Ok(());
        }
        // The last step to a wall may need a turn, which a field cannot tell.
        for (target, cost) in costs.iter_mut().enumerate() {
            if !query.terrain.is_open(query.targets[target]) {
                let query = &query.reversed().only_source(target).reversed();
                let route = self.route(query, options, &Heuristic::of(query), Purpose::Cost)?;
                *cost = route.map_or(f64::INFINITY, |route| route.cost);
            }
        }
        Ok(())
    }

    /// The field of labels; or `None` if A* has done all that the `purpose` needs, and holds them.
    fn labels(
        &mut self,
        query: &Query<'_>,
        options: &Options<'_>,
        purpose: Purpose,
    ) -> Result<Option<Field>, Error> {
        query.cancel.poll()?;
        let field = self.run_field_kernel(query, options, purpose);
        self.price_visits(query);
        field
    }

    pub(super) fn run_field_kernel(
        &mut self,
        query: &Query<'_>,
        options: &Options<'_>,
        purpose: Purpose,
    ) -> Result<Option<Field>, Error> {
        if query.has_turns {
            return self.field_with_turns(query, options.method).map(Some);
        }
        let (terrain, cells, none) = (query.terrain, &Cells::new(query), &Heuristic::NONE);
        let mut attempts = 0;
        loop {
            let choice = self.choose(Ground::Grid(query, purpose, false), options.method, attempts);
            let (level, observer) = (self.bits.level, &mut self.observer);
            let settled = match choice.kernel {
                Kernel::Dial => Some(dial::field(level, query, terrain.costs.bytes())?),
                Kernel::Canonical => canonical::field(level, query, terrain.costs.bytes())?,
                Kernel::Rounds | Kernel::Tiles => {
                    // A thread is worth starting for a millisecond or two of work.
                    let threads = options.thread_count(1).min(1 + (terrain.shape.cells() >> 17));
                    let field = match choice.kernel {
                        Kernel::Tiles => tiles::field::field(level, query, threads, observer)?,
                        _ => self.field_in_rounds(query, options)?,
                    };
                    if field.is_some() {
                        return Ok(field);
                    } else if query.any_angle {
                        return Err(Error::Unsupported { cause: NO_ANGLE });
                    }
                    attempts = LAST_RESORT;
                    None
                }
                Kernel::Plain(method) => {
                    let (best, _) =
                        plain::search(method, cells, &cells.task(Purpose::Field)?, none, observer)?;
                    let best =
                        || terrain.shape.all_cells().map(|cell| best[terrain.shape.index(cell)]);
                    let labels = collect(
                        best().map(|it| if it.is_some() { it.distance } else { f64::INFINITY }),
                    )?;
                    let sources = collect(best().map(|it| it.source as i32))?;
                    let steps = collect(best().map(|it| it.code.min(BY_LINK.into()) as u8))?;
                    let mut field = Field::new(terrain.shape, labels, sources, steps);
                    best().try_for_each(|it| note_link(&mut field, it.state, it.code))?;
                    return Ok(Some(field));
                }
                _ if purpose == Purpose::Field => return Ok(Some(AStar::field(cells, observer)?)),
                _ => match self.astar.search_grid(
                    cells,
                    &cells.task(purpose)?,
                    (none, choice.budget),
                    observer,
                )? {
                    Some(_) => return Ok(None),
                    None => None,
                },
            };
            if let Some(field) = settled {
                self.observer.visit_in_order(&field, query.backwards);
                return Ok(Some(field));
            }
            attempts += 1;
        }
    }
}
