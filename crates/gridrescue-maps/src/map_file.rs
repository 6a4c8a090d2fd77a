//! What a map file holds, and how that becomes a grid.

use anyhow::{Result, ensure};
use gridrescue::{Cell, Grid, Moves, Slope, Step};

use crate::fault::{Fault, Remedy};
use crate::legend::Legend;
use crate::numbers;
use crate::place::Place;
use crate::settings::Settings;
use crate::values::Values;

const UNIT_UNKNOWN: &str = "it does not state its unit, so the times take it for a metre; if it is not, \
    convert it with `gdal_translate -co GEOTIFF_VERSION=1.0 IN OUT.tif`";

pub struct MapFile {
    pub rows: usize,
    pub cols: usize,
    pub values: Values,
    /// Whether the reader has already worked out what each cell costs, with any legend.
    pub has_costs: bool,
    /// The value that marks a wall, unless the user names another.
    pub wall: Option<f64>,
    /// The values that mark a wall in any case.
    pub no_data: Vec<f64>,
    /// Whether a value is a mark if the two are the same `float32`. GDAL compares so, and programs
    /// therefore write a mark and its cells with different digits.
    pub rounds_marks: bool,
    pub scale: Option<Scale>,
    /// What is usual for this kind of file.
    pub moves: Moves,
    pub step: Step,
    pub place: Option<Place>,
    pub sources: Vec<Cell>,
    pub targets: Vec<Cell>,
    pub letters: Vec<(char, f64)>,
    pub warnings: Vec<Fault>,
}

/// How a stored value becomes a cost. The marks of walls are stored values.
#[derive(Clone, Copy, PartialEq)]
pub struct Scale {
    factor: f64,
    offset: f64,
}

impl Scale {
    /// `None` if it would change nothing.
    pub fn new(factor: f64, offset: f64) -> Option<Self> {
        ((factor, offset) != (1.0, 0.0)).then_some(Self { factor, offset })
    }

    fn cost(self, value: f64) -> f64 {
        if value == f64::INFINITY { value } else { value * self.factor + self.offset }
    }
}

impl MapFile {
    /// Costs as an array holds them: 4 moves, and 0 is a wall.
    pub fn array((rows, cols): (usize, usize), values: Values) -> Self {
        Self {
            rows,
            cols,
            values,
            has_costs: false,
            wall: Some(0.0),
            no_data: Vec::new(),
            rounds_marks: false,
            scale: None,
            moves: Moves::Four,
            step: Step::Enter,
            place: None,
            sources: Vec::new(),
            targets: Vec::new(),
            letters: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Costs that need no legend, with infinity for a wall.
    pub fn of_costs(size: (usize, usize), costs: Values) -> Self {
        Self { has_costs: true, wall: None, ..Self::array(size, costs) }
    }

    /// Costs as GRASS `r.cost` takes them.
    pub fn raster(
        size: (usize, usize),
        values: Values,
        no_data: impl IntoIterator<Item = f64>,
    ) -> Self {
        Self {
            wall: None,
            no_data: no_data.into_iter().chain([f64::NAN]).collect(),
            moves: Moves::EightCuttingCorners,
            step: Step::Mean,
            ..Self::array(size, values)
        }
    }

    /// The cells as mere numbers, with NaN where there is no data. `wall` marks that too. It uses up the values.
    pub fn take_numbers(&mut self, wall: Option<f64>) -> Values {
        let marks: Vec<_> = self.no_data.iter().copied().chain(wall).collect();
        let values = std::mem::replace(&mut self.values, Values::Bits(Vec::new()));
        let scaled = |number| self.scale.map_or(number, |scale| scale.cost(number));
        let is_double = matches!(values, Values::Doubles(_));
        let is_mark =
            self.mark_test(&marks, if is_double { |it| it } else { |it| (it as f32).into() });
        let numbers = (0..self.rows * self.cols).map(|index| values.get(index));
        let numbers = numbers.map(|it| if is_mark(it) { f64::NAN } else { scaled(it) });
        match is_double || self.scale.is_some() {
            true => Values::Doubles(numbers.collect()),
            false => Values::Singles(numbers.map(|it| it as f32).collect()),
        }
    }

    /// Says whether a value is one of the `marks`. `narrow` rounds a mark to the values' own type.
    fn mark_test(&self, marks: &[f64], narrow: impl Fn(f64) -> f64) -> impl Fn(f64) -> bool {
        let rounded = |number: f64| match number as f32 {
            single if self.rounds_marks && single.is_normal() => single.into(),
            _ => number,
        };
        let nan_is_mark = marks.iter().any(|mark| mark.is_nan());
        let marks = Vec::from_iter(
            marks.iter().flat_map(|&mark| spellings(mark)).map(|it| rounded(narrow(it))),
        );
        move |number| marks.contains(&rounded(number)) || (nan_is_mark && number.is_nan())
    }

    /// The grid, with this file's moves and step rule, and cells of size 1. It uses up the values.
    pub fn take_grid(&mut self, settings: &Settings) -> Result<Grid> {
        let Self { rows, cols, .. } = *self;
        if let Some(slope) = &settings.slope {
            ensure!(
                !self.has_costs && settings.legend.is_empty(),
                "its cells are costs, so a slope needs the heights from another file"
            );
            // A walker's pace is for a metre, and a step's length is in the map's unit.
            let is_timed = !matches!(slope, Slope::Pairs(_)) && !settings.overrides_cell_size;
            let place = self.place.as_ref().filter(|_| is_timed);
            let metres = place.map_or(Some(1.0), |it| it.system.metres_per_unit());
            self.warnings.extend(metres.is_none().then(|| UNIT_UNKNOWN.to_owned().into()));
            let pace = slope.flat_pace() * metres.unwrap_or(1.0);
            let flat = Grid::from_costs(rows, cols, &vec![pace; rows * cols])?;
            let heights = self.take_numbers(settings.wall.flatten());
            return heights.raise(flat.with_moves(self.moves).with_step(self.step), slope);
        }
        let needs_legend = !self.has_costs && !settings.legend.is_empty();
        let wall = settings.wall.unwrap_or(self.wall.filter(|_| !needs_legend));
        let mut marks: Vec<_> = self.no_data.iter().copied().chain(wall).collect();
        if needs_legend {
            self.values = self.by_legend(&settings.legend, &std::mem::take(&mut marks))?;
            self.scale = None;
        }
        let grid = match std::mem::replace(&mut self.values, Values::Bits(Vec::new())) {
            Values::Bits(mut bits) => {
                bits.iter_mut().for_each(|bit| *bit = u8::from(!marks.contains(&f64::from(*bit))));
                Grid::from_costs(rows, cols, &bits)?
            }
            Values::Bytes(bytes) => {
                let walls: Vec<u8> = (0..=255).filter(|&it| marks.contains(&it.into())).collect();
                if walls.len() <= 1 && self.scale.is_none() {
                    Grid::from_costs_with_wall(rows, cols, &bytes, walls.first().copied())?
                } else {
                    let singles = bytes.into_iter().map(f32::from).collect();
                    self.grid_of_floats(singles, &marks, |mark| mark as f32)?
                }
            }
            Values::Singles(singles) => self.grid_of_floats(singles, &marks, |mark| mark as f32)?,
            Values::Doubles(doubles) => self.grid_of_floats(doubles, &marks, |mark| mark)?,
        };
        Ok(grid.with_moves(self.moves).with_step(self.step))
    }

    /// The costs that a legend gives the stored values. Those that it does not name may be `walls`.
    fn by_legend(&self, legend: &Legend, walls: &[f64]) -> Result<Values> {
        let is_single = self.rounds_marks || matches!(self.values, Values::Singles(_));
        // As bits, all NaNs are one value and both zeros another.
        let key = |number: f64| match number as f32 {
            _ if number.is_nan() => f64::NAN.to_bits(),
            single if is_single && single.is_normal() && number.fract() != 0.0 => {
                f64::from(single).to_bits()
            }
            _ => (number + 0.0).to_bits(),
        };
        let walls =
            walls.iter().chain([&f64::INFINITY]).flat_map(|&mark| spellings(mark).chain([mark]));
        let named = legend.entries("numbers", |text| Some(numbers::parse(text)?.0))?;
        let entries =
            walls.map(|mark| (mark, f64::INFINITY)).chain(named).map(|it| (key(it.0), it.1));
        let values = (0..self.rows * self.cols).map(|index| key(self.values.get(index)));
        let name = |bits| match f64::from_bits(bits) {
            number if is_single && number.fract() != 0.0 => (number as f32).to_string(),
            number => number.to_string(),
        };
        legend.costs(values, entries, name)
    }

    /// `narrow` rounds a mark to the values' own type, in which they are compared.
    fn grid_of_floats<T: gridrescue::Cost + Into<f64> + std::fmt::Debug>(
        &self,
        mut values: Vec<T>,
        marks: &[f64],
        narrow: fn(f64) -> T,
    ) -> Result<Grid> {
        let is_mark = self.mark_test(marks, |mark| narrow(mark).into());
        let wall = narrow(f64::INFINITY);
        for (index, value) in values.iter_mut().enumerate() {
            let number: f64 = (*value).into();
            let cost = self.scale.map_or(number, |scale| scale.cost(number));
            if is_mark(number) {
                *value = wall;
            } else if cost < 0.0 || cost.is_nan() {
                return Err(self.no_cost(index, &format!("{value:?}"), cost).into());
            }
        }
        Ok(match self.scale {
            None => Grid::from_costs_with_wall(self.rows, self.cols, &values, None)?,
            Some(scale) => {
                let costs: Vec<f64> = values.into_iter().map(|it| scale.cost(it.into())).collect();
                Grid::from_costs_with_wall(self.rows, self.cols, &costs, None)?
            }
        })
    }

    fn no_cost(&self, index: usize, value: &str, cost: f64) -> Fault {
        let (row, col) = (index / self.cols, index % self.cols);
        let value = value.trim_end_matches(".0").to_lowercase();
        let fault = if cost < 0.0 { "negative" } else { "not a number" };
        let cause = match self.scale {
            None => format!("the cost {value} of cell {row},{col} is {fault}"),
            Some(_) => {
                format!("cell {row},{col} holds {value}, which is {fault} once it is scaled")
            }
        };
        Fault::new(cause, Remedy::Wall(value))
    }
}

/// The numbers that a mark stands for. The extremes of `float32` are the usual marks of no data,
/// and are often written with too few digits.
fn spellings(mark: f64) -> impl Iterator<Item = f64> {
    let extreme = f64::from(f32::MAX).copysign(mark);
    let is_extreme = (mark / extreme - 1.0).abs() < 1e-5;
    [mark].into_iter().filter(|mark| !mark.is_nan()).chain(is_extreme.then_some(extreme))
}
