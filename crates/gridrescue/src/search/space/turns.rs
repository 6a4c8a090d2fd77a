//! A turn costs something, so a route must remember its heading.
//!
//! ```text
//! state = | cell | heading |
//! ```
//!
//! The headings are the grid's moves, and the direction that the unit faces at first. A turn costs its
//! angle, so it can be made in parts. From a state there are therefore just three steps, however many
//! moves there are: ahead, and on the spot to the next heading on either side.

use super::cells::{Cells, place_of};
use super::{Space, Step};
use crate::error::Stop;
use crate::query::{End, Query};
use crate::search::task::{Purpose, StepCosts, Task, Terminal};
use crate::terrain::memory::collect;
use crate::terrain::moves::{BY_LINK, NO_STEP, Offset};
use crate::terrain::shape::Cell;

/// The codes of a turn clockwise, and of one the other way. All others are those of [`Cells`].
pub(crate) const TURNS: [u32; 2] = [BY_LINK as u32 - 2, BY_LINK as u32 - 1];

pub(crate) struct Turns<'a> {
    cells: &'a Cells<'a>,
    /// In the order of the table of moves.
    headings: Vec<Heading>,
    bits: u32,
}

struct Heading {
    travel: Offset,
    /// The next heading each way round, and what the turn to it costs.
    beside: [(usize, f64); 2],
}

impl<'a> Turns<'a> {
    pub fn new(cells: &'a Cells<'a>) -> Result<Self, Stop> {
        let (Query { terrain, backwards, facing, .. }, rule) =
            (*cells.query, &cells.query.terrain.rule);
        let mut all: Vec<_> =
            (0..rule.table.len()).map(|place| rule.travel(place, backwards)).collect();
        all.extend(facing.filter(|facing| !all.contains(facing)));
        let rank = |at: usize| (rule.bearing(all[at]).to_bits(), at);
        let circle =
            Vec::from_iter(std::collections::BTreeSet::from_iter((0..all.len()).map(rank)));
        let heading = |at: usize| {
            let own = circle.partition_point(|&it| it < rank(at));
            let beside = [1, all.len() - 1].map(|by| circle[(own + by) % all.len()].1);
            Heading { travel: all[at], beside: beside.map(|it| (it, rule.turn(all[at], all[it]))) }
        };
        let bits = all.len().next_power_of_two().ilog2();
        u32::try_from((terrain.shape.len() as u64) << bits).map_err(|_| Stop::TooManyStates)?;
        Ok(Self { cells, headings: (0..all.len()).map(heading).collect(), bits })
    }

    /// The states of a cell, by the index that [`Cells`] gives it.
    pub fn states(&self, index: usize) -> std::ops::Range<usize> {
        index << self.bits..(index << self.bits) + self.headings.len()
    }

    #[inline(always)]
    pub fn split(&self, state: usize) -> (usize, usize) {
        (state >> self.bits, state & ((1 << self.bits) - 1))
    }

    /// The way that the unit faces in `state`.
    pub fn travel(&self, state: usize) -> Offset {
        self.headings[self.split(state).1].travel
    }

    /// Whether a search may end in `state`. Backwards, it ends with the unit as it faces at first.
    pub fn may_end_in(&self, state: usize) -> bool {
        let Query { backwards, facing, .. } = *self.cells.query;
        !backwards || facing.is_none_or(|it| it == self.travel(state))
    }

    /// The query's ends as states. Only a search that runs forwards has goals.
    pub fn task(&self, purpose: Purpose) -> Result<Task<'a>, Stop> {
        let (query, plain) = (self.cells.query, self.cells.task(purpose)?);
        let states = |(end, terminal): (End, Terminal), backwards: bool| {
            // A step from or to a wall fixes the heading.
            let by_wall = (end.step != NO_STEP)
                .then(|| query.terrain.rule.travel(place_of(end.step), backwards));
            let travel = by_wall.or(query.facing.filter(|_| !backwards));
            let turn = by_wall.filter(|_| !backwards).map_or(0.0, |it| query.first_turn(it));
            let states = self.states(terminal.state as usize).zip(&self.headings);
            let states = states.filter(move |it| travel.is_none_or(|travel| travel == it.1.travel));
            states.map(move |it| Terminal {
                state: it.0 as u32,
                distance: terminal.distance + turn,
                ..terminal
            })
        };
        let with_terminal = |end: End| (end, self.cells.terminal(end));
        let starts =
            collect(query.starts().map(with_terminal).flat_map(|it| states(it, query.backwards)))?;
        let goals = query.goals().take_while(|_| purpose.has_goals()).map(with_terminal);
        let goals = collect(goals.flat_map(|it| states(it, true)))?;
        let steps = with_turns(plain.steps, self.headings.iter().map(|it| it.beside[0].1));
        Ok(Task {
            backwards: query.backwards,
            ..Task::new(purpose, [starts, goals], steps, plain.bound, query.cancel)
        })
    }
}

/// What holds for some `plain` steps together with `turns` of these costs.
pub(super) fn with_turns(
    plain: StepCosts,
    mut turns: impl Iterator<Item = f64> + Clone,
) -> StepCosts {
    StepCosts {
        low: turns.clone().fold(plain.low, f64::min).max(plain.low / 4.0),
        most: turns.clone().fold(plain.most, f64::max),
        some_are_free: plain.some_are_free
            || turns.clone().any(|it| it <= plain.most * f64::EPSILON),
        are_whole: plain.are_whole && turns.all(|it| it.fract() == 0.0),
        ..StepCosts::default()
    }
}

impl Space for Turns<'_> {
    fn len(&self) -> usize {
        self.cells.len() << self.bits
    }

    #[inline(always)]
    fn cell(&self, state: usize) -> Cell {
        self.cells.cell(state >> self.bits)
    }

    #[inline(always)]
    fn steps(&self, state: usize, _: f64) -> impl Iterator<Item = Step> {
        let ((index, heading), query, cell) =
            (self.split(state), self.cells.query, self.cell(state));
        let ahead = query.terrain.rule.table.get(heading).and_then(|entry| {
            let (next, weight) = query.terrain.step(cell, heading, query.backwards)?;
            Some(self.cells.step(index, (next, entry.code, weight * query.metric.length(entry))))
        });
        let turn = |way: usize| {
            let (to, cost) = self.headings[heading].beside[way];
            Step { to: state - heading + to, cost, length: 0.0, code: TURNS[way] }
        };
        let keeping_heading = move |step: Step| Step { to: step.to << self.bits | heading, ..step };
        let ahead = ahead.map_or(Step { cost: f64::INFINITY, ..turn(0) }, keeping_heading);
        [turn(0), turn(1), ahead]
            .into_iter()
            .chain(self.cells.links(index, cell).map(keeping_heading))
    }

    fn before(&self, state: usize, code: u32) -> usize {
        let (index, heading) = self.split(state);
        match TURNS.iter().position(|&it| it == code) {
            Some(way) => state - heading + self.headings[heading].beside[1 - way].0,
            None => self.cells.before(index, code) << self.bits | heading,
        }
    }
}
