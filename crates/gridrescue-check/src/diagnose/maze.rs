//! Floods of a flat maze, for what the [flawed search](crate::cases::flawed) cannot predict.

use std::collections::VecDeque;

use gridrescue::judge::{CaseData, Goal};

use crate::cases::oracle::{Answer, Oracle};
use crate::generate::edit::Edit;

/// A case on one floor, with four moves and no budget. Its cells are numbered in reading order.
pub struct Maze<'a> {
    oracle: &'a Oracle,
    pub case: &'a CaseData,
    sources: Vec<usize>,
    targets: Vec<usize>,
    pub hazards: Vec<usize>,
}

impl<'a> Maze<'a> {
    pub fn new(oracle: &'a Oracle, case: &'a CaseData) -> Option<Self> {
        let spec = oracle.spec();
        if spec.has_floors() || spec.has_budget() || !spec.has_plain_moves() || spec.has_sole_rule()
        {
            return None;
        }
        let read = oracle.case(case).ok()?;
        let has_target = spec.goal.is_cell();
        let targets = if has_target { read.targets() } else { Vec::new() };
        let [sources, targets, hazards] = [read.sources(), targets, read.hazards()]
            .map(|cells| cells.into_iter().map(|(row, col)| row * case.cols + col).collect());
        Some(Self { oracle, case, sources, targets, hazards })
    }

    /// Whether the question is simply the cheapest way to a target.
    pub fn is_plain(&self) -> bool {
        !self.targets.is_empty() && !self.oracle.spec().has_hazards()
    }

    fn cost(&self, at: usize) -> Option<u64> {
        self.oracle.cost(self.case.cells[at])
    }

    /// What a route has paid when it sets out from `at`.
    fn start_cost(&self, at: usize) -> u64 {
        self.cost(at).filter(|_| self.oracle.spec().start_counts).unwrap_or(0)
    }

    fn neighbours(&self, at: usize) -> impl Iterator<Item = usize> {
        let all =
            self.oracle.spec().moves.iter().filter_map(move |&step| self.case.beside(at, step));
        all.filter(|&next| self.cost(next).is_some())
    }

    /// A BFS from `starts`: the cells in the order reached, and the moves to each cell.
    fn flood(
        &self,
        starts: &[usize],
        may_enter: impl Fn(usize, u64) -> bool,
    ) -> (Vec<usize>, Vec<Option<u64>>) {
        let (mut reached, mut labels) = (Vec::new(), vec![None; self.case.cells.len()]);
        let mut queue: VecDeque<_> = starts.iter().map(|&at| (at, 0)).collect();
        starts.iter().for_each(|&at| labels[at] = Some(0));
        while let Some((at, moves)) = queue.pop_front() {
            reached.push(at);
            for next in self.neighbours(at) {
                if labels[next].is_none() && may_enter(next, moves + 1) {
                    labels[next] = Some(moves + 1);
                    queue.push_back((next, moves + 1));
                }
            }
        }
        (reached, labels)
    }

    /// The cost of the dearest among the routes with the fewest moves.
    pub fn dearest_direct(&self) -> Answer {
        let (reached, moves) = self.flood(&self.sources, |_, _| true);
        let mut costs = vec![None; moves.len()];
        for at in reached {
            let before = self.neighbours(at).filter(|&it| moves[it] < moves[at]);
            let dearest = before.filter_map(|before| costs[before]).max();
            costs[at] =
                dearest.map_or(Some(self.start_cost(at)), |cost: u64| Some(cost + self.cost(at)?));
        }
        costs[*self.targets.first()?]
    }

    /// The cells that `moves`, in the letters `UDLR`, lead through from the source.
    pub fn walk(&self, moves: &str) -> Option<Vec<usize>> {
        let mut route = vec![*self.sources.first()?];
        for letter in moves.chars() {
            let step = self.oracle.spec().moves["UDLR".find(letter)?];
            route.push(self.case.beside(route[route.len() - 1], step)?);
        }
        Some(route)
    }

    /// The time to the goal, on ground where every step takes 1. `hazards` spread, and `is_safe`
    /// gets the cell and the time of a step, and the time at which one of them is there, if ever.
    pub fn escape(
        &self,
        hazards: &[usize],
        is_safe: impl Fn(usize, u64, Option<u64>) -> bool,
    ) -> Answer {
        let spec = self.oracle.spec();
        let is_shelter = |at: usize| spec.symbol(self.case.cells[at]).is_some_and(|it| it.safe);
        let (_, lost) = self.flood(hazards, |at, _| !is_shelter(at));
        let may_enter = |at: usize, time| is_shelter(at) || is_safe(at, time, lost[at]);
        let starts: Vec<_> = self.sources.iter().copied().filter(|&at| may_enter(at, 0)).collect();
        let (reached, labels) = self.flood(&starts, may_enter);
        let is_goal = |at: &usize| {
            if self.targets.is_empty() {
                self.case.is_on_edge(*at)
            } else {
                self.targets.contains(at)
            }
        };
        let moves = labels[reached.into_iter().find(is_goal)?]?;
        Some(moves + u64::from(spec.goal == Goal::Outside) + u64::from(spec.start_counts))
    }
}
