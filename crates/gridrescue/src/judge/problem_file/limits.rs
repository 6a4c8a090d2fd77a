//! Builds the promises from the keys that limit a legal input.

use std::ops::RangeInclusive;

use super::keys::{Budget, Fault, Key, Keys, PromiseName, place, require, value};
use super::symbols::known_bytes;
use crate::judge::input_form::{InputForm, Item};
use crate::judge::legend::{Letter, Symbol};
use crate::judge::spec::{Framing, MAX_BUDGET, Promises};

pub(super) fn promises(
    keys: &Keys,
    input: &InputForm,
    legend: &[Symbol],
) -> Result<Promises, Fault> {
    let sides = positive(&keys.min_side, "min-side")?.unwrap_or(1)
        ..=positive(&keys.max_side, "max-side")?.unwrap_or(usize::MAX);
    require(!sides.is_empty(), &keys.min_side, "`min-side` is above `max-side`")?;

    let max_floors = positive(&keys.max_floors, "max-floors")?.unwrap_or(usize::MAX);
    let max_cases = positive(&keys.max_cases, "max-cases")?.unwrap_or(usize::MAX);

    let has_many = keys.sources.is_some() && value(&keys.many_sources) != Some(&false);
    let sources = *value(&keys.min_sources).unwrap_or(&1)..=if has_many { usize::MAX } else { 1 };
    require(*sources.start() <= 1, &keys.min_sources, "`min-sources` must be 0 or 1")?;

    let mut ends_on = known_bytes(&keys.ends_on, input.cells, legend)?;
    if ends_on.is_empty() {
        let open = legend.iter().filter(|symbol| matches!(symbol.meaning, Letter::Open(_)));
        ends_on.extend(open.map(|symbol| symbol.byte));
    }
    Ok(Promises {
        sides,
        max_cells: positive(&keys.max_cells, "max-cells")?.unwrap_or(usize::MAX),
        square: input.has(Item::Side) || keys.promises.contains(&PromiseName::Square),
        budget_within_cells: keys.promises.contains(&PromiseName::BudgetWithinCells),
        paired_keys: keys.promises.contains(&PromiseName::PairedKeys),
        floors: 1..=if input.has(Item::Floors) { max_floors } else { 1 },
        budget: budget(keys, input)?,
        sources,
        max_cases: if keys.framing == Framing::Single { 1 } else { max_cases },
        ends_on,
        route_exists: keys.promises.contains(&PromiseName::RouteExists),
        walled: keys.promises.contains(&PromiseName::Walled),
        ends_differ: keys.promises.contains(&PromiseName::EndsDiffer),
        not_all_walls: keys.promises.contains(&PromiseName::NotAllWalls),
    })
}

fn budget(keys: &Keys, input: &InputForm) -> Result<RangeInclusive<u32>, Fault> {
    let (key, is_given) = (&keys.budget, input.has(Item::Budget));
    if keys.breakable.is_none() {
        require(!is_given && key.is_none(), key, "a budget needs `breakable` walls")?;
        return Ok(0..=0);
    }
    let range = match value(key) {
        Some(&Budget::Fixed(budget)) if !is_given => budget..=budget,
        Some(&Budget::Range(least, most)) if is_given && least <= most => least..=most,
        _ => {
            let cause = "`breakable` needs `budget = N`, \
                         or `budget` in `input` with `budget = [least, most]`";
            return Err((place(key).max(place(&keys.breakable)), cause.into()));
        }
    };
    require(*range.end() <= MAX_BUDGET, key, &format!("a budget is at most {MAX_BUDGET}"))?;
    Ok(range)
}

fn positive(key: &Key<usize>, name: &str) -> Result<Option<usize>, Fault> {
    require(value(key) != Some(&0), key, &format!("`{name}` must be at least 1"))?;
    Ok(value(key).copied())
}
