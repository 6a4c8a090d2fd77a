//! Makes a failure small (fewer cases, fewer cells, plainer letters) and confirms it.
//!
//! It is delta debugging (Zeller and Hildebrandt, 2002): take away a half, a quarter and so on, and
//! keep each change after which the input is still legal and still fails.

use std::ops::Range;

use anyhow::Result;
use gridrescue::judge::CaseData;

use crate::cases::expected::lines;
use crate::cases::tiny::TINY;
use crate::generate::edit::{COLS, Edit, FLOORS, ROWS, cell_count};
use crate::judge::{Deadline, Judge, SEARCH_STARTS, Trial};
use crate::smallest;

/// What happens when a failing input is run again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repeats {
    Exactly,
    /// It always fails, but not in the same way.
    Differently,
    /// It passes now and then.
    Sometimes,
}

/// On so few cells, a run that is not brief will never end.
const SURELY_STUCK: usize = 16;

/// The smallest failure that can be found from `failure`, or among the `tiny` cases.
pub fn shrink(
    judge: &mut Judge<'_>,
    failure: Trial,
    tiny: &[CaseData],
) -> Result<(Trial, Repeats)> {
    let is_slow_to_repeat =
        |judge: &Judge<'_>, trial: &Trial| trial.is_exhausted() && judge.has_long_limit();
    if is_slow_to_repeat(judge, &failure) && cell_count(&failure.cases) <= SURELY_STUCK {
        return Ok((failure, Repeats::Exactly));
    }
    let deadline = judge.allow(2.5, SEARCH_STARTS);
    let mut shrinker = Shrinker { judge, deadline, steps: vec![failure] };
    shrinker.cut_down()?;
    let (trial, repeats) = shrinker.last_sure_step()?;
    if is_slow_to_repeat(judge, &trial) {
        return Ok((trial, repeats));
    }
    let Some(smaller) = smallest::smaller_than(judge, &trial.cases, tiny)? else {
        return Ok((trial, repeats));
    };
    Ok(match repeat(judge, &smaller)? {
        Repeats::Sometimes if repeats != Repeats::Sometimes => (trial, repeats),
        repeats => (smaller, repeats),
    })
}

fn repeat(judge: &mut Judge<'_>, failure: &Trial) -> Result<Repeats> {
    // A timeout has to stand clear of the limit, or it would not happen on the next run.
    let needs_margin =
        failure.is_exhausted() && cell_count(&failure.cases) > TINY && !judge.has_long_limit();
    let time = if needs_margin { judge.limit * 2 } else { judge.limit };
    let (mut repeats, deadline) = (Repeats::Exactly, judge.allow(0.25, 0));
    for done in 0..if failure.is_exhausted() { 1 } else { 6 } {
        if done >= 2 && judge.is_past(deadline) {
            break;
        }
        let again = judge.run_within(&failure.cases, time)?;
        let is_same = again.is_exhausted() && failure.is_exhausted()
            || again.verdict == failure.verdict
                && lines(&again.run.output).eq(lines(&failure.run.output));
        if again.passed() {
            return Ok(Repeats::Sometimes);
        } else if !is_same {
            repeats = Repeats::Differently;
        }
    }
    Ok(repeats)
}

/// `case` less the lines `gone` along each of the `axes`, unless that is all of them.
fn trimmed(case: &CaseData, axes: &[usize], gone: Range<usize>) -> CaseData {
    let trim = |case: CaseData, &axis: &usize| match gone.len() < case.size()[axis] {
        true => case.without(axis, gone.clone()),
        false => case,
    };
    axes.iter().fold(case.clone(), trim)
}

struct Shrinker<'a, 'b> {
    judge: &'a mut Judge<'b>,
    deadline: Deadline,
    /// Ever smaller failures. There is always one.
    steps: Vec<Trial>,
}

impl Shrinker<'_, '_> {
    fn best(&self) -> &[CaseData] {
        &self.steps[self.steps.len() - 1].cases
    }

    fn cut_down(&mut self) -> Result<()> {
        // Most wrong answers need only their own case, or the one before it too.
        let (all, wrong) = (self.best().to_vec(), self.steps[0].grade.wrong_cases.first().copied());
        if let Some(wrong) = wrong.filter(|_| all.len() > 1) {
            for first in [wrong, wrong.saturating_sub(1), 0] {
                if self.attempt(all[first..=wrong].into())? {
                    break;
                }
            }
        }
        let oracle = self.judge.oracle;
        let least_budget = *oracle.spec().promises.budget.start();
        let cuts: &[&[usize]] = match oracle.spec().promises.square {
            true => &[&[FLOORS], &[ROWS, COLS]],
            false => &[&[FLOORS], &[ROWS], &[COLS]],
        };
        let mut known = 0;
        while known < self.steps.len() {
            known = self.steps.len();
            self.in_pieces(<[_]>::len, |cases, gone| {
                [&cases[..gone.start], &cases[gone.end..]].concat()
            })?;
            for case in 0..self.best().len() {
                for &axes in cuts {
                    let trim = |case: &CaseData, gone| trimmed(case, axes, gone);
                    self.in_case(case, |case| case.size()[axes[0]], trim)?;
                }
                let lessen = |case: &CaseData, gone: Range<usize>| CaseData {
                    budget: case.budget - gone.len() as u32,
                    ..case.clone()
                };
                self.in_case(
                    case,
                    |case| case.budget.saturating_sub(least_budget) as usize,
                    lessen,
                )?;
            }
            for case in 0..self.best().len() {
                // Terrain first, since a whole piece that is made road often takes an end with it.
                for paves_ends in [false, true] {
                    let pave = |case: &CaseData, piece: Range<usize>| {
                        case.changed(|at, old| match piece.contains(&at) {
                            true if oracle.is_marker(old) == paves_ends => oracle.road,
                            _ => old,
                        })
                    };
                    self.in_case(case, |case| case.cells.len(), pave)?;
                }
            }
        }
        Ok(())
    }

    fn in_case(
        &mut self,
        case: usize,
        len: impl Fn(&CaseData) -> usize,
        edit: impl Fn(&CaseData, Range<usize>) -> CaseData,
    ) -> Result<()> {
        let edit_one = |cases: &[CaseData], piece| {
            [&cases[..case], &[edit(&cases[case], piece)], &cases[case + 1..]].concat()
        };
        self.in_pieces(|cases| len(&cases[case]), edit_one)
    }

    /// Tries `edit` on each half of `0..len`, then on each quarter, and so on down to each one.
    fn in_pieces(
        &mut self,
        len: impl Fn(&[CaseData]) -> usize,
        edit: impl Fn(&[CaseData], Range<usize>) -> Vec<CaseData>,
    ) -> Result<()> {
        // Finer pieces of a huge case would cost many runs, and leave it no easier to read.
        const MAX_PIECES: usize = 256;
        let mut size = len(self.best()).div_ceil(2);
        while size > 0 && len(self.best()) <= size * MAX_PIECES {
            let mut end = len(self.best());
            while end > 0 && !self.judge.is_past(self.deadline) {
                let start = end.saturating_sub(size);
                self.attempt(edit(self.best(), start..end))?;
                end = start;
            }
            size /= 2;
        }
        Ok(())
    }

    /// Keeps `cases` if they are legal and still fail.
    fn attempt(&mut self, cases: Vec<CaseData>) -> Result<bool> {
        self.judge.charge(&cases);
        if cases.is_empty()
            || cases == self.best()
            || !cases.iter().all(|case| self.judge.oracle.is_legal(case))
        {
            return Ok(false);
        }
        let trial = self.judge.run_briefly(&cases)?;
        // A wrong answer is never traded for a timeout, which says less.
        let fails = !trial.passed() && (!trial.is_exhausted() || self.steps[0].is_exhausted());
        self.steps.extend(fails.then_some(trial));
        Ok(fails)
    }

    /// The last steps may have failed by luck, or only within the brief limit. This goes back to
    /// one that fails every time.
    fn last_sure_step(mut self) -> Result<(Trial, Repeats)> {
        if self.judge.has_long_limit() {
            // There is time to confirm only a timeout that is all but certain.
            let is_doubtful =
                |it: &Trial| it.is_exhausted() && cell_count(&it.cases) > SURELY_STUCK;
            let later = self.steps.split_off(1);
            self.steps.extend(later.into_iter().filter(|trial| !is_doubtful(trial)));
        }
        let (mut step, mut unsure) = (self.steps.len() - 1, None);
        loop {
            let trial = self.steps.swap_remove(step);
            // The stress test has made sure of its own timeout.
            let is_known = step == 0 && trial.is_exhausted();
            match if is_known { Repeats::Exactly } else { repeat(self.judge, &trial)? } {
                Repeats::Sometimes if trial.is_exhausted() => {}
                Repeats::Sometimes => unsure = unsure.or(Some(trial)),
                // Where a small input fails by chance, a large one may fail each time by chance.
                Repeats::Differently if unsure.is_some() && trial.cases.len() > 2 => {}
                repeats => return Ok((trial, repeats)),
            }
            if step == 0 {
                return Ok((unsure.expect("the first step was unsure"), Repeats::Sometimes));
            }
            step /= 2;
        }
    }
}
