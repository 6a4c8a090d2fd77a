//! The flags for steps, walls, ends and output.

use std::f64::consts::SQRT_2;
use std::fs;

use crate::common::{rescue, save};
use crate::harness::on;

/// Its cells are 10 wide, and its top left one has its centre at -15,5.
const RASTER: &str =
    "ncols 3\nnrows 2\nxllcorner -20\nyllcorner -10\ncellsize 10\n1 -9999 0\n3 1 5\n";

fn cost(map: &str, line: &str) -> f64 {
    on(map, line).clean().lines().next().unwrap().parse().unwrap()
}

#[test]
fn a_raster_has_the_rules_of_r_cost_until_a_flag_changes_them() {
    for (flags, expected) in [
        ("", 10.0 * SQRT_2),
        (" --moves 8", 10.0 * SQRT_2),
        (" --no-cut-corners", 40.0),
        (" --moves 4 --step enter", 40.0),
        (" --cell-size 3,4", 5.0),
        (" --diagonal 12", 12.0),
    ] {
        let found = cost(RASTER, &format!("route --format asc --from 0,0 --to 1,1{flags}"));
        assert!((found - expected).abs() < 1e-9, "{flags}: {found}");
    }
    assert_eq!(cost(RASTER, "route --format asc --from 1,2 --to 0,2"), 25.0);
    assert_eq!(cost(RASTER, "route --format asc --from 1,2 --to 0,2 --step enter"), 0.0);
    on(RASTER, "route --format asc --from 1,2 --to 0,2 --wall 0").refused(&["on a wall"]);
    on(RASTER, "field --format asc --from 0,0 --moves 4 --diagonal 1").refused(&["--moves 8"]);
    on(RASTER, "field --format asc --from 0,0 --cell-size 0").refused(&["more than 0"]);
}

#[test]
fn map_coordinates_may_be_negative_and_come_back_as_centres() {
    let centred =
        RASTER.replace("xllcorner -20", "XLLCENTER -15").replace("yllcorner -10", "yllcenter -5");
    for raster in [RASTER, &centred] {
        let route = on(raster, "route --format asc --from -11,9 -12,1 --to -19,-.5 --xy --json");
        assert_eq!(
            route.clean(),
            "{\"cost\": 20, \"route\": [[-15, 5], [-15, -5]], \"source\": 0, \"target\": 0}\n"
        );
    }
    on(RASTER, "field --format asc --xy --from 11,0").refused(&["X runs from -20 to 10"]);
    on(RASTER, "field --format asc --from -11,9").refused(&["add --xy"]);
    on("S.E", "route --xy").refused(&["has coordinates"]);
}

#[test]
fn an_end_that_is_no_cell_is_refused_with_the_cause() {
    for (ends, cause) in [
        ("--xy --from -2,-0.5,1.57", "leave out a heading"),
        ("--xy --from 5,5 -2,-0.5,1.57", "leave out a heading"),
        ("--from cities.csv", "cannot open cities.csv"),
        ("--from -1", "a cell is ROW,COL"),
    ] {
        on(RASTER, &format!("field {ends}")).refused(&[cause]);
    }
}

#[test]
fn the_map_may_follow_the_cells() {
    assert_eq!(rescue(&["field", "--from", "0,0", "0,2", "-"], "...").clean(), "0\t1\t0\n");
}

#[test]
fn a_second_mark_for_walls_is_not_advised() {
    let run = on("1,17,-1", "field --format csv --from 0,0 --wall 17");
    assert!(!run.stderr.contains("add --wall"), "{run:?}");
    run.refused(&["cell 0,2 is negative", "only one value"]);
}

#[test]
fn a_grey_value_is_on_the_files_own_scale() {
    let field = on("P2 3 1 10\n7 4 10\n", "field --format pgm --from 0,0 --pixels cost").clean();
    assert_eq!(field, "0\t4\t14\n");
    assert_eq!(
        on("P2 3 1 10\n7 5 4\n", "field --format pgm --from 0,0").warned("grey"),
        "0\t1\tinf\n"
    );
}

#[test]
fn another_mark_for_walls_makes_0_a_free_cell() {
    let field = |table, wall| on(table, &format!("field --format csv --from 0,0{wall}")).clean();
    assert_eq!(field("1,0,2,9", ""), "0\tinf\tinf\tinf\n");
    assert_eq!(field("1,0,2,9", " --wall none"), "0\t0\t2\t11\n");
    assert_eq!(field("1,0,2,-9999", " --wall -9999"), "0\t0\t2\tinf\n");
    assert_eq!(field("1,0,2,NaN", " --wall nan"), "0\t0\t2\tinf\n");
}

#[test]
fn a_field_to_a_target_pays_for_the_cells_on_the_way_there() {
    assert_eq!(on("1,5,9", "field --format csv --to 0,2").clean(), "14\t9\t0\n");
    assert_eq!(on("1,5,9", "field --format csv --to 0,2 0,0 --labels").clean(), "1\t1\t0\n");
    on("1,5,9", "field --format csv --to 0,2 --from 0,0").refused(&["--from"]);
}

#[test]
fn an_end_on_a_wall_can_be_skipped_allowed_or_approached() {
    assert_eq!(on("S.#.", "route --to 0,2 0,1 --on-wall skip").clean(), "1\n0,0 0,1\n");
    assert_eq!(on("S.#.", "route --to 0,2 --on-wall allow").clean(), "2\n0,0 0,1 0,2\n");
    assert_eq!(on("S.#E", "route --closest").warned("no target can be reached"), "1\n0,0 0,1\n");
    let json = on("S.#.", "route --to 0,2 --closest --json").clean();
    assert_eq!(
        json,
        "{\"cost\": 1, \"route\": [[0, 0], [0, 1]], \"source\": 0, \"target\": 0, \"reached\": false}\n"
    );
}

#[test]
fn a_smooth_route_over_open_ground_is_its_two_ends() {
    assert_eq!(on("S...\n....\n...E\n", "route --smooth").clean(), "5\n0,0 2,3\n");
}

#[test]
fn a_route_is_saved_as_a_table_or_as_one_line() {
    let folder = tempfile::tempdir().unwrap();
    let saved = |name: &str, map: &str, flags: &[&str]| {
        let path = save(&folder, name, "older");
        assert_eq!(rescue(&[&["route", "-", "-o", &path], flags].concat(), map).code, 0);
        fs::read_to_string(path).unwrap()
    };
    assert_eq!(saved("a.csv", "SE", &[]), "row,col\n0,0\n0,1\n");
    assert_eq!(
        saved("a.CSV", RASTER, &["--xy", "--from", "5,5", "--to", "5,-5"]),
        "x,y\n5,5\n5,-5\n"
    );
    let line = |map, flags| {
        let json: serde_json::Value =
            serde_json::from_str(&saved("a.geojson", map, flags)).unwrap();
        json["features"][0]["geometry"]["coordinates"].to_string()
    };
    assert_eq!(line("SE", &[]), "[[0,0],[1,0]]");
    assert_eq!(line(RASTER, &["--from", "0,0", "--to", "0,0"]), "[[-15,5],[-15,5]]");
    assert_eq!(line("S#E", &[]), "null");
    on("SE", "route -o a.txt").refused(&[".csv or .geojson"]);
}

#[test]
fn a_flag_for_another_kind_of_file_is_refused() {
    on("1 2\nra\n", "route --wall 1").refused(&["--wall does not apply"]);
    on("1 2\nra\n", "route --letter r=1").refused(&["--legend does not apply"]);
    on("P2 1 1 9\n9\n", "route --format pgm --wall 9").refused(&["--wall does not apply"]);
    on("SE", "route --pixels cost").refused(&["--pixels does not apply"]);
}

#[test]
fn a_problem_that_is_no_plain_map_keeps_its_own_rules() {
    let (floors, walls) = ("2 1 2\nS.\n\n#E\n\n0 0 0\n", "1 3\n010\n");
    assert_eq!(on(floors, "route --problem poj-2251").clean(), "2\n0,0 0,1 1,1\n");
    assert_eq!(on(floors, "field --problem poj-2251").clean(), "0\t1\ninf\t2\n");
    on(floors, "route --problem poj-2251 --moves 8").refused(&["floors"]);
    assert_eq!(on(walls, "route --problem boj-2206").clean(), "3\n0,0 0,1 0,2\n");
    assert_eq!(on(walls, "route --problem boj-2206 --to 0,2").clean(), "3\n0,0 0,1 0,2\n");
    on(floors, "field --problem poj-2251 --to 1,1").refused(&["floors"]);
}

#[test]
fn a_result_that_leaves_out_a_rule_of_the_problem_says_which() {
    let (first, both) = ("of the first cell\n", "first cell, and the budget of walls to break\n");
    for (line, lost, result) in [
        ("route --to 0,2", both, "no route\n"),
        ("route --from 0,2 --to 0,3", both, "1\n0,2 0,3\n"),
        ("field", first, "0\t1\t2\t3\n"),
        ("field --from 0,2", both, "inf\tinf\t0\t1\n"),
        ("field --to 0,3", both, "inf\tinf\t1\t0\n"),
        ("field --moves 8", both, "0\tinf\tinf\tinf\n"),
    ] {
        let run = on("1 4\n0100\n", &format!("{line} --problem boj-2206"));
        assert_eq!(run.warned(lost), result, "{line}");
    }
    on("1 2\n11\n", "route --problem boj-2178 --smooth").warned(first);
    on("1 3\n111\n", "show --problem boj-2178 --to 0,1").warned(first);
    assert_eq!(on("1\n1 4\n.J.F\n", "field --problem uva-11624").clean(), "1\t0\tinf\tinf\n");
}

#[test]
fn a_disc_cuts_no_corner_unless_that_is_asked_for() {
    let gap = "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\n1 -9999\n-9999 1\n";
    let line = "route --from 0,0 --to 1,1 --radius 15";
    assert_eq!(on(gap, line).clean(), "no route\n");
    assert!(cost(gap, &format!("{line} --cut-corners")) < 43.0);
}

#[test]
fn a_matrix_does_not_flatten_floors() {
    on("1 3 2\n1\n0\n0\n1\n0\n0\n", "matrix --problem boj-7569").refused(&["floors"]);
}
