//! A field whose memory NumPy reads in place.

use gridrescue::Cell;
use numpy::ndarray::ArrayView2;
use numpy::{Element, PyArray2, prelude::*};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::route::{self, RouteParts};

#[pyclass(frozen, module = "gridrescue._native")]
pub struct Field(pub gridrescue::Field);

#[pymethods]
impl Field {
    #[staticmethod]
    fn from_bytes(data: &[u8]) -> Option<Self> {
        gridrescue::Field::from_bytes(data).map(Self)
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.to_bytes())
    }

    fn distances<'py>(this: &Bound<'py, Self>) -> Bound<'py, PyArray2<f64>> {
        view(this, gridrescue::Field::distances)
    }

    fn sources<'py>(this: &Bound<'py, Self>) -> Bound<'py, PyArray2<i32>> {
        view(this, gridrescue::Field::sources)
    }

    fn route_to<'py>(&self, py: Python<'py>, cell: Cell) -> Option<RouteParts<'py>> {
        self.0.route_to(cell).map(|found| route::parts(py, found))
    }
}

/// A read-only array over one value for each cell of `owner`.
#[allow(unsafe_code, reason = "a copy would double a field's memory")]
fn view<'py, T: Element>(
    owner: &Bound<'py, Field>,
    values: fn(&gridrescue::Field) -> &[T],
) -> Bound<'py, PyArray2<T>> {
    let field = &owner.get().0;
    let values = ArrayView2::from_shape((field.rows(), field.cols()), values(field))
        .expect("a field has a value for each cell");
    // SAFETY: the array keeps `owner` alive, and a frozen class never moves or changes its values.
    let array = unsafe { PyArray2::borrow_from_array(&values, owner.clone().into_any()) };
    // NumPy refuses to undo this, since the array does not own its memory.
    array.readwrite().make_nonwriteable();
    array
}
