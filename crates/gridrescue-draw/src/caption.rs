//! The answer in words: the sum, and who goes.

use gridrescue::Route;
use gridrescue::judge::{Goal, Start};

use crate::cells::all_cells;
use crate::escape::printable;
use crate::legend::CellRole;
use crate::query::{SceneQuery, View};
use crate::scene::Scene;
use crate::sum::sum;
use crate::words::{capitalised, plural, the};

pub struct Caption {
    /// `13 = 12 moves + 1 guard`
    pub headline: String,
    /// `The friend at 1,6 reaches Angel at 1,2.`
    pub story: String,
}

impl Caption {
    pub fn of(scene: &Scene<'_>) -> Self {
        let (headline, story) = match &scene.route {
            Some(route) if !scene.query.has(|spec| spec.output.has_table()) => {
                (sum(scene, route), story(scene, route))
            }
            _ => without_route(scene),
        };
        // A problem's file may give its things any names.
        Self { headline, story: printable(&capitalised(&story)) }
    }
}

fn story(scene: &Scene<'_>, route: &Route) -> String {
    let SceneQuery { sources, legend, case, .. } = &scene.query;
    let [start, end] = [0, route.cells.len() - 1].map(|index| scene.end_name(route.cells[index]));
    let (source, target) = (the(&legend.source), the(&legend.target));
    let mut story = match (scene.query.goal(), sources.len()) {
        _ if !route.reached => {
            format!("{target} is out of reach; the route from {start} ends near it, at {end}.")
        }
        (Goal::Everywhere, _) => {
            format!("the last cell to be reached is {end}, from {source} at {start}.")
        }
        (Goal::Outside, _) => format!("{source} at {start} leaves the maze from {end}."),
        // A start is a place, and goes nowhere itself.
        (_, 1) if legend.source == "start" => format!("from {start} to {target} at {end}."),
        (_, 1) => format!("{source} at {start} reaches {target} at {end}."),
        (_, count) => {
            let all = plural(count, &legend.source);
            format!("of {all}, the one at {start} is first to {target} at {end}.")
        }
    };
    if let Some(case) = case.filter(|case| case.problem().spec().has_budget()) {
        let is_broken = |cell: &&_| scene.kind(**cell).role == CellRole::Breakable;
        let spent = route.cells.iter().filter(is_broken).count();
        story += &format!(" That spends {spent} of a budget of {}.", case.budget());
    }
    if !scene.waypoints.is_empty() {
        let waypoints = plural(scene.waypoints.len(), "waypoint");
        story += &format!(" The route has {waypoints}; its cost is that along the grid.");
    }
    story
}

fn without_route(scene: &Scene<'_>) -> (String, String) {
    let SceneQuery { grid, sources, targets, legend, max_cost, .. } = &scene.query;
    let (source, target) = (&legend.source, &legend.target);
    let within = max_cost.map_or(String::new(), |limit| format!(" at a cost of {limit} or less"));
    let ends = (0..).zip(scene.query.patch_leaders()).filter(|(it, leader)| it == leader).count();
    let from = format!("from {}{within}.", plural(ends, source));
    let is_all_walls = || all_cells(grid).all(|cell| grid.cost(cell).is_none());
    let (headline, story) = match (sources.len(), targets.len(), scene.query.goal(), scene.view) {
        (0, _, Goal::Everywhere, _)
            if !scene.query.has(|spec| spec.output.has_table()) && is_all_walls() =>
        {
            ("0", "there is no cell to reach.".into())
        }
        (0, ..) if scene.query.has(|spec| spec.start != Start::Letter) => {
            ("No route", format!("{} is on a wall.", the(source)))
        }
        (0, _, Goal::Everywhere, _) => ("No answer", format!("there is no {source}.")),
        (0, 0, ..) => ("The map", format!("it marks no {source} and no {target}.")),
        (0, ..) => ("No route", format!("there is no {source}.")),
        _ if scene.query.has(|spec| spec.output.has_table()) => ("Distances", from),
        (.., Goal::AllKeys, _) => ("No route", format!("some key cannot be reached{within}.")),
        (.., Goal::Edge | Goal::Outside | Goal::OtherEdge, _) => {
            ("No way out", format!("{} cannot get out{within}.", the(source)))
        }
        (.., Goal::Everywhere, _) => {
            ("No answer", format!("some cells are never reached{within}."))
        }
        (_, 0, _, View::Route) => ("No route", format!("there is no {target}.")),
        (_, 0, _, View::Distances) => ("Distances", from),
        (_, 0, _, View::Territories) => ("Territories", from),
        _ if source == "start" => {
            ("No route", format!("{} cannot be reached{within}.", the(target)))
        }
        _ if the(source) == *source => {
            ("No route", format!("{source} cannot reach {}{within}.", the(target)))
        }
        _ => ("No route", format!("no {source} can reach {}{within}.", the(target))),
    };
    (headline.into(), story)
}
