//! One band as a GeoTIFF, in strips that are compressed with Deflate.

use std::io::{self, Seek, Write};
use std::ops::Range;
use std::thread;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use tiff::TiffResult;
use tiff::encoder::{DirectoryEncoder, TiffEncoder, TiffKind};
use tiff::tags::{CompressionMethod, PhotometricInterpretation, Predictor, SampleFormat, Tag};

use crate::place::Place;
use crate::system::System;

/// A classic TIFF ends before 4 GiB. This leaves room for its tags.
const MAX_CLASSIC_BYTES: u64 = 4_000_000_000;
/// A strip has at least so many cells, which are worth a thread.
const STRIP_CELLS: usize = 1 << 17;

/// Numbers of `N` bytes.
pub struct Band<'a, const N: usize> {
    pub size: (usize, usize),
    pub is_float: bool,
    pub no_data: &'a str,
    /// The bits of the cell at an index.
    pub bits: &'a (dyn Fn(usize) -> u64 + Sync),
    pub threads: usize,
}

impl<const N: usize> Band<'_, N> {
    pub fn write(&self, out: impl Write + Seek, place: Option<&Place>) -> TiffResult<()> {
        match (self.size.0 * self.size.1) as u64 * N as u64 <= MAX_CLASSIC_BYTES {
            true => self.write_image(TiffEncoder::new(out)?, place),
            false => self.write_image(TiffEncoder::new_big(out)?, place),
        }
    }

    fn write_image<K: TiffKind>(
        &self,
        mut encoder: TiffEncoder<impl Write + Seek, K>,
        place: Option<&Place>,
    ) -> TiffResult<()> {
        let ((rows, cols), mut directory) = (self.size, encoder.image_directory()?);
        let height = STRIP_CELLS.div_ceil(cols).min(rows);
        let strips =
            Vec::from_iter((0..rows).step_by(height).map(|top| top..rows.min(top + height)));
        let (mut offsets, mut lengths) = (Vec::new(), Vec::new());
        for strips in strips.chunks(self.threads.max(1)) {
            let packed = thread::scope(|scope| {
                let spawn = |rows| {
                    (rows, thread::Builder::new().spawn_scoped(scope, move || self.packed(rows)))
                };
                let others = Vec::from_iter(strips[1..].iter().map(spawn));
                let others = others.into_iter().map(|(rows, thread)| match thread {
                    Ok(thread) => thread.join().expect("packing does not panic"),
                    Err(_) => self.packed(rows),
                });
                [self.packed(&strips[0])].into_iter().chain(others).collect::<io::Result<Vec<_>>>()
            });
            for strip in packed? {
                offsets.push(K::convert_offset(directory.write_data(&strip[..])?)?);
                lengths.push(K::convert_offset(strip.len() as u64)?);
            }
        }
        let (format, predictor) = match self.is_float {
            true => (SampleFormat::IEEEFP, Predictor::FloatingPoint),
            false => (SampleFormat::Int, Predictor::None),
        };
        for (tag, count) in
            [(Tag::ImageWidth, cols), (Tag::ImageLength, rows), (Tag::RowsPerStrip, height)]
        {
            directory.write_tag(tag, count as u32)?;
        }
        for (tag, code) in [
            (Tag::BitsPerSample, 8 * N as u16),
            (Tag::SamplesPerPixel, 1),
            (Tag::SampleFormat, format.to_u16()),
            (Tag::Compression, CompressionMethod::Deflate.to_u16()),
            (Tag::Predictor, predictor.to_u16()),
            (Tag::PhotometricInterpretation, PhotometricInterpretation::BlackIsZero.to_u16()),
        ] {
            directory.write_tag(tag, code)?;
        }
        directory.write_tag(Tag::StripOffsets, K::convert_slice(&offsets))?;
        directory.write_tag(Tag::StripByteCounts, K::convert_slice(&lengths))?;
        directory.write_tag(Tag::GdalNodata, self.no_data)?;
        if let Some(place) = place {
            write_place(&mut directory, place)?;
        }
        directory.finish()
    }

    fn packed(&self, rows: &Range<usize>) -> io::Result<Vec<u8>> {
        let (cols, mut packed) = (self.size.1, ZlibEncoder::new(Vec::new(), Compression::fast()));
        let (mut cells, mut bytes) = (vec![0; cols], vec![0; cols * N]);
        for row in rows.clone() {
            cells.iter_mut().zip(row * cols..).for_each(|(cell, index)| *cell = (self.bits)(index));
            if self.is_float {
                // All the highest bytes come first, and each is stored less the one before (TIFF Technical Note 3).
                let mut before = 0;
                for (plane, shift) in bytes.chunks_mut(cols).zip((0..8 * N).step_by(8).rev()) {
                    plane[0] = ((cells[0] >> shift) as u8).wrapping_sub(before);
                    for (byte, pair) in plane[1..].iter_mut().zip(cells.windows(2)) {
                        *byte = (pair[1] >> shift).wrapping_sub(pair[0] >> shift) as u8;
                    }
                    before = (cells[cols - 1] >> shift) as u8;
                }
            } else {
                for (bytes, &cell) in bytes.chunks_mut(N).zip(&cells) {
                    // The encoder writes in the machine's own order.
                    bytes.copy_from_slice(
                        &cell.to_ne_bytes()[if cfg!(target_endian = "big") { 8 - N } else { 0 }..]
                            [..N],
                    );
                }
            }
            packed.write_all(&bytes)?;
        }
        packed.finish()
    }
}

/// The third axis is left at 0: a scale there would apply to the cells.
fn write_place<K: TiffKind>(
    directory: &mut DirectoryEncoder<'_, impl Write + Seek, K>,
    place: &Place,
) -> TiffResult<()> {
    let Place { corner: (mut x, mut y), across, down, .. } = *place;
    if let System::Keys(keys) = &place.system {
        if keys.places_centres() {
            (x, y) = place.at(0.5, 0.5);
        }
        if !keys.directory.is_empty() {
            directory.write_tag(Tag::GeoKeyDirectoryTag, &keys.directory[..])?;
        }
        if !keys.numbers.is_empty() {
            directory.write_tag(Tag::GeoDoubleParamsTag, &keys.numbers[..])?;
        }
        if !keys.text.is_empty() {
            directory.write_tag(Tag::GeoAsciiParamsTag, &keys.text[..])?;
        }
    }
    if place.is_rotated() || down.1 > 0.0 {
        let matrix = [
            [across.0, down.0, 0.0, x],
            [across.1, down.1, 0.0, y],
            [0.0; 4],
            [0.0, 0.0, 0.0, 1.0],
        ];
        directory.write_tag(Tag::ModelTransformationTag, matrix.as_flattened())
    } else {
        directory.write_tag(Tag::ModelPixelScaleTag, &[across.0, -down.1, 0.0][..])?;
        directory.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, x, y, 0.0][..])
    }
}
