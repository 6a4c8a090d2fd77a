//! `rescue route`: the cheapest way from any source to any target.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use gridrescue::{Route, Searcher};

use crate::map::{QueryArgs, TargetArgs};
use crate::text::{JsonCells, OrNull, PlainCells};

const EXAMPLES: &str = "\
Examples:
  rescue route cases.txt                                   from the nearest friend to Angel
  rescue route harbour.map --from 0,0 4,0 --to 2,7 --json  from the nearer of two cells";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "rescue route <MAP> [OPTIONS]")]
pub struct Args {
    /// A Moving AI map or a judge file; `-` is standard input
    map: PathBuf,
    #[command(flatten)]
    targets: TargetArgs,
    #[command(flatten)]
    query: QueryArgs,
    /// Print one JSON object: {"cost": 2, "route": [[0, 2], [0, 1], [0, 0]]}
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let map = args.query.load(&args.map, &args.targets.to)?;
    map.require(&map.sources, "--from")?;
    map.require(&map.targets, "--to")?;
    ensure!(
        !(map.has_fires() && args.targets.to.is_empty()),
        "Fire! has no target: add --to ROW,COL, or see the way out with \
         `rescue --problem uva-11624 --route`"
    );
    let route = Searcher::new().nearest(&map.grid, &map.sources, &map.targets, &map.options)?;
    print(route.as_ref(), args.json).context("cannot write the route")?;
    Ok(ExitCode::SUCCESS)
}

fn print(route: Option<&Route>, json: bool) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match route {
        _ if json => {
            let cost = OrNull(route.map(|route| route.cost));
            let cells = OrNull(route.map(|route| JsonCells(&route.cells)));
            writeln!(out, r#"{{"cost": {cost}, "route": {cells}}}"#)?;
        }
        Some(route) => writeln!(out, "{}\n{}", route.cost, PlainCells(&route.cells))?,
        None => writeln!(out, "no route")?,
    }
    out.flush()
}
