//! Names the mistake behind a failure, by experiments on the program.
//!
//! A mistake is named only if it explains the failure that is shown, if it predicts what the
//! program does on new cases, and if controls that it should not touch come out right. The cases
//! of an experiment leave out all that it does not test (guards, more friends, a second case), so
//! that the program's other mistakes do not spoil it.

mod reading;
mod routes;
mod size;
mod speed;

use std::{fmt, slice};

use anyhow::{Result, ensure};

use super::judge::{Judge, Trial, lines};
use super::mistake::{self, Mistake};
use super::process::Ending;
use super::setter::{Answer, Setter};
use super::shapes::Mix;
use super::shrink::Repeats;
use crate::generate::dice::Dice;
use crate::generate::letters::LetterGrid;

type Experiment = fn(&mut Lab<'_, '_>) -> Result<bool>;

const OF_SEQUENCES: &[(&Mistake, Experiment)] =
    &[(&mistake::ONE_CASE, reading::one_case), (&mistake::STALE_STATE, reading::stale_state)];

const OF_ONE_CASE: &[(&Mistake, Experiment)] = &[
    (&mistake::WRONG_SENTENCE, reading::wrong_sentence),
    (&mistake::ONE_FRIEND, routes::one_friend),
    (&mistake::FREE_GUARDS, routes::free_guards),
    (&mistake::SWAPPED_SIZE, reading::swapped_size),
    (&mistake::LEAKING_COST, routes::leaking_cost),
    (&mistake::PLAIN_QUEUE, routes::plain_queue),
    (&mistake::SHORT_COUNTER, size::short_counter),
    (&mistake::SEARCH_PER_FRIEND, speed::search_per_friend),
    (&mistake::EXPONENTIAL, speed::exponential),
    (&mistake::SMALL_ARRAY, size::small_array),
];

/// Reading past the end of an array finds something else each time.
const OF_CHANGING_OUTPUT: &[(&Mistake, Experiment)] =
    &[(&mistake::SWAPPED_SIZE, reading::swapped_size), (&mistake::SMALL_ARRAY, size::small_array)];

pub fn diagnose(
    judge: &mut Judge<'_>,
    failure: &Trial,
    repeats: Repeats,
) -> Result<Option<&'static Mistake>> {
    let experiments = match (repeats, failure.cases.len()) {
        (Repeats::Exactly, 1) => OF_ONE_CASE,
        (Repeats::Exactly, _) => OF_SEQUENCES,
        (Repeats::Differently, 1) => OF_CHANGING_OUTPUT,
        _ => &[],
    };
    let (setter, case) = (judge.setter, &failure.cases[0]);
    let (due, given) = (setter.answer(case)?, answer_in(failure));
    let mut lab = Lab { judge, setter, failure, case, due, given };
    for &(mistake, experiment) in experiments {
        match experiment(&mut lab) {
            Ok(true) => return Ok(Some(mistake)),
            Err(error) if !error.is::<Forbidden>() => return Err(error),
            _ => {}
        }
    }
    Ok(None)
}

/// An experiment needs a case that the problem does not allow, and so confirms nothing.
#[derive(Debug)]
struct Forbidden;

impl fmt::Display for Forbidden {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the problem does not allow this case")
    }
}

struct Lab<'a, 'b> {
    judge: &'a mut Judge<'b>,
    setter: &'a Setter,
    failure: &'a Trial,
    /// The failure's first case, its right answer, and the program's if it gave one.
    case: &'a LetterGrid,
    due: Answer,
    given: Option<Answer>,
}

impl Lab<'_, '_> {
    fn run(&mut self, cases: &[LetterGrid]) -> Result<Trial> {
        ensure!(cases.iter().all(|case| self.setter.is_legal(case)), Forbidden);
        self.judge.run(cases)
    }

    fn run_briefly(&mut self, case: &LetterGrid) -> Result<Trial> {
        ensure!(self.setter.is_legal(case), Forbidden);
        self.judge.run_briefly(slice::from_ref(case))
    }

    /// The right answer.
    fn solve(&self, case: &LetterGrid) -> Result<Answer> {
        ensure!(self.setter.is_legal(case), Forbidden);
        self.setter.answer(case)
    }

    /// The program's answer, if it gives one.
    fn ask(&mut self, case: &LetterGrid) -> Result<Option<Answer>> {
        Ok(answer_in(&self.run(slice::from_ref(case))?))
    }

    fn is_right(&mut self, case: &LetterGrid) -> Result<bool> {
        Ok(self.ask(case)? == Some(self.solve(case)?))
    }

    fn is_right_on_all(&mut self, cases: &[LetterGrid]) -> Result<bool> {
        for case in cases {
            if !self.is_right(case)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `count` random cases with a route that takes more than two steps.
    fn samples(&self, count: usize, rows: usize, cols: usize, mix: Mix) -> Result<Vec<LetterGrid>> {
        let (mut dice, mut cases) = (Dice::new(1649), Vec::new());
        for _ in 0..100 * count {
            let case = self.setter.random(rows, cols, mix, &mut dice);
            if self.solve(&case)? > Some(2) {
                cases.push(case);
            }
            if cases.len() == count {
                return Ok(cases);
            }
        }
        Err(anyhow::anyhow!(Forbidden))
    }

    fn without_guards(&self, case: &LetterGrid) -> LetterGrid {
        case.changed(|_, old| if self.setter.is_guard(old) { self.setter.road } else { old })
    }
}

/// What a run on one case answered, in whatever words it says "no route".
fn answer_in(trial: &Trial) -> Option<Answer> {
    let [line] = lines(&trial.run.output).collect::<Vec<_>>()[..] else { return None };
    let is_no_route = is_sentence(line) || trial.passed();
    let answer = line.parse().ok().map(Some).or(is_no_route.then_some(None));
    answer.filter(|_| trial.run.ending == Ending::Normal)
}

/// Whether wrong answers, each beside the right one, are all off by the same amount. That is a
/// slip in a sum: reading the wrong memory does not do it.
fn is_one_shift(errors: &[(Option<Answer>, Answer)]) -> bool {
    let shift = |&(given, due): &(Option<Answer>, Answer)| Some(given??.wrapping_sub(due?));
    errors.iter().all(|error| shift(error).is_some() && shift(error) == shift(&errors[0]))
}

/// Words, and not a language's way to print a value that was never set.
fn is_sentence(line: &str) -> bool {
    const VALUES: [&str; 5] = ["None", "null", "nil", "undefined", "false"];
    line.contains(char::is_alphabetic)
        && !line.contains(|letter: char| letter.is_ascii_digit())
        && line.parse::<f64>().is_err()
        && !VALUES.iter().any(|value| value.eq_ignore_ascii_case(line))
}
