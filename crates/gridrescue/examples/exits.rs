//! The nearest exit for everyone in a building, from one search.
//!
//! The exits are the sources of a field. Each person reads their exit off it, and walks its route
//! backwards.

use gridrescue::{Cell, Error, Grid};

/// `A` and `B` are exits, `p` is a person, and `%` is smoke.
const PLAN: &str = "
    #######################
    A.....#...p...#....p..#
    #..p..#.......#.......#
    #.....###.#####.#######
    #..%%%%%%%p...........#
    ####.#####.######.###.#
    #p......#.....p.#..p#.B
    #######################";

const LEGEND: [(char, u8); 6] = [('#', 0), ('.', 1), ('%', 4), ('p', 1), ('A', 1), ('B', 1)];

fn main() -> Result<(), Error> {
    let building = Grid::from_text(PLAN, &LEGEND)?;
    let field = building.field(&[find('A'), find('B')].concat())?;

    for person in find('p') {
        let Some(route) = field.route_to(person) else {
            println!("{person:?} is trapped");
            continue;
        };
        // A step costs the cell that it enters. Walked backwards, a route enters the exit in place
        // of the person's cell; both cost 1 here, so the time is the same.
        let (exit, time) = (['A', 'B'][route.source], route.cost);
        let first_step = route.cells[route.cells.len() - 2];
        println!("{person:?} goes by {first_step:?} to exit {exit}, in {time} s");
    }

    println!("\nThe exit that serves each cell:");
    for row in field.sources().chunks(field.cols()) {
        let letter = |&source: &i32| usize::try_from(source).map_or('#', |exit| ['a', 'b'][exit]);
        println!("{}", row.iter().map(letter).collect::<String>());
    }
    Ok(())
}

/// The cells of the plan that hold `letter`.
fn find(letter: char) -> Vec<Cell> {
    let rows = PLAN.split_whitespace().enumerate();
    rows.flat_map(|(row, text)| text.match_indices(letter).map(move |(col, _)| (row, col)))
        .collect()
}
