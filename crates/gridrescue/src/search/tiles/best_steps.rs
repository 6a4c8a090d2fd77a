//! Finds, from the final labels, the steps by which a best route can enter each cell.
//!
//! Such a step is one whose offer equals the cell's label. Working them out afterwards keeps the
//! sweeps to one number a cell, and makes them independent of the order of the search.

use fearless_simd::{f64x8, prelude::*, u64x8};

use super::any_angle;
use super::ground::TileTerrain;
use super::labels::{EncodedLabel, decode};
use super::steps::{Arrival, LANES, VectorRule};
use crate::error::Stop;
use crate::query::cancel::Cancel;
use crate::terrain::moves::STEPS;
use crate::terrain::simd::dispatch;

/// A set of steps: a bit for each of [`STEPS`].
pub(super) type StepSet = u8;

/// The columns taken at a time, so that three rows of them stay in the first-level cache.
const STRIP: usize = 256;
const STRIPS_PER_POLL: usize = 64;

/// The part of a row that lies in a strip, with one more cell at each end.
#[derive(Clone, Copy)]
struct StripRow {
    labels: [f64; STRIP + 2],
    costs: [f64; STRIP + 2],
}

/// Fills in `sets`, which is empty so far and stands for whole rows from `top` on.
pub(super) fn find(
    ground: &TileTerrain<'_>,
    labels: &[EncodedLabel],
    top: usize,
    sets: &mut [StepSet],
    cancel: Cancel<'_>,
) -> Result<(), Stop> {
    for left in (0..ground.tiling.shape.cols).step_by(STRIP) {
        if left > 0 && left % (STRIPS_PER_POLL * STRIP) == 0 {
            cancel.poll()?;
        }
        dispatch!(ground.level, simd => find_in_strip(simd, ground, labels, top, left, sets));
    }
    Ok(())
}

#[inline(always)]
fn find_in_strip<S: Simd>(
    simd: S,
    ground: &TileTerrain<'_>,
    labels: &[EncodedLabel],
    top: usize,
    left: usize,
    sets: &mut [StepSet],
) {
    let cols = ground.tiling.shape.cols;
    let width = STRIP.min(cols - left);
    let [mut above, mut here, mut below] = [StripRow::WALL; 3];
    let mut rows = [&mut above, &mut here, &mut below];
    rows[1].read(ground, labels, top.wrapping_sub(1), left, width);
    rows[2].read(ground, labels, top, left, width);
    for (row, sets) in (top..).zip(sets.chunks_mut(cols)) {
        let [oldest, above, here] = rows;
        oldest.read(ground, labels, row + 1, left, width);
        rows = [above, here, oldest];
        let stretches = ground.stretches(row);
        for (chunk, sets) in sets[left..][..width].chunks_mut(LANES).enumerate() {
            let rows = [&*rows[0], &*rows[1], &*rows[2]];
            let labels = behind(simd, rows, chunk * LANES, (0, 0)).0;
            let is_reached = labels.simd_lt(f64::INFINITY);
            if !is_reached.any_true() {
                continue;
            }
            let steps = ground.steps.specialise(
                #[inline(always)]
                |steps| arrivals(simd, (steps, &stretches), rows, chunk * LANES),
            );
            let best = match ground.query.any_angle {
                true => any_angle::best_step(labels, &steps, (row, left + chunk * LANES)),
                false => exact(labels, &steps),
            };
            let found = to_sets(is_reached.select(best, u64x8::splat(simd, 0)));
            match <&mut [StepSet; LANES]>::try_from(&mut *sets) {
                Ok(sets) => *sets = found,
                Err(_) => sets.copy_from_slice(&found[..sets.len()]),
            }
        }
    }
}

/// Each step into the cells from `place` on in the middle row.
#[inline(always)]
fn arrivals<S: Simd>(
    simd: S,
    (steps, stretches): (&VectorRule, &[f64; 8]),
    rows: [&StripRow; 3],
    place: usize,
) -> [Arrival<S>; 8] {
    let (costs, never) = (behind(simd, rows, place, (0, 0)).1, f64x8::splat(simd, f64::INFINITY));
    let mut all = [Arrival { from: never, cost: never }; 8];
    for (step, &(down, right)) in (0..4).zip(&STEPS) {
        let (from, from_costs) = behind(simd, rows, place, (down, right));
        let weight = steps.weight(from_costs, costs) * stretches[step];
        all[step] = Arrival { from, cost: weight * steps.straight[usize::from(down == 0)] };
    }
    let Some(length) = steps.diagonal else { return all };
    for (step, &(down, right)) in (4..8).zip(&STEPS[4..]) {
        let (from, from_costs) = behind(simd, rows, place, (down, right));
        let weight = steps.weight(from_costs, costs) * stretches[step];
        let beside =
            [behind(simd, rows, place, (down, 0)).1, behind(simd, rows, place, (0, right)).1];
        all[step] = Arrival { from, cost: steps.unless_barred(weight * length, beside) };
    }
    all
}

/// The set of the `steps` that offer just these `labels`.
#[inline(always)]
pub(super) fn exact<S: Simd>(labels: f64x8<S>, steps: &[Arrival<S>; 8]) -> u64x8<S> {
    let none = u64x8::splat(labels.simd, 0);
    let mut sets = none;
    for (place, step) in steps.iter().enumerate() {
        sets |= step.offer().simd_eq(labels).select(u64x8::splat(labels.simd, 1 << place), none);
    }
    sets
}

#[inline(always)]
pub(super) fn to_sets<S: Simd>(sets: u64x8<S>) -> [StepSet; LANES] {
    let mut bytes = [0; LANES];
    for (byte, &set) in bytes.iter_mut().zip(sets.as_slice()) {
        *byte = set as StepSet;
    }
    bytes
}

/// The labels and costs of the cells from which a step leads to those from `place` on.
#[inline(always)]
fn behind<S: Simd>(
    simd: S,
    rows: [&StripRow; 3],
    place: usize,
    (down, right): (isize, isize),
) -> (f64x8<S>, f64x8<S>) {
    let (row, first) = (rows[(1 - down) as usize], place + (1 - right) as usize);
    (
        f64x8::from_slice(simd, &row.labels[first..first + LANES]),
        f64x8::from_slice(simd, &row.costs[first..first + LANES]),
    )
}

impl StripRow {
    const WALL: Self =
        Self { labels: [f64::INFINITY; STRIP + 2], costs: [f64::INFINITY; STRIP + 2] };

    /// Becomes the `width` cells of `row` from `left` on. What is off the grid stays wall.
    #[inline(always)]
    fn read(
        &mut self,
        ground: &TileTerrain<'_>,
        labels: &[EncodedLabel],
        row: usize,
        left: usize,
        width: usize,
    ) {
        let shape = ground.tiling.shape;
        if row >= shape.rows {
            return *self = Self::WALL;
        }
        let (first, end) = (left.saturating_sub(1), shape.cols.min(left + width + 1));
        let places = first + 1 - left..end + 1 - left;
        ground.read_costs(shape.index((row, first)), &mut self.costs[places.clone()]);
        let stored = &labels[row * shape.cols..][first..end];
        self.labels[places].iter_mut().zip(stored).for_each(|(to, &from)| *to = decode(from));
    }
}
