//! The calls that give a grid another rule.

use crate::error::Error;
use crate::grid::{Grid, shape_of};
use crate::terrain::moves::{Move, Moves, Wrap};
use crate::terrain::numbers::Cost;
use crate::terrain::rule::{Body, Rule, Step};
use crate::terrain::slope::Slope;

const KEEPS_ITS_RULE: &str = "a grid made from steps keeps its own moves";

impl Grid {
    /// The same terrain with other moves, in O(1) time, or O(rows) in degrees. See [`Moves`] for an example.
    ///
    /// If the grid cannot take them, its queries fail with [`Error::BadRule`]. That is so if it was made
    /// [`from_steps`](Self::from_steps), and for [`Moves::Listed`] if it has not been given a
    /// [list](Self::with_move_list).
    #[must_use]
    pub fn with_moves(self, moves: Moves) -> Self {
        self.with_rule_or_fault(moves == Moves::Listed, |rule| rule.with_moves(moves))
    }

    /// The same terrain with these moves and no others, in O(1) time. A listed move needs only its
    /// two ends open, and need not have a move back.
    ///
    /// # Errors
    ///
    /// Unless there are 1 to 32 different moves, each of 1 to 8 cells each way, with positive lengths.
    ///
    /// ```
    /// use gridrescue::{Grid, Move};
    ///
    /// // Hexagons, in axial coordinates.
    /// let sides = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1)];
    /// let moves = sides.map(|(down, right)| Move::new(down, right).with_length(1.0));
    /// let hexagons = Grid::from_costs(5, 5, &[1; 25])?.with_move_list(&moves)?;
    /// assert_eq!(hexagons.within(&[(2, 2)], 2.0)?.len(), 19);
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    pub fn with_move_list(self, moves: &[Move]) -> Result<Self, Error> {
        self.with_rule(|rule| rule.with_list(moves))
    }

    /// The same terrain with another rule for which cells a step pays for, in O(1) time.
    ///
    /// On a grid made [`from_steps`](Self::from_steps), its queries then fail with [`Error::BadRule`].
    #[must_use]
    pub fn with_step(self, step: Step) -> Self {
        self.with_rule_or_fault(step == Step::Enter, |rule| rule.with_step(step))
    }

    /// The same terrain on cells of this size. A step's length is the straight line between its two
    /// centres, unless it has been given one. It takes O(1) time, or O(cells) with a radius.
    ///
    /// # Errors
    ///
    /// Unless both sides are positive and finite.
    ///
    /// ```
    /// use gridrescue::{Grid, Moves};
    ///
    /// let grid = Grid::from_costs(2, 2, &[1; 4])?.with_moves(Moves::Eight);
    /// assert_eq!(grid.with_cell_size(30.0, 40.0)?.step_cost((0, 0), (1, 1)), Some(50.0));
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    pub fn with_cell_size(self, height: f64, width: f64) -> Result<Self, Error> {
        self.with_rule(|rule| rule.with_cell_size(height, width))
    }

    /// The same terrain on the earth: a step is as long as the metres between its two centres on WGS 84.
    /// `latitudes` has the degrees of each row's centres, and `spacing` those of longitude from a column to the
    /// next. It takes O(rows) time, and replaces any cell size.
    ///
    /// # Errors
    ///
    /// Unless there is a latitude from -90 to 90 for each row, and the spacing is above 0 and at most 360.
    /// Also with what needs cells of one size: a radius, a turn cost, or moves with their own lengths.
    ///
    /// ```
    /// let north = gridrescue::Grid::from_costs(1, 2, &[1, 1])?.with_latitudes(&[60.0], 1.0)?;
    /// assert_eq!(north.step_cost((0, 0), (0, 1)).map(f64::round), Some(55_799.0));
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    #[cfg(feature = "earth")]
    pub fn with_latitudes(self, latitudes: &[f64], spacing: f64) -> Result<Self, Error> {
        if latitudes.len() != self.rows() {
            let cause = format!("there are {} latitudes for {} rows", latitudes.len(), self.rows());
            return Err(Error::BadRule { cause });
        }
        let earth = crate::terrain::earth::Earth::new(latitudes, spacing)?;
        self.with_rule(|rule| Ok(rule.with_earth(earth)))
    }

    /// The same terrain with a height for each cell, row by row, in the unit of the cell size. A step's cost is
    /// multiplied by the factor of its `slope`. A cell whose height is not finite is a wall, also after an edit.
    ///
    /// It takes O(cells) time, and four bytes a cell, or eight unless the heights are `f32` or of up to 16 bits.
    ///
    /// # Errors
    ///
    /// Unless there is a height for each cell, and any pairs are at least two, with different slopes and with
    /// finite factors of at least 0. Also if the grid was made [`from_steps`](Self::from_steps).
    ///
    /// ```
    /// use gridrescue::{Grid, Slope};
    ///
    /// let steep = Slope::Pairs(vec![(-1.0, 1.0), (0.0, 1.0), (1.0, 5.0)]);
    /// let hill = Grid::from_costs(1, 3, &[1; 3])?.with_elevation(&[0.0, 0.5, 9.0], steep)?;
    /// assert_eq!(hill.field(&[(0, 0)])?.distances(), [0.0, 3.0, f64::INFINITY]);
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    pub fn with_elevation<T: Cost>(self, heights: &[T], slope: Slope) -> Result<Self, Error> {
        if self.terrain.per_move.is_some() {
            return Err(Error::Unsupported { cause: KEEPS_ITS_RULE });
        }
        shape_of(self.rows(), self.cols(), heights)?;
        Ok(Self::new(self.terrain.with_relief(heights, slope)?))
    }

    /// The same terrain with diagonal steps of this length, in O(1) time: 1 for a king's moves.
    ///
    /// # Errors
    ///
    /// Unless the grid has 8 or 16 moves, and the length is positive and finite.
    ///
    /// ```
    /// use gridrescue::{Grid, Moves};
    ///
    /// let board = Grid::from_costs(8, 8, &[1; 64])?.with_moves(Moves::Eight).with_diagonal(1.0)?;
    /// assert_eq!(board.nearest(&[(0, 0)], &[(7, 5)])?.unwrap().cost, 7.0);
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    pub fn with_diagonal(self, length: f64) -> Result<Self, Error> {
        self.with_rule(|rule| rule.with_diagonal(length))
    }

    /// The same terrain with some of its edges joined. See [`Wrap`] for an example.
    ///
    /// # Errors
    ///
    /// If the grid was made [`from_steps`](Self::from_steps).
    pub fn with_wrap(self, wrap: Wrap) -> Result<Self, Error> {
        self.with_rule(|mut rule| {
            rule.wrap = wrap;
            Ok(rule)
        })
    }

    /// The same terrain for a unit that pays `cost` for a right angle, and for other turns in proportion.
    /// Its first step is free of that, unless a query says where it is [`facing`](crate::Options::facing).
    ///
    /// A search then has a state for each cell and move, and takes that much more time and memory.
    ///
    /// # Errors
    ///
    /// Unless the cost is from 0 to 1e290.
    ///
    /// ```
    /// let grid = gridrescue::Grid::from_costs(9, 9, &[1; 81])?.with_turn_cost(10.0)?;
    /// assert_eq!(grid.nearest(&[(0, 0)], &[(8, 8)])?.unwrap().cost, 26.0);
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    pub fn with_turn_cost(self, cost: f64) -> Result<Self, Error> {
        let rule = self.terrain.rule.clone().with_turn_cost(cost)?;
        Ok(Self::new(self.terrain.with_rule(rule)?))
    }

    /// The same terrain for a disc of this radius, in the unit of the cell size. It may stand on a cell's
    /// centre if it overlaps no wall there and stays on the grid; touching is allowed. To a query, any
    /// other cell is a wall. It keeps clear between two centres too, unless the moves cut corners.
    ///
    /// It takes O(cells) time, and doubles the memory for the costs. An edit then takes time for the cells
    /// within twice the radius of it.
    ///
    /// # Errors
    ///
    /// Unless the radius is finite and at least 0, or if the unit has a [size](Self::with_size).
    ///
    /// ```
    /// let hall = gridrescue::Grid::from_costs(3, 9, &[1; 27])?.with_radius(1.5)?;
    /// assert!(hall.can_stand((1, 1)) && !hall.can_stand((0, 4)));
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    pub fn with_radius(self, radius: f64) -> Result<Self, Error> {
        self.with_rule(|rule| rule.with_body(Body::Disc(radius)))
    }

    /// The same terrain for a unit of `size` × `size` cells, which must all be open. It is named by its top
    /// left cell, and pays that one's cost. Time and memory are as for a [radius](Self::with_radius).
    ///
    /// # Errors
    ///
    /// If the size is 0, or the unit has a radius.
    ///
    /// ```
    /// let hall = gridrescue::Grid::from_costs(3, 9, &[1; 27])?.with_size(2)?;
    /// assert!(hall.can_stand((1, 7)) && !hall.can_stand((2, 0)));
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    pub fn with_size(self, size: usize) -> Result<Self, Error> {
        self.with_rule(|rule| rule.with_body(Body::Square(size)))
    }

    /// As [`with_rule`](Self::with_rule), for a call that cannot fail: its queries do instead.
    fn with_rule_or_fault(self, suits_steps: bool, change: impl FnOnce(Rule) -> Rule) -> Self {
        let mut rule = self.terrain.rule.clone();
        match self.terrain.per_move {
            None => rule = change(rule),
            Some(_) if !suits_steps => rule.fault = Some(KEEPS_ITS_RULE),
            Some(_) => {}
        }
        Self::new(self.terrain.with_rule(rule).expect("only a new body takes memory"))
    }

    /// The same cells under a changed rule.
    fn with_rule(self, change: impl FnOnce(Rule) -> Result<Rule, Error>) -> Result<Self, Error> {
        let rule = change(self.terrain.rule.clone())?;
        if self.terrain.per_move.is_some() {
            return Err(Error::Unsupported { cause: KEEPS_ITS_RULE });
        }
        Ok(Self::new(self.terrain.with_rule(rule)?))
    }
}
