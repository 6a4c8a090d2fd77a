//! One visit to a tile: copy it out, settle it, write it back, and tell its neighbours.

use fearless_simd::Simd;

use super::ground::TileTerrain;
use super::labels::SharedLabels;
use super::queue::PendingTile;
use super::square::Square;
use super::sweep::{COLUMNS, ROWS, fallen};
use super::sweeper::Sweeper;
use super::tiling::{LineSet, PITCH, SIDE, TileId, Tiling};
use crate::query::trace::Observer;
use crate::terrain::plane::ones;
use crate::terrain::shape::Cell;
use crate::terrain::simd::dispatch;

/// A search looks at its cancel signal after so many visits, which take about half a millisecond.
pub(super) const VISITS_PER_POLL: usize = 192;

/// For each axis, the places along a tile's first line and its last at which a label fell.
type Rim = [[LineSet; 2]; 2];

/// Does `task`, and hands to `wake` a task for each neighbour that shares a label which fell.
/// A cell's priority is its label plus its `cost_left`.
pub(super) fn visit<E>(
    ground: &TileTerrain<'_>,
    labels: &SharedLabels<'_>,
    sweeper: &mut Sweeper,
    task: PendingTile,
    cost_left: impl Fn(Cell) -> f64,
    mut wake: impl FnMut(PendingTile) -> Result<(), E>,
) -> Result<(), E> {
    let rim = settle(ground, labels, sweeper, task);
    let (top, left) = task.tile.origin();
    let priority = |row: usize, col: usize| {
        sweeper.labels[ROWS].0[row][col] + cost_left((top + row, left + col))
    };
    let mut wake = |(down, right), pending, priority| {
        let tile = ground.tiling.neighbour(task.tile, down, right);
        tile.map_or(Ok(()), |tile| wake(PendingTile { tile, pending, priority }))
    };
    // A tile's first line is its neighbour's last, and its last the other neighbour's first.
    let ends = [(0, -1, 1 << PITCH), (PITCH, 1, 1)];
    for (end, (line, outward, theirs)) in ends.into_iter().enumerate() {
        let (in_row, in_column) = (rim[ROWS][end], rim[COLUMNS][end]);
        if in_row != 0 {
            wake((outward, 0), [theirs, in_row], least(in_row, |col| priority(line, col)))?;
        }
        if in_column != 0 {
            wake((0, outward), [in_column, theirs], least(in_column, |row| priority(row, line)))?;
        }
        for (col, right, their_col) in ends {
            if in_row >> col & 1 == 1 {
                wake((outward, right), [theirs, their_col], priority(line, col))?;
            }
        }
    }
    Ok(())
}

/// Does `work`, which is a [`visit`] to `tile`, and tells the observer of each label that it lowers to
/// within `bound`.
pub(super) fn observed<T>(
    (labels, tile, bound): (&SharedLabels<'_>, TileId, f64),
    observer: &mut Observer,
    work: impl FnOnce() -> T,
) -> T {
    let read = || {
        let mut square = Box::new(Square::INFINITE);
        labels.read(tile, &mut square);
        square
    };
    let before = observer.is_on().then(read);
    let result = work();
    if let Some(before) = before {
        let (after, (top, left)) = (read(), tile.origin());
        observer.work(1);
        for (row, col) in (0..SIDE * SIDE).map(|index| (index / SIDE, index % SIDE)) {
            if after.0[row][col] < before.0[row][col] && after.0[row][col] <= bound {
                observer.visit((top + row, left + col), after.0[row][col]);
            }
        }
    }
    result
}

/// The tasks that a label at `cell` makes: one for each tile that holds it.
pub(super) fn pending_at(
    tiling: Tiling,
    cell: Cell,
    priority: f64,
) -> impl Iterator<Item = PendingTile> {
    tiling.holders(cell).map(move |tile| {
        let (top, left) = tile.origin();
        PendingTile { tile, pending: [1 << (cell.0 - top), 1 << (cell.1 - left)], priority }
    })
}

#[inline(always)]
fn least(places: LineSet, value: impl Fn(usize) -> f64) -> f64 {
    let values = ones(places.into()).map(|place| value(place % SIDE));
    values.fold(f64::INFINITY, |least, value| if value < least { value } else { least })
}

fn settle(
    ground: &TileTerrain<'_>,
    labels: &SharedLabels<'_>,
    sweeper: &mut Sweeper,
    task: PendingTile,
) -> Rim {
    let terrain = ground.query.terrain;
    if terrain.relief.is_some() {
        return settle_by_table(ground, labels, sweeper, task);
    } else if terrain.is_stretched() || ground.query.any_angle {
        return settle_stretched(ground, labels, sweeper, task);
    }
    dispatch!(ground.level, simd => settle_with(simd, ground, labels, sweeper, task.tile, #[inline(always)] |sweeper| {
        read_costs(ground, task.tile, &mut sweeper.costs[ROWS].1);
        sweeper.settle(simd, &ground.steps, task.pending)
    }))
}

#[inline(always)]
fn read_costs(ground: &TileTerrain<'_>, tile: TileId, costs: &mut Square) {
    let ((top, left), (height, width)) = (tile.origin(), ground.tiling.extent(tile));
    if (height, width) != (SIDE, SIDE) {
        // What hangs over the grid's edge is wall.
        *costs = Square::INFINITE;
    }
    for (row, costs) in costs.0[..height].iter_mut().enumerate() {
        ground.read_costs(ground.tiling.shape.index((top + row, left)), &mut costs[..width]);
    }
}

#[inline(never)]
fn settle_stretched(
    ground: &TileTerrain<'_>,
    labels: &SharedLabels<'_>,
    sweeper: &mut Sweeper,
    task: PendingTile,
) -> Rim {
    dispatch!(ground.level, simd => settle_with(simd, ground, labels, sweeper, task.tile, #[inline(always)] |sweeper| {
        read_costs(ground, task.tile, &mut sweeper.costs[ROWS].1);
        sweeper.settle_stretched(simd, ground, task.tile.origin().0, task.pending)
    }))
}

#[inline(never)]
fn settle_by_table(
    ground: &TileTerrain<'_>,
    labels: &SharedLabels<'_>,
    sweeper: &mut Sweeper,
    task: PendingTile,
) -> Rim {
    let table = sweeper.table.get_or_insert_default();
    table.fill(ground, task.tile.origin());
    dispatch!(ground.level, simd => settle_with(simd, ground, labels, sweeper, task.tile, #[inline(always)] |sweeper| {
        let table = sweeper.table.as_mut().expect("it was just made");
        table.settle(simd, ground, &mut sweeper.labels, task.pending)
    }))
}

#[inline(always)]
fn settle_with<S: Simd>(
    simd: S,
    ground: &TileTerrain<'_>,
    labels: &SharedLabels<'_>,
    sweeper: &mut Sweeper,
    tile: TileId,
    settle: impl FnOnce(&mut Sweeper) -> [LineSet; 2],
) -> Rim {
    if ground.tiling.extent(tile) != (SIDE, SIDE) {
        sweeper.labels[ROWS] = Square::INFINITE;
    }
    labels.read(tile, &mut sweeper.labels[ROWS]);

    let old = &sweeper.labels[ROWS].0;
    let mut old_rim = [[old[0], old[PITCH]]; 2];
    for (row, line) in old.iter().enumerate() {
        (old_rim[COLUMNS][0][row], old_rim[COLUMNS][1][row]) = (line[0], line[PITCH]);
    }
    let fallen_lines = settle(sweeper);
    if fallen_lines[ROWS] == 0 {
        return Rim::default();
    }
    labels.lower(tile, fallen_lines[ROWS], &sweeper.labels[ROWS]);

    let mut rim = Rim::default();
    for axis in [ROWS, COLUMNS] {
        for (end, line) in [0, PITCH].into_iter().enumerate() {
            rim[axis][end] = fallen(simd, &sweeper.labels[axis].0[line], &old_rim[axis][end]);
        }
    }
    rim
}
