//! Builds a source file with the compiler of its language.

use std::env;
use std::path::Path;

use anyhow::{Context, Result};
use gridrescue::judge::Spec;
use gridrescue_check::program::Ending;
use gridrescue_draw::escape::name_of;

use super::compiler::Compiler;
use super::executable::{Executable, JAVA_TIME, NATIVE_TIME, OTHER_TIME};
use super::source::Source;
use super::{c_family, java};

/// Whether `path` has the extension of a language that can be built.
pub fn is_source(path: &Path) -> bool {
    builder(path).is_some()
}

/// Compiles the file at `path` in `folder`.
pub fn build(path: &Path, folder: &Path, spec: &Spec) -> Result<Executable> {
    let build = builder(path).with_context(|| {
        format!(
            "cannot tell the language of {}: expected .c, .cpp, .java, .py or .rs. \
             To run anything else, use `rescue check -- COMMAND`",
            name_of(path)
        )
    })?;
    build(Source::read(path, folder, spec)?)
}

fn builder(path: &Path) -> Option<fn(Source<'_>) -> Result<Executable>> {
    let extension = path.extension()?.to_str()?;
    Some(match extension.to_ascii_lowercase().as_str() {
        "c" if extension == "c" => c_family::c,
        "c" | "cpp" | "cc" | "cxx" | "c++" => c_family::cpp,
        "java" => java,
        "py" => python,
        "rs" => rust,
        _ => return None,
    })
}

fn rust(source: Source<'_>) -> Result<Executable> {
    let source = source.whole_program();
    let file = source.save(&source.stem, "rs")?;
    let output = format!("program{}", env::consts::EXE_SUFFIX);
    let flags = ["--edition=2021", "-O", "-Awarnings", "--cfg=ONLINE_JUDGE", "--crate-name=main"];
    let args = [&flags[..], &[&file, "-o", &output]].concat();
    Compiler { command: "rustc", package: "Rust" }.compile(&source, &args)?;
    Ok(Executable::built(&source, &[source.folder.join(output)], NATIVE_TIME))
}

fn java(mut source: Source<'_>) -> Result<Executable> {
    const DRIVER: &str = "LeetCodeDriver";
    let mut more = Vec::new();
    if let Some([text, driver]) = source.function.as_ref().map(|it| it.java(&source.text)) {
        more.push("LeetCodeDriver.java");
        source.save_beside(more[0], &driver)?;
        source.text = text;
    }
    let outline = java::Outline::of(&source.text);
    let file = source.save(outline.public_class.unwrap_or(&source.stem), "java")?;
    // The compiler is done before its virtual machine's optimiser would pay.
    let quick = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"];
    let args = [&quick[..], &["-encoding", "UTF-8", "-nowarn", "-d", ".", &file], &more].concat();
    Compiler { command: "javac", package: "a JDK" }.compile(&source, &args)?;
    let main = source.function.as_ref().map(|_| DRIVER.into()).or(outline.main_class);
    let main = main.with_context(|| format!("{} has no `main`", source.name))?;
    let flags = ["-DONLINE_JUDGE=true", "-Xss256m", "-Xmx512m", "-XX:+UseSerialGC"];
    // Without the last flag, a virtual machine that is killed leaves a file behind.
    let words = [&["java"], &flags[..], &["-XX:-UsePerfData", "-cp", ".", &main]].concat();
    Ok(Executable::built(&source, &words, JAVA_TIME))
}

fn python(mut source: Source<'_>) -> Result<Executable> {
    // `python3` is often a slow launcher, so it is asked once for the interpreter itself.
    const COMPILE: &str = "import sys; sys.tracebacklimit = 0; \
        compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)";
    // The copy is in UTF-8, so a comment such as `# coding: gbk` must not count any more.
    let undeclared = |(number, line): (usize, &str)| match line.trim_start().starts_with('#') {
        true if number < 2 => line.replace("coding", "Coding"),
        _ => line.into(),
    };
    source.text = source.text.split_inclusive('\n').enumerate().map(undeclared).collect();
    // Under its own name, `queue.py` would hide the library's module.
    let file = source.save("__main__", "py")?;
    let args = ["-X", "utf8", "-c", COMPILE, &file];
    let run = Compiler { command: python_command(source.folder), package: "Python 3" }
        .compile(&source, &args)?;
    if let Some(function) = &source.function {
        source
            .save_beside(&file, &function.python(&source.text, &format!("{}.py", source.stem)))?;
    }
    Ok(Executable::built(&source, &[run.output.trim(), &file], OTHER_TIME))
}

/// On Windows, python.org's installer puts only `py` on the PATH, and `python` is then a stub that
/// points to the Store.
fn python_command(folder: &Path) -> &'static str {
    let works = |command| {
        let run = Compiler { command, package: "" }.messages(&["--version"], folder);
        run.is_ok_and(|run| run.ending == Ending::Normal)
    };
    match cfg!(windows) {
        false => "python3",
        true if works("python") => "python",
        true => "py",
    }
}
