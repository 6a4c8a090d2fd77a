//! A source file as text, whatever encoding it was saved in.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridrescue::judge::Spec;
use gridrescue_check::leetcode::Function;
use gridrescue_draw::escape::name_of;

const MAX_BYTES: u64 = 1 << 20;

pub struct Source<'a> {
    /// The path as messages show it.
    pub name: String,
    /// The name of the copy, without its extension.
    pub stem: String,
    pub text: String,
    /// What to call, if the text is a class for LeetCode and no whole program.
    pub function: Option<Function<'a>>,
    /// Where the copy is built.
    pub folder: &'a Path,
}

impl<'a> Source<'a> {
    pub fn read(path: &Path, folder: &'a Path, spec: &'a Spec) -> Result<Self> {
        let bytes = &bytes_of(path)?;
        let mut detector = chardetng::EncodingDetector::new();
        detector.feed(bytes, true);
        // A byte-order mark overrides this.
        let encoding = detector.guess(None, true);
        let text = encoding.decode(bytes).0.replace(char::REPLACEMENT_CHARACTER, "_");
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let name = name_of(path);
        ensure!(!text.trim().is_empty(), "{name} is empty: has it been saved?");
        // The copy keeps its name for the compiler's messages, unless that could pass for a flag.
        // GCC for Windows cannot open a name with letters from outside the system's code page.
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let stem =
            stem.replace(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-', "_");
        let stem = if stem.starts_with('-') { format!("_{stem}") } else { stem };
        Ok(Self { function: Function::of(spec, &text), name, stem, text, folder })
    }

    /// For a language that has no driver for LeetCode, whatever its types are called.
    pub fn whole_program(self) -> Self {
        Self { function: None, ..self }
    }

    /// Saves the copy as UTF-8, and returns the name of its file.
    pub fn save(&self, stem: &str, extension: &str) -> Result<String> {
        let file = format!("{stem}.{extension}");
        self.save_beside(&file, &self.text)?;
        Ok(file)
    }

    pub fn save_beside(&self, file: &str, text: &str) -> Result<()> {
        let path = self.folder.join(file);
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| fs::write(&path, text)).context("cannot write a temporary file")
    }
}

fn bytes_of(path: &Path) -> Result<Vec<u8>> {
    let (name, mut bytes) = (name_of(path), Vec::new());
    let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
    file.take(MAX_BYTES + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "{name} is past the limit of {MAX_BYTES} bytes");
    Ok(bytes)
}
