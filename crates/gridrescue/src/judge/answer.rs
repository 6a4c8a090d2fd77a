//! Answers a case, and prices its route as the problem does.

use super::alphabet::Marker;
use super::board::Board;
use super::case::Case;
use super::legend::Letter;
use super::spec::{Goal, Rule};
use super::store::{CellStore, Storage};
use crate::error::Error;
use crate::query::checked_limit;
use crate::query::distances::Distances;
use crate::query::options::{Options, Side};
use crate::query::route::Route;
use crate::search::bit_bfs::BitQuery;
use crate::search::line::{self, Spot};
use crate::search::select::{Ground, Kernel};
use crate::search::task::Purpose;
use crate::searcher::Searcher;
use crate::terrain::shape::Cell;

impl Case {
    /// The number that a judge expects, or `None` where it expects
    /// [`Problem::no_route`](super::Problem::no_route).
    ///
    /// Every [`Method`](crate::Method) answers every problem. With floors, a budget or a hazard, and
    /// under [`Rule::Farthest`], the search always starts from the sources.
    ///
    /// # Errors
    ///
    /// As [`Searcher::cost`], which also states the time; with a budget of k walls it is
    /// O(cells × k) at worst. If start costs make the answer negative or a fraction. No case takes end
    /// costs or [`Options::closest`].
    pub fn answer(
        &self,
        searcher: &mut Searcher,
        options: &Options<'_>,
    ) -> Result<Option<u64>, Error> {
        let (limit, engine) = (checked_options(options)?, searcher.begin());
        let own = match options.start_costs {
            None if self.store.storage == Storage::Bits => Some(Kernel::Bits),
            None if self.problem.fits_band(self.store.rows, self.store.cols) => Some(Kernel::Band),
            None if self.store.rows.min(self.store.cols) == 1
                && self.problem.has_plain_lettered_ends() =>
            {
                Some(Kernel::Line)
            }
            _ => None,
        };
        options.cancel.poll()?;
        let steps = match engine.choose(Ground::Letters(own), options.method, 0).kernel {
            Kernel::Bits => {
                let CellStore { terrain, sources, targets, .. } = &self.store;
                let side = options.side.unwrap_or(Side::Targets);
                let query = BitQuery::new(terrain, sources, targets, side, limit, options.cancel);
                engine.bits.cost(&query, options.side.is_some(), &mut engine.observer)?
            }
            Kernel::Band => {
                let (CellStore { letters, cols, .. }, alphabet) =
                    (&self.store, self.problem.alphabet(false));
                engine.observer.work(letters.len());
                let targets = alphabet.find(Marker::Target, letters);
                engine.band.least_cost(
                    (letters, *cols),
                    &alphabet.band_prices,
                    targets,
                    options.cancel,
                )?
            }
            Kernel::Line => {
                engine.observer.work(self.store.letters.len());
                line::least_cost(self.store.letters.iter().map(|&letter| self.spot(letter)))
            }
            _ => {
                let route = self.search(searcher, options, Purpose::Cost)?;
                return Ok(route.map(|route| route.cost as u64).or(self.answer_without_route()));
            }
        };
        Ok(steps.map(|steps| steps + self.extra_cost()).filter(|&cost| cost as f64 <= limit))
    }

    /// A route whose cost is the [`answer`](Self::answer). Where the goal is to leave the grid, it ends on
    /// the edge, and its cost includes the step off. Under [`Rule::Farthest`] it leads to the cell that
    /// is reached last, so a case of walls alone has the answer 0 but no route.
    ///
    /// # Errors
    ///
    /// As [`answer`](Self::answer).
    pub fn route(
        &self,
        searcher: &mut Searcher,
        options: &Options<'_>,
    ) -> Result<Option<Route>, Error> {
        self.search(searcher, options, Purpose::Route)
    }

    /// The [`answer`](Self::answer) with the cells of its route, which are none if there is no route.
    ///
    /// # Errors
    ///
    /// As [`answer`](Self::answer).
    pub fn answer_with_route(
        &self,
        searcher: &mut Searcher,
        options: &Options<'_>,
    ) -> Result<(Option<u64>, Vec<Cell>), Error> {
        Ok(match self.route(searcher, options)? {
            Some(route) => (Some(route.cost as u64), route.cells),
            None => (self.answer_without_route(), Vec::new()),
        })
    }

    /// How soon a route that keeps the problem's rules can be at each cell, counting its steps alone.
    ///
    /// # Errors
    ///
    /// As [`answer`](Self::answer).
    pub fn distances(
        &self,
        searcher: &mut Searcher,
        options: &Options<'_>,
    ) -> Result<Distances, Error> {
        checked_options(options)?;
        if self.suits_grid(options) {
            return Ok(searcher
                .field(&self.try_grid()?, &self.try_sources()?, &self.facing(options))?
                .into());
        }
        Board::new(self, options)?.distances(searcher.begin(), options)
    }

    /// How soon a [hazard](Letter::Hazard) is at each cell. Its sources are the [`hazards`](Self::hazards).
    ///
    /// # Errors
    ///
    /// As [`answer`](Self::answer).
    pub fn hazard_distances(
        &self,
        searcher: &mut Searcher,
        options: &Options<'_>,
    ) -> Result<Distances, Error> {
        Board::new(self, options)?.hazard_distances(searcher.begin(), options)
    }

    /// The best route at the problem's price. For a [`Purpose::Cost`], only its cost holds.
    fn search(
        &self,
        searcher: &mut Searcher,
        options: &Options<'_>,
        purpose: Purpose,
    ) -> Result<Option<Route>, Error> {
        let (spec, limit) = (self.problem.spec(), checked_options(options)?);
        let is_plain = options.start_costs.is_none() && options.side.is_none();
        let own = (is_plain && self.fits_layers(purpose)?).then_some(Kernel::Layers);
        let engine = searcher.begin();
        let route =
            if engine.choose(Ground::Letters(own), options.method, 0).kernel == Kernel::Layers {
                options.cancel.poll()?;
                self.by_layers(engine, purpose, (limit, options.cancel))?
            } else if self.suits_grid(options) {
                searcher.search(
                    &self.try_grid()?,
                    &self.try_sources()?,
                    &self.goals()?,
                    &self.facing(options),
                    purpose,
                )?
            } else {
                Board::new(self, options)?.route(engine, options, purpose)?
            };
        let Some(mut route) = route else { return Ok(None) };
        route.cost += self.extra_cost() as f64;
        if route.cost < 0.0 || route.cost.fract() != 0.0 {
            let cause = "with these start costs, the answer is not a whole number of at least 0";
            return Err(Error::Unsupported { cause });
        }
        route.target = if spec.goal.is_cell() { route.target } else { 0 };
        Ok(Some(route).filter(|route| route.cost <= limit))
    }

    /// A grid has the most kernels, and can be searched from either side. But it takes longer to make
    /// than a board, and has no kernel of its own for free cells or listed moves. It alone has turns.
    fn suits_grid(&self, options: &Options<'_>) -> bool {
        let spec = self.problem.spec();
        let suits_kernels = spec.has_plain_moves() && spec.costs().all(|cost| cost > 0);
        let is_nearest = self.problem.rule() == Rule::Nearest && !spec.has_floors();
        spec.turn_cost > 0 || (is_nearest && (suits_kernels || options.side.is_some()))
    }

    fn facing<'a>(&self, options: &Options<'a>) -> Options<'a> {
        Options { facing: options.facing.or(self.problem.spec().facing), ..*options }
    }

    #[inline(always)]
    fn spot(&self, letter: u8) -> Spot {
        match self.problem.alphabet(false).meaning(letter) {
            Some(Letter::Open(cost)) => Spot::Open(cost),
            Some(Letter::Source(cost)) => Spot::Source(cost),
            Some(Letter::Target(cost)) => Spot::Target(cost),
            _ => Spot::Wall,
        }
    }

    /// Where every cell is a wall, the last one is reached at once.
    fn answer_without_route(&self) -> Option<u64> {
        (self.problem.rule() == Rule::Farthest && self.cols() > 0 && self.is_all_walls())
            .then_some(0)
    }

    pub(super) fn is_all_walls(&self) -> bool {
        let (rows, cols) = (self.store.rows, self.store.cols);
        (0..rows).all(|row| (0..cols).all(|col| self.meaning((row, col)) == Letter::Wall))
    }

    /// What every route costs besides its steps: the start cell, and the step off the grid.
    fn extra_cost(&self) -> u64 {
        let spec = self.problem.spec();
        let start = match self.store.source {
            _ if !spec.start_counts => None,
            Some(cell) => self.meaning(cell).cost(),
            // The sources come first in the legend, and cost the same.
            None => spec.legend[0].meaning.cost(),
        };
        start.unwrap_or(0) + u64::from(spec.goal == Goal::Outside)
    }
}

/// The limit on the cost, unless an option would change what the problem asks.
fn checked_options(options: &Options<'_>) -> Result<f64, Error> {
    if options.end_costs.is_some() || options.closest {
        return Err(Error::Unsupported {
            cause: "a judge's case takes no `end_costs` or `closest`",
        });
    }
    checked_limit(options)
}
