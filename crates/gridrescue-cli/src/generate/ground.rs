//! Open ground, on which a search's frontier grows wide.

use super::dice::Dice;
use super::sketch::Sketch;
use super::sketch::Terrain::{Guard, Road, Wall};

/// Each cell on its own is a wall or a guard, with these chances in a hundred.
pub fn noise(rows: usize, cols: usize, walls: usize, guards: usize, dice: &mut Dice) -> Sketch {
    Sketch::new(rows, cols, |_| match dice.below(100) {
        throw if throw < walls => Wall,
        throw if throw < walls + guards => Guard,
        _ => Road,
    })
}

/// Clears 3×3 cells in the first and the last corner, so that few cases end where they start.
pub fn cleared(mut sketch: Sketch) -> Sketch {
    let Sketch { rows, cols, .. } = sketch;
    sketch.fill(0..3, 0..3, Road);
    sketch.fill(rows.saturating_sub(3)..rows, cols.saturating_sub(3)..cols, Road);
    sketch
}

/// Walls up the middle column, or the middle row if no column lies between the corners.
pub fn cut(mut sketch: Sketch) -> Sketch {
    match (sketch.rows, sketch.cols) {
        (rows, cols @ 3..) => sketch.fill(0..rows, cols / 2..cols / 2 + 1, Wall),
        (rows @ 3.., cols) => sketch.fill(rows / 2..rows / 2 + 1, 0..cols, Wall),
        _ => sketch.terrain.fill(Wall),
    }
    sketch
}

/// Noise, smoothed: in each round a cell takes the side of the majority of the 3×3 round it.
pub fn caves(rows: usize, cols: usize, dice: &mut Dice) -> Sketch {
    const ROUNDS: usize = 3;
    let around = |at: usize, end: usize| [at.saturating_sub(1), at, (at + 1).min(end - 1)];
    (0..ROUNDS).fold(noise(rows, cols, 45, 0, dice), |rough, _| {
        Sketch::new(rows, cols, |(row, col)| {
            let walls_in = |row| {
                let cells = around(col, cols).into_iter();
                cells.filter(|&col| rough.get((row, col)) == Some(Wall)).count()
            };
            let walls: usize = around(row, rows).into_iter().map(walls_in).sum();
            if walls >= 5 { Wall } else { Road }
        })
    })
}

/// Rooms of one size from 4 to 19, with a door in nine walls out of ten.
pub fn rooms(rows: usize, cols: usize, dice: &mut Dice) -> Sketch {
    let side = 4 + dice.below(16);
    let is_wall = |at: usize, end: usize| at % (side + 1) == side && at + 1 < end;
    let mut sketch =
        Sketch::new(
            rows,
            cols,
            |(row, col)| {
                if is_wall(row, rows) || is_wall(col, cols) { Wall } else { Road }
            },
        );
    for top in (0..rows).step_by(side + 1) {
        for left in (0..cols).step_by(side + 1) {
            let east = (top + dice.below(side.min(rows - top)), left + side);
            let south = (top + side, left + dice.below(side.min(cols - left)));
            for door in [east, south] {
                if dice.chance(90) {
                    sketch.set(door, Road);
                }
            }
        }
    }
    sketch
}
