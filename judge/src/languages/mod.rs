//! From a source file to a command that can be judged.
//!
//! This file has the options, which change the [`table`] and add to it. A [`toolchain`] builds.

pub mod hints;
mod java;
mod table;
mod toolchain;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use chomp_text::printable;
use serde::{Deserialize, Serialize};
pub use table::{LANGUAGES, Language, System, extensions};
use toolchain::Toolchain;

use crate::process::launcher::Launcher;
use crate::process::limits::Limits;

/// The source's fault. It displays the compiler's message.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct CompileError(String);

/// The host's trouble: a language's tools are missing or broken.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ToolError(String);

// The options stay as they were typed, so that a contest can store them and print them again.
#[derive(clap::Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[command(next_help_heading = "Source files")]
pub struct LanguageArgs {
    #[arg(long, value_name = "EXT=COMMAND")]
    #[arg(help = "Build a language another way, as in \"cpp=clang++ -O2 {source} -o {program}\"")]
    build: Vec<String>,
    #[arg(long, value_name = "EXT=COMMAND")]
    #[arg(help = "Start a language another way, or add one, as in \"js=node {source}\"")]
    start: Vec<String>,
    /// Give one language its own CPU time for each run, as in py=10
    #[arg(long, value_name = "EXT=SECONDS")]
    time_limit_for: Vec<String>,
    /// CPU time for building one source
    #[arg(long, value_name = "SECONDS", default_value_t = 30.0, value_parser = positive)]
    build_time_limit: f64,
}

/// The table, with the user's changes.
#[derive(Clone)]
pub struct Languages {
    /// By each language's [`key`].
    changes: BTreeMap<String, Changes>,
    build_seconds: f64,
}

#[derive(Clone, Default)]
struct Changes {
    build: Option<Vec<String>>,
    start: Option<Vec<String>>,
    cpu_seconds: Option<f64>,
}

impl LanguageArgs {
    pub fn resolve(&self) -> anyhow::Result<Languages> {
        let mut changes = BTreeMap::<_, Changes>::new();
        let place = |option, text| format!("{option} \"{}\"", printable(text));
        for text in &self.build {
            let (key, words) = command(text).with_context(|| place("--build", text))?;
            changes.entry(key).or_default().build = Some(words);
        }
        for text in &self.start {
            let (key, words) = command(text).with_context(|| place("--start", text))?;
            ensure!(!words.is_empty(), "{}: the command is empty", place("--start", text));
            changes.entry(key).or_default().start = Some(words);
        }
        for text in &self.time_limit_for {
            let place = place("--time-limit-for", text);
            let (key, seconds) = assignment(text)
                .with_context(|| format!("{place}: expected EXT=SECONDS, such as py=10"))?;
            ensure!(
                changes.contains_key(&key) || Language::with_extension(&key).is_some(),
                "{place}: expected one of {}, or a language that --build or --start adds",
                extensions()
            );
            let seconds = positive(seconds.trim()).map_err(anyhow::Error::msg).context(place)?;
            changes.entry(key).or_default().cpu_seconds = Some(seconds);
        }
        Ok(Languages { changes, build_seconds: self.build_time_limit })
    }

    /// Only what bears on this source's language.
    pub fn only_for(&self, source: &Path) -> Self {
        let bears = |text: &&String| assignment(text).is_some_and(|it| it.0 == key_of(source));
        let last = |texts: &[String]| texts.iter().rfind(bears).into_iter().cloned().collect();
        Self {
            build: last(&self.build),
            start: last(&self.start),
            time_limit_for: last(&self.time_limit_for),
            ..*self
        }
    }
}

impl Languages {
    /// The name of the file's language, if it is a source. An added one goes by its extension.
    pub fn name_of(&self, source: &Path) -> Option<String> {
        let added = || Some(key_of(source)).filter(|key| self.changes.contains_key(key));
        Language::of(source).map(|language| language.name.to_owned()).or_else(added)
    }

    /// The limits of this source's runs.
    pub fn limits(&self, source: &Path, usual: Limits) -> Limits {
        let own = self.changes.get(&key_of(source)).and_then(|changes| changes.cpu_seconds);
        own.map(Limits::with_time).map_or(usual, |own| Limits {
            cpu_seconds: own.cpu_seconds,
            wall_seconds: own.wall_seconds.max(usual.wall_seconds),
            ..usual
        })
    }

    /// Builds a copy of the source, in a folder that lasts as long as the launcher. `usual` are
    /// the limits of the runs. On Linux neither they nor the compiler can read what is `hidden`.
    ///
    /// Only the inner error is the source's fault.
    pub fn build(
        &self,
        source: &Path,
        usual: Limits,
        hidden: &[PathBuf],
    ) -> anyhow::Result<Result<Launcher, CompileError>> {
        let toolchain = Toolchain::find(self, source, self.limits(source, usual), hidden)?;
        Ok(toolchain.build(source)?.map_err(CompileError))
    }
}

pub fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|&number| number > 0.0 && number <= 1e9);
    number.ok_or("expected a number above 0 and up to 1e9, such as 2.5")
}

/// The one extension that stands for a language: `cpp` for `CXX` too.
fn key(extension: &str) -> String {
    Language::with_extension(extension).map_or(extension, |it| it.extensions[0]).to_lowercase()
}

fn key_of(source: &Path) -> String {
    key(&source.extension().unwrap_or_default().to_string_lossy())
}

/// The [`key`] and the value of `EXT=VALUE`.
fn assignment(text: &str) -> Option<(String, &str)> {
    let (extension, value) = text.split_once('=')?;
    let extension = extension.trim().trim_start_matches('.');
    let is_fit = !extension.is_empty() && extension.chars().all(char::is_alphanumeric);
    is_fit.then(|| (key(extension), value))
}

fn command(text: &str) -> anyhow::Result<(String, Vec<String>)> {
    let (key, command) = assignment(text)
        .context("expected EXT=COMMAND, such as \"cpp=clang++ -O2 {source} -o {program}\"")?;
    // There a backslash is part of a path, and escapes nothing.
    let command = if cfg!(windows) { &command.replace('\\', r"\\") } else { command };
    Ok((key, shlex::split(command).context("a quote in the command is not closed")?))
}
