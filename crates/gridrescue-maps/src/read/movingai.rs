//! A map of the Moving AI benchmarks. The library reads its letters.

use std::io::Read;

use anyhow::Result;
use gridrescue::Moves;
use gridrescue::movingai::Map;

use crate::legend::Legend;
use crate::map_file::MapFile;

pub fn read(bytes: impl Read, legend: &Legend) -> Result<MapFile> {
    let map = Map::read(bytes)?;
    let (size, letters) = map.letters();
    let usual =
        ".GS@OTW".chars().map(|it| (it, if ".GS".contains(it) { 1.0 } else { f64::INFINITY }));
    let letters = letters.iter().map(|&letter| char::from(letter));
    let costs = legend.costs(letters, usual.chain(legend.letters()?), String::from)?;
    Ok(MapFile { moves: Moves::Eight, ..MapFile::of_costs(size, costs) })
}
