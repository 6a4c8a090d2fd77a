//! `rescue field`: for every cell, its distance from the nearest source or to the nearest target.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use gridrescue::Searcher;
use gridrescue_maps::write::field::{FieldFormat, FieldValues, Labels, write_table};

use crate::map::ends::Flag;
use crate::map::{MAP_HELP, Map, QueryArgs, RouteArgs, ids};
use crate::method::MethodArg;
use crate::threads::ThreadsArg;
use crate::{messages, progress, save};

const EXAMPLES: &str = "\
Examples:
  rescue field friction.tif --xy --from 620100,3395400 -o time.tif  travel time, as a raster
  rescue field friction.tif --from clinics.csv -o minutes.tif       the same from a file of points
  rescue field harbour.map --from 0,0 4,0 --labels                  which of two cells is nearer
  rescue field level.csv --to 9,9                                   each cell's cost to get there

It prints a line for each row, with tabs between the cells; `inf` is a wall or out of reach.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "rescue field <MAP> [OPTIONS]")]
#[command(next_display_order = 3)]
#[command(mut_arg("to", |to| to.conflicts_with("from").help("Give the cost to the nearest of these cells instead")))]
pub struct Args {
    #[arg(help = MAP_HELP)]
    map: PathBuf,
    /// Write the field to a .npy, .csv, .tsv, .asc or .tif file, instead of printing it
    #[arg(short, long, value_name = "OUT", value_parser = save::with_format(FieldFormat::of))]
    output: Option<(PathBuf, FieldFormat)>,
    /// Give the id or the index of each cell's nearest source or target instead, or -1
    #[arg(long)]
    labels: bool,
    /// Also write those labels to this file
    #[arg(long, value_name = "OUT", value_parser = save::with_format(FieldFormat::of))]
    labels_output: Option<(PathBuf, FieldFormat)>,
    /// Let the front travel in any direction, and not only along the 8 moves
    #[arg(long)]
    any_angle: bool,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    method: MethodArg,
    #[command(flatten)]
    query: QueryArgs,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let map = args.query.load(&args.map, &RouteArgs::default())?;
    if let Some(((one, _), (other, _))) = args.output.as_ref().zip(args.labels_output.as_ref()) {
        ensure!(!save::are_one_file(one, other), "-o and --labels-output name the same file");
    }
    for (path, format) in args.output.iter().chain(&args.labels_output) {
        save::check_is_no_input(path)?;
        if let Some(loss) = format.check(map.grid.rows() * map.grid.cols(), map.place.as_ref())? {
            messages::warn(&format!("{}: {loss}", messages::name_of(path)));
        }
    }
    let is_flow = !args.query.ends.to.is_empty();
    map.warn_of_lost_rules("this field", is_flow || map.unaltered_case().is_none());

    let options = map
        .options
        .threads(args.threads.count())
        .method(args.method.method)
        .any_angle(args.any_angle);
    ensure!(
        !args.any_angle || map.grid.moves().count() == Some(8),
        "--any-angle goes with --moves 8"
    );
    // The searcher's memory is given back before the result is written.
    if is_flow {
        ensure!(map.is_flat(), "a field --to a cell needs a map without floors");
        let flow = progress::during("searching", || {
            Searcher::new().flow(&map.grid, &map.targets, &options)
        })?;
        deliver(
            args,
            &map,
            flow.distances(),
            Labels { indices: flow.targets(), ids: &ids(&map.to) },
        )
    } else {
        map.require(Flag::From)?;
        let search = || map.question().distances(&mut Searcher::new(), &options);
        let field = progress::during("searching", search)?;
        deliver(
            args,
            &map,
            &field.distances,
            Labels { indices: &field.sources, ids: &ids(&map.from) },
        )
    }
}

fn deliver(args: &Args, map: &Map, distances: &[f64], labels: Labels<'_>) -> Result<ExitCode> {
    let values =
        if args.labels { FieldValues::Labels(labels) } else { FieldValues::Distances(distances) };
    let size = (map.grid.rows(), map.grid.cols());
    for (output, values) in
        [(&args.output, values), (&args.labels_output, FieldValues::Labels(labels))]
    {
        let Some((path, format)) = output else { continue };
        progress::during(&format!("writing {}", messages::name_of(path)), || {
            let place = map.place.as_ref();
            let sidecars = |path: &_| format.sidecars(path, place);
            save::with_sidecars(path, sidecars, |file| {
                format.write(file, values, size, place, args.threads.count())
            })
        })?;
    }
    if args.output.is_none() {
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let printed = write_table(&mut out, values, size.1, b'\t').and_then(|()| out.flush());
        printed.context("cannot write the field")?;
    }
    Ok(ExitCode::SUCCESS)
}
