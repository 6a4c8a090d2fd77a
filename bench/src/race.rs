//! Times rivals in turn, so that a noisy moment hits them all, and keeps each one's best run.

use std::time::Instant;

use anyhow::Result;

const ROUNDS: usize = 9;

/// How often a rival runs: the value is the number of rounds from one of its runs to the next.
#[derive(Clone, Copy)]
pub enum Runs {
    Nine = 1,
    Three = 3,
    Once = 9,
}

/// Makes one run, checks its answers, and returns the seconds that it took without the check.
pub type Rival<'a> = (Runs, &'a mut dyn FnMut() -> Result<f64>);

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    Full,
    Quick,
}

impl Effort {
    pub fn choose<T>(self, full: T, quick: T) -> T {
        if self == Self::Full { full } else { quick }
    }

    /// Each rival's least time, in seconds.
    pub fn race<const N: usize>(self, mut rivals: [Rival<'_>; N]) -> Result<[f64; N]> {
        let mut best = [f64::INFINITY; N];
        for round in 0..self.choose(ROUNDS, 1) {
            for ((runs, run), best) in rivals.iter_mut().zip(&mut best) {
                if round.is_multiple_of(*runs as usize) {
                    *best = best.min(run()?);
                }
            }
        }
        Ok(best)
    }
}

/// The result of `work`, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = work();
    (result, start.elapsed().as_secs_f64())
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[test]
    fn rivals_alternate_and_keep_their_best_run() {
        let order = &RefCell::new(String::new());
        let rival = |name| {
            move || {
                order.borrow_mut().push(name);
                Ok(order.borrow().len().abs_diff(7) as f64)
            }
        };
        let best = Effort::Full.race([
            (Runs::Nine, &mut rival('a')),
            (Runs::Three, &mut rival('b')),
            (Runs::Once, &mut rival('c')),
        ]);
        assert_eq!((best.unwrap(), order.take()), ([1.0, 0.0, 4.0], "abcaaabaaabaa".into()));
    }
}
