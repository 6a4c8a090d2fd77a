//! All the smallest cases of a problem.

use std::collections::HashSet;
use std::slice;

use gridrescue::judge::{CaseData, Goal, Start};

use super::oracle::Oracle;
use crate::generate::edit::{Edit, Triple, places};
use crate::generate::spelling::{SOURCE_MARK, TARGET_MARK};

/// Every picture of up to this many cells is tried.
pub const TINY: usize = 6;

/// Where the edge is the goal, the source of a tiny case is there already. So fewer cells are
/// tried as they are, and as many inside a wall.
const TINY_INSIDE: usize = 4;

/// Padding can make tiny cases large. Once so many cells have been made, the rest are left out.
const MOST_CELLS: usize = 4_000_000;

/// The legal ones, fewest cells first and then plain letters first. Where the problem promises
/// more cells, they are padded.
pub fn cases(oracle: &Oracle) -> Vec<CaseData> {
    let is_escape = oracle.spec().goal.is_edge();
    let sizes = (1..=if is_escape { TINY_INSIDE } else { TINY }).flat_map(|cells| {
        let most_floors = cells.min(*oracle.spec().promises.floors.end());
        let sizes = places([most_floors, cells, cells]).map(|size| size.map(|side| side + 1));
        sizes.filter(move |size| size.iter().product::<usize>() == cells)
    });
    let mut pictures: Vec<_> = sizes.flat_map(|size| pictures(oracle, size)).collect();
    if is_escape {
        let insides = pictures.iter().filter(|it| it.rows.max(it.cols) < TINY_INSIDE);
        pictures.extend(insides.flat_map(|it| with_one_gap(oracle, it)).collect::<Vec<_>>());
    }
    let (least, most) = oracle.spec().promises.budget.clone().into_inner();
    let (mut seen, mut cells) = (HashSet::new(), 0);
    let mut cases: Vec<_> = (pictures.into_iter())
        .map(|picture| oracle.spelling.fitted(picture))
        .take_while(|case| {
            cells += case.cells.len();
            cells <= MOST_CELLS
        })
        .flat_map(|case| {
            (least..=most).take(2).map(move |budget| CaseData { budget, ..case.clone() })
        })
        .filter(|case| seen.insert(case.clone()) && oracle.is_legal(case))
        .collect();
    cases.sort_by_key(|case| case.cells.len());
    cases
}

/// All spellings of a grid of `size` that have the right number of ends.
fn pictures(oracle: &Oracle, [floors, rows, cols]: Triple) -> impl Iterator<Item = CaseData> {
    let (spec, cells) = (oracle.spec(), (floors * rows * cols) as u32);
    // Without ends to place, every spelling is legal.
    let most_spellings = if spec.start == Start::TopLeft { 1 << 10 } else { 1 << 16 };
    let is_fixed = |letter| {
        letter == SOURCE_MARK && spec.start == Start::TopLeft
            || letter == TARGET_MARK && spec.goal == Goal::BottomRight
    };
    let plain = [oracle.target, oracle.source, oracle.road, oracle.guard, oracle.wall];
    let mut letters = Vec::new();
    for letter in plain.into_iter().chain(spec.legend.iter().map(|symbol| symbol.byte)) {
        // A problem with very many letters gets as many of them as can be tried.
        let has_room = (letters.len() + 1).pow(cells) <= most_spellings;
        if has_room && !letters.contains(&letter) && !is_fixed(letter) {
            letters.push(letter);
        }
    }
    let base = letters.len();
    let spell = move |number: usize| -> Vec<u8> {
        (0..cells).rev().map(|place| letters[number / base.pow(place) % base]).collect()
    };
    let has_its_ends = move |cells: &Vec<u8>| {
        let count = |ends: &[u8]| cells.iter().filter(|letter| ends.contains(letter)).count();
        let has_one_target = count(&oracle.spelling.targets) == 1;
        (spec.start == Start::TopLeft
            || spec.promises.sources.contains(&count(&oracle.spelling.sources)))
            && (has_one_target || !matches!(spec.goal, Goal::Letter | Goal::Given))
    };
    let all = (0..base.pow(cells)).map(spell).filter(has_its_ends);
    all.map(move |cells| CaseData { floors, ..CaseData::flat(rows, cols, cells) })
}

fn with_one_gap(oracle: &Oracle, inside: &CaseData) -> Vec<CaseData> {
    let walled = inside.walled(oracle.wall);
    let leads_in = |at| {
        let mut neighbours = oracle.spec().moves.iter().filter_map(|&step| walled.beside(at, step));
        walled.is_on_edge(at) && neighbours.any(|next| walled.cells[next] != oracle.wall)
    };
    let gaps = (0..walled.cells.len()).filter(|&at| leads_in(at));
    gaps.map(|gap| walled.changed(|at, old| if at == gap { oracle.road } else { old })).collect()
}

/// Those of the `tiny` cases that have exactly `cells` cells.
pub fn of_size(tiny: &[CaseData], cells: usize) -> &[CaseData] {
    let up_to = |most: usize| tiny.partition_point(|case| case.cells.len() < most);
    &tiny[up_to(cells)..up_to(cells + 1)]
}

/// Legal inputs of exactly `cells` cells and at most `max_cases` cases: all single cases, then
/// sequences.
pub fn inputs(tiny: &[CaseData], cells: usize, max_cases: usize) -> Vec<Vec<CaseData>> {
    // Rescue has 5,380 of six cells. Where one cell makes a case, there can be millions.
    const MAX_SEQUENCES: usize = 8192;
    let mut all: Vec<_> = of_size(tiny, cells).iter().map(|case| vec![case.clone()]).collect();
    let most = all.len() + MAX_SEQUENCES;
    for first in (1..cells).filter(|_| max_cases > 1 && cells <= TINY) {
        let heads = of_size(tiny, first);
        if heads.is_empty() || all.len() == most {
            continue;
        }
        let tails = &inputs(tiny, cells - first, max_cases - 1);
        let joined = |head| tails.iter().map(move |tail| [slice::from_ref(head), tail].concat());
        all.extend(heads.iter().flat_map(joined).take(most - all.len()));
    }
    all
}
