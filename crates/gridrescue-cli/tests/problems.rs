//! `--problem`: the built-in problems, the framings, and users' own files.

mod common;

use common::{NO_ROUTE, Run, rescue, save, utf16};

const SWAMP: &str = r##"framing = "until-eof"
sources = "C"
targets = "G"
walls = "#"
no-route = "stuck"

[costs]
"." = 1
"~" = 5
"##;

/// Runs `rescue` with a problem file of these bytes.
fn with_problem(file: impl AsRef<[u8]>, flags: &[&str], input: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    rescue(&[&["--problem", &save(&folder, "own.toml", file)], flags].concat(), input)
}

fn framed(framing: &str, flags: &[&str], input: &str) -> Run {
    with_problem(SWAMP.replace("until-eof", framing), flags, input)
}

#[test]
fn each_built_in_problem_has_its_letters_and_its_word_for_no_route() {
    for (name, input, no_route) in [
        ("hdu-1242", "1 4\nr.xa\n1 3\nr#a\n", NO_ROUTE),
        ("zoj-1649", "1 4\nr.xa\n1 3\nr#a\n", NO_ROUTE),
        ("noi-4980", "2\n1 4\nr@xa\n1 3\nr#a\n", "Impossible"),
        ("poj-2312", "2 4\nYEBT\nSSSS\n2 2\nYS\nRT\n0 0\n", "-1"),
    ] {
        let run = rescue(&["--strict", "--problem", name], input);
        assert_eq!(run.clean(), format!("4\n{no_route}\n"), "{name}");
    }
}

#[test]
fn the_runner_must_stay_strictly_ahead_of_every_fire() {
    for (maze, answer) in [
        ("4 4/####/#JF#/#..#/#..#", "3"),
        ("3 3/###/#J./#.F", "IMPOSSIBLE"),
        ("1 1/J", "1"),
        ("3 3/###/#J./###", "2"),
        ("3 3/###/#J#/###", "IMPOSSIBLE"),
        ("3 5/F###F/..J../#####", "IMPOSSIBLE"),
        ("3 5/F####/..J../#####", "3"),
    ] {
        let input = format!("1\n{}\n", maze.replace('/', "\n"));
        for method in ["auto", "dfs", "bfs", "heap"] {
            let run = rescue(&["--strict", "--problem", "uva-11624", "--method", method], &input);
            assert_eq!(run.clean(), format!("{answer}\n"), "{maze} by {method}");
        }
    }
}

#[test]
fn a_way_out_of_the_fire_ends_on_the_edge() {
    let run = rescue(&["--problem", "uva-11624", "--route"], "1\n4 4\n####\n#JF#\n#..#\n#..#\n");
    assert_eq!(run.clean(), "3\n1,1 2,1 3,1\n");
}

#[test]
fn the_printed_file_of_each_listed_problem_solves_its_sample_as_the_name_does() {
    let list = rescue(&["problems"], "").clean();
    let names: Vec<_> = list.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(names.len(), 40);
    for name in names {
        let file = rescue(&["problems", name], "").clean();
        let sample = file.split("\"\"\"\n").nth(1).unwrap();
        let by_name = rescue(&["--strict", "--route", "--problem", name], sample).clean();
        assert_eq!(with_problem(&file, &["--route"], sample).clean(), by_name);
    }
}

#[test]
fn json_has_the_number_asked_for_and_a_route_through_floors_names_them() {
    let dungeon = "2 1 2\nS#\n.E\n1 1 3\nS#E\n0 0 0\n";
    let run = |flags: &[&str]| rescue(&[&["--problem", "poj-2251"], flags].concat(), dungeon);
    assert_eq!(run(&["--route"]).clean(), "Escaped in 2 minute(s).\n0,0,0 1,0,0 1,0,1\nTrapped!\n");
    assert_eq!(
        run(&["--route", "--json"]).clean(),
        "{\"case\": 1, \"cost\": 2, \"route\": [[0, 0, 0], [1, 0, 0], [1, 0, 1]]}\n\
         {\"case\": 2, \"cost\": null, \"route\": null}\n"
    );
    assert_eq!(run(&["--method", "bfs"]).clean(), run(&[]).clean());
    let labyrinth = rescue(&["--problem", "cses-1193", "--json"], "1 2\nAB\n");
    assert_eq!(labyrinth.clean(), "{\"case\": 1, \"cost\": 1}\n");
}

#[test]
fn the_judges_case_numbers_start_again_in_each_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = save(&folder, "cave.txt", "1\n7\n0\n");
    let run = rescue(&["--problem", "boj-4485", &file, &file], "");
    assert_eq!(run.clean(), "Problem 1: 7\nProblem 1: 7\n");
}

#[test]
fn an_unknown_name_is_answered_with_the_known_ones() {
    rescue(&["--problem", "poj-9999"], "").refused(&["poj-9999", "`rescue problems` lists"]);
    rescue(&["--problem", "POJ2312"], "").refused(&["try poj-2312;"]);
    rescue(&["problems", "2206"], "").refused(&["try boj-2206;"]);
}

#[test]
fn a_problem_file_works_however_it_was_saved() {
    let crlf = SWAMP.replace('\n', "\r\n");
    let marked = format!("\u{feff}{SWAMP}");
    let cr = SWAMP.replace('\n', "\r");
    for file in
        [SWAMP.into(), cr.into(), utf16(&crlf, u16::to_le_bytes), crlf.into(), marked.into()]
    {
        assert_eq!(with_problem(file, &[], "1 4\nC~.G\n1 3\nC#G\n").clean(), "7\nstuck\n");
    }
}

#[test]
fn digits_and_both_cases_of_a_letter_can_have_their_own_costs() {
    let file = format!("{SWAMP}7 = 7\nm = 10\nM = 100\nG = 1000\n");
    assert_eq!(with_problem(&file, &[], "2 3\n7mM\nc#g\n").clean(), "1117\n");
    with_problem(&file, &["--method", "bfs"], "1 2\nCG\n").refused(&["bfs needs"]);
}

#[test]
fn the_limits_of_a_problem_file_bind_only_when_strict() {
    let file = format!("max-side = 3\nmany-sources = false\n{SWAMP}");
    for (input, cause) in [("1 4\n..CG\n", "at most 3"), ("1 3\nCGC\n", "2 sources")] {
        assert_eq!(with_problem(&file, &[], input).clean(), "1\n");
        with_problem(&file, &["--strict"], input).refused(&[cause]);
    }
}

#[test]
fn each_fault_of_a_problem_file_is_named_with_its_line() {
    for (good, bad, line, cause) in [
        ("walls =", "wall =", 4, "unknown field `wall`"),
        ("targets = \"G\"", "", 1, "missing field `targets`"),
        ("until-eof", "forever", 1, "until-zero"),
        ("\"C\"", "\"\"", 2, "at least one letter"),
        ("\"G\"", "\"C\"", 3, "`C` has two meanings"),
        ("\"~\"", "\"#\"", 9, "`#` has two meanings"),
        ("\"#\"", "\"# \"", 4, "printable ASCII"),
        ("\"~\"", "\"é\"", 9, "printable ASCII"),
        ("\"~\"", "mud", 9, "not one letter"),
        ("\"~\"", "\".\"", 9, "duplicate"),
        ("= 5", "= -5", 9, "from 0 to 2^53"),
        ("= 5", "= 2.5", 9, "2.5"),
        ("stuck", "two\\nlines", 5, "one line"),
        ("\n\n", "\nmax-side = 0\n", 6, "at least 1"),
        ("\"stuck\"", "stuck", 5, "quoted"),
    ] {
        let run = with_problem(SWAMP.replace(good, bad), &[], "1 2\nCG\n");
        run.refused(&[&format!("own.toml:{line}:"), cause]);
    }
    with_problem("#".repeat(2 << 20), &[], "").refused(&["own.toml is past the limit"]);
}

#[test]
fn a_wrong_count_of_cases_is_an_error_after_the_answers() {
    for (framing, input, cause) in [
        ("counted", "2\n1 2\nCG\n", "promises 2 cases, but ends after 1"),
        ("counted", "1\n1 2\nCG\n1 2\nCG\n", "promises 1 case, but another"),
        ("single", "1 2\nCG\n1 2\nCG\n", "one case in a file"),
    ] {
        let run = framed(framing, &[], input);
        assert_eq!((run.code, run.stdout.as_str()), (2, "1\n"));
        assert!(run.stderr.contains(cause), "{run:?}");
    }
    assert_eq!(framed("single", &[], "1 2\nCG\n").clean(), "1\n");
    assert_eq!(framed("counted", &[], "0\n").clean(), "");
    framed("counted", &[], "1 2\nCG\n").refused(&["starts with a count of cases"]);
}

#[test]
fn zero_zero_ends_the_input_and_is_missed_with_a_warning() {
    assert_eq!(framed("until-zero", &[], "1 2\nCG\n0 0\n1 2\nCG\n").warned("ignored"), "1\n");
    assert_eq!(framed("until-zero", &[], "1 2\nCG\n").warned("without `0 0`"), "1\n");
    for input in ["1 2\nCG\n", "1 2\nCG\n0 0\n1 2\nCG\n"] {
        assert_eq!(framed("until-zero", &["--strict"], input).code, 2);
    }
}

#[test]
fn keys_come_in_pairs_only_where_that_is_promised() {
    let file = format!("keys = \"ab\"\nlocks = \"AB\"\n{SWAMP}");
    assert_eq!(with_problem(&file, &["--strict"], "1 5\nCaAAG\n").clean(), "4\n");
    with_problem(format!("promises = [\"paired-keys\"]\n{file}"), &["--strict"], "1 5\nCaAAG\n")
        .refused(&["one key and one lock"]);
}

#[test]
fn a_case_without_cells_has_no_last_cell_to_reach() {
    let file = SWAMP.replace("targets = \"G\"", "to = \"everywhere\"");
    assert_eq!(with_problem(&file, &[], "0 0\n1 1\nC\n").stdout, "stuck\n0\n");
    let table = format!("output = \"{{table}}\"\n{}", file.replace("stuck", "{case}"));
    with_problem(table, &[], "1 1\nC\n").refused(&["plain text for a cell"]);
}

#[test]
fn gen_refuses_a_size_that_no_legal_case_has() {
    let budget = "breakable = \"=\"\nbudget = [50, 60]\ninput = [\"rows cols budget\", \"letters\"]\n\
        promises = [\"budget-within-cells\"]";
    for (keys, size, cause) in
        [("turn-cost = 4000000000", "1100x1100", "2^53"), (budget, "5x6", "at least 50 cells")]
    {
        let folder = tempfile::tempdir().unwrap();
        let file = save(&folder, "own.toml", format!("{keys}\n{SWAMP}"));
        rescue(&["gen", "open", "--size", size, "--problem", &file], "").refused(&[cause]);
    }
}

#[test]
fn a_large_least_side_does_not_multiply_the_tiny_cases() {
    let folder = tempfile::tempdir().unwrap();
    let file = save(&folder, "own.toml", format!("min-side = 200\n{SWAMP}"));
    let pack = folder.path().join("pack");
    let args = ["gen", "--problem", &file, "--pack", pack.to_str().unwrap()];
    assert!(common::within_memory(500, &args).status.success());
}

#[test]
fn the_limit_on_states_is_named() {
    let file = format!("keys = \"abcdefghij\"\nlocks = \"KLMNOPQRST\"\n{SWAMP}");
    let row = |start: &str| format!("{start:.<2100}\n");
    let input = format!("2100 2100\n{}{}", row("CabcdefghijG"), row("").repeat(2099));
    with_problem(file, &["--route"], &input).refused(&["2^32 states"]);
}

#[test]
fn a_picture_without_a_start_agrees_with_the_answer() {
    let show = |problem, input| rescue(&["show", "-", "--problem", problem], input).clean();
    assert!(show("leetcode-1091", "[[1]]").ends_with("The start is on a wall.\nNo route\n"));
    assert!(show("leetcode-994", "[[0]]").ends_with("\n0\n"));
}
