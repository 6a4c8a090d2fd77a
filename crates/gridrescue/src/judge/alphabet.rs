//! Looks letters up: one at a time, or 64 at once.
//!
//! A byte shuffle looks up 64 nibbles in a table of 16. One shuffle by the bytes' low nibbles,
//! one by their high nibbles and an AND leave, in each byte, a bit for the *group* it belongs to:
//! a set of letters with one meaning, made of some high nibbles times some low ones.
//!
//! ```text
//! `X` is 0x58 and `x` is 0x78, so {5, 7} × {8} is one group.
//! ```

use fearless_simd::{prelude::*, u8x16, u8x64};

use super::Letter;

#[derive(Debug)]
pub(super) struct Alphabet {
    meanings: [Option<Letter>; 256],
    /// The largest cost of any letter.
    pub most: u64,
    /// `None` if a cost is above 2, or the letters need more than eight groups.
    pub groups: Option<Groups>,
}

/// The two tables, and which groups belong in each plane.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Groups {
    by_low: [u8; 16],
    by_high: [u8; 16],
    open: u8,
    slow: u8,
    sources: u8,
    targets: u8,
}

/// What 64 bytes stand for, one bit for each.
#[derive(Default)]
pub(super) struct Masks {
    pub unknown: u64,
    pub open: u64,
    pub slow: u64,
    pub sources: u64,
    pub targets: u64,
}

impl Alphabet {
    pub fn new(letters: &[(char, Letter)]) -> Self {
        let mut meanings = [None; 256];
        letters.iter().for_each(|&(letter, meaning)| meanings[letter as usize] = Some(meaning));
        let most = letters.iter().filter_map(|letter| letter.1.cost()).max().unwrap_or(1);
        Self { meanings, most, groups: if most <= 2 { Groups::new(letters) } else { None } }
    }

    #[inline(always)]
    pub fn meaning(&self, byte: u8) -> Option<Letter> {
        self.meanings[usize::from(byte)]
    }

    pub fn has(&self, letter: char) -> bool {
        u8::try_from(letter).is_ok_and(|byte| self.meaning(byte).is_some())
    }
}

impl Groups {
    fn new(letters: &[(char, Letter)]) -> Option<Self> {
        let (mut tables, mut groups) = (Self::default(), Vec::new());
        for &(letter, meaning) in letters {
            // Its group is that of all low nibbles which mean the same under its high nibble.
            let (high, low) = (letter as usize >> 4, letter as usize & 15);
            let alike =
                letters.iter().filter(|other| other.1 == meaning && other.0 as usize >> 4 == high);
            let group = (meaning, alike.fold(0u16, |lows, other| lows | 1 << (other.0 as u8 & 15)));
            if !groups.contains(&group) {
                groups.push(group);
            }
            let bit = 1u8.checked_shl(groups.iter().position(|known| *known == group)? as u32)?;
            tables.by_low[low] |= bit;
            tables.by_high[high] |= bit;
            tables.open |= bit * u8::from(meaning != Letter::Wall);
            tables.slow |= bit * u8::from(meaning.cost() == Some(2));
            tables.sources |= bit * u8::from(matches!(meaning, Letter::Source(_)));
            tables.targets |= bit * u8::from(matches!(meaning, Letter::Target(_)));
        }
        Some(tables)
    }

    /// Looks up those of `bytes` that have a bit in `inside`.
    #[inline(always)]
    pub fn classify<S: Simd>(&self, simd: S, bytes: u8x64<S>, inside: u64) -> Masks {
        let by_low = u8x64::block_splat(u8x16::load_array(simd, self.by_low));
        let by_high = u8x64::block_splat(u8x16::load_array(simd, self.by_high));
        let groups = by_low.swizzle_dyn_within_blocks(bytes & 15)
            & by_high.swizzle_dyn_within_blocks(bytes >> 4);
        let mut masks = Masks {
            open: in_any(groups, self.open, inside),
            slow: in_any(groups, self.slow, inside),
            ..Masks::default()
        };
        // Most words are plain terrain, and one test spares them three.
        if in_any(groups, !(self.sources | self.targets), inside) != inside {
            masks.unknown = in_any(groups, u8::MAX, inside) ^ inside;
            masks.sources = in_any(groups, self.sources, inside);
            masks.targets = in_any(groups, self.targets, inside);
        }
        masks
    }
}

#[inline(always)]
fn in_any<S: Simd>(groups: u8x64<S>, wanted: u8, inside: u64) -> u64 {
    !(groups & wanted).simd_eq(0).to_bitmask() & inside
}
