//! The plain reference that every search is held to. It shares no code with the library, and
//! settles ties the slow way: with one whole search for each source.
#![allow(dead_code, reason = "each test file uses its own part")]

use std::collections::BTreeSet;

pub type Cell = (usize, usize);

#[derive(Clone, Debug)]
pub struct Terrain {
    pub rows: usize,
    pub cols: usize,
    /// Row by row; 0 is a wall.
    pub costs: Vec<f64>,
    pub diagonals: bool,
    pub cut_corners: bool,
}

impl Terrain {
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols;
        (0..self.rows * cols).map(move |index| (index / cols, index % cols))
    }

    pub fn index(&self, (row, col): Cell) -> usize {
        row * self.cols + col
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        cell.0 < self.rows && cell.1 < self.cols && self.costs[self.index(cell)] > 0.0
    }

    /// What the step costs, if it is allowed.
    pub fn step(&self, from: Cell, to: Cell) -> Option<f64> {
        let cost = self.is_open(to).then(|| self.costs[self.index(to)])?;
        let room = || self.is_open((from.0, to.1)) && self.is_open((to.0, from.1));
        match (from.0.abs_diff(to.0), from.1.abs_diff(to.1)) {
            (0, 1) | (1, 0) => Some(cost),
            (1, 1) if self.diagonals && (self.cut_corners || room()) => Some(cost * 2f64.sqrt()),
            _ => None,
        }
    }

    /// What the walk costs on top of `start_cost`, if all its steps are allowed.
    pub fn price(&self, cells: &[Cell], start_cost: f64) -> Option<f64> {
        cells.windows(2).try_fold(start_cost, |sum, step| Some(sum + self.step(step[0], step[1])?))
    }

    /// Dijkstra's search, to every cell.
    pub fn distances(&self, source: Cell, start_cost: f64) -> Vec<f64> {
        let mut distances = vec![f64::INFINITY; self.costs.len()];
        let mut waiting = BTreeSet::from([(start_cost.to_bits(), source)]);
        while let Some((bits, here)) = waiting.pop_first() {
            if distances[self.index(here)].is_finite() {
                continue;
            }
            distances[self.index(here)] = f64::from_bits(bits);
            for row in here.0.saturating_sub(1)..here.0 + 2 {
                for col in here.1.saturating_sub(1)..here.1 + 2 {
                    if let Some(cost) = self.step(here, (row, col)) {
                        waiting.insert(((f64::from_bits(bits) + cost).to_bits(), (row, col)));
                    }
                }
            }
        }
        distances
    }

    /// For each cell, its distance and the lowest source at that distance. Missing start costs are 0.
    pub fn field(&self, sources: &[Cell], start_costs: &[f64]) -> Vec<Option<(f64, usize)>> {
        let mut field = vec![None; self.costs.len()];
        for (source, &cell) in sources.iter().enumerate() {
            let distances = self.distances(cell, start_costs.get(source).copied().unwrap_or(0.0));
            for (best, distance) in field.iter_mut().zip(distances) {
                if distance < best.map_or(f64::INFINITY, |(least, _)| least) {
                    *best = Some((distance, source));
                }
            }
        }
        field
    }

    /// The least cost, with the lowest source and then the lowest target that have it.
    pub fn nearest(
        &self,
        sources: &[Cell],
        start_costs: &[f64],
        targets: &[Cell],
    ) -> Option<(f64, usize, usize)> {
        let field = self.field(sources, start_costs);
        let reached = targets.iter().enumerate().filter_map(|(target, &cell)| {
            field[self.index(cell)].map(|(cost, source)| (cost, source, target))
        });
        reached.min_by(|a, b| a.partial_cmp(b).unwrap())
    }
}

/// A case of *Rescue*, as its rows of letters.
#[derive(Clone, Debug)]
pub struct Prison(pub Vec<Vec<u8>>);

impl Prison {
    pub fn text(&self) -> String {
        let rows: String =
            self.0.iter().map(|row| format!("{}\n", str::from_utf8(row).unwrap())).collect();
        format!("{} {}\n{rows}", self.0.len(), self.0[0].len())
    }

    pub fn terrain(&self) -> Terrain {
        let cost = |letter: &u8| match letter {
            b'#' => 0.0,
            b'x' => 2.0,
            _ => 1.0,
        };
        let costs = self.0.concat().iter().map(cost).collect();
        Terrain {
            rows: self.0.len(),
            cols: self.0[0].len(),
            costs,
            diagonals: false,
            cut_corners: false,
        }
    }

    pub fn find(&self, letter: u8) -> Vec<Cell> {
        self.terrain().cells().filter(|&(row, col)| self.0[row][col] == letter).collect()
    }

    pub fn nearest(&self) -> Option<(f64, usize, usize)> {
        self.terrain().nearest(&self.find(b'r'), &[], &self.find(b'a'))
    }
}
