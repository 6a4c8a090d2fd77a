//! Ends, legends and slopes are refused, or are fit to use.
#![no_main]

use std::collections::HashMap;
use std::path::Path;

use gridrescue_maps::legend::Legend;
use gridrescue_maps::open::{Content, open};
use gridrescue_maps::settings::Settings;
use gridrescue_maps::source::Source;
use gridrescue_maps::{ends, slope};

const MAP: &[u8] = b"ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 9\n1 2\n3 4\n";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let system =
        [&br#"GEOGCS["a",AUTHORITY["EPSG","4326"]]"#[..], br#"PROJCS["b"]"#][bytes.len() % 2];
    let files = &HashMap::from([("map.prj".into(), system.to_vec())]);
    let source = |bytes, name: &'static str| Source {
        bytes: Box::new(bytes),
        path: Some(Path::new(name)),
        files,
    };
    let map = |settings| open(source(MAP, "map.asc"), None, &settings);

    let Ok(Content::Map(plain)) = map(Settings::default()) else { panic!("the map is sound") };
    for name in ["ends.csv", "ends.geojson"] {
        for place in [plain.place.as_ref(), None] {
            let all = ends::read(source(bytes, name), &plain.grid, place, 0).map(|it| it.all);
            let mut cells = all.iter().flatten().flat_map(|end| &end.cells);
            assert!(cells.all(|&cell| plain.grid.can_stand(cell)));
        }
    }
    if let Ok(legend) = Legend::read(bytes) {
        assert!(legend.0.iter().all(|entry| entry.1 >= 0.0));
        drop(map(Settings { legend, ..Settings::default() }));
    }
    if let Ok(slope) = slope::read_pairs(bytes) {
        assert!(map(Settings { slope: Some(slope), ..Settings::default() }).is_ok());
    }
});
