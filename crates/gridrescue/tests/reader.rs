//! The reader gives the same result however its input is cut or saved, and never panics.

mod reference;
mod samples;

use std::io::{self, Read};

use gridrescue::ReadError;
use gridrescue::judge::{Problem, Reader};
use rand::RngExt;
use reference::Prison;
use samples::{Pieces, Rng, pick};

/// Everything that the reader made of the input: each case in full, or the error.
fn outcome(
    bytes: &[u8],
    size: usize,
    problem: &Problem,
    strict: bool,
) -> Vec<Result<String, gridrescue::SyntaxError>> {
    let reader = if strict { Reader::strict } else { Reader::new }(Pieces { bytes, size }, problem);
    let describe = |case: Result<gridrescue::judge::Case, ReadError>| match case {
        Ok(case) => {
            let (grid, cols) = (case.grid(), case.cols());
            let costs: Vec<_> =
                (0..case.rows() * cols).map(|at| grid.cost((at / cols, at % cols))).collect();
            Ok(format!("{cols} {costs:?} {:?} {:?}", case.sources(), case.targets()))
        }
        Err(ReadError::Syntax(error)) => Err(*error),
        Err(error) => panic!("{error}"),
    };
    reader.map(describe).collect()
}

fn some_cases(rng: &mut Rng) -> String {
    let mut case = |_| {
        let (rows, cols) = (rng.random_range(1..5), pick(rng, &[1, 2, 3, 5, 64, 70]));
        Prison(samples::prison(rng, rows, cols)).text()
    };
    (0..3).map(&mut case).collect()
}

#[test]
fn every_way_of_saving_reads_as_the_clean_file_in_pieces_of_any_size() {
    let (rng, problem) = (&mut samples::rng(1), Problem::default());
    for _ in 0..30 {
        let clean = some_cases(rng);
        let expected = outcome(clean.as_bytes(), usize::MAX, &problem, false);
        assert!(expected.len() == 3 && expected.iter().all(Result::is_ok));
        let full_width = |c: char| {
            if c.is_ascii_graphic() { char::from_u32(c as u32 + 0xfee0).unwrap() } else { c }
        };
        let spaced = |c: char| if ".#xar".contains(c) { format!("{c} ") } else { c.into() };
        let texts = [
            clean.clone(),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', " \t\n\n  "),
            clean.replace('\n', " "),
            clean.replace(['\n', ' '], "\u{a0}"),
            clean.replace("...", "…"),
            clean.trim_end().into(),
            clean.to_uppercase(),
            clean.chars().map(full_width).collect(),
            clean.chars().map(spaced).collect(),
            format!("{}\x1a", clean.trim_end()),
            format!("\u{feff}{clean}\x1a"),
            format!("样例输入\na title, 2 lines\n{clean}"),
        ];
        let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{clean}").encode_utf16().flat_map(to_bytes).collect()
        };
        for bytes in texts
            .map(String::into_bytes)
            .into_iter()
            .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        {
            for size in [1, 2, rng.random_range(3..200), usize::MAX] {
                assert_eq!(
                    outcome(&bytes, size, &problem, false),
                    expected,
                    "{size}: {:?}",
                    String::from_utf8_lossy(&bytes)
                );
            }
        }
    }
}

#[test]
fn a_damaged_file_gives_cases_or_an_error_that_names_one_of_its_lines() {
    let rng = &mut samples::rng(2);
    let problems =
        ["hdu-1242", "noi-4980", "poj-2312"].map(|name| Problem::built_in(name).unwrap());
    let mut errors = 0;
    for round in 0..6000 {
        let clean = some_cases(rng);
        let mut bytes = match round % 3 {
            0 => clean,
            1 => format!("3\n{}", clean.replace('.', "@")),
            _ => format!(
                "{}0 0\n",
                ".E xB #S aT rY"
                    .split(' ')
                    .fold(clean, |text, pair| text.replace(&pair[..1], &pair[1..]))
            ),
        }
        .into_bytes();
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..=bytes.len());
            let end = bytes.len().min(at + pick(rng, &[0, 0, 1, 1, 5, 1000]));
            let any = [rng.random()];
            let patches: [&[u8]; 11] = [
                b"",
                b"\n",
                b"\r",
                b" ",
                b"0",
                b"99999",
                b".",
                b"\x1a",
                "…".as_bytes(),
                b"\xe2\x80",
                &any,
            ];
            bytes.splice(at..end, pick(rng, &patches).iter().copied());
        }
        let (problem, strict) = (&problems[round % 3], rng.random_bool(0.3));
        let whole = outcome(&bytes, usize::MAX, problem, strict);
        assert_eq!(
            outcome(&bytes, rng.random_range(1..9), problem, strict),
            whole,
            "{:?}",
            String::from_utf8_lossy(&bytes)
        );
        if let Some(Err(error)) = whole.last() {
            let lines = bytes.split(|byte| matches!(byte, b'\n' | b'\r')).count() as u64;
            assert!((1..=lines).contains(&error.line) && error.column >= 1, "{error}");
            errors += 1;
        }
    }
    assert!(errors > 3000);
}

#[test]
fn endless_input_that_is_not_cases_is_refused() {
    for (start, byte) in [
        ("", 0),
        ("", b'y'),
        ("", b'7'),
        ("", b'.'),
        ("", 0xff),
        ("2 2\n", b'.'),
        ("1 1000000000\n", b'?'),
        ("1 1\na\n", b'1'),
    ] {
        let input = start.as_bytes().chain(io::repeat(byte));
        assert!(Reader::new(input, &Problem::default()).any(|case| case.is_err()));
    }
}

#[test]
fn an_error_far_along_a_line_has_its_column_and_a_short_excerpt() {
    let text = format!("1 900000\n{}?{}\n", ".".repeat(600_000), ".".repeat(299_999));
    let error =
        outcome(text.as_bytes(), usize::MAX, &Problem::default(), false).remove(0).unwrap_err();
    assert_eq!((error.line, error.column), (2, 600_001));
    assert_eq!(error.excerpt.chars().nth(error.excerpt_offset), Some('?'));
    assert!(error.excerpt.len() < 100);
}
