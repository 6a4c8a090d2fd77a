//! The `--problem` flag, which every command that reads or writes judge cases shares.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use gridrescue::judge::Problem;

use crate::input::Input;
use crate::messages;

const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(clap::Args)]
pub struct ProblemArg {
    /// hdu-1242, zoj-1649, noi-4980, poj-2312, uva-11624, or a TOML file
    #[arg(long, value_name = "NAME|FILE", default_value = "hdu-1242")]
    problem: PathBuf,
}

impl ProblemArg {
    pub fn load(&self) -> Result<Problem> {
        let name = self.problem.to_string_lossy();
        if let Some(problem) = Problem::built_in(&name) {
            return Ok(problem);
        }
        ensure!(
            self.problem.exists(),
            "`{}` is neither a file nor a built-in problem ({})",
            messages::printable(&name),
            Problem::built_in_names().collect::<Vec<_>>().join(", ")
        );
        let mut input = Input::open(&self.problem, "a problem")?;
        let text = input.read_text(MAX_FILE_BYTES)?;
        Problem::from_toml(&text).map_err(|error| messages::in_file(&input.name, error))
    }
}
