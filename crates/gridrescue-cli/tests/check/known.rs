//! Each common mistake is caught, named, shown on a smallest input, and fails the pack.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::common::{files, rescue};
use crate::harness::{Source, Variant};

/// Stands for the cells of a failure that is not tiny.
const LARGE: usize = 0;

/// The slow programs need a hundred times as long as this, and the others a hundredth.
const SHORT_LIMIT: [&str; 2] = ["--time-limit", "0.2"];

/// Each variant comes with the cells of its smallest failure. The first must be in C.
fn assert_named(mistake: &str, variants: &[(usize, Variant)]) {
    let is_slow = matches!(mistake, "exponential" | "search-per-friend");
    for &(cells, variant) in variants {
        let Some(source) = Source::of(variant) else { continue };
        let report = source.check(if is_slow { &SHORT_LIMIT } else { &[] });
        let summary = format!("{variant:?}: {} on {:.200}", report.verdict, report.input);
        assert_eq!(report.mistake.as_deref(), Some(mistake), "{summary}");
        assert_eq!(report.verdict == "TLE", is_slow, "{summary}");
        assert_eq!(if report.cells() > 6 { LARGE } else { report.cells() }, cells, "{summary}");
        if variant.0.ends_with(".c") {
            assert!(!passes_the_pack(&source, if is_slow { 1 } else { 60 }), "{summary}");
        }
    }
}

fn passes_the_pack(source: &Source, seconds: u64) -> bool {
    let [pack, program, output] =
        ["pack", "program", "out"].map(|it| source.folder.path().join(it));
    assert_eq!(rescue(&["gen", "--pack", pack.to_str().unwrap()], "").code, 0);
    let mut compiler = Command::new("gcc");
    compiler.args(["-O2", "-w", "-DONLINE_JUDGE", "-o"]).args([&program, &source.path]);
    assert!(compiler.status().unwrap().success());
    files(&pack, ".in").iter().all(|input| {
        let mut command = Command::new(&program);
        command.stdin(File::open(input).unwrap()).stdout(File::create(&output).unwrap());
        let (mut child, start) = (command.stderr(Stdio::null()).spawn().unwrap(), Instant::now());
        while child.try_wait().unwrap().is_none() && start.elapsed().as_secs() < seconds {
            std::thread::sleep(Duration::from_millis(1));
        }
        let _ = child.kill();
        child.wait().unwrap();
        let expected = fs::read_to_string(format!("{}out", input.strip_suffix("in").unwrap()));
        String::from_utf8_lossy(&fs::read(&output).unwrap()).lines().eq(expected.unwrap().lines())
    })
}

#[test]
fn right_programs_pass_the_pack() {
    for source in ["wait.c", "relax.c"].into_iter().filter_map(|file| Source::of((file, &[]))) {
        assert!(passes_the_pack(&source, 60));
    }
}

const LAST_FRIEND: (&str, &str) =
    ("offer(i, j, 0);\n", "qx[9999] = i, qy[9999] = j;\noffer(qx[9999], qy[9999], 0);\n");
const NO_WAIT: (&str, &str) = ("if (map[now.x][now.y] == 'x') {", "if (0) {");
const ADD_TWO: (&str, &str) =
    ("push(x, y, now.step + 1)", "push(x, y, now.step + 1 + (map[x][y] == 'x'))");

#[test]
#[rustfmt::skip]
fn one_friend_is_named() {
    assert_named("one-friend", &[
        (3, ("relax.c", &[LAST_FRIEND])),
        (3, ("heap.cpp", &[("== 'r') q.push", "== 'r' && q.empty()) q.push")])),
        // The other friends are walls to it.
        (3, ("relax.c", &[LAST_FRIEND, ("if (g[x][y] == '#')", "if (g[x][y] == '#' || g[x][y] == 'r' && time)")])),
    ]);
}

#[test]
#[rustfmt::skip]
fn plain_queue_is_named() {
    assert_named("plain-queue", &[
        (4, ("wait.c", &[NO_WAIT, ADD_TWO])),
        (4, ("heap.cpp", &[("priority_queue<", "queue<"), ("q.top()", "q.front()")])),
        (4, ("heap.py", &[("heapq.heappop(heap)", "heap.pop(0)"), ("heapq.heappush(heap, ", "heap.append(")])),
        // It corrects times, but stops as soon as Angel leaves the queue.
        (LARGE, ("relax.c", &[("front = (front + 1)", "if (g[x][y] == 'a') return;\nfront = (front + 1)")])),
    ]);
}

#[test]
#[rustfmt::skip]
fn stale_state_is_named() {
    assert_named("stale-state", &[
        (4, ("wait.c", &[("memset(seen, 0, sizeof seen);", "")])),
        (5, ("backtrack.c", &[("best = 99999;", "if (!best) best = 99999;")])),
        // It takes three cells to leave something in the heap, and three more to suffer from it.
        (6, ("heap.cpp", &[("priority_queue<", "static priority_queue<")])),
        // Likewise, but the first failure to be found takes three cases.
        (6, ("heap.cpp", &[
            ("priority_queue<", "static priority_queue<"),
            ("== 'r') q.push", "== 'a') done[i][j] = true, q.push"),
            ("== 'a') return", "== 'r') return"),
            ("if (done[now.x][now.y]) continue;\n        done[now.x][now.y] = true;", ""),
            ("q.push(next);", "done[x][y] = true, q.push(next);"),
        ])),
        // Without a wall on the right, it walks into the letters of a wider case.
        (LARGE, ("relax.c", &[("j <= m + 1; j++) g[i][j] = '#', t", "j <= m + 1; j++) g[i][j] = j > m && g[i][j] ? g[i][j] : '#', t")])),
    ]);
}

#[test]
#[rustfmt::skip]
fn exponential_is_named() {
    assert_named("exponential", &[
        (LARGE, ("backtrack.c", &[])),
        (LARGE, ("backtrack.c", &[("if (step >= best) return;", ""), ("best = step;", "if (step < best) best = step;")])),
        // It marks a cell on leaving the heap, but goes on from every copy of it.
        (LARGE, ("heap.cpp", &[("if (done[now.x][now.y]) continue;", "")])),
    ]);
}

#[test]
#[rustfmt::skip]
fn small_array_is_named() {
    assert_named("small-array", &[
        (LARGE, ("wait.c", &[("[202][202]", "[101][101]")])),
        (LARGE, ("wait.c", &[("queue[80005]", "queue[10000]")])),
        (LARGE, ("relax.c", &[("N 203", "N 200")])),
        (LARGE, ("relax.c", &[("RING 65536", "RING 1024")])),
    ]);
}

#[test]
#[rustfmt::skip]
fn search_per_friend_is_named() {
    const EACH: &[(&str, &str)] = &[
        NO_WAIT,
        ("if (0) { map[now.x][now.y] = '.'; push(now.x, now.y, now.step + 1);",
         "if (map[now.x][now.y] == 'x' && seen[now.x][now.y] == 1) { push(now.x, now.y, now.step + 1); seen[now.x][now.y] = 2;"),
        ("== 'r') return", "== 'a') return"),
        ("ans = bfs();", ""),
        ("if (map[i][j] == 'a') ax = i, ay = j;",
         "if (map[i][j] == 'r') { unsigned t; ax = i, ay = j, t = bfs(); if (t < ans) ans = t; }"),
        ("!= EOF) {", "!= EOF) { ans = -1;"),
    ];
    assert_named("search-per-friend", &[
        (LARGE, ("wait.c", EACH)),
        // The other friends are walls to it, so in a solid crowd most searches end at once.
        (LARGE, ("heap.cpp", &[
            ("int search() {", "int search(int i, int j) {"),
            ("for (int i = 0; i < n; i++)\n        for (int j = 0; j < m; j++)\n            if (grid[i][j] == 'r') q", "q"),
            ("|| done[x][y]", "|| done[x][y] || grid[x][y] == 'r'"),
            ("search();", "-1;\nfor (int i = 0; i < n * m; i++) if (grid[i / m][i % m] == 'r') time = min<unsigned>(time, search(i / m, i % m));"),
        ])),
    ]);
}

#[test]
#[rustfmt::skip]
fn free_guards_is_named() {
    assert_named("free-guards", &[
        (3, ("wait.c", &[NO_WAIT])),
        (3, ("relax.c", &[("== 'x') time++", "== 'X') time++")])),
    ]);
}

#[test]
#[rustfmt::skip]
fn one_case_is_named() {
    assert_named("one-case", &[
        (4, ("wait.c", &[("while (scanf", "if (scanf")])),
        (4, ("heap.py", &[("for n in words:", "for n in [next(words)]:")])),
    ]);
}

#[test]
#[rustfmt::skip]
fn swapped_size_is_named() {
    assert_named("swapped-size", &[
        (2, ("wait.c", &[("&n, &m", "&m, &n")])),
        (2, ("relax.c", &[("&n, &m", "&m, &n")])),
        // Read a letter at a time, a single row is as good as a single column.
        (6, ("heap.cpp", &[("cin >> n >> m", "cin >> m >> n")])),
    ]);
}

#[test]
#[rustfmt::skip]
fn wrong_sentence_is_named() {
    assert_named("wrong-sentence", &[
        (3, ("wait.c", &[("life.", "life")])),
        (3, ("relax.c", &[("ANGEL", "Angel")])),
    ]);
}

#[test]
#[rustfmt::skip]
fn short_counter_is_named() {
    assert_named("short-counter", &[
        (LARGE, ("wait.c", &[("{ int x, y, step; }", "{ short x, y, step; }")])),
        (LARGE, ("relax.c", &[("int t[N]", "short t[N]"), ("INF 1000000", "INF 32767")])),
    ]);
}

#[test]
#[rustfmt::skip]
fn leaking_cost_is_named() {
    assert_named("leaking-cost", &[
        (3, ("wait.c", &[NO_WAIT, ("push(x, y, now.step + 1)", "if (map[x][y] == 'x') now.step++;\npush(x, y, now.step + 1)")])),
        (3, ("heap.cpp", &[("Node next =", "now.time += grid[x][y] == 'x';\nNode next ="), ("? 2 : 1", "? 1 : 1")])),
        // The price of a step is never set back, from whichever end it searches.
        (3, ("wait.c", &[NO_WAIT, ("int k;", "int k, price = 1;"), ("push(x, y, now.step + 1)", "if (map[x][y] == 'x') price = 2;\npush(x, y, now.step + price)")])),
        (3, ("heap.cpp", &[("int search() {", "int search() { int price = 1;"), ("? 2 : 1", "? price = 2 : price")])),
        // It looks at a guard even after it has passed one.
        (3, ("heap.cpp", &[(" || done[x][y]) continue;", ") continue;\nnow.time += grid[x][y] == 'x';"), ("? 2 : 1", "? 1 : 1")])),
    ]);
}

#[test]
#[rustfmt::skip]
fn of_several_mistakes_the_one_that_is_shown_is_named() {
    const ONCE: (&str, &str) = ("while (scanf", "if (scanf");
    const STALE: (&str, &str) = ("memset(seen, 0, sizeof seen);", "");
    const SMALL: (&str, &str) = ("[202][202]", "[50][50]");
    assert_named("one-friend", &[(3, ("relax.c", &[LAST_FRIEND, ONCE, ("N 203", "N 50"), ("RING 65536", "RING 10000")]))]);
    assert_named("wrong-sentence", &[(3, ("wait.c", &[NO_WAIT, ADD_TWO, STALE, ("Poor", "poor")]))]);
    assert_named("plain-queue", &[(4, ("wait.c", &[NO_WAIT, ADD_TWO, SMALL]))]);
    assert_named("free-guards", &[(3, ("wait.c", &[NO_WAIT, STALE, SMALL]))]);
}
