//! PNG and PGM, and the BMP that a robot's map may name.

use std::io::{Cursor, Read};

use anyhow::{Context, Result, anyhow, bail, ensure};
use image::ImageDecoder;
use image::codecs::bmp::BmpDecoder;
use image::codecs::pnm::PnmDecoder;

use crate::fault::{CUT_SHORT, Fault, Remedy};
use crate::legend::{colour, colour_name};
use crate::map_file::MapFile;
use crate::settings::{Pixels, Settings};
use crate::values::{Values, checked_size};

/// The most pixels that a byte can hold: at one bit each, in BMP's runs, and by Deflate's best.
const PLAIN_PACKING: usize = 8;
const BMP_PACKING: usize = 128;
const PNG_PACKING: usize = 8 * 1032;

pub fn read(bytes: impl Read, settings: &Settings) -> Result<MapFile> {
    let picture = Picture::decode(bytes)?;
    let white = picture.white;
    let on_white = |shade, alpha| (shade * alpha + white * (white - alpha) + white / 2) / white;
    let in_bytes = |(rgb, alpha): ([u32; 3], u32)| {
        rgb.map(|it| (on_white(it, alpha) * 255 + white / 2) / white)
    };
    if !settings.legend.is_empty() {
        ensure!(
            settings.pixels.is_none(),
            "a legend says what each colour costs, so the grey cannot say so too"
        );
        let grey = |text: &str| {
            text.parse().ok().filter(|&it| it <= white).map(|it| in_bytes(([it; 3], white)))
        };
        let entries = settings
            .legend
            .entries("colours, such as #0b5e33, or greys", |it| colour(it).or(grey(it)))?;
        let costs = settings.legend.costs(picture.pixels().map(in_bytes), entries, colour_name)?;
        return Ok(MapFile::of_costs(picture.size, costs));
    }
    let mut greys = 0;
    let values = match settings.pixels.unwrap_or(Pixels::Walls) {
        Pixels::Walls => Values::Bits(picture.map(|grey, alpha| {
            let shade = on_white(grey, alpha);
            greys += usize::from((white..7 * white).contains(&(8 * shade)));
            u8::from(2 * shade >= white)
        })),
        Pixels::Cost if white <= 255 => {
            Values::Bytes(picture.map(|grey, alpha| on_white(grey, alpha) as u8))
        }
        Pixels::Cost => Values::Singles(picture.map(|grey, alpha| on_white(grey, alpha) as f32)),
    };
    let mut map = MapFile { has_costs: true, ..MapFile::array(picture.size, values) };
    // A scan or a photograph of a grey picture is never quite grey.
    let is_colour =
        |[red, green, blue]: &[u32; 3]| red.max(green).max(blue) - red.min(green).min(blue) > 32;
    let pixels =
        picture.pixels().take_while(|_| picture.channels >= 3 && settings.pixels.is_none());
    if let Some(name) = pixels.map(in_bytes).find(is_colour).map(colour_name) {
        let cause = format!("it has colours, such as {name}, which are read as just light or dark");
        map.warnings.push(Fault::new(cause, Remedy::Cost(name)));
    } else if settings.pixels.is_none() && 4 * greys > picture.size.0 * picture.size.1 {
        // Fewer may be no more than the soft edges of lines.
        let cause = "much of it is grey, which is read as just light or dark (for a robot's \
            map, open its .yaml)";
        map.warnings.push(Fault::new(cause, Remedy::GreysAreCosts));
    }
    Ok(map)
}

pub(super) struct Picture {
    pub size: (usize, usize),
    /// The value of a full channel, in the file.
    pub white: u32,
    /// Grey, grey and alpha, RGB or RGBA.
    channels: usize,
    /// Big-endian, and stretched to fill one byte or two.
    samples: Vec<u8>,
}

impl Picture {
    /// The file is read whole first, so that no room is made for pixels that it does not hold.
    pub fn decode(mut bytes: impl Read) -> Result<Self> {
        let mut file = Vec::new();
        bytes.by_ref().take(2).read_to_end(&mut file)?;
        let decode = match file[..] {
            [0x89, b'P'] => Self::decode_png,
            [b'P', b'1'..=b'7'] => Self::decode_pgm,
            [b'B', b'M'] => Self::decode_bmp,
            _ => bail!("it is no PNG, PGM or BMP picture; save it as one"),
        };
        bytes.read_to_end(&mut file)?;
        decode(&file)
    }

    fn decode_png(file: &[u8]) -> Result<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(file));
        // This looks colours up in the palette, and turns a transparent colour into alpha.
        decoder.set_transformations(png::Transformations::EXPAND);
        decoder.set_ignore_text_chunk(true);
        let dimensions = decoder.read_header_info().map_err(damaged)?.size();
        let size = size_within(dimensions, file, PNG_PACKING)?;
        ensure!(file.windows(8).rev().any(|chunk| chunk == b"\0\0\0\0IEND"), CUT_SHORT);
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut samples = vec![0; reader.output_buffer_size().context("it is too large")?];
        let frame = reader.next_frame(&mut samples).map_err(damaged)?;
        let white = (1 << frame.bit_depth as u8) - 1;
        Ok(Self { size, white, channels: frame.color_type.samples(), samples })
    }

    fn decode_pgm(file: &[u8]) -> Result<Self> {
        // A decoder hands over its header only when it is consumed, so this takes two.
        let (pixels, header) = PnmDecoder::new(file).map_err(damaged)?.into_inner();
        let white = header.maximal_sample();
        ensure!(white > 0, "its greatest grey value is 0");
        let decoder = PnmDecoder::new(file).map_err(damaged)?;
        // A header ends with one byte, so the second of CRLF would shift every pixel.
        let is_shifted = file[..file.len() - pixels.len()].ends_with(b"\r")
            && pixels.starts_with(b"\n")
            && pixels.len() as u64 > decoder.total_bytes();
        ensure!(
            !(is_shifted && file.starts_with(b"P5")),
            "its header has Windows line ends, which a binary PGM cannot; write it in binary mode"
        );
        let packing = if file.starts_with(b"P4") { PLAIN_PACKING } else { 1 };
        Self::decode_with(size_within(decoder.dimensions(), file, packing)?, white, decoder)
    }

    fn decode_bmp(file: &[u8]) -> Result<Self> {
        let decoder = BmpDecoder::new(Cursor::new(file)).map_err(damaged)?;
        let size = size_within(decoder.dimensions(), file, BMP_PACKING)?;
        let stated_length = file[2..].first_chunk().map_or(0, |&it| u32::from_le_bytes(it));
        ensure!(file.len() >= stated_length as usize, CUT_SHORT);
        Self::decode_with(size, 255, decoder)
    }

    fn decode_with(size: (usize, usize), white: u32, decoder: impl ImageDecoder) -> Result<Self> {
        let channels = decoder.color_type().channel_count().into();
        let mut samples = vec![0; usize::try_from(decoder.total_bytes())?];
        decoder.read_image(&mut samples).map_err(damaged)?;
        if white > 255 {
            let pairs = samples.as_chunks_mut().0.iter_mut();
            pairs.for_each(|pair| *pair = u16::from_ne_bytes(*pair).to_be_bytes());
        }
        Ok(Self { size, white, channels, samples })
    }

    /// `meaning` takes each pixel's grey and alpha, from 0 to `white`.
    pub fn map<T>(&self, mut meaning: impl FnMut(u32, u32) -> T) -> Vec<T> {
        // The weights are those of ITU-R BT.601, as in Pillow and OpenCV.
        let grey =
            |[red, green, blue]: [u32; 3]| (299 * red + 587 * green + 114 * blue + 500) / 1000;
        self.pixels().map(|(colour, alpha)| meaning(grey(colour), alpha)).collect()
    }

    /// Each pixel's red, green and blue, and its alpha, from 0 to `white`.
    fn pixels(&self) -> impl ExactSizeIterator<Item = ([u32; 3], u32)> {
        let (width, full) = if self.white > 255 { (2, 65535) } else { (1, 255) };
        let value = move |pixel: &[u8]| {
            let channel = |index: usize| {
                let bytes = pixel[index * width..][..width].iter();
                let sample = bytes.fold(0, |high, &low| high << 8 | u32::from(low));
                if self.white == full { sample } else { (sample * self.white + full / 2) / full }
            };
            let colour = if self.channels < 3 { [0; 3] } else { [0, 1, 2] }.map(channel);
            let has_alpha = self.channels.is_multiple_of(2);
            (colour, if has_alpha { channel(self.channels - 1) } else { self.white })
        };
        self.samples.chunks(width * self.channels).map(value)
    }
}

/// The size that a header states, if `file` could hold it at `packing` pixels a byte.
fn size_within((width, height): (u32, u32), file: &[u8], packing: usize) -> Result<(usize, usize)> {
    let (rows, cols) = checked_size(height.into(), width.into())?;
    ensure!(rows * cols / packing <= file.len(), CUT_SHORT);
    Ok((rows, cols))
}

fn damaged(error: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("{CUT_SHORT} ({error})")
}
