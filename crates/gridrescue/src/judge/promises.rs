//! Holds a case to what its problem promises.

use std::ops::RangeInclusive;

use super::case::Case;
use super::legend::Letter;
use super::spec::{Goal, Spec, Start};
use super::wording::{counted, the, with_article};
use crate::error::Error;
use crate::query::options::Options;
use crate::searcher::Searcher;

/// The promise that this size breaks, in floors, rows of a floor and columns.
pub(super) fn broken_by_size(spec: &Spec, [floors, rows, cols]: [usize; 3]) -> Option<String> {
    let (least, most) = spec.promises.sides.clone().into_inner();
    if rows.max(cols) > most {
        Some(format!("this problem allows at most {most} rows and {most} columns"))
    } else if rows.min(cols) < least {
        Some(format!("this problem promises at least {least} rows and {least} columns"))
    } else if floors * rows * cols > spec.promises.max_cells {
        Some(format!("this problem allows at most {} cells", spec.promises.max_cells))
    } else if rows != cols && spec.promises.square {
        Some("this problem promises as many rows as columns".into())
    } else if !spec.promises.floors.contains(&floors) {
        let most = *spec.promises.floors.end() as u64;
        Some(format!("this problem allows at most {}", counted(most, "floor")))
    } else {
        None
    }
}

impl Case {
    /// The first promise of its problem that this case breaks, in words.
    pub(super) fn broken_promise(&self) -> Result<Option<String>, Error> {
        let (spec, store) = (self.problem.spec(), &self.store);
        let promises = &spec.promises;
        if let Some(cause) = broken_by_size(spec, [self.floors(), self.rows(), self.cols()]) {
            return Ok(Some(cause));
        }
        if let Some(cause) = self.wrong_ends()? {
            return Ok(Some(cause));
        }
        let has_no_route =
            || Ok::<_, Error>(self.answer(&mut Searcher::new(), &Options::new())?.is_none());
        Ok(if !promises.budget.contains(&store.budget) {
            let (least, most) = promises.budget.clone().into_inner();
            Some(format!("this problem promises a budget from {least} to {most}"))
        } else if promises.budget_within_cells && store.budget as usize > store.rows * store.cols {
            Some("this problem promises a budget of at most the number of cells".into())
        } else if promises.paired_keys && !self.has_paired_keys()? {
            Some("this problem promises at least one key, that no key's letter is skipped, and one key and one lock of each".into())
        } else if promises.walled && self.edge().any(|cell| self.meaning(cell) != Letter::Wall) {
            Some("this problem promises walls all round".into())
        } else if promises.not_all_walls && self.is_all_walls() {
            Some("this problem promises a cell that is not a wall".into())
        } else if promises.route_exists && spec.can_bar_a_route() && has_no_route()? {
            Some("this problem promises a route, and this case has none".into())
        } else {
            None
        })
    }

    fn has_paired_keys(&self) -> Result<bool, Error> {
        let (alphabet, mut counts) = (self.problem.alphabet(false), [[0usize; 2]; 16]);
        for &letter in self.letters()?.iter() {
            match alphabet.meaning(letter) {
                Some(Letter::Key(number)) => counts[usize::from(number)][0] += 1,
                Some(Letter::Lock(number)) => counts[usize::from(number)][1] += 1,
                _ => {}
            }
        }
        let pairs = counts.iter().take_while(|&&it| it == [1, 1]).count();
        Ok(pairs > 0 && counts[pairs..].iter().all(|&it| it == [0, 0]))
    }

    fn wrong_ends(&self) -> Result<Option<String>, Error> {
        let (spec, store) = (self.problem.spec(), &self.store);
        for (end, name) in [(store.source, &spec.source_name), (store.target, &spec.target_name)] {
            let Some(meaning) = end.map(|cell| self.meaning(cell)) else { continue };
            let mut alike =
                spec.legend.iter().filter(|symbol| symbol.meaning == meaning).peekable();
            let found = alike.peek().map_or("wall", |symbol| &symbol.name);
            if !alike.any(|symbol| spec.promises.ends_on.contains(&symbol.byte)) {
                let (end, found) = (the(name), with_article(found));
                return Ok(Some(format!("this problem promises that {end} is not on {found}")));
            }
        }
        let (sources, targets) = (self.try_sources()?, self.try_targets()?);
        Ok(if spec.goal == Goal::Letter && targets.len() != 1 {
            Some(wrong_count(spec, Letter::is_target, targets.len(), &(1..=1)))
        } else if spec.start == Start::Letter && !spec.promises.sources.contains(&sources.len()) {
            Some(wrong_count(spec, Letter::is_source, sources.len(), &spec.promises.sources))
        } else if spec.promises.ends_differ && sources.iter().any(|cell| targets.contains(cell)) {
            let (source, target) = (the(&spec.source_name), the(&spec.target_name));
            Some(format!("this problem promises that {source} and {target} differ"))
        } else {
            None
        })
    }
}

fn wrong_count(
    spec: &Spec,
    is_end: fn(Letter) -> bool,
    found: usize,
    due: &RangeInclusive<usize>,
) -> String {
    let symbol = spec.legend.iter().find(|symbol| is_end(symbol.meaning));
    let symbol = symbol.expect("the end is marked by a letter");
    let due = match (due.start(), due.end()) {
        (1, 1) => "one",
        (0, _) => "at most one",
        _ => "at least one",
    };
    let found = counted(found as u64, &symbol.name);
    format!("this case has {found} (`{}`), and must have {due}", symbol.text)
}
