//! Pictures of a grid with its answer. A [`scene::Scene`] holds what there is to see.
//!
//! ```text
//! scene ─┬─ sketch ── terminal
//!        ├─ poster, board ── figure ─┬─ png
//!        │                           └─ svg
//!        └─ recording ── replay
//! ```

mod board;
mod caption;
pub mod cast;
mod figure;
mod palette;
pub mod png;
pub mod poster;
mod recording;
pub mod replay;
pub mod scene;
mod sketch;
pub mod svg;
pub mod terminal;
