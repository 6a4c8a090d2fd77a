//! A grid together with tables, worked out ahead, that make many queries on it quick.

use std::fmt;

use crate::batch::for_each_pair;
use crate::error::Error;
use crate::grid::Grid;
use crate::index::hub_labels::HubLabels;
use crate::index::tables::{Limits, Tables};
use crate::query::Query;
use crate::query::options::{Method, Options};
use crate::query::route::Route;
use crate::query::snap::snapped;
use crate::search::heuristic::Heuristic;
use crate::search::task::Purpose;
use crate::searcher::Searcher;
use crate::terrain::shape::Cell;

/// Answers as a grid did when [`Grid::index`] was called, only sooner.
///
/// Costs, sources and targets are the grid's; where two routes between them tie, it may pick the
/// other. Threads can share one index. It keeps the working memory of its queries, so it needs no
/// [`Searcher`].
///
/// On even ground with four or eight moves, it looks routes up in hub labels. With links, wrapping, a
/// turn cost, one cut corner or any other rule, it guides the search by landmarks, unless they would not help.
///
/// # Memory
///
/// The budget is 80 bytes a cell, but at least 160 MB and at most 1 GB. Where hub labels would
/// pass it, or their memory is refused, the index takes landmarks; then fewer landmarks; and at
/// last only its copy of the grid.
///
/// ```
/// use gridrescue::{Grid, Options};
///
/// let options = Options::new();
/// let index = Grid::from_text("...\n.#.\n...", &[('.', 1), ('#', 0)])?.index(&options)?;
/// let route = index.nearest(&[(1, 0)], &[(1, 2)], &options)?;
/// assert_eq!(route.map(|route| route.cost), Some(4.0));
/// # Ok::<(), gridrescue::Error>(())
/// ```
pub struct Index {
    pub(crate) grid: Grid,
    pub(crate) tables: Tables,
}

impl Grid {
    /// An [`Index`] of the grid as it is now. Later edits do not change it.
    ///
    /// On even ground this takes about a second for a game map of 1024×1024, and some seconds if
    /// walls are scattered all over. Otherwise it takes the time of about 35 fields.
    ///
    /// `options` can [cancel](Options::cancel_on) it. Their other settings are ignored.
    ///
    /// # Errors
    ///
    /// If it is cancelled, or there is no memory even for a copy of the grid.
    pub fn index(&self, options: &Options<'_>) -> Result<Index, Error> {
        Index::new(self, Limits::of(&self.terrain), options)
    }
}

impl Index {
    pub(crate) fn new(grid: &Grid, limits: Limits, options: &Options<'_>) -> Result<Self, Error> {
        let grid = grid.try_clone()?;
        let tables = Tables::new(&grid.terrain, limits, options.cancel)?;
        Ok(Self { grid, tables })
    }

    /// The cheapest route from any of `sources` to any of `targets`, as from
    /// [`Searcher::nearest`].
    ///
    /// With hub labels it takes O(label + route) time for each pair of a source and a target that
    /// could be the best. If there are too many pairs for that, it searches.
    ///
    /// # Errors
    ///
    /// As [`Searcher::nearest`].
    pub fn nearest(
        &self,
        sources: &[Cell],
        targets: &[Cell],
        options: &Options<'_>,
    ) -> Result<Option<Route>, Error> {
        let (sources, targets) = (
            &snapped(&self.grid.terrain, sources, options)?,
            &snapped(&self.grid.terrain, targets, options)?,
        );
        let query = &Query::new(&self.grid.terrain, sources, targets, options)?;
        self.grid.searchers.lend(|Searcher { engine, hubs }| {
            let route = match self.tables_for(options) {
                Tables::HubLabels(labels) if HubLabels::suits_nearest(query) => {
                    labels.nearest(query, hubs)?
                }
                Tables::Landmarks(landmarks) => {
                    let (bounds, mut heuristic) = (landmarks.bounds(query), Heuristic::of(query));
                    let cost_left = |cell| bounds.cost_left(cell);
                    heuristic.other_bound = Some(&cost_left);
                    engine.route(query, options, &heuristic, Purpose::Route)?
                }
                _ => engine.route(query, options, &Heuristic::of(query), Purpose::Route)?,
            };
            Ok(query.straightened(engine.or_closest(route, query, options)?))
        })
    }

    /// The cheapest route for each `(source, target)` pair, as from [`Grid::routes`].
    ///
    /// # Errors
    ///
    /// As [`Grid::routes`].
    ///
    /// ```
    /// use gridrescue::{Grid, Options};
    ///
    /// let index = Grid::from_costs(1, 4, &[1, 1, 0, 1])?.index(&Options::new())?;
    /// let routes = index.routes(&[((0, 0), (0, 1)), ((0, 0), (0, 3))], &Options::new())?;
    /// assert!(routes[0].is_some() && routes[1].is_none());
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    pub fn routes(
        &self,
        pairs: &[(Cell, Cell)],
        options: &Options<'_>,
    ) -> Result<Vec<Option<Route>>, Error> {
        for_each_pair(&self.grid.terrain, pairs, options, |(): &mut (), (from, to), options| {
            self.nearest(&[from], &[to], options)
        })
    }

    /// The cost from each source to each target, as from [`Grid::matrix`].
    ///
    /// With hub labels it takes O(label) time for each entry. Landmarks do not help it.
    ///
    /// # Errors
    ///
    /// As [`Grid::matrix`].
    ///
    /// ```
    /// use gridrescue::{Grid, Options};
    ///
    /// let index = Grid::from_costs(1, 3, &[2, 2, 2])?.index(&Options::new())?;
    /// let sites = [(0, 0), (0, 2)];
    /// assert_eq!(index.matrix(&sites, &sites, &Options::new())?, [0.0, 4.0, 4.0, 0.0]);
    /// # Ok::<(), gridrescue::Error>(())
    /// ```
    pub fn matrix(
        &self,
        sources: &[Cell],
        targets: &[Cell],
        options: &Options<'_>,
    ) -> Result<Vec<f64>, Error> {
        let (sources, targets) = (
            &snapped(&self.grid.terrain, sources, options)?,
            &snapped(&self.grid.terrain, targets, options)?,
        );
        let query = Query::new(&self.grid.terrain, sources, targets, &options.closest(false))?;
        if let Tables::HubLabels(labels) = self.tables_for(options)
            && HubLabels::suits_matrix(&query)
        {
            match labels.matrix(&query, options.thread_count(0)) {
                // The targets' merged labels can take more memory than a search.
                Err(Error::OutOfMemory) => {}
                result => return result,
            }
        }
        self.grid.matrix(sources, targets, options)
    }

    /// The bytes of its tables and of its copy of the grid, without the queries' working memory.
    pub fn nbytes(&self) -> usize {
        self.grid.terrain.nbytes() + self.tables.nbytes()
    }

    /// A textbook method that is asked for by name is used as it is.
    fn tables_for(&self, options: &Options<'_>) -> &Tables {
        if options.method == Method::Auto { &self.tables } else { &Tables::Nothing }
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Index({:?}, {} bytes)", self.grid, self.nbytes())
    }
}
