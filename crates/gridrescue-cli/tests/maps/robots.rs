//! ROS maps, as Nav2's `map_io.cpp` reads them.

use crate::common::{Run, rescue, save};

const YAML: &str = "image: depot.pgm\nresolution: 0.05\norigin: [-1.0, 2, 0.0]\nnegate: 0\n\
    occupied_thresh: 0.65\nfree_thresh: 0.196\n";
const DEPOT: &str = "P2\n# free, unknown, occupied\n3 2 255\n254 205 0\n254 254 254\n";

/// Blanks part the words of `line`.
fn on(yaml: &str, picture: &str, line: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    save(&folder, "depot.pgm", picture);
    let map = save(&folder, "depot.yaml", yaml);
    rescue(&line.split(' ').chain([&map[..]]).collect::<Vec<_>>(), "")
}

/// For each grey, `.` if it is open and `#` if it is a wall.
fn ground(yaml: &str, greys: &[u8]) -> String {
    let pixels: String = greys.iter().map(|grey| format!(" {grey}")).collect();
    let picture = format!("P2 {} 1 255{pixels}\n", greys.len());
    let cells: String = (0..greys.len()).map(|col| format!(" 0,{col}")).collect();
    let field = on(yaml, &picture, &format!("field --from{cells} --on-wall skip")).clean();
    field.split_whitespace().map(|distance| if distance == "0" { '.' } else { '#' }).collect()
}

#[test]
fn the_origin_is_at_the_bottom_and_only_free_cells_are_open() {
    let run = |yaml: &str, from| on(yaml, DEPOT, &format!("field --from {from} --xy"));
    assert_eq!(run(YAML, "-1,2").clean(), "0.05\tinf\tinf\n0\t0.05\t0.1\n");
    assert!(run(YAML, "-1,2.05").clean().starts_with("0\tinf"));
    let negated = run(&YAML.replace("negate: 0", "negate: true"), "-0.87,2.07");
    assert_eq!(negated.clean(), "inf\tinf\t0\ninf\tinf\tinf\n");
    run(&YAML.replace("resolution", "scale"), "-1,2").refused(&["lacks `resolution`"]);
    run(&YAML.replace("depot", "other"), "-1,2").refused(&["other.pgm"]);
}

#[test]
fn only_occupied_and_unknown_pixels_are_walls() {
    let in_mode = |mode| format!("{YAML}mode: {mode}\n");
    assert_eq!(ground(&in_mode("trinary"), &[255, 206, 205, 128, 0]), "..###");
    assert_eq!(ground(&in_mode("scale"), &[255, 205, 128, 90, 89, 0]), "....##");
    assert_eq!(ground(&in_mode("raw"), &[0, 1, 99, 100, 101, 255]), "...###");
}

#[test]
fn a_pixel_at_a_threshold_is_free_or_occupied() {
    let yaml = YAML.replace("0.196", "0.2").replace("0.65", "0.6");
    assert_eq!(ground(&yaml, &[204, 203]), ".#");
    assert_eq!(ground(&yaml.replace("negate: 0", "negate: 1"), &[51, 52]), ".#");
    assert_eq!(ground(&YAML.replace("0.196", "0"), &[255, 254]), ".#");
    assert_eq!(ground(&format!("{yaml}mode: scale\n"), &[103, 102]), ".#");
}

#[test]
fn a_threshold_that_frees_unknown_ground_is_named() {
    let yaml = YAML.replace("0.196", "0.25");
    let field = on(&yaml, DEPOT, "field --from 0,0 --moves 4").warned("grey 205 free");
    assert!(field.starts_with("0\t0.05\tinf"));
    assert_eq!(ground(&yaml, &[254, 0]), ".#");
}

#[test]
fn a_yaw_turns_the_map_about_its_origin() {
    let yaml = YAML.replace("0.0]", "1.5707963267948966]");
    let route = on(&yaml, DEPOT, "route --from -1.01,2.01 --to -1.04,2.14 --xy").clean();
    assert_eq!(route, "0.1\n-1.025,2.025 -1.025,2.075 -1.025,2.125\n");
}

#[test]
fn no_slip_opens_the_walls() {
    let field = on(YAML, DEPOT, "field --from 0,0 --legend unknown=1 --legend else=1").clean();
    assert!(field.starts_with("0\t0.05\tinf"), "{field}");
    on(&YAML.replace("0.65", "65"), DEPOT, "field --from 0,0").refused(&["per cent"]);
    on(YAML, "P5\r\n2 1\r\n255\r\n\x7f\x7f", "field --from 0,0").refused(&["Windows line ends"]);
}
