//! One-way steps between any two cells.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::memory::check_room;
use super::shape::Cell;
use crate::error::Stop;

/// The cost of each link: by its start and then its end, and by its end and then its start. Copies
/// share them until one is edited.
#[derive(Clone, Default)]
pub(crate) struct Links(Arc<[BTreeMap<[Cell; 2], f64>; 2]>);

/// What a link takes in both maps, whose nodes may be half empty.
const LINK_BYTES: usize = 200;

impl Links {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0[0].is_empty()
    }

    pub fn len(&self) -> usize {
        self.0[0].len()
    }

    pub fn cost(&self, from: Cell, to: Cell) -> Option<f64> {
        self.0[0].get(&[from, to]).copied()
    }

    /// `None` removes it.
    pub fn set(&mut self, from: Cell, to: Cell, cost: Option<f64>) -> Result<(), Stop> {
        let copied = if Arc::strong_count(&self.0) > 1 { self.len() } else { 0 };
        check_room(LINK_BYTES.saturating_mul(copied + 100))?;
        for (links, ends) in Arc::make_mut(&mut self.0).iter_mut().zip([[from, to], [to, from]]) {
            match cost {
                Some(cost) => links.insert(ends, cost),
                None => links.remove(&ends),
            };
        }
        Ok(())
    }

    /// Each link's two ends, in the order in which a search meets them, and its cost.
    pub fn all(&self, backwards: bool) -> impl ExactSizeIterator<Item = ([Cell; 2], f64)> + Clone {
        self.0[usize::from(backwards)].iter().map(|(&ends, &cost)| (ends, cost))
    }

    /// Those that a search meets at some cells of one row.
    pub fn in_row(
        &self,
        (row, cols): (usize, Range<usize>),
        backwards: bool,
    ) -> impl Iterator<Item = ([Cell; 2], f64)> + use<'_> {
        let ends = [(row, cols.start), (0, 0)]..[(row, cols.end), (0, 0)];
        self.0[usize::from(backwards)].range(ends).map(|(&ends, &cost)| (ends, cost))
    }
}
