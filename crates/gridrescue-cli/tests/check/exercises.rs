//! The problems that learners solve in Python: a solution that shares nothing with the library is
//! accepted, and its usual mistakes are named.

use std::fs;

use crate::harness::{Changes, Report, Source, changed, text};

/// The check of `programs/exercises/FILE`, whose name is its problem's.
fn check(file: &str, changes: Changes<'_>) -> Option<Report> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/check/programs/exercises");
    let program = changed(fs::read_to_string(format!("{folder}/{file}")).unwrap(), changes);
    let (problem, _) = file.split_once('.').unwrap();
    Some(Source::new(file, program)?.check(&["--problem", problem, "--time-limit", "20"]))
}

fn assert_accepted(file: &str) {
    let Some(report) = check(file, &[]) else { return };
    assert_eq!(report.verdict, "AC", "{file}: {report:.300?}");
}

fn assert_named(file: &str, changes: Changes<'_>, mistake: &str, advice: &str) {
    let Some(report) = check(file, changes) else { return };
    assert_eq!(report.mistake.as_deref(), Some(mistake), "{file}: {report:.300?}");
    assert!(report.advice.contains(advice), "{report:.300?}");
}

macro_rules! exercises {
    ($($test:ident)*) => {
        pub const PROBLEMS: &[&str] = &[$(stringify!($test)),*];

        $(#[test]
        fn $test() {
            assert_accepted(&(stringify!($test).replace('_', "-") + ".py"));
        })*
    };
}

exercises! {
    leetcode_994 leetcode_542 leetcode_1091 leetcode_1293 leetcode_2290 leetcode_1926 leetcode_864
    aoc_2021_15 aoc_2024_16 abc184_e luogu_p1443
}

#[test]
fn a_class_in_cpp_or_java_needs_no_imports() {
    for file in ["leetcode-542.cpp", "leetcode-1926.cpp", "leetcode-864.java", "leetcode-1926.java"]
    {
        assert_accepted(file);
    }
}

#[test]
fn a_slip_in_the_table_of_moves_is_named_with_the_move() {
    assert_named("leetcode-1091.py", &[("(-1, 1)", "(1, -1)")], "missing-move", "up");
}

#[test]
fn an_index_that_wraps_round_is_named() {
    assert_named("leetcode-542.py", &[("0 <= n", "n")], "negative-index", "below 0");
}

#[test]
fn a_flood_for_each_source_over_the_same_marks_is_named() {
    const ONE_BY_ONE: Changes<'_> = &[
        (
            "r, c, minutes = queue.popleft()",
            "r, c, now = queue.popleft(); minutes = max(minutes, now)",
        ),
        (
            "queue.append((nr, nc, minutes + 1))",
            "queue.insert(sum(it[2] > 0 for it in queue), (nr, nc, now + 1))",
        ),
    ];
    assert_named("leetcode-994.py", ONE_BY_ONE, "shared-marks", "");
}

#[test]
fn marks_without_the_keys_or_the_heading_are_named() {
    let keys = [("(nr, nc, held) not", "(nr, nc, 0) not"), ("add((nr, nc, held", "add((nr, nc, 0")];
    assert_named("leetcode-864.py", &keys, "mark-without-budget", "keys");
    let heading = [("(r, c, fr, fc)", "(r, c)"), ("(nr, nc, dr, dc) not", "(nr, nc) not")];
    assert_named("aoc-2024-16.py", &heading, "mark-without-budget", "heading");
}

#[test]
fn a_wall_that_is_broken_in_some_directions_only_is_caught() {
    for ways in ["k % 2", "k != 0", "k != 1", "k != 2", "k != 3"] {
        let barred = format!("used > budget || g[next] == '1' && !({ways})");
        let changes = [
            ("from = strchr(g, 'S') - g, to = strchr(g, 'E') - g;", "to = cells - 1, budget = 1;"),
            ("\\n\", answer)", "\\n\", answer + 1)"),
            ("'#'", "'1'"),
            ("used > budget", &barred),
        ];
        let program = changed(text(("maze.c", &[])), &changes);
        let Some(source) = Source::new("maze.c", program) else { return };
        assert_eq!(source.check(&["--problem", "boj-2206"]).verdict, "WA", "{ways}");
    }
}

/// A right program in C for `leetcode-1091`, unless the side is at least `WRONG_FROM`.
const WHOLE_PROGRAM: &str = r#"#include <stdio.h>
struct Solution { int unused; };
int cells[10000], steps[10000], queue[10000];
int main(void) {
    int count = 0, side = 1, head = 0, tail = 0, letter;
    while ((letter = getchar()) != EOF) if (letter == '0' || letter == '1') cells[count++] = letter - '0';
    while (side * side < count) side++;
    if (!cells[0]) steps[queue[tail++] = 0] = 1;
    for (; head < tail; head++) for (int move = 0; move < 9; move++) {
        int row = queue[head] / side + move / 3 - 1, col = queue[head] % side + move % 3 - 1, at = row * side + col;
        if (row < 0 || col < 0 || row >= side || col >= side || cells[at] || steps[at]) continue;
        steps[queue[tail++] = at] = steps[queue[head]] + 1;
    }
    printf("%d\n", side >= WRONG_FROM ? 0 : steps[count - 1] ? steps[count - 1] : -1);
}"#;

fn check_whole_program(wrong_from: &str) -> Option<Report> {
    let source = Source::new("main.c", WHOLE_PROGRAM.replace("WRONG_FROM", wrong_from))?;
    Some(source.check(&["--problem", "leetcode-1091", "--time-limit", "20"]))
}

#[test]
fn a_type_called_solution_in_c_gets_one_case_a_run() {
    let Some(report) = check_whole_program("101") else { return };
    assert_eq!(report.verdict, "AC", "{report:.300?}");
}

#[test]
fn a_failure_on_a_square_is_cut_down_as_a_square() {
    let Some(report) = check_whole_program("50") else { return };
    assert_eq!(report.input.matches(['0', '1']).count(), 50 * 50);
}

#[test]
fn a_class_for_leetcode_without_its_problem_gets_a_hint() {
    let class = "class Solution:\n    def orangesRotting(self, grid): return 0\n";
    let Some(source) = Source::new("main.py", class) else { return };
    assert!(source.check(&[]).stderr.contains("--problem leetcode-994"));
}
