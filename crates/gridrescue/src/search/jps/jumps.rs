//! The jumps from a cell: runs along a line that stop only where a route may have to turn.

use fearless_simd::Level;

use super::points::JumpPoint;
use crate::query::Query;
use crate::search::pruning::{CUTTING_CORNERS, Directions, FOUR_MOVES, KEEPING_OFF_CORNERS};
use crate::terrain::block_scan::{BLOCK, BlockScan};
use crate::terrain::moves::{Moves, NO_STEP, STEPS, shifted};
use crate::terrain::plane::ones;
use crate::terrain::shape::Cell;
use crate::terrain::simd::dispatch;

/// For each of [`STEPS`], the two straight jumps that branch off it. Those of left and right are not used.
const BRANCHES: [[usize; 2]; 8] = [[2, 3], [2, 3], [0, 0], [0, 0], [0, 2], [0, 3], [1, 2], [1, 3]];

/// How many jump points are expanded together.
pub(super) const BATCH: usize = 8;
const MAX_JUMPS: usize = 512;
pub(super) const MAX_LINKS: usize = 256;

/// A way to a cell from the jump point at the place `parent`.
#[derive(Clone, Copy, Default)]
pub(super) struct Jump {
    pub label: f64,
    pub cell: (u32, u32),
    pub parent: u32,
    pub last_step: u8,
}

/// A list to which every jump is written, and which keeps one by counting it. Whether a scan ends on
/// a wall is hard to predict, so this is quicker than a branch.
pub(super) struct Found {
    jumps: Box<[Jump; MAX_JUMPS]>,
    count: usize,
}

impl Default for Found {
    fn default() -> Self {
        Self { jumps: Box::new([Jump::default(); _]), count: 0 }
    }
}

impl Found {
    #[inline(always)]
    fn add_if(&mut self, is_kept: bool, parent: u32, (cell, last_step, label): (Cell, usize, f64)) {
        let (cell, last_step) = ((cell.0 as u32, cell.1 as u32), last_step as u8);
        self.jumps[self.count % MAX_JUMPS] = Jump { label, cell, parent, last_step };
        self.count += usize::from(is_kept);
    }

    /// Whether there is room for little more than one jump in each direction from a whole batch, and for
    /// all links.
    #[inline(always)]
    fn is_nearly_full(&self) -> bool {
        self.count + 2 + 8 * BATCH + MAX_LINKS > MAX_JUMPS
    }
}

pub(super) struct Jumps<'a> {
    level: Level,
    query: &'a Query<'a>,
    scan: &'a BlockScan,
    directions: &'static Directions,
    /// The directions in which a jump is one scan. In the others it branches.
    straight_jumps: u8,
    heeds_dear_cells: bool,
    /// What a step in each direction adds on even ground.
    pub costs: [f64; 8],
    target: Cell,
    /// The target's bit in the lines of each straight direction.
    target_bits: [usize; 4],
    /// A straight jump ends after this many cells, so that a short route on open ground does not
    /// scan to the grid's edge.
    reach: u32,
    /// How far a diagonal jump goes on once it no longer heads for the target. The rest of it waits in
    /// the queue, and is seldom needed.
    stray: isize,
}

impl<'a> Jumps<'a> {
    pub fn new(
        level: Level,
        query: &'a Query<'a>,
        scan: &'a BlockScan,
        heeds_dear_cells: bool,
    ) -> Self {
        let (source, target) = (query.sources[0], query.targets[0]);
        let (moves, count) = (query.terrain.rule.moves, query.terrain.rule.table.len());
        let steps = source.0.abs_diff(target.0).max(source.1.abs_diff(target.1));
        Self {
            level,
            query,
            scan,
            directions: match moves {
                Moves::Four => &FOUR_MOVES,
                Moves::Eight => &KEEPING_OFF_CORNERS,
                _ => &CUTTING_CORNERS,
            },
            straight_jumps: if moves == Moves::Four { 0b1100 } else { 0b1111 },
            heeds_dear_cells: heeds_dear_cells && scan.has_uneven_cells(),
            costs: std::array::from_fn(|step| {
                query.length(step % count) * query.terrain.range.least
            }),
            target,
            target_bits: scan.lines.each_ref().map(|lines| lines.bit(target)),
            reach: 2 * steps as u32,
            stray: (steps as isize / 8).clamp(1, 12),
        }
    }

    /// Whether the cell or one of its neighbours costs more than the least, or it has a portal.
    #[inline(always)]
    fn is_uneven(&self, cell: Cell) -> bool {
        let rows = &self.scan.lines[3];
        self.heeds_dear_cells && rows.uneven_from(rows.bit(cell)) & 1 != 0
    }

    /// The directions worth trying from a `cell` that was entered by `step`, a bit for each.
    #[inline(always)]
    pub fn directions(&self, cell: Cell, step: u8) -> u8 {
        let pruned = self.directions[usize::from(step)][self.scan.neighbourhood(cell)];
        if self.is_uneven(cell) { u8::MAX } else { pruned }
    }

    /// The jumps that end on a jump point or the target, from each of up to [`BATCH`] points and places.
    pub fn from<'f>(&self, batch: &[(JumpPoint, u32)], found: &'f mut Found) -> &'f [Jump] {
        found.count = 0;
        dispatch!(self.level, _ => for &(point, place) in batch {
            if self.is_uneven(point.cell()) {
                self.single_steps(point, place, found);
                continue;
            }
            for direction in ones((point.directions & self.straight_jumps).into()) {
                self.straight(direction % 4, (point.cell(), point.label), place, found);
            }
            for direction in ones((point.directions & !self.straight_jumps).into()) {
                match self.scan.cuts_corners | self.heeds_dear_cells {
                    true => self.branching::<true>(direction % 8, point, place, found),
                    false => self.branching::<false>(direction % 8, point, place, found),
                }
            }
        });
        &found.jumps[..found.count]
    }

    #[inline(never)]
    fn single_steps(&self, point: JumpPoint, place: u32, found: &mut Found) {
        let cell = point.cell();
        for (next, step, cost) in self.query.steps_from(cell) {
            let wraps = next != shifted(cell, STEPS[usize::from(step)]);
            found.add_if(
                true,
                place,
                (next, if wraps { NO_STEP } else { step }.into(), point.label + cost),
            );
        }
        for (next, cost) in self.query.links_from(cell) {
            found.add_if(true, place, (next, NO_STEP.into(), point.label + cost));
        }
    }

    /// Goes along a diagonal, and makes its two straight jumps from each cell. With four moves it goes up
    /// or down, and jumps left and right. Only a corner that is cut, or an uneven cell, `MAY_TURN` it.
    #[inline(always)]
    fn branching<const MAY_TURN: bool>(
        &self,
        direction: usize,
        point: JumpPoint,
        place: u32,
        found: &mut Found,
    ) {
        let (offset @ (down, right), branches, start) =
            (STEPS[direction], BRANCHES[direction], point.cell());
        let natural = 1 << direction | 1 << branches[0] | 1 << branches[1];
        // In these lines the branches run toward lower bits. The second is always along a row.
        let (first, rows) =
            (&self.scan.lines[(branches[0] ^ 1) % 4], &self.scan.lines[(branches[1] ^ 1) % 4]);
        let (mut first_bit, mut row_bit) = (first.bit(start), rows.bit(start));
        let (per_first, per_row) = (first.per_step(offset), rows.per_step(offset));
        // A step from `*` needs the cell that it enters, and perhaps those beside it. Their bits are:
        //     * 0
        //     3 2
        let needs_room = u64::from(right != 0 && !self.scan.cuts_corners);
        let needed = needs_room | (1 | needs_room << 1) << 2;

        // After so many steps, a branch runs along the target's row or column.
        let rows_ahead = (self.target.0 as isize - start.0 as isize) * down;
        let cols_ahead = if right == 0 {
            rows_ahead
        } else {
            (self.target.1 as isize - start.1 as isize) * right
        };
        let ahead = rows_ahead.min(cols_ahead).max(0);
        let most = if ahead > 0 && rows_ahead == cols_ahead { ahead } else { ahead + self.stray };
        for steps in 1.. {
            (first_bit, row_bit) =
                (first_bit.wrapping_add_signed(per_first), row_bit.wrapping_add_signed(per_row));
            let here = || {
                (
                    shifted(start, (down * steps, right * steps)),
                    point.label + steps as f64 * self.costs[direction],
                )
            };
            if steps == most
                || (MAY_TURN && self.directions(here().0, direction as u8) & !natural != 0)
            {
                return found.add_if(true, place, (here().0, direction, here().1));
            }
            let promising = u64::from(first.is_promising(first_bit))
                | u64::from(rows.is_promising(row_bit)) << 1;
            if promising != 0 || steps == ahead {
                if found.is_nearly_full() {
                    return found.add_if(true, place, (here().0, direction, here().1));
                }
                for branch in ones(if steps == ahead { 0b11 } else { promising }) {
                    self.straight(branches[branch % 2] % 4, here(), place, found);
                }
            }
            let next_row = rows.open_from(row_bit.wrapping_add_signed(per_row));
            if (rows.open_from(row_bit - 1) & 1 | next_row << 2) & needed != needed {
                return;
            }
        }
    }

    /// Scans a line for the target, or the first cell at which a wall beside it forces a turn. Adds
    /// the jump to there, unless a wall comes first.
    #[inline(always)]
    fn straight(
        &self,
        direction: usize,
        (cell, label): (Cell, f64),
        place: u32,
        found: &mut Found,
    ) {
        const IN_BLOCK: u64 = (1 << (BLOCK + 1)) - 2;
        let lines = &self.scan.lines[direction];
        let (first, mut steps) = (lines.bit(cell), 0);
        let is_open = loop {
            let bit = first + steps as usize;
            let [one_side, open, other_side] = lines.open_around(bit);
            let wall_ends = |side: u64| side & !(side << 1);
            // A route that cuts the corner turns one cell sooner.
            let turns =
                (wall_ends(one_side) | wall_ends(other_side)) >> u32::from(self.scan.cuts_corners);
            let uneven = if self.heeds_dear_cells { lines.uneven_from(bit) } else { 0 };
            let stops = (turns | !open | uneven) & IN_BLOCK;
            if stops != 0 {
                steps += stops.trailing_zeros();
                break open >> stops.trailing_zeros() & 1 != 0;
            }
            steps += BLOCK;
            if steps >= self.reach {
                break true;
            }
        };
        let to_target = self.target_bits[direction].wrapping_sub(first);
        let is_kept = is_open | (to_target <= steps as usize);
        let steps = to_target.min(steps as usize) as isize;
        let end = shifted(cell, (STEPS[direction].0 * steps, STEPS[direction].1 * steps));
        found.add_if(
            is_kept,
            place,
            (end, direction, label + steps as f64 * self.costs[direction]),
        );
    }
}
