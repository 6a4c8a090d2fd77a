//! The directions in which a route may go on from a cell, given the step that entered it. Jump point
//! search and canonical Dijkstra share these rules.
//!
//! A direction is pruned if the cell before could reach that neighbour as cheaply without this
//! cell, taking its diagonal step first. What is left is the *natural* directions, and those that a
//! wall *forces*:
//!
//! ```text
//!   keeping off corners       cutting corners         four moves
//!       # ↑ ↗                 . # ↗      . ↑ ↗        # ↑ .      . ↑ .
//!       → * →                 → * →      . * →        → * →      ← * →
//!       . . .                 . . .      ↗ # ↘        . . .      . ↑ .
//! ```

use crate::terrain::moves::{Moves, NO_STEP, Offset, STEPS};

/// For each step in, and each [neighbourhood](crate::terrain::block_scan::BlockScan::neighbourhood),
/// a bit for each of [`STEPS`].
pub(super) type Directions = [[u8; 512]; NO_STEP as usize + 1];

pub(super) static KEEPING_OFF_CORNERS: Directions = tabulate(Moves::Eight);
pub(super) static CUTTING_CORNERS: Directions = tabulate(Moves::EightCuttingCorners);
pub(super) static FOUR_MOVES: Directions = tabulate(Moves::Four);

/// As [`Directions`], but the open neighbours too are a bit for each of [`STEPS`].
pub(super) type Successors = [[u8; 256]; NO_STEP as usize + 1];

pub(super) const fn by_open_steps(moves: Moves) -> Successors {
    let (mut table, mut entry) = ([[0; 256]; _], 0);
    while entry < 9 * 256 {
        let (entered, steps) = (entry / 256, entry % 256);
        let (mut open, mut step) = (1 << 4, 0);
        while step < 8 {
            open |= (steps >> step & 1) << (4 + 3 * STEPS[step].0 + STEPS[step].1);
            step += 1;
        }
        table[entered][steps] = directions(moves, entered, open);
        entry += 1;
    }
    table
}

const fn tabulate(moves: Moves) -> Directions {
    let (mut table, mut entry) = ([[0; 512]; _], 0);
    while entry < 9 * 512 {
        table[entry / 512][entry % 512] = directions(moves, entry / 512, entry % 512);
        entry += 1;
    }
    table
}

const fn directions(moves: Moves, entered: usize, open: usize) -> u8 {
    let (cuts_corners, is_four) =
        (matches!(moves, Moves::EightCuttingCorners), matches!(moves, Moves::Four));
    let (mut kept, mut next) = (0, 0);
    while next < if is_four { 4 } else { 8 } {
        let (down, right) = STEPS[next];
        let has_room = down * right == 0 || (is_open(open, down, 0) && is_open(open, 0, right));
        if is_open(open, down, right)
            && (cuts_corners || has_room)
            && (entered == NO_STEP as usize
                || (is_four && entered < 2 && next >= 2)
                || is_kept(STEPS[entered], STEPS[next], open, cuts_corners))
        {
            kept |= 1 << next;
        }
        next += 1;
    }
    kept
}

const fn is_open(neighbourhood: usize, down: isize, right: isize) -> bool {
    neighbourhood >> (4 + 3 * down + right) & 1 != 0
}

const fn is_kept(entered: Offset, next: Offset, open: usize, cuts_corners: bool) -> bool {
    let ahead = entered.0 * next.0 + entered.1 * next.1;
    if entered.0 * entered.1 != 0 {
        // A right angle goes round the cell between the one before and the next.
        let between = ((next.0 - entered.0) / 2, (next.1 - entered.1) / 2);
        return ahead > 0 || (cuts_corners && ahead == 0 && !is_open(open, between.0, between.1));
    }
    let side = (next.0 - ahead * entered.0, next.1 - ahead * entered.1);
    match side {
        (0, 0) => ahead > 0,
        _ if cuts_corners => ahead > 0 && !is_open(open, side.0, side.1),
        _ => ahead >= 0 && !is_open(open, side.0 - entered.0, side.1 - entered.1),
    }
}
