//! The cases that a family and a seed give.

use anyhow::{Context, Result, ensure};
use gridrescue::Grid;
use gridrescue::judge::{CaseData, Goal, Problem, Spec, Start};

use super::edit::{Edit, Triple};
use super::family::Family;
use super::random::Random;
use super::spelling::{Spelling, has_fixed_corner, most_cells};

/// Floors are stacked up to this many cells, unless a size is asked for.
const MOST_STACKED: usize = 1_000_000;

/// The floors, rows and columns of the largest square case of `problem` with sides up to `cap`.
pub fn largest_size(problem: &Problem, cap: usize) -> Triple {
    let (promises, most) = (&problem.spec().promises, most_cells(problem.spec()));
    let most = most.min(promises.max_cells as u64);
    let side = (most.isqrt().min(cap as u64) as usize)
        .clamp(*promises.sides.start(), *promises.sides.end());
    let floors = most.min(MOST_STACKED as u64) as usize / side.saturating_mul(side);
    [floors.clamp(1, *promises.floors.end()), side, side]
}

/// `count` cases that keep every promise of `problem` but its largest side. Each is made when it
/// is asked for.
pub fn cases(
    family: Family,
    problem: &Problem,
    size: Triple,
    count: usize,
    seed: u64,
) -> Result<impl ExactSizeIterator<Item = CaseData> + use<>> {
    let spelling = Spelling::new(problem, checked_cells(problem.spec(), size)?)?;
    // With random numbers of their own for the letters, all problems get the same shapes.
    let (shapes, letters) = (Random::new(seed), Random::new(!seed));
    let mut generator = Generator { family, size, spelling, shapes, letters };
    let spec = problem.spec();
    let is_sure = spec.start == Start::Letter
        && spec.goal != Goal::BottomRight
        && !spec.promises.route_exists
        && !spec.has_keys()
        || size[0] * size[1] * size[2] > spec.promises.max_cells
        || size[1].max(size[2]) > *spec.promises.sides.end();
    let mut first =
        match is_sure {
            true => None,
            false => Some(generator.legal().context(
                "found no case of this family and size that keeps the problem's promises",
            )?),
        };
    let spare = first.clone().filter(|_| count > 1);
    Ok((0..count).map(move |_| match (first.take(), &spare) {
        (Some(first), _) => first,
        (None, Some(spare)) => generator.legal().unwrap_or_else(|| spare.clone()),
        (None, None) => generator.draw(),
    }))
}

/// The number of cells, if a case can have this size.
fn checked_cells(spec: &Spec, [floors, rows, cols]: Triple) -> Result<usize> {
    let (promises, on_floor) = (&spec.promises, rows.saturating_mul(cols));
    ensure!(on_floor >= 2, "{rows}x{cols} has no room for a source and a target: the least is 1x2");
    ensure!(on_floor >= 3 || !spec.has_keys(), "a start, a key and its lock need at least 1x3");
    let cells = on_floor.saturating_mul(floors);
    ensure!(cells <= Grid::MAX_CELLS, "that size is past the limit of 2^30 cells in a case");
    let (least, most_floors) = (*promises.sides.start(), *promises.floors.end());
    ensure!(
        rows.min(cols) >= least,
        "this problem promises at least {least} rows and {least} columns"
    );
    let budget = *promises.budget.start() as usize;
    ensure!(
        cells >= budget || !promises.budget_within_cells,
        "this problem's budget needs at least {budget} cells"
    );
    ensure!(rows == cols || !promises.square, "this problem promises as many rows as columns");
    ensure!(
        floors == 1 || spec.has_floors(),
        "this problem has no floors: give the size as ROWSxCOLS"
    );
    ensure!(
        promises.floors.contains(&floors),
        "this problem promises from 1 to {most_floors} floors"
    );
    ensure!(
        !promises.walled || rows.saturating_sub(2) * cols.saturating_sub(2) >= 2,
        "this problem promises walls all round, so the least is 3x4"
    );
    Ok(cells)
}

struct Generator {
    family: Family,
    size: Triple,
    spelling: Spelling,
    shapes: Random,
    letters: Random,
}

impl Generator {
    /// A hazard or an odd table of moves can bar a promised route, whatever the walls.
    fn legal(&mut self) -> Option<CaseData> {
        const TRIES: usize = 100;
        let problem = self.spelling.problem.clone();
        (0..TRIES).map(|_| self.draw()).find(|case| problem.is_legal(case))
    }

    fn draw(&mut self) -> CaseData {
        let problem = self.spelling.problem.clone();
        let (spec, promises) = (problem.spec(), &problem.spec().promises);
        let mut case = self.floor(0);
        for floor in 1..self.size[0] {
            case.cells.extend(self.floor(floor).cells);
            case.floors += 1;
        }
        if promises.walled {
            case = case.walled(self.spelling.walls[0]);
        }
        let (least, most) = promises.budget.clone().into_inner();
        if least < most {
            // With a budget as large as the grid, its walls would not matter.
            let most = if promises.budget_within_cells {
                most.min((case.rows + case.cols) as u32 / 4).max(least)
            } else {
                most
            };
            case.budget = least + self.letters.below((most - least + 1) as usize) as u32;
        }
        self.spelling.furnish(&mut case, &mut self.letters);
        let mut case = self.spelling.fitted(case);
        if spec.start == Start::TopLeft
            && !promises.ends_on.is_empty()
            && spec.input.function.is_none()
        {
            case.cells[0] = self.letters.pick(&promises.ends_on);
        }
        // With any pocket left, every answer would be "never".
        if spec.goal == Goal::Everywhere && self.family != Family::Sealed {
            self.spelling.connect(&mut case);
        }
        case
    }

    /// The source is on the first floor, and the target on the last.
    fn floor(&mut self, floor: usize) -> CaseData {
        let (spelling, [floors, rows, cols]) = (&self.spelling, self.size);
        let spec = spelling.problem.spec();
        let border = if spec.promises.walled { 2 } else { 0 };
        let mut plan = self.family.plan(rows - border, cols - border, &mut self.shapes);
        if has_fixed_corner(spec) {
            let (row, col) = plan.angel;
            plan.flip(row + 1 < plan.rows, col + 1 < plan.cols);
        }
        let mut case = spelling.spell(&plan, &mut self.letters);
        let has_spare_source = floor > 0 && !spelling.problem.many_sources();
        let has_spare_target =
            floor + 1 < floors && matches!(spec.goal, Goal::Letter | Goal::Given);
        for (is_spare, letters) in
            [(has_spare_source, &spelling.sources), (has_spare_target, &spelling.targets)]
        {
            if is_spare {
                case = case
                    .changed(|_, old| if letters.contains(&old) { spelling.roads[0] } else { old });
            }
        }
        case
    }
}
