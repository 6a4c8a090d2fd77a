//! Every cell's way to its nearest target.

use std::fmt;

use super::field::Field;
use super::route::Route;
use crate::error::Error;
use crate::terrain::moves::{STEPS, opposite};
use crate::terrain::shape::Cell;

/// What a flow's bytes start with. Those of a field follow.
const PREFIX: &[u8] = b"flow";

/// For every cell: its distance **to** the nearest target, that target, and the step to take.
///
/// A [`Field`] holds the ways *from* its sources. Where a step costs more one way than the other,
/// those are not the best ways back.
///
/// It is as large as a field, and does not borrow the grid. Each method that takes a cell gives
/// `None` if the cell has no route or is outside. They take O(1) time, unless they say otherwise.
///
/// ```
/// let flow = gridrescue::Grid::from_costs(1, 4, &[1, 9, 0, 1])?.flow(&[(0, 0)])?;
/// assert_eq!((flow.rows(), flow.cols()), (1, 4));
/// assert_eq!(flow.distances(), [0.0, 1.0, f64::INFINITY, f64::INFINITY]);
/// assert_eq!(flow.targets(), [0, 0, -1, -1]);
/// assert_eq!((flow.distance((0, 1)), flow.target((0, 1))), (Some(1.0), Some(0)));
/// assert_eq!((flow.step((0, 1)), flow.step((0, 0))), (Some((0, -1)), None));
/// assert_eq!(flow.route_from((0, 1)).unwrap().cells, [(0, 1), (0, 0)]);
/// # Ok::<(), gridrescue::Error>(())
/// ```
#[derive(Clone)]
pub struct Flow {
    /// The field of a search that ran backwards from the targets.
    pub(crate) reversed: Field,
}

impl Flow {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.reversed.rows()
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.reversed.cols()
    }

    /// The cost from `cell` to its nearest target, end cost included.
    pub fn distance(&self, cell: Cell) -> Option<f64> {
        self.reversed.distance(cell)
    }

    /// The index of the target nearest to `cell`.
    pub fn target(&self, cell: Cell) -> Option<usize> {
        self.reversed.source(cell)
    }

    /// All distances, row by row; infinity where a cell has no route.
    pub fn distances(&self) -> &[f64] {
        self.reversed.distances()
    }

    /// All nearest targets' indices, row by row; -1 where a cell has no route.
    pub fn targets(&self) -> &[i32] {
        self.reversed.sources()
    }

    /// The move to take from `cell`, as `(down, right)`. It is also `None` where the way ends, or goes on
    /// by a link.
    pub fn step(&self, cell: Cell) -> Option<(isize, isize)> {
        self.target(cell).and_then(|_| self.reversed.move_into((0, cell))).map(opposite)
    }

    /// The cell to go to from `cell`, under any rule. It is also `None` where the way ends.
    ///
    /// ```
    /// let mut grid = gridrescue::Grid::from_costs(1, 9, &[1; 9])?;
    /// grid.link((0, 7), (0, 1), 0.0)?;
    /// assert_eq!(grid.flow(&[(0, 0)])?.next((0, 7)), Some((0, 1)));
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        self.target(cell).and_then(|_| self.reversed.before((0, cell))).map(|(_, cell)| cell)
    }

    /// Likewise for a unit whose last move was `facing`, which counts where turns cost something.
    ///
    /// # Errors
    ///
    /// If they do, and `facing` is not one of the grid's moves.
    pub fn next_facing(&self, cell: Cell, facing: (isize, isize)) -> Result<Option<Cell>, Error> {
        let field = &self.reversed;
        if field.layers() <= 1 {
            return Ok(self.next(cell));
        }
        let moves =
            if field.listed.is_empty() { &STEPS[..field.layers() - 1] } else { &field.listed };
        let place = moves
            .iter()
            .position(|&it| it == (facing.0.wrapping_neg(), facing.1.wrapping_neg()))
            .ok_or_else(|| Error::BadRule {
                cause: format!("facing {facing:?} is not one of the grid's moves"),
            })?;
        Ok(self.target(cell).and_then(|_| field.before((1 + place, cell))).map(|(_, cell)| cell))
    }

    /// The route from `cell` to its nearest target, in time proportional to its length.
    pub fn route_from(&self, cell: Cell) -> Option<Route> {
        self.try_route_from(cell).expect("there is memory for the route")
    }

    /// The same, with a lack of memory as an error.
    pub(crate) fn try_route_from(&self, cell: Cell) -> Result<Option<Route>, Error> {
        Ok(self.reversed.try_route_to(cell)?.map(|Route { cost, mut cells, source, .. }| {
            cells.reverse();
            Route::new(cost, cells, 0, source)
        }))
    }

    /// The flow in 13 bytes a cell, in O(cells) time. [`from_bytes`](Self::from_bytes) reads them
    /// on any machine and in any later release.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.reversed.bytes_after(PREFIX)
    }

    /// The flow that [`to_bytes`](Self::to_bytes) wrote, checked as by [`Field::from_bytes`].
    ///
    /// ```
    /// use gridrescue::{Flow, Grid};
    ///
    /// let flow = Grid::from_costs(1, 2, &[1, 2])?.flow(&[(0, 0)])?;
    /// assert_eq!(Flow::from_bytes(&flow.to_bytes()).unwrap().distances(), flow.distances());
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Field::from_bytes(bytes.strip_prefix(PREFIX)?).map(|reversed| Self { reversed })
    }
}

impl fmt::Debug for Flow {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Flow({} x {})", self.rows(), self.cols())
    }
}
