//! Map files, in and out. [`open::open`] is the way in.
//!
//! This crate serves the front ends, and its Rust API is not promised. It names no flag, and it
//! reaches other files only through [`source::Files`].
//!
//! ```text
//! Source ── format ── read ── MapFile ── Grid ── (a search) ── write
//!                                └────── Place ─────────────────┘
//! ```

#![allow(missing_docs)]

pub mod ends;
pub mod fault;
pub mod format;
mod headings;
pub mod legend;
mod map_file;
mod numbers;
pub mod open;
pub mod place;
mod read;
mod records;
pub mod settings;
pub mod slope;
mod sniff;
pub mod source;
mod system;
mod values;
pub mod write;
