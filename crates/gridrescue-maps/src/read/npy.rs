//! NumPy's `.npy`: a header, then the numbers.

use std::io::{ErrorKind, Read};

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::map_file::MapFile;
use crate::values::{NumberFamily, SampleType, Values, checked_size};

/// NumPy's own limit.
const MAX_HEADER_BYTES: u32 = 10_000;
const DAMAGED: &str = "its header is cut short, or damaged";
const KEYS: [&str; 3] = ["descr", "fortran_order", "shape"];
const SAMPLES_AT_A_TIME: usize = 1 << 14;
const NOT_NUMBERS: &str = "its dtype is not bool, an integer, or a float of up to 64 bits; save it with \
    `.astype(float)`";

pub fn read(mut bytes: impl Read) -> Result<MapFile> {
    let header = read_header(&mut bytes)?;
    let words = header.split(|letter| "{}():,'\" \n".contains(letter)).filter(|it| !it.is_empty());
    let [dtype, is_by_columns, shape] = KEYS.map(|key| {
        let after = words.clone().skip_while(|&word| word != key).skip(1);
        Vec::from_iter(after.take_while(|word| !KEYS.contains(word)))
    });
    ensure!(matches!(is_by_columns[..], ["True" | "False"]), DAMAGED);
    // Python 2 wrote an `L` after a long number.
    let sides = shape.iter().map(|side| side.trim_end_matches('L').parse().ok());
    let shape: Vec<u64> = sides.collect::<Option<_>>().context(DAMAGED)?;
    let [rows, cols] = shape[..] else {
        bail!("its shape is {shape:?}, but a map has two dimensions");
    };
    let (rows, cols) = checked_size(rows, cols)?;
    let sample = sample_type(&dtype).context(NOT_NUMBERS)?;
    // Room is made as the numbers arrive, since the header may claim far more than there are.
    let mut values = Values::zeroed(sample, 0).context(NOT_NUMBERS)?;
    let mut buffer = vec![0; SAMPLES_AT_A_TIME * sample.bytes];
    for first in (0..rows * cols).step_by(SAMPLES_AT_A_TIME) {
        let piece = &mut buffer[..SAMPLES_AT_A_TIME.min(rows * cols - first) * sample.bytes];
        bytes.read_exact(piece).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => {
                anyhow!("it is cut short: it ends before its {rows} x {cols} numbers do")
            }
            _ => error.into(),
        })?;
        values.grow(first + piece.len() / sample.bytes, rows * cols);
        values.store(first, piece, sample.bytes, sample)?;
    }
    if is_by_columns == ["True"] {
        values = values.transposed(rows);
    }
    Ok(MapFile::array((rows, cols), values))
}

/// A Python literal, such as `{'descr': '<f8', 'fortran_order': False, 'shape': (3, 4), }`.
fn read_header(bytes: &mut impl Read) -> Result<String> {
    let (mut start, mut length) = ([0; 8], [0; 4]);
    let is_npy = bytes.read_exact(&mut start).is_ok() && start.starts_with(b"\x93NUMPY");
    ensure!(is_npy, "it is not a .npy file; `numpy.save` writes one");
    // The first version of the format gives the length in two bytes.
    bytes.read_exact(&mut length[..if start[6] == 1 { 2 } else { 4 }]).ok().context(DAMAGED)?;
    let length = u32::from_le_bytes(length);
    ensure!(length <= MAX_HEADER_BYTES, DAMAGED);
    let mut header = vec![0; length as usize];
    bytes.read_exact(&mut header).ok().context(DAMAGED)?;
    Ok(String::from_utf8_lossy(&header).into())
}

/// A plain type is one word: the order of bytes, a letter, and the number of bytes.
fn sample_type(dtype: &[&str]) -> Option<SampleType> {
    let [word] = dtype else { return None };
    let plain = word.trim_start_matches(['<', '>', '|', '=']);
    let (letter, bytes) = plain.split_at_checked(1)?;
    let family = match letter {
        "b" => NumberFamily::Bool,
        "u" => NumberFamily::Unsigned,
        "i" => NumberFamily::Signed,
        "f" => NumberFamily::Float,
        _ => return None,
    };
    Some(SampleType { family, bytes: bytes.parse().ok()?, is_big_endian: word.starts_with('>') })
}
