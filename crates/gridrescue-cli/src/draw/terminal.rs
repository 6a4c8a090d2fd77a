//! Draws a scene as text. Letters and marks say everything; colour only repeats it.

use std::collections::HashMap;
use std::fmt::Write;

use anstyle::{Ansi256Color, AnsiColor, Style};
use anyhow::Result;
use gridrescue::judge::{Case, Problem, Rule};
use gridrescue::{Cell, Options};

use super::caption::{Caption, number};
use super::cast::{Cast, Kind};
use super::scene::{Question, Scene, Shade, View};

const ROUTE: Style = AnsiColor::Yellow.on_default().bold();
/// Backgrounds from the 256-colour cube, all light enough for black text.
const NEAR_TO_FAR: [u8; 10] = [230, 229, 193, 157, 115, 79, 74, 68, 104, 98];
const TERRITORIES: [u8; 7] = [117, 222, 115, 218, 230, 147, 216];
/// By the step's change of row, then of column.
const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', '·', '→'], ['↙', '↓', '↘']];

/// A case with its best route and the sum. Print it through `anstream`, which drops the colours
/// where they are not wanted.
pub fn draw_case(case: &Case, problem: &Problem) -> Result<String> {
    let (grid, sources, targets) = (&case.grid(), &case.sources(), &case.targets());
    let fire = (problem.rule() == Rule::Fire).then_some(case);
    let (options, cast) = (Options::new(), Cast::new(problem.letters(), fire.is_some()));
    Ok(draw(&Scene::new(Question { grid, sources, targets, options, cast, fire }, View::Route)?))
}

/// The grid, a legend and the caption, to fit the terminal.
pub fn draw(scene: &Scene<'_>) -> String {
    let width = terminal_width();
    let sketch = Sketch::new(scene, width);
    let mut text = String::new();
    for row in (0..scene.rows()).step_by(sketch.block.0) {
        let cols = (0..scene.cols()).step_by(sketch.block.1);
        write_line(&mut text, cols.map(|col| sketch.styled(sketch.spokesman((row, col)))));
    }
    let mut used = 0;
    for (style, mark, name) in sketch.legend() {
        let length = mark.chars().count() + 1 + name.chars().count();
        let fits = used > 0 && used + 3 + length <= width;
        used = if fits { used + 3 + length } else { length };
        let _ = write!(text, "{}{style}{mark}{style:#} {name}", if fits { "   " } else { "\n" });
    }
    if sketch.block != (1, 1) {
        let (rows, cols) = sketch.block;
        let _ =
            write!(text, "\nScaled: a character is {rows}x{cols} cells. -o FILE.png shows all.");
    }
    let (Caption { headline, story }, bold) = (Caption::of(scene), Style::new().bold());
    format!("{text}\n{story}\n{bold}{headline}{bold:#}\n")
}

fn terminal_width() -> usize {
    let asked = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured =
        || terminal_size::terminal_size_of(std::io::stdout()).map(|size| size.0.0.into());
    asked.filter(|&columns| columns > 0).or_else(measured).unwrap_or(80)
}

/// Adds a line, with one escape code for each run of a style and no blanks at its end.
fn write_line(text: &mut String, pieces: impl Iterator<Item = (Style, String)>) {
    let mut current = Style::new();
    for (style, piece) in pieces {
        if style != current {
            let _ = write!(text, "{current:#}{style}");
            current = style;
        }
        text.push_str(&piece);
    }
    if current.get_bg_color().is_none() {
        text.truncate(text.trim_end_matches(' ').len());
    }
    let _ = writeln!(text, "{current:#}");
}

/// A scene, fitted to a width.
struct Sketch<'a> {
    scene: &'a Scene<'a>,
    /// For each cell of the route, its place on it.
    places: HashMap<Cell, usize>,
    /// The characters that a cell gets. With more than two, it shows its number in full.
    cell_width: usize,
    /// The rows and columns that one character stands for.
    block: (usize, usize),
}

impl<'a> Sketch<'a> {
    fn new(scene: &'a Scene<'a>, width: usize) -> Self {
        // A number has a blank and perhaps a letter before it.
        let wanted = match scene.view {
            View::Route => 2,
            View::Distances => format!("{:.0}", scene.farthest).len() + 2,
            View::Territories => scene.question.sources.len().to_string().len() + 2,
        };
        let cell_width = [wanted, 2].into_iter().find(|each| each * scene.cols() <= width);
        // A character is twice as tall as it is wide.
        let across = scene.cols().div_ceil(width);
        let block = if across > 1 { (2 * across, across) } else { (1, 1) };
        let places = scene.route_cells().iter().copied().zip(0..).collect();
        Self { scene, places, cell_width: cell_width.unwrap_or(1), block }
    }

    /// The cell that speaks for the block at `corner`: the route, else an end, else the crowd.
    fn spokesman(&self, corner: Cell) -> Cell {
        let Self { scene, block, .. } = *self;
        let cols = corner.1..scene.cols().min(corner.1 + block.1);
        let rows = corner.0..scene.rows().min(corner.0 + block.0);
        let cells = rows.flat_map(|row| cols.clone().map(move |col| (row, col)));
        let walls = cells.clone().filter(|&cell| scene.kind(cell).is_wall()).count();
        let is_walled = 3 * walls >= 2 * cells.clone().count();
        let rank = |&cell: &Cell| {
            let (kind, place) = (scene.kind(cell), self.places.get(&cell));
            let is_end = kind.is_source() || kind.is_target();
            let is_shaded = scene.shade(cell) != Shade::Bare;
            (is_end && place.is_some(), place, is_end, kind.is_wall() == is_walled, is_shaded)
        };
        cells.max_by_key(rank).unwrap_or(corner)
    }

    fn styled(&self, cell: Cell) -> (Style, String) {
        let (kind, shade) = (self.scene.kind(cell), self.scene.shade(cell));
        let is_end = kind.is_source() || kind.is_target();
        let is_on_route = self.places.contains_key(&cell);
        let style = match self.background(shade) {
            Some(style) if is_on_route || is_end => style.bold().underline(),
            Some(style) => style,
            None if is_on_route && !is_end => ROUTE,
            None if kind.is_plain() => shade_style(shade),
            None => kind_style(kind),
        };
        let width = self.cell_width;
        if width > 2 {
            let letter = if is_end { kind.letter.to_string() } else { String::new() };
            let text = match shade {
                Shade::Distance(distance) => format!("{letter}{distance:.0}"),
                Shade::Territory(source) => format!("{letter}{source}"),
                _ if kind.is_wall() => kind.letter.to_string().repeat(width - 1),
                _ => kind.letter.to_string(),
            };
            return (style, format!("{text:>width$}"));
        }
        let (arrow, filler) = (self.arrow(cell), self.mark(shade));
        let mark = arrow.or(filler);
        let keeps_letter = is_end || (width == 2 && !kind.is_plain());
        let pair = match mark {
            Some(mark) if keeps_letter => [kind.letter, mark],
            Some(mark) if arrow.is_none() && self.scene.view == View::Route => [mark, mark],
            _ => [mark.unwrap_or(kind.letter), ' '],
        };
        (style, pair[..width].iter().collect())
    }

    /// The way on from a cell of the route.
    fn arrow(&self, cell: Cell) -> Option<char> {
        let place = *self.places.get(&cell)?;
        let step_to =
            |next: &Cell| (next.0 as isize - cell.0 as isize, next.1 as isize - cell.1 as isize);
        let step = self.scene.route_cells().get(place + 1).map(step_to).or(self.scene.way_out());
        step.map(|(down, right)| ARROWS[(down + 1) as usize][(right + 1) as usize])
    }

    fn mark(&self, shade: Shade) -> Option<char> {
        match shade {
            Shade::Bare => None,
            Shade::Reached => Some('░'),
            Shade::Burnt => Some('▒'),
            Shade::Distance(distance) => char::from_digit(self.tenth(distance) as u32, 10),
            Shade::Territory(source) => char::from_digit((source % 10) as u32, 10),
        }
    }

    fn background(&self, shade: Shade) -> Option<Style> {
        let color = match shade {
            Shade::Distance(distance) => NEAR_TO_FAR[self.tenth(distance)],
            Shade::Territory(source) => TERRITORIES[source % TERRITORIES.len()],
            _ => return None,
        };
        Some(Ansi256Color(16).on(Ansi256Color(color)))
    }

    fn tenth(&self, distance: f64) -> usize {
        ((10.0 * distance / self.scene.farthest) as usize).min(9)
    }

    /// Each entry's style, mark and meaning.
    fn legend(&self) -> Vec<(Style, String, String)> {
        let Self { scene, cell_width, .. } = *self;
        let kinds = scene.kinds().map(|it| (kind_style(it), it.letter.into(), it.name.clone()));
        let mut entries: Vec<_> = kinds.collect();
        if scene.route_cells().len() > 1 && cell_width <= 2 {
            entries.push((ROUTE, "→".into(), "route".into()));
        }
        for (shade, name) in scene.named_shades() {
            entries.push((shade_style(shade), self.mark(shade).into_iter().collect(), name));
        }
        let unit = match scene.view {
            View::Route => return entries,
            View::Distances if cell_width <= 2 => {
                format!(", in tenths of {}", number(scene.farthest))
            }
            View::Territories if cell_width <= 2 => ", last digit".into(),
            _ => String::new(),
        };
        entries.push((Style::new(), "0-9".into(), scene.measure() + &unit));
        entries
    }
}

fn kind_style(kind: &Kind) -> Style {
    match kind {
        _ if kind.is_source() => AnsiColor::Cyan.on_default().bold().invert(),
        _ if kind.is_target() => AnsiColor::Magenta.on_default().bold().invert(),
        _ if kind.is_wall() => Style::new(),
        _ if kind.is_plain() => Style::new().dimmed(),
        _ => AnsiColor::Red.on_default(),
    }
}

fn shade_style(shade: Shade) -> Style {
    match shade {
        Shade::Reached => AnsiColor::Cyan.on_default(),
        Shade::Burnt => AnsiColor::Red.on_default(),
        _ => Style::new().dimmed(),
    }
}
