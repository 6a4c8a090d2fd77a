//! A grid's query as a space. A state is a cell's index in the padded array, and a cost is a label.
//!
//! A move's code is its byte. A link's is [`BY_LINK`] plus the index of the cell that it leaves.

use super::{Space, Step};
use crate::error::Stop;
use crate::query::field::Field;
use crate::query::{End, Query};
use crate::search::task::{Purpose, StepCosts, Task, Terminal};
use crate::terrain::memory::{collect, insert};
use crate::terrain::moves::{BY_LINK, FIRST_LISTED, NO_STEP, opposite};
use crate::terrain::shape::Cell;

pub(crate) struct Cells<'a> {
    pub query: &'a Query<'a>,
    has_free_steps: bool,
}

impl<'a> Cells<'a> {
    pub fn new(query: &'a Query<'a>) -> Self {
        let has_free_link = query
            .terrain
            .links
            .all(false)
            .any(|(_, cost)| cost <= query.terrain.range.total * f64::EPSILON);
        Self { query, has_free_steps: query.has_free_steps() || has_free_link }
    }

    /// The query's ends as states.
    pub fn task(&self, purpose: Purpose) -> Result<Task<'a>, Stop> {
        let Query { terrain, metric, backwards, cancel, .. } = *self.query;
        let terminal = |end| self.terminal(end);
        let starts = collect(self.query.starts().map(terminal))?;
        let goals = collect(self.query.goals().take_while(|_| purpose.has_goals()).map(terminal))?;
        let (range, rule) = (terrain.range, &terrain.rule);
        let per_length = self.query.length(0) / rule.table[0].length;
        let links = || terrain.links.all(false).map(|(_, cost)| cost);
        let steps = StepCosts {
            // A few very cheap cells must not count.
            low: range.least.max(range.typical / 32.0) * rule.shortest * per_length,
            most: range.most * rule.longest * per_length,
            some_are_free: self.has_free_steps,
            are_whole: self.query.has_unit_steps()
                && links().all(|it| it.fract() == 0.0 && it <= 255.0),
            are_even: terrain.is_even(),
            has_hubs: false,
        };
        Ok(Task { backwards, ..Task::new(purpose, [starts, goals], steps, metric.bound, cancel) })
    }

    pub fn terminal(&self, end: End) -> Terminal {
        Terminal {
            state: self.query.terrain.shape.index(end.cell) as u32,
            number: end.number as u32,
            distance: end.label,
            length: if [NO_STEP, BY_LINK].contains(&end.step) {
                0.0
            } else {
                self.length(end.step)
            },
        }
    }

    /// The [`Step::length`] of the move with this code.
    pub fn length(&self, code: u8) -> f64 {
        let rule = &self.query.terrain.rule;
        if self.has_free_steps { rule.exact_length(&rule.table[place_of(code)]) } else { 0.0 }
    }

    /// The step from `state` to a `cell` by the move with this `byte`, or by a link.
    #[inline(always)]
    pub fn step(&self, state: usize, (cell, byte, cost): (Cell, u8, f64)) -> Step {
        let (code, like) = if byte == BY_LINK { (state as u32, 0) } else { (0, byte) };
        let to = self.query.terrain.shape.index(cell);
        Step { to, cost, length: self.length(like), code: code + u32::from(byte) }
    }

    #[inline(always)]
    pub fn links(&self, state: usize, cell: Cell) -> impl Iterator<Item = Step> {
        self.query.links_from(cell).map(move |(to, cost)| self.step(state, (to, BY_LINK, cost)))
    }
}

/// Notes in a field where the step with this `code` into `state` came from, if it is a link.
pub(crate) fn note_link(field: &mut Field, state: usize, code: u32) -> Result<(), Stop> {
    let Some(from) = code.checked_sub(BY_LINK.into()) else { return Ok(()) };
    insert(&mut field.links, (0, field.shape.cell(state)), (0, field.shape.cell(from as usize)))
}

/// The place in the table of the move with this byte.
#[inline(always)]
pub(crate) fn place_of(byte: u8) -> usize {
    byte.checked_sub(FIRST_LISTED).unwrap_or(byte).into()
}

impl Space for Cells<'_> {
    fn len(&self) -> usize {
        self.query.terrain.shape.len()
    }

    #[inline(always)]
    fn cell(&self, state: usize) -> Cell {
        self.query.terrain.shape.cell(state)
    }

    #[inline(always)]
    fn steps(&self, state: usize, _: f64) -> impl Iterator<Item = Step> {
        let cell = self.cell(state);
        self.query
            .steps_from(cell)
            .map(move |it| self.step(state, it))
            .chain(self.links(state, cell))
    }

    fn before(&self, state: usize, code: u32) -> usize {
        let Query { terrain, backwards, .. } = *self.query;
        code.checked_sub(BY_LINK.into()).map(|from| from as usize).unwrap_or_else(|| {
            let travel = terrain.rule.travel(place_of(code as u8), backwards);
            let before =
                terrain.moved(self.cell(state), if backwards { travel } else { opposite(travel) });
            terrain.shape.index(before.expect("the step led here"))
        })
    }
}
