//! Plain mazes and ASCII grids, and how they are told from judge files.

use crate::common::{rescue, save, utf16};
use crate::harness::on;

const MAZE: &str = "#####\n#S 3#\n#0#E#\n#####\n";
const RASTER: &str =
    "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 2\nNODATA_value -1\n1 2.5 3\n4 -1 0\n";

#[test]
fn a_maze_marks_its_own_ends_and_a_digit_costs_its_value() {
    assert_eq!(on(MAZE, "route").clean(), "5\n1,1 1,2 1,3 2,3\n");
    assert_eq!(on("S09G", "field").clean(), "0\t0\t9\t10\n");
    assert_eq!(
        on("116\n138\n213\n", "route --from 0,0 --to 2,2").clean(),
        "7\n0,0 1,0 2,0 2,1 2,2\n"
    );
    assert_eq!(on("S 1\n1 1\n1 E\n", "field").clean(), "0\t1\t2\n1\t2\t3\n2\t3\t4\n");
}

#[test]
fn letters_can_be_added_and_changed() {
    let flags = "field --letter ~=2.5 --letter █=wall --letter #=300 --letter ==0";
    assert_eq!(on("S~#=█", flags).clean(), "0\t2.5\t302.5\t302.5\tinf\n");
    assert_eq!(on("S~", "field --letter '~=5'").clean(), "0\t5\n");
    on("S~E", "route").refused(&["line 1, column 2", "--legend '~=wall'"]);
    on("S~E", "route --letter ~=-1").refused(&["at least 0"]);
    assert_eq!(rescue(&["field", "-", "--letter", " =2"], "S  \n").clean(), "0\t2\t4\n");
}

#[test]
fn a_text_as_saved_gives_the_clean_result() {
    for (text, line) in [(MAZE, "field"), (RASTER, "field --from 0,0")] {
        let clean = on(text, line).clean();
        let ends = ["\r\n", "\r", " \n", "\t\n"].map(|end| text.replace('\n', end));
        let wrapped =
            [format!("\u{feff}\n{text}\n  \n\x1a"), format!("```\n{text}```"), text.trim().into()];
        for saved in ends.into_iter().chain(wrapped) {
            assert_eq!(on(&saved, line).stdout, clean, "{saved:?}");
        }
        assert_eq!(on(utf16(text, u16::to_be_bytes), line).clean(), clean);
    }
}

#[test]
fn only_a_maze_with_blanks_may_have_short_lines() {
    assert_eq!(
        on("S #\n#\n##E\n", "route").warned("line 2 has 1 letters"),
        "4\n0,0 0,1 1,1 1,2 2,2\n"
    );
    on("S.#\n#.\n##E\n", "route").refused(&["line 2 has 2 letters"]);
    on("S.#\n\n##E\n", "route").refused(&["line 2 has 0 letters"]);
}

#[test]
fn a_damaged_judge_file_does_not_pass_for_a_maze() {
    for header in ["", "2\n", "23\n", "2 3 4\n", "2.3\n", "2,3\n", "2 4\n", "2 x\n"] {
        on(format!("{header}r..\n#.a\n"), "field --from 1,1").refused(&["error"]);
        if !header.is_empty() {
            on(format!("{header}S..\n#.E\n"), "field --from 1,1").refused(&["error"]);
        }
    }
    on("1,2\n", "route").refused(&["another kind", ".csv", "--format"]);
    on("r.a\n", "route").refused(&["header `N M`"]);
    on("101\n111\n", "route --problem boj-2178").refused(&["error"]);
    on("..\n##\n2 2\n..\n..\n", "field --from 0,0").refused(&["header"]);
    on("1.5 2.5\n3.5 1.0\n", "field --from 0,0").refused(&["--format csv"]);
}

#[test]
fn an_ascii_grid_must_agree_with_its_header() {
    let field = |text: String| on(text, "field --format asc --from 0,0");
    let clean = field(RASTER.into()).clean();
    assert_eq!(field(RASTER.replace("3\n4 ", "3 4\n").replace("2.5", "2,5")).clean(), clean);
    for (right, wrong, cause) in [
        ("-1 0\n", "-1\n", "ends after 5 of its 2 x 3"),
        ("-1 0\n", "-1 0 7\n", "line 8: there are more"),
        ("2.5", "2.5m", "line 7: `2.5m`"),
        ("cellsize 2\n", "", "lacks `cellsize`"),
        ("cellsize 2", "cellsize -2", "more than 0"),
        ("xllcorner", "west", "line 3"),
        ("nrows 2", "nrows 2.5", "no count"),
    ] {
        field(RASTER.replace(right, wrong)).refused(&[cause]);
    }
    field(RASTER.replace("ncols 3\nnrows 2", "ncols 2\nnrows 3")).warned("swapped");
}

#[test]
fn an_ascii_grid_has_no_number_that_could_be_read_two_ways() {
    for raster in [RASTER.replace("2.5", "1,200"), RASTER.replace("cellsize 2", "cellsize 1,000")] {
        on(raster, "field --from 0,0").refused(&["thousands separator"]);
    }
    let field = |cells| on(RASTER.replace("2.5 3", cells), "field --from 0,0").clean();
    assert_eq!(field("1,200 2,5"), field("1.2 2.5"));
}

#[test]
fn no_data_is_compared_as_float32_unless_all_cells_are_integers() {
    let field = |no_data: &str, cell: &str, flags: &str| {
        let raster = RASTER.replace("value -1", &format!("value {no_data}"));
        on(raster.replace("2.5", "2").replace("-1", cell), &format!("field --from 0,0{flags}"))
            .clean()
    };
    assert!(field("9999.8999999999996362", "9999.900390625", "").contains("inf"));
    assert!(field("-9999.9", "-9999.900390625", "").contains("inf"));
    assert!(field("-9", "0.10000000149011612", " --wall 0.1").contains("inf"));
    assert!(!field("9999.9", "9999.91", "").contains("inf"));
    assert!(!field("2147483647", "2147483600", "").contains("inf"));
}

#[test]
fn cells_that_look_like_degrees_need_a_size() {
    let raster = |left: f64, size: f64| {
        let text = RASTER.replace("xllcorner 0", &format!("xllcorner {left}"));
        text.replace("cellsize 2", &format!("cellsize {size}"))
    };
    for (left, size) in [(7.0, 0.0417), (0.0, 0.0417), (-120.0, 0.5)] {
        on(raster(left, size), "field --from 0,0").refused(&["degrees", "--cell-size"]);
        let sized = on(raster(left, size), "field --from 0,0 --cell-size 2").clean();
        assert_eq!(sized, on(RASTER, "field --from 0,0").clean());
    }
    for (left, size) in [(0.0, 0.5), (7.0, 1.0), (620_000.0, 0.05)] {
        assert!(on(raster(left, size), "field --from 0,0").clean().starts_with("0\t"));
    }
}

#[test]
fn a_flag_decides_the_kind_and_then_the_extension() {
    let folder = tempfile::tempdir().unwrap();
    let raster = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n0 0 2\n1 1 1\n";
    for (name, text, flags, first_row) in [
        ("a.tsv", "0\t0\t2\n1\t1\t1\n", &["--wall", "none"][..], "0\t0\t2\n"),
        ("a.asc", raster, &[], "0\t0\t1\n"),
        ("a.csv", "1 3\nrxa\n", &["--format", "judge"], "0\t2\t3\n"),
        ("a.csv", "1 3\nrxa\n", &["--problem", "hdu-1242"], "0\t2\t3\n"),
    ] {
        let map = save(&folder, name, text);
        let field = rescue(&[&["field", &map, "--from", "0,0"], flags].concat(), "").clean();
        assert!(field.starts_with(first_row), "{name}: {field}");
    }
}

#[test]
fn blanks_that_lay_a_maze_out_open_no_way() {
    for maze in ["S . #\n. # .\n# . E\n", "  S..\n  ###\n  ..E\n"] {
        on(maze, "route").refused(&["blanks", "--legend ' =1'"]);
        assert!(rescue(&["route", "-", "--legend", " =1"], maze).clean().starts_with("6\n"));
    }
}

#[test]
fn else_opens_no_wall_of_the_format() {
    let map = "type octile\nheight 1\nwidth 3\nmap\n.@.\n";
    assert_eq!(on(map, "field --from 0,0 --legend else=1").clean(), "0\tinf\tinf\n");
}

#[test]
fn rows_without_a_header_may_be_joined_by_blanks() {
    for input in
        ["1163 1381 2136 3694\n", "1163 1381\n2136 3694", "1 1 6 3\n1 3 8 1\n2 1 3 6\n3 6 9 4"]
    {
        assert_eq!(rescue(&["--problem", "aoc-2021-15"], input).clean(), "17\n", "{input}");
    }
}

#[test]
fn a_cell_of_next_to_no_width_is_no_panic() {
    let thin = RASTER.replace("cellsize 2", "dx 1e-320\ndy 1e200");
    on(thin, "field --from 9,9").refused(&["outside"]);
}
