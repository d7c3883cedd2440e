//! From a source file to a command that can be judged.

mod compile;
mod java;
pub mod own_name;
mod python;
mod table;
mod template;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, ensure};
use chomp_text::{decoded, printable};
pub use table::Language;
pub use template::Override;
use template::Values;

use crate::process::command::{self, SolutionCommand};
use crate::process::folder::FreshFolder;
use crate::process::limits::Limits;

/// The CPU time of one build, unless the user gives another.
pub const BUILD_SECONDS: f64 = 30.0;
const MOST_SOURCE_MB: usize = 16;
/// What Java needs beside its heap. Garbage fills any heap, so a full one must fit the limit.
const JVM_MB: u64 = 64;
/// Only Windows and Mono need the extension, and it harms no other.
const PROGRAM: &str = "solution.exe";

/// The commands of the table, and the user's in their place.
pub struct Compilers {
    pub builds: Vec<Override>,
    pub starts: Vec<Override>,
    pub cpu_seconds: f64,
}

/// The source's fault. It displays the compiler's message.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct CompileError(String);

/// The host's mistake.
#[derive(Debug, thiserror::Error)]
#[error(
    "{} needs `{program}`, which was not found. Install {} and put it on PATH, or give another \
     command with {option} {}=COMMAND",
    language.name, language.install, language.extensions[0]
)]
pub struct MissingTool {
    language: &'static Language,
    program: String,
    option: &'static str,
}

/// A command whose program has been found, unless that is yet to be built.
struct Recipe {
    program: Option<PathBuf>,
    words: Vec<String>,
}

impl Default for Compilers {
    fn default() -> Self {
        Self { builds: Vec::new(), starts: Vec::new(), cpu_seconds: BUILD_SECONDS }
    }
}

impl Compilers {
    /// Whether all that this file's language needs is installed.
    pub fn check(&self, source: &Path) -> Result<(), MissingTool> {
        Language::of(source).map_or(Ok(()), |language| self.recipes(language).map(drop))
    }

    /// Builds a copy of the source, in a folder that lasts as long as the command. `limits` are
    /// those of the runs. On Linux the compiler cannot read what is `hidden`.
    pub fn build(
        &self,
        source: &Path,
        limits: Limits,
        hidden: &[PathBuf],
    ) -> anyhow::Result<Result<SolutionCommand, CompileError>> {
        let name = printable(&source.file_name().unwrap_or_default().to_string_lossy());
        let language = Language::of(source).with_context(|| format!("{name} is no source file"))?;
        let [build, start] = self.recipes(language)?;
        let mut text = read(source).with_context(|| format!("cannot read {}", source.display()))?;
        if text.len() > MOST_SOURCE_MB << 20 {
            return Ok(Err(CompileError(format!(
                "{name} is over the limit of {MOST_SOURCE_MB} MB"
            ))));
        }
        if language.name == "Python"
            && !build.words.is_empty()
            && let Some(message) = python::encoding_error(&name, &text)
        {
            return Ok(Err(CompileError(message)));
        }
        let folder = FreshFolder::new("chomp-build-")?;
        // A plain name, since compilers trip over spaces, other alphabets and a leading dash; and
        // a random one, so that it hides no file that the source includes.
        let file = folder.path().file_name().unwrap_or_default().to_string_lossy();
        let mut names = java::Names { file: file.replace('-', "_"), main_class: String::new() };
        if language.name == "Java" {
            let lossy = String::from_utf8_lossy(&text).into_owned();
            names = java::names(&lossy);
            text = lossy.into_bytes();
        }
        let copy = format!("{}.{}", names.file, language.extensions[0]);
        let [copy_path, program_path] = [&copy, PROGRAM].map(|it| folder.path().join(it));
        match fs::write(&copy_path, text) {
            Err(error) if error.kind() == std::io::ErrorKind::InvalidFilename => {
                return Ok(Err(CompileError(
                    "no file can have the public class's name".to_owned(),
                )));
            }
            written => written.with_context(|| format!("cannot copy {name} for its build"))?,
        }

        let source = path::absolute(source)?;
        // Java refuses to start with a heap that is tiny, or far beyond the machine.
        let memory = (limits.memory_mb as u64).clamp(16, 1 << 15);
        let heap = memory.saturating_sub(JVM_MB).max(memory / 2).to_string();
        let memory = memory.to_string();
        let in_folder = Values {
            source: copy.as_ref(),
            program: PROGRAM.as_ref(),
            folder: folder.path().as_ref(),
            origin: source.parent().unwrap_or(&source).as_ref(),
            class: names.main_class.as_ref(),
            memory: memory.as_ref(),
            heap: heap.as_ref(),
        };
        if let Some(command) = build.command(&in_folder) {
            let command = command.in_folder(Some(folder.path()));
            if let Some(message) = compile::failure(command, self.cpu_seconds, hidden)? {
                let message = own_name::restore(message.as_bytes(), &source, &copy_path);
                return Ok(Err(CompileError(String::from_utf8_lossy(&message).into_owned())));
            }
        }
        if !program_path.is_file() && start.words.iter().any(|word| word == "{program}") {
            return Ok(Err(CompileError(format!("the compiler made no program of {name}"))));
        }
        let from_afar =
            Values { source: copy_path.as_ref(), program: program_path.as_ref(), ..in_folder };
        let command = start.command(&from_afar).context("the command of --start is empty")?;
        Ok(Ok(command.built_from(&source, &copy_path, folder)))
    }

    fn recipes(&self, language: &'static Language) -> Result<[Recipe; 2], MissingTool> {
        let recipe = |overrides: &[Override], usual: &str, option| {
            let words = match overrides.iter().rfind(|it| it.language.name == language.name) {
                Some(given) => given.words.clone(),
                None => usual.split_whitespace().map(str::to_owned).collect(),
            };
            let find = |choices: &String| {
                choices.split('|').find_map(command::find_tool).ok_or_else(|| {
                    let program = printable(&choices.replace('|', "` or `"));
                    MissingTool { language, program, option }
                })
            };
            let program = words.first().filter(|word| !word.contains('{')).map(find).transpose()?;
            Ok(Recipe { program, words })
        };
        Ok([
            recipe(&self.builds, language.build, "--build")?,
            recipe(&self.starts, language.start, "--start")?,
        ])
    }
}

impl Recipe {
    fn command(&self, values: &Values) -> Option<SolutionCommand> {
        let mut words = self.words.iter().map(|word| template::fill(word, values));
        let first = words.next()?;
        let program = self.program.clone().map_or(first, OsString::from);
        Some(SolutionCommand::exactly(program, words.collect()))
    }
}

/// Up to one byte past the limit. No compiler reads UTF-16, and Java's stops at a byte-order mark.
fn read(source: &Path) -> anyhow::Result<Vec<u8>> {
    ensure!(fs::metadata(source)?.is_file(), "it is not a file");
    let mut text = Vec::new();
    decoded(File::open(source)?).take((MOST_SOURCE_MB << 20) as u64 + 1).read_to_end(&mut text)?;
    Ok(text)
}
