//! Mistakes that a [flawed search](crate::cases::flawed) proves, by predicting every answer of the program.

use anyhow::Result;
use gridrescue::judge::{CaseData, Goal, Letter};

use super::tester::Tester;
use crate::cases::flawed::CRASH;
use crate::cases::flaws::{Flaw, Marking, Model, Next};
use crate::cases::mechanisms::winding;
use crate::cases::oracle::{Answer, Oracle};
use crate::judge::{Trial, Verdict};

/// How many cases must be predicted that the mistake does not spoil, and how many that it does.
const WANTED: [usize; 2] = [6, 8];

/// Four moves have so many orders. Of more moves, only these first orders are tried.
const ORDERS: usize = 24;

/// One of the `models` that predicts the failure, and then every answer on further cases.
fn proved(
    tester: &mut Tester<'_, '_>,
    models: impl IntoIterator<Item = Model>,
) -> Result<Option<Model>> {
    let oracle = tester.oracle;
    let predict = |tester: &Tester<'_, '_>, model: Model, case: &CaseData| {
        model
            .search(oracle, case)
            .map(|it| if it.answer == CRASH { CRASH } else { tester.as_shown(it.answer) })
    };
    let seen = |tester: &Tester<'_, '_>, trial: &Trial| -> Option<Answer> {
        let is_out_of_range =
            trial.verdict == Verdict::RuntimeError && trial.run.errors.contains("IndexError");
        if is_out_of_range { Some(CRASH) } else { tester.answer_in(trial) }
    };
    let Some(failure) = seen(tester, tester.failure).filter(|&it| it != tester.due) else {
        return Ok(None);
    };
    let mut models = Vec::from_iter(
        models.into_iter().filter(|&it| predict(tester, it, tester.case) == Some(failure)),
    );
    let (mut wanted, mut rest) = (WANTED, 0usize);
    // The smallest cases are too much alike.
    for (case, found) in winding(oracle).filter(|it| it.0.cells.len() >= 9) {
        let (Some(&first), Some(&last)) = (models.first(), models.last()) else { return Ok(None) };
        // So are the cases of one grid.
        rest = rest.saturating_sub(1);
        let Some(answer) = (rest == 0).then(|| predict(tester, first, &case)).flatten() else {
            continue;
        };
        let is_spoilt = answer != tester.as_shown(found.answer);
        let tells_apart = last.flaw != first.flaw && predict(tester, last, &case) != Some(answer);
        // A program that never finds a route must not pass for one with this mistake.
        if !tells_apart
            && (wanted[usize::from(is_spoilt)] == 0 || (!is_spoilt && found.route.len() < 3))
        {
            continue;
        }
        let trial = tester.run(std::slice::from_ref(&case))?;
        let given = seen(tester, &trial);
        models.retain(|&model| predict(tester, model, &case) == given);
        wanted[usize::from(is_spoilt)] =
            wanted[usize::from(is_spoilt)].saturating_sub(usize::from(given == Some(answer)));
        rest = 8;
        if wanted == [0, 0] {
            break;
        }
    }
    // Some mistakes spoil every case.
    Ok(models.first().copied().filter(|_| wanted[1] == 0))
}

/// The model as programs differ that have the same mistake.
pub fn in_all_orders(model: Model) -> impl Iterator<Item = Model> {
    (0..ORDERS).map(move |order| Model { order, ..model })
}

pub fn missing_move(tester: &mut Tester<'_, '_>) -> Result<bool> {
    let spec = tester.oracle.spec();
    let victims = if spec.has_hazards() {
        &[(true, true), (true, false), (false, true)][..]
    } else {
        &[(true, false)]
    };
    let mut models = Vec::new();
    for (way, &right) in spec.moves.iter().enumerate() {
        // A slip may also put a move there that the problem does not have.
        let typos = (0..3).flat_map(|axis| {
            (-2..=2)
                .map(move |by| std::array::from_fn(|it| if it == axis { by } else { right[it] }))
        });
        let typos = typos.filter(|it: &[isize; 3]| {
            !spec.moves.contains(it) && *it != [0; 3] && (it[0] == 0 || spec.has_floors())
        });
        for (instead, &(of_route, of_hazards)) in [[0; 3]]
            .into_iter()
            .chain(typos)
            .flat_map(|it| victims.iter().map(move |victim| (it, victim)))
        {
            let model = Model::from(Flaw::Slip { way, instead, of_route, of_hazards });
            models.extend(
                [model].into_iter().chain(
                    (spec.goal == Goal::Outside).then_some(Model { steps_out: true, ..model }),
                ),
            );
        }
    }
    let Some(Model { flaw: Flaw::Slip { way, of_route, .. }, .. }) = proved(tester, models)? else {
        return Ok(false);
    };
    let words = |[floors, down, right]: [isize; 3]| {
        let parts = [
            (floors, ["to the floor before", "to the next floor"]),
            (down, ["up", "down"]),
            (right, ["left", "right"]),
        ];
        let part = |(by, names): (isize, [&str; 2])| {
            let count = if down.abs().max(right.abs()) > 1 {
                format!("{} ", by.abs())
            } else {
                String::new()
            };
            (by != 0).then(|| count + names[usize::from(by > 0)])
        };
        Vec::from_iter(parts.into_iter().filter_map(part)).join(" and ")
    };
    let missing = words(spec.moves[way]);
    tester.detail = match of_route {
        false => tester.oracle.in_own_words(&format!("{{the hazard}} never moves {missing}")),
        true if spec.goal == Goal::Letter && !spec.has_hazards() => {
            tester.oracle.in_own_words(&format!("its routes never move {missing} (if it searches from {{the target}}, it lacks the opposite move)"))
        }
        true => format!("its routes never move {missing}"),
    };
    Ok(true)
}

pub fn crosses_wall(tester: &mut Tester<'_, '_>) -> Result<bool> {
    let (oracle, spec) = (tester.oracle, tester.oracle.spec());
    let is_wall = |letter| {
        matches!(
            oracle.meaning(letter),
            Some(Letter::Wall | Letter::Breakable(_) | Letter::Lock(_))
        )
    };
    let kinds = spec.legend.iter().filter(|it| oracle.kind(it.byte) == it.byte);
    let of_route = kinds
        .clone()
        .filter(|it| is_wall(it.byte))
        .map(|it| Flaw::Unheeded { way: None, kind: it.byte });
    let of_hazards = kinds
        .filter(|it| spec.has_hazards() && (it.safe || is_wall(it.byte)))
        .map(|it| Flaw::Leak { kind: it.byte });
    let (who, kind) =
        match proved(tester, of_route.chain(of_hazards).map(Model::from))?.map(|it| it.flaw) {
            Some(Flaw::Unheeded { kind, .. }) => ("a route".into(), kind),
            Some(Flaw::Leak { kind }) => (oracle.in_own_words("{the hazard}"), kind),
            _ => return Ok(false),
        };
    let symbol = spec.symbol(kind).expect("it is from the legend");
    tester.detail = format!("{who} pass through `{}` ({})", symbol.text, symbol.name);
    Ok(true)
}

pub fn negative_index(tester: &mut Tester<'_, '_>) -> Result<bool> {
    let flaws = (0..12).map(|number| Flaw::Wraps {
        axes: [[true, true], [true, false], [false, true]][number / 4],
        marks_by_cell: number & 1 == 0,
        goal_by_cell: number & 2 == 0,
    });
    Ok(!tester.oracle.spec().has_floors()
        && proved(tester, flaws.map(Model::from).flat_map(in_all_orders))?.is_some())
}

pub fn wrong_order(tester: &mut Tester<'_, '_>) -> Result<bool> {
    let sides = if is_reversible(tester.oracle) { &[false, true][..] } else { &[false] };
    let nexts =
        [Next::Newest, Next::DearestThenFirstCell, Next::DearestThenLastCell, Next::Dearest];
    let markings = [Marking::OnPush, Marking::OnPop, Marking::Relaxing];
    let kinds = nexts
        .into_iter()
        .flat_map(|next| markings.map(|marking| Model { next, marking, ..Model::default() }));
    let models = kinds
        .flat_map(|model| sides.iter().map(move |&from_target| Model { from_target, ..model }));
    Ok(proved(tester, models.flat_map(in_all_orders))?.is_some()
        || (tester.oracle.spec().moves.len() > 4 && wanders(tester)?))
}

fn is_reversible(oracle: &Oracle) -> bool {
    let spec = oracle.spec();
    spec.goal == Goal::Letter && !(spec.has_hazards() || spec.has_sole_rule())
}

/// With more moves, there are too many orders to try. But a program that takes the wrong state next still
/// finds a route if there is one, never one that is too cheap, and at times one that is far too dear.
fn wanders(tester: &mut Tester<'_, '_>) -> Result<bool> {
    let oracle = tester.oracle;
    if oracle.spec().output.has_table()
        || tester.due.is_none()
        || tester.given.flatten() <= tester.due
    {
        return Ok(false);
    }
    let mut detours = 0;
    for (case, found) in winding(oracle).filter(|it| it.0.cells.len() >= 16).step_by(7).take(40) {
        match (tester.ask(&case)?, found.answer) {
            (Some(None), None) => {}
            (Some(Some(given)), Some(due)) if given >= due => {
                detours += usize::from(given >= due + 4 && 2 * given >= 3 * due)
            }
            _ => return Ok(false),
        }
    }
    Ok(detours >= 2)
}

pub fn shared_marks(tester: &mut Tester<'_, '_>) -> Result<bool> {
    let model = |adds_up| Model {
        flaw: Flaw::SharedMarks { adds_up },
        marking: Marking::OnPush,
        ..Model::default()
    };
    Ok(tester.oracle.problem.many_sources() && proved(tester, [false, true].map(model))?.is_some())
}

pub fn mark_by_cell(tester: &mut Tester<'_, '_>) -> Result<bool> {
    let spec = tester.oracle.spec();
    let models = (0..12).map(|number| Model {
        flaw: Flaw::MarkByCell { turns_round: number & 1 == 0 },
        next: [Next::Cheapest, Next::CheapestThenFirstCell][number >> 1 & 1],
        marking: [Marking::Relaxing, Marking::OnPop, Marking::OnPush][number >> 2],
        ..Model::default()
    });
    Ok((spec.has_keys() || spec.turn_cost > 0)
        && proved(tester, models.flat_map(in_all_orders))?.is_some())
}
