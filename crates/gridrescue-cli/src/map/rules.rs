//! The flags that say what a step costs.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use gridrescue::internal::{MoveSet, Rules};
use gridrescue::{Grid, Moves, Slope, Step, Wrap};
use gridrescue_maps::slope::read_pairs;

use crate::input::Input;
use crate::messages;

#[derive(clap::Args)]
#[command(next_help_heading = "What a step costs")]
pub struct RuleArgs {
    /// How many cells a step can reach; 16 adds the knight's moves [default: 8 on a raster, a ROS map or a Moving AI map,
    /// otherwise 4]
    #[arg(long, value_name = "4|8|16", hide_possible_values = true)]
    moves: Option<MoveCount>,
    /// Let a diagonal step pass the corner of a wall; with `=one`, not between two [default: on a raster,
    /// without --radius]
    #[arg(long, overrides_with = "no_cut_corners", value_name = "one", num_args = 0..=1, require_equals = true,
        default_missing_value = "both", hide_possible_values = true)]
    cut_corners: Option<Corners>,
    /// Keep diagonal steps off the corners of walls
    #[arg(long, overrides_with = "cut_corners")]
    no_cut_corners: bool,
    /// A step pays its length times the cell that it enters, or times the mean of its two cells
    /// [default: mean on a raster, otherwise enter]
    #[arg(long, value_name = "enter|mean", hide_possible_values = true)]
    step: Option<StepArg>,
    /// The side of a cell, or its HEIGHT,WIDTH [default: the file's, or 1]
    #[arg(long, value_name = "SIZE", value_parser = parse_size, allow_hyphen_values = true)]
    pub cell_size: Option<(f64, f64)>,
    /// The length of a diagonal step, in the unit of the cell size: a cell's side for a king's moves
    #[arg(long, value_name = "LENGTH", value_parser = parse_length, allow_negative_numbers = true)]
    diagonal: Option<f64>,
    /// What a right angle costs; other turns cost in proportion
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    pub turn_cost: Option<f64>,
    /// The unit is a disc of this radius, in the unit of the cell size
    #[arg(long, value_name = "R", allow_negative_numbers = true, conflicts_with = "size")]
    radius: Option<f64>,
    /// The unit is K x K cells, and is named by its top left one
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    size: Option<usize>,
    /// The last column is next to the first; likewise the rows
    #[arg(long, value_name = "cols|rows|both", hide_possible_values = true)]
    wrap: Option<WrapArg>,
    /// Multiply each step by a factor of its slope: `tobler`, `langmuir`, or a CSV file of slopes and factors.
    /// Without --elevation, the map holds the heights, and distances are seconds
    #[arg(long, value_name = "NAME|FILE")]
    slope: Option<PathBuf>,
    /// A raster of heights, on the map's grid
    #[arg(long, value_name = "FILE", requires = "slope")]
    pub elevation: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Corners {
    One,
    Both,
}

#[derive(Clone, Copy, ValueEnum)]
enum WrapArg {
    Cols,
    Rows,
    Both,
    None,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum MoveCount {
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
    #[value(name = "16")]
    Sixteen,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum StepArg {
    Enter,
    Mean,
}

impl RuleArgs {
    pub fn slope(&self) -> Result<Option<Slope>> {
        let Some(path) = &self.slope else { return Ok(None) };
        Ok(Some(match path.to_string_lossy().to_ascii_lowercase().as_str() {
            "tobler" => Slope::Tobler,
            "langmuir" => Slope::Langmuir,
            _ => {
                let input = Input::open(path, "slopes and factors")
                    .context("--slope takes tobler, langmuir, or a file")?;
                let pairs = read_pairs(input.bytes)
                    .map_err(|error| messages::printable(&format!("{error:#}")));
                pairs.map_err(|cause| anyhow!("cannot read {}: {cause}", input.name))?
            }
        }))
    }

    /// The grid under these flags, and whether they change a judge's rules.
    pub fn apply(&self, grid: Grid) -> Result<(Grid, bool)> {
        let own_moves = grid.moves();
        let has_diagonals = match self.moves {
            Some(count) => count != MoveCount::Four,
            None => !matches!(own_moves, Moves::Four | Moves::Listed),
        };
        ensure!(has_diagonals || self.diagonal.is_none(), "--diagonal goes with --moves 8");
        if self.cut_corners.is_some() && !has_diagonals {
            messages::warn("--cut-corners changes nothing with 4 moves; it goes with --moves 8");
        }
        let rules = Rules {
            moves: self.moves.map(|count| match count {
                MoveCount::Four => MoveSet::Four,
                MoveCount::Eight => MoveSet::Eight,
                MoveCount::Sixteen => MoveSet::Sixteen,
            }),
            cut_corners: match self.cut_corners {
                Some(Corners::One) => Some(1),
                Some(Corners::Both) => Some(2),
                None => self.no_cut_corners.then_some(0),
            },
            step: self
                .step
                .map(|step| if step == StepArg::Mean { Step::Mean } else { Step::Enter }),
            cell_size: self.cell_size,
            diagonal: self.diagonal,
            wrap: self.wrap.map(|wrap| match wrap {
                WrapArg::Cols => Wrap::Cols,
                WrapArg::Rows => Wrap::Rows,
                WrapArg::Both => Wrap::Both,
                WrapArg::None => Wrap::None,
            }),
            turn_cost: self.turn_cost,
            radius: self.radius,
            size: self.size,
        };
        let grid = rules.apply(grid)?;
        let has_unit = self.turn_cost.or(self.radius).is_some() || self.size.is_some();
        let is_changed = (grid.moves() != own_moves || rules.step == Some(Step::Mean))
            || (self.cell_size.is_some()
                || self.wrap.is_some()
                || self.slope.is_some()
                || has_unit);
        Ok((grid, is_changed))
    }
}

fn parse_length(text: &str) -> Result<f64, &'static str> {
    let length =
        text.trim().parse().ok().filter(|&length: &f64| length.is_finite() && length > 0.0);
    length.ok_or("expected a number, more than 0")
}

fn parse_size(text: &str) -> Result<(f64, f64), &'static str> {
    let (height, width) = text.split_once(',').unwrap_or((text, text));
    Ok((parse_length(height)?, parse_length(width)?))
}
