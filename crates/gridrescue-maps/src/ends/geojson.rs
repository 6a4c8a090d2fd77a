//! Points in GeoJSON (RFC 7946), or in its form of 2008, which may name another system.

use std::io::Read;

use anyhow::{Context, Result, bail};
use serde_json::Value;

use super::points::{Points, Record, parse_id};
use crate::fault::{Fault, Remedy, quoted};
use crate::place::{Place, Position};
use crate::source::whole_text;

const WGS_84: u16 = 4326;

pub(super) fn read(bytes: impl Read, place: Option<&Place>) -> Result<Points> {
    let root: Value = serde_json::from_str(&whole_text(bytes)?).context("it is no JSON")?;
    let features = root["features"].as_array().map_or(std::slice::from_ref(&root), Vec::as_slice);
    let (mut records, mut has_ids) = (Vec::new(), false);
    for (number, feature) in features.iter().enumerate() {
        let mut properties = feature["properties"].as_object().into_iter().flatten();
        let id = properties.find(|it| it.0.eq_ignore_ascii_case("id")).map(|it| it.1);
        has_ids |= id.is_some();
        let id = id.unwrap_or(&feature["id"]);
        let id = parse_id(&id.as_str().map_or_else(|| id.to_string(), str::to_owned));
        records.push(Record {
            id,
            points: points(feature.get("geometry").unwrap_or(feature), number)?,
        });
    }
    if let Some(system) = place.map(|place| &place.system).filter(|system| system.is_stated()) {
        let is_wgs_84 = system.is_in_degrees() == Some(true)
            && system.epsg_code().is_none_or(|it| it == WGS_84);
        let may_be_degrees = |&(x, y): &Position| x.abs() <= 360.0 && y.abs() <= 90.0;
        let is_the_maps = match root["crs"]["properties"]["name"].as_str() {
            // Many programs leave the system out, though the numbers cannot be degrees.
            None => is_wgs_84 || !records.iter().flat_map(|it| &it.points).all(may_be_degrees),
            Some(name) if name.ends_with("CRS84") || name.ends_with(":4326") => is_wgs_84,
            Some(name) if system.wkt() == Some(name) => true,
            Some(name) => {
                let unknown =
                    "it names a coordinate system, but the map's has no EPSG code to compare";
                let code = system
                    .epsg_code()
                    .ok_or_else(|| Fault::new(unknown, Remedy::Reproject(None)))?;
                // A name may be a URL, or go on to a system of heights.
                !name.contains('[')
                    && name.split([':', '/', ',']).any(|word| word.parse() == Ok(code))
            }
        };
        if !is_the_maps {
            bail!(Fault::new(
                "its points are in another coordinate system than the map",
                Remedy::Reproject(None)
            ));
        }
    }
    Ok(Points { records, are_cells: false, has_ids })
}

fn points(geometry: &Value, feature: usize) -> Result<Vec<Position>> {
    let position = |it: &Value| it[0].as_f64().zip(it[1].as_f64());
    let points = match (geometry["type"].as_str(), &geometry["coordinates"]) {
        _ if geometry.is_null() => Some(Vec::new()),
        (Some("Point"), point) => position(point).map(|it| vec![it]),
        (Some("MultiPoint"), Value::Array(all)) => all.iter().map(position).collect(),
        (Some(kind), _) => bail!(Fault::new(
            format!("feature {feature} is a {}, and no point", quoted(kind)),
            Remedy::Rasterize
        )),
        (None, _) => bail!("it is no GeoJSON: a feature or a geometry has a \"type\""),
    };
    points.with_context(|| format!("feature {feature} lacks the two numbers of a position"))
}
