//! Settles tiles until none waits, on one thread or several.
//!
//! The threads share one queue. Two of them may settle the same cells at once: each only lowers
//! labels to what some route costs, and queues a task for what it lowered, so nothing is lost.

use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use super::ground::TileTerrain;
use super::labels::{SharedLabels, lock};
use super::queue::{PendingTile, TileQueue};
use super::sweeper::Sweeper;
use super::visit::{VISITS_PER_POLL, observed, visit};
use crate::error::{Error, Stop};
use crate::query::cancel::Cancel;
use crate::query::trace::Observer;
use crate::search::parallel;
use crate::terrain::memory::push;

/// A thread takes one tile and, while there are others, one more for so many that wait. It then
/// needs the lock less often, and tiles so near the head of a long queue seldom affect each other.
const WAITING_PER_TILE: usize = 32;
const MOST_TILES: usize = 16;

/// How long a thread sleeps when the others hold all the work: some dozens of visits.
const IDLE: Duration = Duration::from_micros(100);

struct Schedule {
    queue: TileQueue,
    /// The tasks that threads have taken and not yet finished.
    under_way: usize,
    is_over: bool,
}

/// Ends the search when a thread leaves it: at the end, with an error, or in a panic.
struct EndOnDrop<'a>(&'a Mutex<Schedule>);

impl Drop for EndOnDrop<'_> {
    fn drop(&mut self) {
        lock(self.0).is_over = true;
    }
}

/// Makes final all labels up to `bound`, starting with the tasks in `queue`.
pub(super) fn flood(
    ground: &TileTerrain<'_>,
    labels: &SharedLabels<'_>,
    queue: TileQueue,
    bound: f64,
    threads: usize,
    cancel: Cancel<'_>,
    observer: &mut Observer,
) -> Result<(), Error> {
    // The first thread to come takes the observer. A recorded search has no other.
    let (threads, observer) =
        (if observer.is_on() { 1 } else { threads }, Mutex::new(Some(observer)));
    let shared = Mutex::new(Schedule { queue, under_way: 0, is_over: false });
    parallel::on_threads(threads, cancel, &|cancel| {
        let _end = EndOnDrop(&shared);
        let mut unobserved = Observer::default();
        let observer = lock(&observer).take().unwrap_or(&mut unobserved);
        let mut sweeper = Sweeper::EMPTY;
        let (mut taken, mut woken) = (Vec::new(), Vec::new());
        let mut since_poll = 0;
        while lock(&shared).exchange(threads, &mut taken, &mut woken)? {
            if taken.is_empty() {
                thread::sleep(IDLE);
            }
            since_poll += taken.len();
            if taken.is_empty() || since_poll >= VISITS_PER_POLL {
                since_poll = 0;
                cancel.poll()?;
            }
            for &task in &taken {
                let wake = |task: PendingTile| {
                    if task.priority <= bound { push(&mut woken, task) } else { Ok(()) }
                };
                let work = || visit(ground, labels, &mut sweeper, task, |_| 0.0, wake);
                observed((labels, task.tile, bound), observer, work)?;
            }
        }
        Ok(())
    })
}

impl Schedule {
    /// Hands in the tasks that a thread had `taken`, queues those that it has `woken`, and takes
    /// its next ones. Returns whether the search goes on.
    fn exchange(
        &mut self,
        threads: usize,
        taken: &mut Vec<PendingTile>,
        woken: &mut Vec<PendingTile>,
    ) -> Result<bool, Stop> {
        self.under_way -= taken.drain(..).len();
        woken.drain(..).try_for_each(|task| self.queue.push(task))?;
        let share = if threads == 1 { 1 } else { 1 + self.queue.len() / WAITING_PER_TILE };
        std::iter::from_fn(|| self.queue.pop())
            .take(share.min(MOST_TILES))
            .try_for_each(|task| push(taken, task))?;
        self.under_way += taken.len();
        Ok(self.under_way > 0 && !self.is_over)
    }
}
