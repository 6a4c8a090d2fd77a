//! `rescue route`: the cheapest way from any source to any target.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use gridrescue::internal::smooth_with_length;
use gridrescue::{Route, Searcher};
use gridrescue_maps::place::Place;
use gridrescue_maps::write::route::{RouteFormat, coordinates};

use crate::map::ends::Flag;
use crate::map::{MAP_HELP, QueryArgs, RouteArgs, ids};
use crate::method::MethodArg;
use crate::save::{self, Existing};
use crate::text::{OrNull, RouteText};
use crate::{messages, progress};

const EXAMPLES: &str = "\
Examples:
  rescue route maze.txt                                        from S to E
  rescue route harbour.map --from 0,0 4,0 --to 2,7 --json      from the nearer of two cells
  rescue route depot.yaml --xy --from 2,3 --to 25,10 --smooth  a robot's waypoints, in metres
  rescue route dem.tif --slope tobler --from 0,0 --to 90,90    the quickest hike, in seconds
  rescue route cases.txt                                       from the nearest friend to Angel";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "rescue route <MAP> [OPTIONS]")]
#[command(next_display_order = 3)]
pub struct Args {
    #[arg(help = MAP_HELP)]
    map: PathBuf,
    /// Write the route to a .csv or a .geojson file, instead of printing it
    #[arg(short, long, value_name = "OUT", value_parser = save::with_format(RouteFormat::of))]
    output: Option<(PathBuf, RouteFormat)>,
    /// Print one JSON object: {"cost": 2, "route": [[0, 2], [0, 1], [0, 0]], "source": 0, "target": 0}
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    route: RouteArgs,
    #[command(flatten)]
    method: MethodArg,
    #[command(flatten)]
    query: QueryArgs,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let map = args.query.load(&args.map, &args.route)?;
    map.require(Flag::From)?;
    map.require(Flag::To)?;
    map.check_altered_route()?;
    let options = map.options.method(args.method.method);
    let search = || map.question().route(&mut Searcher::new(), &options);
    let mut route = progress::during("searching", search)?;
    let mut length = None;
    if let Some(route) = route.as_mut().filter(|_| args.route.smooth) {
        let smoothed =
            progress::during("smoothing", || smooth_with_length(&map.grid, &route.cells))?;
        (route.cells, length) = (smoothed.0, Some(smoothed.1));
    }
    if route.as_ref().is_some_and(|route| !route.reached) && !args.json {
        messages::warn("no target can be reached; this route ends as near to one as it can");
    }

    let place = map.place.as_ref().filter(|_| args.query.ends.xy);
    if let Some((path, format)) = &args.output {
        let place = if *format == RouteFormat::GeoJson { map.place.as_ref() } else { place };
        save::streamed(path, Existing::Replace, |file| {
            format.write(file, route.as_ref(), place, map.grid.cols())
        })?;
        if route.is_none() {
            messages::warn(&format!(
                "there is no route, so {} holds none",
                messages::name_of(path)
            ));
        }
    }
    if args.json || args.output.is_none() {
        let id = |ends, index: usize| ids(ends).get(index).copied().unwrap_or(index as i64);
        let ends =
            route.as_ref().map(|route| (id(&map.from, route.source), id(&map.to, route.target)));
        print(args, route.as_ref(), ends, length, place).context("cannot write the route")?;
    }
    Ok(ExitCode::SUCCESS)
}

fn print(
    args: &Args,
    route: Option<&Route>,
    ends: Option<(i64, i64)>,
    length: Option<f64>,
    place: Option<&Place>,
) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let text = route.map(|route| RouteText {
        points: route.cells.iter().map(|&cell| <[f64; 2]>::from(coordinates(cell, place))),
        json: args.json,
    });
    let cost = route.map(|route| route.cost);
    if args.json {
        write!(out, r#"{{"cost": {}, "route": {}"#, OrNull(cost), OrNull(text))?;
        let (source, target) = ends.unzip();
        write!(out, r#", "source": {}, "target": {}"#, OrNull(source), OrNull(target))?;
        if args.route.smooth {
            write!(out, r#", "length": {}"#, OrNull(length))?;
        }
        if args.route.closest {
            write!(out, r#", "reached": {}"#, route.is_some_and(|route| route.reached))?;
        }
        writeln!(out, "}}")?;
    } else if let Some((cost, text)) = cost.zip(text) {
        writeln!(out, "{cost}\n{text}")?;
    } else {
        writeln!(out, "no route")?;
    }
    out.flush()
}
