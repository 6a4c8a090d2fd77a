//! Where a grid lies in the coordinates of its map.

use anyhow::{Result, bail, ensure};
use gridrescue::{Cell, Grid, Wrap};

use crate::fault::{Fault, Remedy};
use crate::system::{EARTH_RADIUS, System};

/// `(x, y)`
pub type Position = (f64, f64);

/// Positions are rounded to this share of a cell, which hides the noise of binary fractions.
const PRECISION: f64 = 1e-8;

pub struct Place {
    /// The outer corner of the first cell.
    pub(crate) corner: Position,
    /// From a cell to the next in its row, and to the next in its column.
    pub(crate) across: Position,
    pub(crate) down: Position,
    pub(crate) system: System,
}

impl Place {
    pub(crate) fn new(corner: Position, across: Position, down: Position) -> Result<Self> {
        let area = across.0 * down.1 - across.1 * down.0;
        ensure!(area.is_normal(), "its cells have no size");
        ensure!(corner.0.is_finite() && corner.1.is_finite(), "its origin is not a number");
        Ok(Self { corner, across, down, system: System::Unstated })
    }

    /// The grid, with the lengths that its steps have on the ground.
    pub(crate) fn measure(&self, grid: Grid) -> Result<Grid> {
        let (rows, cols) = (grid.rows(), grid.cols());
        let cause = match (self.system.is_in_degrees(), self.degrees_across()) {
            (None, _) if self.looks_like_degrees(rows, cols) => {
                "it names no unit, and its cells look like degrees; if they are, say so with \
                 `gdal_translate -a_srs EPSG:4326 IN OUT.tif`"
            }
            // A robot's cells are squares, whichever way they face.
            _ if self.is_rotated() && !self.is_robots() => {
                "it is rotated; turn it north up with `gdalwarp IN OUT.tif`"
            }
            (_, None) => {
                let (height, width) =
                    (self.down.0.hypot(self.down.1), self.across.0.hypot(self.across.1));
                return Ok(grid.with_cell_size(height, width)?);
            }
            _ if !self.system.is_on_earth() => {
                "its cells are not degrees on the earth; project it with gdalwarp"
            }
            (is_in_degrees, Some(spacing)) => {
                let latitude = |row| match self.at(row as f64 + 0.5, 0.0).1 {
                    y if is_in_degrees != Some(true) => {
                        (y / EARTH_RADIUS).sinh().atan().to_degrees()
                    }
                    y if (90.0..90.0 + 1e-4).contains(&y.abs()) => y.clamp(-90.0, 90.0),
                    y => y,
                };
                let grid =
                    grid.with_latitudes(&Vec::from_iter((0..rows).map(latitude)), spacing)?;
                return Ok(grid.with_wrap(if self.spans_globe(cols) {
                    Wrap::Cols
                } else {
                    Wrap::None
                })?);
            }
        };
        bail!(Fault::new(cause, Remedy::CellSize))
    }

    /// A cell's width in longitude, if that is the same for all.
    fn degrees_across(&self) -> Option<f64> {
        let width = self.across.0.abs();
        match self.system.is_in_degrees() {
            Some(true) => Some(width),
            _ => self.system.is_web_mercator().then(|| (width / EARTH_RADIUS).to_degrees()),
        }
    }

    /// Whether so many columns go once round the earth. Files often round a cell's width.
    pub(crate) fn spans_globe(&self, cols: usize) -> bool {
        self.degrees_across().is_some_and(|width| (width * cols as f64 - 360.0).abs() < width / 4.0)
    }

    /// Whether each cell of a grid of this size lies where the `other` place has it.
    pub(crate) fn is_like(&self, other: &Self, rows: usize, cols: usize) -> bool {
        let near = 0.01 * self.across.0.hypot(self.across.1);
        let codes = self.system.epsg_code().zip(other.system.epsg_code());
        codes.is_none_or(|codes| codes.0 == codes.1)
            && [(0, 0), (rows, 0), (0, cols)].into_iter().all(|(row, col)| {
                let [own, its] = [self, other].map(|place| place.at(row as f64, col as f64));
                (own.0 - its.0).hypot(own.1 - its.1) <= near
            })
    }

    pub fn epsg_code(&self) -> Option<u16> {
        self.system.epsg_code()
    }

    /// Whether the grid would fit the globe, and either goes all the way round it or has cells of
    /// less than 1. A plan that someone made up starts at 0,0, and may well have cells of 0.5.
    fn looks_like_degrees(&self, rows: usize, cols: usize) -> bool {
        let ([least, most], width) = (self.extent(rows, cols), self.across.0.hypot(self.across.1));
        let margin = width.min(5.0);
        let fits_globe = (least.0 >= -180.0 - margin && most.0 <= 360.0 + margin)
            && (least.1 >= -90.0 - margin && most.1 <= 90.0 + margin);
        let is_plan = least == (0.0, 0.0) && width >= 0.1;
        fits_globe && !is_plan && (width < 1.0 || most.0 - least.0 == 360.0)
    }

    fn is_robots(&self) -> bool {
        matches!(self.system, System::Frame)
    }

    pub(crate) fn is_rotated(&self) -> bool {
        // Over 10,000 cells this comes to a millionth of one.
        let is_askew = |along: f64, aside: f64| aside.abs() > 1e-10 * along.abs();
        is_askew(self.across.0, self.across.1) || is_askew(self.down.1, self.down.0)
    }

    /// The position that lies so many rows and columns from the first cell's outer corner.
    pub(crate) fn at(&self, rows: f64, cols: f64) -> Position {
        let Self { corner, across, down, .. } = *self;
        (corner.0 + cols * across.0 + rows * down.0, corner.1 + cols * across.1 + rows * down.1)
    }

    pub fn centre(&self, (row, col): Cell) -> Position {
        self.rounded(self.at(row as f64 + 0.5, col as f64 + 0.5))
    }

    /// The least and the greatest coordinates of a grid of this size.
    pub fn extent(&self, rows: usize, cols: usize) -> [Position; 2] {
        let corners = [(0, 0), (0, cols), (rows, 0), (rows, cols)];
        let corners = corners.map(|(row, col)| self.rounded(self.at(row as f64, col as f64)));
        [f64::min, f64::max].map(|pick| {
            corners.into_iter().fold(corners[0], |a, b| (pick(a.0, b.0), pick(a.1, b.1)))
        })
    }

    /// The cell at `position` in a grid of this size, whose edge is part of it.
    pub fn cell(&self, (x, y): Position, rows: usize, cols: usize) -> Option<Cell> {
        // Some maps count longitude from 0 to 360.
        let is_longitude = self.system.is_in_degrees() == Some(true) && x.abs() <= 360.0;
        let turns = if is_longitude { &[0.0, 360.0, -360.0][..] } else { &[0.0] };
        turns.iter().find_map(|turn| self.cell_at((x + turn, y), rows, cols))
    }

    fn cell_at(&self, position: Position, rows: usize, cols: usize) -> Option<Cell> {
        let Self { corner, across, down, .. } = *self;
        let (x, y) = (position.0 - corner.0, position.1 - corner.1);
        let area = across.0 * down.1 - across.1 * down.0;
        let index = |place: f64, count: usize, nudge: f64| {
            let is_inside = (-PRECISION..=count as f64 + PRECISION).contains(&place);
            is_inside.then(|| ((place + nudge) as usize).min(count - 1))
        };
        // A position on the line between two rows is in the upper one in ROS, and the lower in GDAL.
        let nudge = if self.is_robots() { -PRECISION } else { PRECISION };
        let row = index((y * across.0 - x * across.1) / area, rows, nudge);
        row.zip(index((x * down.1 - y * down.0) / area, cols, PRECISION))
    }

    fn rounded(&self, (x, y): Position) -> Position {
        let side = self.across.0.hypot(self.across.1);
        let decimals =
            -(PRECISION * side).log10().floor().clamp(f64::MIN_10_EXP.into(), 0.0) as usize;
        // Adding 0 turns -0 into 0.
        let round = |value: f64| format!("{value:.decimals$}").parse().unwrap_or(value) + 0.0;
        (round(x), round(y))
    }
}
