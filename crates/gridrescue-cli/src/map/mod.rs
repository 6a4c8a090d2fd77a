//! The `MAP` argument and the query flags, which `route`, `field`, `matrix` and `show` share.

mod advice;
pub mod ends;
mod file;
mod rules;

use std::path::Path;

use anyhow::{Result, ensure};
use gridrescue::internal::snapped;
use gridrescue::judge::{Case, Question, Rule, Spec};
use gridrescue::{Cell, Grid, OnWall, Options};
use gridrescue_maps::ends::End;
use gridrescue_maps::open;
use gridrescue_maps::place::Place;
use gridrescue_maps::slope::with_elevation;
use gridrescue_maps::source::Source;

use crate::input::{Disk, Input};
use crate::messages;
use ends::{EndArgs, Flag};
use file::FileArgs;
use rules::RuleArgs;

pub const MAP_HELP: &str = "A raster, an array, a table, a picture, a robot's map, a maze in text, \
    a Moving AI map or a judge file; `-` is standard input";

/// All that a query takes but `MAP` itself.
#[derive(clap::Args)]
pub struct QueryArgs {
    #[command(flatten)]
    pub ends: EndArgs,
    /// Treat what costs more than C as out of reach
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    pub max_cost: Option<f64>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    pub file: FileArgs,
}

/// The flags of a single route.
#[derive(clap::Args, Default)]
pub struct RouteArgs {
    /// If no target can be reached, go as near to one as possible
    #[arg(long, display_order = 2)]
    pub closest: bool,
    /// Give only waypoints, to be joined by straight lines that are no dearer than the route
    #[arg(long, display_order = 2)]
    pub smooth: bool,
}

/// A map with the flags applied.
pub struct Map {
    pub grid: Grid,
    /// Those of `--from`, or else of the file.
    pub sources: Vec<Cell>,
    /// Those of `--to`, or else of the file.
    pub targets: Vec<Cell>,
    /// The same cells end by end, each with its id.
    pub from: Vec<End>,
    pub to: Vec<End>,
    pub options: Options<'static>,
    pub place: Option<Place>,
    /// Each letter of a plain maze, with its cost.
    pub letters: Vec<(char, f64)>,
    /// Where the grid came from, if it is a judge's case.
    pub case: Option<Case>,
    /// Whether a flag has changed the ends or the rules.
    is_altered: bool,
    /// Whether there is a `--to`, even for the file's own targets.
    has_given_targets: bool,
}

impl QueryArgs {
    /// Reads the map at `path`; `-` is standard input.
    pub fn load(&self, path: &Path, route: &RouteArgs) -> Result<Map> {
        let (slope, elevation) = (self.rules.slope()?, self.rules.elevation.as_deref());
        let own_slope = slope.clone().filter(|_| elevation.is_none());
        let (file, case) = self.file.open(path, self.rules.cell_size.is_some(), own_slope)?;
        let open::Map { mut grid, sources, targets, place, letters, zero_is_wall, .. } = file;
        if let Some((slope, file)) = slope.zip(elevation) {
            let (bytes, size) = (Input::open(file, "heights")?.bytes, (grid.rows(), grid.cols()));
            let raised = with_elevation(
                grid,
                place.as_ref(),
                Source { bytes, path: Some(file), files: &Disk },
                &slope,
            );
            grid =
                raised.map_err(|error| advice::misfit(error, file, path, size, place.as_ref()))?;
        }
        let (mut grid, has_other_rules) = self.rules.apply(grid)?;
        self.ends.add_links(&mut grid, place.as_ref())?;
        let has_other_rules = has_other_rules || !self.ends.link.is_empty();
        let resolve = |flag| {
            self.ends.resolve(flag, (path, &grid, place.as_ref()), (route.closest, zero_is_wall))
        };
        let (from, to) = (resolve(Flag::From)?, resolve(Flag::To)?);
        let has_given_targets = to.is_some();
        let cells =
            |ends: &[End]| Vec::from_iter(ends.iter().flat_map(|end| end.cells.iter().copied()));
        let is_other =
            |given: &Option<Vec<End>>, own| given.as_ref().is_some_and(|it| &cells(it) != own);
        let has_other_ends = is_other(&from, &sources) || is_other(&to, &targets);
        let numbered = |cells: Vec<Cell>| {
            (0..).zip(cells).map(|(id, cell)| End { id, cells: vec![cell] }).collect()
        };
        let (from, to) =
            (from.unwrap_or_else(|| numbered(sources)), to.unwrap_or_else(|| numbered(targets)));
        let (sources, targets) = (cells(&from), cells(&to));

        let options =
            Options::new().on_wall(OnWall::from(self.ends.on_wall)).closest(route.closest);
        let options = self.max_cost.map_or(options, |limit| options.max_cost(limit));
        if self.ends.facing.is_some() && self.rules.turn_cost.is_none() && case.is_none() {
            messages::warn("--facing changes nothing without --turn-cost");
        }
        let options = self.ends.facing.map_or(options, |direction| options.facing(direction));
        let (sources, targets) =
            (snapped(&grid, &sources, &options)?, snapped(&grid, &targets, &options)?);
        let is_altered = has_other_rules || has_other_ends || route.closest || route.smooth;
        let map = Map {
            grid,
            sources,
            targets,
            from,
            to,
            options,
            place,
            letters,
            case,
            is_altered,
            has_given_targets,
        };
        ensure!(
            !(is_altered && map.spec().is_some_and(Spec::has_floors)),
            "a case with floors is no flat map, so it keeps its own ends and moves"
        );
        Ok(map)
    }
}

/// The id of each cell of some ends.
pub fn ids(ends: &[End]) -> Vec<i64> {
    ends.iter().flat_map(|end| end.cells.iter().map(|_| end.id)).collect()
}

impl Map {
    /// The case, unless a flag has made a plain map of it.
    pub fn unaltered_case(&self) -> Option<&Case> {
        self.case.as_ref().filter(|_| !self.is_altered)
    }

    pub fn is_flat(&self) -> bool {
        self.case.as_ref().is_none_or(|case| case.floors() == 1)
    }

    pub fn question(&self) -> Question<'_> {
        let on_grid = Question::OnGrid(&self.grid, &self.sources, &self.targets);
        self.unaltered_case().map_or(on_grid, Question::Case)
    }

    /// Where flags have made a plain map of a case, checks that it still has a goal, and names the
    /// rules that are lost.
    pub fn check_altered_route(&self) -> Result<()> {
        let Some(case) = self.case.as_ref().filter(|_| self.is_altered) else { return Ok(()) };
        let problem = case.problem();
        // With --to, even a burning maze is a map like any other.
        let title = if problem.title().is_empty() { "this problem" } else { problem.title() };
        ensure!(
            self.has_given_targets
                || (problem.rule() == Rule::Nearest && problem.spec().goal.is_cell()),
            "{} has its own start, moves and goal; for another route on its map, add --to ROW,COL",
            messages::printable(title)
        );
        self.warn_of_lost_rules("these flags make a plain map of the case, which", true);
        Ok(())
    }

    fn spec(&self) -> Option<&Spec> {
        self.case.as_ref().map(|case| case.problem().spec())
    }

    /// Warns of the problem's rules that a `result` leaves out. The cost of the first cell is no
    /// part of any distance; the others are lost only if the search `is_plain`, on the grid alone.
    pub fn warn_of_lost_rules(&self, result: &str, is_plain: bool) {
        let Some(spec) = self.spec() else { return };
        let rules = [
            (spec.start_counts, "the cost of the first cell"),
            (is_plain && spec.has_budget(), "the budget of walls to break"),
            (is_plain && spec.has_keys(), "the keys, so that locks are walls"),
            (is_plain && spec.has_teleporters(), "the teleporters"),
            (is_plain && spec.facing.is_some(), "the way that a route faces at first"),
            (is_plain && spec.has_hazards(), "the fire or whatever spreads"),
        ];
        let lost: Vec<_> = rules.into_iter().filter(|rule| rule.0).map(|rule| rule.1).collect();
        if !lost.is_empty() {
            messages::warn(&format!("{result} leaves out {}", lost.join(", and ")));
        }
    }

    /// Refuses a query that lacks these ends. A judge case may rightly have none.
    pub fn require(&self, flag: Flag) -> Result<()> {
        let (cells, noun) = match flag {
            Flag::From => (&self.sources, "source"),
            Flag::To => (&self.targets, "target"),
        };
        let other =
            if self.place.is_some() { format!(", or --xy {} X,Y", flag.name()) } else { "".into() };
        ensure!(
            self.case.is_some() || !cells.is_empty(),
            "this map marks no {noun}: add {} ROW,COL{other}",
            flag.name()
        );
        Ok(())
    }
}
