//! `rescue gen --pack`: the checker's tests as files, for a teacher's own judge.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridrescue::judge::Problem;

use super::setter::Setter;
use super::suite::{self, Test};
use crate::messages::{self, name_of};
use crate::save::{self, Existing};

/// A plain solution that clears full-sized arrays for each case must get through a file in time.
const MAX_CASES: usize = 100;

/// Where a file holds one case: how many files a test may take.
const MAX_SINGLES: usize = 8;

/// Writes the pack into `folder`, unless any of its files is there already.
pub fn write(folder: &Path, problem: Problem) -> Result<()> {
    let setter = Setter::new(problem)?;
    let inputs = inputs(&setter)?;
    let mut files = Vec::new();
    for (number, Test { name, cases }) in (1..).zip(&inputs) {
        let input = setter.input(cases);
        files.push((folder.join(format!("{number:02}-{name}.out")), setter.output(&input)?));
        files.push((folder.join(format!("{number:02}-{name}.in")), input));
    }
    for (path, _) in &files {
        let is_free = path.symlink_metadata().is_err();
        ensure!(is_free, "{} exists, so nothing was written: choose another folder", name_of(path));
    }
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", name_of(folder)))?;
    for (done, (path, text)) in files.iter().enumerate() {
        // Half a pack would pass wrong programs, and stand in the way of the next attempt.
        let undo = |_: &_| files[..done].iter().for_each(|file| drop(fs::remove_file(&file.0)));
        save::whole(path, text.as_bytes(), Existing::Refuse).inspect_err(undo)?;
    }
    messages::note(&format!("Wrote {} tests to {}", inputs.len(), name_of(folder)));
    Ok(())
}

/// The cases of each file.
fn inputs(setter: &Setter) -> Result<Vec<Test>> {
    // With all their images, these catch a mistake with friends or guards from either side and in
    // any order of neighbours.
    let mut traps = Vec::new();
    for picture in ["axr", "arr", "arx", "rax", "ar/x#", "ra/x#"] {
        for image in setter.drawn(picture).images() {
            if setter.is_legal(&image) && !traps.contains(&image) {
                traps.push(image);
            }
        }
    }
    let mut tests = suite::tests(setter)?;
    tests.insert(tests.len().min(1), Test { name: "traps", cases: traps });

    let mut files = Vec::new();
    for Test { name, cases } in tests {
        let (per_file, most) = match (setter.allows_sequences(), name) {
            (true, _) => (MAX_CASES, 1),
            (false, "traps") => (1, cases.len()),
            (false, _) => (1, MAX_SINGLES),
        };
        files.extend(cases.chunks(per_file).take(most).map(|it| Test { name, cases: it.into() }));
    }
    Ok(files)
}
