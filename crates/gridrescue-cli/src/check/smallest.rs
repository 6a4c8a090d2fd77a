//! Tries all tiny inputs in order of size. Cutting a failure down can stop at 2×6 where a 2×2
//! fails too; this cannot.

use anyhow::Result;

use super::judge::{Deadline, Judge, Trial};
use super::suite::{self, TINY};
use crate::generate::letters::LetterGrid;

type Input = Vec<LetterGrid>;

/// A failure with the fewest cells in all, if there is a tiny one of fewer than `cells`.
pub fn smaller_than(judge: &mut Judge<'_>, cells: usize) -> Result<Option<Trial>> {
    for cells in 1..cells.min(TINY + 1) {
        let inputs = suite::tiny_inputs(judge.setter, cells);
        // In a batch, one case can hide the failure of the next. There are few enough of the
        // smallest to run each alone.
        let mut rest = &inputs[..];
        let deadline = if cells <= 3 { judge.allow(2.0, 100) } else { judge.allow(1.0, 0) };
        while let Some(input) = rest.first().filter(|_| cells <= 4 && !judge.is_past(deadline)) {
            let trial = judge.run(input)?;
            if !trial.passed() {
                return Ok(Some(trial));
            }
            rest = &rest[1..];
        }
        let deadline = judge.allow(4.0 + judge.limit.as_secs_f64() * 2.0, 40);
        for batch in rest.chunks(if judge.setter.allows_sequences() { 2048 } else { 1 }) {
            if let Some(failure) = sift(judge, batch, deadline)? {
                return Ok(Some(failure));
            }
        }
    }
    Ok(None)
}

/// One of `inputs` that fails alone. Running them as one input clears many at a time.
fn sift(judge: &mut Judge<'_>, inputs: &[Input], deadline: Deadline) -> Result<Option<Trial>> {
    const SUSPECTS: usize = 3;
    if judge.is_past(deadline) {
        return Ok(None);
    }
    if let [input] = inputs {
        return Ok(Some(judge.run(input)?).filter(|trial| !trial.passed()));
    }
    let trial = judge.run_briefly(&inputs.concat())?;
    if trial.passed() {
        return Ok(None);
    }
    let owners = inputs.iter().enumerate().flat_map(|(at, input)| input.iter().map(move |_| at));
    let owners: Vec<_> = owners.collect();
    let suspects = trial.wrong_cases().take(SUSPECTS).map(|case| &inputs[owners[case]..][..1]);
    let (first, second) = inputs.split_at(inputs.len() / 2);
    for part in suspects.filter(|_| inputs.len() > 4 * SUSPECTS).chain([first, second]) {
        if let Some(failure) = sift(judge, part, deadline)? {
            return Ok(Some(failure));
        }
    }
    Ok(None)
}
