//! Opens what the user named.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::messages;

/// A file or standard input, with the name that messages give it.
pub struct Input {
    pub name: String,
    pub bytes: Box<dyn Read + Send>,
}

impl Input {
    /// Opens `path`; `-` is standard input, at which a person is told what is `wanted`.
    pub fn open(path: &Path, wanted: &str) -> Result<Self> {
        if path == Path::new("-") {
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
                messages::note(&format!(
                    "Waiting for {wanted}. {end} ends the input; --help says more."
                ));
            }
            return Ok(Self { name: "<stdin>".into(), bytes: Box::new(io::stdin()) });
        }
        let name = messages::name_of(path);
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        Ok(Self { name, bytes: Box::new(file) })
    }

    /// All of the input, decoded by its byte-order mark, unless it is longer than `max_bytes`.
    pub fn read_text(&mut self, max_bytes: u64) -> Result<String> {
        let mut bytes = Vec::new();
        let mut decoded =
            encoding_rs_io::DecodeReaderBytes::new(&mut self.bytes).take(max_bytes + 1);
        decoded.read_to_end(&mut bytes).map_err(|error| messages::in_file(&self.name, error))?;
        ensure!(
            bytes.len() as u64 <= max_bytes,
            "{} is past the limit of {max_bytes} bytes",
            self.name
        );
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}
