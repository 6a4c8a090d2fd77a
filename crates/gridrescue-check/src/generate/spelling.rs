//! Spells a floor plan in a problem's letters.

use anyhow::{Result, ensure};
use gridrescue::judge::{CaseData, Goal, Letter, Problem, Spec, Start};

use super::floor_plan::{CellKind, FloorPlan};
use super::random::Random;

/// These stand for ends that have no letter, until the case is fitted to its problem.
pub const SOURCE_MARK: u8 = 1;
pub const TARGET_MARK: u8 = 2;

/// The letters that may stand for each thing. Where a problem has no letter for a kind of terrain,
/// the nearest kind stands in. Only `hazards` can be empty.
pub struct Spelling {
    pub problem: Problem,
    pub walls: Vec<u8>,
    pub roads: Vec<u8>,
    pub guards: Vec<u8>,
    pub sources: Vec<u8>,
    /// Where the goal is no one cell, these are the hazards, or else roads.
    pub targets: Vec<u8>,
    pub hazards: Vec<u8>,
}

pub fn has_fixed_corner(spec: &Spec) -> bool {
    spec.start == Start::TopLeft || spec.goal == Goal::BottomRight
}

/// Whether the problem is about its many costs, and not about two.
pub fn has_graded_costs(spec: &Spec) -> bool {
    let is_free = spec.legend.iter().any(|symbol| symbol.meaning == Letter::Open(0));
    is_free
        || (!spec.input.has_size()
            && spec.legend.iter().any(|symbol| symbol.meaning.cost() > Some(2)))
}

/// The most cells that a case may have, so that no route's cost passes 2^53.
pub fn most_cells(spec: &Spec) -> u64 {
    let dearest = spec.legend.iter().filter_map(|symbol| symbol.meaning.cost()).max();
    (1 << 53) / (dearest.unwrap_or(1).max(1) + 2 * spec.turn_cost) + 1
}

impl Spelling {
    /// Fails if no legal case of the problem has this many `cells`.
    pub fn new(problem: &Problem, cells: usize) -> Result<Self> {
        let (spec, most) = (problem.spec(), most_cells(problem.spec()));
        ensure!(
            cells as u64 <= most,
            "this problem's costs allow at most {most} cells in a case, or a route could pass 2^53"
        );
        let letters = |wanted: &dyn Fn(Letter) -> bool| -> Vec<u8> {
            spec.legend.iter().filter(|it| wanted(it.meaning)).map(|it| it.byte).collect()
        };
        let or =
            |first: Vec<u8>, second: &[u8]| if first.is_empty() { second.into() } else { first };
        let open_cost = |letter| if let Letter::Open(cost) = letter { Some(cost) } else { None };
        let costs = || spec.legend.iter().filter_map(|symbol| open_cost(symbol.meaning));
        let least = costs().min().unwrap_or(1);
        // If all roads were free, most answers would be 0.
        let cheap = if least == 0 { costs().max().unwrap_or(0) / 3 } else { least };

        let sources = or(letters(&|it| matches!(it, Letter::Source(_))), &[SOURCE_MARK]);
        let hazards = letters(&|it| matches!(it, Letter::Hazard(_)));
        let breakable = letters(&|it| matches!(it, Letter::Breakable(_)));
        let mut guards = letters(&|it| open_cost(it) > Some(cheap));
        if has_graded_costs(spec) {
            guards.reverse();
        }
        let mut walls = letters(&|it| it == Letter::Wall);
        if walls.is_empty() { &mut walls } else { &mut guards }.extend(breakable);

        let filler = if problem.many_sources() { &sources } else { &walls };
        let roads = or(letters(&|it| open_cost(it).is_some_and(|cost| cost <= cheap)), filler);
        ensure!(
            !roads.is_empty() || cells == 2,
            "this problem has no letter for the cells beside its one source and one target: \
             give it `walls` or `[costs]`"
        );
        // In a case of two cells the ends cover both, so any letter will do.
        let roads = or(roads, &sources);
        let guards = or(guards, &roads);
        let walls = or(walls, &guards);
        let targets = match spec.goal {
            Goal::Letter => letters(&|it| matches!(it, Letter::Target(_))),
            Goal::BottomRight | Goal::Given => vec![TARGET_MARK],
            Goal::AllKeys => letters(&|it| it == Letter::Key(0)),
            _ => or(hazards.clone(), &roads),
        };
        Ok(Self { problem: problem.clone(), walls, roads, guards, sources, targets, hazards })
    }

    /// One floor, which may still hold marks.
    pub(super) fn spell(&self, plan: &FloorPlan, rng: &mut Random) -> CaseData {
        let choices = |terrain: &CellKind| match terrain {
            CellKind::Wall => &self.walls,
            CellKind::Road => &self.roads,
            CellKind::Guard => &self.guards,
        };
        let mut cells: Vec<u8> = plan.terrain.iter().map(|it| rng.pick(choices(it))).collect();
        let (mut sources, mut targets) = (plan.friends.clone(), vec![plan.angel]);
        let mut hazards = Vec::new();
        if self.problem.spec().goal.is_edge() {
            // A runner in a corner would be out at once. So the corners become hazards, and the
            // runner starts anywhere.
            targets.append(&mut sources);
            sources.push(plan.cell_apart_from_angel(rng));
        } else if !self.hazards.is_empty() {
            hazards.extend(sources.drain(1..).chain([plan.cell_apart_from_angel(rng)]));
        } else if !self.problem.many_sources() {
            for spare in sources.drain(1..) {
                cells[plan.index(spare)] = rng.pick(&self.roads);
            }
        }
        for (places, choices) in
            [(hazards, &self.hazards), (targets, &self.targets), (sources, &self.sources)]
        {
            for place in places {
                cells[plan.index(place)] = rng.pick(choices);
            }
        }
        CaseData::flat(plan.rows, plan.cols, cells)
    }
}
