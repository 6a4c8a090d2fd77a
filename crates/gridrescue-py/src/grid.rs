//! A grid made from an array, and the three questions that it answers.

use gridrescue::{Cost, Moves};
use numpy::ndarray::{Array2, Dimension};
use numpy::{Element, IntoPyArray, PyArray2, PyUntypedArray, prelude::*};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::field::Field;
use crate::interrupt::interruptible;
use crate::query::{Cells, Settings, value_error};
use crate::route::{self, RouteParts};
use crate::searchers::Searchers;

const SOURCES_AND_TARGETS: [&str; 2] = ["sources", "targets"];

#[pyclass(frozen, module = "gridrescue._native")]
pub struct Grid {
    grid: gridrescue::Grid,
    searchers: Searchers,
}

#[pymethods]
impl Grid {
    /// Reads `costs` under the GIL, into the grid's own memory: no search ever sees the array.
    #[new]
    fn new(costs: &Bound<'_, PyUntypedArray>, diagonal: bool, cut_corners: bool) -> PyResult<Self> {
        let dtype = costs.dtype();
        let grid = match (dtype.kind(), dtype.itemsize()) {
            (b'u', 1) => read::<u8>(costs),
            (b'u', 2) => read::<u16>(costs),
            (b'u', 4) => read::<u32>(costs),
            (b'u', 8) => read::<u64>(costs),
            (b'i', 1) => read::<i8>(costs),
            (b'i', 2) => read::<i16>(costs),
            (b'i', 4) => read::<i32>(costs),
            (b'i', 8) => read::<i64>(costs),
            (b'f', 4) => read::<f32>(costs),
            (b'f', 8) => read::<f64>(costs),
            _ => Err(PyTypeError::new_err(format!("cost cannot hold {dtype}"))),
        }?;
        let moves = match (diagonal, cut_corners) {
            (false, _) => Moves::Four,
            (true, false) => Moves::Eight,
            (true, true) => Moves::EightCuttingCorners,
        };
        Ok(Self { searchers: Searchers::for_grid(&grid), grid: grid.with_moves(moves) })
    }

    /// A new array of the costs, with 0 for a wall.
    fn costs<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<f64>> {
        let shape = (self.grid.rows(), self.grid.cols());
        Array2::from_shape_fn(shape, |cell| self.grid.cost(cell).unwrap_or(0.0)).into_pyarray(py)
    }

    fn nearest<'py>(
        &self,
        py: Python<'py>,
        sources: Cells,
        targets: Cells,
        settings: Settings,
    ) -> PyResult<Option<RouteParts<'py>>> {
        let found = self.searchers.run(py, |searcher| {
            searcher.nearest(&self.grid, &sources.0, &targets.0, &settings.options())
        });
        let found = found.map_err(|error| value_error(error, SOURCES_AND_TARGETS))?;
        Ok(found.map(|found| route::parts(py, found)))
    }

    fn field(&self, py: Python<'_>, sources: Cells, settings: Settings) -> PyResult<Field> {
        self.searchers
            .run(py, |searcher| searcher.field(&self.grid, &sources.0, &settings.options()))
            .map(Field)
            .map_err(|error| value_error(error, SOURCES_AND_TARGETS))
    }

    fn routes<'py>(
        &self,
        py: Python<'py>,
        starts: Cells,
        goals: Cells,
        settings: Settings,
        threads: usize,
    ) -> PyResult<Vec<Option<RouteParts<'py>>>> {
        if starts.0.len() != goals.0.len() {
            let (starts, goals) = (starts.0.len(), goals.0.len());
            let message = format!("starts and goals must pair up, but hold {starts} and {goals}");
            return Err(PyValueError::new_err(message));
        }
        let pairs = Vec::from_iter(starts.0.into_iter().zip(goals.0));
        let routes = interruptible(py, |stop| {
            self.grid.routes(&pairs, &settings.options().threads(threads).cancel_on(stop))
        })?;
        let routes = routes.map_err(|error| value_error(error, ["starts", "goals"]))?;
        Ok(routes.into_iter().map(|found| Some(route::parts(py, found?))).collect())
    }
}

fn read<T: Element + Cost>(costs: &Bound<'_, PyUntypedArray>) -> PyResult<gridrescue::Grid> {
    let costs = costs.cast::<PyArray2<T>>()?.try_readonly()?;
    let (rows, cols) = costs.dims().into_pattern();
    gridrescue::Grid::from_costs(rows, cols, costs.as_slice()?)
        .map_err(|error| PyValueError::new_err(error.to_string()))
}
