//! Judge problems: bytes in, answers out.

use std::sync::atomic::Ordering;

use gridrescue::judge::{self, Batch, Reader};
use gridrescue::{Options, Searcher};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::interrupt::interruptible;

#[pyclass(frozen, module = "gridrescue._native")]
pub struct Problem(judge::Problem);

#[pymethods]
impl Problem {
    #[staticmethod]
    fn built_in(name: &str) -> Option<Self> {
        judge::Problem::built_in(name).map(Self)
    }

    /// The problem in the bytes of the file called `name`.
    #[staticmethod]
    fn from_toml(name: &str, data: &[u8]) -> PyResult<Self> {
        // A byte-order mark overrides the encoding.
        let (text, ..) = encoding_rs::UTF_8.decode(data);
        let problem = judge::Problem::from_toml(&text);
        problem.map(Self).map_err(|error| PyValueError::new_err(format!("{name}:{error}")))
    }

    /// The answer to each case of `text`, and the reader's warnings.
    fn solve(&self, py: Python<'_>, text: &[u8]) -> PyResult<(Vec<Option<u64>>, Vec<String>)> {
        let solved = interruptible(py, |stop| {
            let mut reader = Reader::new(text, &self.0);
            let (mut batch, mut searcher) = (Batch::default(), Searcher::new());
            let mut answers = Vec::new();
            while !stop.load(Ordering::Relaxed) {
                reader.read_batch(&mut batch).map_err(|error| format!("text:{error}"))?;
                if batch.is_empty() {
                    break;
                }
                for case in batch.iter() {
                    let answer = case.answer(&mut searcher, &Options::new());
                    answers.push(answer.map_err(|it| format!("case {}: {it}", answers.len() + 1))?);
                }
            }
            let warnings = reader.take_warnings().into_iter();
            let warnings = warnings.map(|it| format!("text:{}: {}", it.line, it.message));
            Ok((answers, warnings.collect()))
        })?;
        solved.map_err(PyValueError::new_err::<String>)
    }
}
