//! Cells, routes, arrays and errors, as JavaScript gives and receives them.

use gridrescue::{Cell, Error, Route};
use wasm_bindgen::prelude::*;

// Each of these copies its values, so that no result points into the module's memory.
#[wasm_bindgen]
extern "C" {
    pub type Float64Array;
    #[wasm_bindgen(constructor)]
    pub fn new(values: &[f64]) -> Float64Array;

    pub type Int32Array;
    #[wasm_bindgen(constructor)]
    pub fn new(values: &[i32]) -> Int32Array;

    pub type Int8Array;
    #[wasm_bindgen(constructor)]
    pub fn new(values: &[i8]) -> Int8Array;
}

#[wasm_bindgen(raw_module = "../js/results.js")]
extern "C" {
    #[wasm_bindgen(js_name = cellsFrom)]
    fn cells_from(pairs: &[usize]) -> JsValue;
    #[wasm_bindgen(js_name = routeFrom)]
    fn route_from(
        cost: f64,
        cells: JsValue,
        source: usize,
        target: usize,
        reached: bool,
    ) -> JsValue;
    #[wasm_bindgen(js_name = reachFrom)]
    fn reach_from(cells: JsValue, costs: Float64Array) -> JsValue;
    #[wasm_bindgen(js_name = errorFrom)]
    fn error_from(message: &str) -> JsValue;
}

/// An error that JavaScript will throw.
pub struct Thrown(JsValue);

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        Self(error_from(&error.to_string()))
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> Self {
        error
    }
}

pub type Result<T> = std::result::Result<T, Thrown>;

/// An empty vector with room for `len` values. Rust's own way to lack memory is to abort.
pub fn with_capacity<T>(len: usize) -> Result<Vec<T>> {
    let mut values = Vec::new();
    values.try_reserve_exact(len).map_err(|_| Error::OutOfMemory)?;
    Ok(values)
}

pub fn collect<T>(values: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut collected = with_capacity(values.len())?;
    collected.extend(values);
    Ok(collected)
}

/// Fails unless this many bytes can be had. An argument that is copied in has no way to say so.
#[wasm_bindgen(js_name = checkRoom)]
pub fn check_room(bytes: usize) -> Result<()> {
    Ok(gridrescue::internal::check_room(bytes)?)
}

/// `pairs` holds each cell's row and then its column.
pub fn cells_in(pairs: &[usize]) -> Result<Vec<Cell>> {
    collect(pairs.as_chunks().0.iter().map(|&[row, col]| (row, col)))
}

pub fn cells_out(cells: Vec<Cell>) -> JsValue {
    // Pairs of the same size are collected where they lie, so nothing is copied.
    let pairs: Vec<_> = cells.into_iter().map(|(row, col)| [row, col]).collect();
    cells_from(pairs.as_flattened())
}

pub fn route_out(route: Option<Route>) -> JsValue {
    route.map_or(JsValue::NULL, |route| {
        route_from(route.cost, cells_out(route.cells), route.source, route.target, route.reached)
    })
}

pub fn reach_out(reached: &[(Cell, f64)]) -> Result<JsValue> {
    let cells = collect(reached.iter().map(|&(cell, _)| cell))?;
    let costs = collect(reached.iter().map(|&(_, cost)| cost))?;
    Ok(reach_from(cells_out(cells), Float64Array::new(&costs)))
}
