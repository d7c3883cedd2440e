//! Where `-o` sends a command's result.

use std::fs;
use std::io::Read;
use std::path::Path;

use anyhow::ensure;

use super::output;

pub enum Destination<'a> {
    File(&'a Path),
    StandardOutput,
}

impl<'a> Destination<'a> {
    /// `-` is standard output. A file that is one of the command's `inputs` is refused.
    pub fn new(path: &'a Path, inputs: &[Option<&Path>]) -> anyhow::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::StandardOutput);
        }
        if let Some(target) = fs::canonicalize(path).ok().filter(|target| target.is_file()) {
            let mut sources = inputs.iter().flatten().flat_map(fs::canonicalize);
            ensure!(
                sources.all(|source| source != target),
                "{} is an input of this command, and would be lost; choose another -o",
                path.display()
            );
        }
        Ok(Self::File(path))
    }

    pub fn write(&self, mut content: impl Read) -> anyhow::Result<()> {
        match self {
            Self::File(path) => {
                chomp_table_file::write_whole(path, content)?;
                output::note(format_args!("Wrote {}", path.display()));
                Ok(())
            }
            Self::StandardOutput => {
                let mut bytes = Vec::new();
                content.read_to_end(&mut bytes)?;
                output::print(bytes)
            }
        }
    }
}
