//! Judge problems: *Rescue* and its kin, from bytes to answers.
//!
//! A [`Problem`] says what the letters mean and how cases are framed. A [`Reader`] turns a
//! stream into [`Case`]s, and a case gives its answer.
//!
//! ```
//! use gridrescue::judge::{Problem, Reader};
//! use gridrescue::{Options, Searcher};
//!
//! let input = "1 3\naxr\n1 3\na#r\n";
//! let mut searcher = Searcher::new();
//! let mut answers = Vec::new();
//! for case in Reader::new(input.as_bytes(), &Problem::default()) {
//!     answers.push(case?.answer(&mut searcher, &Options::new())?);
//! }
//! assert_eq!(answers, [Some(3), None]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alphabet;
mod case;
mod cells;
mod fire;
#[cfg(test)]
mod level_tests;
mod problem;
mod problem_file;
mod reader;

pub use case::Case;
pub use problem::{Framing, Letter, Problem, Rule};
pub use reader::{Batch, Reader, Warning};
