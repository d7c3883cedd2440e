//! `chomp-generator bundle`.

use super::{CheckFailed, Format};
use crate::bundle::bundle;
use crate::source::{Identity, Loaded, Source, checkout};
use anyhow::{Context, Result, anyhow};
use chomp_table_file::write_whole;
use clap::Args;
use serde::Serialize;
use std::fmt;
use std::io::Write;
use std::path::PathBuf;

/// Write the solution and its tables as one source file (in a checkout)
#[derive(Args)]
#[command(after_help = "Example:\n  chomp-generator bundle --out solution.rs")]
pub struct Bundle {
    #[command(flatten)]
    source: Source,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Fail unless the file is smaller than this
    #[arg(long, value_name = "BYTES", default_value_t = 50_000)]
    limit: usize,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    identity: Identity,
    path: String,
    bytes: usize,
}

impl Bundle {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let root =
            checkout().context("bundle reads the sources in solution/, so run it in a checkout")?;
        self.source.check_output(&self.out)?;
        let Loaded { file, identity, .. } = self.source.load()?;
        let source = bundle(&root.join("solution"), &identity, &file.run_time_section)?;
        let bytes = source.len();
        if bytes >= self.limit {
            let advice = anyhow!(
                "it has {bytes} bytes, {} of them tables, and must stay under {}. Lower endgame_cells (now {}) in \
                 data/params.toml and run `make tables`, or raise the limit with `make submit LIMIT={}`",
                file.run_time_section.len(),
                self.limit,
                file.params.endgame_cells,
                (bytes + 1).next_multiple_of(1000),
            );
            return Err(advice.context(CheckFailed("the submission is too large")));
        }
        write_whole(&self.out, source.as_bytes())?;
        self.format.print(&Report { identity, path: self.out.display().to_string(), bytes }, out)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}\nWrote {}: {} bytes", self.identity, self.path, self.bytes)
    }
}
