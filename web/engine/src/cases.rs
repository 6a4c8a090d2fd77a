//! Judge input: read, changed by a drawing, generated, and answered.

use anyhow::{Context, Result, ensure};
use gridrescue::judge::{Case, CaseData, Problem, Reader};
use gridrescue::{Cell, ReadError, Searcher};
use gridrescue_check::cases::oracle::write_output;
use gridrescue_check::generate::family::FAMILIES;
use gridrescue_check::generate::seeded;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{problems, watch};

/// The largest case of *Rescue*. Beyond it, a cell would be less than two pixels on a phone.
const MAX_SIDE: usize = 200;
const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// A file of judge input, and the case in it that is shown.
#[derive(Serialize, Deserialize)]
pub struct Input {
    problem: String,
    text: String,
    index: usize,
}

/// A case as the editor changes it.
#[derive(Serialize, Deserialize)]
pub struct Drawing {
    floors: usize,
    rows: usize,
    cols: usize,
    cells: String,
    source: Option<Cell>,
    target: Option<Cell>,
    budget: u32,
}

impl Input {
    pub fn generate(problem: String, family: &str, size: [usize; 3], seed: u64) -> Result<Self> {
        check_size(size)?;
        let rules = problems::named(&problem)?;
        let family =
            FAMILIES.iter().find(|it| it.1 == family).context("there is no such family")?;
        let cases = Vec::from_iter(seeded::cases(family.0, &rules, size, 1, seed)?);
        Ok(Self { problem, text: written(&rules, &cases)?, index: 0 })
    }

    /// The same file, with the drawing in place of its case.
    pub fn with(self, drawing: Drawing) -> Result<Self> {
        let cases = self.cases()?;
        let mut data = Vec::from_iter(cases.iter().map(Case::to_data));
        data[self.index] = drawing.into();
        Ok(Self { text: written(cases[0].problem(), &data)?, ..self })
    }

    pub fn case(&self) -> Result<Case> {
        Ok(self.cases()?.swap_remove(self.index))
    }

    /// All that the page shows of the case.
    pub fn open(&self) -> Result<Value> {
        let cases = self.cases()?;
        let case = &cases[self.index];
        let (problem, data) = (case.problem(), case.to_data());
        let alone = written(problem, std::slice::from_ref(&data))?;
        let broken_promise = Reader::strict(alone.as_bytes(), problem).find_map(|it| match it {
            Err(ReadError::Syntax(error)) => Some(error.cause),
            _ => None,
        });
        let mut output = String::new();
        write_output(&mut output, self.index as u64 + 1, case, &mut Searcher::new())?;
        let (replay, line) = watch::picture(case)?;
        Ok(json!({
            "input": self,
            "count": cases.len(),
            "alone": alone,
            "drawing": Drawing::from(data),
            "output": output,
            "brokenPromise": broken_promise,
            "replay": replay,
            "line": line,
            "maze": watch::maze(case),
        }))
    }

    /// Every case of the file. That at `index` is among them.
    fn cases(&self) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        let mut cells = 0;
        for case in Reader::new(self.text.as_bytes(), &problems::named(&self.problem)?) {
            let case = case?;
            cells += check_size([case.floors(), case.rows(), case.cols()])?;
            // A knight's case has no rows, so a short text can hold any number of cells.
            ensure!(cells <= 25 * MAX_CELLS, "the page takes at most 1,000,000 cells in all");
            cases.push(case);
        }
        let case = cases.get(self.index).context("the input has no case")?;
        ensure!(case.rows() * case.cols() > 0, "this case has no cells");
        Ok(cases)
    }
}

/// The number of cells, if the page can show them.
fn check_size([floors, rows, cols]: [usize; 3]) -> Result<usize> {
    let cells = floors.saturating_mul(rows).saturating_mul(cols);
    ensure!(
        rows.max(cols) <= MAX_SIDE && cells <= MAX_CELLS,
        "the page takes at most {MAX_SIDE} rows, {MAX_SIDE} columns and {MAX_CELLS} cells"
    );
    Ok(cells)
}

fn written(problem: &Problem, cases: &[CaseData]) -> Result<String> {
    let mut bytes = Vec::new();
    problem.write_input(&mut bytes, cases.iter())?;
    Ok(String::from_utf8(bytes)?)
}

impl From<CaseData> for Drawing {
    fn from(CaseData { floors, rows, cols, cells, source, target, budget }: CaseData) -> Self {
        let cells = cells.into_iter().map(char::from).collect();
        Self { floors, rows, cols, cells, source, target, budget }
    }
}

impl From<Drawing> for CaseData {
    fn from(Drawing { floors, rows, cols, cells, source, target, budget }: Drawing) -> Self {
        Self { floors, rows, cols, cells: cells.into(), source, target, budget }
    }
}
