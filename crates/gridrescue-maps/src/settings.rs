//! What the user says a file's cells mean.

use gridrescue::Slope;

pub use crate::headings::Headings;
use crate::legend::Legend;

#[derive(Default)]
pub struct Settings {
    /// The value that marks a wall in place of the usual one; `Some(None)` if no value does.
    pub wall: Option<Option<f64>>,
    pub legend: Legend,
    pub pixels: Option<Pixels>,
    pub headings: Option<Headings>,
    /// The caller will set the size of a cell, so the file's need not be a length.
    pub overrides_cell_size: bool,
    /// If there is one, the cells are heights, and each costs the slope's flat pace.
    pub slope: Option<Slope>,
    /// The user has named a judge's problem, so the file is taken for its input.
    pub names_problem: bool,
}

/// Those of the settings that only some kinds of file take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Wall,
    Legend,
    Pixels,
    Headings,
}

/// What a picture's pixels stand for.
#[derive(Clone, Copy, PartialEq)]
pub enum Pixels {
    /// Light is open, and dark is a wall.
    Walls,
    /// The grey value is the cost.
    Cost,
}

impl Settings {
    /// The first that is given, but is not among those that a kind of file `takes`.
    pub(crate) fn first_unused(&self, takes: &[Setting]) -> Option<Setting> {
        // Where grey values are costs, one of them can mark the walls.
        let has_costs = self.pixels == Some(Pixels::Cost);
        let given = [
            (self.wall.is_some() && !has_costs).then_some(Setting::Wall),
            (!self.legend.is_empty()).then_some(Setting::Legend),
            self.pixels.map(|_| Setting::Pixels),
            self.headings.map(|_| Setting::Headings),
        ];
        given.into_iter().flatten().find(|setting| !takes.contains(setting))
    }
}
