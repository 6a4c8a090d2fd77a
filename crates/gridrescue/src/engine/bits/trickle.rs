//! The thin frontier: one queue of words, and no branch that depends on the terrain.
//!
//! In a maze the frontier is two or three cells, and a search spends its time on wrong guesses:
//! which neighbour is open, is it slow, is this tick over? Here nothing is guessed. Every entry
//! writes all its successors to the queue, and the queue's end advances by 0 or 1 for each.

use std::hint::select_unpredictable;

use super::plane::TILE_ROWS;
use super::{Frontier, Pause, Race};
use crate::trace::Watch;

/// The most entries taken between two checks for room in the queue.
const BURST: usize = 128;

/// The most entries that one entry adds: itself held, and its word's and four more words' cells.
const FAN_OUT: usize = 6;

/// A frontier of fewer entries is not worth offering to the wave.
const WIDE: usize = 12;

/// How many ticks' worth of entries pass before the wave is asked again.
const PATIENCE: usize = 48;

/// Some cells of one word that join the frontier at the same tick.
#[derive(Clone, Copy, Default)]
struct Entry {
    cells: u64,
    word: u32,
    /// -1 if the slow cells among them have yet to wait, and 0 if they have.
    fresh: i32,
}

#[derive(Default)]
pub(super) struct Trickle {
    queue: Vec<Entry>,
    /// The present tick's entries are `head..tick_end`; the next one's are `tick_end..tail`.
    head: usize,
    tick_end: usize,
    tail: usize,
}

impl Trickle {
    #[inline(always)]
    pub fn run<const TRAIL: bool>(
        &mut self,
        race: &Race<'_>,
        frontier: &mut Frontier,
        watch: &mut impl Watch,
    ) -> Pause {
        self.take_over(frontier);
        let mut patience = PATIENCE * self.tail;
        loop {
            let offer = patience == 0 && self.tail - self.head >= WIDE;
            let count = if offer { self.tick_end - self.head } else { BURST };
            patience = patience.saturating_sub(BURST);
            self.make_room(count);
            if self.advance::<TRAIL>(count, race, frontier, watch) {
                self.hand_back(race, frontier);
                return Pause::Arrived;
            }
            if self.head == self.tail || frontier.time > race.limit {
                return Pause::Exhausted;
            }
            if offer {
                self.hand_back(race, frontier);
                return Pause::Switch;
            }
        }
    }

    /// Moves the frontier from its planes into the queue.
    fn take_over(&mut self, frontier: &mut Frontier) {
        self.tail = 0;
        for tile in frontier.tiles.drain(..) {
            self.queue.resize(self.queue.len().max(self.tail + 2 * TILE_ROWS), Entry::default());
            for (plane, fresh) in [(&mut frontier.ready, 0), (&mut frontier.held, -1)] {
                let words = std::mem::take(&mut plane.0[tile as usize]).0;
                for (word, cells) in (tile * TILE_ROWS as u32..).zip(words) {
                    self.queue[self.tail] = Entry { cells, word, fresh };
                    self.tail += usize::from(cells != 0);
                }
            }
        }
        (self.head, self.tick_end) = (0, self.tail);
    }

    /// Moves what is left of the present tick back into the planes.
    fn hand_back(&self, race: &Race<'_>, frontier: &mut Frontier) {
        for entry in &self.queue[self.head..self.tick_end] {
            let word = entry.word as usize;
            let held = entry.cells & race.grid.slow.words()[word] & entry.fresh as u64;
            frontier.held.words_mut()[word] |= held;
            frontier.ready.words_mut()[word] |= entry.cells ^ held;
            frontier.tiles.push(entry.word / TILE_ROWS as u32);
        }
        frontier.tiles.sort_unstable();
        frontier.tiles.dedup();
    }

    /// Makes sure that `count` entries can add all their successors.
    fn make_room(&mut self, count: usize) {
        if self.head >= self.tail - self.head {
            self.queue.copy_within(self.head..self.tail, 0);
            (self.head, self.tick_end, self.tail) =
                (0, self.tick_end - self.head, self.tail - self.head);
        }
        self.queue.resize(self.queue.len().max(self.tail + FAN_OUT * count), Entry::default());
    }

    /// Takes up to `count` entries, and says whether it stopped at one that holds a goal.
    #[inline(always)]
    fn advance<const TRAIL: bool>(
        &mut self,
        count: usize,
        race: &Race<'_>,
        frontier: &mut Frontier,
        watch: &mut impl Watch,
    ) -> bool {
        let (unseen, queue) = (frontier.unseen.words_mut(), self.queue.as_mut_slice());
        let (len, strip) = (unseen.len(), race.grid.layout.words_per_strip());
        let (slow, goals) = (&race.grid.slow.words()[..len], &race.goals.words()[..len]);
        let [low, high] = frontier.trail.each_mut().map(|plane| plane.words_mut());
        let (mut head, mut tick_end, mut tail, mut time) =
            (self.head, self.tick_end, self.tail, frontier.time);
        let (stop, held_counts) = (head + count, race.held_counts());
        let mut arrived = false;

        while head < stop && head < tail {
            let Entry { cells, word, fresh } = queue[head];
            let word = word as usize;
            let held = cells & slow[word] & fresh as u64;
            let ready = cells ^ held;
            if (ready | (held & held_counts)) & goals[word] != 0 {
                arrived = true;
                break;
            }
            watch.work();
            queue[tail] = Entry { cells: held, word: word as u32, fresh: 0 };
            tail += usize::from(held != 0);

            // The bits of `directions` are those of the trail, for each of `cells`.
            let mut touch = |word: usize, cells: u64, directions: [u64; 2]| {
                let new = cells & unseen[word];
                unseen[word] ^= new;
                queue[tail] = Entry { cells: new, word: word as u32, fresh: -1 };
                tail += usize::from(new != 0);
                if TRAIL {
                    low[word] |= new & directions[0];
                    high[word] |= new & directions[1];
                }
                race.report(word, new, time + 1, watch);
            };
            touch(word - 1, ready, [0, 0]);
            touch(word + 1, ready, [!0, 0]);
            touch(word, ready >> 1 | ready << 1, [!(ready >> 1), !0]);
            if ready & (1 | 1 << 63) != 0 {
                touch(word.saturating_sub(strip), ready << 63, [0, !0]);
                touch((word + strip).min(len - 1), ready >> 63, [!0, !0]);
            }

            head += 1;
            time += u64::from(head == tick_end);
            tick_end = select_unpredictable(head == tick_end, tail, tick_end);
        }
        (self.head, self.tick_end, self.tail, frontier.time) = (head, tick_end, tail, time);
        arrived
    }
}
