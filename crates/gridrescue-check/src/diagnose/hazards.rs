//! Experiments on a race against something that spreads, and on the edge as a way out.

use anyhow::Result;
use gridrescue::judge::CaseData;

use super::maze::Maze;
use super::tester::{PLAIN, Prediction, Tester};
use crate::cases::expected::filled_lines;
use crate::cases::oracle::{Answer, Oracle};
use crate::cases::random_cases::Mix;
use crate::generate::edit::Edit;

/// What a program makes of a cell that no hazard reaches.
#[derive(Clone, Copy, Default, PartialEq)]
enum Unreached {
    #[default]
    Safe,
    LostButForStart,
    Lost,
}

/// Which hazard spreads, if only one does, and whether the others are in its way and the source's.
#[derive(Clone, Copy, PartialEq)]
struct OnlyOne {
    is_last: bool,
    others_block: bool,
}

/// A program may have several of these mistakes at once. The default has none.
#[derive(Clone, Copy, Default, PartialEq)]
struct Faults {
    unreached: Unreached,
    wins_ties: bool,
    only_one: Option<OnlyOne>,
}

impl Faults {
    fn all() -> impl Iterator<Item = Self> {
        (0..30).map(|number| Self {
            unreached: [Unreached::Safe, Unreached::LostButForStart, Unreached::Lost][number % 3],
            wins_ties: number / 3 % 2 == 1,
            only_one: (number / 6)
                .checked_sub(1)
                .map(|bits| OnlyOne { is_last: bits & 1 != 0, others_block: bits & 2 != 0 }),
        })
    }

    /// What such a program answers, if need be keeping to one `route`.
    fn answer(self, oracle: &Oracle, case: &CaseData, route: Option<&[usize]>) -> Option<Answer> {
        let mut hazards = Maze::new(oracle, case)?.hazards;
        let mut case = case.clone();
        if let Some(OnlyOne { is_last, others_block }) = self.only_one {
            let kept = if is_last { hazards.last() } else { hazards.first() }.copied();
            for other in hazards.extract_if(.., |&mut at| Some(at) != kept) {
                case.cells[other] = if others_block { oracle.wall } else { oracle.road };
            }
        }
        let is_safe = |at, time: u64, lost: Option<u64>| match (lost, self.unreached) {
            _ if route.is_some_and(|route| route.get(time as usize) != Some(&at)) => false,
            (Some(lost), _) => time < lost + u64::from(self.wins_ties),
            (None, Unreached::Safe) => true,
            (None, Unreached::LostButForStart) => time == 0,
            (None, Unreached::Lost) => false,
        };
        Some(Maze::new(oracle, &case)?.escape(&hazards, is_safe))
    }
}

/// Whether the program has the mistake that `cure` takes away.
fn has_fault(tester: &mut Tester<'_, '_>, cure: impl Fn(Faults) -> Faults) -> Result<bool> {
    let oracle = tester.oracle;
    let is_even =
        oracle.spec().legend.iter().all(|it| it.meaning.cost().is_none_or(|cost| cost == 1));
    if oracle.hazard.is_none() || !is_even {
        return Ok(false);
    }
    let models = Faults::all().filter(|&faults| cure(faults) != faults);
    // With many walls, some cells are out of a hazard's reach.
    let mix = Mix { walls: 25, ..PLAIN };
    let predict = |&faults: &Faults, case: &CaseData| {
        let [with, without] = [faults, cure(faults)].map(|it| it.answer(oracle, case, None));
        Some(Prediction { with: with?, without: without? })
    };
    let Some(route) = printed_route(tester) else {
        return tester.fits_a_model(models, mix, predict);
    };
    // The number may be right. The mistake must be what makes this route seem safe.
    let seems_safe =
        |faults: Faults| matches!(faults.answer(oracle, tester.case, Some(&route)), Some(Some(_)));
    let models = models.filter(|&faults| seems_safe(faults) && !seems_safe(cure(faults))).collect();
    tester.confirms_a_model(models, mix, predict)
}

/// The route in the output of the failure, if there is one.
fn printed_route(tester: &Tester<'_, '_>) -> Option<Vec<usize>> {
    let mut lines = filled_lines(&tester.failure.run.output);
    let printed = tester.oracle.spec().output.read(1, &mut lines).ok()?;
    Maze::new(tester.oracle, tester.case)
        .filter(|_| !printed.moves.is_empty())?
        .walk(&printed.moves)
}

pub fn fire_never_comes(tester: &mut Tester<'_, '_>) -> Result<bool> {
    has_fault(tester, |faults| Faults { unreached: Unreached::Safe, ..faults })
}

pub fn fire_tie(tester: &mut Tester<'_, '_>) -> Result<bool> {
    has_fault(tester, |faults| Faults { wins_ties: false, ..faults })
}

pub fn one_fire(tester: &mut Tester<'_, '_>) -> Result<bool> {
    has_fault(tester, |faults| Faults { only_one: None, ..faults })
}

/// The program finds a way out of a closed corridor along a grid that is not square, though it
/// reads such a grid rightly, and is right on squares.
pub fn wrong_edge(tester: &mut Tester<'_, '_>) -> Result<bool> {
    let oracle = tester.oracle;
    if !oracle.spec().goal.is_edge() || tester.case.rows == tester.case.cols {
        return Ok(false);
    }
    let closed = oracle.drawn("##########/#r.......#/##########/##########/##########");
    let near_gap = oracle.drawn("##.#######/##.#######/#r.#######/##########/##########");
    let mut escapes = false;
    for case in [closed.clone(), closed.transposed()] {
        let trial = tester.run(&[case])?;
        // A route that is printed is wrong in its own way, but it too begins with a number.
        escapes |= matches!(tester.answer_in(&trial), Some(Some(_)));
    }
    let mut controls =
        vec![near_gap.transposed(), near_gap, oracle.spelling.padded(&closed, closed.cols)];
    controls.push(controls[2].transposed());
    // A program that reads the size the wrong way round never sees this far.
    let far_end = oracle.drawn("########r#/##########/##########/##########/##########");
    controls.extend([far_end.transposed(), far_end]);
    controls.extend(
        oracle.drawn("#####/#r.##/##.##/##.../#####").orientations().into_iter().step_by(2),
    );
    Ok(escapes && tester.is_right_on_all(&controls)?)
}
