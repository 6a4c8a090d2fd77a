//! Ends, legends and slopes, as other programs save them.

use crate::common::{Run, rescue, save};

const MAP: &str = "ncols 3\nnrows 1\nxllcorner 1000\nyllcorner 0\ncellsize 10\n1 2 3\n";

/// Runs `line`, in which `0.csv`, `1.csv` and so on are the `files`.
fn with(files: &[&str], line: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let word = |word: &str| match word.strip_suffix(".csv") {
        Some(number) => save(&folder, word, files[number.parse::<usize>().unwrap()]),
        None => word.into(),
    };
    let words = Vec::from_iter(line.split(' ').map(word));
    rescue(&Vec::from_iter(words.iter().map(String::as_str)), MAP)
}

#[test]
fn no_end_is_lost_or_misnamed() {
    let labels = |ends| with(&[ends], "field - --labels --from 0.csv");
    for ends in [
        "id,x,y,name\n7,1005,5,a\n8,1015,5,\"b\n9,1025,5,c\n",
        "id,x,y,name\n7,1005,5,\"\n8,1015,5,b\n9,1025,5,\"\n",
        "id,x,y,name\n7,1005,5,\"High Street,\nsouth\"\n8,1015,5,6\" pipe\n9,1025,5,c\n",
        "id,x,y,name\n7,1005,5,\"Clinic\n1,2,3,4\"\n8,1015,5,b\n9,1025,5,c\n",
        "id;x;y;;\n7;1005;5;;note\n8;1015;5;;\n9;1025;5;;\n",
        "# id,x,y\n7,1005,5\n8,1015,5\n9,1025,5\n\x1a",
        "```\nID POINT_X POINT_Y\n7 1005 5\n8 1015 5\n9 1025 5\n```\n",
    ] {
        assert_eq!(labels(ends).clean(), "7\t8\t9\n", "{ends}");
    }
    labels("name,x,y\n\"a,1005,5\nb,1015,5\n").refused(&["line 2 opens a quote"]);
    labels("x,y,\n1005,5,2,5\n").refused(&["decimal comma"]);
    labels("x,y\r\n1005,5\r\n\r\n1015,?\r\n").refused(&["line 4"]);
}

#[test]
fn ends_without_ids_are_numbered_on_through_the_arguments() {
    let files = ["row,col\n0,1\n", "row,col\n0,2\n", "row,col,id\n0,2,0\n"];
    let line = "field - --labels --from (0,0) --from 0.csv --from 1.csv";
    assert_eq!(with(&files, line).clean(), "0\t1\t2\n");
    with(&files, "field - --labels --from 0.csv --from 2.csv").warned("also that of an earlier");
}

#[test]
fn a_legends_values_are_not_its_index_or_its_names() {
    let field = |legend| with(&[legend], "field - --from 0,0 --step enter --legend 0.csv");
    for legend in [
        "fid,landcover,cost\n1,1,1\n2,3,7\n3,2,5\n",
        ",class,cost\n0,1,1\n1,3,7\n2,2,5\n",
        "OID_,Value,Count,Cost\n1,1,90,1\n2,3,80,7\n3,2,70,5\n",
        ",name,cost,note\n1,grass,1,a; b\n3,wood,7,c; d\n2,sand,5,\n",
        ",cost,speed\n1,1,50\n3,7,30\n2,5,10\n",
        "class,id,cost\ngrass,1,1\nwood,3,7\nsand,2,5\n",
        "Costs, 2024\nclass,cost,note\n1,1,a\n3,7,\n2,5,\"wet; avoid\"\n",
    ] {
        assert_eq!(field(legend).clean(), "0\t50\t120\n", "{legend}");
    }
    field("id,class,cost\n1,1,1\n2,3,7\n3,2,5\n").refused(&["`id` or `class`"]);
    field("1,1\n2,5\n3,7\n2.0,6\n").refused(&["lines 2 and 4"]);
}

#[test]
fn slopes_are_rise_over_run_or_refused() {
    let field = |slopes| with(&[slopes], "field - --from 0,0 --slope 0.csv");
    for slopes in
        [",factor,slope\n0,2,-1\n1,2,1\n", "rise over run (not degrees),factor\n-50,2\n50,2\n"]
    {
        assert_eq!(field(slopes).clean(), "0\t20\t40\n", "{slopes}");
    }
    for slopes in ["slope (degrees),factor\n-3,2\n3,2\n", "-45 9\n0 1\n45 9\n"] {
        field(slopes).refused(&["degrees or per cent"]);
    }
    field("0,1\n0,2\n").refused(&["0.csv", "twice"]);
}
