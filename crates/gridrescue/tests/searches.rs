//! Holds every kernel and every textbook method to the reference, on seeded random queries.

mod reference;
mod samples;

use gridrescue::{Error, Grid, Method, Moves, Options, Route, Searcher, Side};
use rand::RngExt;
use reference::{Cell, Terrain};
use samples::{Rng, pick};

type Costs = fn(&mut Rng) -> f64;

const ONE_OR_TWO: Costs = |rng| pick(rng, &[1.0, 1.0, 2.0]);
const WHOLE: [Costs; 6] = [
    |_| 1.0,
    ONE_OR_TWO,
    |rng| rng.random_range(1..=9).into(),
    |rng| pick(rng, &[3.0, 6.0, 255.0]),
    |rng| pick(rng, &[1.0, 1.0, 1e9]),
    |rng| rng.random_range(250..260).into(),
];
const REAL: [Costs; 6] = [
    |_| 0.1,
    |rng| rng.random_range(1.0..9.0),
    |rng| rng.random_range(1e-9..1.0),
    |rng| 10f64.powf(rng.random_range(-6.0..6.0)),
    |rng| 10f64.powf(rng.random_range(-300.0..300.0)),
    |rng| pick(rng, &[5e-324, 1.0, 1e20]),
];

#[derive(Debug)]
struct Question {
    terrain: Terrain,
    grid: Grid,
    sources: Vec<Cell>,
    targets: Vec<Cell>,
    start_costs: Vec<f64>,
    limit: f64,
    /// Whether sums are exact, so that the tie rule is too.
    exact: bool,
}

impl Question {
    fn new(rng: &mut Rng, (rows, cols): Cell, cost: Costs, moves: Moves) -> Self {
        let plan = samples::floor_plan(rng, rows, cols);
        let costs: Vec<_> =
            plan.into_iter().map(|open| if open { cost(rng) } else { 0.0 }).collect();
        let grid = Grid::from_costs(rows, cols, &costs).unwrap().with_moves(moves);
        let (diagonals, cut_corners) = (moves != Moves::Four, moves == Moves::EightCuttingCorners);
        let terrain = Terrain { rows, cols, costs, diagonals, cut_corners };
        let open: Vec<_> = terrain.cells().filter(|&cell| terrain.is_open(cell)).collect();
        let mut some_cells = || -> Vec<_> {
            let count = if open.is_empty() { 0 } else { pick(rng, &[0, 1, 1, 1, 1, 2, 3, 7]) };
            (0..count).map(|_| pick(rng, &open)).collect()
        };
        let (sources, targets) = (some_cells(), some_cells());
        let unit = pick(rng, &[0.0, 0.0, 0.0, 1.0, 1.0, 0.25, 1000.0]);
        let start_costs =
            sources.iter().map(|_| unit * f64::from(rng.random_range(0..6))).collect();
        let exact =
            !diagonals && terrain.costs.iter().all(|&cost| cost.fract() == 0.0 && cost < 1e10);
        let limit = match rng.random_range(0..3) {
            0 if exact => rng.random_range(0..rows + cols) as f64,
            0 => rng.random_range(0.0..(rows + cols) as f64),
            _ => f64::INFINITY,
        };
        Self { terrain, grid, sources, targets, start_costs, limit, exact }
    }

    fn options(&self, method: Method) -> Options<'_> {
        Options::new().method(method).start_costs(&self.start_costs).max_cost(self.limit)
    }

    fn assert_cost(&self, found: Option<f64>, expected: Option<f64>) {
        let close = |(a, b): (f64, f64)| !self.exact && (a - b).abs() <= 1e-12 * b + 1e-320;
        assert!(
            found == expected || found.zip(expected).is_some_and(close),
            "{found:?} for {expected:?} in {self:?}"
        );
    }

    fn assert_valid(&self, route: &Route, end: Cell) {
        assert_eq!((route.cells[0], route.cells.last()), (self.sources[route.source], Some(&end)));
        self.assert_cost(
            self.terrain.price(&route.cells, self.start_costs[route.source]),
            Some(route.cost),
        );
    }

    fn check_nearest(&self, searcher: &mut Searcher, methods: &[Method]) {
        let Self { grid, sources, targets, .. } = self;
        let expected = self
            .terrain
            .nearest(sources, &self.start_costs, targets)
            .filter(|best| best.0 <= self.limit);
        for (&method, side) in
            methods.iter().flat_map(|method| [(method, Side::Sources), (method, Side::Targets)])
        {
            let options = self.options(method).search_from(side);
            let route = match searcher.nearest(grid, sources, targets, &options) {
                Err(Error::UnfitForBfs) if method == Method::Bfs => continue,
                route => route.unwrap(),
            };
            self.assert_cost(route.as_ref().map(|route| route.cost), expected.map(|best| best.0));
            self.assert_cost(
                searcher.cost(grid, sources, targets, &options).unwrap(),
                expected.map(|best| best.0),
            );
            if let Some(route) = route {
                self.assert_valid(&route, targets[route.target]);
                let found = Some((route.cost, route.source, route.target));
                assert!(
                    !self.exact || found == expected,
                    "{method:?} {side:?}: {found:?} for {expected:?} in {self:?}"
                );
            }
        }
    }

    fn check_field(&self, searcher: &mut Searcher, methods: &[Method]) {
        let expected = self.terrain.field(&self.sources, &self.start_costs);
        for &method in methods {
            let field = match searcher.field(&self.grid, &self.sources, &self.options(method)) {
                Err(Error::UnfitForBfs) if method == Method::Bfs => continue,
                field => field.unwrap(),
            };
            for (index, cell) in self.terrain.cells().enumerate() {
                let expected = expected[index].filter(|best| best.0 <= self.limit);
                assert_eq!(
                    field.distances()[index],
                    expected.map_or(f64::INFINITY, |best| best.0),
                    "{method:?} {cell:?} {self:?}"
                );
                assert!(
                    !self.exact || field.source(cell) == expected.map(|best| best.1),
                    "{method:?} {cell:?} {self:?}"
                );
                assert_eq!(
                    field.route_to(cell).map(|route| self.assert_valid(&route, cell)).is_some(),
                    expected.is_some()
                );
            }
        }
    }
}

const ALL: [Method; 4] = [Method::Auto, Method::Dfs, Method::Bfs, Method::Heap];

fn small_questions(seed: u64, count: usize, max_side: usize) -> impl Iterator<Item = Question> {
    let mut rng = samples::rng(seed);
    (0..count).map(move |_| {
        let rng = &mut rng;
        let size = (rng.random_range(1..=max_side), rng.random_range(1..=max_side));
        let moves =
            pick(rng, &[Moves::Four, Moves::Four, Moves::Eight, Moves::EightCuttingCorners]);
        let cost = pick(rng, &[WHOLE, WHOLE, REAL].concat());
        Question::new(rng, size, cost, moves)
    })
}

#[test]
fn every_method_finds_the_reference_route() {
    let mut searcher = Searcher::new();
    small_questions(1, 6000, 9).for_each(|question| question.check_nearest(&mut searcher, &ALL));
}

#[test]
fn every_method_fills_the_reference_field() {
    let mut searcher = Searcher::new();
    small_questions(2, 3000, 9).for_each(|question| question.check_field(&mut searcher, &ALL));
}

#[test]
fn the_engine_agrees_on_larger_grids_whether_it_records_or_not() {
    let mut searchers = [Searcher::new(), Searcher::recording(10)];
    for (number, question) in small_questions(3, 300, 50).enumerate() {
        question.check_nearest(&mut searchers[number % 2], &[Method::Auto]);
        question.check_field(&mut searchers[number % 2], &[Method::Auto]);
    }
}

#[test]
fn bits_agree_where_the_frontier_narrows_and_widens() {
    let (rng, mut searcher) = (&mut samples::rng(4), Searcher::new());
    for number in 0..150 {
        // A few are large enough for the calendar to go first.
        let size = if number % 30 == 0 {
            (370, 370)
        } else {
            (rng.random_range(40..120), rng.random_range(40..200))
        };
        let mut question = Question::new(rng, size, ONE_OR_TWO, Moves::Four);
        question.start_costs.fill(0.0);
        question.sources.truncate(3);
        question.start_costs.truncate(3);
        question.check_nearest(&mut searcher, &[Method::Auto]);
    }
}

#[test]
fn jumps_reach_every_cell_of_even_ground_at_the_reference_cost() {
    let (rng, mut searcher) = (&mut samples::rng(9), Searcher::new());
    for number in 0..60 {
        let sides = (rng.random_range(1..30), rng.random_range(1..140));
        let size = if number % 2 == 0 { sides } else { (sides.1, sides.0) };
        let cost: Costs = if number % 3 == 0 { |_| 7.0 } else { |_| 1.0 };
        let mut question = Question::new(rng, size, cost, Moves::Eight);
        let open: Vec<_> =
            question.terrain.cells().filter(|&cell| question.terrain.is_open(cell)).collect();
        (question.sources, question.start_costs) =
            (vec![pick(rng, &open)], vec![pick(rng, &[0.0, 0.1, 4e9, 1e16, 1e300])]);
        let Question { grid, terrain, sources, start_costs, .. } = &question;
        let distances = terrain.distances(sources[0], start_costs[0]);
        for &target in open.iter().step_by(2) {
            let options = Options::new().start_costs(start_costs);
            let route = searcher.nearest(grid, sources, &[target], &options).unwrap();
            let expected = Some(distances[terrain.index(target)]).filter(|cost| cost.is_finite());
            question.assert_cost(route.as_ref().map(|route| route.cost), expected);
            route.inspect(|route| question.assert_valid(route, target));
        }
    }
}

#[test]
fn a_batch_gives_what_single_queries_give_on_any_number_of_threads() {
    let rng = &mut samples::rng(5);
    let Question { grid, terrain, .. } = Question::new(rng, (30, 30), WHOLE[2], Moves::Eight);
    let open: Vec<_> = terrain.cells().filter(|&cell| terrain.is_open(cell)).collect();
    let pairs: Vec<_> = (0..200).map(|_| (pick(rng, &open), pick(rng, &open))).collect();
    let start_costs: Vec<_> = (0..200).map(f64::from).collect();
    let single = |(&(source, target), &start_cost): (&(Cell, Cell), &f64)| {
        let start_costs = [start_cost];
        let options = Options::new().start_costs(&start_costs).max_cost(200.0);
        Searcher::new().nearest(&grid, &[source], &[target], &options).unwrap()
    };
    let expected: Vec<_> = pairs.iter().zip(&start_costs).map(single).collect();
    for threads in [0, 1, 2] {
        let options = Options::new().start_costs(&start_costs).max_cost(200.0).threads(threads);
        assert_eq!(grid.routes(&pairs, &options).unwrap(), expected);
    }
    let cancelled = true.into();
    assert_eq!(grid.routes(&pairs, &Options::new().cancel_on(&cancelled)), Err(Error::Cancelled));
}

#[test]
fn a_limit_equal_to_the_cost_keeps_the_route() {
    let mut searcher = Searcher::new();
    for Question { grid, sources, targets, .. } in small_questions(6, 1000, 20) {
        let Some(route) = grid.nearest(&sources, &targets).unwrap() else { continue };
        let limited =
            searcher.nearest(&grid, &sources, &targets, &Options::new().max_cost(route.cost));
        assert_eq!(limited.unwrap().map(|route| route.cost), Some(route.cost));
    }
}

#[test]
fn a_short_query_on_a_large_grid_touches_little() {
    for cost in [1.0, 7.0, 0.3] {
        let grid = Grid::from_costs(1000, 1000, &vec![cost; 1_000_000]).unwrap();
        let mut searcher = Searcher::recording(0);
        searcher.nearest(&grid, &[(500, 500)], &[(505, 510)], &Options::new()).unwrap().unwrap();
        assert!(searcher.trace().unwrap().visit_count < 150);
    }
}

#[test]
fn the_last_visit_of_a_trace_to_the_goal_has_the_routes_cost() {
    let mut searcher = Searcher::recording(usize::MAX);
    for question in small_questions(7, 600, 12).filter(|it| it.exact && it.sources.len() == 1) {
        for method in [Method::Auto, Method::Dfs, Method::Heap] {
            let options = Options::new().method(method).search_from(Side::Sources);
            let Question { grid, sources, targets, .. } = &question;
            let Some(route) = searcher.nearest(grid, sources, targets, &options).unwrap() else {
                continue;
            };
            let mut visits = searcher.trace().unwrap().visits.iter();
            assert_eq!(
                visits.rfind(|visit| visit.cell == targets[route.target]).unwrap().cost,
                route.cost
            );
        }
    }
}
