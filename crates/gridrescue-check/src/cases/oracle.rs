//! Which cases are legal, how they are written, and their answers.
//!
//! Tests are written once for all problems, as *pictures* in the letters of Rescue. The oracle
//! spells a picture in its problem's letters, and fits it to that problem's promises.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Context, Result, anyhow, ensure};
use gridrescue::judge::{Case, CaseData, CellForm, Goal, Letter, Problem, Reader, Spec, Start};
use gridrescue::{Cell, Options, Searcher};

use crate::generate::seeded::largest_size;
use crate::generate::spelling::Spelling;

/// The largest side that is tried, for a problem that sets no limit, and for any.
const DEFAULT_SIDE: usize = 200;
pub(super) const MAX_SIDE: usize = 2000;

/// The number that the problem asks for, or `None` for no route. For a table, it is a digest.
pub type Answer = Option<u64>;

pub struct Oracle {
    pub problem: Problem,
    pub(crate) spelling: Spelling,
    /// The longest side of a case, less any promised outer wall, and the most floors of that size.
    pub(crate) side: usize,
    pub(crate) floors: usize,
    /// The plainest letter for each thing in a picture.
    pub(crate) road: u8,
    pub(crate) guard: u8,
    pub(crate) wall: u8,
    pub(crate) source: u8,
    pub(crate) target: u8,
    pub(crate) hazard: Option<u8>,
    /// The cases of the sample in the problem's file, if it has one.
    pub(crate) sample: Vec<CaseData>,
    meanings: [Option<Letter>; 256],
    pub(super) searcher: RefCell<Searcher>,
}

impl Oracle {
    pub fn new(problem: Problem) -> Result<Self> {
        let cap = problem.max_side().map_or(DEFAULT_SIDE, |_| MAX_SIDE);
        let [floors, side, _] = largest_size(&problem, cap);
        ensure!(side <= MAX_SIDE, "this problem's `min-side` is past the {MAX_SIDE} that is tried");
        let side = side.saturating_sub(if problem.spec().promises.walled { 2 } else { 0 });
        ensure!(side >= 2, "this problem's `max-side` or costs leave no room for a case of 2x2");
        let spelling = Spelling::new(&problem, side * side)?;
        let Spelling { roads, guards, walls, sources, targets, hazards, .. } = &spelling;
        let [road, guard, wall, source, target] =
            [roads, guards, walls, sources, targets].map(|it| it[0]);
        let hazard = hazards.first().copied();
        let meanings = std::array::from_fn(|byte| Some(problem.spec().symbol(byte as u8)?.meaning));
        let searcher = RefCell::new(Searcher::new());
        Ok(Self {
            sample: sample(&problem)?,
            problem,
            spelling,
            side,
            floors,
            road,
            guard,
            wall,
            source,
            target,
            hazard,
            meanings,
            searcher,
        })
    }

    pub fn spec(&self) -> &Spec {
        self.problem.spec()
    }

    pub(crate) fn max_cases(&self) -> usize {
        self.spec().promises.max_cases
    }

    /// Whether a picture keeps its one source and one target where it has them.
    pub(crate) fn has_free_ends(&self) -> bool {
        self.spec().start != Start::TopLeft
            && matches!(self.spec().goal, Goal::Letter | Goal::Given)
    }

    /// How many times a language's usual limit the largest case deserves. The unit is three million
    /// states of a search, and a number is as slow to read as four letters.
    pub(crate) fn time_factor(&self) -> u32 {
        let reading = if self.spec().input.cells == CellForm::Numbers { 4 } else { 1 };
        let states = (self.floors * self.side * self.side) as u64
            * (u64::from(*self.spec().promises.budget.end()) + 1);
        (states * reading).div_ceil(3_000_000).min(10) as u32
    }

    pub(crate) fn meaning(&self, letter: u8) -> Option<Letter> {
        self.meanings[usize::from(letter)]
    }

    /// The cost to enter such a cell; `None` for a wall.
    pub(crate) fn cost(&self, letter: u8) -> Option<u64> {
        self.meaning(letter)?.cost()
    }

    pub(crate) fn is_source(&self, letter: u8) -> bool {
        matches!(self.meaning(letter), Some(Letter::Source(_)))
    }

    pub(crate) fn is_hazard(&self, letter: u8) -> bool {
        matches!(self.meaning(letter), Some(Letter::Hazard(_)))
    }

    /// Whether `letter` is a source, a target, a hazard or a key, and so no terrain.
    pub(crate) fn is_marker(&self, letter: u8) -> bool {
        matches!(
            self.meaning(letter),
            Some(Letter::Source(_) | Letter::Target(_) | Letter::Hazard(_) | Letter::Key(_))
        )
    }

    /// Whether `letter` is terrain that costs more than a road.
    pub(crate) fn is_guard(&self, letter: u8) -> bool {
        matches!(self.meaning(letter), Some(Letter::Open(_)))
            && self.meaning(letter) != self.meaning(self.road)
    }

    /// Whether `case` keeps every promise. No program is ever run on one that does not.
    pub(crate) fn is_legal(&self, case: &CaseData) -> bool {
        case.rows.max(case.cols) <= MAX_SIDE && self.problem.is_legal(case)
    }

    /// The problem's letter for one of a picture: `.x#ra` as in Rescue, and `f` for a hazard.
    pub(crate) fn spelled(&self, letter: u8) -> u8 {
        match letter {
            b'x' => self.guard,
            b'#' => self.wall,
            b'r' => self.source,
            b'a' => self.target,
            b'f' => self.hazard.unwrap_or(self.road),
            _ => self.road,
        }
    }

    /// The picture that `letter` describes, not yet fitted to the problem's promises.
    pub(crate) fn picture(
        &self,
        rows: usize,
        cols: usize,
        mut letter: impl FnMut(Cell) -> u8,
    ) -> CaseData {
        let spell = |at| self.spelled(letter((at / cols, at % cols)));
        CaseData::flat(rows, cols, (0..rows * cols).map(spell).collect())
    }

    /// The case that comes nearest to that picture.
    pub(crate) fn grid(
        &self,
        rows: usize,
        cols: usize,
        letter: impl FnMut(Cell) -> u8,
    ) -> CaseData {
        self.spelling.fitted(self.picture(rows, cols, letter))
    }

    /// Likewise, from rows with `/` between them.
    pub(crate) fn drawn(&self, picture: &str) -> CaseData {
        let rows: Vec<_> = picture.split('/').map(str::as_bytes).collect();
        self.grid(rows.len(), rows[0].len(), |(row, col)| rows[row][col])
    }

    /// The input file that holds `cases`.
    pub fn input(&self, cases: &[CaseData]) -> String {
        let mut bytes = Vec::new();
        self.problem.write_input(&mut bytes, cases.iter()).expect("legal cases can be written");
        String::from_utf8(bytes).expect("letters are ASCII")
    }

    /// The case with its own letters, to be drawn.
    pub fn case_to_draw(&self, data: &CaseData) -> Result<Case> {
        self.problem.keeping_letters().case(data).map_err(|cause| anyhow!(cause))
    }

    pub fn case(&self, data: &CaseData) -> Result<Case> {
        self.problem.case(data).map_err(|cause| anyhow!(cause))
    }

    pub(crate) fn answer(&self, case: &CaseData) -> Result<Answer> {
        let (case, searcher) = (self.case(case)?, &mut *self.searcher.borrow_mut());
        if self.spec().output.has_table() {
            let mut text = String::new();
            write_output(&mut text, 1, &case, searcher)?;
            return Ok(Some(digest(&text)));
        }
        Ok(case.answer(searcher, &Options::new())?)
    }

    /// The places on a best route, from its source on. Empty if there is no route.
    pub(crate) fn route(&self, case: &CaseData) -> Result<Vec<usize>> {
        let route = self.case(case)?.route(&mut self.searcher.borrow_mut(), &Options::new())?;
        let cells = route.into_iter().flat_map(|route| route.cells);
        Ok(cells.map(|(row, col)| row * case.cols + col).collect())
    }
}

/// Adds one right output for the `case` of this `number`, counted from 1. A table has no answer.
pub fn write_output(
    out: &mut String,
    number: u64,
    case: &Case,
    searcher: &mut Searcher,
) -> Result<Answer> {
    let (form, options) = (&case.problem().spec().output, &Options::new());
    if form.has_table() {
        form.write_table(out, &case.distances(searcher, options)?.distances, case.cols());
        return Ok(None);
    }
    let (answer, route) = match form.has_route() {
        true => case.answer_with_route(searcher, options)?,
        false => (case.answer(searcher, options)?, Vec::new()),
    };
    form.write(out, number, answer, &route);
    Ok(answer)
}

/// One number for all the numbers of a printed table.
pub(crate) fn digest(table: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    table
        .split(|it: char| it.is_whitespace() || "[],".contains(it))
        .filter(|it| !it.is_empty())
        .for_each(|it| it.hash(&mut hasher));
    hasher.finish()
}

fn sample(problem: &Problem) -> Result<Vec<CaseData>> {
    let Some(text) = &problem.spec().sample else { return Ok(Vec::new()) };
    let cases =
        Reader::strict(text.as_bytes(), &problem.keeping_letters()).map(|case| Ok(case?.to_data()));
    let cases: Result<_> = cases.collect();
    cases.context("this problem's `sample` is not a legal input: mend it, or leave it out")
}
