//! *Fire!*: the way out of a burning maze, read off one nearest-source field.
//!
//! The runner may enter a cell only strictly before the fire. With the fires listed first, they
//! win every tie, so the cells that the runner owns in the field are exactly the safe ones. A
//! route in a field stays among its own source's cells, so the way to a safe cell is safe too.

use crate::query::{checked_limit, checked_start_costs};
use crate::{Cell, Error, Grid, Options, Route, Searcher};

pub(super) fn escape(
    searcher: &mut Searcher,
    grid: &Grid,
    runners: &[Cell],
    fires: &[Cell],
    options: &Options<'_>,
) -> Result<Option<Route>, Error> {
    let mut start_costs = vec![0.0; fires.len()];
    start_costs.extend(checked_start_costs(options, runners.len())?);
    start_costs.resize(fires.len() + runners.len(), 0.0);
    let field =
        searcher.field(grid, &[fires, runners].concat(), &options.start_costs(&start_costs))?;

    let (rows, cols) = (grid.rows(), grid.cols());
    let sides = (0..rows).flat_map(|row| [(row, 0), (row, cols - 1)]);
    let edge = sides.chain((0..cols).flat_map(|col| [(0, col), (rows - 1, col)]));
    let exits = edge.filter_map(|cell| {
        let runner = field.source(cell)?.checked_sub(fires.len())?;
        Some((field.distance(cell)?.to_bits(), runner, cell))
    });
    let route = exits.min().and_then(|(_, source, exit)| {
        let to_edge = field.route_to(exit)?;
        Some(Route { cost: to_edge.cost + 1.0, source, ..to_edge })
    });
    let limit = checked_limit(options)?;
    Ok(route.filter(|route| route.cost <= limit))
}
