//! Heights and slope factors from files of their own.

use std::io::Read;

use anyhow::{Result, bail, ensure};
use gridrescue::{Grid, Slope};

use crate::open::{OpenError, open_layer};
use crate::place::Place;
use crate::records::{Records, column};
use crate::source::Source;

/// Rise over run past this is a cliff, of which a table has few.
const STEEP: f64 = 4.0;

/// From a table below any title and headings. It has two columns, unless headings say `slope` and `factor`.
pub fn read_pairs(bytes: impl Read) -> Result<Slope> {
    let (Records { rows, mut marks, usual_mark }, mut pairs) = (Records::read(bytes)?, Vec::new());
    let (mut heading, mut width, mut columns) = (String::new(), 2, [0, 1]);
    for (line, cells) in &rows {
        let number = |text: &String| marks.parse(text, || format!("line {line}"));
        let numbers = Vec::from_iter(cells.iter().map(number));
        match columns.map(|at| numbers.get(at).copied().flatten()) {
            [Some(slope), Some(factor)] if cells.len() <= width => pairs.push((slope, factor)),
            _ if pairs.is_empty() && numbers.iter().all(Option::is_none) => {
                (width, columns) = match (column(cells, &["slope"]), column(cells, &["factor"])) {
                    (Some(slope), Some(factor)) => (cells.len(), [slope, factor]),
                    (Some(1), _) | (_, Some(0)) => (2, [1, 0]),
                    _ => (2, [0, 1]),
                };
                heading = cells.get(columns[0]).map(|it| it.to_lowercase()).unwrap_or_default();
            }
            _ => bail!("line {line} is not two numbers: a slope, as rise over run, and its factor"),
        }
    }
    marks.check(usual_mark)?;
    let says = |words: &[&str]| words.iter().any(|it| heading.contains(it));
    let cliffs = pairs.iter().filter(|pair| pair.0.abs() > STEEP).count();
    let has_unit = says(&["deg", "angle", "percent", "%", "(°)"]) || 2 * cliffs > pairs.len();
    ensure!(
        !has_unit || says(&["rise over run"]),
        "its slopes look like degrees or per cent; give them as 1 for 45°, and head them `rise over run`"
    );
    // What the library finds wrong with them is a fault of this file, and not of the map.
    let slope = Slope::Pairs(pairs);
    Grid::from_costs(1, 1, &[1u8])?.with_elevation(&[0u8], slope.clone())?;
    Ok(slope)
}

/// The grid with the heights of a raster that has the same cells.
pub fn with_elevation(
    grid: Grid,
    place: Option<&Place>,
    heights: Source<'_>,
    slope: &Slope,
) -> Result<Grid, OpenError> {
    Ok(open_layer(heights, &grid, place)?.raise(grid, slope)?)
}
