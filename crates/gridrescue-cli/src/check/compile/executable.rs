//! A program that is ready to run as a process.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use anyhow::Result;
use gridrescue_check::program::{Ending, Finding, Limits, Program, Run};

use super::compiler::Compiler;
use super::source::Source;
use super::{findings, named_files};
use crate::check::run::process;

pub(super) const NATIVE_TIME: Duration = Duration::from_secs(1);
pub(super) const JAVA_TIME: Duration = Duration::from_secs(2);
pub(super) const OTHER_TIME: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Executable {
    /// The executable, then its arguments.
    words: Vec<OsString>,
    /// For its temporary files, and ours.
    folder: PathBuf,
    /// What it was built from, in `folder`, where it also runs. A command has no source, and runs
    /// in the user's own folder.
    source: Option<String>,
    time_limit: Duration,
    is_sanitized: bool,
    has_driver: bool,
    /// False for C's `void main`, which leaves any number as the exit code.
    pub(super) sets_exit_code: bool,
    pub(super) recipe: Option<Recipe>,
}

/// How a program in C or C++ was compiled, so that it can be again.
#[derive(Clone)]
pub(super) struct Recipe {
    pub compiler: Compiler,
    pub file: String,
    pub flags: Vec<&'static str>,
}

impl Recipe {
    pub fn args<'a>(&'a self, more: &[&'a str], output: &'a str) -> Vec<&'a str> {
        [more, &self.flags, &[&self.file, "-o", output, "-lm"]].concat()
    }
}

impl Executable {
    /// `words` must not be empty.
    pub fn from_command(words: &[impl AsRef<OsStr>], folder: &Path) -> Self {
        Self {
            words: words.iter().map(|word| word.as_ref().into()).collect(),
            folder: folder.into(),
            source: None,
            time_limit: OTHER_TIME,
            is_sanitized: false,
            has_driver: false,
            sets_exit_code: true,
            recipe: None,
        }
    }

    pub(super) fn built(
        source: &Source<'_>,
        words: &[impl AsRef<OsStr>],
        time_limit: Duration,
    ) -> Self {
        let command = Self::from_command(words, source.folder);
        let has_driver = source.function.is_some();
        Self { source: Some(source.text.clone()), time_limit, has_driver, ..command }
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).env("ONLINE_JUDGE", "1");
        // A sanitized build goes on after a finding, since the first is often harmless.
        command.env("ASAN_OPTIONS", "detect_leaks=0:halt_on_error=0:handle_abort=1:color=never");
        command.env("UBSAN_OPTIONS", "print_stacktrace=1:color=never");
        if self.source.is_some() {
            command.current_dir(&self.folder);
        }
        command
    }
}

impl Program for Executable {
    fn run(&self, input: &str, limits: Limits) -> Result<Run> {
        let is_success = if self.sets_exit_code { ExitStatus::success } else { process::is_exit };
        let mut run = process::run(self.command(), input, limits, &self.folder, is_success)?;
        if matches!(run.ending, Ending::Failed(_))
            && run.errors.contains("java.lang.OutOfMemoryError")
        {
            run.ending = Ending::OutOfMemory;
        }
        if let (true, Some(recipe), Some(source)) = (self.is_sanitized, &self.recipe, &self.source)
        {
            run.findings = findings::sanitizer_reports(&run.errors, &recipe.file, source);
        }
        Ok(run)
    }

    fn time_limit(&self) -> Duration {
        self.time_limit
    }

    fn loops_over_cases(&self) -> bool {
        self.has_driver
    }

    fn run_with_files(&self, input: &str, limits: Limits) -> Result<Option<(Run, Vec<String>)>> {
        let Some(source) = &self.source else { return Ok(None) };
        let run = || self.run(input, limits);
        named_files::supplied(source, &self.folder, input, limits.output, run)
    }

    fn warnings(&self, is_steady: bool) -> Result<Vec<Finding>> {
        let (Some(recipe), Some(source)) = (&self.recipe, &self.source) else { return Ok(vec![]) };
        let args = recipe.args(&["-O2", "-Wall", "-Wempty-body", "-S"], "warnings.out");
        let run = recipe.compiler.messages(&args, &self.folder)?;
        Ok(findings::warnings(&run.errors, &recipe.file, source, is_steady))
    }

    fn sanitized(&self) -> Result<Option<Box<dyn Program + '_>>> {
        let Some(recipe) = &self.recipe else { return Ok(None) };
        let flags = ["-w", "-g", "-fsanitize=address,undefined", "-fsanitize-recover=address"];
        let run = recipe.compiler.messages(&recipe.args(&flags, "sanitized"), &self.folder)?;
        if run.ending != Ending::Normal {
            return Ok(None);
        }
        let words = vec![self.folder.join("sanitized").into()];
        Ok(Some(Box::new(Self { words, is_sanitized: true, ..self.clone() })))
    }
}
