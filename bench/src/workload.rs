//! Files of judge input from `rescue gen`, with the baseline's answers. Both are made once.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use tempfile::NamedTempFile;

use crate::Bench;
use crate::programs::{cache, finish};

/// The families by which the command is judged.
pub const FIVE: [&str; 5] = ["random", "far", "guards", "sealed", "maze"];

pub struct Workload {
    /// As the report shows it.
    pub name: String,
    pub path: PathBuf,
    pub lines: usize,
    pub answers: String,
}

impl Workload {
    /// 1,000 cases of 200×200, which is 40 MB.
    pub fn standard(bench: &Bench, family: &str) -> Result<Self> {
        let workload = Self::new(bench, family, (200, 200), bench.effort.choose(1000, 10))?;
        Ok(Self { name: format!("`{family}`"), ..workload })
    }

    pub fn new(bench: &Bench, family: &str, size: (usize, usize), cases: usize) -> Result<Self> {
        let (rows, cols) = size;
        let path = cache().join(format!("{family}-{rows}x{cols}-{cases}.in"));
        let mut generate = Command::new(&bench.programs.rescue.path);
        generate.args(["gen", family, &format!("--size={rows}x{cols}")]);
        keep_output(generate.arg(format!("--cases={cases}")), &path)?;

        let answers = path.with_extension("out");
        let mut baseline = Command::new(&bench.programs.baseline.path);
        keep_output(baseline.stdin(File::open(&path)?), &answers)?;
        Ok(Self {
            name: format!("`{family}`, {cases} of {rows}×{cols}"),
            path,
            lines: cases * (rows + 1),
            answers: fs::read_to_string(answers)?,
        })
    }
}

/// Saves a command's output, whole or not at all, unless an earlier run has.
fn keep_output(command: &mut Command, path: &Path) -> Result<()> {
    if !path.exists() {
        let file = NamedTempFile::new_in(cache())?;
        finish(command.stdout(file.reopen()?))?;
        // Or the system would write it out in the middle of a timed run.
        file.as_file().sync_all()?;
        file.persist(path)?;
    }
    Ok(())
}
