//! One route: A* on tiles.
//!
//! A tile waits at the least of label plus heuristic among its rim cells that fell, and the search
//! ends when that is more than the goal's label.

use std::collections::BTreeMap;

use fearless_simd::Level;

use super::ground::{TileTerrain, steps_raise_labels};
use super::labels::{EncodedLabel, SharedLabels, decode, encode};
use super::queue::{PendingTile, TileQueue};
use super::sweeper::Sweeper;
use super::tiling::{TileId, Tiling};
use super::visit::{VISITS_PER_POLL, observed, pending_at, visit};
use crate::error::Stop;
use crate::query::route::Route;
use crate::query::trace::Observer;
use crate::query::{End, Query};
use crate::search::heuristic::Heuristic;
use crate::terrain::memory::{push, untouched};
use crate::terrain::moves::{STEPS, step_back};
use crate::terrain::shape::Cell;

/// A priority is not summed as a route is, so it may round to more than the route's label. The
/// search goes on past the goal's label by this share, which covers millions of steps.
const ROUNDING: f64 = 1e-9;

/// The search's working memory.
#[derive(Default)]
pub(crate) struct TileRouter {
    labels: Vec<EncodedLabel>,
    queue: TileQueue,
    /// The last search's tiling, and the tiles in which it left labels.
    tiling: Option<Tiling>,
    visited: Vec<TileId>,
    /// For each cell whose label a portal has lowered, the cell before it.
    exits: BTreeMap<Cell, Cell>,
}

impl TileRouter {
    /// The best route from `start` to `goal`, for a query that [`fits`](super::ground::fits). It gives up,
    /// with `None`, if steps vanish beside the goal's label.
    pub fn route(
        &mut self,
        level: Level,
        query: &Query<'_>,
        [start, goal]: [End; 2],
        heuristic: &Heuristic<'_>,
        observer: &mut Observer,
    ) -> Result<Option<Option<Route>>, Stop> {
        let ground = TileTerrain::new(level, query);
        let tiling = ground.tiling;
        self.reset(tiling)?;
        observer.begin(query.backwards);
        observer.visit(start.cell, start.label);
        for task in pending_at(tiling, start.cell, f64::MIN) {
            push(&mut self.visited, task.tile)?;
            self.queue.push(task)?;
        }
        self.labels[tiling.place(start.cell)] = encode(start.label);
        self.search(&ground, query, [start, goal], heuristic, observer)?;

        let label_at = |cell| decode(self.labels[tiling.place(cell)]);
        let label = label_at(goal.cell);
        if label > query.metric.bound.min(f64::MAX) {
            return Ok(Some(None));
        } else if !steps_raise_labels(query, label.abs()) {
            return Ok(None);
        }
        let cells = retrace(query, [start.cell, goal.cell], label_at, &self.exits)?;
        query.route(cells, start.number, goal, label).map(Some)
    }

    fn search(
        &mut self,
        ground: &TileTerrain<'_>,
        query: &Query<'_>,
        [start, goal]: [End; 2],
        heuristic: &Heuristic<'_>,
        observer: &mut Observer,
    ) -> Result<(), Stop> {
        let (labels, mut sweeper) =
            (SharedLabels::new(ground.tiling, &mut self.labels)?, Sweeper::EMPTY);
        let cost_left = |cell| heuristic.cost_left(cell);
        let loosened =
            |label: f64| (label + (label.abs() + start.label.abs()) * ROUNDING).min(f64::MAX);
        let (mut bound, mut visits) = (loosened(query.metric.bound), 0usize);
        while let Some(task) = self.queue.pop().filter(|task| task.priority <= bound) {
            push(&mut self.visited, task.tile)?;
            visits += 1;
            if visits.is_multiple_of(VISITS_PER_POLL) {
                query.cancel.poll()?;
            }
            let wake = |task: PendingTile| {
                if task.priority <= bound { self.queue.push(task) } else { Ok(()) }
            };
            let work = || visit(ground, &labels, &mut sweeper, task, cost_left, wake);
            observed((&labels, task.tile, query.metric.bound), observer, work)?;
            if let Some(label) = sweeper.label_at(task.tile, goal.cell) {
                bound = bound.min(loosened(label + goal.label));
            }
            if !query.has_portals {
                continue;
            }
            let ((top, left), (height, width)) =
                (task.tile.origin(), ground.tiling.extent(task.tile));
            for from in
                query.terrain.portal_cells([top..top + height, left..left + width], query.backwards)
            {
                let Some(label) = sweeper.label_at(task.tile, from).filter(|&it| it <= bound)
                else {
                    continue;
                };
                for (cell, _, cost) in query.portals_from(from) {
                    if labels.lower_one(cell, label + cost) {
                        observer.visit(cell, label + cost);
                        self.exits.insert(cell, from);
                        for task in pending_at(ground.tiling, cell, label + cost + cost_left(cell))
                        {
                            push(&mut self.visited, task.tile)?;
                            self.queue.push(task)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Forgets the last search, in the time that it took, and makes room for `tiling`.
    fn reset(&mut self, tiling: Tiling) -> Result<(), Stop> {
        if let Some(last) = self.tiling.replace(tiling) {
            for tile in self.visited.drain(..) {
                let ((top, left), (height, width)) = (tile.origin(), last.extent(tile));
                for row in top..top + height {
                    self.labels[last.place((row, left))..][..width].fill(encode(f64::INFINITY));
                }
            }
        }
        if self.labels.len() < tiling.shape.cells() {
            self.labels = untouched(tiling.shape.cells())?;
        }
        self.exits.clear();
        self.queue.reset(tiling)
    }
}

/// The cells from `start` to `goal`, found backwards. Of the steps that give a cell its label, it
/// takes the same as last time if it can, so that the route turns seldom.
fn retrace(
    query: &Query<'_>,
    [start, goal]: [Cell; 2],
    label_at: impl Fn(Cell) -> f64,
    exits: &BTreeMap<Cell, Cell>,
) -> Result<Vec<Cell>, Stop> {
    let (terrain, mut cells, mut cell, mut last) = (query.terrain, Vec::new(), goal, 0);
    push(&mut cells, goal)?;
    while cell != start {
        let gives_label = |&step: &usize| {
            let from = step_back(cell, step as u8);
            let weight = terrain.is_open(from).then(|| terrain.step(from, step, query.backwards));
            weight.flatten().is_some_and(|(_, weight)| {
                label_at(from) + weight * query.length(step) <= label_at(cell)
            })
        };
        let mut steps = std::iter::once(last).chain(0..STEPS.len().min(terrain.rule.table.len()));
        // Some step or portal gave the label, and labels only fall.
        (last, cell) = match steps.find(gives_label) {
            Some(step) => (step, step_back(cell, step as u8)),
            None => (last, exits[&cell]),
        };
        push(&mut cells, cell)?;
    }
    cells.reverse();
    Ok(cells)
}
