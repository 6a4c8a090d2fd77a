//! `rescue matrix`: the cost from each source to each target.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use gridrescue::internal::matrix_of_groups;
use gridrescue_maps::ends::End;
use gridrescue_maps::write::field::FieldFormat;

use crate::map::ends::Flag;
use crate::map::{MAP_HELP, QueryArgs, RouteArgs};
use crate::progress;
use crate::save::{self, Existing};
use crate::threads::ThreadsArg;

const EXAMPLES: &str = "\
Examples:
  rescue matrix friction.tif --from towns.csv                          between all towns
  rescue matrix friction.tif --from towns.csv --to clinics.csv         from each town to each clinic
  rescue matrix cover.tif --legend costs.csv --from patches.tif -o m.csv  between patches

It prints a line for each source and a column for each target, headed by their ids; `inf` is no route.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "rescue matrix <MAP> [OPTIONS]")]
#[command(next_display_order = 3)]
#[command(mut_arg("to", |to| to.help("Where routes may end, likewise [default: the sources]")))]
pub struct Args {
    #[arg(help = MAP_HELP)]
    map: PathBuf,
    /// Write the table to a .csv or a .tsv file, instead of printing it
    #[arg(short, long, value_name = "OUT", value_parser = save::with_format(separator_of))]
    output: Option<(PathBuf, char)>,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    query: QueryArgs,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let map = args.query.load(&args.map, &RouteArgs::default())?;
    map.require(Flag::From)?;
    ensure!(map.is_flat(), "a matrix needs a map without floors");
    map.warn_of_lost_rules("this matrix", true);
    let (from, to) = (&map.from, if args.query.ends.to.is_empty() { &map.from } else { &map.to });
    let options = map.options.threads(args.threads.count());
    let [sources, targets] =
        [from, to].map(|ends| Vec::from_iter(ends.iter().map(|it| it.cells.clone())));
    let costs = progress::during("searching", || {
        matrix_of_groups(&map.grid, &sources, &targets, &options)
    })?;
    match args.output {
        Some((ref path, separator)) => {
            save::streamed(path, Existing::Replace, |file| {
                Ok(write(file, [from, to], &costs, separator)?)
            })?;
        }
        None => write(io::stdout().lock(), [from, to], &costs, '\t')
            .context("cannot write the matrix")?,
    }
    Ok(ExitCode::SUCCESS)
}

fn write(
    out: impl Write,
    [from, to]: [&[End]; 2],
    costs: &[f64],
    separator: char,
) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    write!(out, "id")?;
    to.iter().try_for_each(|end| write!(out, "{separator}{}", end.id))?;
    for (end, row) in from.iter().zip(costs.chunks(to.len().max(1))) {
        write!(out, "\n{}", end.id)?;
        row.iter().try_for_each(|cost| write!(out, "{separator}{cost}"))?;
    }
    writeln!(out).and_then(|()| out.flush())
}

fn separator_of(path: &Path) -> Result<char, &'static str> {
    match FieldFormat::of(path) {
        Ok(FieldFormat::Table(separator)) => Ok(separator.into()),
        _ => Err("the name must end in .csv or .tsv"),
    }
}
