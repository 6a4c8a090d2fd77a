//! The searchers that a grid lends to calls that bring none, so that they need not set up memory.

use std::sync::Mutex;

use crate::error::Error;
use crate::searcher::Searcher;

/// More threads than this at once get fresh memory for each query.
const SLOTS: usize = 64;

/// A searcher for a grid of up to this many states keeps a few megabytes at most.
const SMALL_GRID: usize = 1 << 18;

type Slots = [Mutex<Option<Box<Searcher>>>; SLOTS];

/// Small grids share their searchers, since a program may make a new grid for each query.
static SHARED: Slots = [const { Mutex::new(None) }; SLOTS];

/// A large grid has its own, which are freed with it.
pub(crate) struct Pool(Option<Box<Slots>>);

impl Pool {
    pub fn for_states(states: usize) -> Self {
        Self((states > SMALL_GRID).then(|| Box::new([const { Mutex::new(None) }; SLOTS])))
    }

    /// No thread ever waits for a slot. One that a fork left locked, or a panic left half written, is
    /// passed over like a busy one. A searcher that ran out of memory is freed.
    #[inline]
    pub fn lend<T>(
        &self,
        work: impl FnOnce(&mut Searcher) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let slots = self.0.as_deref().unwrap_or(&SHARED);
        let (mut slot, mut fresh) = (slots.iter().find_map(|slot| slot.try_lock().ok()), None);
        let searcher = slot.as_deref_mut().unwrap_or(&mut fresh);
        let result = work(searcher.get_or_insert_default());
        searcher.take_if(|_| matches!(result, Err(Error::OutOfMemory)));
        result
    }
}

/// A copy starts with no memory of its own.
impl Clone for Pool {
    fn clone(&self) -> Self {
        Self::for_states(if self.0.is_some() { usize::MAX } else { 0 })
    }
}

#[test]
fn a_searcher_is_kept_between_calls_and_never_shared_or_waited_for() {
    /// Marks each of so many searchers, and counts those that were marked before.
    fn nested(pool: &Pool, depth: usize) -> Result<usize, Error> {
        pool.lend(|searcher| {
            let was_marked = std::mem::replace(searcher, Searcher::recording(0)).trace().is_some();
            Ok(usize::from(was_marked) + if depth > 1 { nested(pool, depth - 1)? } else { 0 })
        })
    }
    let pool = Pool::for_states(usize::MAX);
    assert_eq!([SLOTS + 3; 2].map(|depth| nested(&pool, depth)), [Ok(0), Ok(SLOTS)]);
}
