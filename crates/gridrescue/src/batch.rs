//! Many queries on one grid, shared out among threads.

use std::slice;

use crate::error::{Error, Role, Stop};
use crate::grid::Grid;
use crate::query::options::Options;
use crate::query::route::Route;
use crate::query::snap::snapped;
use crate::query::{Query, check_cells, checked_end_costs, checked_limit, checked_start_costs};
use crate::search::engine::Engine;
use crate::search::parallel;
use crate::searcher::Searcher;
use crate::terrain::Terrain;
use crate::terrain::memory::{collect, filled};
use crate::terrain::shape::Cell;

impl Grid {
    /// The cheapest route for each `(source, target)` pair, in the order of `pairs`.
    ///
    /// Each pair costs what [`Searcher::nearest`] does. Start costs and end costs, if given, are one
    /// for each pair. The threads end with the call: there is no pool, so a process can fork after it.
    ///
    /// # Errors
    ///
    /// As [`Searcher::nearest`], where an index is that of the pair.
    ///
    /// ```
    /// use gridrescue::{Grid, Options};
    ///
    /// let grid = Grid::from_costs(1, 4, &[1, 1, 0, 1])?;
    /// let routes = grid.routes(&[((0, 0), (0, 1)), ((0, 0), (0, 3))], &Options::new())?;
    /// assert!(routes[0].is_some() && routes[1].is_none());
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    pub fn routes(
        &self,
        pairs: &[(Cell, Cell)],
        options: &Options<'_>,
    ) -> Result<Vec<Option<Route>>, Error> {
        for_each_pair(
            &self.terrain,
            pairs,
            options,
            |searcher: &mut Searcher, (from, to), options| {
                searcher.nearest(self, &[from], &[to], options)
            },
        )
    }

    /// The cost from each source to each target, a row for each source; infinity for no route.
    ///
    /// It makes one search for each cell of the shorter list, or with a turn cost for each source. None takes
    /// longer than a field.
    ///
    /// # Errors
    ///
    /// As [`Searcher::nearest`].
    ///
    /// ```
    /// use gridrescue::{Grid, Options};
    ///
    /// let (grid, sites) = (Grid::from_costs(1, 2, &[1, 5])?, [(0, 0), (0, 1)]);
    /// assert_eq!(grid.matrix(&sites, &sites, &Options::new())?, [0.0, 5.0, 1.0, 0.0]);
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    pub fn matrix(
        &self,
        sources: &[Cell],
        targets: &[Cell],
        options: &Options<'_>,
    ) -> Result<Vec<f64>, Error> {
        let (sources, targets) = (
            &snapped(&self.terrain, sources, options)?,
            &snapped(&self.terrain, targets, options)?,
        );
        let query = Query::new(&self.terrain, sources, targets, &options.closest(false))?;
        let query = if targets.len() < sources.len() && !query.has_turns {
            query.reversed()
        } else {
            query
        };
        let mut costs =
            filled(0.0, sources.len().checked_mul(targets.len()).ok_or(Stop::OutOfMemory)?)?;
        let rows = (&mut costs[..], query.targets.len());
        parallel::for_each(
            rows,
            options.thread_count(0),
            options.cancel,
            |engine, index, row, cancel| {
                let query = Query { cancel, ..query.only_source(index) };
                Engine::costs_to_all(engine, &query, &options.threads(1), row)
            },
        )?;
        if !query.backwards {
            return Ok(costs);
        }
        let transposed =
            |index| costs[index % targets.len() * sources.len() + index / targets.len()];
        Ok(collect((0..costs.len()).map(transposed))?)
    }
}

/// As [`Grid::matrix`], where each end is a group of cells, of which the nearest counts.
pub fn matrix_of_groups(
    grid: &Grid,
    sources: &[Vec<Cell>],
    targets: &[Vec<Cell>],
    options: &Options<'_>,
) -> Result<Vec<f64>, Error> {
    if sources.iter().chain(targets).all(|group| group.len() == 1) {
        return grid.matrix(&sources.concat(), &targets.concat(), options);
    }
    let mut costs =
        filled(0.0, sources.len().checked_mul(targets.len()).ok_or(Stop::OutOfMemory)?)?;
    let (mut searcher, backwards) = (Searcher::new(), targets.len() < sources.len());
    let (few, many) = if backwards { (targets, sources) } else { (sources, targets) };
    let many =
        many.iter().map(|it| snapped(&grid.terrain, it, options)).collect::<Result<Vec<_>, _>>()?;
    // A field leaves out the walls, on which a route may yet be allowed to end.
    let walls_in =
        |cells: &[Cell]| collect(cells.iter().copied().filter(|&it| !grid.can_stand(it)));
    let walls = many.iter().map(|cells| walls_in(cells)).collect::<Result<Vec<_>, _>>()?;
    for (one, group) in few.iter().enumerate() {
        let (field, flow);
        let distances = if backwards {
            flow = searcher.flow(grid, group, options)?;
            flow.distances()
        } else {
            field = searcher.field(grid, group, options)?;
            field.distances()
        };
        for (other, (cells, walls)) in many.iter().zip(&walls).enumerate() {
            let (at, from, to) = match backwards {
                true => (other * few.len() + one, walls, group),
                false => (one * many.len() + other, group, walls),
            };
            let by_wall =
                if walls.is_empty() { None } else { searcher.cost(grid, from, to, options)? };
            let open = cells.iter().map(|&(row, col)| distances[row * grid.cols() + col]);
            costs[at] = open.chain(by_wall).fold(f64::INFINITY, f64::min);
        }
    }
    Ok(costs)
}

/// Checks the pairs, and gets each one's route from `nearest`, with that pair's own options.
pub(crate) fn for_each_pair<S: Default>(
    terrain: &Terrain,
    pairs: &[(Cell, Cell)],
    options: &Options<'_>,
    nearest: impl Fn(&mut S, (Cell, Cell), &Options<'_>) -> Result<Option<Route>, Error> + Sync,
) -> Result<Vec<Option<Route>>, Error> {
    check_cells(terrain, Role::Source, pairs.iter().map(|pair| pair.0), options)?;
    check_cells(terrain, Role::Target, pairs.iter().map(|pair| pair.1), options)?;
    let start_costs = checked_start_costs(options, pairs.len())?;
    let end_costs = checked_end_costs(options, pairs.len())?;
    checked_limit(options)?;

    let mut routes = filled(None, pairs.len())?;
    let threads = options.thread_count(0);
    parallel::for_each(
        (&mut routes, 1),
        threads,
        options.cancel,
        |scratch, index, route, cancel| {
            let start_costs = start_costs.get(index).map(slice::from_ref);
            let end_costs = end_costs.get(index).map(slice::from_ref);
            let options = Options { start_costs, end_costs, cancel, ..*options };
            // The limit may be negative for the sake of other pairs.
            if checked_limit(&options).is_ok() {
                route[0] = nearest(scratch, pairs[index], &options)?;
            }
            Ok(())
        },
    )?;
    Ok(routes)
}
