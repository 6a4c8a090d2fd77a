//! A route as Python receives it.

use gridrescue::Route;
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2};
use pyo3::prelude::*;

/// The cost, the cells, the source and the target.
pub type RouteParts<'py> = (f64, Bound<'py, PyArray2<isize>>, usize, usize);

pub fn parts(py: Python<'_>, route: Route) -> RouteParts<'_> {
    // Pairs of the same size are collected where they lie, so nothing is copied.
    let cells: Vec<_> =
        route.cells.into_iter().map(|(row, col)| [row as isize, col as isize]).collect();
    (route.cost, Array2::from(cells).into_pyarray(py), route.source, route.target)
}
