//! Sources or targets from a file: points in a table or in GeoJSON, or the patches of a raster.

mod geojson;
mod points;
mod table;

use anyhow::{Result, bail, ensure};
use gridrescue::{Cell, Grid};

use crate::fault::{Fault, Remedy};
use crate::format::extension;
use crate::open::{OpenError, open_layer};
use crate::place::{Place, Position};
use crate::source::Source;
use points::{Points, Record, whole};

/// One source or target, which may cover many cells.
#[derive(Clone)]
pub struct End {
    pub id: i64,
    pub cells: Vec<Cell>,
}

pub struct Ends {
    /// Points are in the file's order, and patches in that of their ids.
    pub all: Vec<End>,
    pub are_patches: bool,
    pub warnings: Vec<Fault>,
}

/// What labels a cell that no end reaches.
const NO_ID: i64 = -1;

/// Points without ids are numbered on from `first_id`.
pub fn read(
    source: Source<'_>,
    grid: &Grid,
    place: Option<&Place>,
    first_id: i64,
) -> Result<Ends, OpenError> {
    let ends = match source.path.map(extension).unwrap_or_default().as_str() {
        "csv" | "tsv" | "txt" | "" => {
            locate(table::read(source.bytes, place)?, grid, place, first_id)?
        }
        "geojson" | "json" => locate(geojson::read(source.bytes, place)?, grid, place, first_id)?,
        kind @ ("shp" | "gpkg" | "kml" | "kmz" | "gpx" | "fgb") => {
            return Err(
                Fault::new(format!("a .{kind} file is not read"), Remedy::Reproject(None)).into()
            );
        }
        "xlsx" | "xls" | "ods" => return Err(Fault::from("save it as CSV".to_owned()).into()),
        _ => patches(source, grid, place)?,
    };
    match ends.all.iter().any(|end| end.id == NO_ID) {
        true => Err(Fault::from(format!(
            "it has the id {NO_ID}, which labels the cells that are not reached"
        ))
        .into()),
        false => Ok(ends),
    }
}

fn locate(
    Points { records, are_cells, has_ids }: Points,
    grid: &Grid,
    place: Option<&Place>,
    first_id: i64,
) -> Result<Ends> {
    let (rows, cols) = (grid.rows(), grid.cols());
    ensure!(
        are_cells || place.is_some(),
        "it has positions, but the map has no coordinates; give a table with the columns row,col"
    );
    let cell = |(x, y): Position| match place.filter(|_| !are_cells) {
        Some(place) => place.cell((x, y), rows, cols),
        None => ((0.0..rows as f64).contains(&y) && (0.0..cols as f64).contains(&x))
            .then_some((y as usize, x as usize)),
    };
    let uses_ids = records.iter().all(|record| record.id.is_some());
    let end = |(number, record): (i64, &Record)| End {
        id: record.id.filter(|_| uses_ids).unwrap_or(first_id.saturating_add(number)),
        cells: record.points.iter().copied().filter_map(cell).collect(),
    };
    let all = Vec::from_iter((0..).zip(&records).map(end).filter(|end| !end.cells.is_empty()));
    let given: usize = records.iter().map(|it| it.points.len().max(1)).sum();
    let outside = given - all.iter().map(|end| end.cells.len()).sum::<usize>();
    ensure!(given > 0, "it has no points");
    if all.is_empty() {
        let extent = place.filter(|_| !are_cells).map(|place| place.extent(rows, cols));
        let extent =
            extent.map_or(format!("of {rows} rows and {cols} columns"), |[least, most]| {
                format!(
                    "where x runs from {} to {}, and y from {} to {}",
                    least.0, most.0, least.1, most.1
                )
            });
        bail!(
            "all {given} points are outside the map, {extent}; are the axes swapped, or the points in another system?"
        );
    }
    let is_inside =
        |it: &Record| !it.points.is_empty() && it.points.iter().all(|&it| cell(it).is_some());
    let first_outside = (1..).zip(&records).find(|it| !is_inside(it.1));
    let warnings = [
        first_outside.map(|(number, _)| {
            format!("{outside} of {given} points are not on the map, and are left out; the first is number {number} in the file")
        }),
        (has_ids && !uses_ids).then(|| {
            format!("not all its ids are whole numbers, so the points are numbered from {first_id}")
        }),
    ];
    Ok(Ends {
        all,
        are_patches: false,
        warnings: warnings.into_iter().flatten().map(Fault::from).collect(),
    })
}

fn patches(source: Source<'_>, grid: &Grid, place: Option<&Place>) -> Result<Ends> {
    let (values, cols, mut cells) = (open_layer(source, grid, place)?, grid.cols(), Vec::new());
    for index in 0..grid.rows() * cols {
        let (value, cell) = (values.get(index), (index / cols, index % cols));
        if value != 0.0 && !value.is_nan() {
            let Some(id) = whole(value) else {
                bail!(
                    "cell {},{} holds {value}, but a patch's id is a whole number",
                    cell.0,
                    cell.1
                )
            };
            cells.push((id, cell));
        }
    }
    ensure!(!cells.is_empty(), "it has no patch: every cell is 0 or has no data");
    cells.sort_unstable();
    let patch = |cells: &[(i64, Cell)]| End {
        id: cells[0].0,
        cells: cells.iter().map(|it| it.1).collect(),
    };
    Ok(Ends {
        all: cells.chunk_by(|a, b| a.0 == b.0).map(patch).collect(),
        are_patches: true,
        warnings: Vec::new(),
    })
}
