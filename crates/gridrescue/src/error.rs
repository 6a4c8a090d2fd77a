//! What can be wrong with a grid or a query.

use std::collections::TryReserveError;
use std::fmt;

/// Why a grid could not be built, or a query not asked.
///
/// ```
/// use gridrescue::Grid;
///
/// let error = Grid::from_costs(1, 2, &[1, -3]).unwrap_err();
/// assert_eq!(error.to_string(), "the cost -3 at cell (0, 1) is negative");
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum Error {
    /// The grid is past [`Grid::MAX_CELLS`](crate::Grid::MAX_CELLS).
    #[error("a grid of {rows} x {cols} is past the limit of 2^30 cells")]
    #[non_exhaustive]
    TooManyCells { rows: usize, cols: usize },
    /// The slice of costs does not fill the grid.
    #[error("a grid of {rows} x {cols} cannot be made from {found} costs")]
    #[non_exhaustive]
    WrongLength { rows: usize, cols: usize, found: usize },
    /// A cost is NaN, negative or too large.
    #[error("the cost {cost} at cell {cell:?} {cause}")]
    #[non_exhaustive]
    BadCost { cell: (usize, usize), cost: String, cause: &'static str },
    /// A row of text is not as long as the first.
    #[error("row {row} has {found} cells, but row 0 has {cols}")]
    #[non_exhaustive]
    RaggedRow { row: usize, cols: usize, found: usize },
    /// A letter of text is not in the legend.
    #[error("the letter {letter:?} at cell {cell:?} is not in the legend")]
    #[non_exhaustive]
    UnknownLetter { cell: (usize, usize), letter: char },
    /// A source or a target lies outside the grid.
    #[error("{role} {index}, cell {cell:?}, is outside the grid of {rows} x {cols}")]
    #[non_exhaustive]
    Outside { role: Role, index: usize, cell: (usize, usize), rows: usize, cols: usize },
    /// A source or a target stands on a wall, or so near one that the unit's body does not fit.
    #[error("{role} {index}, cell {cell:?}, {cause}")]
    #[non_exhaustive]
    OnWall { role: Role, index: usize, cell: (usize, usize), cause: &'static str },
    /// A query has more than 2²⁶ sources.
    #[error("{found} sources are past the limit of 2^26")]
    #[non_exhaustive]
    TooManySources { found: usize },
    /// There is not one start cost for each source.
    #[error("there are {found} start costs for {sources} sources")]
    #[non_exhaustive]
    StartCostCount { sources: usize, found: usize },
    /// A start cost is NaN or too large.
    #[error("the start cost {cost:?} of source {index} is not a number from -4e307 to 4e307")]
    #[non_exhaustive]
    BadStartCost { index: usize, cost: f64 },
    /// The cost limit is NaN, or is negative though no start cost or end cost is.
    #[error("the cost limit {limit:?} is not a number of at least 0")]
    #[non_exhaustive]
    BadLimit { limit: f64 },
    /// [`Method::Bfs`](crate::Method::Bfs) was asked of a query that it cannot answer.
    #[error(
        "bfs needs moves of length 1 and whole costs of at most 255, paid for each cell entered; use heap or auto"
    )]
    UnfitForBfs,
    /// The caller [cancelled](crate::Options::cancel_on) the query, or a
    /// searcher reached its [limit of work](crate::Searcher::giving_up_at).
    #[error("the search was stopped before it had an answer")]
    Cancelled,
    /// The system refused the memory that the call needs.
    #[error("there is not enough memory")]
    OutOfMemory,
    /// A flow has more than 2²⁶ targets.
    #[error("{found} targets are past the limit of 2^26")]
    #[non_exhaustive]
    TooManyTargets { found: usize },
    /// There is not one end cost for each target.
    #[error("there are {found} end costs for {targets} targets")]
    #[non_exhaustive]
    EndCostCount { targets: usize, found: usize },
    /// An end cost is NaN or too large.
    #[error("the end cost {cost:?} of target {index} is not a number from -4e307 to 4e307")]
    #[non_exhaustive]
    BadEndCost { index: usize, cost: f64 },
    /// A list of moves, a length, a cell size or a cost for a move is not allowed.
    #[error("{cause}")]
    #[non_exhaustive]
    BadRule { cause: String },
    /// An edit reaches outside the grid.
    #[error("the edit of cell {cell:?} is outside the grid of {rows} x {cols}")]
    #[non_exhaustive]
    EditOutside { cell: (usize, usize), rows: usize, cols: usize },
    /// The cells to be smoothed are not a route on this grid.
    #[error("on this grid, the route cannot go to its cell {index}, {cell:?}")]
    #[non_exhaustive]
    BadRoute { index: usize, cell: (usize, usize) },
    /// The call does not apply to a grid with these moves, or to this judge problem.
    #[error("{cause}")]
    #[non_exhaustive]
    Unsupported { cause: &'static str },
}

/// Why a search ended without an answer. Unlike an [`Error`], it is one byte, which keeps it out
/// of the way of an inner loop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stop {
    Cancelled,
    OutOfMemory,
    TooManyStates,
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Cancelled => Self::Cancelled,
            Stop::OutOfMemory => Self::OutOfMemory,
            Stop::TooManyStates => Self::Unsupported {
                cause: "this search is past the limit of 2^32 states: the cells, times the headings, \
                    the sets of keys or the budget",
            },
        }
    }
}

impl From<TryReserveError> for Stop {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// The part that a cell plays in a query, as an [`Error`] names it.
///
/// ```
/// use gridrescue::{Error, Grid, Role};
///
/// let error = Grid::from_costs(1, 2, &[1, 0])?.nearest(&[(0, 0)], &[(0, 1)]);
/// assert!(matches!(error, Err(Error::OnWall { role: Role::Target, .. })));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Where a route starts.
    Source,
    /// Where a route ends.
    Target,
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Source => "source",
            Self::Target => "target",
        })
    }
}
