//! A GeoTIFF, an array or a picture makes a grid or a message.
#![no_main]

use std::collections::HashMap;

use gridrescue_maps::format::Format;
use gridrescue_maps::open::{Content, open};
use gridrescue_maps::settings::Settings;
use gridrescue_maps::source::Source;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["tif", "npy", "png"] {
        let source = Source { bytes: Box::new(bytes), path: None, files: &HashMap::new() };
        if let Ok(Content::Map(map)) = open(source, Format::named(name), &Settings::default()) {
            assert!(map.grid.cost((0, 0)).is_none_or(|cost| cost >= 0.0));
        }
    }
});
