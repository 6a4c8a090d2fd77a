//! What A* knows of each state. All zeros means "nothing", so fresh memory needs no setting up, and
//! the system supplies only the pages that a search touches.

use std::collections::BTreeMap;

use crate::error::Stop;
use crate::query::field::Field;
use crate::search::arrival::Arrival;
use crate::search::space::cells::note_link;
use crate::search::task::{Purpose, Task};
use crate::terrain::memory::{untouched, zeroed};
use crate::terrain::shape::Shape;

/// A label, stored so that infinity is all zeros.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Label(u64);

impl Label {
    #[inline(always)]
    pub fn new(value: f64) -> Self {
        Self(value.to_bits() ^ f64::INFINITY.to_bits())
    }

    #[inline(always)]
    pub fn get(self) -> f64 {
        f64::from_bits(self.0 ^ f64::INFINITY.to_bits())
    }

    #[inline(always)]
    pub fn is_unset(self) -> bool {
        self.0 == 0
    }
}

// A tag is two flags, above the code of the step into the state. A code that does not fit is all ones.
pub(super) const IS_GOAL: u8 = 1 << 7;
/// The state's steps have been relaxed with its present label.
pub(super) const IS_EXPANDED: u8 = 1 << 6;
pub(super) const STEP_MASK: u8 = IS_EXPANDED - 1;

#[derive(Default)]
pub(super) struct Labels {
    pub labels: Vec<Label>,
    pub tags: Vec<u8>,
    /// These two settle ties. They are kept only where there are several sources, and free steps.
    pub sources: Vec<u32>,
    lengths: Vec<f64>,
    pub has_sources: bool,
    pub has_lengths: bool,
    /// The codes that do not fit in a tag.
    pub long_codes: BTreeMap<usize, u32>,
    /// The states that the next search must wipe: the goals, and then each other one with a label.
    pub touched: Vec<u32>,
}

impl Labels {
    /// For a search that will cover the grid, and then become its field.
    pub fn for_field(shape: Shape, task: &Task<'_>) -> Result<Self, Stop> {
        let sources = zeroed(if task.has_many_sources() { shape.len() } else { 0 })?;
        let (labels, tags) = (zeroed(shape.len())?, zeroed(shape.len())?);
        Ok(Self { labels, tags, sources, ..Self::default() })
    }

    /// Forgets the last search, in the time that it took, and makes room for so many `states`.
    pub fn wipe(&mut self, states: usize, task: &Task<'_>) -> Result<(), Stop> {
        u32::try_from(states).map_err(|_| Stop::TooManyStates)?;
        if self.tags.len() < states {
            *self = Self::default();
            (self.labels, self.tags) = (untouched(states)?, untouched(states)?);
        }
        self.has_sources = task.has_many_sources();
        self.has_lengths =
            task.steps.some_are_free && matches!(task.purpose, Purpose::Route | Purpose::Field);
        if self.has_sources && self.sources.is_empty() {
            self.sources = untouched(self.tags.len())?;
        }
        if self.has_lengths && self.lengths.is_empty() {
            self.lengths = untouched(self.tags.len())?;
        }
        self.long_codes.clear();
        for state in self.touched.drain(..) {
            self.labels[state as usize] = Label::default();
            self.tags[state as usize] = 0;
        }
        Ok(())
    }

    /// With its code in full.
    pub fn best(&self, state: usize) -> Arrival {
        let arrival = self.arrival(state);
        let is_long = arrival.code == u32::from(STEP_MASK);
        Arrival { code: if is_long { self.long_codes[&state] } else { arrival.code }, ..arrival }
    }

    #[inline(always)]
    pub fn arrival(&self, state: usize) -> Arrival {
        let (distance, code) = (self.labels[state].get(), self.tags[state] & STEP_MASK);
        let length = if self.has_lengths { self.lengths[state] } else { 0.0 };
        Arrival { distance, source: self.source(state), length, state, code: code.into() }
    }

    #[inline(always)]
    pub fn source(&self, state: usize) -> u32 {
        if self.has_sources { self.sources[state] } else { 0 }
    }

    /// Whether an `arrival` is better than the one at its state, which has the same distance.
    #[inline(always)]
    pub fn wins_tie(&self, Arrival { source, length, state, .. }: Arrival) -> bool {
        let known = self.source(state);
        source < known || (self.has_lengths && source == known && length < self.lengths[state])
    }

    /// Keeps those parts of an `arrival` that settle ties.
    #[inline(always)]
    pub fn note_ties(&mut self, arrival: Arrival) {
        if self.has_sources {
            self.sources[arrival.state] = arrival.source;
        }
        if self.has_lengths {
            self.lengths[arrival.state] = arrival.length;
        }
    }

    /// Turns the labels into a field where they lie, and drops the padding.
    pub fn into_field(self, shape: Shape) -> Result<Field, Stop> {
        let Self { mut labels, mut tags, mut sources, long_codes, .. } = self;
        for row in 0..shape.rows * shape.cols.min(1) {
            labels.copy_within(shape.row(row), row * shape.cols);
            tags.copy_within(shape.row(row), row * shape.cols);
            if !sources.is_empty() {
                sources.copy_within(shape.row(row), row * shape.cols);
            }
        }
        if sources.is_empty() {
            sources = zeroed(shape.cells())?;
        }
        labels.truncate(shape.cells());
        tags.truncate(shape.cells());
        sources.truncate(shape.cells());
        for ((label, tag), source) in labels.iter_mut().zip(&mut tags).zip(&mut sources) {
            *tag &= STEP_MASK;
            *source = if label.is_unset() { u32::MAX } else { *source };
            label.0 = label.get().to_bits();
        }
        let mut field =
            Field::new(shape, bytemuck::cast_vec(labels), bytemuck::cast_vec(sources), tags);
        long_codes.into_iter().try_for_each(|(state, code)| note_link(&mut field, state, code))?;
        Ok(field)
    }
}
