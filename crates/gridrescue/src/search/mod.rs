//! The searches. Start with [`space`], which says what they run over, and the [`plain`] ones.
//!
//! All others give the same answers sooner. [`select`] picks one, and [`engine`] runs it.

mod arrival;
mod astar;
pub(crate) mod band;
pub(crate) mod bit_bfs;
pub(crate) mod bucket_queue;
mod canonical;
mod dial;
pub(crate) mod engine;
pub(crate) mod heuristic;
mod jps;
pub(crate) mod layers;
pub(crate) mod line;
pub(crate) mod parallel;
mod plain;
mod pruning;
mod ring;
pub(crate) mod select;
pub(crate) mod space;
mod survey;
pub(crate) mod task;
mod tile_set;
mod tiles;
mod unreachable;
mod wavefront;
