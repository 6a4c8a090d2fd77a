//! Routes on even ground: jump point search (Harabor and Grastien, 2011 and 2014).
//!
//! Where every cell costs the same, the steps of a route can be reordered freely, so it is enough
//! to try the routes that take their diagonal steps as early as they can. Such a route turns only
//! from a diagonal onto one of its two straights, or round the end of a wall:
//!
//! ```text
//! # # # ↑ ↗
//! → → → * →      `*` is a jump point: only it goes into the queue of A*
//! ```
//!
//! With four moves, the vertical steps play the part of the diagonal ones (Baum, 2025).
//!
//! That argument looks no further than a cell's neighbours. So a few dearer cells do no harm, and nor do
//! portals: jumps stop at them, and there the search takes single steps.

mod jumps;
mod points;

use fearless_simd::Level;

use super::bucket_queue::BucketQueue;
use super::heuristic::Heuristic;
use crate::error::Stop;
use crate::query::Query;
use crate::query::cancel::Cancel;
use crate::query::route::Route;
use crate::query::trace::Observer;
use crate::terrain::moves::NO_STEP;
use crate::terrain::scan::FEW;
use crate::terrain::shape::{Cell, Shape};
use jumps::{BATCH, Found, Jump, Jumps, MAX_LINKS};
use points::{JumpPoint, Points};

/// Whether jumps can answer the query. They skip the routes that tie, so there must be no other
/// source or target to tie with.
pub(super) fn fits(query: &Query<'_>) -> bool {
    let (range, rule) = (query.terrain.range, &query.terrain.rule);
    let longest = query.length(rule.table.len() - 1).max(query.length(0));
    let is_a_triangle = || {
        let [down, right, diagonal] = [1, 3, 7].map(|place| query.length(place));
        down.max(right) < diagonal && diagonal < down + right
    };
    // Beside the largest label, a step must still count.
    let largest = || range.most * longest + query.starts().map(|it| it.label.abs()).sum::<f64>();
    (query.sources.len(), query.targets.len(), query.has_wall_ends) == (1, 1, false)
        && query.terrain.links.len() <= MAX_LINKS
        && range.dear_cells <= query.terrain.shape.cells() / FEW
        && (!rule.has_eight_moves() || is_a_triangle())
        && largest() < range.least * query.length(0).min(query.length(2)) * 1e9
}

/// The search's working memory.
#[derive(Default)]
pub(super) struct Jps {
    /// It holds places in `points`.
    queue: BucketQueue,
    points: Points,
    found: Option<Found>,
}

impl Jps {
    pub fn nearest(
        &mut self,
        level: Level,
        query: &Query<'_>,
        heuristic: &Heuristic<'_>,
        observer: &mut Observer,
    ) -> Result<Option<Route>, Stop> {
        let (terrain, source, target) = (query.terrain, query.sources[0], query.targets[0]);
        let (shape, range) = (terrain.shape, terrain.range);
        let scan = terrain
            .forms
            .block_scan
            .get_or_make(|| terrain.new_block_scan(&|| query.cancel.poll()))?;
        // If the route is likely to miss all dear cells, it is first sought as if there were none.
        // That needs a heuristic that has not counted them.
        let steps = source.0.abs_diff(target.0).max(source.1.abs_diff(target.1));
        let mut heeds_dear_cells = heuristic.other_bound.is_some()
            || query.has_portals
            || range.dear_cells.saturating_mul(steps) > shape.cells() / 2;
        loop {
            let (Self { queue, points, found }, bound) =
                (&mut *self, query.metric.bound.min(f64::MAX));
            let jumps = &Jumps::new(level, query, &scan, heeds_dear_cells);
            let search =
                Search { queue, points, query, jumps, heuristic, shape, target, bound, end: None };
            let Some(end) = search.run(found.get_or_insert_default(), observer)? else {
                return Ok(None);
            };
            let cells = self.points.retrace(end, terrain.rule.has_eight_moves())?;
            let is_dear = |&cell: &Cell| terrain.costs.get(shape.index(cell)) > range.least;
            if heeds_dear_cells || terrain.is_even() || !cells.iter().any(is_dear) {
                let goal = query.goals().next().expect("the target is open");
                return query.route(cells, 0, goal, end.label);
            }
            heeds_dear_cells = true;
        }
    }
}

/// A* over the jump points.
struct Search<'a> {
    queue: &'a mut BucketQueue,
    points: &'a mut Points,
    query: &'a Query<'a>,
    jumps: &'a Jumps<'a>,
    heuristic: &'a Heuristic<'a>,
    shape: Shape,
    target: Cell,
    /// No priority above this matters: first the limit, then just below the cheapest route found.
    bound: f64,
    end: Option<JumpPoint>,
}

impl Search<'_> {
    /// The target's jump point, if it can be reached.
    fn run(
        mut self,
        found: &mut Found,
        observer: &mut Observer,
    ) -> Result<Option<JumpPoint>, Stop> {
        let (query, source) = (self.query, self.query.sources[0]);
        observer.begin(query.backwards);
        let label = query.metric.start_label(query.start_cost(0));
        let step = self.jumps.costs[0].min(self.jumps.costs[2]);
        self.points.clear(self.shape)?;
        // Wider buckets are quicker on game maps, and narrower ones among scattered walls. With four moves,
        // priorities are two steps apart.
        let width = if query.terrain.rule.has_eight_moves() { 0.6 } else { 2.0 } * step;
        self.queue.reset(label, width, 500.0 * width);
        self.queue.skip_to(label + self.heuristic.cost_left(source));
        let cell = (source.0 as u32, source.1 as u32);
        self.relax(Jump { label, cell, parent: u32::MAX, last_step: NO_STEP }, observer)?;

        // Several points are expanded before any jump is relaxed, so that the memory for all their
        // jumps is fetched at once.
        let (mut batch, mut batches) = ([Default::default(); BATCH], 0_usize);
        // With four moves so many routes tie that it is better to follow one.
        let size = if query.terrain.rule.has_eight_moves() { BATCH } else { 1 };
        while let count @ 1.. = self.next_batch(&mut batch[..size])? {
            observer.work(count);
            let jumps = self.jumps.from(&batch[..count], found);
            jumps.iter().for_each(|jump| self.points.prefetch(jump.cell));
            for &jump in jumps {
                self.relax(jump, observer)?;
            }
            batches += 1;
            // One expansion can scan a great many cells.
            if batches.is_multiple_of(Cancel::PERIOD / 64) {
                query.cancel.poll()?;
            }
        }
        Ok(self.end)
    }

    /// Takes points that can still matter from one bucket of the queue, and says how many.
    #[inline(always)]
    fn next_batch(&mut self, batch: &mut [(JumpPoint, u32)]) -> Result<usize, Stop> {
        let mut count = 0;
        while count == 0 || (count < batch.len() && self.queue.has_unsorted()) {
            let Some(place) = self.queue.pop(self.bound)? else { break };
            let point = self.points.list[place as usize];
            self.points.list[place as usize].directions = 0;
            let matters = self.end.is_none()
                || point.label + self.heuristic.cost_left(point.cell()) <= self.bound;
            batch[count] = (point, place);
            count += usize::from(matters && point.directions != 0);
        }
        Ok(count)
    }

    #[inline(always)]
    fn relax(&mut self, jump: Jump, observer: &mut Observer) -> Result<(), Stop> {
        let Jump { label, cell, parent, last_step } = jump;
        let mut point =
            JumpPoint { label, cell, parent, directions: 0, by_portal: last_step == NO_STEP };
        let (old, priority) =
            (self.points.place_of(cell), label + self.heuristic.cost_left(point.cell()));
        if old.is_some_and(|place| self.points.list[place as usize].label <= label)
            || priority > self.bound
        {
            return Ok(());
        }
        point.directions = self.jumps.directions(point.cell(), last_step);
        observer.visit(point.cell(), label);
        if point.cell() == self.target {
            (self.bound, self.end) = (label.next_down(), Some(point));
        }
        if let Some(place) = old {
            self.points.list[place as usize] = point;
            return self.queue.push(priority, (0, 0.0), place, |_| false);
        }
        let place = self.points.add(point)?;
        self.queue.push(priority, (0, 0.0), place, |_| true)
    }
}
