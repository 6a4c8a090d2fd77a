//! `rescue route` and `rescue field`. The files that other programs write are tested beside those
//! programs, in `crates/gridrescue-maps/tests`.

#[path = "../common/mod.rs"]
mod common;
mod harness;
mod limits;
mod outputs;
mod queries;
mod robots;
mod rules;
mod side_files;
mod tables;
mod texts;
mod units;
