//! A tile's steps on a slope, as a table of costs. They are too dear to work out in each sweep.

use fearless_simd::{f64x8, prelude::*, u64x8};

use super::best_steps::{StepSet, exact, to_sets};
use super::ground::{TileTerrain, read_line};
use super::labels::{EncodedLabel, decode};
use super::square::{Square, update_line};
use super::steps::{Arrival, LANES};
use super::sweep::{Line, ROWS, relax, settle, sweep};
use super::tiling::{LineSet, SIDE};
use crate::error::Stop;
use crate::query::cancel::Cancel;
use crate::terrain::moves::{Offset, STEPS};
use crate::terrain::shape::{Cell, Shape};
use crate::terrain::simd::dispatch;

/// The rows and columns of a tile whose steps in all lie within it.
pub(super) const INNER: usize = SIDE - 2;

pub(super) struct StepTable {
    /// For each axis and each of [`STEPS`], what it costs to enter each cell by that step.
    costs: [[Square; 8]; 2],
    cells: Block,
    heights: Block,
}

/// A number for each cell of a tile, with a margin so that a line can be read one step off.
struct Block([f64; SIDE * SIDE + 2 * MARGIN]);
const MARGIN: usize = SIDE + 1;

impl Block {
    const INFINITE: Self = Self([f64::INFINITY; _]);

    /// The cells from which `offset` leads into `row`. One that is outside the tile is just any.
    #[inline(always)]
    fn behind(&self, row: usize, (down, right): Offset) -> &[f64; SIDE] {
        let first = (MARGIN + row * SIDE).wrapping_add_signed(-down * SIDE as isize - right);
        self.0[first..].first_chunk().expect("the margin holds it")
    }

    /// Takes the tile whose top left is `origin`, which may have wrapped to just outside the grid.
    #[inline(always)]
    fn read(&mut self, shape: Shape, (top, left): Cell, read: impl Fn(Cell, &mut [f64])) {
        let outside = usize::from(left == usize::MAX);
        let (left, width) = (left.wrapping_add(outside), SIDE - outside);
        let width = width.min(shape.cols - left);
        for (row, line) in self.0[MARGIN..].as_chunks_mut::<SIDE>().0[..SIDE].iter_mut().enumerate()
        {
            let row = top.wrapping_add(row);
            if row >= shape.rows || width < SIDE {
                *line = [f64::INFINITY; SIDE];
            }
            if row < shape.rows {
                read((row, left), &mut line[outside..][..width]);
            }
        }
    }
}

impl Default for StepTable {
    fn default() -> Self {
        Self { costs: [[Square::INFINITE; 8]; 2], cells: Block::INFINITE, heights: Block::INFINITE }
    }
}

impl StepTable {
    /// Works out the costs by rows. They round just as the terrain's own steps do.
    #[inline(never)]
    pub fn fill(&mut self, ground: &TileTerrain<'_>, origin: Cell) {
        let (query, terrain) = (ground.query, ground.query.terrain);
        let relief = terrain.relief.as_ref().expect("only a slope needs a table");
        let (shape, shares, sign) =
            (terrain.shape, query.shares(), if query.backwards { -1.0 } else { 1.0 });
        dispatch!(ground.level, _vectors => {
            self.cells.read(shape, origin, #[inline(always)] |cell, line| ground.read_costs(shape.index(cell), line));
            self.heights.read(shape, origin, #[inline(always)] |cell, line| {
                read_line(&relief.heights, shape.index(cell), line)
            });
            for (place, (entry, square)) in terrain.rule.table.iter().zip(&mut self.costs[ROWS]).enumerate() {
                let (offset, length) = (entry.offset, query.length(place));
                for (row, costs) in square.0.iter_mut().enumerate() {
                    let upper = origin.0.wrapping_add(row).wrapping_sub(usize::from(offset.0 > 0));
                    let (stretch, mut line) = (terrain.stretch(place, upper), *self.cells.behind(row, offset));
                    update_line(&mut line, self.cells.behind(row, (0, 0)), |from, to| shares.weight(from, to) * stretch);
                    if entry.open_crossed > 0 {
                        let [one, other] = entry.crossed.map(|it| self.cells.behind(row, it));
                        for col in 0..SIDE {
                            let is_barred = [one[col], other[col]].map(|it| it == f64::INFINITY);
                            let is_barred = (is_barred[0] & is_barred[1]) | (entry.open_crossed == 2) & (is_barred[0] | is_barred[1]);
                            line[col] = if is_barred { f64::INFINITY } else { line[col] };
                        }
                    }
                    let run = sign * entry.run * stretch;
                    let mut slopes = *self.heights.behind(row, offset);
                    update_line(&mut slopes, self.heights.behind(row, (0, 0)), |from, to| (to - from) / run);
                    update_line(&mut line, &relief.slope.factors(slopes), |weight, factor| weight * factor);
                    // A wall that a step does not pay for has made NaN.
                    update_line(costs, &line, |_, weight| if weight < f64::INFINITY { weight * length } else { f64::INFINITY });
                }
            }
        });
    }

    /// As [`Sweeper::settle`](super::sweeper::Sweeper::settle), for the tile that was filled in last.
    #[inline(always)]
    pub fn settle<S: Simd>(
        &mut self,
        simd: S,
        ground: &TileTerrain<'_>,
        labels: &mut [Square; 2],
        pending: [LineSet; 2],
    ) -> [LineSet; 2] {
        let [by_rows, by_columns] = &mut self.costs;
        for place in 2..ground.query.terrain.rule.table.len() {
            by_columns[place].transpose_from(simd, &by_rows[place]);
        }
        let (costs, has_diagonals) = (&self.costs, ground.steps.diagonal.is_some());
        settle(
            simd,
            labels,
            pending,
            #[inline(always)]
            |axis, heading, pending, labels| {
                let [straight, left, right] = heading.steps(axis).map(|step| &costs[axis][step].0);
                sweep(
                    simd,
                    heading,
                    pending,
                    labels,
                    #[inline(always)]
                    |[_, to], behind, old| {
                        let costs = [
                            Line::load(simd, &straight[to]),
                            Line::load(simd, &left[to]),
                            Line::load(simd, &right[to]),
                        ];
                        relax(behind, costs, old, has_diagonals, false)
                    },
                )
            },
        )
    }
}

/// As [`best_steps::find`](super::best_steps::find), by a table.
pub(super) fn find_steps(
    ground: &TileTerrain<'_>,
    labels: &[EncodedLabel],
    top: usize,
    sets: &mut [StepSet],
    cancel: Cancel<'_>,
) -> Result<(), Stop> {
    let (shape, mut table, mut block) =
        (ground.tiling.shape, Box::<StepTable>::default(), Block::INFINITE);
    for (top, sets) in (top..).step_by(INNER).zip(sets.chunks_mut(INNER * shape.cols)) {
        for left in (0..shape.cols).step_by(INNER) {
            if left % (512 * INNER) == 0 {
                cancel.poll()?;
            }
            let origin = (top.wrapping_sub(1), left.wrapping_sub(1));
            table.fill(ground, origin);
            dispatch!(ground.level, simd => {
                block.read(shape, origin, #[inline(always)] |cell, line| {
                    update_line(line, &labels[ground.tiling.place(cell)..], |_, label| decode(label));
                });
                for (row, sets) in (1..).zip(sets.chunks_mut(shape.cols)) {
                    let mut found = [0; SIDE];
                    for half in [0, LANES] {
                        found[half..][..LANES].copy_from_slice(&best_steps(simd, &table, &block, (row, half)));
                    }
                    sets[left..].iter_mut().zip(&found[1..=INNER]).for_each(|(set, &found)| *set = found);
                }
            });
        }
    }
    Ok(())
}

/// The sets of the eight cells from this place in the tile on.
#[inline(always)]
fn best_steps<S: Simd>(
    simd: S,
    table: &StepTable,
    labels: &Block,
    (row, col): Cell,
) -> [StepSet; LANES] {
    let own = load(simd, labels.behind(row, (0, 0)), col);
    let mut steps = [Arrival { from: own, cost: own }; 8];
    for (place, step) in steps.iter_mut().enumerate() {
        step.from = load(simd, labels.behind(row, STEPS[place]), col);
        step.cost = load(simd, &table.costs[ROWS][place].0[row], col);
    }
    to_sets(own.simd_lt(f64::INFINITY).select(exact(own, &steps), u64x8::splat(simd, 0)))
}

#[inline(always)]
fn load<S: Simd>(simd: S, line: &[f64; SIDE], first: usize) -> f64x8<S> {
    f64x8::from_slice(simd, &line[first..][..LANES])
}
