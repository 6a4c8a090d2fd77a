//! Names the mistake behind a failure, by experiments on the program.
//!
//! A mistake is named only if it explains the failure that is shown, if it predicts what the
//! program does on new cases, and if controls that it should not touch come out right. The cases
//! of an experiment leave out all that it does not test (guards, more sources, a second case), so
//! that the program's other mistakes do not spoil it.

mod costs;
mod hazards;
mod maze;
mod other_problem;
mod output;
mod proof;
mod reading;
mod routes;
mod sanitizer;
mod size;
mod speed;
mod tester;

use std::time::Duration;

use anyhow::Result;

use crate::generate::edit::cell_count;
use crate::judge::{Judge, Trial, Verdict};
use crate::mistake::{self, Advice, Mistake};
use crate::program::{Ending, Finding};
use crate::shrink::Repeats;
use tester::{IllegalCase, Tester};

type Experiment = fn(&mut Tester<'_, '_>) -> Result<bool>;

const OF_SEQUENCES: &[(&Mistake, Experiment)] = &[
    (&mistake::ONE_CASE, reading::one_case),
    (&mistake::TOO_MANY_CASES, size::too_many_cases),
    (&mistake::STALE_STATE, reading::stale_state),
];

const OF_ONE_CASE: &[(&Mistake, Experiment)] = &[
    (&mistake::USES_FILE, output::uses_file),
    (&mistake::EXTRA_OUTPUT, output::extra_output),
    (&mistake::WRONG_SENTENCE, output::wrong_sentence),
    (&mistake::WRONG_WORDING, output::wrong_wording),
    (&mistake::REVERSED_ROUTE, output::reversed_route),
    (&mistake::SHARED_MARKS, proof::shared_marks),
    (&mistake::ONE_FRIEND, routes::one_friend),
    (&mistake::MOVES_FOR_CELLS, costs::moves_for_cells),
    (&mistake::FREE_START, costs::free_start),
    (&mistake::FREE_GUARDS, costs::free_guards),
    (&mistake::FIRE_NEVER_COMES, hazards::fire_never_comes),
    (&mistake::FIRE_TIE, hazards::fire_tie),
    (&mistake::ONE_FIRE, hazards::one_fire),
    (&mistake::WRONG_EDGE, hazards::wrong_edge),
    (&mistake::RIGHT_AND_DOWN, routes::right_and_down),
    (&mistake::MISSING_MOVE, proof::missing_move),
    (&mistake::CROSSES_WALL, proof::crosses_wall),
    (&mistake::NEGATIVE_INDEX, proof::negative_index),
    (&mistake::SWAPPED_SIZE, reading::swapped_size),
    (&mistake::MARK_WITHOUT_STATE, proof::mark_by_cell),
    (&mistake::MARK_WITHOUT_BUDGET, routes::mark_without_budget),
    (&mistake::PLAIN_QUEUE, routes::plain_queue),
    (&mistake::WRONG_ORDER, proof::wrong_order),
    (&mistake::LEAKING_COST, costs::leaking_cost),
    (&mistake::SHORT_COUNTER, size::short_counter),
    (&mistake::SLOW_QUEUE, speed::slow_queue),
    (&mistake::SEARCH_PER_FRIEND, speed::search_per_friend),
    (&mistake::SEARCH_PER_FIRE, speed::search_per_fire),
    (&mistake::COPIED_ROUTES, speed::copied_routes),
    (&mistake::EXPONENTIAL, speed::exponential),
    (&mistake::SMALL_ARRAY, size::small_array),
];

/// Reading past the end of an array finds something else each time, and so does a stopwatch.
const OF_CHANGING_OUTPUT: &[(&Mistake, Experiment)] = &[
    (&mistake::USES_FILE, output::uses_file),
    (&mistake::EXTRA_OUTPUT, output::extra_output),
    (&mistake::SWAPPED_SIZE, reading::swapped_size),
    (&mistake::SMALL_ARRAY, size::small_array),
];

/// From so many cells on, a right program may simply be slow.
const LARGE: usize = 2500;

/// The most messages that are kept of the sanitizers, and of the compiler.
const MAX_FINDINGS: usize = 3;

#[derive(Default)]
pub struct Diagnosis {
    pub advice: Option<Advice>,
    /// If it only ran out of time on a large case, and is right there given more: the time that it took.
    pub slow: Option<Duration>,
    pub sanitizers: Vec<Finding>,
    pub warnings: Vec<Finding>,
}

pub fn diagnose(judge: &mut Judge<'_>, failure: &Trial, repeats: Repeats) -> Result<Diagnosis> {
    let experiments = match (repeats, failure.cases.len()) {
        (Repeats::Exactly, 1) => OF_ONE_CASE,
        (Repeats::Exactly, _) => OF_SEQUENCES,
        (Repeats::Differently, 1) => OF_CHANGING_OUTPUT,
        _ => &OF_SEQUENCES[1..2],
    };
    let tester = &mut Tester::new(judge, failure)?;
    let mistake = first_confirmed(tester, experiments)?;
    let is_overflow = mistake.is_some_and(|it| it.name == mistake::SMALL_ARRAY.name);
    let mut advice = mistake.map(|mistake| mistake.advice(tester.oracle, &tester.detail));
    if advice.is_none() {
        if failure.run.ending == Ending::OutOfTime && cell_count(&failure.cases) >= LARGE {
            let again = tester.judge.run_within(&failure.cases, tester.judge.limit * 3)?;
            if again.passed() {
                return Ok(Diagnosis { slow: Some(again.run.time), ..Diagnosis::default() });
            }
        }
        advice = other_problem::find(tester)?;
        if advice.is_some() {
            return Ok(Diagnosis { advice, ..Diagnosis::default() });
        }
    } else if failure.verdict != Verdict::RuntimeError && !is_overflow {
        return Ok(Diagnosis { advice, ..Diagnosis::default() });
    }
    let (mut sanitizers, shown) = sanitizer::examine(tester)?;
    let mut warnings = tester.judge.program.warnings(repeats == Repeats::Exactly)?;
    sanitizers.truncate(MAX_FINDINGS);
    warnings.truncate(MAX_FINDINGS);
    let advice = advice.or(shown.map(|mistake| mistake.advice(tester.oracle, "")));
    Ok(Diagnosis { advice, slow: None, sanitizers, warnings })
}

fn first_confirmed(
    tester: &mut Tester<'_, '_>,
    experiments: &[(&'static Mistake, Experiment)],
) -> Result<Option<&'static Mistake>> {
    for &(mistake, experiment) in experiments {
        match experiment(tester) {
            Ok(true) => return Ok(Some(mistake)),
            Err(error) if !error.is::<IllegalCase>() => return Err(error),
            _ => {}
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use gridrescue::judge::Problem;

    use super::*;
    use crate::cases::oracle::Oracle;

    #[test]
    fn advice_for_another_problem_has_no_word_of_rescue() {
        let oracle = Oracle::new(Problem::built_in("poj-2312").unwrap()).unwrap();
        for (mistake, _) in OF_SEQUENCES.iter().chain(OF_ONE_CASE) {
            let Advice { cause, cure, .. } = mistake.advice(&oracle, "");
            let text = cause + &cure;
            assert!(
                !["guard", "friend", "Angel", "road", "{"].iter().any(|it| text.contains(it)),
                "{text}"
            );
        }
    }
}
