//! The calendar search's loop: take a cell, and offer its distance to its neighbours.
//!
//! All offers are weighed without a branch, into one bit each; only the few that improve a
//! neighbour are then followed up. A cell that improves is always queued again, so the order of
//! the queue decides the speed and never the answer.

use super::aim::Aim;
use super::marks::{self, IS_EXPANDED, IS_TARGET, Marks, Nearness, SOURCE_SHIFT};
use super::queue::Queue;
use super::{OutOfTurns, Ties, day_width};
use crate::cost::Costs;
use crate::moves::{NO_STEP, STEPS};
use crate::query::Query;
use crate::trace::Watch;
use crate::{Cell, Moves};

/// A cost as the grid stores it.
trait Stored: Copy {
    /// Infinite for a wall.
    fn cost(self) -> f64;
    fn is_open(self) -> bool;
}

impl Stored for u8 {
    #[inline(always)]
    fn cost(self) -> f64 {
        static COSTS: [f64; 256] = {
            let (mut costs, mut byte) = ([f64::INFINITY; 256], 1);
            while byte < 256 {
                costs[byte] = byte as f64;
                byte += 1;
            }
            costs
        };
        COSTS[usize::from(self)]
    }

    #[inline(always)]
    fn is_open(self) -> bool {
        self != 0
    }
}

impl Stored for f64 {
    #[inline(always)]
    fn cost(self) -> f64 {
        self
    }

    #[inline(always)]
    fn is_open(self) -> bool {
        self < f64::INFINITY
    }
}

pub(super) struct Search<'a, A> {
    query: &'a Query<'a>,
    queue: &'a mut Queue,
    marks: &'a mut Marks,
    aim: A,
    diagonal: f64,
    ties: Ties,
    /// No priority above this matters: first the limit, then the cheapest route found.
    bound: f64,
    /// At the bound itself, only sources below this one can still win.
    rival: u32,
}

/// A way into a cell.
struct Offer {
    index: usize,
    cell: Cell,
    nearness: Nearness,
    source: u32,
    step: u32,
}

impl<'a, A: Aim> Search<'a, A> {
    pub fn new(
        query: &'a Query<'a>,
        queue: &'a mut Queue,
        marks: &'a mut Marks,
        aim: A,
        diagonal: f64,
        ties: Ties,
    ) -> Self {
        let bound = if A::AIMED { query.loose_limit() } else { query.limit };
        Self { query, queue, marks, aim, diagonal, ties, bound, rival: u32::MAX }
    }

    pub fn run(mut self, turns: usize, watch: &mut impl Watch) -> Result<(), OutOfTurns> {
        self.start(watch);
        match (&self.query.grid.costs, self.query.grid.moves()) {
            (Costs::Small(costs), Moves::Four) => self.explore::<_, 4>(costs, turns, watch),
            (Costs::Small(costs), _) => self.explore::<_, 8>(costs, turns, watch),
            (Costs::Real(costs), Moves::Four) => self.explore::<_, 4>(costs, turns, watch),
            (Costs::Real(costs), _) => self.explore::<_, 8>(costs, turns, watch),
        }
    }

    fn start(&mut self, watch: &mut impl Watch) {
        let Query { grid, sources, .. } = *self.query;
        let rise = (grid.spread.most + grid.spread.least) * self.diagonal;
        self.queue.reset(day_width(self.query, A::AIMED), rise);
        for (source, &cell) in sources.iter().enumerate() {
            let index = grid.shape.index(cell);
            let nearness = marks::nearness(self.query.start_cost(source));
            if nearness > self.marks.nearness[index] {
                let (source, step) = (source as u32, NO_STEP.into());
                self.accept(Offer { index, cell, nearness, source, step }, 0.0, watch);
            }
        }
    }

    fn explore<C: Stored, const MOVES: usize>(
        mut self,
        costs: &[C],
        mut turns: usize,
        watch: &mut impl Watch,
    ) -> Result<(), OutOfTurns> {
        let shape = self.query.grid.shape;
        let stride = shape.stride();
        let offsets = STEPS.map(|(down, right)| down * stride as isize + right);
        let cuts_corners = self.query.grid.moves() == Moves::EightCuttingCorners;
        // Among several sources, an equal offer may come from a lower one.
        let tie = u64::from(self.ties == Ties::Settle && self.query.sources.len() > 1);

        while let Some(index) = self.queue.pop(self.bound) {
            let index = index as usize;
            let tag = self.marks.tags[index];
            if tag & IS_EXPANDED != 0 {
                continue;
            }
            self.marks.tags[index] = tag | IS_EXPANDED;
            let (source, distance) =
                (tag >> SOURCE_SHIFT, marks::distance(self.marks.nearness[index]));
            let (row, col) = shape.cell(index);
            let priority = distance + self.aim.least_cost_left((row, col));
            if A::AIMED && priority >= self.bound && (priority > self.bound || source >= self.rival)
            {
                continue;
            }
            turns = turns.checked_sub(1).ok_or(OutOfTurns)?;
            watch.work();

            let (costs, known) =
                (around(costs, index, stride), around(&self.marks.nearness, index, stride));
            let (mut offers, mut better, mut open) = ([0; MOVES], 0, 0);
            for step in 0..MOVES {
                let length = if step < 4 { 1.0 } else { self.diagonal };
                offers[step] = marks::nearness(distance + costs[step].cost() * length);
                better |= u32::from(offers[step] + tie > known[step]) << step;
                open |= u32::from(costs[step].is_open()) << step;
            }
            better &= if MOVES == 4 || cuts_corners { open } else { open & room_for_steps(open) };

            while better != 0 {
                let step = better.trailing_zeros() % MOVES as u32;
                better &= better - 1;
                let (down, right) = STEPS[step as usize];
                let offer = Offer {
                    index: index.wrapping_add_signed(offsets[step as usize]),
                    cell: (row.wrapping_add_signed(down), col.wrapping_add_signed(right)),
                    nearness: offers[step as usize],
                    source,
                    step,
                };
                self.accept(offer, priority, watch);
            }
        }
        Ok(())
    }

    /// Takes an offer that is at least as near as what its cell has, made at priority `from`.
    #[inline(always)]
    fn accept(&mut self, offer: Offer, from: f64, watch: &mut impl Watch) {
        let Offer { index, cell, nearness, source, step } = offer;
        let (old_nearness, old_tag) = (self.marks.nearness[index], self.marks.tags[index]);
        let (distance, left) = (marks::distance(nearness), self.aim.least_cost_left(cell));
        let priority = distance + left;
        if priority > self.bound || (nearness == old_nearness && source >= old_tag >> SOURCE_SHIFT)
        {
            return;
        }
        self.marks.nearness[index] = nearness;
        self.marks.tags[index] = source << SOURCE_SHIFT | (old_tag & IS_TARGET) | step;
        watch.visit(cell, distance);
        if !A::AIMED {
            return self.queue.push(priority, source, index as u32);
        }
        self.marks.touched.push(index as u32);
        if old_tag & IS_TARGET != 0 {
            self.reach_target(distance, source);
        }
        // A step straight at the target keeps its priority. Taking it at once runs across open
        // ground instead of filling it.
        if priority <= from && self.queue.is_after_today(marks::distance(old_nearness) + left) {
            self.queue.push_front(index as u32);
        } else {
            self.queue.push(priority, source, index as u32);
        }
    }

    fn reach_target(&mut self, distance: f64, source: u32) {
        // With several targets, the same source may yet tie at a lower one.
        let rival = match self.ties {
            Ties::Settle => source + u32::from(self.query.targets.len() > 1),
            Ties::Ignore => 0,
        };
        self.rival = if distance < self.bound { rival } else { self.rival.min(rival) };
        self.bound = distance;
    }
}

/// The values of a cell's neighbours, in the order of [`STEPS`].
#[inline(always)]
fn around<T: Copy>(values: &[T], index: usize, stride: usize) -> [T; 8] {
    let rows =
        [index - stride, index, index + stride].map(|middle| &values[middle - 1..middle + 2]);
    STEPS.map(|(down, right)| rows[(down + 1) as usize][(right + 1) as usize])
}

/// Given the open neighbours, the steps that squeeze past no wall; a bit for each of [`STEPS`].
#[inline(always)]
fn room_for_steps(open: u32) -> u32 {
    let (up, down, sides) = (open & 1, open >> 1 & 1, open >> 2 & 0b11);
    0b1111 | (up * sides) << 4 | (down * sides) << 6
}
