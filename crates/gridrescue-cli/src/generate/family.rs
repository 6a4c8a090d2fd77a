//! The families of cases, and the recipe for each.

use super::dice::Dice;
use super::sketch::{Sketch, Terrain};
use super::{corridors, ground};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Family {
    /// 20% walls, 10% guards; Angel and 3 friends anywhere
    Random,
    /// The same terrain; Angel and one friend in opposite corners
    Far,
    /// 5% walls, 50% guards; opposite corners
    Guards,
    /// `far`, cut in two by a column of wall: no route
    Sealed,
    /// A perfect depth-first maze, one cell wide, with 10% guards; opposite corners
    Maze,
    /// Roads alone; opposite corners
    Open,
    /// `random`, with a friend in every hundred cells
    Crowd,
    /// 38% walls, at which the ground barely holds together; opposite corners
    Rubble,
    /// Rounded caverns; Angel and one friend anywhere
    Caves,
    /// Square rooms joined by doors; opposite corners
    Rooms,
    /// `maze` with some of its walls knocked through
    Loops,
    /// `maze` with corridors 3 to 8 cells wide
    Halls,
    /// One corridor that winds from a corner to the middle
    Spiral,
    /// One corridor that runs to and fro along the rows
    Snake,
    /// `snake` along the columns
    Columns,
    /// `snake` with a guard on every cell
    Gauntlet,
    /// `snake` 3 to 8 cells wide, with 10% guards
    Slalom,
    /// One row, from which a dead end runs down every other column
    Comb,
}

impl Family {
    /// A case of at least two cells.
    pub(super) fn sketch(self, rows: usize, cols: usize, dice: &mut Dice) -> Sketch {
        let wide = |dice: &mut Dice| 3 + dice.below(6);
        let sketch = match self {
            Self::Random => ground::noise(rows, cols, 20, 10, dice).scattered(3, dice),
            Self::Far => ground::cleared(ground::noise(rows, cols, 20, 10, dice)),
            Self::Guards => ground::noise(rows, cols, 5, 50, dice),
            Self::Sealed => ground::cut(ground::cleared(ground::noise(rows, cols, 20, 10, dice))),
            Self::Maze => corridors::maze(rows, cols, 1, 0, dice).guarded(10, dice),
            Self::Open => Sketch::new(rows, cols, |_| Terrain::Road),
            Self::Crowd => {
                ground::noise(rows, cols, 20, 10, dice).scattered((rows * cols / 100).max(4), dice)
            }
            Self::Rubble => ground::cleared(ground::noise(rows, cols, 38, 10, dice)),
            Self::Caves => ground::caves(rows, cols, dice).guarded(10, dice).scattered(1, dice),
            Self::Rooms => ground::rooms(rows, cols, dice).guarded(10, dice),
            Self::Loops => corridors::maze(rows, cols, 1, 10, dice).guarded(10, dice),
            Self::Halls => corridors::maze(rows, cols, wide(dice), 0, dice).guarded(10, dice),
            Self::Spiral => corridors::spiral(rows, cols),
            Self::Snake => corridors::snake(rows, cols, 1),
            Self::Columns => corridors::columns(rows, cols),
            Self::Gauntlet => corridors::snake(rows, cols, 1).guarded(100, dice),
            Self::Slalom => corridors::snake(rows, cols, wide(dice)).guarded(10, dice),
            Self::Comb => corridors::comb(rows, cols).guarded(10, dice),
        };
        sketch.mirrored(dice)
    }
}
