//! Waypoints keep their promises, by a geometry that clips the line to each cell in turn.

use gridrescue::{Cell, Grid, Moves, OnWall, Options, Searcher, Wrap};
use rand::RngExt;

use crate::model::Model;
use crate::samples::{self, pick};
use crate::world::{ONE, World};

/// What the line between two centres costs; infinite if it meets a wall.
fn line_cost(model: &Model, from: Cell, to: Cell) -> f64 {
    let (down, right) = (to.0 as f64 - from.0 as f64, to.1 as f64 - from.1 as f64);
    // The part of the line, from 0 to 1, that lies in a row or a column.
    let clip = |start: usize, change: f64, line: usize| {
        let edges = [-0.5, 0.5].map(|edge| (line as f64 + edge - start as f64) / change);
        (edges[0].min(edges[1]).max(0.0), edges[0].max(edges[1]).min(1.0))
    };
    let cost_in = |cell: Cell| {
        let (rows, cols) = (clip(from.0, down, cell.0), clip(from.1, right, cell.1));
        match rows.1.min(cols.1) - rows.0.max(cols.0) {
            0.0 if model.open_beside == 2 && !model.is_open(cell) => f64::INFINITY,
            part if part > 0.0 => part * model.costs[model.index(cell)],
            _ => 0.0,
        }
    };
    model.cells().map(cost_in).sum::<f64>()
        * (down * model.cell_size.0).hypot(right * model.cell_size.1)
}

#[test]
fn the_lines_are_clear_and_no_dearer_than_the_route() {
    let (rng, mut shortened) = (&mut samples::rng(13), 0);
    for _ in 0..1000 {
        let world = World::any(rng, (14, 17));
        let (ends, World { grid, model, .. }) =
            ([world.any_cell(rng), world.any_cell(rng)], &world);
        let allow = Options::new().on_wall(OnWall::Allow);
        let Some(route) = Searcher::new().nearest(grid, &ends[..1], &ends[1..], &allow).unwrap()
        else {
            continue;
        };
        let Ok(points) = grid.smooth(&route.cells) else {
            assert_eq!(grid.moves(), Moves::Listed);
            continue;
        };
        assert_eq!([points[0], points[points.len() - 1]], ends);
        // A step from or to a wall has no price as a line.
        let price = |cells: &[Cell]| {
            let lines = cells.windows(2).filter(|it| model.is_open(it[0]) && model.is_open(it[1]));
            lines.map(|it| line_cost(model, it[0], it[1])).sum::<f64>()
        };
        let (lines, steps) = (price(&points), price(&route.cells));
        assert!(
            lines.is_finite() && lines <= steps * (1.0 + 1e-9) + 1e-320,
            "{points:?} {world:?}"
        );
        shortened += route.cells.len() - points.len();
    }
    assert!(shortened > 500);
}

#[test]
fn on_even_ground_every_bend_is_at_a_wall() {
    let (rng, mut bends) = (&mut samples::rng(14), 0);
    for moves in [Moves::Four, Moves::Eight, Moves::EightCuttingCorners].repeat(200) {
        let world = World::plain(rng, (25, 31), ONE, moves);
        let ([from, to], World { grid, model, .. }) =
            ([world.any_cell(rng), world.any_cell(rng)], &world);
        let Ok(Some(route)) = grid.nearest(&[from], &[to]) else { continue };
        let points = grid.smooth(&route.cells).unwrap();
        assert_eq!(line_cost(model, from, to).is_finite(), points.len() <= 2);
        for &bend in points.iter().skip(1).rev().skip(1) {
            let is_near = |it: Cell| it.0.abs_diff(bend.0).max(it.1.abs_diff(bend.1)) == 1;
            assert!(
                model.cells().any(|it| is_near(it) && !model.is_open(it)),
                "{points:?} {world:?}"
            );
            bends += 1;
        }
    }
    assert!(bends > 300, "{bends}");
    let grid = Grid::from_text("..#.... #...... ....... .......", &[('.', 1), ('#', 0)]).unwrap();
    let grid = grid.with_moves(Moves::Eight);
    let route = grid.nearest(&[(0, 0)], &[(3, 6)]).unwrap().unwrap();
    assert_eq!(grid.smooth(&route.cells).unwrap(), [(0, 0), (3, 6)]);
}

#[test]
fn a_disc_keeps_its_radius_along_every_line() {
    let (rng, mut lines) = (&mut samples::rng(15), 0);
    for round in 0..150 {
        let (radius, width) = (rng.random_range(0.1..2.5), pick(rng, &[1.0, 0.7]));
        let costs: Vec<_> =
            (0..1200)
                .map(|_| {
                    if rng.random_ratio(1, 90) { 0 } else { 1 + round % 2 * rng.random_range(0..2) }
                })
                .collect();
        let grid = Grid::from_costs(30, 40, &costs)
            .unwrap()
            .with_moves(Moves::Eight)
            .with_cell_size(1.0, width)
            .unwrap();
        let grid = grid.with_radius(radius).unwrap();
        let snap = Options::new().on_wall(OnWall::Snap);
        let Some(route) = Searcher::new().nearest(&grid, &[(0, 0)], &[(29, 39)], &snap).unwrap()
        else {
            continue;
        };
        for line in grid.smooth(&route.cells).unwrap().windows(2) {
            for share in (0..=400).map(|it| f64::from(it) / 400.0) {
                let at = |from: usize, to: usize| from as f64 + share * (to as f64 - from as f64);
                let (y, x) = (at(line[0].0, line[1].0), at(line[0].1, line[1].1));
                let gap = |at: f64, line: usize| ((at - line as f64).abs() - 0.5).max(0.0);
                let mut walls = (0..1200).filter(|&index| costs[index] == 0);
                assert!(
                    walls.all(|it| gap(y, it / 40).hypot(gap(x, it % 40) * width) >= radius - 1e-6),
                    "{line:?}"
                );
            }
            lines +=
                usize::from(line[0].0.abs_diff(line[1].0) > 2 && line[0].1.abs_diff(line[1].1) > 4);
        }
    }
    assert!(lines > 100, "{lines}");
}

#[test]
fn both_ends_of_a_portal_are_waypoints() {
    let mut grid = Grid::from_costs(1, 30, &[1; 30]).unwrap().with_wrap(Wrap::Cols).unwrap();
    grid.link((0, 26), (0, 15), 0.0).unwrap();
    let route = grid.nearest(&[(0, 2)], &[(0, 17)]).unwrap().unwrap();
    let points = [2, 0, 29, 26, 15, 17].map(|col| (0, col));
    assert_eq!(
        gridrescue::internal::smooth_with_length(&grid, &route.cells),
        Ok((points.into(), 8.0))
    );
}

#[test]
fn on_open_even_ground_they_are_the_two_ends() {
    for moves in [Moves::Four, Moves::Eight] {
        let grid = Grid::from_costs(40, 90, &[0.3; 3600]).unwrap().with_moves(moves);
        for target in (1..3600).step_by(7).map(|index| (index / 90, index % 90)) {
            let route = grid.nearest(&[(0, 0)], &[target]).unwrap().unwrap();
            assert_eq!(grid.smooth(&route.cells).unwrap(), [(0, 0), target]);
        }
        assert_eq!(grid.smooth(&[(1, 1)]).unwrap(), [(1, 1)]);
        assert_eq!(grid.smooth(&[]).unwrap(), []);
    }
}
