//! The tuned engine gives the reference's answer to any query on any terrain.
#![no_main]

#[path = "../../crates/gridrescue/tests/reference/mod.rs"]
mod reference;

use gridrescue::{Cell, Grid, Moves, Options, Route, Searcher, Side};
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use reference::Terrain;

struct Question {
    terrain: Terrain,
    moves: Moves,
    sources: Vec<Cell>,
    targets: Vec<Cell>,
    start_costs: Vec<f64>,
    limit: f64,
}

/// A number of one of the kinds that pick a kernel: 1 or 2, a byte, whole, or any float.
fn number(bytes: &mut Unstructured<'_>, kind: u8) -> Result<f64> {
    Ok(match bytes.int_in_range(0..=kind)? {
        0 => bytes.int_in_range(1u8..=2)?.into(),
        1 => bytes.arbitrary::<u8>()?.into(),
        2 => bytes.arbitrary::<u32>()?.into(),
        3 => f64::from(bytes.arbitrary::<u16>()?) / 1000.0,
        _ => f64::from_bits(bytes.int_in_range(0..=1e300f64.to_bits())?),
    })
}

impl Question {
    fn new(bytes: &mut Unstructured<'_>) -> Result<Self> {
        // Either side may be the one that spans several 64-bit words. Most grids are narrow, since
        // the reference is slow.
        let most = *bytes.choose(&[12, 12, 12, 48])?;
        let (short, long) = (bytes.int_in_range(1..=most)?, bytes.int_in_range(1..=140)?);
        let (rows, cols) = if bytes.arbitrary()? { (long, short) } else { (short, long) };
        let moves = *bytes.choose(&[Moves::Four, Moves::Eight, Moves::EightCuttingCorners])?;
        let kind = bytes.int_in_range(0..=4)?;
        let palette = [number(bytes, kind)?, number(bytes, kind)?, number(bytes, kind)?, 0.0];
        let mut some_cells = || -> Result<Vec<Cell>> {
            let count = bytes.int_in_range(0..=4)?;
            (0..count).map(|_| Ok((bytes.choose_index(rows)?, bytes.choose_index(cols)?))).collect()
        };
        let (mut sources, mut targets) = (some_cells()?, some_cells()?);
        let mut maybe_number = |none| if bytes.arbitrary()? { number(bytes, 4) } else { Ok(none) };
        let limit = maybe_number(f64::INFINITY)?;
        let mut start_costs: Vec<_> = (0..4).map(|_| maybe_number(0.0)).collect::<Result<_>>()?;

        // The rest of the input tiles the grid, two bits a cell.
        let tiles = bytes.bytes(bytes.len())?.iter().cycle().chain(std::iter::repeat(&0));
        let picks = tiles.flat_map(|byte| [0, 2, 4, 6].map(|shift| usize::from(byte >> shift & 3)));
        let costs = picks.take(rows * cols).map(|pick| palette[pick]).collect();
        let (diagonals, cut_corners) = (moves != Moves::Four, moves == Moves::EightCuttingCorners);
        let terrain = Terrain { rows, cols, costs, diagonals, cut_corners };
        sources.retain(|&cell| terrain.is_open(cell));
        targets.retain(|&cell| terrain.is_open(cell));
        start_costs.truncate(sources.len());
        Ok(Self { terrain, moves, sources, targets, start_costs, limit })
    }

    /// Whether all sums are exact, so that the limit and the tie rule are too.
    fn is_exact(&self) -> bool {
        let mut numbers = self.terrain.costs.iter().chain(&self.start_costs);
        self.moves == Moves::Four && numbers.all(|&number| number.fract() == 0.0 && number < 1e10)
    }

    /// Holds a cost to the reference's, which knows no limit.
    fn check_cost(&self, found: Option<f64>, best: Option<f64>, exact: bool) {
        let slack = best.filter(|_| !exact).map_or(0.0, |best| best * 1e-9 + 1e-320);
        match (found, best) {
            (None, None) => {}
            (None, Some(best)) => assert!(best + slack > self.limit, "missed {best}"),
            (Some(found), Some(best)) => {
                assert!((found - best).abs() <= slack && found <= self.limit, "{found} vs {best}");
            }
            (Some(found), None) => panic!("found {found} where there is no route"),
        }
    }

    fn check_route(&self, route: &Route, end: Cell, exact: bool) {
        assert_eq!(route.cells.first(), Some(&self.sources[route.source]));
        assert_eq!(route.cells.last(), Some(&end));
        let price = self.terrain.price(&route.cells, self.start_costs[route.source]);
        self.check_cost(Some(route.cost), price, exact);
    }

    fn check(&self, searcher: &mut Searcher) {
        let Self { terrain, sources, targets, start_costs, .. } = self;
        let grid = Grid::from_costs(terrain.rows, terrain.cols, &terrain.costs).unwrap();
        let (grid, exact) = (grid.with_moves(self.moves), self.is_exact());
        let options = Options::new().max_cost(self.limit);
        let late = start_costs.iter().any(|&cost| cost > 0.0);
        let options = if late { options.start_costs(start_costs) } else { options };

        let best = terrain.nearest(sources, start_costs, targets);
        let route = searcher.nearest(&grid, sources, targets, &options).unwrap();
        self.check_cost(route.as_ref().map(|route| route.cost), best.map(|best| best.0), exact);
        if let Some(route) = route {
            self.check_route(&route, targets[route.target], exact);
            assert!(!exact || best == Some((route.cost, route.source, route.target)));
        }
        for side in [Side::Sources, Side::Targets] {
            let cost = searcher.cost(&grid, sources, targets, &options.search_from(side)).unwrap();
            self.check_cost(cost, best.map(|best| best.0), exact);
        }

        let field = searcher.field(&grid, sources, &options).unwrap();
        for (cell, best) in terrain.cells().zip(terrain.field(sources, start_costs)) {
            self.check_cost(field.distance(cell), best.map(|best| best.0), exact);
            if exact && field.source(cell).is_some() {
                assert_eq!(field.source(cell), best.map(|best| best.1));
            }
        }
        for &target in targets {
            field.route_to(target).inspect(|route| self.check_route(route, target, exact));
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Two questions share a searcher, so that the second meets what the first left behind.
    let mut searcher = Searcher::new();
    for bytes in [bytes, &bytes[bytes.len() / 2..]] {
        if let Ok(question) = Question::new(&mut Unstructured::new(bytes)) {
            question.check(&mut searcher);
        }
    }
});
