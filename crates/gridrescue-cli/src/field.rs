//! `rescue field`: for every cell, its distance or its nearest source.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use gridrescue::Searcher;

use crate::map::QueryArgs;
use crate::messages;

const EXAMPLES: &str = "\
Examples:
  rescue field cases.txt                            how soon a friend can reach each cell
  rescue field harbour.map --from 0,0 4,0 --labels  which of two cells is nearer to each

It prints a line for each row, with tabs between the cells; `inf` is a wall or out of reach.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "rescue field <MAP> [OPTIONS]")]
pub struct Args {
    /// A Moving AI map or a judge file; `-` is standard input
    map: PathBuf,
    #[command(flatten)]
    query: QueryArgs,
    /// Print the index of each cell's nearest source instead, or -1
    #[arg(long)]
    labels: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let map = args.query.load(&args.map, &[])?;
    map.require(&map.sources, "--from")?;
    if map.has_fires() {
        messages::warn("this field takes no heed of fire; `rescue show --field` has its times");
    }
    let field = Searcher::new().field(&map.grid, &map.sources, &map.options)?;
    let printed = match args.labels {
        true => print(field.sources(), field.cols()),
        false => print(field.distances(), field.cols()),
    };
    printed.context("cannot write the field")?;
    Ok(ExitCode::SUCCESS)
}

fn print(values: &[impl Display], cols: usize) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    for (value, col) in values.iter().zip((1..=cols).cycle()) {
        write!(out, "{value}")?;
        out.write_all(if col == cols { b"\n" } else { b"\t" })?;
    }
    out.flush()
}
