//! Shares one input among threads, and keeps the answers in order.
//!
//! Every thread does the same: it takes the reader and reads a batch, lets go and solves it, then
//! waits for its turn and prints. So a case is solved on the core whose cache it was read into,
//! memory is one batch a thread, and no answer waits for more input.

use std::io::{self, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::{Duration, Instant};
use std::{hint, process, thread};

use anyhow::{Context, Result};
use gridrescue::judge::{Batch, Reader};

use super::answers::{Answers, Form};
use super::slips;
use crate::messages;

/// A wait is mostly shorter than going to sleep and being woken, so a thread first spins this long.
const SPIN: Duration = Duration::from_micros(200);

struct Pipeline<'a, R> {
    name: &'a str,
    form: &'a Form<'a>,
    intake: Mutex<Intake<R>>,
    /// How many batches have been printed.
    printed: Mutex<u64>,
    turn_over: Condvar,
}

struct Intake<R> {
    reader: Reader<R>,
    batches: u64,
    cases: u64,
}

/// Answers all cases of `reader`, numbered on from `cases_before`, and returns the last number.
///
/// An error ends the process, once the answers before it are out: another thread may be waiting
/// for input that will never come, and cannot be called back.
pub fn run(
    reader: Reader<impl Read + Send>,
    name: &str,
    cases_before: u64,
    form: &Form<'_>,
    threads: usize,
) -> u64 {
    let intake = Mutex::new(Intake { reader, batches: 0, cases: cases_before });
    let pipeline =
        Pipeline { name, form, intake, printed: Mutex::new(0), turn_over: Condvar::new() };
    let work = || match panic::catch_unwind(AssertUnwindSafe(|| pipeline.work())) {
        Ok(Ok(())) => {}
        Ok(Err(error)) => process::exit(messages::report(&error).into()),
        // The other threads would wait for this one's turn for ever.
        Err(_) => process::abort(),
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no thread to spare, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    lock(&pipeline.intake).cases
}

impl<R: Read> Pipeline<'_, R> {
    fn work(&self) -> Result<()> {
        let (mut batch, mut answers) = (Batch::default(), Answers::new(self.form));
        loop {
            let mut intake = lock(&self.intake);
            let read = intake.reader.read_batch(&mut batch);
            let (turn, first, warnings) =
                (intake.batches, intake.cases + 1, intake.reader.take_warnings());
            intake.batches += 1;
            intake.cases += batch.len() as u64;
            drop(intake);

            let solved = (first..)
                .zip(batch.iter())
                .try_for_each(|(number, case)| answers.add(number, case));

            self.wait_for(turn);
            for warning in warnings {
                messages::warn(&format!("{}:{}: {}", self.name, warning.line, warning.message));
            }
            print(io::stdout(), &mut answers.results).context("cannot write the answers")?;
            // Like any other message, statistics that cannot be written must not stop the answers.
            let _ = print(io::stderr(), &mut answers.stats);
            solved?;
            read.map_err(|error| {
                let hint = slips::other_command(self.name).filter(|_| turn == 0);
                messages::with_hint(messages::in_file(self.name, error), hint)
            })?;
            *lock(&self.printed) += 1;
            self.turn_over.notify_all();
            if batch.is_empty() {
                return Ok(());
            }
        }
    }

    fn wait_for(&self, turn: u64) {
        if spin(|| (*lock(&self.printed) == turn).then_some(())).is_none() {
            drop(self.turn_over.wait_while(lock(&self.printed), |printed| *printed != turn));
        }
    }
}

fn print(mut stream: impl Write, text: &mut String) -> io::Result<()> {
    let written = stream.write_all(text.as_bytes());
    text.clear();
    written.and_then(|()| stream.flush())
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    let attempt = || match mutex.try_lock() {
        Err(TryLockError::WouldBlock) => None,
        Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
        Ok(guard) => Some(guard),
    };
    spin(attempt).unwrap_or_else(|| mutex.lock().unwrap_or_else(PoisonError::into_inner))
}

/// Repeats `attempt` until it gives something, or [`SPIN`] has passed.
fn spin<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        match attempt() {
            None if start.elapsed() < SPIN => (0..16).for_each(|_| hint::spin_loop()),
            result => return result,
        }
    }
}
