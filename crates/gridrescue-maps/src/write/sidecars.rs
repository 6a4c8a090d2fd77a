//! The files beside a raster that is written.

use std::path::{Path, PathBuf};

use crate::source::Sidecar;
use crate::system::System;

/// What GDAL has worked out from an older raster of the same name, and would show for the new one.
const DERIVED: [Sidecar; 6] = [
    Sidecar::NOTES,
    Sidecar::MASK,
    Sidecar::Suffix(".ovr"),
    Sidecar::Suffix(".aux"),
    Sidecar::Suffix(".msk.ovr"),
    Sidecar::Suffix(".ovr.aux.xml"),
];

#[derive(Default)]
pub struct Sidecars {
    /// To be removed in any case.
    pub stale: Vec<PathBuf>,
    /// To be removed only with an older raster. Without one, they belong to another file of this stem.
    pub of_older: Vec<PathBuf>,
    /// To be written: the coordinate system, where the raster itself cannot hold it.
    pub new: Option<(PathBuf, String)>,
}

impl Sidecars {
    pub(super) fn of_ascii_grid(path: &Path, system: Option<&System>) -> Self {
        let text = system.and_then(System::as_text);
        let of_older = Sidecar::PROJECTION.paths(path).to_vec();
        let new = text.map(|text| (of_older[0].clone(), text.into()));
        Self { stale: derived(path), of_older, new }
    }

    pub(super) fn of_geotiff(path: &Path, system: Option<&System>) -> Self {
        // GDAL itself keeps a system there that it cannot turn into keys.
        let wkt = system.filter(|it| matches!(it, System::Text(_))).and_then(System::wkt);
        let new = wkt.map(|wkt| {
            let ([notes, _], wkt) = (Sidecar::NOTES.paths(path), wkt.replace('&', "&amp;"));
            let wkt = wkt.replace('<', "&lt;").replace('>', "&gt;");
            (notes, format!("<PAMDataset>\n  <SRS>{wkt}</SRS>\n</PAMDataset>\n"))
        });
        Self { stale: derived(path), of_older: Vec::new(), new }
    }
}

fn derived(path: &Path) -> Vec<PathBuf> {
    DERIVED.iter().flat_map(|sidecar| sidecar.paths(path)).collect()
}
