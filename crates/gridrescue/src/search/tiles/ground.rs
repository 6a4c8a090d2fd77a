//! A query's terrain as the kernel sees it, and which queries it can answer.

use fearless_simd::Level;

use super::square::update_line;
use super::steps::{Paid, VectorRule};
use super::tiling::Tiling;
use crate::query::Query;
use crate::terrain::costs::Costs;
use crate::terrain::rule::Step;

/// Whether the kernel's answer would be right: the moves are four or eight, and every
/// step raises a label. Where one is free or vanishes in rounding, labels do not show the way back.
pub(crate) fn fits(query: &Query<'_>) -> bool {
    let terrain = query.terrain;
    if !terrain.rule.moves.are_adjacent() || terrain.shape.cells() == 0 {
        return false;
    }
    let longest =
        (0..terrain.rule.table.len()).map(|place| query.length(place)).fold(0.0, f64::max);
    // A cliff or a pole would put this bound far too high, so there the labels are checked afterwards.
    let dearest_route =
        if terrain.is_stretched() { 0.0 } else { terrain.range.total / terrain.unit * longest };
    let furthest_start = query.starts().map(|start| start.label.abs()).fold(0.0, f64::max);
    steps_raise_labels(query, furthest_start + dearest_route)
}

/// Whether every step raises a label of up to this `size`.
pub(super) fn steps_raise_labels(query: &Query<'_>, size: f64) -> bool {
    let terrain = query.terrain;
    let steps = (0..terrain.rule.table.len())
        .map(|place| terrain.least_weight(place) * query.length(place));
    terrain.range.least.is_normal()
        && steps.fold(f64::INFINITY, f64::min) > 2.0 * f64::EPSILON * size
}

pub(super) struct TileTerrain<'a> {
    pub level: Level,
    pub tiling: Tiling,
    pub steps: VectorRule,
    pub query: &'a Query<'a>,
}

impl<'a> TileTerrain<'a> {
    pub fn new(level: Level, query: &'a Query<'a>) -> Self {
        let rule = &query.terrain.rule;
        let steps = VectorRule {
            straight: [query.length(0), query.length(2)],
            diagonal: rule.has_eight_moves().then(|| query.length(4)),
            open_beside: rule.table.get(4).map_or(0, |diagonal| diagonal.open_crossed),
            paid: match rule.step {
                Step::Mean => Paid::Mean,
                Step::Enter if query.backwards => Paid::From,
                Step::Enter => Paid::To,
            },
        };
        Self { level, tiling: Tiling::new(query.terrain.shape), steps, query }
    }

    /// How many times as long each of the steps into `row` is as on flat ground.
    #[inline(always)]
    pub fn stretches(&self, row: usize) -> [f64; 8] {
        let (terrain, mut stretches) = (self.query.terrain, [1.0; 8]);
        if let Some(earth) = &terrain.rule.earth {
            for (place, entry) in terrain.rule.table.iter().enumerate() {
                stretches[place] =
                    earth.stretch(place, row.wrapping_sub((entry.offset.0 > 0).into()));
            }
        }
        stretches
    }

    /// Fills `line` with the costs from `first` on in the padded array. Walls are infinite.
    #[inline(always)]
    pub fn read_costs(&self, first: usize, line: &mut [f64]) {
        read_line(&self.query.terrain.costs, first, line);
    }
}

#[inline(always)]
pub(super) fn read_line(values: &Costs, first: usize, line: &mut [f64]) {
    match values {
        // Unlike the table behind `Stored::cost`, this becomes vector code.
        Costs::Bytes(costs) => update_line(line, &costs[first..], |_, cost| {
            if cost == 0 { f32::INFINITY } else { cost.into() }.into()
        }),
        Costs::Singles(costs) => update_line(line, &costs[first..], |_, cost| cost.into()),
        Costs::Doubles(costs) => update_line(line, &costs[first..], |_, cost| cost),
    }
}
