//! Right programs are accepted in every language and as people save them; others do not build.

use crate::common::rescue;
use crate::harness::{Source, text};

/// On a busy machine, or under an unoptimised test build, speed is not what these test.
const AMPLE: [&str; 2] = ["--time-limit", "20"];

fn assert_accepted(file: &str, bytes: impl AsRef<[u8]>) {
    let Some(source) = Source::new(file, bytes) else { return };
    let report = source.check(&AMPLE);
    assert_eq!(
        (report.verdict.as_str(), report.stderr.as_str()),
        ("AC", ""),
        "{file}: {report:.300?}"
    );
    assert_eq!(source.folder.path().read_dir().unwrap().count(), 1, "{file} left a file behind");
}

/// `program` after a comment in GBK.
fn with_gbk(comment: &str, program: &'static str) -> Vec<u8> {
    [comment.as_bytes(), b"\xb9\xe3\xb6\xc8\xd3\xc5\xcf\xc8\r\n", text_of(program).as_bytes()]
        .concat()
}

fn text_of(file: &'static str) -> String {
    text((file, &[]))
}

#[test]
fn right_c_is_accepted() {
    assert_accepted("-my 题 (1).c", text_of("wait.c"));
    assert_accepted("relax.c", with_gbk("// ", "relax.c"));
}

#[test]
fn right_cpp_is_accepted() {
    let utf16 = format!("\u{feff}{}", text_of("heap.cpp"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect::<Vec<_>>();
    assert_accepted("heap.cpp", utf16);
    assert_accepted("old.cpp", text_of("old.cpp"));
}

#[test]
fn right_java_is_accepted_whatever_its_file_is_called() {
    assert_accepted("1242.java", with_gbk("// ", "Prison.java"));
}

#[test]
fn right_python_is_accepted() {
    assert_accepted("heapq.py", with_gbk("# coding: gbk ", "heap.py"));
}

#[test]
fn right_rust_is_accepted() {
    assert_accepted("my rescue.rs", format!("\u{feff}{}", text_of("heap.rs")));
}

#[test]
fn deep_recursion_and_chatter_on_standard_error_are_no_fault() {
    const DEEP: &[(&str, &str)] = &[
        (
            "int bfs(",
            "int sink(int d) { volatile char pad[400]; pad[0] = 0; return d ? sink(d - 1) + pad[0] : 0; }\nint bfs(",
        ),
        ("ans = bfs();", "ans = bfs() + sink(n * m); fprintf(stderr, \"%d\\n\", ans);"),
    ];
    assert_accepted("deep.c", text(("wait.c", DEEP)));
}

#[test]
fn a_compile_error_is_given_in_the_compilers_words() {
    let broken = [
        ("a.c", "int main() { return missing; }", "missing"),
        ("a.cpp", "int main() { return missing; }", "missing"),
        ("a.java", "class A { Missing m; }", "Missing"),
        ("a.py", "print 'two'", "SyntaxError"),
        ("a.rs", "fn main() { missing }", "missing"),
    ];
    for (file, text, word) in broken {
        let Some(source) = Source::new(file, text) else { continue };
        rescue(&["check", source.path.to_str().unwrap()], "").refused(&["does not compile", word]);
    }
}

#[test]
fn a_missing_compiler_is_named_with_what_to_install() {
    let Some(source) = Source::of(("wait.c", &[])) else { return };
    let output = source.command(&[]).env("PATH", source.folder.path()).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("`gcc` is not on the PATH: install GCC")
    );
}

#[test]
fn what_cannot_be_run_is_refused() {
    rescue(&["check"], "").refused(&["SOURCE"]);
    rescue(&["check", "absent.cpp"], "").refused(&["cannot open absent.cpp"]);
    rescue(&["check", "Cargo.toml"], "").refused(&["language", "-- COMMAND"]);
    rescue(&["check", "--", "./absent"], "").refused(&["cannot start `./absent`"]);
    rescue(&["check", "a.c", "--", "b"], "").refused(&["cannot be used with"]);
    for seconds in ["0", "nan", "inf", "1s"] {
        rescue(&["check", "--time-limit", seconds, "a.c"], "").refused(&["seconds"]);
    }
}
