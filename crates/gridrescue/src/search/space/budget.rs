//! A route may break so many walls: a copy of the space for each number that it has broken.
//!
//! ```text
//! state = | walls broken | place |
//! ```

use super::{Space, Step};
use crate::error::Stop;
use crate::terrain::shape::Cell;

pub(crate) struct Budget<S, F> {
    /// A space in which breakable walls are open, and whose states are all places.
    inner: S,
    is_breakable: F,
    budget: usize,
    place_bits: u32,
}

impl<S: Space, F: Fn(usize) -> bool> Budget<S, F> {
    pub fn new(inner: S, is_breakable: F, budget: u16) -> Result<Self, Stop> {
        // No route needs to break a wall twice.
        let budget =
            (0..inner.len()).filter(|&place| is_breakable(place)).take(budget.into()).count();
        let layer = inner.len().checked_next_power_of_two();
        let layer =
            layer.filter(|it| it.checked_mul(budget + 1).is_some()).ok_or(Stop::TooManyStates)?;
        Ok(Self { inner, is_breakable, budget, place_bits: layer.ilog2() })
    }
}

impl<S: Space, F: Fn(usize) -> bool> Space for Budget<S, F> {
    fn len(&self) -> usize {
        (self.budget << self.place_bits) + self.inner.len()
    }

    fn cell(&self, state: usize) -> Cell {
        self.inner.cell(self.place(state))
    }

    #[inline(always)]
    fn steps(&self, state: usize, distance: f64) -> impl Iterator<Item = Step> {
        let spent = usize::from(self.spent(state));
        // What entering a plain cell, and a wall, adds to a step's cost and to its state.
        let wall =
            if spent < self.budget { (0.0, 1 << self.place_bits) } else { (f64::INFINITY, 0) };
        let tolls = [(0.0, 0), wall];
        self.inner.steps(self.place(state), distance).map(move |step| {
            let (cost, layer) = tolls[usize::from((self.is_breakable)(step.to))];
            Step {
                to: step.to + (spent << self.place_bits) + layer,
                cost: step.cost + cost,
                ..step
            }
        })
    }

    fn before(&self, state: usize, code: u32) -> usize {
        let place = self.place(state);
        let spent = usize::from(self.spent(state)) - usize::from((self.is_breakable)(place));
        (spent << self.place_bits) + self.inner.before(place, code)
    }

    fn places(&self) -> usize {
        self.inner.len()
    }

    #[inline(always)]
    fn place(&self, state: usize) -> usize {
        state & ((1 << self.place_bits) - 1)
    }

    #[inline(always)]
    fn spent(&self, state: usize) -> u16 {
        (state >> self.place_bits) as u16
    }
}
