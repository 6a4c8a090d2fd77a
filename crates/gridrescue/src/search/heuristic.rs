//! Goal direction for A*: a lower bound on what is left to add to a label.

use crate::query::Query;
use crate::terrain::moves::Offset;
use crate::terrain::shape::Cell;

/// The least that it costs to go so many rows and columns, by any moves over the cheapest ground.
///
/// Give a row one price and a column another. If no move costs less than its rows and columns at
/// these prices, then no route does. This takes the better of two such pairs: that with the
/// dearest rows, and that with the dearest columns. For four moves that is the Manhattan distance,
/// and for eight the octile distance.
#[derive(Clone, Copy)]
struct OpenDistance {
    prices: [(f64, f64); 2],
}

impl OpenDistance {
    /// From each move and the least that it costs.
    fn new(moves: impl Iterator<Item = (Offset, f64)> + Clone) -> Self {
        let moves =
            moves.map(|((down, right), cost)| (down.unsigned_abs(), right.unsigned_abs(), cost));
        let by_rows = dearest_prices(moves.clone());
        let by_cols = dearest_prices(moves.map(|(rows, cols, cost)| (cols, rows, cost)));
        Self { prices: [by_rows, (by_cols.1, by_cols.0)] }
    }

    #[inline(always)]
    pub fn across(&self, rows: i32, cols: i32) -> f64 {
        let at = |(row, col): (f64, f64)| row * f64::from(rows) + col * f64::from(cols);
        let (one, other) = (at(self.prices[0]), at(self.prices[1]));
        if one > other { one } else { other }
    }
}

/// The highest price for the first axis that the moves allow, and then for the second. Each move is
/// its extent on both, and its cost.
fn dearest_prices(moves: impl Iterator<Item = (usize, usize, f64)> + Clone) -> (f64, f64) {
    fn highest(costs: impl Iterator<Item = (f64, usize)>) -> f64 {
        let prices = costs.filter(|&(cost, cells)| cells > 0 && cost < f64::INFINITY);
        prices.map(|(cost, cells)| share(cost, cells)).reduce(f64::min).unwrap_or(0.0)
    }
    let first = highest(moves.clone().map(|(along, _, cost)| (cost, along)));
    let rests = moves.map(|(along, across, cost)| (cost - first * along as f64, across));
    (first, highest(rests).max(0.0))
}

/// Where a division would round, it must not round up: that could hide a tie between whole costs.
fn share(cost: f64, cells: usize) -> f64 {
    match cells {
        1 => cost,
        2 | 4 | 8 => cost / cells as f64,
        _ => f64::from_bits((cost / cells as f64).to_bits() & !0 << 36),
    }
}

/// The [`OpenDistance`] to the nearest of a few boxes, which together hold all goals. The start of a link
/// counts as a goal too, whose label is the least that is left by that link.
///
/// No way from a cell to a goal, with that goal's own label, adds less. A* is quickest if this falls
/// by no more than a step adds.
#[derive(Clone, Copy)]
pub(crate) struct Heuristic<'a> {
    distance: OpenDistance,
    boxes: [GoalBox; MAX_BOXES + MAX_LINK_BOXES],
    count: usize,
    /// After how many rows, and how many columns, the grid wraps.
    periods: Option<[i32; 2]>,
    /// A bound that counts detours, dear ground or turns. The higher of the two is taken.
    pub other_bound: Option<&'a dyn Fn(Cell) -> f64>,
}

/// More boxes would cost more to measure than they save.
const MAX_BOXES: usize = 4;
const MAX_LINK_BOXES: usize = 12;

/// Up to so many links, it pays to work out which of them lead on to which.
const FEW_LINKS: usize = 64;

#[derive(Clone, Copy)]
struct GoalBox {
    first: (i32, i32),
    last: (i32, i32),
    /// The least label of its goals.
    label: f64,
}

impl Heuristic<'_> {
    /// With this one, A* is Dijkstra's search.
    pub const NONE: Self = Self {
        distance: OpenDistance { prices: [(0.0, 0.0); 2] },
        boxes: [GoalBox { first: (i32::MAX, i32::MAX), last: (0, 0), label: f64::INFINITY };
            MAX_BOXES + MAX_LINK_BOXES],
        count: 0,
        periods: None,
        other_bound: None,
    };

    /// From each move with the least that it costs, and each goal with its label.
    pub fn new(
        moves: impl Iterator<Item = (Offset, f64)> + Clone,
        goals: impl Iterator<Item = (Cell, f64)> + Clone,
    ) -> Self {
        let mut this = Self { distance: OpenDistance::new(moves), ..Self::NONE };
        this.add_boxes(goals, MAX_BOXES);
        this
    }

    fn add_boxes(&mut self, goals: impl Iterator<Item = (Cell, f64)> + Clone, most: usize) {
        let (goals_per_box, before) = (goals.clone().count().div_ceil(most), self.count);
        for (place, ((row, col), own)) in goals.enumerate() {
            self.count = before + place / goals_per_box + 1;
            let GoalBox { first, last, label } = &mut self.boxes[self.count - 1];
            *first = (first.0.min(row as i32), first.1.min(col as i32));
            *last = (last.0.max(row as i32), last.1.max(col as i32));
            *label = label.min(own);
        }
    }

    pub fn of(query: &Query<'_>) -> Self {
        let terrain = query.terrain;
        let least = |place| query.length(place) * terrain.least_weight(place);
        let moves = terrain.rule.table.iter().enumerate();
        let goals = query.goals().map(|goal| (goal.cell, goal.label));
        let mut this = Self::new(moves.map(|(place, entry)| (entry.offset, least(place))), goals);
        if query.has_portals && this.guides() {
            this.add_portals(query);
        }
        this
    }

    #[inline(never)]
    fn add_portals(&mut self, query: &Query<'_>) {
        let (terrain, wraps) = (query.terrain, query.terrain.rule.wrap.axes());
        let period = |len: usize, wraps: bool| if wraps { len as i32 } else { i32::MAX };
        self.periods =
            Some([period(terrain.shape.rows, wraps[0]), period(terrain.shape.cols, wraps[1])]);
        let (links, plain) = (terrain.links.all(query.backwards), *self);
        if terrain.links.len() > FEW_LINKS {
            // Whichever links a route takes, the last of them leads to somewhere.
            let least = links
                .clone()
                .map(|([_, to], cost)| cost + plain.cost_left(to))
                .fold(f64::MAX, f64::min);
            return self.add_boxes(links.map(|([from, _], _)| (from, least)), MAX_LINK_BOXES);
        }
        // Dijkstra's search over the links, back from the goals. One that saves nothing needs no box.
        let mut waiting: Vec<_> =
            links.map(|([from, to], cost)| (from, to, cost, cost + plain.cost_left(to))).collect();
        let mut useful: Vec<GoalBox> = Vec::new();
        while let Some(next) =
            (0..waiting.len()).min_by(|&a, &b| waiting[a].3.total_cmp(&waiting[b].3))
        {
            let (from, .., label) = waiting.swap_remove(next);
            let at = (from.0 as i32, from.1 as i32);
            if label
                < useful
                    .iter()
                    .fold(plain.cost_left(from), |least, it| least.min(plain.cost_around(it, from)))
            {
                let own = GoalBox { first: at, last: at, label };
                waiting
                    .iter_mut()
                    .for_each(|it| it.3 = it.3.min(it.2 + plain.cost_around(&own, it.1)));
                useful.push(own);
            }
        }
        let starts = useful.iter().map(|it| ((it.first.0 as usize, it.first.1 as usize), it.label));
        self.add_boxes(starts, MAX_LINK_BOXES);
    }

    #[inline(always)]
    pub fn guides(&self) -> bool {
        self.count > 0
    }

    #[inline(always)]
    pub fn cost_left(&self, cell: Cell) -> f64 {
        match self.count {
            0 => 0.0,
            1 if self.other_bound.is_none() && self.periods.is_none() => {
                self.cost_to(&self.boxes[0], cell)
            }
            _ => self.best_bound(cell),
        }
    }

    #[inline(never)]
    fn best_bound(&self, cell: Cell) -> f64 {
        let to_boxes = self.boxes[..self.count].iter().map(|it| self.cost_around(it, cell));
        let open = to_boxes.fold(f64::INFINITY, |least, it| if it < least { it } else { least });
        let known = self.other_bound.map_or(0.0, |bound| bound(cell));
        if known > open { known } else { open }
    }

    /// As [`cost_to`](Self::cost_to), but the way may cross an edge that wraps.
    #[inline(always)]
    fn cost_around(&self, &GoalBox { first, last, label }: &GoalBox, (row, col): Cell) -> f64 {
        let periods = self.periods.unwrap_or([i32::MAX; 2]);
        let gap = |at: usize, first: i32, last: i32, period: i32| {
            let gap = (first - at as i32).max(at as i32 - last).max(0);
            gap.min(period - gap - (last - first))
        };
        let (rows, cols) =
            (gap(row, first.0, last.0, periods[0]), gap(col, first.1, last.1, periods[1]));
        self.distance.across(rows, cols) + label
    }

    #[inline(always)]
    fn cost_to(&self, &GoalBox { first, last, label }: &GoalBox, (row, col): Cell) -> f64 {
        let gap =
            |at: usize, first: i32, last: i32| (first - at as i32).max(at as i32 - last).max(0);
        self.distance.across(gap(row, first.0, last.0), gap(col, first.1, last.1)) + label
    }
}
