//! Pictures of a grid with its answer. A [`scene::Scene`] holds what there is to see.
//!
//! This crate serves the `rescue` command and the page, and its Rust API is not promised.
//!
//! ```text
//! query ── scene ─┬─ glyphs ── terminal
//!                 ├─ layout, overlay ── figure ─┬─ png
//!                 │                             └─ svg
//!                 └─ true_field ── readings ── recording ── replay
//! ```

#![allow(missing_docs)]
// The static page has no terminal, and leaves all that serves one unused.
#![cfg_attr(target_family = "wasm", allow(dead_code))]

mod caption;
pub mod case;
mod cells;
mod colors;
pub mod escape;
mod figure;
pub mod format;
mod glyphs;
mod layout;
pub mod legend;
mod overlay;
mod png;
pub mod query;
mod readings;
pub mod recording;
pub mod replay;
pub mod scene;
mod shading;
mod sum;
mod svg;
#[cfg(not(target_family = "wasm"))]
pub mod terminal;
mod territories;
mod true_field;
mod words;
