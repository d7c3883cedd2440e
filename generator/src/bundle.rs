//! `chomp-generator bundle`.

use crate::source::{Identity, Loaded, Source, checkout};
use crate::terminal::{CheckFailed, Format, shown};
use anyhow::{Context, Result, anyhow};
use chomp_bundle::{Form, cpp, rust};
use chomp_output::Plan;
use clap::{Args, ValueEnum};
use serde::Serialize;
use std::fs;
use std::path::{Path, PathBuf};

/// Write the solution and its tables as one source file (for Rust, in a checkout)
///
/// The file takes the most readable form that fits the limit. Rust that would mean something else
/// in it is refused; that check runs rustc.
#[derive(Args)]
#[command(after_help = "Example:\n  chomp-generator bundle --out solution.rs")]
pub struct Bundle {
    #[command(flatten)]
    source: Source,
    /// The file to write, or `-` for standard output
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Which of the two spies to write
    #[arg(long, value_enum, default_value_t = Language::Rust)]
    language: Language,
    /// Fail unless the file is smaller than this
    #[arg(long, value_name = "BYTES", default_value_t = 50_000)]
    limit: usize,
    #[command(flatten)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Language {
    Rust,
    Cpp,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    identity: Identity,
    path: String,
    bytes: usize,
    form: Form,
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let files = |entry: fs::DirEntry| match entry.file_type() {
        Ok(kind) if kind.is_dir() => files_under(&entry.path()),
        _ => vec![entry.path()],
    };
    fs::read_dir(folder).into_iter().flatten().flatten().flat_map(files).collect()
}

impl Bundle {
    pub fn run(self) -> Result<()> {
        let sources = checkout().map(|root| root.join("solution"));
        let mut inputs = self.source.inputs();
        inputs.extend(sources.as_deref().map(files_under).into_iter().flatten());
        let output = Plan::reading(inputs).output(&self.out)?;
        let Loaded { file, identity, .. } = self.source.load()?;
        let target = match self.language {
            Language::Rust => "submit",
            Language::Cpp => "submit-cpp",
        };
        let version = env!("CARGO_PKG_VERSION");
        let Identity { params, hash } = &identity;
        let header = format!(
            "// chomp-spy {version}: tables {hash} for {params}.\n// Written by `make {target}`.\n"
        );
        let section = &file.run_time_section;
        let bundle = match self.language {
            Language::Cpp => {
                let sources = sources.map(|folder| folder.join("cpp"));
                cpp::bundle(sources.as_deref(), &header, section, self.limit)?
            }
            Language::Rust => {
                let sources = sources
                    .context("bundle reads the sources in solution/, so run it in a checkout")?;
                let joined = rust::join(&sources, section)?;
                // The sources may include files from anywhere.
                Plan::reading(&joined.files).output(&self.out)?;
                rust::bundle(&joined, &header, self.limit)?
            }
        };
        let (bytes, form, limit) = (bundle.text.len(), bundle.form, self.limit);
        if !bundle.fits(limit) {
            let advice = anyhow!(
                "it has {bytes} bytes, {} of them tables, and must stay under {limit}. Lower \
                 endgame_cells (now {}) in data/params.toml and run `make tables`, or raise the \
                 limit with `make {target} LIMIT={}`",
                section.len(),
                params.endgame_cells,
                (bytes + 1).next_multiple_of(1000),
            );
            return Err(advice.context(CheckFailed("the submission is too large")));
        }
        output.write(bundle.text.as_bytes())?;
        let path = self.out.display().to_string();
        let text = format!("{identity}\nWrote {}: {bytes} bytes, {form}", shown(&path));
        self.format.print(&Report { identity, path, bytes, form }, &text, Some(&output))
    }
}
