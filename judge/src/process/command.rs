//! A solution's command, rewritten so that it works from the folder in which it runs.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, bail, ensure};
use chomp_text::printable;

use super::obstacle;
use super::system::is_executable;

/// What may be left off the name of a program, in the order of preference.
const SUFFIXES: &[&str] = if cfg!(windows) { &[".exe", ".bat", ".cmd", ""] } else { &[""] };

pub struct SolutionCommand {
    pub(super) program: OsString,
    pub(super) arguments: Vec<OsString>,
    /// Without one, each run gets a fresh folder.
    pub(super) folder: Option<PathBuf>,
    /// The arguments that were made absolute, as they were given.
    pub rewritten: Vec<String>,
}

impl SolutionCommand {
    /// Unless `verbatim`, an argument that names a path which the solution could not find from its
    /// folder is made absolute.
    pub fn new(words: &[OsString], folder: Option<&Path>, verbatim: bool) -> anyhow::Result<Self> {
        if let Some(folder) = folder {
            ensure!(folder.is_dir(), "--cwd: {} is not a folder", folder.display());
        }
        let (program, arguments) = words.split_first().context("the command is empty")?;
        let mut command = Self {
            program: find_program(program, folder).with_context(|| cannot_start(program))?,
            arguments: arguments.to_vec(),
            folder: folder.map(Path::to_owned),
            rewritten: Vec::new(),
        };
        for word in command.arguments.iter_mut().filter(|_| !verbatim) {
            let path = Path::new(word);
            let is_in_folder = folder.is_some_and(|folder| folder.join(path).exists());
            if path.is_relative() && path.exists() && !is_in_folder {
                command.rewritten.push(printable(&word.to_string_lossy()));
                *word = path::absolute(path)?.into();
            }
        }
        Ok(command)
    }
}

pub(super) fn cannot_start(program: &OsStr) -> String {
    format!("cannot start `{}`", printable(&program.to_string_lossy()))
}

/// Looks in the solution's folder, in ours and then, for a bare name, along `PATH`.
fn find_program(word: &OsStr, folder: Option<&Path>) -> anyhow::Result<OsString> {
    let files_in = |place: &Path| {
        let name = |suffix| [word, OsStr::new(suffix)].into_iter().collect::<OsString>();
        SUFFIXES.iter().map(|&suffix| place.join(name(suffix))).collect::<Vec<_>>()
    };
    let nearby: Vec<_> = folder.into_iter().chain([Path::new("")]).flat_map(files_in).collect();
    let is_bare = Path::new(word).file_name() == Some(word);
    let search_path = std::env::var_os("PATH").filter(|_| is_bare);
    let mut on_path =
        search_path.iter().flat_map(std::env::split_paths).flat_map(|it| files_in(&it));

    // A folder or a plain file called `java` must not hide the program of that name.
    let can_run = |file: &PathBuf| file.is_file() && is_executable(file);
    let found = nearby.iter().find(|file| can_run(file)).cloned().or_else(|| on_path.find(can_run));
    let Some(file) = found.or_else(|| nearby.into_iter().find(|file| file.exists())) else {
        ensure!(
            !word.as_encoded_bytes().trim_ascii().contains(&b' '),
            "no file has this name. If it is a program and its arguments, take away the quotes"
        );
        // The system may know of more places, and says so if it does not.
        return Ok(word.to_owned());
    };
    if let Some(cause) = obstacle::find(&file) {
        bail!(cause);
    }
    Ok(path::absolute(file)?.into())
}
