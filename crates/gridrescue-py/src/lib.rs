//! `gridrescue._native`: hands NumPy's memory to the library, and its answers back.
//!
//! The package in `python/` is the public face. It turns what callers pass into the few plain
//! forms that this module takes, which `_native.pyi` lists.

mod field;
mod grid;
mod interrupt;
mod judge;
mod query;
mod route;
mod searchers;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("MAX_CELLS", gridrescue::Grid::MAX_CELLS)?;
    module.add("PROBLEMS", Vec::from_iter(gridrescue::judge::Problem::built_in_names()))?;
    module.add_function(wrap_pyfunction!(query::plain_cells, module)?)?;
    module.add_class::<field::Field>()?;
    module.add_class::<grid::Grid>()?;
    module.add_class::<judge::Problem>()
}
