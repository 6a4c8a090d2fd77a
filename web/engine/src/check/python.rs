//! `rescue check` for a Python program, which the page's worker runs.

use std::time::Duration;

use anyhow::{Result, anyhow};
use gridrescue::judge::{Problem, Spec};
use gridrescue_check::examine::{Checker, Judgement};
use gridrescue_check::leetcode::{self, Function};
use gridrescue_check::program::{Ending, Limits, Program, Run};
use gridrescue_check::{Advice, Repeats, Verdict};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// What the command allows Python.
const TIME_LIMIT: Duration = Duration::from_secs(10);

#[wasm_bindgen]
extern "C" {
    /// The worker's side of a check.
    #[wasm_bindgen(typescript_type = "{
        run(script: string, input: string, seconds: number, bytes: number, files: boolean): string;
        stage(words: string): void;
    }")]
    pub type Host;

    /// Runs `script` within the limits, and gives a [`HostRun`] as JSON. With `files`, any file
    /// that it opens stands for its input or its output.
    #[wasm_bindgen(method, catch)]
    fn run(
        this: &Host,
        script: &str,
        input: &str,
        seconds: f64,
        bytes: f64,
        files: bool,
    ) -> Result<String, JsValue>;

    #[wasm_bindgen(method)]
    fn stage(this: &Host, words: &str);
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct HostRun {
    /// "normal", a limit that it broke, or words for how it failed.
    ending: String,
    output: String,
    errors: String,
    written: String,
    has_read: bool,
    seconds: f64,
}

struct Python<'a> {
    host: &'a Host,
    script: String,
    has_driver: bool,
}

impl Python<'_> {
    /// With the run comes what it wrote to files.
    fn ask(&self, input: &str, limits: Limits, files: bool) -> Result<(Run, Vec<String>)> {
        let (seconds, bytes) = (limits.time.as_secs_f64(), limits.output as f64);
        let json = self.host.run(&self.script, input, seconds, bytes, files);
        let HostRun { ending, output, errors, written, has_read, seconds } =
            serde_json::from_str(&json.map_err(|_| anyhow!("Python has stopped"))?)?;
        let ending = match ending.as_str() {
            "normal" => Ending::Normal,
            "time" => Ending::OutOfTime,
            "memory" => Ending::OutOfMemory,
            "output" => Ending::Flooded,
            _ => Ending::Failed(ending),
        };
        let time = Duration::try_from_secs_f64(seconds)?;
        Ok((Run { ending, output, errors, has_read, time, ..Run::default() }, vec![written]))
    }
}

impl Program for Python<'_> {
    fn run(&self, input: &str, limits: Limits) -> Result<Run> {
        Ok(self.ask(input, limits, false)?.0)
    }

    fn time_limit(&self) -> Duration {
        TIME_LIMIT
    }

    fn loops_over_cases(&self) -> bool {
        self.has_driver
    }

    fn run_with_files(&self, input: &str, limits: Limits) -> Result<Option<(Run, Vec<String>)>> {
        self.ask(input, limits, true).map(Some)
    }
}

/// The report on `source`, which must compile.
#[wasm_bindgen(js_name = checkPython)]
pub fn check_python(problem: &str, source: &str, host: &Host) -> Result<String, JsError> {
    super::to_js(check(problem, source, host))
}

fn check(problem: &str, source: &str, host: &Host) -> Result<Value> {
    let oracle = super::oracle(problem)?;
    let driver = Function::of(oracle.spec(), source).map(|it| it.python(source, "solution.py"));
    let python = Python {
        host,
        has_driver: driver.is_some(),
        script: driver.unwrap_or_else(|| source.into()),
    };
    let judgement = Checker::new(&oracle, None).examine(&python, &|words| host.stage(words))?;
    let mut report = report(&judgement, oracle.spec().output.has_route());
    report["otherProblem"] = json!(other_problem(&judgement, oracle.spec(), source));
    Ok(report)
}

/// The problem that a failing program seems to be for, by its diagnosis or the name of its method.
fn other_problem(judgement: &Judgement, own: &Spec, source: &str) -> Option<&'static str> {
    let advice = judgement.failure.as_ref()?.diagnosis.advice.as_ref();
    let is_advised =
        |name: &&str| advice.is_some_and(|it| it.cure.contains(&format!("`--problem {name}`")));
    let by_method = || leetcode::problem_of(source).filter(|_| !leetcode::is_for(own, source));
    Problem::built_in_names().find(is_advised).or_else(by_method)
}

fn report(Judgement { limit, coverage, failure, warnings }: &Judgement, has_route: bool) -> Value {
    let Some(failure) = failure else {
        let timing =
            json!({ "slowest": coverage.slowest.as_secs_f64(), "limit": limit.as_secs_f64() });
        return json!({
            "verdict": "AC",
            "passed": coverage.cases,
            "skipped": coverage.skipped,
            "timing": timing,
            "warnings": warnings,
        });
    };
    let (trial, diagnosis) = (&failure.trial, &failure.diagnosis);
    let advice = |Advice { name, cause, cure }: &Advice| json!({ "name": name, "cause": cause, "cure": cure });
    json!({
        "verdict": trial.verdict.names().0,
        "symptom": failure.symptom(*limit),
        "evidence": {
            "input": failure.input,
            "index": trial.grade.wrong_cases.first().unwrap_or(&0),
            "expected": trial.expected,
            "hasRoute": has_route,
            "actual": trial.run.output,
        },
        "errors": (trial.verdict == Verdict::RuntimeError).then_some(&trial.run.errors),
        "advice": diagnosis.advice.as_ref().map(advice),
        "isUnnamed": diagnosis.advice.is_none() && diagnosis.slow.is_none(),
        "isUnsteady": failure.repeats != Repeats::Exactly,
        "warnings": warnings,
    })
}
