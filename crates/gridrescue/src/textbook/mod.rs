//! The three methods that every course teaches, with no tuning.
//!
//! They differ in one thing only: which waiting cell goes next. [`dfs`] takes the newest,
//! [`bfs`] the oldest and [`heap`] the cheapest. What they share is in [`board`].

mod bfs;
mod board;
mod dfs;
mod heap;

use crate::cost::Costs;
use crate::query::Query;
use crate::trace::Watch;
use crate::{Error, Field, Method, Moves, Route, Side};
use board::Board;

pub(crate) fn nearest(
    method: Method,
    query: &Query<'_>,
    side: Option<Side>,
    watch: &mut impl Watch,
) -> Result<Option<Route>, Error> {
    // The end with fewer cells has the smaller frontier.
    let few_targets = query.targets.len() < query.sources.len();
    let side = side.unwrap_or(if few_targets { Side::Targets } else { Side::Sources });
    Ok(run(method, query, side, watch)?.into_route())
}

pub(crate) fn field(
    method: Method,
    query: &Query<'_>,
    watch: &mut impl Watch,
) -> Result<Field, Error> {
    Ok(run(method, query, Side::Sources, watch)?.into_field())
}

fn run<'a, W: Watch>(
    method: Method,
    query: &Query<'a>,
    side: Side,
    watch: &'a mut W,
) -> Result<Board<'a, W>, Error> {
    let mut board = Board::new(*query, side, watch);
    match method {
        Method::Dfs => dfs::search(&mut board),
        Method::Bfs if has_layers(query) => bfs::search(&mut board),
        Method::Bfs => return Err(Error::UnfitForBfs),
        Method::Heap | Method::Auto => heap::search(&mut board),
    }
    Ok(board)
}

/// Whether every cost is a small whole number of layers.
fn has_layers(query: &Query<'_>) -> bool {
    query.grid.moves() == Moves::Four
        && matches!(query.grid.costs, Costs::Small(_))
        && query.start_costs.iter().all(|&cost| cost.fract() == 0.0 && cost <= 255.0)
}
