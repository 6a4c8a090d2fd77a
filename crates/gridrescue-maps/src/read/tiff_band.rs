//! The stored numbers of one band of a TIFF, from its strips or tiles.
//!
//! The `tiff` crate reads the tags, but not the pixels: version 0.11 fails on some sound LZW tiles
//! that GDAL writes, and it refuses sparse files and those with a colour table, as land-cover
//! rasters have. So each strip or tile goes straight to the crate for its compression.

use std::io::{self, BufRead, ErrorKind, Read, Seek, SeekFrom};

use anyhow::{Context, Result, bail, ensure};
use tiff::decoder::{ChunkType, Decoder};
use tiff::tags::{ByteOrder, CompressionMethod, Tag};

use crate::fault::CUT_SHORT;
use crate::values::{NumberFamily, SampleType, Values};

/// A tile may stick out of a small image, but a wider one than this is a damaged header.
const WIDEST_SPARE_TILE: usize = 1 << 16;
/// The bytes of one band of the largest grid. No strip or tile may unpack to more.
const LARGEST_CHUNK: u64 = 8 << 30;
const UNFIT: &str = "its cells are of a type that is not read; convert it with \
    `gdal_translate -ot Float32 -co NBITS=32 IN OUT.tif`";

const NO_PREDICTOR: usize = 1;
const HORIZONTAL_PREDICTOR: usize = 2;

/// How each strip or tile holds its numbers.
struct Packing {
    compression: CompressionMethod,
    predictor: usize,
    sample: SampleType,
    /// Those of a sample as it is stored, which may be fewer than its type has.
    bits: usize,
    /// The bands that are interleaved in it.
    bands: usize,
}

pub fn read_band(
    decoder: &mut Decoder<impl BufRead + Seek>,
    band: usize,
    (rows, cols): (usize, usize),
    no_data: Option<f64>,
) -> Result<Values> {
    let packing = Packing::of(decoder)?;
    let stride = packing.sample.bytes * packing.bands;
    let bands = decoder.get_tag_u32(Tag::SamplesPerPixel).unwrap_or(1) as usize;
    ensure!(band < bands, "it speaks of band {}, but has only {bands}", band + 1);
    let (width, height) = decoder.chunk_dimensions();
    let (width, height) = (width as usize, rows.min(height as usize));
    ensure!(width <= cols + WIDEST_SPARE_TILE, "its tiles are {width} wide, for {cols} columns");
    let [offsets, lengths] = match decoder.get_chunk_type() {
        ChunkType::Strip => [Tag::StripOffsets, Tag::StripByteCounts],
        ChunkType::Tile => [Tag::TileOffsets, Tag::TileByteCounts],
    };
    let (offsets, lengths) = (decoder.get_tag_u64_vec(offsets)?, decoder.get_tag_u64_vec(lengths)?);
    // Bands that are not interleaved come one after another.
    let (plane, before) = (band / packing.bands, band % packing.bands * packing.sample.bytes);
    let extents =
        offsets.into_iter().zip(lengths).skip(plane * rows.div_ceil(height) * cols.div_ceil(width));
    // A file that is cut short is found out before any room is made for what it claims.
    let end = decoder.inner().seek(SeekFrom::End(0))?;
    let is_there = |(offset, length): (u64, u64)| offset.saturating_add(length) <= end;
    ensure!(extents.clone().all(is_there), CUT_SHORT);
    let mut values = Values::zeroed(packing.sample, rows * cols).context(UNFIT)?;
    let corners = (0..rows)
        .step_by(height)
        .flat_map(|top| (0..cols).step_by(width).map(move |left| (top, left)));

    let row_bytes = (width * packing.bands * packing.bits).div_ceil(8);
    ensure!(
        height as u64 * row_bytes as u64 <= LARGEST_CHUNK,
        "it is damaged, or has too many bands in too large a piece; try `gdal_translate -b 1 IN OUT.tif`"
    );
    let (mut buffer, mut samples) = (vec![0; height * row_bytes], vec![0; width * stride]);
    for ((top, left), (offset, length)) in corners.zip(extents) {
        let (height, inside) = (height.min(rows - top), width.min(cols - left));
        let starts = (top..top + height).map(|row| row * cols + left);
        if length == 0 {
            // A sparse file leaves out the tiles that hold no data.
            starts.for_each(|start| values.repeat(start, inside, no_data.unwrap_or(0.0)));
            continue;
        }
        let chunk = &mut buffer[..height * row_bytes];
        decoder.goto_offset_u64(offset)?;
        packing.decompress(decoder.inner().take(length), chunk)?;
        for (start, mut row) in starts.zip(chunk.chunks_mut(row_bytes)) {
            if packing.bits % 8 != 0 {
                packing.widen(row, &mut samples);
                row = &mut samples;
            }
            let sample = packing.undo_predictor(row, before);
            if before > 0 {
                row.copy_within(before.., 0);
            }
            values.store(start, &row[..inside * stride], stride, sample)?;
        }
    }
    Ok(values)
}

impl Packing {
    /// Each of these tags is 1 if it is missing.
    fn of(decoder: &mut Decoder<impl Read + Seek>) -> Result<Self> {
        let is_big_endian = decoder.byte_order() == ByteOrder::BigEndian;
        let mut first = |tag| -> Result<usize> {
            let all = decoder.find_tag_unsigned_vec::<u16>(tag)?.unwrap_or_default();
            Ok(all.first().map_or(1, |&value| value.into()))
        };
        let families = [NumberFamily::Unsigned, NumberFamily::Signed, NumberFamily::Float];
        let family = *families.get(first(Tag::SampleFormat)?.wrapping_sub(1)).context(UNFIT)?;
        let bits = first(Tag::BitsPerSample)?;
        let is_packed = bits % 8 != 0;
        ensure!(!is_packed || (bits < 32 && matches!(family, NumberFamily::Unsigned)), UNFIT);
        let bytes = if is_packed { bits.div_ceil(8).next_power_of_two() } else { bits / 8 };
        let compression = CompressionMethod::from_u16_exhaustive(first(Tag::Compression)? as u16);
        // As in libtiff, these two have no predictor, whatever the tag says.
        let is_plain = matches!(compression, CompressionMethod::None | CompressionMethod::PackBits);
        let is_interleaved = first(Tag::PlanarConfiguration)? == 1;
        Ok(Self {
            compression,
            predictor: if is_plain || is_packed { NO_PREDICTOR } else { first(Tag::Predictor)? },
            sample: SampleType { family, bytes, is_big_endian: is_big_endian && !is_packed },
            bits,
            bands: if is_interleaved { first(Tag::SamplesPerPixel)? } else { 1 },
        })
    }

    /// Fills all of `chunk`.
    fn decompress(&self, mut packed: impl BufRead, chunk: &mut [u8]) -> Result<()> {
        match self.compression {
            CompressionMethod::None => packed.read_exact(chunk)?,
            CompressionMethod::Deflate | CompressionMethod::OldDeflate => {
                flate2::bufread::ZlibDecoder::new(packed).read_exact(chunk)?;
            }
            CompressionMethod::ZSTD => {
                ruzstd::decoding::StreamingDecoder::new(packed)?.read_exact(chunk)?
            }
            CompressionMethod::LZW => decompress_lzw(packed, chunk)?,
            CompressionMethod::PackBits => unpack_bits(packed, chunk)?,
            other => bail!(
                "its compression, {other:?}, is not read; convert it with `gdal_translate -co COMPRESS=DEFLATE`"
            ),
        }
        Ok(())
    }

    /// Gives whole bytes to each sample of a `row`, whose bits follow each other, the highest first.
    fn widen(&self, row: &[u8], samples: &mut [u8]) {
        let (mut bytes, mut held, mut count) = (row.iter(), 0u64, 0);
        for sample in samples.chunks_mut(self.sample.bytes) {
            while count < self.bits {
                (held, count) = (held << 8 | u64::from(*bytes.next().unwrap_or(&0)), count + 8);
            }
            count -= self.bits;
            sample.copy_from_slice(
                &(held >> count & ((1 << self.bits) - 1)).to_le_bytes()[..self.sample.bytes],
            );
        }
    }

    /// Turns a row's differences back into numbers, and says how these are then stored. The band that matters has
    /// so many bytes `before` it in each pixel.
    fn undo_predictor(&self, row: &mut [u8], before: usize) -> SampleType {
        let Self { sample, bands, .. } = *self;
        match self.predictor {
            NO_PREDICTOR => sample,
            // Each number is stored less the one to its left (TIFF 6.0, section 14).
            HORIZONTAL_PREDICTOR => {
                let mut sum = 0u64;
                for pixel in row[before..].chunks_mut(bands * sample.bytes) {
                    sum = sum.wrapping_add(sample.whole(pixel) as u64);
                    pixel[..sample.bytes].copy_from_slice(&sum.to_le_bytes()[..sample.bytes]);
                }
                SampleType { is_big_endian: false, ..sample }
            }
            // All the numbers' highest bytes come first, and so on down; and each byte is stored
            // less the one to its left (Adobe's TIFF Technical Note 3).
            _ => {
                (bands..row.len()).for_each(|at| row[at] = row[at].wrapping_add(row[at - bands]));
                let planes = row.to_vec();
                for (byte, plane) in planes.chunks(row.len() / sample.bytes).enumerate() {
                    let places = row[byte..].iter_mut().step_by(sample.bytes);
                    places.zip(plane).for_each(|(place, &value)| *place = value);
                }
                SampleType { is_big_endian: true, ..sample }
            }
        }
    }
}

fn decompress_lzw(mut packed: impl BufRead, mut chunk: &mut [u8]) -> Result<()> {
    let settings = weezl::decode::Configuration::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
    // Like libtiff, this looks at nothing past the last byte that is needed.
    let mut decoder = settings.with_yield_on_full_buffer(true).build();
    while !chunk.is_empty() {
        let result = decoder.decode_bytes(packed.fill_buf()?, chunk);
        packed.consume(result.consumed_in);
        chunk = &mut chunk[result.consumed_out..];
        let has_moved = result.consumed_in + result.consumed_out > 0;
        if !(chunk.is_empty() || has_moved && result.status.is_ok()) {
            return Err(io::Error::from(ErrorKind::UnexpectedEof).into());
        }
    }
    Ok(())
}

/// Each run starts with a count: of bytes to copy or, if it is negative, of repeats of one byte.
fn unpack_bits(mut packed: impl Read, mut chunk: &mut [u8]) -> io::Result<()> {
    while !chunk.is_empty() {
        let mut count = [0];
        packed.read_exact(&mut count)?;
        let count = count[0].cast_signed();
        if count != i8::MIN {
            let run;
            (run, chunk) =
                chunk.split_at_mut(chunk.len().min(usize::from(count.unsigned_abs()) + 1));
            packed.read_exact(if count < 0 { &mut run[..1] } else { run })?;
            if count < 0 {
                let byte = run[0];
                run.fill(byte);
            }
        }
    }
    Ok(())
}
