//! Solves cases, and writes their answers in the form asked for.

use std::fmt::Write;

use anyhow::Result;
use gridrescue::judge::Case;
use gridrescue::{Options, Searcher};

use crate::text::{JsonCells, OrNull, PlainCells};

/// How to search, and what to print.
pub struct Form<'a> {
    pub options: Options<'a>,
    pub no_route: &'a str,
    pub route: bool,
    pub json: bool,
    pub stats: bool,
}

/// One thread's searcher, and the text that it has yet to print.
pub struct Answers<'a> {
    form: &'a Form<'a>,
    searcher: Searcher,
    pub results: String,
    pub stats: String,
}

impl<'a> Answers<'a> {
    pub fn new(form: &'a Form<'a>) -> Self {
        let searcher = if form.stats { Searcher::recording(0) } else { Searcher::new() };
        Self { form, searcher, results: String::new(), stats: String::new() }
    }

    /// Adds the answer to `case`, whose `number` counts from 1.
    pub fn add(&mut self, number: u64, case: &Case) -> Result<()> {
        let Self { form, searcher, results, stats } = self;
        let (cost, route) = if form.route {
            let route = case.route(searcher, &form.options)?;
            (route.as_ref().map(|route| route.cost as u64), route.map(|route| route.cells))
        } else {
            (case.answer(searcher, &form.options)?, None)
        };

        if form.json {
            write!(results, r#"{{"case": {number}, "cost": {}"#, OrNull(cost))?;
            if form.route {
                write!(results, r#", "route": {}"#, OrNull(route.as_deref().map(JsonCells)))?;
            }
            results.push_str("}\n");
        } else {
            match cost {
                Some(cost) => results.push_str(itoa::Buffer::new().format(cost)),
                None => results.push_str(form.no_route),
            }
            results.push('\n');
            if let Some(cells) = &route {
                writeln!(results, "{}", PlainCells(cells))?;
            }
        }

        if let Some(trace) = searcher.trace() {
            let (rows, cols) = (case.rows(), case.cols());
            writeln!(
                stats,
                "case {number}: {rows}x{cols}, cells reached {}, work {}",
                trace.visit_count, trace.work
            )?;
        }
        Ok(())
    }
}
