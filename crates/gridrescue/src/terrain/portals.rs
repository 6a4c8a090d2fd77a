//! *Portals*: the steps that the kernels cannot see in the grid. They are the links, and the moves
//! across an edge that wraps.

use std::ops::Range;

use super::rule::checked_extra_cost;
use super::{Cell, Terrain};
use crate::error::Error;

impl Terrain {
    /// Adds or changes a link, or with an infinite `cost` removes it. Its ends may be walls.
    pub fn link(&mut self, from: Cell, to: Cell, cost: f64) -> Result<(), Error> {
        if let Some(cell) = [from, to].into_iter().find(|&cell| !self.shape.contains(cell)) {
            return Err(Error::EditOutside { cell, rows: self.shape.rows, cols: self.shape.cols });
        } else if from == to {
            return Err(Error::BadRule { cause: format!("the link from {from:?} goes nowhere") });
        }
        let cost =
            (cost != f64::INFINITY).then(|| checked_extra_cost("link's cost", cost)).transpose()?;
        self.links.set(from, to, cost)?;
        self.forms.components.take();
        self.forms.older_components.take();
        self.mark_for_jumps(from);
        Ok(())
    }

    #[inline(always)]
    pub fn has_portals(&self) -> bool {
        !self.links.is_empty() || self.rule.wrap.axes() != [false; 2]
    }

    /// The cells of a block at which a search with 4 or 8 moves may meet a portal. One may come twice.
    pub fn portal_cells(
        &self,
        [rows, cols]: [Range<usize>; 2],
        backwards: bool,
    ) -> impl Iterator<Item = Cell> {
        let (wraps, last) = (self.rule.wrap.axes(), (self.shape.rows - 1, self.shape.cols - 1));
        rows.flat_map(move |row| {
            let whole_row =
                if wraps[0] && (row == 0 || row == last.0) { cols.clone() } else { 0..0 };
            let sides = [0, last.1].map(|col| (wraps[1] && cols.contains(&col)).then_some(col));
            let linked = self.links.in_row((row, cols.clone()), backwards).map(|link| link.0[0].1);
            whole_row.chain(sides.into_iter().flatten()).chain(linked).map(move |col| (row, col))
        })
    }

    #[inline]
    pub fn is_portal_cell(&self, (row, col): Cell, backwards: bool) -> bool {
        let wraps = self.rule.wrap.axes();
        (wraps[0] && (row == 0 || row + 1 == self.shape.rows))
            || (wraps[1] && (col == 0 || col + 1 == self.shape.cols))
            || self.links.in_row((row, col..col + 1), backwards).next().is_some()
    }
}
