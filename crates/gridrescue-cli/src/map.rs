//! The `MAP` argument and the query flags, which `route`, `field` and `show` share.

use std::io::{BufRead, BufReader, Cursor, Read};
use std::num::NonZero;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use encoding_rs_io::DecodeReaderBytesBuilder;
use gridrescue::judge::{Case, Problem, Reader, Rule};
use gridrescue::{Cell, Grid, Moves, Options, movingai};

use crate::input::Input;
use crate::messages;
use crate::problem::ProblemArg;
use crate::text::parse_count;

/// A file shows its format within this many bytes.
const HEAD: u64 = 4096;

/// All that a query takes but `MAP` itself and the targets.
#[derive(clap::Args)]
pub struct QueryArgs {
    /// Where routes may start, counted from 0 [default: a judge case's sources]
    #[arg(long, value_name = "ROW,COL", num_args = 1.., value_parser = parse_cell, display_order = 0)]
    from: Vec<Cell>,
    /// How many neighbours a step can reach [default: 8 on a Moving AI map, otherwise 4]
    #[arg(long, value_name = "4|8", hide_possible_values = true)]
    moves: Option<MoveCount>,
    /// Let a diagonal step pass the corner of a wall
    #[arg(long)]
    cut_corners: bool,
    /// Treat what costs more than C as out of reach
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    pub max_cost: Option<f64>,
    /// Which case of a judge file, counted from 1
    #[arg(long, value_name = "K", default_value = "1", value_parser = parse_count)]
    pub case: NonZero<usize>,
    #[command(flatten)]
    problem: ProblemArg,
}

/// The `--to` flag.
#[derive(clap::Args)]
pub struct TargetArgs {
    /// Where routes may end, counted from 0 [default: a judge case's targets]
    #[arg(long, value_name = "ROW,COL", num_args = 1.., value_parser = parse_cell, display_order = 1)]
    pub to: Vec<Cell>,
}

#[derive(Clone, Copy, ValueEnum)]
enum MoveCount {
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
}

/// A map with the flags applied. The search checks the limit.
pub struct Map {
    pub grid: Grid,
    /// Those of `--from`, or else of the judge case, or else none.
    pub sources: Vec<Cell>,
    /// Those of `--to`, or else of the judge case, or else none.
    pub targets: Vec<Cell>,
    pub options: Options<'static>,
    /// Where the grid came from; `None` for a Moving AI map.
    pub judge: Option<(Problem, Case)>,
}

impl QueryArgs {
    /// Reads the map at `path`; `-` is standard input. `to` holds the cells of `--to`.
    pub fn load(&self, path: &Path, to: &[Cell]) -> Result<Map> {
        let problem = self.problem.load()?;
        let Input { name, bytes } =
            Input::open(path, "a line `N M` and N rows, or a Moving AI map")?;
        let (is_movingai, text) = sniff(bytes).map_err(|error| messages::in_file(&name, error))?;
        let (grid, case) = if is_movingai {
            ensure!(self.case.get() == 1, "{name} is a Moving AI map, so it has only one case");
            (movingai::read_map(text).map_err(|error| messages::in_file(&name, error))?, None)
        } else {
            let case = read_case(Reader::new(text, &problem), &name, self.case.get())?;
            (case.grid(), Some(case))
        };
        check_cells(&grid, "--from", &self.from)?;
        check_cells(&grid, "--to", to)?;
        let given_or = |given: &[Cell], own: fn(&Case) -> Vec<Cell>| match &case {
            Some(case) if given.is_empty() => own(case),
            _ => given.to_vec(),
        };
        let moves = self.moves(grid.moves());
        Ok(Map {
            grid: grid.with_moves(moves),
            sources: given_or(&self.from, Case::sources),
            targets: given_or(to, Case::targets),
            options: self.max_cost.map_or(Options::new(), |limit| Options::new().max_cost(limit)),
            judge: case.map(|case| (problem, case)),
        })
    }

    fn moves(&self, default: Moves) -> Moves {
        let moves = self.moves.map_or(default, |count| match count {
            MoveCount::Four => Moves::Four,
            MoveCount::Eight => Moves::Eight,
        });
        if self.cut_corners && moves == Moves::Four {
            messages::warn("--cut-corners changes nothing with 4 moves; it goes with --moves 8");
        }
        if self.cut_corners && moves == Moves::Eight { Moves::EightCuttingCorners } else { moves }
    }
}

impl Map {
    /// Whether this is a case of Fire!, whose targets are its fires.
    pub fn has_fires(&self) -> bool {
        self.judge.as_ref().is_some_and(|(problem, _)| problem.rule() == Rule::Fire)
    }

    /// Refuses a query that lacks the `cells` of `flag`. A judge case may rightly have none.
    pub fn require(&self, cells: &[Cell], flag: &str) -> Result<()> {
        ensure!(
            self.judge.is_some() || !cells.is_empty(),
            "a Moving AI map marks no sources or targets: add {flag} ROW,COL"
        );
        Ok(())
    }
}

fn check_cells(grid: &Grid, flag: &str, cells: &[Cell]) -> Result<()> {
    let (rows, cols) = (grid.rows(), grid.cols());
    for &(row, col) in cells {
        ensure!(
            row < rows && col < cols,
            "{flag} {row},{col} is outside the grid of {rows} x {cols}; the row comes first, counted from 0"
        );
        ensure!(
            grid.cost((row, col)).is_some(),
            "{flag} {row},{col} is on a wall, or on other ground that cannot be entered"
        );
    }
    Ok(())
}

fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let Some((row, col)) = text.split_once(',') else {
        return Err(
            "a cell is ROW,COL, such as 0,2; and MAP goes before the flags that take cells",
        );
    };
    let cell = row.trim().parse().ok().zip(col.trim().parse().ok());
    cell.ok_or("ROW and COL are whole numbers, counted from 0")
}

/// Whether the input is a Moving AI file, and all of its text. Judge input gives itself away by a
/// line that starts with a number, so this waits for no more than that.
fn sniff(bytes: impl Read) -> std::io::Result<(bool, impl Read)> {
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    let (mut rest, mut head) = (BufReader::new(decoded).take(HEAD), Vec::new());
    let mut verdict = None;
    while verdict.is_none() {
        let start = head.len();
        if rest.read_until(b'\n', &mut head)? == 0 {
            break;
        }
        let text = String::from_utf8_lossy(&head[start..]).to_ascii_lowercase();
        verdict =
            text.split('\r').find_map(
                |line| match line.split_whitespace().collect::<Vec<_>>()[..] {
                    ["type", "octile"] | ["height", _] | ["version", "1" | "1.0"] => Some(true),
                    [first, ..] if first.parse::<u64>().is_ok() => Some(false),
                    _ => None,
                },
            );
    }
    Ok((verdict == Some(true), Cursor::new(head).chain(rest.into_inner())))
}

fn read_case(mut reader: Reader<impl Read>, name: &str, number: usize) -> Result<Case> {
    let (mut count, mut last) = (0, None);
    for case in reader.by_ref().take(number) {
        (count, last) = (count + 1, Some(case.map_err(|error| messages::in_file(name, error))?));
    }
    for warning in reader.take_warnings() {
        messages::warn(&format!("{name}:{}: {}", warning.line, warning.message));
    }
    let last = last.with_context(|| format!("{name} holds no map and no case"))?;
    ensure!(count == number, "there is no case {number}: the last in {name} is case {count}");
    Ok(last)
}
