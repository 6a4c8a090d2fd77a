//! CSV and TSV, as people save them.

use crate::common::{Run, utf16};
use crate::harness::on;

const CLEAN: &str = "1,2.5,3\n1200,0,6\n";

fn field(table: impl AsRef<[u8]>) -> Run {
    on(table, "field --format csv --from 0,0")
}

#[test]
fn a_table_as_saved_gives_the_clean_result() {
    let clean = field(CLEAN).clean();
    assert_eq!(clean, "0\t2.5\t5.5\n1200\tinf\t11.5\n");
    for table in [
        "1;2,5;3\r\n1200;0;6\r\n",
        "sep=;\n1;2,5;3\n1\u{a0}200;0;6",
        "\u{feff}\"1\",\"2.5\",\"3\"\r\"1,200.0\",\"0\",\"6\"\r",
        "1\t2,500\t3,0\n1200\t0\t6\n",
        "1.000\t2.500\t3.000\n1200\tinf\t6.000\n",
        "1,000;2,500;3,000\n1200;inf;6,000\n",
        "  1   2.5e0 3\n  1200 0  6\n",
        "1,0 2,5 3\n1200 0,0 6\n",
        "1,2.5,3,\n1200,0,6\n",
        "1,２．５,3\n1200,0,6\n",
    ] {
        assert_eq!(field(table).clean(), clean, "{table}");
    }
    assert_eq!(field(utf16(CLEAN, u16::to_le_bytes)).clean(), clean);
}

#[test]
fn a_title_or_a_heading_is_left_out_by_name() {
    let clean = field(CLEAN).clean();
    for (table, name) in [
        ("Costs, 2024,,\n,,\n1, 2.5, 3\n\n1200, 0, 6\n,,\n", "line 1 (`Costs,2024`)"),
        ("# Exported: 2022-04-06\nwest,middle,east\n1,2.5,3\n1200,inf,6\n", "lines 1 to 2"),
        ("Costs, north\n-----\n1,2.5,3\n1200,0,6\n", "lines 1 to 2"),
        ("# a 1, b\n# c 3, d\n# e 4, f\n1 2.5 3\n1200 0 6\n", "lines 1 to 3"),
        (",,Costs\n1,2.5,3\n1200,0,6\n", "line 1"),
        ("Survey\n,0,1,2\n0,1,2.5,3\n1,1200,0,6\n", "lines 1 to 2 and column 1"),
        ("y/x,1,2,3\n1,1,2.5,3\n2,1200,0,6\n", "line 1 (`y/x,1,2,3`) and column 1 (`1,2`)"),
        ("fid,a,b,c\n11,1,2.5,3\n7,1200,0,6\n", "and column 1"),
        ("#,a,b,c\n1,1,2.5,3\n2,1200,0,6\n", "and column 1"),
        ("```csv\nnorth,1,2.5,3\nsouth,1200,0,6\n```\n", "column 1 (`north,south`)"),
    ] {
        assert_eq!(field(table).warned(name), clean, "{table}");
    }
}

#[test]
fn cells_that_hold_no_number_do_not_pass_for_headings() {
    for (table, cause, headings) in [
        ("X,1,1\n#,1,1\nX,1,1\n", "column 1 holds no number", "column"),
        ("T,1,1\nW,1,1\nT,1,1\n", "a second `T`", "column"),
        ("n/a,NA,-\n1,1,1\n", "line 1 holds no number", "row"),
        ("#N/A,#DIV/0!,#REF!\n1,1,1\n", "`#N/A`", "row"),
        ("T,W,T\n1,1,1\n", "a second `T`", "row"),
        ("?\n1\n1\n", "`?`", "row"),
    ] {
        field(table).refused(&[cause, &format!("--header {headings}")]);
        let named = on(table, &format!("field --format csv --from 0,0 --header {headings}"));
        assert!(named.code == 0 && named.stdout.starts_with('0'), "{table}");
    }
    field(",1\n".repeat(150).replacen(",1", ",,", 1) + "7,1\n").refused(&["column 1 is empty"]);
}

#[test]
fn a_thousands_separator_is_never_guessed() {
    for table in [
        "1.000;inf\n2.500;1.000\n",
        "1,000\t0\n2,500\t1,000\n",
        "1;1.200\n",
        "2,5;1.200\n",
        "2.5,\"1,200\"\n",
        "1.200.000\t1.200\n",
    ] {
        field(table).refused(&["could have a decimal mark or a thousands separator"]);
    }
}

#[test]
fn an_empty_row_or_column_may_be_walls_so_it_is_left_out_with_a_warning() {
    let clean = field(CLEAN).clean();
    for (table, part) in [
        ("Costs, 2024,,\n,,\n1, 2.5, 3,\n\n1200, 0, 6,\n,,\n", "the last column is empty"),
        ("1\t2.5\t3\t\n1200\t0\t6\t\n", "the last column is empty"),
        (",,,,\n,,1,2.5,3\n,,1200,0,6\n", "the first column is empty"),
        ("1,2.5,3\n,,\n1200,0,6\n", "the row on line 2 is empty"),
    ] {
        assert_eq!(field(table).warned(part), clean, "{table}");
    }
}

#[test]
fn what_is_ambiguous_or_no_cost_is_refused_with_its_place() {
    for (table, cause) in [
        ("1,,3\n4,5,6\n", "line 1, column 2 is empty"),
        (",7,3\n4,5,6\n", "line 1, column 1 is empty"),
        ("1,2,3\n\n4,5,\n", "line 3 has 2 numbers, but line 1 has 3"),
        ("1,about 2,3\n4,5,6\n", "line 1, column 2: `about 2`"),
        ("x,7,3\n4,5,6\n", "line 1, column 1: `x`"),
        ("#,#,#\n4,5,6\n", "line 1, column 1: `#`"),
        ("1,2\n3,\x1b[2J\n", r"`\u{1b}[2J`"),
        ("1;1.234\n", "`1.234` could have a decimal mark or a thousands separator"),
        ("1,\"1,234\"\n", "thousands"),
        ("a,b,c\n1,2,\n3,4,\n", "column 3 has a heading"),
        (",0,1\n0,2,\n1,4,\n", "column 3 has a heading"),
        ("0,1,2\n4,5,6\n", "--header row"),
        ("0,5\n1,5\n2,5\n", "--header column"),
        (",a,b\nx,1,\ny,3,4\n", "line 3 has 2 numbers, but line 2 has 1"),
        ("1,-1\n", "add --wall -1"),
        ("3,1,4\n5,9,2\nExported 2024\n", "line 3, column 1: `Exported 2024`"),
        ("X,Y,Z\n15,5,1\n25,5,2\n", "a list of points"),
        ("a,b\n", "no numbers"),
        ("", "no numbers"),
    ] {
        field(table).refused(&[cause]);
    }
}

#[test]
fn the_user_can_say_which_headings_there_are() {
    let field = |header| {
        let line = format!("field --format csv --wall none --from 0,0 --header {header}");
        on("0,1,2\n1,5,6\n2,7,8\n", &line).clean()
    };
    assert_eq!(field("none"), "0\t1\t3\n1\t6\t9\n3\t10\t17\n");
    assert_eq!(field("both"), "0\t6\n7\t14\n");
}
