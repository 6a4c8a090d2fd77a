//! A priority queue that sorts only where it must.
//!
//! Priorities are cut into *days* of equal width, and the cells of one day come out in no order.
//!
//! ```text
//!  today            the next days       beyond the ring
//! | due | soon |   | | | | ring | | |   | later |
//!   list   heap        buckets            heap
//! ```
//!
//! If no step is shorter than a day, no cell can improve another of its own day, and the heaps
//! stay empty. A shorter step goes to `soon`, which is in exact order and is served once `due`
//! is empty. So a cell comes out at most twice, and what comes out of `soon` is final.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::engine::ring::Ring;

/// The most days that the ring holds.
const MAX_DAYS: f64 = 4096.0;

#[derive(Default)]
pub(super) struct Queue {
    days_per_cost: f64,
    today: u64,
    due: Vec<u32>,
    /// Each entry is a priority's bits, then a source, then a cell.
    soon: BinaryHeap<Reverse<u128>>,
    ring: Ring,
    /// Each entry is a day, then a cell.
    later: BinaryHeap<Reverse<u128>>,
}

impl Queue {
    /// Empties the queue, for days of `width` and priorities that rise by up to `rise` a step.
    pub fn reset(&mut self, width: f64, rise: f64) {
        self.days_per_cost = width.max(f64::MIN_POSITIVE).recip();
        self.today = 0;
        self.due.clear();
        self.soon.clear();
        self.ring.reset((rise * self.days_per_cost + 2.0).min(MAX_DAYS) as usize);
        self.later.clear();
    }

    /// The cast saturates: all that lies beyond the last day shares it, and is sorted by `soon`.
    #[inline(always)]
    fn day(&self, priority: f64) -> u64 {
        (priority * self.days_per_cost) as i64 as u64
    }

    #[inline(always)]
    pub fn is_after_today(&self, priority: f64) -> bool {
        self.day(priority) > self.today
    }

    #[inline(always)]
    pub fn push(&mut self, priority: f64, source: u32, cell: u32) {
        let day = self.day(priority);
        if day <= self.today {
            let rank = u128::from(priority.to_bits()) << 32 | u128::from(source);
            self.soon.push(Reverse(rank << 32 | u128::from(cell)));
        } else if day - self.today < self.ring.len() {
            self.ring.push(day, cell);
        } else {
            self.later.push(Reverse(u128::from(day) << 32 | u128::from(cell)));
        }
    }

    /// Puts a cell first in line. It must not have been in today's lists yet.
    #[inline(always)]
    pub fn push_front(&mut self, cell: u32) {
        self.due.push(cell);
    }

    /// The next cell, unless all that are left have priorities beyond the day of `bound`.
    #[inline(always)]
    pub fn pop(&mut self, bound: f64) -> Option<u32> {
        if let Some(cell) = self.due.pop() {
            return Some(cell);
        }
        if let Some(Reverse(entry)) = self.soon.pop() {
            return Some(entry as u32);
        }
        self.start_next_day()?;
        if self.today > self.day(bound) { None } else { self.due.pop() }
    }

    #[inline]
    fn start_next_day(&mut self) -> Option<()> {
        let first_later = |later: &BinaryHeap<Reverse<u128>>| Some((later.peek()?.0 >> 32) as u64);
        let days = self.ring.next_from(self.today).into_iter().chain(first_later(&self.later));
        self.today = days.min()?;
        self.ring.take(self.today, &mut self.due);
        while first_later(&self.later) == Some(self.today) {
            self.due.push(self.later.pop()?.0 as u32);
        }
        Some(())
    }
}
