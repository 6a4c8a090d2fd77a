//! For a program in any other language: tests to download, and the grading of its outputs.
//!
//! The cases are those of `rescue gen --pack`, smallest first, in as few files as the problem
//! allows. So the first wrong answer belongs to the smallest case that is wrong.

use std::collections::BTreeMap;

use anyhow::Result;
use gridrescue::judge::CaseData;
use gridrescue_check::Expected;
use gridrescue_check::cases::oracle::Oracle;
use gridrescue_check::cases::pack;
use gridrescue_check::leetcode::Function;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Tests {
    oracle: Oracle,
    files: Vec<Vec<CaseData>>,
}

#[wasm_bindgen]
impl Tests {
    #[wasm_bindgen(constructor)]
    pub fn new(problem: &str) -> Result<Self, JsError> {
        Self::of(problem).map_err(|error| JsError::new(&format!("{error:#}")))
    }

    /// The name and text of each input file, and for LeetCode the files that call a `class Solution`.
    pub fn download(&self) -> Result<String, JsError> {
        let named = |file| (self.name(file), self.oracle.input(&self.files[file]));
        let inputs: BTreeMap<_, _> = (0..self.files.len()).map(named).collect();
        super::to_js(Ok(json!({ "inputs": inputs, "drivers": self.drivers() })))
    }

    /// The report on one output for each file, as a JSON list with `null` for those not given.
    #[wasm_bindgen(js_name = gradeEach)]
    pub fn grade_each(&self, outputs: &str) -> Result<String, JsError> {
        super::to_js(self.report(&serde_json::from_str::<Vec<_>>(outputs)?))
    }

    /// The report on all the outputs in a row.
    #[wasm_bindgen(js_name = gradeJoined)]
    pub fn grade_joined(&self, text: &str) -> Result<String, JsError> {
        super::to_js(self.split(text).and_then(|outputs| self.report(&outputs)))
    }
}

impl Tests {
    fn of(problem: &str) -> Result<Self> {
        let oracle = super::oracle(problem)?;
        let mut cases = Vec::new();
        for case in pack::inputs(&oracle).into_iter().flat_map(|(_, cases)| cases) {
            cases.extend((!cases.contains(&case)).then_some(case));
        }
        cases.sort_by_key(|case| case.cells.len());
        let spec = oracle.spec();
        let most = if spec.input.function.is_some() { usize::MAX } else { spec.promises.max_cases };
        Ok(Self { files: cases.chunks(most).map(Vec::from).collect(), oracle })
    }

    fn name(&self, file: usize) -> String {
        if self.files.len() == 1 { "tests.in".into() } else { format!("{:03}.in", file + 1) }
    }

    fn drivers(&self) -> Value {
        let Some(function) = Function::of(self.oracle.spec(), "class Solution") else {
            return json!({});
        };
        let ([header, main], [imports, driver]) = (function.cpp(), function.java(""));
        json!({
            "main.cpp": format!("{header}\n#include \"solution.cpp\"\n{main}"),
            "LeetCodeDriver.java": driver,
            "Solution.java": format!("{imports}\n\n// Paste your class Solution here.\n"),
        })
    }

    /// Gives each file as many lines of `text` as its right output has, and the last file the rest.
    fn split(&self, text: &str) -> Result<Vec<Option<String>>> {
        let (mut rest, mut outputs) = (text, Vec::new());
        for cases in &self.files[..self.files.len() - 1] {
            let count = Expected::of(&self.oracle, cases)?.text.trim_end().lines().count();
            let length = rest.split_inclusive('\n').take(count).map(str::len).sum();
            outputs.push(Some(rest[..length].into()));
            rest = rest[length..].trim_start();
        }
        outputs.push(Some(rest.into()));
        Ok(outputs)
    }

    fn report(&self, outputs: &[Option<String>]) -> Result<Value> {
        let mut passed = 0;
        for (file, (cases, output)) in self.files.iter().zip(outputs).enumerate() {
            let Some(output) = output else { continue };
            let grade = Expected::of(&self.oracle, cases)?.grade(output);
            if !grade.is_right() {
                let case = grade.wrong_cases.first().copied().unwrap_or(cases.len() - 1);
                return Ok(json!({
                    "verdict": "WA",
                    "place": { "file": self.name(file), "case": case, "cases": cases.len() },
                    "symptom": grade.reason.map(|it| format!("The output is wrong: {it}.")),
                    "evidence": self.evidence(&cases[..=case], output, grade.wrong_cases.is_empty())?,
                }));
            }
            passed += cases.len();
        }
        let total: usize = self.files.iter().map(Vec::len).sum();
        Ok(json!({ "verdict": "AC", "passed": passed, "missing": total - passed }))
    }

    /// The last of `cases`, with its part of the right output and of `output`. The others are right.
    fn evidence(&self, cases: &[CaseData], output: &str, has_more: bool) -> Result<Value> {
        let (earlier, last) = cases.split_at(cases.len() - 1);
        let before = Expected::of(&self.oracle, earlier)?.text;
        let expected = Expected::of(&self.oracle, cases)?.text.split_off(before.len());
        // Routes are verified with no regard to blank lines.
        let has_route = self.oracle.spec().output.has_route();
        let counts = |line: &&str| !has_route || !line.trim().is_empty();
        let length = if has_more { usize::MAX } else { expected.lines().count() };
        let actual = output.lines().filter(counts).skip(before.lines().filter(counts).count());
        Ok(json!({
            "input": self.oracle.input(last),
            "index": 0,
            "expected": expected,
            "hasRoute": has_route,
            "actual": Vec::from_iter(actual.take(length)).join("\n"),
        }))
    }
}
