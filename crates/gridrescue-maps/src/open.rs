//! A file in, a grid and its place out.

use std::io::Read;

use gridrescue::{Cell, Grid, ReadError, SyntaxError};

use crate::fault::{Fault, Remedy};
use crate::format::{self, Format};
use crate::map_file::MapFile;
use crate::place::Place;
use crate::read::MapReader;
use crate::settings::{Pixels, Setting, Settings};
use crate::sniff::{TextKind, sniff};
use crate::source::Source;
use crate::values::Values;

pub enum Content<'a> {
    Map(Box<Map>),
    /// A judge file, still unread: only its problem can say what it holds.
    Judge(Box<dyn Read + 'a>),
}

pub struct Map {
    /// With the moves, the step rule and the cell size of its file.
    pub grid: Grid,
    pub place: Option<Place>,
    /// The ends that the file marks.
    pub sources: Vec<Cell>,
    pub targets: Vec<Cell>,
    /// Each letter with its cost, if the file is made of letters.
    pub letters: Vec<(char, f64)>,
    /// Whether the file holds numbers, and nothing but custom makes 0 a wall.
    pub zero_is_wall: bool,
    pub warnings: Vec<Fault>,
}

impl Map {
    /// One of which no more is known.
    pub fn with_ends(grid: Grid, sources: Vec<Cell>, targets: Vec<Cell>) -> Self {
        let (letters, warnings) = Default::default();
        Self { grid, place: None, sources, targets, letters, zero_is_wall: false, warnings }
    }
}

#[derive(Debug)]
pub enum OpenError {
    UnknownKind,
    /// This kind of file would ignore the setting.
    Unused(Setting),
    Syntax(Box<SyntaxError>),
    Refused(Fault),
    /// Nothing said what kind of text it is, and it is no plain maze for this reason.
    NoMaze(Fault),
}

/// Reads a map as the `format` that the user gave; or else as its extension says, or its content.
pub fn open<'a>(
    source: Source<'a>,
    format: Option<Format>,
    settings: &Settings,
) -> Result<Content<'a>, OpenError> {
    let by_extension = source.path.and_then(Format::of).filter(|_| !settings.names_problem);
    if let Some(format) = format.or(by_extension) {
        return read(source, format, settings);
    }
    let extension = source.path.map(format::extension).unwrap_or_default();
    refuse_if_for_gdal(&extension)?;
    let (kind, text) = sniff(source.bytes).map_err(anyhow::Error::from)?;
    let is_foreign = format::FOREIGN.contains(&extension.as_str());
    let kind = match kind {
        Some(TextKind::MovingAi) => TextKind::MovingAi,
        _ if settings.names_problem => TextKind::Judge,
        Some(TextKind::Judge) if is_foreign => return Err(OpenError::UnknownKind),
        kind => kind.ok_or(OpenError::UnknownKind)?,
    };
    // Any text without a header is tried as a maze, which is a mere guess unless it is a `.txt`.
    let is_guess = kind == TextKind::Maze && extension != "txt";
    let source = Source { bytes: Box::new(text), ..source };
    read(source, kind.into(), settings).map_err(|error| match error {
        _ if is_foreign => OpenError::UnknownKind,
        OpenError::Refused(fault) if is_guess => OpenError::NoMaze(fault),
        _ => error,
    })
}

fn refuse_if_for_gdal(extension: &str) -> Result<(), Fault> {
    let cause = || format!("a .{extension} file is not read");
    if format::FOR_GDAL.contains(&extension) {
        Err(Fault::new(cause(), Remedy::Translate))
    } else {
        Ok(())
    }
}

/// The numbers of a second raster, which must have the cells of a map: with NaN where it has no data.
pub(crate) fn open_layer(
    source: Source<'_>,
    grid: &Grid,
    place: Option<&Place>,
) -> anyhow::Result<Values> {
    refuse_if_for_gdal(&source.path.map(format::extension).unwrap_or_default())?;
    let Some(Format::Map(reader)) = source.path.and_then(Format::of) else {
        anyhow::bail!("it is of no known kind of raster, such as .tif, .asc or .npy");
    };
    let mut file =
        (reader.read)(source, &Settings { pixels: Some(Pixels::Cost), ..Settings::default() })?;
    let (rows, cols) = (grid.rows(), grid.cols());
    let cause = match place.zip(file.place.as_ref()) {
        _ if (file.rows, file.cols) != (rows, cols) => {
            format!("it has {} x {} cells, and the map {rows} x {cols}", file.rows, file.cols)
        }
        Some((place, own)) if !place.is_like(own, rows, cols) => {
            "its cells do not lie where the map's do".into()
        }
        _ => return Ok(file.take_numbers(None)),
    };
    Err(Fault { cause, remedy: place.and(file.place.as_ref()).map(|_| Remedy::Warp) }.into())
}

fn read<'a>(
    source: Source<'a>,
    format: Format,
    settings: &Settings,
) -> Result<Content<'a>, OpenError> {
    if let Some(setting) = settings.first_unused(format.settings()) {
        return Err(OpenError::Unused(setting));
    }
    Ok(match format {
        Format::Judge => Content::Judge(source.bytes),
        Format::Map(reader) => Content::Map(Box::new(read_with(reader, source, settings)?)),
    })
}

fn read_with(reader: &MapReader, source: Source<'_>, settings: &Settings) -> anyhow::Result<Map> {
    let mut file = (reader.read)(source, settings)?;
    let zero_is_wall =
        file.wall == Some(0.0) && settings.wall.is_none() && settings.legend.is_empty();
    let zero_is_wall = zero_is_wall && !file.has_costs && settings.slope.is_none();
    let mut grid = file.take_grid(settings)?;
    if let Some(place) = file.place.as_ref().filter(|_| !settings.overrides_cell_size) {
        grid = place.measure(grid)?;
    }
    let MapFile { place, sources, targets, letters, warnings, .. } = file;
    Ok(Map { grid, place, sources, targets, letters, zero_is_wall, warnings })
}

impl From<Fault> for OpenError {
    fn from(fault: Fault) -> Self {
        Self::Refused(fault)
    }
}

impl From<anyhow::Error> for OpenError {
    fn from(error: anyhow::Error) -> Self {
        if let Some(ReadError::Syntax(error)) = error.downcast_ref() {
            return Self::Syntax(error.clone());
        }
        let cause = format!("{error:#}");
        let remedy = error.downcast().ok().and_then(|fault: Fault| fault.remedy);
        Self::Refused(Fault { cause, remedy })
    }
}
