//! Bad grids and bad queries are refused, with the cell and the cause.

use gridrescue::{Cost, Error, Grid, Method, Move, Moves, Options, Searcher};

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
    let message = |grid: Result<Grid, Error>| format!("{}", grid.unwrap_err());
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
            assert!(grid.flow(&[]).unwrap().distances().is_empty());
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
    assert!(ask(open, open, plain.max_cost(-1.0)).contains("limit -1"));
    assert!(ask(open, open, plain.end_costs(&[])).contains("0 end costs for 1 targets"));
    assert!(ask(open, open, plain.end_costs(&[f64::NAN])).contains("NaN of target 0"));
    assert!(ask(open, open, plain.method(Method::Bfs)).contains("bfs needs"));
}

#[test]
fn text_gives_the_same_grid_however_it_was_saved() {
    for text in
        ["..\n.#", "\u{feff}..\r\n.#\r\n", "..\r.#\r", "..  \n.#\t\n", "\n\n  ..\n\n\u{a0} .#\n\n"]
    {
        let grid = Grid::from_text(text, &[('.', 1), ('#', 0)]).unwrap();
        let distances = [0.0, 1.0, 1.0, f64::INFINITY];
        assert_eq!((grid.cols(), grid.field(&[(0, 0)]).unwrap().distances()), (2, &distances[..]));
    }
}

#[test]
fn listed_moves_come_only_with_their_list() {
    let grid = Grid::from_costs(1, 2, &[1, 1]).unwrap().with_move_list(&[Move::new(0, 1)]).unwrap();
    assert_eq!(grid.clone().with_moves(Moves::Listed).step_cost((0, 1), (0, 0)), None);
    assert_eq!(grid.with_moves(Moves::Four).with_moves(Moves::Listed).moves(), Moves::Listed);
}

#[test]
fn a_blank_in_the_legend_is_a_cell() {
    for text in ["# #\n# #", "# #\r\n# #\r\n"] {
        let grid = Grid::from_text(text, &[(' ', 1), ('#', 0)]).unwrap();
        assert_eq!((grid.rows(), grid.cols(), grid.cost((1, 1))), (2, 3, Some(1.0)));
    }
}

#[test]
fn any_marker_but_zero_makes_zero_a_free_cell() {
    fn costs<T: Cost>(values: [T; 2], wall: Option<T>) -> [Option<f64>; 2] {
        let mut grid = Grid::from_costs_with_wall(1, 2, &values, wall).unwrap();
        let costs = [grid.cost((0, 0)), grid.cost((0, 1))];
        grid.set_block((0, 0), 1, 2, &[values[1], values[0]]).unwrap();
        assert_eq!([grid.cost((0, 1)), grid.cost((0, 0))], costs, "an edit means the same");
        costs
    }
    assert_eq!(costs([0.0, f32::NAN], Some(f32::NAN)), [Some(0.0), None]);
    assert_eq!(costs([2.0, f32::MIN], Some(f32::MIN)), [Some(2.0), None]);
    assert_eq!(costs([0.0, f64::INFINITY], None), [Some(0.0), None]);
    assert_eq!(costs([0, u64::MAX], Some(u64::MAX)), [Some(0.0), None]);
    assert_eq!(costs([3u8, 255], Some(255)), [Some(3.0), None]);
    assert_eq!(costs([false, true], Some(true)), [Some(1.0), None]);
    assert_eq!(costs([false, true], None), [Some(0.0), Some(1.0)]);
}

#[test]
fn a_bad_rule_is_named() {
    let grid = || Grid::from_costs(1, 2, &[1, 1]).unwrap();
    let message = |grid: Result<Grid, Error>| grid.unwrap_err().to_string();
    let listed = |moves: &[Move]| message(grid().with_move_list(moves));
    assert_eq!(listed(&[Move::new(0, 0)]), "the move (0, 0) goes nowhere");
    assert_eq!(
        listed(&[Move::new(isize::MIN, 1)])[..],
        format!("the move ({}, 1) goes more than 8 cells", isize::MIN)
    );
    assert!(listed(&[Move::new(0, 1); 2]).contains("(0, 1) is listed twice"));
    assert!(listed(&[Move::new(0, 1).with_length(f64::NAN)]).contains("(0, 1) has a length"));
    assert!(listed(&[]).contains("not 0") && listed(&[Move::new(0, 1); 33]).contains("not 33"));
    assert!(message(grid().with_cell_size(1.0, 0.0)).contains("cell size 0.0"));
    assert!(message(grid().with_diagonal(1.0)).contains("needs 8 moves"));
    assert!(message(grid().with_moves(Moves::Eight).with_diagonal(-1.0)).contains("diagonal -1.0"));
    assert!(
        message(Grid::from_steps(1, 2, &[((0, 1), &[1])]))
            .contains("(0, 1) does not have one cost")
    );
    assert_eq!(
        message(Grid::from_steps(1, 2, &[((0, 1), &[1, -2])])),
        "for the move (0, 1), the cost -2 at cell (0, 1) is negative"
    );
    let huge = grid().with_moves(Moves::Eight).with_cell_size(f64::MAX, f64::MAX).unwrap();
    assert!(huge.field(&[(0, 0)]).unwrap_err().to_string().contains("overflow"));
}

#[test]
fn a_bad_edit_is_named_and_changes_nothing() {
    let mut grid = Grid::from_costs(2, 2, &[1; 4]).unwrap();
    let mut edit =
        |first, cols, costs: &[f64]| grid.set_block(first, 1, cols, costs).unwrap_err().to_string();
    assert_eq!(edit((1, 1), 2, &[0.0; 2]), "the edit of cell (1, 2) is outside the grid of 2 x 2");
    assert_eq!(edit((1, 0), 2, &[0.0, -1.0]), "the cost -1.0 at cell (1, 1) is negative");
    assert!(edit((usize::MAX, 0), 1, &[0.0]).contains("outside"));
    assert!(edit((0, 0), 2, &[3e307; 2]).contains("overflow"));
    assert!(edit((0, 0), 2, &[0.0]).contains("from 1 costs"));
    assert_eq!(grid.field(&[(0, 0)]).unwrap().distances(), [0.0, 1.0, 1.0, 2.0]);
}

#[test]
fn cells_that_are_no_route_are_not_smoothed() {
    let grid = Grid::from_costs(1, 4, &[1, 0, 1, 1]).unwrap();
    for (route, place) in [
        (&[(0, 0), (0, 1), (0, 2)][..], "1, (0, 1)"),
        (&[(0, 0), (0, 2)], "1, (0, 2)"),
        (&[(5, 5)], "0, (5, 5)"),
    ] {
        assert!(grid.smooth(route).unwrap_err().to_string().ends_with(place));
    }
}

#[test]
fn false_bars_a_step() {
    let grid = Grid::from_steps(1, 3, &[((0, 1), &[true, false, true])]).unwrap();
    assert_eq!(grid.field(&[(0, 0)]).unwrap().distances(), [0.0, 1.0, f64::INFINITY]);
}

#[test]
fn a_rule_that_a_grid_cannot_take_is_an_error_of_its_queries() {
    let cells = Grid::from_costs(1, 2, &[1, 1]).unwrap();
    let steps = Grid::from_steps(1, 2, &[((0, 1), &[1, 1])]).unwrap();
    assert!(steps.clone().with_turn_cost(0.0).is_ok());
    for (grid, cause) in [
        (cells.clone().with_moves(Moves::Listed), "with_move_list"),
        (steps.clone().with_moves(Moves::Eight), "made from steps"),
        (steps.clone().with_step(gridrescue::Step::Mean), "made from steps"),
    ] {
        assert!(grid.field(&[(0, 0)]).unwrap_err().to_string().contains(cause));
    }
    // Asking for the moves that it has, or later for good ones, is no fault.
    let mended = cells.with_moves(Moves::Listed).with_moves(Moves::Four);
    for grid in [mended, steps.with_moves(Moves::Listed)] {
        assert_eq!(grid.field(&[(0, 0)]).unwrap().distances(), [0.0, 1.0]);
    }
}
