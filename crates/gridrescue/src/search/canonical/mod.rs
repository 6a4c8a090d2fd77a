//! Fields on even ground with eight moves: canonical Dijkstra (Sturtevant and Rabin, 2016), on
//! buckets and without a branch in the inner loops.
//!
//! Of the many routes that tie on even ground, one takes its diagonal steps as early as it can. A
//! search that follows only those passes most cells on to one neighbour instead of eight; see
//! [`pruning`].
//!
//! An *offer* is a step into a cell, with the label that it would give, waiting to be relaxed.
//!
//! A bucket is as wide as a straight step. So an offer from one bucket lands in the next or the
//! one after, and when a bucket comes up it holds every offer that can win its cells. Each cell is
//! expanded once, by its best offer. [`words`] packs offers so that `min` picks that one.

mod words;

use fearless_simd::Level;

use crate::error::Stop;
use crate::query::Query;
use crate::query::cancel::Cancel;
use crate::query::field::Field;
use crate::search::pruning::{self, Successors};
use crate::terrain::costs::Costs;
use crate::terrain::memory::{collect, prefetch, reserve};
use crate::terrain::moves::{Moves, NO_STEP, STEPS};
use crate::terrain::simd::dispatch;
use words::{NEIGHBOURS, STEP, Word, WordLayout};

/// How many offers ahead in a bucket memory is fetched.
const LOOKAHEAD: usize = 24;

/// Whether the ground is even, its cells square, and all labels whole multiples of its cost.
pub(super) fn fits(query: &Query<'_>) -> bool {
    let terrain = query.terrain;
    let is_octile = || {
        let [down, right, diagonal] = [1, 3, 7].map(|place| query.length(place));
        (down == right && down < diagonal && diagonal < 2.0 * down)
            && (down.fract() == 0.0 && diagonal.fract() == 0.0)
    };
    let is_whole = |label: f64| label >= 0.0 && label % terrain.range.least == 0.0;
    (terrain.is_even() && terrain.rule.has_eight_moves() && terrain.shape.cells() > 0)
        && matches!(terrain.costs, Costs::Bytes(_))
        && is_octile()
        && query.starts().all(|start| is_whole(start.label))
}

/// The field of labels; `None` if they outgrow the room that the sources leave them in a word.
pub(super) fn field(level: Level, query: &Query<'_>, costs: &[u8]) -> Result<Option<Field>, Stop> {
    let layout = WordLayout::new(query);
    let starts = query.starts().map(|start| {
        let word = layout.word(start.label / query.terrain.range.least, start.number, NO_STEP)?;
        Some(Offer { word, index: layout.index(start.cell) as u32 })
    });
    let (true, Some(steps)) =
        (starts.clone().all(|it| it.is_some()), StepTable::new(query, layout))
    else {
        return Ok(None);
    };
    let mut starts = collect(starts.flatten())?;
    starts.sort_unstable_by_key(|start| std::cmp::Reverse(start.word));
    let last = layout.word(query.metric.bound / query.terrain.range.least, 0, 0);

    let mut words = layout.unreached(level, costs, query.cancel)?;
    let is_done = dispatch!(level, _ => search(&steps, &mut words, starts, last, query.cancel))?;
    is_done.then(|| layout.into_field(level, words, query)).transpose()
}

/// A way into the cell at `index`. Its word has no neighbours, until it has won and they stand
/// for the steps still to be taken from there.
#[derive(Clone, Copy, Default)]
struct Offer {
    word: Word,
    index: u32,
}

/// For each of [`STEPS`], what it adds to a word and to an index.
struct StepTable {
    words: [Word; 8],
    offsets: [u32; 8],
    successors: &'static Successors,
}

impl StepTable {
    fn new(query: &Query<'_>, layout: WordLayout) -> Option<Self> {
        let mut words = [0; 8];
        for (step, word) in words.iter_mut().enumerate() {
            *word = layout.word(query.length(step), 0, step as u8)?;
        }
        Some(Self {
            words,
            offsets: STEPS.map(|(down, right)| (down * layout.stride as isize + right) as u32),
            successors: match query.terrain.rule.moves {
                Moves::Eight => &const { pruning::by_open_steps(Moves::Eight) },
                _ => &const { pruning::by_open_steps(Moves::EightCuttingCorners) },
            },
        })
    }
}

/// A list that is filled by writing past its end, and then counting what is to be kept.
#[derive(Default)]
struct Bucket {
    offers: Vec<Offer>,
    len: usize,
}

impl Bucket {
    #[inline(always)]
    fn spare(&mut self, count: usize) -> Result<&mut [Offer], Stop> {
        let missing = (self.len + count).saturating_sub(self.offers.len());
        if missing > 0 {
            reserve(&mut self.offers, missing.max(64))?;
            self.offers.resize(self.offers.capacity(), Offer::default());
        }
        Ok(&mut self.offers[self.len..][..count])
    }
}

/// Settles the words up to `last`, or else all. `starts` has the earliest last. Returns whether
/// the labels had room.
#[inline(always)]
fn search(
    steps: &StepTable,
    words: &mut [Word],
    mut starts: Vec<Offer>,
    last: Option<Word>,
    cancel: Cancel<'_>,
) -> Result<bool, Stop> {
    // The first step has no bits but those of its length.
    let width = steps.words[0];
    let [mut current, mut next, mut later] = <[Bucket; 3]>::default();
    // The least word that belongs in the current bucket.
    let (mut floor, mut since_poll): (Word, _) = (0, 0);
    loop {
        if current.len + next.len == 0 {
            let Some(start) = starts.last() else { return Ok(true) };
            floor = start.word / width * width;
        }
        if last.is_some_and(|last| floor > last) {
            return Ok(true);
        } else if width.checked_mul(3).and_then(|reach| floor.checked_add(reach)).is_none() {
            return Ok(false);
        }
        while let Some(start) = starts.pop_if(|start| start.word < floor + width) {
            current.spare(1)?[0] = start;
            current.len += 1;
        }
        since_poll += current.len;
        if since_poll >= 8 * Cancel::PERIOD {
            since_poll = 0;
            cancel.poll()?;
        }

        let offers = &mut current.offers[..std::mem::take(&mut current.len)];
        let mut count = keep_winners(steps, words, offers);
        while count > 0 {
            let buckets = [&mut next, &mut later];
            count = take_one_step(steps, &mut offers[..count], buckets, floor + 2 * width)?;
        }
        (current, next, later) = (next, later, current);
        floor += width;
    }
}

/// Gives each cell the best of its `offers`. Moves to the front those that won and have a step to
/// take, and returns how many they are.
#[inline(always)]
fn keep_winners(steps: &StepTable, words: &mut [Word], offers: &mut [Offer]) -> usize {
    for (place, offer) in offers.iter().enumerate() {
        if let Some(soon) = offers.get(place + LOOKAHEAD) {
            prefetch(words.as_ptr().wrapping_add(soon.index as usize));
        }
        let word = &mut words[offer.index as usize];
        *word = (*word).min(offer.word | *word & NEIGHBOURS);
    }
    let mut count = 0;
    for place in 0..offers.len() {
        let Offer { word, index } = offers[place];
        let best = words[index as usize];
        let onward = steps.successors.as_flattened()[(word & STEP | best & NEIGHBOURS) as usize];
        offers[count] = Offer { word: word & !STEP | Word::from(onward), index };
        count += usize::from((best & !NEIGHBOURS == word) & (onward != 0));
    }
    count
}

/// Takes the first of the steps that each winner has left, into the `next` bucket or, from `edge`
/// on, the `later` one. Moves to the front those that have more, and returns how many they are.
///
/// A loop over one winner's steps would run an unpredictable number of times.
#[inline(always)]
fn take_one_step(
    steps: &StepTable,
    winners: &mut [Offer],
    [next, later]: [&mut Bucket; 2],
    edge: Word,
) -> Result<usize, Stop> {
    let (for_next, for_later) = (next.spare(winners.len())?, later.spare(winners.len())?);
    let (mut in_next, mut count) = (0, 0);
    for place in 0..winners.len() {
        let Offer { word, index } = winners[place];
        let step = word.trailing_zeros() as usize % 8;
        let offer = Offer {
            word: (word & !NEIGHBOURS) + steps.words[step],
            index: index.wrapping_add(steps.offsets[step]),
        };
        (for_next[in_next], for_later[place - in_next]) = (offer, offer);
        in_next += usize::from(offer.word < edge);

        let rest = word & (word - 1);
        winners[count] = Offer { word: rest, index };
        count += usize::from(rest & NEIGHBOURS != 0);
    }
    next.len += in_next;
    later.len += winners.len() - in_next;
    Ok(count)
}
