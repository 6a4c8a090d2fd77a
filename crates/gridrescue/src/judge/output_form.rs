//! How an answer is printed, and how a printed one is read back.

use std::fmt::Write;

use crate::terrain::shape::Cell;

/// The letters of a printed route, with the rows and columns that each moves by.
pub(super) const DIRECTIONS: [(char, (isize, isize)); 4] =
    [('U', (-1, 0)), ('D', (1, 0)), ('L', (0, -1)), ('R', (0, 1))];

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Case,
    Answer,
    Route,
    Table,
}

/// The lines that a judge expects for a case.
#[derive(Clone, Debug)]
pub struct OutputForm {
    with_route: Vec<Vec<Part>>,
    without_route: Vec<Part>,
    /// Whether a printed route need not be a best one.
    pub any_route: bool,
    /// Whether a table is written in JSON.
    pub is_json: bool,
}

/// What a program printed for one case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Printed {
    /// `None` for the no-route line, and `Some(0)` where the problem asks for no number.
    pub answer: Option<u64>,
    /// The route's letters, if the problem asks for them.
    pub moves: String,
}

impl OutputForm {
    /// The number alone, or else `no_route` just as it stands.
    pub(super) fn bare(no_route: &str) -> Self {
        let without_route = vec![Part::Text(no_route.into())];
        Self {
            with_route: vec![vec![Part::Answer]],
            without_route,
            any_route: false,
            is_json: false,
        }
    }

    /// The form that the keys `output` and `no-route` describe, or what is wrong with them.
    pub(super) fn parse(output: &str, no_route: &str) -> Result<Self, String> {
        if output.trim().is_empty() || output.contains(|c: char| c.is_control() && c != '\n') {
            return Err("`output` must be one or more lines of plain text".into());
        }
        let lines = output.strip_suffix('\n').unwrap_or(output).split('\n');
        let form = Self {
            with_route: lines.map(parse_line).collect::<Result<_, _>>()?,
            without_route: parse_line(no_route)?,
            any_route: false,
            is_json: false,
        };
        if form.has_table() && form.with_route != [[Part::Table]] {
            return Err("`{table}` must be the whole `output`".into());
        }
        if form.has_table() && !matches!(form.without_route[..], [Part::Text(_)]) {
            return Err(
                "with `{table}`, `no-route` is the plain text for a cell that is not reached"
                    .into(),
            );
        }
        let line_of = |part| form.with_route.iter().position(|line| line.contains(&part));
        if let Some(route) = line_of(Part::Route)
            && (form.with_route[route].len() > 1
                || line_of(Part::Answer).is_none_or(|at| at > route))
        {
            return Err("`{route}` needs a line of its own, after `{answer}`".into());
        }
        if form
            .without_route
            .iter()
            .any(|part| matches!(part, Part::Answer | Part::Route | Part::Table))
        {
            return Err("`no-route` can have `{case}`, but no `{answer}` or `{route}`".into());
        }
        Ok(form)
    }

    /// Whether the route is printed.
    pub fn has_route(&self) -> bool {
        self.with_route.iter().flatten().any(|part| *part == Part::Route)
    }

    /// Whether each cell's distance is printed.
    pub fn has_table(&self) -> bool {
        self.with_route.iter().flatten().any(|part| *part == Part::Table)
    }

    /// Adds the `distances` of a case with so many columns. The no-route line stands for a cell that has none.
    pub fn write_table(&self, out: &mut String, distances: &[f64], cols: usize) {
        let [start, gap, between_rows, end] =
            if self.is_json { ["[[", ",", "],[", "]]\n"] } else { ["", " ", "\n", "\n"] };
        let unreached = if let [Part::Text(text)] = &self.without_route[..] { text } else { "" };
        for (index, &distance) in distances.iter().enumerate() {
            out.push_str(if index == 0 {
                start
            } else if index % cols == 0 {
                between_rows
            } else {
                gap
            });
            match distance.is_finite() {
                true => out.push_str(itoa::Buffer::new().format(distance as u64)),
                false => out.push_str(unreached),
            }
        }
        out.push_str(end);
    }

    /// Whether the number is printed, and not only whether there is a route.
    pub fn has_answer(&self) -> bool {
        self.with_route.iter().flatten().any(|part| *part == Part::Answer)
    }

    /// Adds the lines for the `case` of this number, counted from 1.
    pub fn write(&self, out: &mut String, case: u64, answer: Option<u64>, route: &[Cell]) {
        // A file of tiny cases spends a few percent of its time here.
        if let (Some(answer), [line]) = (answer, &self.with_route[..])
            && let [Part::Answer] = line[..]
        {
            out.push_str(itoa::Buffer::new().format(answer));
            return out.push('\n');
        }
        let lines = match answer {
            Some(_) => &self.with_route[..],
            None => std::slice::from_ref(&self.without_route),
        };
        for line in lines {
            for part in line {
                match part {
                    Part::Text(text) => out.push_str(text),
                    Part::Case => out.push_str(itoa::Buffer::new().format(case)),
                    Part::Answer | Part::Table => {
                        out.push_str(itoa::Buffer::new().format(answer.unwrap_or(0)))
                    }
                    Part::Route => out.extend(route.windows(2).map(direction)),
                }
            }
            out.push('\n');
        }
    }

    /// Takes the lines of one case from `lines`, which are trimmed and not blank.
    pub fn read<'a>(
        &self,
        case: u64,
        lines: &mut impl Iterator<Item = &'a str>,
    ) -> Result<Printed, String> {
        let mut printed = Printed { answer: Some(0), moves: String::new() };
        let is_blank = |part: &Part| matches!(part, Part::Text(text) if text.trim().is_empty());
        let forms = self.with_route.iter().filter(|form| !form.iter().all(is_blank));
        for (index, form) in forms.enumerate() {
            // A route of no moves is a blank line.
            if form[..] == [Part::Route] && printed.answer == Some(0) {
                continue;
            }
            let due = || describe(form, case);
            let line = lines.next().ok_or_else(|| format!("the output ends before {}", due()))?;
            if index == 0 && read_line(&self.without_route, case, line, &mut printed).is_some() {
                return Ok(Printed::default());
            }
            read_line(form, case, line, &mut printed).ok_or_else(|| match index {
                0 => format!("expected {} or {}", due(), describe(&self.without_route, case)),
                _ => format!("expected {}", due()),
            })?;
        }
        Ok(printed)
    }
}

fn parse_line(mut line: &str) -> Result<Vec<Part>, String> {
    let mut parts = Vec::new();
    while let Some((text, rest)) = line.split_once('{') {
        parts.extend((!text.is_empty()).then(|| Part::Text(text.into())));
        let (part, rest) = match rest.split_once('}') {
            Some(("case", rest)) => (Part::Case, rest),
            Some(("answer", rest)) => (Part::Answer, rest),
            Some(("route", rest)) => (Part::Route, rest),
            Some(("table", rest)) => (Part::Table, rest),
            _ => return Err("a `{` must begin `{answer}`, `{case}`, `{route}` or `{table}`".into()),
        };
        parts.push(part);
        line = rest;
    }
    parts.extend((!line.is_empty()).then(|| Part::Text(line.into())));
    Ok(parts)
}

fn direction(step: &[Cell]) -> char {
    let by =
        (step[1].0.wrapping_sub(step[0].0) as isize, step[1].1.wrapping_sub(step[0].1) as isize);
    DIRECTIONS.iter().find(|known| known.1 == by).map_or('?', |known| known.0)
}

/// Fills in `printed` if `line` has this form.
fn read_line(form: &[Part], case: u64, mut line: &str, printed: &mut Printed) -> Option<()> {
    for (index, part) in form.iter().enumerate() {
        line = match part {
            Part::Text(text) => {
                let text = if index == 0 { text.trim_start() } else { text };
                line.strip_prefix(if index + 1 == form.len() { text.trim_end() } else { text })?
            }
            Part::Case => line.strip_prefix(itoa::Buffer::new().format(case))?,
            Part::Answer => {
                let len = line.bytes().take_while(u8::is_ascii_digit).count();
                let answer = line[..len].parse().ok()?;
                printed.answer = Some(answer);
                // A judge compares text, so 007 is not 7.
                line.strip_prefix(itoa::Buffer::new().format(answer))?
            }
            Part::Table => return None,
            Part::Route => {
                printed.moves = line.into();
                ""
            }
        };
    }
    line.is_empty().then_some(())
}

fn describe(form: &[Part], case: u64) -> String {
    match form {
        [Part::Answer] => return "a number".into(),
        [Part::Route] => return "the route".into(),
        _ => {}
    }
    let mut text = String::new();
    for part in form {
        let _ = match part {
            Part::Text(words) => write!(text, "{words}"),
            Part::Case => write!(text, "{case}"),
            Part::Answer | Part::Route | Part::Table => write!(text, "N"),
        };
    }
    format!("`{text}`")
}
