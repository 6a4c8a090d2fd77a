//! A whole field: first its labels, and from them its steps and sources.
//!
//! Each stage works in the arrays that become the field, so it needs next to no other memory.

use std::sync::atomic::AtomicU32;

use bytemuck::Zeroable;
use fearless_simd::Level;

use super::best_steps::{self, StepSet};
use super::flood::flood;
use super::ground::{TileTerrain, steps_raise_labels};
use super::labels::{EncodedLabel, SharedLabels, decode, encode};
use super::queue::TileQueue;
use super::sources::{self, Choice, Choices};
use super::step_table;
use super::visit::pending_at;
use crate::error::Error;
use crate::query::Query;
use crate::query::cancel::Cancel;
use crate::query::field::Field;
use crate::query::trace::Observer;
use crate::search::parallel;
use crate::terrain::memory::{collect, zeroed};
use crate::terrain::moves::NO_STEP;
use crate::terrain::shape::Cell;
use crate::terrain::simd::dispatch;

/// Threads share out a pass over the grid in bands of at least so many rows and cells. The rows
/// beside a band are read twice, and a band takes under a millisecond.
const BAND_ROWS: usize = 3 * step_table::INNER;
const BAND_CELLS: usize = 1 << 17;

/// The field of labels, for a query that [`fits`](super::ground::fits); `None` if they turn out so large that
/// steps vanish beside them.
pub(crate) fn field(
    level: Level,
    query: &Query<'_>,
    threads: usize,
    observer: &mut Observer,
) -> Result<Option<Field>, Error> {
    let (ground, shape) = (TileTerrain::new(level, query), query.terrain.shape);
    // At any angle, the last bits depend on the order of the work.
    let bands = Bands::new(query, if query.any_angle { 1 } else { threads });
    let mut labels = find_labels(&ground, query, &bands, observer)?;
    let bound = query.metric.bound.min(f64::MAX);
    let size =
        |&label: &EncodedLabel| if decode(label) <= bound { decode(label).abs() } else { 0.0 };
    // At any angle this kernel runs whether it fits or not, since there is no other.
    if (query.terrain.is_stretched() || query.any_angle)
        && !steps_raise_labels(
            query,
            labels.iter().map(size).fold(0.0, |a, b| if b > a { b } else { a }),
        )
    {
        return Ok(None);
    }

    let mut steps = bands.zeros(shape.cells())?;
    bands.for_each(steps.chunks_mut(bands.cells).zip(0..), |(sets, band), cancel| {
        let find =
            if query.terrain.relief.is_some() { step_table::find_steps } else { best_steps::find };
        Ok(find(&ground, &labels, *band * bands.rows, sets, cancel)?)
    })?;

    let has_many_sources = query.sources.len() > 1;
    let mut choices = bands.zeros(shape.cells())?;
    if has_many_sources {
        choices = choose_sources(query, &bands, &labels, &steps, choices)?;
    }

    let parts = labels.chunks_mut(bands.cells).zip(choices.chunks_mut(bands.cells));
    bands.for_each(parts.zip(steps.chunks_mut(bands.cells)), |((labels, choices), steps), _| {
        dispatch!(level, _vectors => match has_many_sources {
            true => finish(labels, choices, steps, bound, |choice, _| sources::unpack(choice)),
            false => finish(labels, choices, steps, bound, |_, best| (0, first_step(best))),
        });
        Ok(())
    })?;
    Ok(Some(Field::new(shape, bytemuck::cast_vec(labels), bytemuck::cast_vec(choices), steps)))
}

/// Each cell's label alone, which is about half the work. One above the bound may not be final.
pub(crate) fn labels(
    level: Level,
    query: &Query<'_>,
) -> Result<impl Fn(Cell) -> f64 + use<>, Error> {
    let ground = TileTerrain::new(level, query);
    let labels = find_labels(&ground, query, &Bands::new(query, 1), &mut Observer::default())?;
    let tiling = ground.tiling;
    Ok(move |cell| decode(labels[tiling.place(cell)]))
}

fn find_labels(
    ground: &TileTerrain<'_>,
    query: &Query<'_>,
    bands: &Bands<'_>,
    observer: &mut Observer,
) -> Result<Vec<EncodedLabel>, Error> {
    observer.begin(query.backwards);
    let mut labels = bands.zeros(ground.tiling.shape.cells())?;
    let (tiling, mut queue) = (ground.tiling, TileQueue::default());
    queue.reset(tiling)?;
    for start in query.starts().filter(|start| start.label <= query.metric.bound) {
        let label = &mut labels[tiling.place(start.cell)];
        *label = encode(start.label.min(decode(*label)));
        observer.visit_from(start.number as u32, start.cell, start.label);
        pending_at(tiling, start.cell, start.label).try_for_each(|task| queue.push(task))?;
    }
    let shared = SharedLabels::new(tiling, &mut labels)?;
    flood(ground, &shared, queue, query.metric.bound, bands.threads, query.cancel, observer)?;
    Ok(labels)
}

fn choose_sources(
    query: &Query<'_>,
    bands: &Bands<'_>,
    labels: &[EncodedLabel],
    best_steps: &[StepSet],
    mut choices: Vec<Choice>,
) -> Result<Vec<Choice>, Error> {
    let cols = query.terrain.shape.cols;
    for start in query.starts() {
        let cell = start.cell.0 * cols + start.cell.1;
        if start.label == decode(labels[cell]) && choices[cell] == 0 {
            choices[cell] = sources::start(start.number, best_steps[cell]);
        }
    }
    // The standard library makes both conversions in place.
    let choices: Vec<_> = choices.into_iter().map(AtomicU32::new).collect();
    let search = Choices { cols, best_steps, choices: &choices };
    bands.for_each((0..labels.len()).step_by(bands.cells), |&mut first, cancel| {
        Ok(search.decide(first..labels.len().min(first + bands.cells), cancel)?)
    })?;
    Ok(choices.into_iter().map(AtomicU32::into_inner).collect())
}

/// Gives the arrays the field's form. `choose` says which source and step a cell has.
#[inline(always)]
fn finish(
    labels: &mut [EncodedLabel],
    choices: &mut [Choice],
    steps: &mut [StepSet],
    bound: f64,
    choose: impl Fn(Choice, StepSet) -> (i32, u8),
) {
    for ((stored, choice), step) in labels.iter_mut().zip(choices).zip(steps) {
        let (label, (source, chosen)) = (decode(*stored), choose(*choice, *step));
        *stored = if label <= bound { label } else { f64::INFINITY }.to_bits();
        *choice = if label <= bound { source } else { -1 } as u32;
        *step = chosen;
    }
}

/// Straight steps come first. Walking back, a route on even ground then keeps its direction.
#[inline(always)]
fn first_step(best: StepSet) -> u8 {
    const { assert!(NO_STEP as u32 == StepSet::BITS) };
    best.trailing_zeros() as u8
}

/// How a pass over the grid is shared out.
struct Bands<'a> {
    rows: usize,
    cells: usize,
    threads: usize,
    cancel: Cancel<'a>,
}

impl<'a> Bands<'a> {
    fn new(query: &Query<'a>, threads: usize) -> Self {
        let cols = query.terrain.shape.cols;
        let rows = BAND_ROWS.max(BAND_CELLS / cols);
        Self { rows, cells: rows * cols, threads, cancel: query.cancel }
    }

    fn for_each<B: Send>(
        &self,
        bands: impl Iterator<Item = B>,
        job: impl Fn(&mut B, Cancel<'_>) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let job = |(): &mut (), _, band: &mut [B], cancel: Cancel<'_>| job(&mut band[0], cancel);
        parallel::for_each((&mut collect(bands)?, 1), self.threads, self.cancel, job)
    }

    /// Zeros whose pages have been written. A fresh page that is read first costs two faults.
    fn zeros<T: Zeroable + Send>(&self, len: usize) -> Result<Vec<T>, Error> {
        const PAGE: usize = 4096;
        let mut array = zeroed(len)?;
        self.for_each(array.chunks_mut(self.cells), |band, _| {
            band.iter_mut().step_by(PAGE / size_of::<T>()).for_each(|item| *item = T::zeroed());
            Ok(())
        })?;
        Ok(array)
    }
}
