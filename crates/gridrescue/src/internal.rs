//! What the front ends and the tests need beyond the public API.
//!
//! **None of this is promised.** It may change or go in any release.

use crate::error::Error;
use crate::grid::Grid;
use crate::indexed::Index;
use crate::query::field::Field;
use crate::query::flow::Flow;
use crate::query::options::Options;
use crate::query::route::Route;
use crate::query::snap;
use crate::query::waypoints::waypoints;
use crate::searcher::Searcher;
use crate::terrain::memory;
use crate::terrain::shape::Cell;
use crate::terrain::simd::levels;

pub use crate::batch::matrix_of_groups;
pub use crate::rules::{MoveSet, Rules};
pub use crate::search::select::Kernel;

/// As `clone`, but a lack of memory is an error.
pub fn try_clone(grid: &Grid) -> Result<Grid, Error> {
    grid.try_clone()
}

/// Fails unless this many bytes can be had, before a call that has no way to report their lack.
pub fn check_room(bytes: usize) -> Result<(), Error> {
    Ok(memory::check_room(bytes)?)
}

/// As [`Field::route_to`], but a lack of memory is an error.
pub fn try_route_to(field: &Field, cell: Cell) -> Result<Option<Route>, Error> {
    field.try_route_to(cell)
}

/// As [`Flow::route_from`], but a lack of memory is an error.
pub fn try_route_from(flow: &Flow, cell: Cell) -> Result<Option<Route>, Error> {
    flow.try_route_from(cell)
}

/// As [`Grid::link`], but an end may be a wall, as it may have become after the link was made.
pub fn restore_link(grid: &mut Grid, from: Cell, to: Cell, cost: f64) -> Result<(), Error> {
    grid.terrain.link(from, to, cost)
}

/// Where the ends of a query with these `options` really are.
pub fn snapped(grid: &Grid, ends: &[Cell], options: &Options<'_>) -> Result<Vec<Cell>, Error> {
    Ok(snap::snapped(&grid.terrain, ends, options)?.into_owned())
}

/// As [`Grid::smooth`], with the length of the lines in the unit of the cell size. A link has none.
pub fn smooth_with_length(grid: &Grid, route: &[Cell]) -> Result<(Vec<Cell>, f64), Error> {
    waypoints(&grid.terrain, route)
}

/// Says that the next query is the last, so that it prepares nothing for later ones.
pub fn expect_one_query(grid: &mut Grid) {
    grid.terrain.forms.is_for_one_query = true;
}

/// Makes a grid that is not edited again round its sums just as any other with the same steps does. A field
/// that is worked out in blocks then equals the whole one to the bit.
pub fn round_each_step(grid: &mut Grid) -> Result<(), Error> {
    Ok(grid.terrain.forget_whole_costs()?)
}

/// Lends `work` one of the searchers that the grid keeps.
pub fn with_searcher<T>(
    grid: &Grid,
    work: impl FnOnce(&mut Searcher) -> Result<T, Error>,
) -> Result<T, Error> {
    grid.searchers.lend(work)
}

/// A searcher for each SIMD level that the machine has, which runs `kernel` wherever that fits.
pub fn forcing(kernel: Kernel) -> Vec<Searcher> {
    let searcher = |level| {
        let mut searcher = Searcher::new();
        (searcher.engine.forced, searcher.engine.bits.level) = (Some(kernel), level);
        searcher
    };
    levels().into_iter().map(searcher).collect()
}

/// The kernel that gave a searcher's last answer.
pub fn last_kernel(searcher: &Searcher) -> Option<Kernel> {
    searcher.engine.last
}

/// The grid as it was when `index` was made.
pub fn grid_of(index: &Index) -> &Grid {
    &index.grid
}
