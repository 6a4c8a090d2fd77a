//! A working copy of one tile, and the sweeps that suit each rule.

use fearless_simd::Simd;

use super::ground::TileTerrain;
use super::square::{Padded, Square};
use super::step_table::StepTable;
use super::steps::VectorRule;
use super::sweep::{Line, ROWS, relax, settle, step_costs, sweep};
use super::tiling::{LineSet, SIDE, TileId};
use crate::terrain::shape::Cell;

pub(super) struct Sweeper {
    pub labels: [Square; 2],
    pub costs: [Padded; 2],
    pub table: Option<Box<StepTable>>,
}

impl Sweeper {
    pub const EMPTY: Self =
        Self { labels: [Square::INFINITE; 2], costs: [Padded::INFINITE; 2], table: None };

    /// The label of `cell`, if it is in `tile`, which was the last to be settled.
    pub fn label_at(&self, tile: TileId, (row, col): Cell) -> Option<f64> {
        let (top, left) = tile.origin();
        self.labels[ROWS].0.get(row.wrapping_sub(top))?.get(col.wrapping_sub(left)).copied()
    }

    /// Fills in the costs by columns from those by rows, and gives the `steps` as they are on this tile.
    #[inline(always)]
    fn prepare<S: Simd>(&mut self, simd: S, steps: &VectorRule) -> VectorRule {
        let [by_rows, by_columns] = &mut self.costs;
        by_columns.1.transpose_from(simd, &by_rows.1);
        steps.on(simd, &by_rows.1)
    }

    /// Takes labels and costs by rows, and leaves the settled labels along both axes. Returns the
    /// rows and columns in which a label fell.
    ///
    /// `pending` must hold the row and the column of each cell that has a step to relax.
    #[inline(always)]
    pub fn settle<S: Simd>(
        &mut self,
        simd: S,
        steps: &VectorRule,
        pending: [LineSet; 2],
    ) -> [LineSet; 2] {
        let (steps, costs) = (self.prepare(simd, steps), &self.costs);
        settle(
            simd,
            &mut self.labels,
            pending,
            #[inline(always)]
            |axis, heading, pending, labels| {
                steps.specialise(
                    #[inline(always)]
                    |steps| {
                        sweep(
                            simd,
                            heading,
                            pending,
                            labels,
                            #[inline(always)]
                            |lines, behind, old| {
                                let flat = [Line::splat(simd, 1.0); 3];
                                let costs = step_costs(steps, axis, &costs[axis], lines, flat);
                                relax(behind, costs, old, steps.diagonal.is_some(), false)
                            },
                        )
                    },
                )
            },
        )
    }

    /// The same for the tile whose first row is `top`, in degrees or at any angle.
    #[inline(always)]
    pub fn settle_stretched<S: Simd>(
        &mut self,
        simd: S,
        ground: &TileTerrain<'_>,
        top: usize,
        pending: [LineSet; 2],
    ) -> [LineSet; 2] {
        // By the step, and by the row that it enters.
        let mut stretches = [[1.0; SIDE]; 8];
        for row in 0..SIDE * usize::from(ground.query.terrain.is_stretched()) {
            stretches.iter_mut().zip(ground.stretches(top + row)).for_each(|(to, it)| to[row] = it);
        }
        let steps = self.prepare(simd, &ground.steps);
        let (costs, any_angle) = (&self.costs, ground.query.any_angle);
        settle(
            simd,
            &mut self.labels,
            pending,
            #[inline(always)]
            |axis, heading, pending, labels| {
                let [straight, left, right] = heading.steps(axis);
                let stretches = [&stretches[straight], &stretches[left], &stretches[right]];
                steps.specialise_for_rasters(
                    #[inline(always)]
                    |steps| {
                        sweep(
                            simd,
                            heading,
                            pending,
                            labels,
                            #[inline(always)]
                            |lines @ [_, to], behind, old| {
                                let stretches = [
                                    stretch(simd, stretches[0], axis, to),
                                    stretch(simd, stretches[1], axis, to),
                                    stretch(simd, stretches[2], axis, to),
                                ];
                                let costs = step_costs(steps, axis, &costs[axis], lines, stretches);
                                relax(behind, costs, old, steps.diagonal.is_some(), any_angle)
                            },
                        )
                    },
                )
            },
        )
    }
}

/// A step's stretch into each cell of a `line`, from that into each row.
#[inline(always)]
fn stretch<S: Simd>(simd: S, by_row: &[f64; SIDE], axis: usize, line: usize) -> Line<S> {
    if axis == ROWS { Line::splat(simd, by_row[line]) } else { Line::load(simd, by_row) }
}
