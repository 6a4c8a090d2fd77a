//! A plain search for any problem, with one mistake built in. It says what a program with that mistake
//! answers, and so which cases bring the mistake out.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use gridrescue::judge::{CaseData, Goal, Letter, Start};

use super::flaws::{Flaw, Marking, Model, Next};
use super::oracle::{Answer, Oracle, digest};
use crate::generate::edit::Edit;

/// The answer of a program that ends with an index out of range.
pub const CRASH: Answer = Some(u64::MAX);

/// A larger search would take too long for the hundreds of models that are tried.
const MOST_STATES: usize = 40_000;

#[derive(Default)]
pub struct Found {
    pub answer: Answer,
    /// Each cell of a route to the goal, with the way that entered it; the last cell first.
    pub route: Vec<(usize, usize)>,
}

#[derive(Clone, Copy)]
struct Entry {
    cell: usize,
    /// The walls broken, the keys or the heading.
    held: usize,
    /// Whether its row and its column are negative indices.
    is_negative: [bool; 2],
    cost: u64,
    parent: Option<(usize, usize)>,
}

/// It is ordered by its rank alone. Rust's heap then settles ties as GCC's does.
#[derive(Eq)]
struct Waiting {
    rank: [u64; 3],
    index: usize,
}

impl PartialEq for Waiting {
    fn eq(&self, other: &Self) -> bool {
        self.rank == other.rank
    }
}

impl PartialOrd for Waiting {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Waiting {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank.cmp(&other.rank)
    }
}

impl Model {
    /// `None` if the case is too large.
    pub fn search(self, oracle: &Oracle, case: &CaseData) -> Option<Found> {
        let (spec, cells) = (oracle.spec(), case.cells.len());
        let keys = case.cells.iter().fold(0, |all, &it| {
            if let Some(Letter::Key(number)) = oracle.meaning(it) { all | 1 << number } else { all }
        });
        let budget = if spec.has_budget() {
            (case.budget.max(*spec.promises.budget.start()) as usize).min(cells)
        } else {
            0
        };
        let layers = 1 + if spec.turn_cost > 0 { spec.moves.len() } else { budget + keys };
        let states = cells * layers * if matches!(self.flaw, Flaw::Wraps { .. }) { 4 } else { 1 };
        let mut search = Search {
            model: self,
            oracle,
            case,
            keys,
            budget,
            layers,
            burns_at: Vec::new(),
            marks: Vec::new(),
            entries: Vec::new(),
        };
        (states <= MOST_STATES).then(|| {
            (search.marks, search.burns_at) = (vec![u64::MAX; states], search.spread());
            search.run().unwrap_or(Found { answer: CRASH, route: Vec::new() })
        })
    }
}

struct Search<'a> {
    model: Model,
    oracle: &'a Oracle,
    case: &'a CaseData,
    keys: usize,
    budget: usize,
    layers: usize,
    burns_at: Vec<u64>,
    marks: Vec<u64>,
    /// All that were ever queued.
    entries: Vec<Entry>,
}

impl Search<'_> {
    fn offset(&self, way: usize, is_hazard: bool) -> [isize; 3] {
        match self.model.flaw {
            Flaw::Slip { way: lost, instead, of_route, of_hazards }
                if way == lost && if is_hazard { of_hazards } else { of_route } =>
            {
                instead
            }
            Flaw::RightAndDown if self.oracle.spec().moves[way].contains(&-1) => [0; 3],
            _ => self.oracle.spec().moves[way],
        }
    }

    /// When a hazard is on each cell.
    fn spread(&self) -> Vec<u64> {
        let (spec, letters) = (self.oracle.spec(), &self.case.cells);
        let mut queue =
            Vec::from_iter((0..letters.len()).filter(|&at| self.oracle.is_hazard(letters[at])));
        let mut times = vec![u64::MAX; letters.len()];
        queue.iter().for_each(|&at| times[at] = 0);
        let burns = |letter: u8| {
            let is_proof = spec.symbol(letter).is_none_or(|it| {
                it.safe || matches!(it.meaning, Letter::Wall | Letter::Breakable(_))
            });
            !is_proof || self.model.flaw == Flaw::Leak { kind: letter }
        };
        let mut done = 0;
        while let Some(&at) = queue.get(done) {
            for next in
                (0..spec.moves.len()).filter_map(|way| self.case.beside(at, self.offset(way, true)))
            {
                if times[next] == u64::MAX && burns(letters[next]) {
                    times[next] = times[at] + 1;
                    queue.push(next);
                }
            }
            done += 1;
        }
        times
    }

    fn ends(&self) -> [Vec<usize>; 2] {
        let (spec, case) = (self.oracle.spec(), self.case);
        let all = |is_end: &dyn Fn(usize) -> bool| {
            Vec::from_iter(
                (0..case.cells.len())
                    .filter(|&at| is_end(at) && self.oracle.cost(case.cells[at]).is_some()),
            )
        };
        let is_at = |end: Option<(usize, usize)>, at| end == Some((at / case.cols, at % case.cols));
        let sources = all(&|at| match spec.start {
            Start::Letter => self.oracle.is_source(case.cells[at]),
            Start::TopLeft => at == 0,
            Start::Given => is_at(case.source, at),
        });
        let steps_out = |at| {
            (0..spec.moves.len()).any(|way| case.beside(at, self.offset(way, false)).is_none())
        };
        let targets = all(&|at| match spec.goal {
            Goal::Letter => matches!(self.oracle.meaning(case.cells[at]), Some(Letter::Target(_))),
            Goal::BottomRight => at + 1 == case.cells.len(),
            Goal::Given => is_at(case.target, at),
            Goal::Outside if self.model.steps_out => steps_out(at),
            Goal::Edge | Goal::Outside => case.is_on_edge(at),
            Goal::OtherEdge => case.is_on_edge(at) && !sources.contains(&at),
            Goal::AllKeys | Goal::Everywhere => false,
        });
        if self.model.from_target { [targets, sources] } else { [sources, targets] }
    }

    /// `None` for a crash.
    fn run(&mut self) -> Option<Found> {
        let (spec, letters, [sources, targets]) =
            (self.oracle.spec(), &self.case.cells, self.ends());
        let is_shared = matches!(self.model.flaw, Flaw::SharedMarks { .. });
        let facing = spec
            .facing
            .and_then(|(down, right)| spec.moves.iter().position(|&it| it == [0, down, right]));
        let start = |&cell: &usize| {
            let cost = self.oracle.cost(letters[cell]).filter(|_| spec.start_counts).unwrap_or(0);
            Entry {
                cell,
                held: facing.map_or(0, |way| way + 1),
                is_negative: [false; 2],
                cost,
                parent: None,
            }
        };
        let starts = Vec::from_iter(sources.iter().filter(|&&at| self.burns_at[at] > 0).map(start));
        if is_shared {
            starts.iter().for_each(|it| self.marks[it.cell * self.layers] = it.cost);
        }
        let (mut best, mut sum) = (None::<usize>, 0);
        for starts in starts.chunks(if is_shared { 1 } else { starts.len().max(1) }) {
            let first = self.entries.len();
            let end = self.flood(starts, &targets)?;
            best = best.into_iter().chain(end).min_by_key(|&it| self.entries[it].cost);
            sum += self.entries[first..].iter().map(|it| it.cost).max().unwrap_or(0);
        }
        let mut answer =
            best.map(|it| self.entries[it].cost + u64::from(spec.goal == Goal::Outside));
        if spec.goal == Goal::Everywhere {
            let mut times = vec![f64::INFINITY; letters.len()];
            self.entries.iter().for_each(|it| times[it.cell] = times[it.cell].min(it.cost as f64));
            let open = times.iter().zip(letters).filter(|it| self.oracle.cost(*it.1).is_some());
            let last = open.fold(0.0, |last, it| it.0.max(last));
            best = self.entries.iter().position(|it| it.cost as f64 == last);
            answer = last.is_finite().then_some(
                if self.model.flaw == (Flaw::SharedMarks { adds_up: true }) {
                    sum
                } else {
                    last as u64
                },
            );
            if spec.output.has_table() {
                let mut text = String::new();
                spec.output.write_table(&mut text, &times, self.case.cols);
                answer = Some(digest(&text));
            }
        }
        let way_back = std::iter::successors(best, |&it| Some(self.entries[it].parent?.0));
        let route = way_back
            .map(|it| (self.entries[it].cell, self.entries[it].parent.map_or(0, |it| it.1)));
        Some(Found { answer, route: route.collect() })
    }

    /// The entry that gets to the goal, if any; `None` for a crash.
    fn flood(&mut self, starts: &[Entry], targets: &[usize]) -> Option<Option<usize>> {
        let (spec, Model { flaw, marking, order, .. }) = (self.oracle.spec(), self.model);
        let (mut rest, mut number) = (Vec::from_iter(0..spec.moves.len()), order);
        let ways = Vec::from_iter((1..=rest.len()).rev().map(|left| {
            let place = number % left;
            number /= left;
            rest.remove(place)
        }));
        let mut waiting = BinaryHeap::new();
        starts.iter().for_each(|&start| self.push(&mut waiting, start));
        while let Some(Waiting { index, .. }) = waiting.pop() {
            let here = self.entries[index];
            let mark = self.mark(here);
            match marking {
                Marking::OnPop if *mark < u64::MAX => continue,
                Marking::OnPop => *mark = here.cost,
                Marking::Relaxing if *mark < here.cost => continue,
                _ => {}
            }
            let counts = here.is_negative == [false; 2]
                || matches!(flaw, Flaw::Wraps { goal_by_cell: true, .. });
            if (counts && targets.contains(&here.cell))
                || (spec.goal == Goal::AllKeys && here.held == self.keys)
            {
                return Some(Some(index));
            }
            for &way in &ways {
                if let Some(next) = self.moved(here, way)?.and_then(|it| self.entered(it, way)) {
                    self.push(&mut waiting, Entry { parent: Some((index, way)), ..next });
                }
            }
            let letter = self.case.cells[here.cell];
            let is_unheeded = matches!(flaw, Flaw::Unheeded { way, kind } if kind == self.oracle.kind(letter) && way == here.parent.map(|it| it.1));
            if matches!(self.oracle.meaning(letter), Some(Letter::Teleporter(_))) && !is_unheeded {
                for cell in (0..self.case.cells.len()).filter(|&it| self.case.cells[it] == letter) {
                    let apart = [
                        cell / self.case.cols,
                        cell % self.case.cols,
                        here.cell / self.case.cols,
                        here.cell % self.case.cols,
                    ]
                    .map(|it| it as isize);
                    let leads = |way: usize| {
                        spec.moves[way][1] * (apart[0] - apart[2])
                            + spec.moves[way][2] * (apart[1] - apart[3])
                            > 0
                    };
                    if !matches!(flaw, Flaw::NoLink { way } if leads(way)) {
                        self.push(
                            &mut waiting,
                            Entry {
                                cell,
                                cost: here.cost + 1,
                                parent: Some((index, usize::MAX)),
                                ..here
                            },
                        );
                    }
                }
            }
        }
        Some(None)
    }

    fn mark(&mut self, entry: Entry) -> &mut u64 {
        let state = entry.cell * self.layers
            + if matches!(self.model.flaw, Flaw::MarkByCell { .. }) { 0 } else { entry.held };
        &mut self.marks[match self.model.flaw {
            Flaw::Wraps { marks_by_cell: false, .. } => {
                4 * state
                    + 2 * usize::from(entry.is_negative[0])
                    + usize::from(entry.is_negative[1])
            }
            _ => state,
        }]
    }

    fn push(&mut self, waiting: &mut BinaryHeap<Waiting>, entry: Entry) {
        let (marking, index) = (self.model.marking, self.entries.len());
        let mark = self.mark(entry);
        match marking {
            _ if entry.parent.is_none() && marking != Marking::OnPop => *mark = entry.cost,
            Marking::Relaxing if entry.cost < *mark => *mark = entry.cost,
            Marking::OnPush if *mark == u64::MAX => *mark = entry.cost,
            Marking::OnPop if *mark == u64::MAX => {}
            _ => return,
        }
        let (cost, cell, age) = (entry.cost, entry.cell as u64, !(index as u64));
        let rank = match self.model.next {
            Next::Cheapest => [!cost, 0, age],
            Next::CheapestThenFirstCell => [!cost, !cell, age],
            Next::Oldest => [0, 0, age],
            Next::Newest => [0, 0, !age],
            Next::DearestThenFirstCell => [cost, !cell, age],
            Next::DearestThenLastCell => [cost, cell, age],
            Next::Dearest => [cost, 0, 0],
        };
        self.entries.push(entry);
        waiting.push(Waiting { rank, index });
    }

    /// The entry on the next cell, if that is on the grid; `None` for a crash.
    fn moved(&self, here: Entry, way: usize) -> Option<Option<Entry>> {
        let (offset, case) = (self.offset(way, false), self.case);
        let Flaw::Wraps { axes, .. } = self.model.flaw else {
            return Some(case.beside(here.cell, offset).map(|cell| Entry { cell, ..here }));
        };
        let (sides, at) = (
            [case.rows, case.cols].map(|it| it as isize),
            [here.cell / case.cols, here.cell % case.cols],
        );
        let index = [0, 1].map(|axis| {
            at[axis] as isize - sides[axis] * isize::from(here.is_negative[axis]) + offset[1 + axis]
        });
        if (0..2).any(|axis| index[axis] >= sides[axis] || (index[axis] < 0 && !axes[axis])) {
            return Some(None);
        }
        let [row, col] = [0, 1].map(|axis| index[axis].rem_euclid(sides[axis]) as usize);
        let next =
            Entry { cell: row * case.cols + col, is_negative: index.map(|it| it < 0), ..here };
        (0..2).all(|axis| index[axis] >= -sides[axis]).then_some(Some(next))
    }

    /// The entry once it has paid for its cell, if it may enter that.
    fn entered(&self, mut next: Entry, way: usize) -> Option<Entry> {
        let (spec, flaw, mut letter) =
            (self.oracle.spec(), self.model.flaw, self.case.cells[next.cell]);
        match flaw {
            Flaw::Barred { way: barred, kind }
                if barred == way && kind == self.oracle.kind(letter) =>
            {
                return None;
            }
            Flaw::Unheeded { way: only, kind }
                if only.is_none_or(|it| it == way) && kind == self.oracle.kind(letter) =>
            {
                letter = self.oracle.road
            }
            _ => {}
        }
        next.cost += self.oracle.cost(letter)?;
        match self.oracle.meaning(letter)? {
            Letter::Breakable(_) => {
                next.held = Some(next.held + 1).filter(|&it| it <= self.budget)?
            }
            Letter::Key(number) => next.held |= 1 << number,
            Letter::Lock(number) if next.held >> number & 1 == 0 => return None,
            _ => {}
        }
        if spec.turn_cost > 0 {
            let from = std::mem::replace(&mut next.held, way + 1).checked_sub(1).unwrap_or(way);
            let is_round = spec.moves[from] == spec.moves[way].map(|it| -it);
            next.cost += match flaw {
                Flaw::Turn { from: one, to, is_free } if (one, to) == (from, way) => {
                    is_free.then_some(0)?
                }
                Flaw::MarkByCell { turns_round: false } if is_round && next.parent.is_some() => {
                    return None;
                }
                _ => spec.turn_cost * (u64::from(from != way) + u64::from(is_round)),
            };
        }
        let time = next.cost - u64::from(spec.start_counts).min(next.cost);
        (time < self.burns_at[next.cell] || flaw == Flaw::Reckless { way }).then_some(next)
    }
}
