//! Moving AI files read the same whole and in pieces, and a trip stays on its map.
#![no_main]

use gridrescue::movingai::{read_map, read_scenario};
use gridrescue_fuzz::{Pieces, costs, message};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [whole, pieces] = [usize::MAX, 1 + bytes.len() % 7].map(|len| {
        let map = read_map(Pieces { bytes, len }).map(|grid| costs(&grid));
        (map.map_err(message), read_scenario(Pieces { bytes, len }).map_err(message))
    });
    assert_eq!(whole, pieces);
    for trip in whole.1.unwrap_or_default() {
        assert!([trip.source, trip.target].iter().all(|at| at.0 < trip.rows && at.1 < trip.cols));
        assert!(trip.length.is_finite() && trip.length >= 0.0);
    }
});
