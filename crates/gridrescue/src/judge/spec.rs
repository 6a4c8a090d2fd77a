//! All that a problem's file says, once it has been checked.

use std::ops::RangeInclusive;

use super::input_form::{InputForm, Item};
use super::legend::{Letter, Symbol};
use super::output_form::OutputForm;

/// Floats hold every whole number up to this, so no cost or sum may pass it.
pub(super) const MAX_EXACT: u64 = 1 << 53;

/// The search keeps a budget in 16 bits.
pub(super) const MAX_BUDGET: u32 = 65_000;

/// Up, down, left and right, then down and up a floor: floors, rows and columns.
pub(super) const PLAIN_MOVES: [[isize; 3]; 6] =
    [[0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1], [-1, 0, 0], [1, 0, 0]];

/// How a file marks where its cases end. See [`Problem`](super::Problem) for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Framing {
    /// Cases follow each other to the end of the file.
    UntilEof,
    /// The number of cases comes first.
    Counted,
    /// A header of zeros, such as `0 0`, ends the input.
    UntilZero,
    /// The file is one case.
    Single,
}

/// What a problem asks of each case. See [`Problem`](super::Problem) for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// The least cost from any source to any target.
    Nearest,
    /// The least cost of a route that keeps ahead of any [hazards](Letter::Hazard), and within
    /// any budget of [breakable walls](Letter::Breakable); or of one with keys, teleporters or turns.
    // Programs may cast a rule to its number, so the numbers stay.
    Constrained = 2,
    /// The time at which the last cell is reached from the nearest source.
    Farthest,
}

/// Where a route starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// On a source's letter.
    Letter,
    /// On the first cell.
    TopLeft,
    /// Where the input says.
    Given,
}

/// Where a route ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// On a target's letter.
    Letter,
    /// On the last cell.
    BottomRight,
    /// Where the input says.
    Given,
    /// On the first or last row or column.
    Edge,
    /// One step beyond such a cell.
    Outside,
    /// On the cell that is reached last, if all are reached.
    Everywhere,
    /// On the edge, but not on a source.
    OtherEdge,
    /// Where it picks up the last key.
    AllKeys,
}

impl Goal {
    /// Whether it is a target, however that is given.
    pub fn is_cell(self) -> bool {
        matches!(self, Self::Letter | Self::BottomRight | Self::Given)
    }

    /// Whether any cell on the edge is a way out.
    pub fn is_edge(self) -> bool {
        matches!(self, Self::Edge | Self::Outside | Self::OtherEdge)
    }
}

/// What holds for every legal input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Promises {
    /// The numbers of rows and of columns.
    pub sides: RangeInclusive<usize>,
    /// The most cells in a case.
    pub max_cells: usize,
    /// There are as many rows as columns.
    pub square: bool,
    /// The budget is at most the number of cells.
    pub budget_within_cells: bool,
    /// A case has the first few of the keys, at least one. Each of them and its lock appear once.
    pub paired_keys: bool,
    /// The number of floors.
    pub floors: RangeInclusive<usize>,
    /// The budget of breakable walls.
    pub budget: RangeInclusive<u32>,
    /// The number of sources.
    pub sources: RangeInclusive<usize>,
    /// The most cases in a file.
    pub max_cases: usize,
    /// The symbols on which an end that is given by position may lie.
    pub ends_on: Vec<u8>,
    /// Every case has an answer.
    pub route_exists: bool,
    /// The first and last rows and columns are walls.
    pub walled: bool,
    /// The source is not the target.
    pub ends_differ: bool,
    /// Some cell is not a wall.
    pub not_all_walls: bool,
}

/// A problem as data.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Spec {
    /// What the judge calls it.
    pub title: String,
    /// A legal input file.
    pub sample: Option<String>,
    /// How a file marks where its cases end.
    pub framing: Framing,
    /// How a case is written.
    pub input: InputForm,
    /// Sources, targets, hazards, walls, breakable walls, then plain terrain.
    pub legend: Vec<Symbol>,
    /// What the problem calls a source. A capital marks a name, which takes no article.
    pub source_name: String,
    /// Likewise, a target.
    pub target_name: String,
    /// Where a route starts.
    pub start: Start,
    /// Where it ends.
    pub goal: Goal,
    /// Whether it pays for its first cell too.
    pub start_counts: bool,
    /// Each move, in floors, rows and columns.
    pub moves: Vec<[isize; 3]>,
    /// What a right angle costs.
    pub turn_cost: u64,
    /// The way that a route faces at first, in rows and columns.
    pub facing: Option<(isize, isize)>,
    /// How an answer is printed.
    pub output: OutputForm,
    /// The line for a case without an answer.
    pub no_route: String,
    /// What holds for every legal input.
    pub promises: Promises,
}

impl Spec {
    /// The symbol that `byte` stands for.
    pub fn symbol(&self, byte: u8) -> Option<&Symbol> {
        self.legend.iter().find(|symbol| symbol.byte == byte)
    }

    /// Whether something spreads.
    pub fn has_hazards(&self) -> bool {
        self.legend.iter().any(|symbol| symbol.meaning.is_hazard())
    }

    /// Whether some walls can be broken.
    pub fn has_budget(&self) -> bool {
        self.legend.iter().any(|symbol| symbol.meaning.is_breakable())
    }

    /// Whether there are keys and locks.
    pub fn has_keys(&self) -> bool {
        self.legend.iter().any(|symbol| matches!(symbol.meaning, Letter::Key(_)))
    }

    /// Whether there are teleporters.
    pub fn has_teleporters(&self) -> bool {
        self.legend.iter().any(|symbol| matches!(symbol.meaning, Letter::Teleporter(_)))
    }

    /// Whether it has keys, teleporters or a turn cost, which go with no other such rule.
    pub fn has_sole_rule(&self) -> bool {
        self.has_keys() || self.has_teleporters() || self.turn_cost > 0
    }

    /// Whether a case may have several floors.
    pub fn has_floors(&self) -> bool {
        self.input.has(Item::Floors)
    }

    /// Whether the moves are the 4 usual ones, or with floors the 6.
    pub fn has_plain_moves(&self) -> bool {
        self.moves == PLAIN_MOVES[..if self.has_floors() { 6 } else { 4 }]
    }

    /// Whether a case that has its ends can be without a route.
    pub(super) fn can_bar_a_route(&self) -> bool {
        let is_open = |symbol: &Symbol| matches!(symbol.meaning, Letter::Open(_));
        !(self.has_plain_moves() && self.legend.iter().all(is_open))
    }

    /// The cost of each symbol that has one.
    pub(super) fn costs(&self) -> impl Iterator<Item = u64> {
        self.legend.iter().filter_map(|symbol| symbol.meaning.cost())
    }

    pub(super) fn rule(&self) -> Rule {
        match self.goal {
            Goal::Everywhere => Rule::Farthest,
            _ if self.has_budget() || self.has_hazards() || self.has_sole_rule() => {
                Rule::Constrained
            }
            _ => Rule::Nearest,
        }
    }
}
