//! The loop of A*: expand the next state, and relax the steps from it.
//!
//! A state that improves is always queued again, so the order of the queue decides the speed and
//! never the answer.

use super::labels::{IS_EXPANDED, IS_GOAL, Label, Labels, STEP_MASK};
use crate::error::Stop;
use crate::query::cancel::Cancel;
use crate::query::trace::Observer;
use crate::search::arrival::{Arrival, Record};
use crate::search::bucket_queue::BucketQueue;
use crate::search::heuristic::Heuristic;
use crate::search::space::{Space, Step};
use crate::search::task::{Purpose, Task};
use crate::terrain::memory::{insert, push};
use crate::terrain::shape::Cell;

/// How the loop ended.
pub(super) enum Ending {
    Done,
    OverBudget,
    /// It keeps expanding the same states. Where distances are so large that steps vanish in
    /// rounding, the heuristic no longer puts states in the order in which they become final.
    Repeating,
}

pub(super) struct Search<'a, S> {
    pub space: &'a S,
    pub queue: &'a mut BucketQueue,
    pub labels: &'a mut Labels,
    pub record: Record,
    task: &'a Task<'a>,
    heuristic: &'a Heuristic<'a>,
    observer: &'a mut Observer,
    /// On even ground, of two equal steps into a cell the first in the table is kept. A field's routes
    /// then hold their direction for as long as they can.
    orders_steps: bool,
    /// Whether an arrival that only equals a state's distance is worth relaxing.
    pub heeds_ties: bool,
    unreached_goals: usize,
}

impl<'a, S: Space> Search<'a, S> {
    /// A search on fresh labels, which has its starts in the queue.
    pub fn start(
        space: &'a S,
        task: &'a Task<'a>,
        heuristic: &'a Heuristic<'a>,
        (queue, labels): (&'a mut BucketQueue, &'a mut Labels),
        observer: &'a mut Observer,
    ) -> Result<Self, Stop> {
        for goal in &task.goals {
            push(&mut labels.touched, goal.state)?;
            labels.tags[goal.state as usize] = IS_GOAL;
        }
        let orders_steps = task.purpose == Purpose::Field && task.steps.are_even;
        let settles_ties =
            task.purpose != Purpose::Cost && (labels.has_sources || labels.has_lengths);
        let starts = task.starts.iter().map(Arrival::at);
        let priority = |it: Arrival| it.distance + heuristic.cost_left(space.cell(it.state));
        queue.skip_to(starts.clone().map(priority).fold(f64::MAX, f64::min));
        let mut search = Self {
            space,
            queue,
            labels,
            record: Record::new(task),
            task,
            heuristic,
            observer,
            orders_steps,
            heeds_ties: orders_steps || settles_ties,
            unreached_goals: task.goals.len(),
        };
        for start in starts {
            if start.distance <= search.labels.labels[start.state].get() {
                search.relax(start.distance, start, || space.cell(start.state))?;
            }
        }
        Ok(search)
    }

    /// Runs the search, asking the space for each step.
    pub fn by_steps(&mut self, budget: usize) -> Result<Ending, Stop> {
        let space = self.space;
        self.run(
            budget,
            #[inline(always)]
            |search, here| {
                for step in space.steps(here.state, here.distance) {
                    search.take(here, step)?;
                }
                Ok(())
            },
        )
    }

    #[inline(always)]
    pub fn take(&mut self, here: Arrival, step: Step) -> Result<(), Stop> {
        let (next, space) = (here.after(step), self.space);
        let known = self.labels.labels[next.state].get();
        let is_tie = self.heeds_ties && next.distance == known && known < f64::INFINITY;
        if next.distance < known || is_tie {
            self.relax(here.distance, next, || space.cell(next.state))?;
        }
        Ok(())
    }

    /// Runs for at most `budget` expansions, each of which calls `expand`.
    #[inline(always)]
    pub fn run(
        &mut self,
        budget: usize,
        mut expand: impl FnMut(&mut Self, Arrival) -> Result<(), Stop>,
    ) -> Result<Ending, Stop> {
        let mut expansions = 0;
        loop {
            let period = Cancel::PERIOD.min(budget - expansions);
            for _ in 0..period {
                let Some(here) = self.next()? else { return Ok(Ending::Done) };
                self.observer.work(1);
                expand(self, here)?;
            }
            expansions += period;
            self.task.cancel.poll()?;
            if expansions == budget {
                return Ok(Ending::OverBudget);
            } else if self.heuristic.guides() && expansions > 2 * self.labels.touched.len() {
                return Ok(Ending::Repeating);
            }
        }
    }

    /// The next state whose arrival is new, and can still matter.
    #[inline(always)]
    fn next(&mut self) -> Result<Option<Arrival>, Stop> {
        while let Some(state) = self.queue.pop(self.record.to_beat.distance)?.map(|it| it as usize)
        {
            let tag = self.labels.tags[state];
            if tag & IS_EXPANDED != 0 {
                continue;
            }
            self.labels.tags[state] = tag | IS_EXPANDED;
            let here = self.labels.arrival(state);
            // Until a goal is reached, all that is in the queue is within the bound.
            if !self.record.has_route() || self.may_win(here) {
                return Ok(Some(here));
            }
        }
        Ok(None)
    }

    #[inline(never)]
    fn may_win(&self, arrival: Arrival) -> bool {
        let left = self.heuristic.cost_left(self.space.cell(arrival.state));
        Arrival { distance: arrival.distance + left, ..arrival } < self.record.to_beat
    }

    /// Takes a step from a state at distance `from`. It gives the `next` arrival, which is no later
    /// than the best at that state so far.
    #[inline(always)]
    pub fn relax(&mut self, from: f64, next: Arrival, cell: impl Fn() -> Cell) -> Result<(), Stop> {
        let (Arrival { distance, state, .. }, code) = (next, next.code.min(STEP_MASK.into()) as u8);
        let (old, old_tag) = (self.labels.labels[state], self.labels.tags[state]);
        if distance == old.get() && !self.labels.wins_tie(next) {
            // A step that adds nothing could lead round in a circle.
            if self.orders_steps && from < distance && next.source == self.labels.source(state) {
                self.labels.tags[state] = old_tag & !STEP_MASK | code.min(old_tag & STEP_MASK);
            }
            return Ok(());
        }
        let left = if self.heuristic.guides() { self.heuristic.cost_left(cell()) } else { 0.0 };
        if distance + left > self.record.to_beat.distance {
            return Ok(());
        }
        if self.task.purpose != Purpose::Field && old.is_unset() && old_tag & IS_GOAL == 0 {
            push(&mut self.labels.touched, state as u32)?;
        }
        self.labels.labels[state] = Label::new(distance);
        self.labels.tags[state] = old_tag & IS_GOAL | code;
        self.labels.note_ties(next);
        if code == STEP_MASK {
            insert(&mut self.labels.long_codes, state, next.code)?;
        }
        if self.labels.tags[self.space.place(state)] & IS_GOAL != 0 || self.observer.is_on() {
            self.report(state, old.is_unset());
        }
        // A step straight at the goal keeps its priority. Taking it at once runs across open
        // ground instead of filling it. Over free ground, though, the shortest way must go first.
        let is_new = |queue: &BucketQueue| {
            queue.is_in_later_bucket(old.get() + left) && !self.labels.has_lengths
        };
        self.queue.push(distance + left, (next.source, next.length), state as u32, is_new)
    }

    /// Tells the observer of a state's new arrival and, if it is at a goal, lowers the bound.
    #[cold]
    fn report(&mut self, state: usize, is_first: bool) {
        let arrival = self.labels.arrival(state);
        self.observer.visit_from(arrival.source, self.space.cell(state), arrival.distance);
        let Some(&goal) = self.task.goal_at(self.space.place(state)) else { return };
        if self.task.purpose != Purpose::AllGoals {
            return self.record.offer(self.task, arrival, goal);
        }
        self.unreached_goals -= usize::from(is_first);
        if is_first && self.unreached_goals == 0 {
            let goals =
                self.task.goals.iter().map(|it| self.labels.labels[it.state as usize].get());
            self.record.to_beat.distance = goals.fold(f64::MIN, f64::max);
        }
    }
}
