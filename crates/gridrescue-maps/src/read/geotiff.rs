//! The first band of a GeoTIFF.

use std::io::{self, BufReader, Cursor, ErrorKind, Read, Seek};

use anyhow::{Context, Result, anyhow, bail, ensure};
use gridrescue::Cell;
use tiff::TiffError;
use tiff::decoder::Decoder;
use tiff::tags::{SampleFormat, Tag};

use super::gdal_notes::{CONTROL_POINTS, Notes, parse_mark};
use super::geotiff_place::{GeoTags, read_text, world_file};
use super::tiff_band::read_band;
use super::tiff_size::stated_size;
use crate::fault::{CUT_SHORT, Fault, Remedy, quoted};
use crate::legend::{Legend, colour, colour_name};
use crate::map_file::MapFile;
use crate::place::Place;
use crate::source::{Sidecar, Source};
use crate::system::System;
use crate::values::{Values, checked_size};

const GDAL_METADATA: Tag = Tag::Unknown(42112);
/// A mask follows the image and its overviews, of which there is one for each halving.
const MAX_DIRECTORIES: usize = 64;
const MASK_SUBFILE: u32 = 4;
const UNSPECIFIED_SAMPLE: u16 = 0;
const RGB: u32 = 2;

/// Where else GDAL looks for a place, if the tags give none.
const UNREAD_PLACES: [(Sidecar, &str); 3] = [
    (Sidecar::Extension("tab"), "a .tab file"),
    (Sidecar::Extension("aux"), "an .aux file"),
    (Sidecar::Suffix(".aux"), "an .aux file"),
];

pub fn read(mut source: Source<'_>, legend: &Legend) -> Result<MapFile> {
    // A TIFF is read out of order, which a pipe does not allow.
    let file = match source.path.and_then(|path| source.files.open(path).ok()) {
        Some(file) => file,
        None => {
            // What is no TIFF may have no end.
            let mut all = Vec::new();
            source.bytes.by_ref().take(2).read_to_end(&mut all)?;
            if all == b"II" || all == b"MM" {
                source.bytes.read_to_end(&mut all)?;
            }
            Box::new(Cursor::new(all))
        }
    };
    decode(file, &source, legend).map_err(explain)
}

fn open<R: Read + Seek>(mut file: R) -> Result<(Decoder<BufReader<R>>, Cell)> {
    let (rows, cols) = stated_size(&mut file)?;
    let size = checked_size(rows, cols)?;
    let mut decoder = Decoder::new(BufReader::new(file))?;
    ensure!(decoder.dimensions()? == (size.1 as u32, size.0 as u32), "it states two sizes");
    Ok((decoder, size))
}

fn decode(file: impl Read + Seek, source: &Source<'_>, legend: &Legend) -> Result<MapFile> {
    let (mut decoder, size) = open(file)?;
    let tags = GeoTags::read(&mut decoder)?;
    let inside = Notes::of_tag(&read_text(&mut decoder, GDAL_METADATA)?)?;
    let mut beside = Notes::beside(source)?;

    let own_scale = tags.scale().or(inside.scale);
    ensure!(
        own_scale.zip(beside.scale).is_none_or(|(own, other)| own == other),
        "it has one scale and offset, and its .aux.xml another; remove the wrong one"
    );
    let place = place(tags, &mut beside, source)?;
    let no_data = beside.no_data.or(read_no_data(&mut decoder)?);
    let formats = decoder.find_tag_unsigned_vec::<u16>(Tag::SampleFormat)?.unwrap_or_default();
    let rounds_marks = formats.first() == Some(&SampleFormat::IEEEFP.to_u16());
    let is_colour = decoder.get_tag_u32(Tag::PhotometricInterpretation).is_ok_and(|it| it == RGB);
    let alpha = alpha_band(&mut decoder);
    let bands = decoder.get_tag_u32(Tag::SamplesPerPixel).unwrap_or(1);
    let warning = (bands > 1 + u32::from(alpha.is_some())).then(|| {
        format!("it has {bands} bands, and the first is read; `gdal_translate -b` picks another")
    });
    // As in GDAL, a no-data value overrules an alpha band.
    let alpha = alpha.filter(|_| no_data.is_none() && !inside.denies_alpha);
    let of_bands = Some(beside.no_data_of_bands)
        .filter(|it| !it.is_empty())
        .unwrap_or(inside.no_data_of_bands);
    let mut band = |band| read_band(&mut decoder, band, size, no_data);

    let mut values = band(0)?;
    let mut marks = Vec::from_iter(no_data);
    if let Some(alpha) = alpha.map(&mut band).transpose()? {
        values = values.without(|index| alpha.get(index) == 0.0);
    }
    // `gdalwarp` copies the note, even when it has turned those cells into NaN.
    if of_bands.len() > 1 && !no_data.is_some_and(f64::is_nan) {
        let mut is_missing = vec![true; size.0 * size.1];
        for (number, mark) in of_bands.into_iter().enumerate() {
            let values = band(number)?;
            is_missing
                .iter_mut()
                .enumerate()
                .for_each(|(index, it)| *it &= values.get(index) as f32 == mark as f32);
        }
        values = values.without(|index| is_missing[index]);
    } else if let [mark] = of_bands[..] {
        marks.push(mark);
    }
    let others = is_colour.then(|| anyhow::Ok([band(1)?, band(2)?])).transpose()?;
    if finds_mask(&mut decoder, size) {
        let mask = read_band(&mut decoder, 0, size, None)?;
        values = values.without(|index| mask.get(index) == 0.0);
    }
    let values = masked_by_sidecar(values, size, source)?;
    Ok(match others {
        Some([green, blue]) => {
            let costs = costs_of_colours([values, green, blue], size.0 * size.1, no_data, legend)?;
            MapFile { place, has_costs: true, ..MapFile::raster(size, costs, None) }
        }
        None => MapFile {
            place,
            scale: own_scale.or(beside.scale),
            rounds_marks,
            warnings: Vec::from_iter(warning.map(Fault::from)),
            ..MapFile::raster(size, values, marks)
        },
    })
}

/// The values, with NaN where a mask in a file beside the raster has 0.
pub fn masked_by_sidecar(
    values: Values,
    size: (usize, usize),
    source: &Source<'_>,
) -> Result<Values> {
    let Some((_, file)) = source.beside(Sidecar::MASK)? else { return Ok(values) };
    let read = || {
        let (mut decoder, own_size) = open(file)?;
        ensure!(own_size == size, "it has another size");
        read_band(&mut decoder, 0, size, None)
    };
    let mask = read().map_err(explain).context("its .msk")?;
    Ok(values.without(|index| mask.get(index) == 0.0))
}

fn costs_of_colours(
    bands: [Values; 3],
    cells: usize,
    no_data: Option<f64>,
    legend: &Legend,
) -> Result<Values> {
    let colours = (0..cells).map(|index| {
        let colour = bands.each_ref().map(|band| band.get(index));
        (!colour[0].is_nan() && colour.map(Some) != [no_data; 3])
            .then(|| colour.map(|it| it as u32))
    });
    let name = |colour: Option<_>| colour.map(colour_name).unwrap_or_default();
    if legend.is_empty() {
        let cause = "it is a colour picture, which needs a legend (or take one band with `gdal_translate -b 1 IN OUT.tif`)";
        bail!(Fault::new(cause, Remedy::Cost(name(colours.flatten().next()))));
    }
    let entries = legend.entries("colours, such as #0b5e33", |text| colour(text).map(Some))?;
    legend.costs(colours, entries.into_iter().chain([(None, f64::INFINITY)]), name)
}

/// `None` for a TIFF that is a mere picture. As in GDAL, the notes `beside` it overrule the tags.
fn place(tags: GeoTags, beside: &mut Notes, source: &Source<'_>) -> Result<Option<Place>> {
    let place = match beside.place.take().or(tags.place()?) {
        None if tags.tie_points.is_empty() => world_file(source)?,
        place => place,
    };
    if let Some(place) = place {
        let mut system = beside.system.take().unwrap_or(System::Keys(tags.keys));
        if system.is_in_degrees().is_none() {
            system = source.text_beside(Sidecar::PROJECTION)?.map_or(system, System::Text);
        }
        return Ok(Some(Place { system, ..place }));
    }
    ensure!(tags.tie_points.is_empty() && !beside.has_control_points, CONTROL_POINTS);
    for (sidecar, kind) in UNREAD_PLACES {
        if source.beside(sidecar)?.is_some() {
            bail!(
                "its place is in {kind}, which is not read; make one file of both with \
                 `gdal_translate IN OUT.tif`"
            );
        }
    }
    Ok(None)
}

fn read_no_data(decoder: &mut Decoder<impl Read + Seek>) -> Result<Option<f64>> {
    let text = read_text(decoder, Tag::GdalNodata)?;
    let number = || {
        parse_mark(&text)
            .with_context(|| format!("its no-data value {} is not a number", quoted(&text)))
    };
    (!text.trim().is_empty()).then(number).transpose()
}

fn alpha_band(decoder: &mut Decoder<impl Read + Seek>) -> Option<usize> {
    let extra = decoder.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples).ok()??;
    let first =
        (decoder.get_tag_u32(Tag::SamplesPerPixel).ok()? as usize).checked_sub(extra.len())?;
    Some(first + extra.iter().position(|&meaning| meaning != UNSPECIFIED_SAMPLE)?)
}

/// Goes on to the image that is the first one's mask, if there is any.
fn finds_mask(decoder: &mut Decoder<impl Read + Seek>, (rows, cols): (usize, usize)) -> bool {
    let masks = std::iter::from_fn(|| {
        decoder.next_image().ok()?;
        let is_mask = decoder.get_tag_u32(Tag::NewSubfileType).unwrap_or(0) & MASK_SUBFILE != 0;
        Some(is_mask && decoder.dimensions().ok()? == (cols as u32, rows as u32))
    });
    masks.take(MAX_DIRECTORIES).any(|is_its_mask| is_its_mask)
}

fn explain(error: anyhow::Error) -> anyhow::Error {
    let tiff_error = error.downcast_ref::<TiffError>();
    let io_error = match tiff_error {
        Some(TiffError::IoError(error)) => Some(error),
        _ => error.downcast_ref::<io::Error>(),
    };
    match tiff_error {
        _ if io_error.is_some_and(|it| it.kind() == ErrorKind::UnexpectedEof) => {
            anyhow!(CUT_SHORT)
        }
        Some(TiffError::UnsupportedError(cause)) => {
            anyhow!("it is of an unusual kind ({cause}); convert it with `gdal_translate -b 1`")
        }
        Some(cause) => anyhow!("it is damaged ({cause})"),
        None => error,
    }
}
