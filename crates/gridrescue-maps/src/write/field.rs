//! A number for each cell, as a table, an array or a raster.

use std::fmt::Display;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use anyhow::{Result, ensure};

use super::geotiff::Band;
use super::sidecars::Sidecars;
use crate::format::extension;
use crate::place::Place;
use crate::read::GEOTIFF;
use crate::system::System;

/// What a raster holds for a distance where there is none.
const NO_DISTANCE: f64 = -9999.0;
const NO_LABEL: i64 = -1;

#[derive(Clone, Copy)]
pub enum FieldFormat {
    Npy,
    /// With this between its cells.
    Table(u8),
    AsciiGrid,
    GeoTiff,
}

/// A number for each cell, row by row.
#[derive(Clone, Copy)]
pub enum FieldValues<'a> {
    /// Infinity where a cell is not reached.
    Distances(&'a [f64]),
    Labels(Labels<'a>),
}

#[derive(Clone, Copy)]
pub struct Labels<'a> {
    /// For each cell, an index into `ids`; or -1 where it is not reached.
    pub indices: &'a [i32],
    pub ids: &'a [i64],
}

impl Labels<'_> {
    fn get(self, cell: usize) -> i64 {
        self.ids.get(self.indices[cell] as usize).copied().unwrap_or(NO_LABEL)
    }

    fn all(self) -> impl Iterator<Item = i64> {
        (0..self.indices.len()).map(move |cell| self.get(cell))
    }

    fn fit_32_bits(self) -> bool {
        self.ids.iter().all(|&id| i32::try_from(id).is_ok())
    }
}

impl FieldFormat {
    pub fn of(path: &Path) -> Result<Self, &'static str> {
        match extension(path).as_str() {
            "npy" => Ok(Self::Npy),
            "csv" => Ok(Self::Table(b',')),
            "tsv" => Ok(Self::Table(b'\t')),
            "asc" => Ok(Self::AsciiGrid),
            other if GEOTIFF.extensions.contains(&other) => Ok(Self::GeoTiff),
            _ => Err("the name must end in .npy, .csv, .tsv, .asc or .tif"),
        }
    }

    /// Refuses a grid that this format cannot hold, so that no search is wasted on it. Otherwise it
    /// gives a warning of anything that will be lost.
    pub fn check(self, cells: usize, place: Option<&Place>) -> Result<Option<&'static str>> {
        let is_raster = matches!(self, Self::AsciiGrid | Self::GeoTiff);
        ensure!(cells > 0 || !is_raster, "a raster needs at least one cell");
        ensure!(
            !(matches!(self, Self::AsciiGrid) && place.is_some_and(Place::is_rotated)),
            "an ASCII grid cannot be rotated; write a .tif"
        );
        let is_in_keys = |system: &System| system.is_stated() && system.as_text().is_none();
        let is_lost =
            matches!(self, Self::AsciiGrid) && place.is_some_and(|it| is_in_keys(&it.system));
        Ok(is_lost
            .then_some("an ASCII grid cannot keep this raster's coordinate system; a .tif does"))
    }

    /// What is to go, and to come, beside a file of this format at `path`.
    pub fn sidecars(self, path: &Path, place: Option<&Place>) -> Sidecars {
        let system = place.map(|place| &place.system);
        match self {
            Self::AsciiGrid => Sidecars::of_ascii_grid(path, system),
            Self::GeoTiff => Sidecars::of_geotiff(path, system),
            Self::Npy | Self::Table(_) => Sidecars::default(),
        }
    }

    pub fn write(
        self,
        file: impl Write + Seek,
        values: FieldValues<'_>,
        size: (usize, usize),
        place: Option<&Place>,
        threads: usize,
    ) -> Result<()> {
        let or_no_data = |distance: f64| if distance.is_finite() { distance } else { NO_DISTANCE };
        let mut out = BufWriter::with_capacity(1 << 16, file);
        match (self, values) {
            (Self::Table(separator), _) => write_table(&mut out, values, size.1, separator)?,
            (Self::Npy, FieldValues::Distances(all)) => {
                write_npy(&mut out, "<f8", all.iter().map(|it| it.to_le_bytes()), size)?
            }
            (Self::Npy, FieldValues::Labels(labels)) if labels.fit_32_bits() => {
                write_npy(&mut out, "<i4", labels.all().map(|id| (id as i32).to_le_bytes()), size)?;
            }
            (Self::Npy, FieldValues::Labels(labels)) => {
                write_npy(&mut out, "<i8", labels.all().map(i64::to_le_bytes), size)?
            }
            (Self::AsciiGrid, FieldValues::Distances(all)) => {
                write_ascii_grid(
                    &mut out,
                    |index| or_no_data(all[index]),
                    NO_DISTANCE,
                    size,
                    place,
                )?;
            }
            (Self::AsciiGrid, FieldValues::Labels(all)) => {
                write_ascii_grid(&mut out, |index| all.get(index), NO_LABEL, size, place)?;
            }
            (Self::GeoTiff, FieldValues::Distances(all)) => {
                let (bits, no_data) =
                    (&|index: usize| or_no_data(all[index]).to_bits(), &NO_DISTANCE.to_string());
                Band::<8> { size, is_float: true, no_data, bits, threads }
                    .write(&mut out, place)?;
            }
            (Self::GeoTiff, FieldValues::Labels(labels)) => {
                let (bits, no_data) = (&|index| labels.get(index) as u64, &NO_LABEL.to_string());
                match labels.fit_32_bits() {
                    true => Band::<4> { size, is_float: false, no_data, bits, threads }
                        .write(&mut out, place)?,
                    false => Band::<8> { size, is_float: false, no_data, bits, threads }
                        .write(&mut out, place)?,
                }
            }
        }
        Ok(out.flush()?)
    }
}

/// A line for each row.
pub fn write_table(
    out: &mut impl Write,
    values: FieldValues<'_>,
    cols: usize,
    separator: u8,
) -> io::Result<()> {
    match values {
        FieldValues::Distances(all) => write_rows(out, all.iter(), cols, separator),
        FieldValues::Labels(labels) => write_rows(out, labels.all(), cols, separator),
    }
}

fn write_rows(
    out: &mut impl Write,
    values: impl Iterator<Item: Display>,
    cols: usize,
    separator: u8,
) -> io::Result<()> {
    for (value, col) in values.zip((1..=cols).cycle()) {
        write!(out, "{value}")?;
        out.write_all(&[if col == cols { b'\n' } else { separator }])?;
    }
    Ok(())
}

fn write_npy<const N: usize>(
    out: &mut impl Write,
    dtype: &str,
    mut values: impl Iterator<Item = [u8; N]>,
    (rows, cols): (usize, usize),
) -> io::Result<()> {
    let header =
        format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({rows}, {cols}), }}");
    // Version 1.0, with a header of 118 bytes, so that the numbers start at a multiple of 64.
    out.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
    writeln!(out, "{header:117}")?;
    values.try_for_each(|bytes| out.write_all(&bytes))
}

fn write_ascii_grid<T: Display>(
    out: &mut impl Write,
    value: impl Fn(usize) -> T,
    no_data: T,
    (rows, cols): (usize, usize),
    place: Option<&Place>,
) -> io::Result<()> {
    let (across, down) = place.map_or((1.0, -1.0), |place| (place.across.0, place.down.1));
    // The format has north up and west on the left, which a GeoTIFF need not have.
    let (first_col, last_row) =
        (if across > 0.0 { 0 } else { cols }, if down < 0.0 { rows } else { 0 });
    let (left, bottom) =
        place.map_or((0.0, 0.0), |place| place.at(last_row as f64, first_col as f64));
    writeln!(out, "ncols {cols}\nnrows {rows}\nxllcorner {left}\nyllcorner {bottom}")?;
    match (across.abs(), down.abs()) {
        (width, height) if (width / height - 1.0).abs() < 1e-12 => {
            writeln!(out, "cellsize {width}")?
        }
        (width, height) => writeln!(out, "dx {width}\ndy {height}")?,
    }
    writeln!(out, "NODATA_value {no_data}")?;
    let flip =
        |index: usize, count: usize, is_kept| if is_kept { index } else { count - 1 - index };
    let starts = (0..rows).map(|row| flip(row, rows, down < 0.0) * cols);
    let indices =
        starts.flat_map(|start| (0..cols).map(move |col| start + flip(col, cols, across > 0.0)));
    write_rows(out, indices.map(value), cols, b' ')
}
