//! The mistakes that a [flawed search](super::flawed) can have, and the ways in which right programs differ.

use gridrescue::judge::Letter;

use super::oracle::Oracle;

/// A *way* is a move's place in the problem's table. A *kind* is a letter, which stands for all that are
/// [like it](Oracle::kind).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Flaw {
    #[default]
    None,
    /// The table has another move in place of this one; for the route, the hazards, or both.
    Slip { way: usize, instead: [isize; 3], of_route: bool, of_hazards: bool },
    /// Routes go only right and down.
    RightAndDown,
    /// This kind of cell is never entered this way.
    Barred { way: usize, kind: u8 },
    /// It is taken for a road, this way or else every way.
    Unheeded { way: Option<usize>, kind: u8 },
    /// A step this way pays no heed to the hazards.
    Reckless { way: usize },
    /// Hazards spread through this kind of cell.
    Leak { kind: u8 },
    /// No teleporter leads this way.
    NoLink { way: usize },
    /// A turn from one way to another is impossible, or free.
    Turn { from: usize, to: usize, is_free: bool },
    /// An index of -1 is the last row, the last column or both, as in Python. The marks, and the test for the
    /// goal, may go by the cell or by the index.
    Wraps { axes: [bool; 2], marks_by_cell: bool, goal_by_cell: bool },
    /// Each source has a flood of its own, over the same marks. The floods' times may be added up.
    SharedMarks { adds_up: bool },
    /// A mark leaves out the budget, the keys or the heading.
    MarkByCell { turns_round: bool },
}

/// Which waiting state goes next. Of equals, the oldest does, unless it says otherwise.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Next {
    #[default]
    Cheapest,
    CheapestThenFirstCell,
    Oldest,
    Newest,
    DearestThenFirstCell,
    DearestThenLastCell,
    /// Of equals, the one that C++'s `priority_queue` gives.
    Dearest,
}

/// When a state is shut for later arrivals.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Marking {
    /// Never for a cheaper one.
    #[default]
    Relaxing,
    OnPush,
    OnPop,
}

/// The default is a right program.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Model {
    pub flaw: Flaw,
    pub next: Next,
    pub marking: Marking,
    /// The order in which it tries the moves, among their permutations.
    pub order: usize,
    pub from_target: bool,
    /// Whether it leaves the grid by a move of its table, and not by a test for the edge.
    pub steps_out: bool,
}

impl Oracle {
    /// The first letter with the same part to play.
    pub(crate) fn kind(&self, letter: u8) -> u8 {
        let first = match self.meaning(letter) {
            Some(Letter::Key(_)) => Letter::Key(0),
            Some(Letter::Lock(_)) => Letter::Lock(0),
            Some(Letter::Teleporter(_)) => Letter::Teleporter(0),
            _ if self.is_guard(letter) && self.is_guard(self.guard) => return self.guard,
            _ => return letter,
        };
        self.spec().legend.iter().find(|it| it.meaning == first).map_or(letter, |it| it.byte)
    }
}

impl From<Flaw> for Model {
    fn from(flaw: Flaw) -> Self {
        Self { flaw, ..Self::default() }
    }
}
