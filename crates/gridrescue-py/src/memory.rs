//! Arrays for Python, made so that a lack of memory is a `MemoryError`. Rust's own way is to abort.

use gridrescue::Error;
use numpy::ndarray::{Array, ArrayView2, IntoDimension};
use numpy::{Element, IntoPyArray, PyArray, PyArray2, prelude::*};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::error::exception;

/// An empty vector with room for `len` values.
pub fn with_capacity<T>(len: usize) -> PyResult<Vec<T>> {
    let mut values = Vec::new();
    values.try_reserve_exact(len).map_err(|_| exception(Error::OutOfMemory))?;
    Ok(values)
}

pub fn collect<T>(values: impl ExactSizeIterator<Item = T>) -> PyResult<Vec<T>> {
    let mut collected = with_capacity(values.len())?;
    collected.extend(values);
    Ok(collected)
}

/// Fails unless this many bytes can be had, before a call that has no way to report their lack.
pub fn check_room(bytes: usize) -> PyResult<()> {
    gridrescue::internal::check_room(bytes).map_err(exception)
}

/// A field or a flow takes as much as its stored form, and a third more while it is checked.
pub fn check_room_to_open(stored: &[u8]) -> PyResult<()> {
    check_room(stored.len() + stored.len() / 3)
}

/// The stored form of a field or a flow of this many cells, as `to_bytes` makes it.
pub fn stored_bytes(
    py: Python<'_>,
    cells: usize,
    to_bytes: impl FnOnce() -> Vec<u8>,
) -> PyResult<Bound<'_, PyBytes>> {
    check_room(cells * (size_of::<f64>() + size_of::<i32>() + size_of::<u8>()))?;
    let bytes = to_bytes();
    PyBytes::new_with(py, bytes.len(), |copy| {
        copy.copy_from_slice(&bytes);
        Ok(())
    })
}

/// Gives `values` to NumPy, without a copy.
pub fn array<T: Element, S: IntoDimension>(
    py: Python<'_>,
    shape: S,
    values: Vec<T>,
) -> Bound<'_, PyArray<T, S::Dim>> {
    Array::from_shape_vec(shape, values).expect("the values fill the shape").into_pyarray(py)
}

/// A read-only array over the values that `owner` holds for each cell.
#[allow(unsafe_code, reason = "a copy would double a field's memory")]
pub fn view<'py, O, T: Element>(
    owner: &Bound<'py, O>,
    shape: (usize, usize),
    values: fn(&O) -> &[T],
) -> Bound<'py, PyArray2<T>>
where
    O: pyo3::PyClass<Frozen = pyo3::pyclass::boolean_struct::True> + Sync,
{
    let values = ArrayView2::from_shape(shape, values(owner.get())).expect("one for each cell");
    // SAFETY: the array keeps `owner` alive, and a frozen class never moves or changes its values.
    let array = unsafe { PyArray2::borrow_from_array(&values, owner.clone().into_any()) };
    // NumPy refuses to undo this, since the array does not own its memory.
    array.readwrite().make_nonwriteable();
    array
}
