//! What is wrong with a file, and which setting would mend it. Each front end words the advice.

use std::fmt;

use crate::headings::Headings;

/// A message quotes this many characters of a file.
const MAX_QUOTED: usize = 30;

pub(crate) const CUT_SHORT: &str = "it is cut short, or damaged";

/// The reason for a refusal, or a warning. It may hold any text from the file.
#[derive(Debug)]
pub struct Fault {
    pub cause: String,
    pub remedy: Option<Remedy>,
}

#[derive(Debug)]
pub enum Remedy {
    /// Say that this value marks the walls.
    Wall(String),
    /// Say in the legend what this value costs.
    Cost(String),
    /// Say that a picture's greys are costs.
    GreysAreCosts,
    /// Say in the legend which of 0 and 1 is a wall.
    ZeroAndOne,
    /// Say that the blank is a letter like any other.
    KeepBlanks,
    /// Say whether a table's first row is a heading.
    HeadingRow,
    /// Say whether its first column is one.
    HeadingColumn,
    /// Say that these are headings after all.
    Headings(Headings),
    /// Give the size of a cell.
    CellSize,
    /// Convert points to the map's system. A table has its longitudes and latitudes in these columns.
    Reproject(Option<[String; 2]>),
    /// Draw shapes into a raster on the map's grid.
    Rasterize,
    /// Resample a raster to the map's grid.
    Warp,
    /// Convert a raster to a GeoTIFF.
    Translate,
}

impl Fault {
    pub(crate) fn new(cause: impl Into<String>, remedy: Remedy) -> Self {
        Self { cause: cause.into(), remedy: Some(remedy) }
    }
}

impl From<String> for Fault {
    fn from(cause: String) -> Self {
        Self { cause, remedy: None }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.cause)
    }
}

impl std::error::Error for Fault {}

/// Text from a file, as a message shows it.
pub(crate) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(MAX_QUOTED).collect();
    format!("`{}{}`", start.escape_debug(), if start.len() < text.len() { "…" } else { "" })
}
