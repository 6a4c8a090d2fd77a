//! Words what the readers of maps find, with the flag that would mend it.

use std::path::Path;

use anyhow::anyhow;
use gridrescue_maps::fault::{Fault, Remedy};
use gridrescue_maps::format;
use gridrescue_maps::open::OpenError;
use gridrescue_maps::place::Place;
use gridrescue_maps::settings::{Setting, Settings};

use crate::messages::{self, printable};

pub const ZERO_IS_OPEN: &str = "if 0 is open and 1 a wall, add --legend 0=1 --legend 1=wall";

/// Why the file `name` did not open.
pub fn refusal(
    error: OpenError,
    name: &str,
    path: Option<&Path>,
    settings: &Settings,
) -> anyhow::Error {
    let kinds = format!("{}; --format names it where the extension does not", format::kinds());
    match error {
        OpenError::UnknownKind => anyhow!("{name} is of no known kind: {kinds}"),
        OpenError::Unused(setting) => {
            let (flag, kind) = match setting {
                Setting::Wall => ("--wall", "a map of numbers, or --pixels cost"),
                Setting::Legend => ("--legend", "a map; a judge's letters are in its problem file"),
                Setting::Pixels => ("--pixels", "a picture"),
                Setting::Headings => ("--header", "a table"),
            };
            anyhow!("{flag} does not apply to {name}: it goes with {kind}")
        }
        OpenError::Syntax(error) => messages::in_file(name, error),
        OpenError::Refused(Fault { cause, remedy: Some(Remedy::Translate) }) => {
            anyhow!(
                "cannot read {name}: {cause}; convert it with `gdal_translate {} OUT.tif`",
                path.map_or("IN".into(), word)
            )
        }
        OpenError::Refused(fault) => anyhow!("cannot read {name}: {}", advised(&fault, settings)),
        OpenError::NoMaze(fault) => {
            let fault = advised(&fault, settings);
            anyhow!("cannot read {name}: {fault} (or is it of another kind? {kinds})")
        }
    }
}

/// Why a file that is to go with a map did not open, with the command of GDAL's that would make it fit.
pub fn misfit(
    error: OpenError,
    path: &Path,
    map: &Path,
    (rows, cols): (usize, usize),
    place: Option<&Place>,
) -> anyhow::Error {
    let (name, file) = (messages::name_of(path), word(path));
    let OpenError::Refused(Fault {
        cause,
        remedy: Some(remedy @ (Remedy::Reproject(_) | Remedy::Rasterize | Remedy::Warp)),
    }) = &error
    else {
        return refusal(error, &name, Some(path), &Settings::default());
    };
    let code = place.and_then(Place::epsg_code).map(|code| format!("EPSG:{code}"));
    let system =
        code.unwrap_or_else(|| format!("\"$(gdalsrsinfo --single-line -o wkt2 {})\"", word(map)));
    let [least, most] = place.map(|place| place.extent(rows, cols)).unwrap_or_default();
    let grid = format!("-te {} {} {} {} -ts {cols} {rows}", least.0, least.1, most.0, most.1);
    let command = match remedy {
        Remedy::Reproject(columns) => {
            let table = columns.as_ref().map(|[x, y]| {
                format!("-s_srs EPSG:4326 -oo X_POSSIBLE_NAMES={x} -oo Y_POSSIBLE_NAMES={y} ")
            });
            format!(
                "ogr2ogr {}-t_srs {system} -lco GEOMETRY=AS_XY OUT.csv {file}",
                table.unwrap_or_default()
            )
        }
        Remedy::Rasterize => format!(
            "ogr2ogr -t_srs {system} SHAPES.fgb {file} && gdal_rasterize -a id -ot Int32 {grid} SHAPES.fgb OUT.tif"
        ),
        _ => format!("gdalwarp -t_srs {system} {grid} {file} OUT.tif"),
    };
    let note = if matches!(remedy, Remedy::Rasterize) {
        " (without ids, put -burn 1 for -a id)"
    } else {
        ""
    };
    anyhow!(
        "cannot read {name}: {}",
        printable(&format!("{cause}; convert it with `{command}`{note}"))
    )
}

/// A path as one word of a shell's command.
fn word(path: &Path) -> String {
    let text = printable(&path.to_string_lossy());
    let text = if text.starts_with('-') { format!("./{text}") } else { text };
    shlex::try_quote(&text).map_or("IN".into(), String::from)
}

pub fn advised(fault: &Fault, settings: &Settings) -> String {
    let advice = match (&fault.remedy, settings.wall.flatten()) {
        (
            None
            | Some(Remedy::Reproject(_) | Remedy::Rasterize | Remedy::Warp | Remedy::Translate),
            _,
        ) => String::new(),
        (Some(Remedy::Wall(_)), Some(wall)) => format!(
            "; only one value can mark walls, and --wall has made that {wall}, so change these \
             cells in the file"
        ),
        (Some(Remedy::Wall(value)), None) => format!("; if it marks walls, add --wall {value}"),
        (Some(Remedy::Cost(value)), _) => {
            let value = value.escape_debug();
            format!(
                "; to say what it costs, add --legend '{value}=wall' or '{value}=COST', and for all others 'else=COST'"
            )
        }
        (Some(Remedy::ZeroAndOne), _) => format!("; {ZERO_IS_OPEN}, or the other way round"),
        (Some(Remedy::KeepBlanks), _) => "; --legend ' =1' keeps them".into(),
        (Some(Remedy::HeadingRow), _) => "; add --header row if it is a header (or both, with an \
            index column), and --header none if these are costs"
            .into(),
        (Some(Remedy::HeadingColumn), _) => {
            "; add --header column if it is an index, and --header none if these are costs".into()
        }
        (Some(Remedy::Headings(headings)), _) => {
            let (flag, what) = match (headings.row, headings.column) {
                (true, true) => ("both", "row and column are headings"),
                (true, false) => ("row", "row is a heading"),
                (false, _) => ("column", "column is a heading"),
            };
            format!(", or add --header {flag} if the first {what}")
        }
        (Some(Remedy::CellSize), _) => ", or give the size of a cell with --cell-size".into(),
        (Some(Remedy::GreysAreCosts), _) => {
            "; add --pixels cost if they are costs, and --pixels walls if this is meant".into()
        }
    };
    printable(&format!("{fault}{advice}"))
}
