//! A grid's rules as the front ends take them: each is given, or stays as the grid has it.

use crate::error::Error;
use crate::grid::Grid;
use crate::terrain::moves::{Move, Moves, Wrap};
use crate::terrain::rule::Step;

/// The moves, apart from what they do at corners.
#[derive(Clone)]
#[allow(missing_docs)]
pub enum MoveSet {
    Four,
    Eight,
    Sixteen,
    Listed(Vec<Move>),
}

/// Each field is the option of that name in Python.
#[derive(Clone, Default)]
#[allow(missing_docs)]
pub struct Rules {
    pub moves: Option<MoveSet>,
    /// How many of the two cells beside a diagonal step may be walls.
    pub cut_corners: Option<usize>,
    pub step: Option<Step>,
    pub cell_size: Option<(f64, f64)>,
    pub diagonal: Option<f64>,
    pub wrap: Option<Wrap>,
    pub turn_cost: Option<f64>,
    pub radius: Option<f64>,
    pub size: Option<usize>,
}

impl Rules {
    /// The same terrain under these rules.
    pub fn apply(&self, mut grid: Grid) -> Result<Grid, Error> {
        use Moves::*;
        // A disc that cut a corner would overlap the wall, so it does only if that is asked for.
        let keeps_off = grid.moves() == Listed || self.radius > Some(0.0);
        let own = if keeps_off { 0 } else { 2 - grid.moves().open_beside() };
        let corners = self.cut_corners.unwrap_or(own);
        grid = match (&self.moves, grid.moves().count()) {
            (None, None | Some(4)) | (Some(MoveSet::Four), Some(4)) => grid,
            (Some(MoveSet::Four), _) => grid.with_moves(Four),
            (Some(MoveSet::Eight), _) | (None, Some(8)) => {
                grid.with_moves([Eight, EightCuttingOneCorner, EightCuttingCorners][corners])
            }
            (Some(MoveSet::Sixteen) | None, _) => {
                grid.with_moves([Sixteen, SixteenCuttingOneCorner, SixteenCuttingCorners][corners])
            }
            (Some(MoveSet::Listed(list)), _) => grid.with_move_list(list)?,
        };
        if let Some(step) = self.step {
            grid = grid.with_step(step);
        }
        if let Some((height, width)) = self.cell_size {
            grid = grid.with_cell_size(height, width)?;
        }
        if let Some(length) = self.diagonal {
            grid = grid.with_diagonal(length)?;
        }
        if let Some(wrap) = self.wrap {
            grid = grid.with_wrap(wrap)?;
        }
        if let Some(cost) = self.turn_cost {
            grid = grid.with_turn_cost(cost)?;
        }
        if let Some(radius) = self.radius {
            grid = grid.with_radius(radius)?;
        }
        if let Some(size) = self.size {
            grid = grid.with_size(size)?;
        }
        Ok(grid)
    }
}
