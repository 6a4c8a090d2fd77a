//! A query's arguments as the library takes them, and its errors as Python raises them.

use gridrescue::{Cell, Error, Options, Role};
use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArrayDyn};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyTuple};

/// A copy of an array of rows and columns, which no other thread can change during a search.
pub struct Cells(pub Vec<Cell>);

impl FromPyObject<'_, '_> for Cells {
    type Error = PyErr;

    fn extract(array: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let array: PyReadonlyArrayDyn<'_, isize> = array.extract()?;
        let (pairs, _) = array.as_slice()?.as_chunks();
        // A negative index wraps to one outside every grid, and `value_error` wraps it back.
        Ok(Self(pairs.iter().map(|&[row, col]| (row as usize, col as usize)).collect()))
    }
}

/// A tuple of two integers, or a list of such tuples, as a flat array; `None` for all else.
///
/// NumPy and the checks after it take longer over these common forms than a short search does.
#[pyfunction]
pub fn plain_cells<'py>(value: &Bound<'py, PyAny>) -> Option<Bound<'py, PyArray1<isize>>> {
    let pair = |cell: &Bound<'_, PyAny>| {
        let cell = cell.cast::<PyTuple>().ok().filter(|cell| cell.len() == 2)?;
        let index = |at| cell.get_item(at).ok()?.cast_exact::<PyInt>().ok()?.extract().ok();
        Some([index(0)?, index(1)?])
    };
    let pairs: Vec<[isize; 2]> = match value.cast::<PyList>() {
        Ok(list) => list.iter().map(|cell| pair(&cell)).collect::<Option<_>>()?,
        Err(_) => vec![pair(value)?],
    };
    Some(PyArray1::from_slice(value.py(), pairs.as_flattened()))
}

/// A copy of `max_cost` and `start_costs`.
pub struct Settings {
    max_cost: f64,
    start_costs: Option<Vec<f64>>,
}

impl FromPyObject<'_, '_> for Settings {
    type Error = PyErr;

    fn extract(pair: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (max_cost, costs): (f64, Option<PyReadonlyArray1<'_, f64>>) = pair.extract()?;
        Ok(Self { max_cost, start_costs: costs.map(|costs| costs.as_array().to_vec()) })
    }
}

impl Settings {
    pub fn options(&self) -> Options<'_> {
        let options = Options::new().max_cost(self.max_cost);
        self.start_costs.as_ref().map_or(options, |costs| options.start_costs(costs))
    }
}

/// Names the argument at fault, given what the call's sources and targets are called.
pub fn value_error(error: Error, [sources, targets]: [&str; 2]) -> PyErr {
    let name = |role| if role == Role::Source { sources } else { targets };
    PyValueError::new_err(match error {
        Error::Outside { role, index, cell: (row, col), rows, cols, .. } => {
            let (name, cell) = (name(role), (row as isize, col as isize));
            format!("{name}[{index}], cell {cell:?}, is outside the grid of {rows} x {cols}")
        }
        Error::OnWall { role, index, cell, .. } => {
            format!("{}[{index}], cell {cell:?}, is on a wall", name(role))
        }
        Error::TooManySources { .. } => format!("{sources}: {error}"),
        Error::StartCostCount { .. } | Error::BadStartCost { .. } => {
            format!("start_costs: {error}")
        }
        Error::BadLimit { .. } => format!("max_cost: {error}"),
        _ => error.to_string(),
    })
}
