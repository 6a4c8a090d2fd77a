//! Builds C and C++, also in the dialects of old judges and of Visual C++.

use anyhow::Result;
use gridrescue_check::leetcode::Function;

use super::compiler::Compiler;
use super::executable::{Executable, NATIVE_TIME, Recipe};
use super::source::Source;
use super::tokens;

/// Solutions were written for the compilers of their day, so each standard is tried in turn. Older
/// ones have `gets`, and leave names such as `size` and `next` free.
const CPP_STANDARDS: [&str; 4] = ["-std=gnu++17", "-std=gnu++11", "-std=gnu++98", "-std=gnu++2a"];
const C_STANDARDS: [&str; 3] = ["-std=gnu99", "-std=gnu89", "-std=gnu2x"];

/// Older libraries brought these in with `<iostream>`.
const OLD_CPP_HEADERS: [&str; 4] = ["stdio.h", "stdlib.h", "string.h", "limits.h"];

/// What `headers/microsoft.h` supplies.
const MICROSOFT_NAMES: [&str; 6] =
    ["scanf_s", "fscanf_s", "sscanf_s", "printf_s", "freopen_s", "gets_s"];

pub fn c(source: Source<'_>) -> Result<Executable> {
    let source = source.whole_program();
    // Clang has no -fpermissive, and takes these for errors.
    let lenient = ["-Wno-implicit-function-declaration", "-Wno-implicit-int"];
    let is_void = tokens::void_main(&source.text).is_some();
    let mut program = build(source, "gcc", "c", &C_STANDARDS, &lenient, &[])?;
    program.sets_exit_code &= !is_void;
    Ok(program)
}

pub fn cpp(mut source: Source<'_>) -> Result<Executable> {
    let mut flags = vec!["-Wno-narrowing", "-idirafter", "headers"];
    source.save_beside("headers/bits/stdc++.h", include_str!("headers/stdc++.h"))?;
    if let Some([header, main]) = source.function.as_ref().map(Function::cpp) {
        source.save_beside("leetcode.h", &header)?;
        source.text += &main;
        flags.extend(["-include", "leetcode.h"]);
        return build(source, "g++", "cpp", &["-std=gnu++2a"], &flags, &[]);
    } else if let Some(parameters) = tokens::void_main(&source.text) {
        // C++ refuses `void main`, so it gets another name, and a true `main` calls it.
        let arguments = ["count", "words", "0"][..parameters.min(3)].join(", ");
        source.text += &format!(
            "\n\n#undef main\nint main(int count, char **words) {{ void_main({arguments}); }}\n"
        );
        flags.push("-Dmain=void_main");
    }
    build(source, "g++", "cpp", &CPP_STANDARDS, &flags, &OLD_CPP_HEADERS)
}

fn build(
    mut source: Source<'_>,
    command: &'static str,
    extension: &str,
    standards: &[&'static str],
    flags: &[&'static str],
    old_headers: &[&'static str],
) -> Result<Executable> {
    let compiler = Compiler { command, package: "GCC" };
    let mut common = [&["-fpermissive", "-DONLINE_JUDGE"], flags].concat();
    if tokens::words(&source.text).iter().any(|word| MICROSOFT_NAMES.contains(word)) {
        source.save_beside("microsoft.h", include_str!("headers/microsoft.h"))?;
        common.extend(["-include", "microsoft.h"]);
    }
    if cfg!(windows) {
        common.push("-Wl,--stack,268435456");
    } else {
        source.text = with_standard_formats(&source.text);
    }
    let file = source.save(&source.stem, extension)?;
    let mut first_error = None;
    for (attempt, &standard) in standards.iter().enumerate() {
        let mut flags = [&[standard], &common[..]].concat();
        if attempt > 0 {
            flags.extend(old_headers.iter().flat_map(|header| ["-include", header]));
            flags.push("-D__int64=long long");
        }
        let recipe = Recipe { compiler, file: file.clone(), flags };
        match compiler.compile(&source, &recipe.args(&["-O2", "-w"], "program")) {
            Ok(_) => {
                let mut program =
                    Executable::built(&source, &[source.folder.join("program")], NATIVE_TIME);
                // Before C99, even an `int main` had no exit code unless it returned one.
                program.sets_exit_code = standard != "-std=gnu89";
                program.recipe = Some(recipe);
                return Ok(program);
            }
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Err(first_error.expect("there is a standard"))
}

/// Turns Microsoft's `%I64d` into `%lld`. To glibc it is an `int`, padded to 64 columns.
fn with_standard_formats(source: &str) -> String {
    let (mut text, mut copied) = (String::new(), 0);
    for (start, literal) in tokens::tokens(source).into_iter().filter(|it| it.1.starts_with('"')) {
        for (at, size) in literal.match_indices("I64") {
            let before = literal[..at].trim_end_matches(|it| "0123456789-+ #.*".contains(it));
            let percents = before.len() - before.trim_end_matches('%').len();
            // A literal of its own is the second half of `"%" "I64d"`.
            let is_size = percents % 2 == 1 || literal.len() == r#""I64d""#.len();
            if is_size && literal[at + size.len()..].starts_with(['d', 'i', 'u', 'o', 'x', 'X']) {
                text = text + &source[copied..start + at] + "ll";
                copied = start + at + size.len();
            }
        }
    }
    text + &source[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_size_of_a_conversion_is_rewritten() {
        let source = r#"f("%I64d %-5I64u %%I64d I64d", "%" "I64x", a%I64d); // "%I64d""#;
        let standard = r#"f("%lld %-5llu %%I64d I64d", "%" "llx", a%I64d); // "%I64d""#;
        assert_eq!(with_standard_formats(source), standard);
    }
}
