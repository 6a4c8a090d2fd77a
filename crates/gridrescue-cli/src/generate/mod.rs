//! `rescue gen`: seeded judge input.
//!
//! A [`Family`] draws a sketch, a palette spells it in a problem's letters, and
//! [`write_cases`] frames the cases. Users keep seeds in place of files, so what a seed gives must
//! never change: a new shape is a new family.

mod corridors;
pub mod dice;
mod family;
mod ground;
pub mod letters;
pub mod palette;
mod sketch;

use std::io::{self, BufWriter, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use gridrescue::Grid;
use gridrescue::judge::{Framing, Problem};

use crate::problem::ProblemArg;
use crate::text::parse_count;
use dice::Dice;
pub use family::Family;
use letters::{LetterGrid, write_cases};
use palette::Palette;

const DEFAULT_SIDE: usize = 200;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  rescue gen maze --cases 10 --size 21x41 --seed 7 > mazes.txt")]
pub struct Args {
    /// The kind of case
    #[arg(required_unless_present = "pack")]
    family: Option<Family>,
    /// Write a test pack instead: NAME.in beside NAME.out, to fail each common mistake
    #[arg(long, value_name = "DIR", conflicts_with_all = ["family", "cases", "size", "seed"])]
    pack: Option<PathBuf>,
    /// How many cases to write
    #[arg(long, value_name = "K", default_value = "1", value_parser = parse_count)]
    cases: NonZero<usize>,
    /// The size of each case [default: 200x200, or the problem's limit if that is less]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = parse_size)]
    size: Option<(usize, usize)>,
    /// The same seed always gives the same cases
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    problem: ProblemArg,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let problem = args.problem.load()?;
    if let Some(folder) = &args.pack {
        return crate::check::pack::write(folder, problem).map(|()| ExitCode::SUCCESS);
    }
    let family = args.family.expect("clap requires a family or a pack");
    ensure!(
        problem.framing() != Framing::Single || args.cases.get() == 1,
        "a file of this problem holds a single case: leave out --cases, and vary --seed"
    );
    let side = palette::largest_side(&problem, DEFAULT_SIDE);
    let size = args.size.unwrap_or((side, side));
    let cases = cases(family, &problem, size, args.cases.get(), args.seed)?;
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write_cases(&mut out, problem.framing(), cases)
        .and_then(|()| out.flush())
        .context("cannot write the cases")?;
    Ok(ExitCode::SUCCESS)
}

/// `count` cases that are legal in `problem`, apart from its limit on sides. Each is made when it
/// is asked for.
pub fn cases(
    family: Family,
    problem: &Problem,
    (rows, cols): (usize, usize),
    count: usize,
    seed: u64,
) -> Result<impl ExactSizeIterator<Item = LetterGrid> + use<>> {
    let cells = rows.saturating_mul(cols);
    ensure!(cells >= 2, "{rows}x{cols} has no room for a source and a target: the least is 1x2");
    ensure!(cells <= Grid::MAX_CELLS, "{rows}x{cols} is past the limit of 2^30 cells in a case");
    let palette = Palette::new(problem, cells)?;
    // With dice of their own for the letters, all problems get the same shapes from a seed.
    let (mut shapes, mut letters) = (Dice::new(seed), Dice::new(!seed));
    Ok((0..count)
        .map(move |_| palette.spell(&family.sketch(rows, cols, &mut shapes), &mut letters)))
}

fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    sides
        .and_then(|(rows, cols)| Some((rows.trim().parse().ok()?, cols.trim().parse().ok()?)))
        .ok_or("expected ROWSxCOLS, such as 20x30")
}
