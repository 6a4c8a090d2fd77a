//! A grid of at most 16 × 16 cells: each set is one vector, and the search never touches memory.

use fearless_simd::{prelude::*, u16x16};

use super::Race;
use super::plane::Plane;
use crate::trace::Watch;

const SIDE: usize = 16;

pub(super) fn fits(race: &Race<'_>) -> bool {
    let layout = race.grid.layout;
    let columns = || rows(race, &race.grid.open).iter().fold(0, |all, row| all | row);
    layout.strips == 1 && layout.rows <= SIDE && columns() >> SIDE == 0
}

/// The cost of a race that [`fits`].
#[inline(always)]
pub(super) fn run<S: Simd>(simd: S, race: &Race<'_>, watch: &mut impl Watch) -> Option<u64> {
    let load = |plane| u16x16::load_array(simd, rows(race, plane).map(|row| row as u16));
    let any = |set: u16x16<S>| set.simd_eq(0).any_false();
    let (starts, goals) = (load(race.starts), load(race.goals));
    let slow = load(&race.grid.slow) & !if race.backwards { goals } else { starts };
    let (mut new, mut held) = (starts, u16x16::splat(simd, 0));
    let mut unseen = load(&race.grid.open);

    watch.begin(race.backwards);
    if any(starts & goals) {
        return Some(0);
    }
    for time in 0..=race.limit {
        let ready = held | (new & !slow);
        (unseen, held) = (unseen ^ new, new & slow);
        if watch.wants_visits() {
            report(race, new.to_array(), held.to_array(), time, watch);
        }
        if any(ready & goals) {
            return Some(time);
        } else if !any(ready | held) {
            break;
        }
        let vertical = ready.shift_elements_left::<1>(0) | ready.shift_elements_right::<1>(0);
        new = (vertical | ready << 1 | ready >> 1) & unseen;
        watch.work();
    }
    None
}

/// The first words of a plane with one strip. Past the grid's last row, they are its zeros.
#[inline(always)]
fn rows<'a>(race: &Race<'_>, plane: &'a Plane) -> &'a [u64; SIDE] {
    let words = &plane.words()[race.grid.layout.word(0, 0)..];
    words.first_chunk().expect("a strip and its margin have at least a tile each")
}

fn report(race: &Race<'_>, new: [u16; SIDE], held: [u16; SIDE], time: u64, watch: &mut impl Watch) {
    for row in 0..SIDE {
        race.report_word(
            race.grid.layout.word(row, 0),
            new[row].into(),
            held[row].into(),
            time,
            watch,
        );
    }
}
