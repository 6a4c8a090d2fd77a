//! Experiments on which route a program finds.

use anyhow::Result;
use gridrescue::judge::{CaseData, Goal};

use super::costs::guards_add_too_much;
use super::maze::Maze;
use super::proof::in_all_orders;
use super::tester::{PLAIN, Prediction, Tester};
use crate::cases::flaws::{Flaw, Marking, Model, Next};
use crate::cases::oracle::Oracle;
use crate::cases::random_cases::Mix;
use crate::cases::shapes::{BUDGET_TRAP, DETOUR};
use crate::generate::edit::Edit;

/// Heading for the other end leads to a long way round it. The best route first steps aside.
const HEURISTIC_TRAP: &str = "..................../.##################./\
    r.................#a/#################.#./\
    #################.#./#################...";

/// One way to end up with a single source: the first or last row that has any, and the first or
/// last in that row. Or the same by columns.
#[derive(Clone, Copy)]
struct Choice {
    by_columns: bool,
    last_line: bool,
    last_in_line: bool,
    others_block: bool,
}

impl Choice {
    fn all() -> impl Iterator<Item = Self> {
        (0..16).map(|bits| {
            let [by_columns, last_line, last_in_line, others_block] =
                [1, 2, 4, 8].map(|bit| bits & bit != 0);
            Self { by_columns, last_line, last_in_line, others_block }
        })
    }

    /// `case` as a program that chooses so sees it.
    fn apply(self, oracle: &Oracle, case: &CaseData) -> CaseData {
        let chosen = sources(oracle, case).min_by_key(|at| {
            let (row, col) = (at / case.cols, at % case.cols);
            let (line, in_line) = if self.by_columns { (col, row) } else { (row, col) };
            let order = |place: usize, last| if last { !place } else { place };
            (order(line, self.last_line), order(in_line, self.last_in_line))
        });
        let other = if self.others_block { oracle.wall } else { oracle.road };
        case.changed(
            |at, old| if oracle.is_source(old) && Some(at) != chosen { other } else { old },
        )
    }
}

/// One choice of a source, by place alone, predicts every answer.
pub fn one_friend(tester: &mut Tester<'_, '_>) -> Result<bool> {
    let oracle = tester.oracle;
    if sources(oracle, tester.case).count() < 2 || tester.given == Some(tester.due) {
        return Ok(false);
    }
    let mut cases = vec![tester.case.clone()];
    cases.extend(tester.samples(6, 5, 5, Mix { sources: 3, ..PLAIN })?);
    cases.extend(
        oracle.drawn("r..../...../.#ra./...../..r..").orientations().into_iter().step_by(3),
    );
    if !choices_that_predict(tester, &cases)?.is_empty() {
        return Ok(true);
    }
    // Some programs also go astray on a cell that holds another source. Here no route crosses one,
    // and on the failure itself they are right once the others are gone.
    let mut arms = oracle.drawn("####r###/####.###/r...a..r/####r###").orientations();
    // A depth-first search prefers a direction, and not a place. This arm bends back.
    arms.extend(oracle.drawn("r######/.#r.a.#/.####.#/......#").orientations());
    // Any search from all sources, in whatever order, still finds the one that is not walled off.
    arms.extend(oracle.drawn("r#.a.r").orientations());
    let choices = if oracle.spec().goal == Goal::Letter {
        choices_that_predict(tester, &arms)?
    } else {
        vec![]
    };
    match choices.iter().find(|choice| !choice.others_block) {
        Some(choice) => tester.is_right(&choice.apply(oracle, tester.case)),
        None => Ok(false),
    }
}

fn choices_that_predict(tester: &mut Tester<'_, '_>, cases: &[CaseData]) -> Result<Vec<Choice>> {
    let mut choices: Vec<_> = Choice::all().collect();
    for case in cases {
        let given = tester.ask(case)?;
        choices.retain(|choice| {
            given.is_some() && tester.solve(&choice.apply(tester.oracle, case)).ok() == given
        });
        if choices.is_empty() {
            break;
        }
    }
    Ok(choices)
}

fn sources(oracle: &Oracle, case: &CaseData) -> impl Iterator<Item = usize> {
    (0..case.cells.len()).filter(|&at| oracle.is_source(case.cells[at]))
}

/// Whether one of these searches predicts the program, where the question is simply the cheapest way.
fn fits_a_search(
    tester: &mut Tester<'_, '_>,
    models: impl IntoIterator<Item = Model>,
    mix: Mix,
) -> Result<bool> {
    let oracle = tester.oracle;
    let predict = |model: &Model, case: &CaseData| {
        Some(Prediction {
            with: model.search(oracle, case)?.answer,
            without: oracle.answer(case).ok()?,
        })
    };
    Ok(Maze::new(oracle, tester.case).is_some_and(|it| it.is_plain())
        && tester.fits_a_model(models, mix, predict)?)
}

/// Every answer is the best among the routes that go only right and down.
pub fn right_and_down(tester: &mut Tester<'_, '_>) -> Result<bool> {
    let oracle = tester.oracle;
    let mix = Mix { walls: 25, guards: 30, sources: 1 };
    if !fits_a_search(tester, [Flaw::RightAndDown.into()], mix)? {
        return Ok(false);
    }
    // A search that lacks only one of the other two moves gets through one of these.
    let leftward = oracle.drawn("r../##./.../.##/..a");
    Ok(!tester.is_right(&leftward)? && !tester.is_right(&leftward.transposed())?)
}

/// The program finds no way where a shortcut would spend the budget, though it takes that shortcut
/// when it may, and counts the budget rightly along a corridor.
pub fn mark_without_budget(tester: &mut Tester<'_, '_>) -> Result<bool> {
    let oracle = tester.oracle;
    let is_too_high =
        tester.due.is_some() && tester.given.is_some_and(|it| it.is_none() || it > tester.due);
    if !oracle.spec().has_budget() || !is_too_high {
        return Ok(false);
    }
    let both_ways = |picture: &str| {
        let case = CaseData { budget: 1, ..oracle.drawn(picture) };
        [case.transposed(), case]
    };
    for trap in both_ways(BUDGET_TRAP) {
        if tester.solve(&trap)?.is_none() || tester.ask(&trap)? != Some(None) {
            return Ok(false);
        }
    }
    let open_end = BUDGET_TRAP.replace("#a", ".a");
    // In the last, a wall beside the route must not use up the budget.
    let controls = [&open_end, "r.#.a", "r#.#a", "r..#./###.a", "r..../...../....a"];
    tester.is_right_on_all(&controls.map(both_ways).concat())
}

/// The program takes the route with the fewest moves, and charges rightly for it.
pub fn plain_queue(tester: &mut Tester<'_, '_>) -> Result<bool> {
    let oracle = tester.oracle;
    let dearest =
        Maze::new(oracle, tester.case).filter(Maze::is_plain).and_then(|it| it.dearest_direct());
    if tester.given.flatten() <= tester.due || tester.given.flatten() > dearest {
        return Ok(false);
    }
    let model = |from_target| Model {
        next: Next::Oldest,
        marking: Marking::OnPush,
        from_target,
        ..Model::default()
    };
    let models = [false, true].map(model).into_iter().flat_map(in_all_orders);
    let is_textbook = fits_a_search(tester, models, Mix { guards: 40, ..PLAIN })?;
    Ok(is_textbook || guards_add_too_much(tester)? && takes_fewest_moves(tester)?)
}

/// For a plain queue that no model predicts, such as one that corrects times but stops too soon.
fn takes_fewest_moves(tester: &mut Tester<'_, '_>) -> Result<bool> {
    let oracle = tester.oracle;
    let direct = tester.solve(&oracle.drawn(DETOUR.split('/').next().expect("it has rows")))?;
    let traps = oracle.drawn(DETOUR).orientations();
    if tester.solve(&traps[0])? == direct {
        return Ok(false);
    }
    for trap in &traps {
        if tester.ask(trap)? != Some(direct) {
            return Ok(false);
        }
    }
    // A depth-first search, or a heap in the wrong order, goes astray on these too.
    let mut controls = tester.samples(5, 5, 5, PLAIN)?;
    let guarded_detour = oracle.drawn("r.....a/#.###.#/#.xxx.#").orientations();
    controls.extend(guarded_detour.into_iter().step_by(3));
    controls.extend(
        ["...../.r.../...../...a./.....", "...../.a.../...../...r./....."]
            .map(|it| oracle.drawn(it)),
    );
    // So does A* with a guess that is too high, from whichever end.
    let reversed = HEURISTIC_TRAP.replace('r', "_").replace('a', "r").replace('_', "a");
    controls.extend([HEURISTIC_TRAP, &reversed].map(|picture| oracle.drawn(picture)));
    tester.is_right_on_all(&controls)
}
