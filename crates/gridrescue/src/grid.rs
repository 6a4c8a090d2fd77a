//! A grid as the caller makes it, reads it and edits it.

use std::fmt;

use crate::error::Error;
use crate::pool::Pool;
use crate::query::waypoints::waypoints;
use crate::terrain::Terrain;
use crate::terrain::memory::push;
use crate::terrain::moves::Moves;
use crate::terrain::numbers::Cost;
use crate::terrain::shape::{Cell, MAX_CELLS, Shape};

/// A rectangle of cells, each a wall or with a cost, and a rule for the steps between them.
///
/// Threads can share one. It takes one byte a cell if all costs are equal, or are whole numbers from
/// 1 to 255. Otherwise it takes four if they came as `f32` or in up to 16 bits, and else eight.
///
/// ```
/// use gridrescue::{Grid, Moves};
///
/// let grid = Grid::from_costs(2, 3, &[1.0, 2.5, 1.0, 1.0, 1.0, 1.0])?.with_moves(Moves::Eight);
/// assert_eq!((grid.rows(), grid.cols(), grid.moves()), (2, 3, Moves::Eight));
/// assert_eq!(grid.cost((0, 1)), Some(2.5));
/// # Ok::<(), gridrescue::Error>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    pub(crate) terrain: Terrain,
    pub(crate) searchers: Pool,
}

impl Grid {
    /// The most cells that a grid can hold: 2³⁰.
    pub const MAX_CELLS: usize = MAX_CELLS;

    /// A grid with four moves, from its costs row by row. Zero, `false` and infinity are walls.
    ///
    /// Takes O(cells) time.
    ///
    /// # Errors
    ///
    /// If the grid is too large, or `costs` does not hold `rows * cols` values. If a cost is
    /// NaN, negative or an integer past 2⁵³, or all costs together pass 4e307. If memory runs out.
    ///
    /// ```
    /// let grid = gridrescue::Grid::from_costs(2, 2, &[1, 0, 4, 1])?;
    /// assert_eq!(grid.cost((1, 0)), Some(4.0));
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    pub fn from_costs<T: Cost>(rows: usize, cols: usize, costs: &[T]) -> Result<Self, Error> {
        Self::from_costs_with_wall(rows, cols, costs, T::from_marker(0.0))
    }

    /// Like [`from_costs`](Self::from_costs), but walls are marked by `wall`, which may be NaN, and by
    /// infinity. **With any marker but 0, a cost of 0 is a free cell.** Of two `bool`s, the one that is
    /// not the wall costs 1.
    ///
    /// ```
    /// let grid = gridrescue::Grid::from_costs_with_wall(1, 2, &[0, -9999], Some(-9999))?;
    /// assert_eq!((grid.cost((0, 0)), grid.cost((0, 1))), (Some(0.0), None));
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    pub fn from_costs_with_wall<T: Cost>(
        rows: usize,
        cols: usize,
        costs: &[T],
        wall: Option<T>,
    ) -> Result<Self, Error> {
        Ok(Self::new(Terrain::new(shape_of(rows, cols, costs)?, costs, wall)?))
    }

    /// A grid whose costs depend on the direction. For each move `(down, right)`, `steps` gives what
    /// it costs to take that move from each cell, row by row. Infinity and `false` bar it, and
    /// 0 is free.
    ///
    /// No cell is a wall, and [`cost`](Self::cost) is 1 for each. These costs are the whole rule, so
    /// it is an error to edit them or to change the rule. It takes eight bytes for each move of each cell.
    ///
    /// # Errors
    ///
    /// As [`from_costs`](Self::from_costs) and [`with_move_list`](Self::with_move_list).
    ///
    /// ```
    /// let (uphill, downhill) = ([3, 3, 3], [1, 1, 1]);
    /// let slope = gridrescue::Grid::from_steps(1, 3, &[((0, 1), &uphill), ((0, -1), &downhill)])?;
    /// assert_eq!(slope.field(&[(0, 1)])?.distances(), [1.0, 0.0, 3.0]);
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    pub fn from_steps<T: Cost>(
        rows: usize,
        cols: usize,
        steps: &[((isize, isize), &[T])],
    ) -> Result<Self, Error> {
        Ok(Self::new(Terrain::from_steps(Shape::new(rows, cols)?, steps)?))
    }

    /// A grid with four moves, from rows of letters and the cost of each letter.
    ///
    /// White space separates rows, so the text may be indented and have any line ends; but white
    /// space that is in the legend is a cell like any other. A byte-order mark is skipped. Takes
    /// O(cells × legend) time.
    ///
    /// # Errors
    ///
    /// If the rows differ in length or a letter is not in `legend`, and as
    /// [`from_costs`](Self::from_costs).
    ///
    /// ```
    /// let legend = [('.', 1), ('~', 5), ('#', 0)];
    /// let grid = gridrescue::Grid::from_text("..~\n.#.", &legend)?;
    /// assert_eq!(grid.cost((0, 2)), Some(5.0));
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    pub fn from_text<T: Cost>(text: &str, legend: &[(char, T)]) -> Result<Self, Error> {
        let (mut costs, mut rows, mut cols) = (Vec::new(), 0, 0);
        let separates =
            |letter: char| letter.is_whitespace() && legend.iter().all(|it| it.0 != letter);
        let lines = text.trim_start_matches('\u{feff}').split(separates);
        for (row, letters) in lines.filter(|letters| !letters.is_empty()).enumerate() {
            for (col, letter) in letters.chars().enumerate() {
                let entry = legend.iter().find(|entry| entry.0 == letter);
                push(
                    &mut costs,
                    entry.ok_or(Error::UnknownLetter { cell: (row, col), letter })?.1,
                )?;
            }
            let found = costs.len() - row * cols;
            if row > 0 && found != cols {
                return Err(Error::RaggedRow { row, cols, found });
            }
            (rows, cols) = (row + 1, found);
        }
        Self::from_costs(rows, cols, &costs)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.terrain.shape.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.terrain.shape.cols
    }

    /// The steps that a route may take.
    pub fn moves(&self) -> Moves {
        self.terrain.rule.moves
    }

    /// The cost of `cell`, in O(1) time; `None` for a wall or a cell outside the grid.
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        self.terrain.given().cost(cell)
    }

    /// The height of `cell`, in O(1) time; `None` if it has none.
    pub fn elevation(&self, cell: Cell) -> Option<f64> {
        self.terrain.height(cell)
    }

    /// Whether the unit can stand on `cell`: it is open, and there is room for any body. O(1) time.
    pub fn can_stand(&self, cell: Cell) -> bool {
        self.terrain.is_open(cell)
    }

    /// For each cell, row by row, the exact distance from its centre to the nearest wall or edge, in the
    /// unit of the cell size. It is 0 on a wall, and an edge that wraps is none. O(cells) time.
    ///
    /// # Errors
    ///
    /// If the grid is in degrees, or memory runs out.
    ///
    /// ```
    /// let grid = gridrescue::Grid::from_costs(3, 3, &[1; 9])?;
    /// assert_eq!(grid.clearance()?[3..6], [0.5, 1.5, 0.5]);
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    pub fn clearance(&self) -> Result<Vec<f64>, Error> {
        if self.terrain.rule.earth.is_some() {
            return Err(Error::Unsupported {
                cause: "clearance needs cells of one size, and not degrees",
            });
        }
        Ok(self.terrain.given().clearance()?)
    }

    /// What the step or the link from one open cell to another costs, without any turn; `None` if there is
    /// none. Every search follows this rule. It takes O(moves) time. See [`Step`](crate::Step) for an example.
    pub fn step_cost(&self, from: Cell, to: Cell) -> Option<f64> {
        self.terrain.step_cost(from, to)
    }

    /// Changes one cell. This is [`set_block`](Self::set_block), which says more, for one cost.
    ///
    /// ```
    /// let mut grid = gridrescue::Grid::from_costs(1, 3, &[1, 1, 1])?;
    /// grid.set((0, 1), 0)?; // A door shuts.
    /// assert_eq!(grid.nearest(&[(0, 0)], &[(0, 2)])?, None);
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    pub fn set<T: Cost>(&mut self, cell: Cell, cost: T) -> Result<(), Error> {
        self.set_block(cell, 1, 1, &[cost])
    }

    /// Changes a block of cells whose top left is `first`, to `costs` row by row. They mean what they
    /// would have meant when the grid was made.
    ///
    /// The grid then answers as a fresh one with the same costs. An edit takes time for its own cells,
    /// and so does the next query. The exceptions each look at all cells once: the first edit that may
    /// change the least or the greatest cost, and the first that needs a wider or a narrower storage.
    ///
    /// # Errors
    ///
    /// As [`from_costs`](Self::from_costs); if the block reaches outside the grid; or if the grid
    /// was made [`from_steps`](Self::from_steps). Nothing has then changed.
    ///
    /// ```
    /// let mut grid = gridrescue::Grid::from_costs(3, 3, &[1; 9])?;
    /// grid.set_block((1, 1), 1, 2, &[2.5, 0.0])?;
    /// assert_eq!((grid.cost((1, 1)), grid.cost((1, 2))), (Some(2.5), None));
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    pub fn set_block<T: Cost>(
        &mut self,
        first: Cell,
        rows: usize,
        cols: usize,
        costs: &[T],
    ) -> Result<(), Error> {
        self.terrain.edit(&[first], shape_of(rows, cols, costs)?, costs)
    }

    /// Changes many cells, as [`set_block`](Self::set_block) does. If a cell comes twice, its last cost
    /// counts.
    ///
    /// # Errors
    ///
    /// As [`set_block`](Self::set_block), and unless there is one cost for each cell.
    ///
    /// ```
    /// let mut grid = gridrescue::Grid::from_costs(3, 3, &[1; 9])?;
    /// grid.set_cells(&[(0, 0), (2, 2)], &[0, 5])?;
    /// assert_eq!((grid.cost((0, 0)), grid.cost((2, 2))), (None, Some(5.0)));
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    pub fn set_cells<T: Cost>(&mut self, cells: &[Cell], costs: &[T]) -> Result<(), Error> {
        shape_of(1, cells.len(), costs)?;
        self.terrain.edit(cells, Shape { rows: 1, cols: 1 }, costs)
    }

    /// Adds a one-way step between two open cells, at exactly this cost: stairs, or a teleporter. An
    /// infinite cost removes it. A unit keeps its heading through a link, and cannot use one while it
    /// cannot stand on both ends. It takes O(log links) time, and each query then O(links) more; but a field
    /// at any angle is searched again for each link along a route.
    ///
    /// # Errors
    ///
    /// If an end is outside or a wall, or both are one cell, or the cost is not from 0 to 1e290.
    ///
    /// ```
    /// let mut grid = gridrescue::Grid::from_costs(1, 20, &[1; 20])?;
    /// grid.link((0, 1), (0, 18), 0.0)?;
    /// assert_eq!(grid.nearest(&[(0, 0)], &[(0, 19)])?.unwrap().cost, 2.0);
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    pub fn link(&mut self, from: Cell, to: Cell, cost: f64) -> Result<(), Error> {
        let is_wall =
            |cell: &Cell| self.terrain.shape.contains(*cell) && self.cost(*cell).is_none();
        match [from, to].iter().find(|cell| cost != f64::INFINITY && is_wall(cell)) {
            Some(cell) => {
                Err(Error::BadRule { cause: format!("the link's end {cell:?} is on a wall") })
            }
            None => self.terrain.link(from, to, cost),
        }
    }

    /// Each link's start, end and cost, in reading order.
    pub fn links(&self) -> impl ExactSizeIterator<Item = (Cell, Cell, f64)> {
        self.terrain.links.all(false).map(|([from, to], cost)| (from, to, cost))
    }

    /// Waypoints for a route: a few cells, from its first to its last, to be joined by straight lines.
    ///
    /// A line crosses no wall, passes a wall's corner only as a diagonal step may, and keeps any
    /// [radius](Self::with_radius) from all walls. Together the lines cost no more than the route, where each
    /// costs its length in each cell times that cell's cost. Both ends of a link, and of a step across an
    /// edge, are waypoints.
    ///
    /// On even ground the lines are pulled taut around the walls, and so may leave the route's cells.
    /// They need not be the best route at any angle.
    ///
    /// # Errors
    ///
    /// Unless the grid has 4 or 8 moves, no heights and no degrees, or if `route` takes a step that it does not allow. The first
    /// cell and the last may be walls.
    ///
    /// ```
    /// let grid = gridrescue::Grid::from_costs(3, 9, &[1; 27])?;
    /// let route = grid.nearest(&[(0, 0)], &[(2, 8)])?.unwrap();
    /// assert_eq!(grid.smooth(&route.cells)?, [(0, 0), (2, 8)]);
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    pub fn smooth(&self, route: &[Cell]) -> Result<Vec<Cell>, Error> {
        Ok(waypoints(&self.terrain, route)?.0)
    }

    /// As `clone`, but a lack of memory is an error.
    pub(crate) fn try_clone(&self) -> Result<Self, Error> {
        Ok(Self::new(self.terrain.try_clone()?))
    }

    pub(crate) fn new(terrain: Terrain) -> Self {
        let headings = if terrain.rule.turn_cost > 0.0 { terrain.rule.table.len() } else { 1 };
        Self {
            searchers: Pool::for_states(terrain.shape.cells().saturating_mul(headings)),
            terrain,
        }
    }
}

pub(crate) fn shape_of<T>(rows: usize, cols: usize, costs: &[T]) -> Result<Shape, Error> {
    let shape = Shape::new(rows, cols)?;
    let found = costs.len();
    if found == shape.cells() { Ok(shape) } else { Err(Error::WrongLength { rows, cols, found }) }
}

impl fmt::Debug for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Grid({} x {}, {:?})", self.rows(), self.cols(), self.moves())
    }
}
