//! Writes a file that appears whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

use crate::messages::name_of;

/// What to do about a file that is there already.
pub enum Existing {
    /// Its permissions stay.
    Replace,
    Refuse,
}

pub fn whole(path: &Path, bytes: &[u8], existing: Existing) -> Result<()> {
    write(path, bytes, existing).with_context(|| format!("cannot write {}", name_of(path)))
}

fn write(path: &Path, bytes: &[u8], existing: Existing) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    // `tempfile`'s own files are private, and this one is to be as readable as any other.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Ok(old) = path.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    match existing {
        Existing::Replace => draft.persist(path)?,
        Existing::Refuse => draft.persist_noclobber(path)?,
    };
    Ok(())
}
