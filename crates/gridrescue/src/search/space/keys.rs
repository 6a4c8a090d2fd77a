//! Keys open locks: a copy of the space for each set of keys that a route may hold.
//!
//! ```text
//! state = | a bit for each key | place |
//! ```

use super::{Space, Step};
use crate::error::Stop;
use crate::terrain::shape::Cell;

/// This is added to the code of a step that picks up a key. No other code is so large.
const PICKS_UP: u32 = 64;

pub(crate) struct Keys<S, F> {
    /// A space in which locks are open, and whose states are all places.
    inner: S,
    /// The bit of the key that lies on a place, and that of the key which its lock needs; or 0.
    key_and_lock: F,
    /// The bits of all keys that lie anywhere.
    pub all: usize,
    place_bits: u32,
}

impl<S: Space, F: Fn(usize) -> [usize; 2]> Keys<S, F> {
    pub fn new(inner: S, key_and_lock: F) -> Result<Self, Stop> {
        let all = (0..inner.len()).fold(0, |all, place| all | key_and_lock(place)[0]);
        let layer = (inner.len() as u64).next_power_of_two();
        u32::try_from(layer * (all as u64 + 1)).map_err(|_| Stop::TooManyStates)?;
        Ok(Self { inner, key_and_lock, all, place_bits: layer.ilog2() })
    }

    pub fn state(&self, held: usize, place: usize) -> usize {
        held << self.place_bits | place
    }

    #[inline(always)]
    pub fn split(&self, state: usize) -> (usize, usize) {
        (state >> self.place_bits, state & ((1 << self.place_bits) - 1))
    }
}

impl<S: Space, F: Fn(usize) -> [usize; 2]> Space for Keys<S, F> {
    fn len(&self) -> usize {
        self.state(self.all, 0) + self.inner.len()
    }

    fn cell(&self, state: usize) -> Cell {
        self.inner.cell(self.split(state).1)
    }

    #[inline(always)]
    fn steps(&self, state: usize, distance: f64) -> impl Iterator<Item = Step> {
        let (held, place) = self.split(state);
        self.inner.steps(place, distance).map(move |step| {
            let [key, lock] = (self.key_and_lock)(step.to);
            Step {
                to: self.state(held | key, step.to),
                cost: if lock & !held == 0 { step.cost } else { f64::INFINITY },
                code: step.code + if key & !held == 0 { 0 } else { PICKS_UP },
                ..step
            }
        })
    }

    fn before(&self, state: usize, code: u32) -> usize {
        let (held, place) = self.split(state);
        let new = if code >= PICKS_UP { (self.key_and_lock)(place)[0] } else { 0 };
        self.state(held - new, self.inner.before(place, code % PICKS_UP))
    }
}
