//! Points in a table, under headings that say which column is which.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};

use super::points::{Points, Record, parse_id};
use crate::fault::{Fault, Remedy, quoted};
use crate::place::Place;
use crate::records::{Records, SEPARATORS, Splitter, column, numbered_lines};

/// The headings of each axis, in lower case.
type Axes = [&'static [&'static str]; 2];
const ON_MAP: Axes =
    [&["x", "point_x", "xcoord", "easting"], &["y", "point_y", "ycoord", "northing"]];
const IN_DEGREES: Axes = [&["lon", "longitude", "lng", "long"], &["lat", "latitude"]];
const CELLS: Axes = [&["col", "column"], &["row"]];

/// So many lines of a title may come before the headings.
const MOST_TITLE_LINES: usize = 20;

const NO_HEADINGS: &str = "it needs a line of headings with x,y or lon,lat or longitude,latitude or \
    row,col (from a GIS, save the geometry AS_XY, or as GeoJSON)";

pub(super) fn read(bytes: impl Read, place: Option<&Place>) -> Result<Points> {
    let is_in_degrees = place.and_then(|place| place.system.is_in_degrees());
    let kinds = match is_in_degrees {
        _ if place.is_none() => [CELLS, ON_MAP, IN_DEGREES],
        Some(true) => [IN_DEGREES, ON_MAP, CELLS],
        _ => [ON_MAP, CELLS, IN_DEGREES],
    };
    let find_axes = |headings: &[String]| {
        let columns = |axes: Axes| Some([column(headings, axes[0])?, column(headings, axes[1])?]);
        kinds.into_iter().find_map(|axes| Some((axes, columns(axes)?)))
    };
    let lines = numbered_lines(bytes)?;
    let from_headings = SEPARATORS.iter().find_map(|&separator| {
        let mut splitter = Splitter::new(separator);
        let first = lines.iter().take(MOST_TITLE_LINES).position(|(_, line)| {
            splitter.owned(line).is_ok_and(|cells| find_axes(&cells).is_some())
        })?;
        Some(Records::of(&lines[first..], splitter))
    });
    let Records { rows, mut marks, usual_mark } = from_headings.context(NO_HEADINGS)??;
    let ((first, headings), rows) = rows.split_first().context(NO_HEADINGS)?;
    // A spreadsheet writes the separators of columns that have no heading.
    let header = lines.iter().find(|line| line.0 == *first).map_or("", |line| &line.1);
    let unheaded = header.chars().rev().take_while(|it| ",;\t".contains(*it)).count();
    let (axes, columns) = find_axes(headings).context(NO_HEADINGS)?;
    if axes == IN_DEGREES && is_in_degrees == Some(false) {
        let remedy = Remedy::Reproject(Some(columns.map(|at| headings[at].clone())));
        bail!(Fault::new("its points are in degrees, and the map is not", remedy));
    }

    let (id, mut records) = (column(headings, &["id"]), Vec::new());
    for (line, cells) in rows {
        ensure!(
            cells.len() <= headings.len() + unheaded,
            "line {line} has more cells than there are headings; is there a decimal comma, or a comma in a name?"
        );
        let [x, y] = columns.map(|at| {
            let (text, name) = (cells.get(at).map_or("", String::as_str), &headings[at]);
            let number = marks.parse(text, || format!("line {line}"));
            let number = number.filter(|it| it.is_finite() && (axes != CELLS || it.fract() == 0.0));
            let kind = if axes == CELLS { "a whole number" } else { "a number" };
            number.with_context(|| {
                format!("line {line}: its {name}, {}, is not {kind}", quoted(text))
            })
        });
        records.push(Record {
            id: id.and_then(|at| parse_id(cells.get(at)?)),
            points: vec![(x?, y?)],
        });
    }
    // No angle has thousands.
    if axes != IN_DEGREES && is_in_degrees != Some(true) {
        marks.check(usual_mark)?;
    }
    Ok(Points { records, are_cells: axes == CELLS, has_ids: id.is_some() })
}
