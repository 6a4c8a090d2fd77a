//! A grid that threads can search and edit at once, and the questions that it answers.

use std::sync::{Arc, Mutex, MutexGuard};

use gridrescue::{Cell, Error, Options, internal};
use numpy::ndarray::Dimension;
use numpy::{PyArray1, PyArray2, PyReadonlyArray1, PyReadonlyArray2, PyUntypedArray, prelude::*};
use pyo3::prelude::*;

use crate::batch;
use crate::error::{SOURCES_AND_TARGETS, cost_exception, exception};
use crate::field::Field;
use crate::flow::Flow;
use crate::memory::{array, collect};
use crate::query::{Cells, Settings};
use crate::route::{self, CellArray, RouteParts, cell_array};
use crate::terrain::{self, Heights, Offset, Rule, SlopeArg};

/// Copy on write: a search keeps the version of the grid that it began with. An edit changes the
/// current version in place if no search has it, and a copy of it otherwise. So neither waits for
/// the other, and the lock is never held without the GIL.
#[pyclass(frozen, module = "gridrescue._native")]
pub struct Grid {
    current: Mutex<Arc<gridrescue::Grid>>,
}

impl From<gridrescue::Grid> for Grid {
    fn from(grid: gridrescue::Grid) -> Self {
        Self { current: Mutex::new(Arc::new(grid)) }
    }
}

impl Grid {
    fn lock(&self) -> MutexGuard<'_, Arc<gridrescue::Grid>> {
        self.current.lock().expect("no holder can panic")
    }

    pub fn snapshot(&self) -> Arc<gridrescue::Grid> {
        Arc::clone(&self.lock())
    }

    fn edit(
        &self,
        change: impl FnOnce(&mut gridrescue::Grid) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut current = self.lock();
        if let Some(grid) = Arc::get_mut(&mut current) {
            return change(grid);
        }
        let mut copy = internal::try_clone(&current)?;
        change(&mut copy)?;
        *current = Arc::new(copy);
        Ok(())
    }

    fn search<T: Send>(
        &self,
        py: Python<'_>,
        settings: &Settings,
        search: impl FnOnce(
            &mut gridrescue::Searcher,
            &gridrescue::Grid,
            &Options<'_>,
        ) -> Result<T, Error>
        + Send,
    ) -> PyResult<T> {
        let grid = self.snapshot();
        settings.run(py, SOURCES_AND_TARGETS, |options| {
            internal::with_searcher(&grid, |searcher| search(searcher, &grid, options))
        })
    }
}

#[pymethods]
impl Grid {
    #[new]
    #[pyo3(signature = (costs, wall, rule, for_one_query, relief=None, degrees=None))]
    fn new(
        costs: &Bound<'_, PyUntypedArray>,
        wall: &Bound<'_, PyAny>,
        rule: Option<Rule>,
        for_one_query: bool,
        relief: Option<(Heights<'_>, SlopeArg)>,
        degrees: Option<(Vec<f64>, f64)>,
    ) -> PyResult<Self> {
        let mut grid = terrain::from_costs(costs, wall)?;
        if let Some((heights, slope)) = relief {
            grid = heights.raise(grid, slope.into())?;
        }
        if let Some(rule) = rule {
            grid = rule.apply(grid).map_err(exception)?;
        }
        if let Some((latitudes, spacing)) = degrees {
            grid = grid.with_latitudes(&latitudes, spacing).map_err(exception)?;
        }
        if for_one_query {
            internal::expect_one_query(&mut grid);
        }
        Ok(grid.into())
    }

    #[staticmethod]
    fn from_steps(
        shape: (usize, usize),
        steps: Vec<(Offset, PyReadonlyArray2<'_, f64>)>,
    ) -> PyResult<Self> {
        terrain::from_steps(shape, &steps).map(Self::from)
    }

    fn copy(&self) -> PyResult<Self> {
        internal::try_clone(&self.snapshot()).map(Self::from).map_err(exception)
    }

    fn cost(&self, cell: Cell) -> f64 {
        self.lock().cost(cell).unwrap_or(f64::INFINITY)
    }

    fn costs<'py>(
        &self,
        py: Python<'py>,
        first: Cell,
        shape: (usize, usize),
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        terrain::costs(py, &self.snapshot(), first, shape)
    }

    fn step_costs<'py>(
        &self,
        py: Python<'py>,
        offset: Offset,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        terrain::step_costs(py, &self.snapshot(), offset)
    }

    fn heights<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        terrain::heights(py, &self.snapshot())
    }

    fn round_each_step(&self) -> PyResult<()> {
        self.edit(internal::round_each_step).map_err(exception)
    }

    fn set(&self, cell: Cell, cost: f64) -> PyResult<()> {
        self.edit(|grid| grid.set(cell, cost)).map_err(cost_exception)
    }

    fn set_block(&self, first: Cell, costs: PyReadonlyArray2<'_, f64>) -> PyResult<()> {
        let ((rows, cols), costs) = (costs.dims().into_pattern(), costs.as_slice()?);
        self.edit(|grid| grid.set_block(first, rows, cols, costs)).map_err(cost_exception)
    }

    fn costs_at<'py>(&self, py: Python<'py>, cells: Cells) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let grid = self.snapshot();
        let costs = cells.0.iter().map(|&cell| grid.cost(cell).unwrap_or(f64::INFINITY));
        Ok(PyArray1::from_vec(py, collect(costs)?))
    }

    fn set_cells(&self, cells: Cells, costs: PyReadonlyArray1<'_, f64>) -> PyResult<()> {
        let costs = costs.as_slice()?;
        self.edit(|grid| grid.set_cells(&cells.0, costs)).map_err(cost_exception)
    }

    fn link(&self, start: Cell, end: Cell, cost: f64) -> PyResult<()> {
        self.edit(|grid| grid.link(start, end, cost)).map_err(exception)
    }

    fn restore_link(&self, start: Cell, end: Cell, cost: f64) -> PyResult<()> {
        self.edit(|grid| internal::restore_link(grid, start, end, cost)).map_err(exception)
    }

    fn links(&self) -> PyResult<Vec<(Cell, Cell, f64)>> {
        collect(self.snapshot().links())
    }

    fn clearance<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let grid = self.snapshot();
        Ok(array(
            py,
            (grid.rows(), grid.cols()),
            py.detach(|| grid.clearance()).map_err(exception)?,
        ))
    }

    fn nearest<'py>(
        &self,
        py: Python<'py>,
        sources: Cells,
        targets: Cells,
        settings: Settings,
    ) -> PyResult<Option<RouteParts<'py>>> {
        let found = self.search(py, &settings, |searcher, grid, options| {
            searcher.nearest(grid, &sources.0, &targets.0, options)
        })?;
        Ok(found.map(|found| route::parts(py, found)))
    }

    fn field(&self, py: Python<'_>, sources: Cells, settings: Settings) -> PyResult<Field> {
        self.search(py, &settings, |searcher, grid, options| {
            searcher.field(grid, &sources.0, options).map(Field)
        })
    }

    fn flow(&self, py: Python<'_>, targets: Cells, settings: Settings) -> PyResult<Flow> {
        self.search(py, &settings, |searcher, grid, options| {
            searcher.flow(grid, &targets.0, options).map(Flow)
        })
    }

    fn within<'py>(
        &self,
        py: Python<'py>,
        sources: Cells,
        settings: Settings,
    ) -> PyResult<(CellArray<'py>, Bound<'py, PyArray1<f64>>)> {
        let reached = self.search(py, &settings, |searcher, grid, options| {
            searcher.within(grid, &sources.0, settings.max_cost, options)
        })?;
        let cells = collect(reached.iter().map(|&(cell, _)| cell))?;
        let costs = collect(reached.iter().map(|&(_, cost)| cost))?;
        Ok((cell_array(py, cells), PyArray1::from_vec(py, costs)))
    }

    fn routes<'py>(
        &self,
        py: Python<'py>,
        ends: (Cells, Cells),
        settings: Settings,
    ) -> PyResult<Vec<Option<RouteParts<'py>>>> {
        let grid = self.snapshot();
        batch::routes(py, ends, settings, |pairs, options| grid.routes(pairs, options))
    }

    fn matrix<'py>(
        &self,
        py: Python<'py>,
        ends: (Cells, Cells),
        settings: Settings,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let grid = self.snapshot();
        batch::matrix(py, ends, &settings, |from, to, options| grid.matrix(from, to, options))
    }

    fn matrix_of_groups<'py>(
        &self,
        py: Python<'py>,
        ends: [Vec<Cells>; 2],
        settings: Settings,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let (grid, [from, to]) =
            (self.snapshot(), ends.map(|it| Vec::from_iter(it.into_iter().map(|it| it.0))));
        let search = |options: &Options<'_>| internal::matrix_of_groups(&grid, &from, &to, options);
        Ok(array(py, (from.len(), to.len()), settings.run(py, SOURCES_AND_TARGETS, search)?))
    }

    fn smooth<'py>(&self, py: Python<'py>, cells: Cells) -> PyResult<CellArray<'py>> {
        let grid = self.snapshot();
        Ok(cell_array(py, py.detach(|| grid.smooth(&cells.0)).map_err(exception)?))
    }
}
