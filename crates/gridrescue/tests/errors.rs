//! Bad grids and bad queries are refused, with the cell and the cause.

use gridrescue::{Cost, Grid, Method, Moves, Options, Searcher};

fn refusal<T: Cost>(costs: [T; 2]) -> String {
    Grid::from_costs(1, 2, &costs).unwrap_err().to_string()
}

#[test]
fn a_bad_cost_is_named_with_its_cell() {
    assert_eq!(refusal([1.0, f64::NAN]), "the cost NaN at cell (0, 1) is not a number");
    assert_eq!(refusal([f32::NEG_INFINITY, 1.0]), "the cost -inf at cell (0, 0) is negative");
    assert_eq!(refusal([1i8, -1]), "the cost -1 at cell (0, 1) is negative");
    assert!(refusal([1, u64::MAX]).contains("(0, 1) is past 2^53"));
    assert!(refusal([1.0, f64::MAX]).contains("(0, 1) could make a sum overflow"));
}

#[test]
fn a_cost_is_stored_as_it_came_however_near_a_byte_it_is() {
    for cost in
        [0.5, 1.5, 255.0, 255.5, 256.0, 257.0, 1.0 + f64::EPSILON, 4503599627370497.0, 1e-320]
    {
        assert_eq!(Grid::from_costs(1, 1, &[cost]).unwrap().cost((0, 0)), Some(cost));
    }
    for wall in [0.0, -0.0, f32::INFINITY] {
        assert_eq!(Grid::from_costs(1, 2, &[wall, 1.0]).unwrap().cost((0, 0)), None);
        assert_eq!(Grid::from_costs(1, 2, &[wall, 1.5]).unwrap().cost((0, 0)), None);
    }
}

#[test]
fn a_bad_shape_is_refused() {
    let message = |grid: Result<Grid, gridrescue::Error>| format!("{}", grid.unwrap_err());
    assert!(message(Grid::from_costs(usize::MAX, 2, &[1])).contains("past the limit"));
    assert!(message(Grid::from_costs(2, 2, &[1])).contains("from 1 costs"));
    assert!(message(Grid::from_text(".. .", &[('.', 1)])).contains("row 1 has 1 cells"));
    assert!(message(Grid::from_text(".?", &[('.', 1)])).contains("'?' at cell (0, 1)"));
}

#[test]
fn a_grid_without_cells_reaches_nothing() {
    for (rows, cols) in [(0, 0), (0, 5), (5, 0), (Grid::MAX_CELLS, 0)] {
        for moves in [Moves::Four, Moves::Eight] {
            let grid = Grid::from_costs::<u8>(rows, cols, &[]).unwrap().with_moves(moves);
            assert_eq!(grid.nearest(&[], &[]), Ok(None));
            assert!(grid.field(&[]).unwrap().distances().is_empty());
        }
    }
}

#[test]
fn a_bad_query_is_refused() {
    let grid = Grid::from_costs(1, 3, &[1.0, 0.5, 0.0]).unwrap();
    let ask = |source, target, options: Options| {
        Searcher::new()
            .nearest(&grid, &[(0, 0), source], &[target], &options)
            .unwrap_err()
            .to_string()
    };
    let (open, plain) = ((0, 1), Options::new());
    assert_eq!(ask((1, 0), open, plain), "source 1, cell (1, 0), is outside the grid of 1 x 3");
    assert_eq!(ask(open, (0, 2), plain), "target 0, cell (0, 2), is on a wall");
    assert!(ask(open, open, plain.start_costs(&[1.0])).contains("1 start costs for 2 sources"));
    assert!(ask(open, open, plain.start_costs(&[1.0, f64::INFINITY])).contains("inf of source 1"));
    assert!(ask(open, open, plain.max_cost(f64::NAN)).contains("limit NaN"));
    assert!(ask(open, open, plain.method(Method::Bfs)).contains("bfs needs"));
}
