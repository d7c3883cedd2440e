//! A solution's command, rewritten so that it works from the folder in which it runs, and the
//! environment that it gets.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, io};

use anyhow::{Context, bail, ensure};
use chomp_text::printable;

use super::folder::FreshFolder;
use super::launcher::Role;
use super::obstacle;
pub use super::obstacle::{is_working_script, noexec_mount};
use super::system::is_executable;

/// What may be left off the name of a program, in the order of preference.
const SUFFIXES: &[&str] = if cfg!(windows) { &[".exe", ".bat", ".cmd", ""] } else { &[""] };

/// How the names of the variables begin that change how a language behaves. Editors, containers and
/// `stdbuf` set them, and a verdict must not depend on that.
pub const UNINHERITED: [&str; 20] = [
    "_JAVA_",
    "_STDBUF_",
    "CCC_OVERRIDE_OPTIONS",
    "CLASSPATH",
    "COMPlus_",
    "DOTNET_GC",
    "DOTNET_gc",
    "GLIBC_TUNABLES",
    "JAVA_TOOL_OPTIONS",
    "JDK_JAVA",
    "LANGUAGE",
    "LD_PRELOAD",
    "MALLOC_",
    "MCS_",
    "MONO_",
    "NODE_OPTIONS",
    "PYPY",
    "PYTHON",
    "RUST_MIN_STACK",
    "RUSTC_",
];
/// Those that the user's own command keeps, since it may have many files. A source is one.
pub const SEARCH_PATHS: [&str; 4] = ["CLASSPATH", "MONO_PATH", "PYTHONHOME", "PYTHONPATH"];
const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };
pub const SETTINGS: [(&str, &str); 3] = [
    ("LC_ALL", LOCALE),
    // On Windows Python would write in a code page.
    ("PYTHONUTF8", "1"),
    // .NET would map a huge file, and die of the limit on a file's size.
    ("DOTNET_EnableWriteXorExecute", "0"),
];
const TEMPORARY_FOLDER: &[&str] = if cfg!(windows) { &["TMP", "TEMP"] } else { &["TMPDIR"] };

pub struct SolutionCommand {
    pub(super) program: OsString,
    pub(super) arguments: Vec<OsString>,
    /// Without one, each run gets a fresh folder.
    pub(super) folder: Option<PathBuf>,
    /// The arguments that were made absolute: as they were given, and as they are now.
    pub rewritten: Vec<(String, PathBuf)>,
    /// The source, its copy, and the folder with that and with what was built of it.
    build: Option<(PathBuf, PathBuf, FreshFolder)>,
    pub tools_check: Option<Box<ToolsCheck>>,
}

/// It is given the folder in which the runs start, if they get no fresh one.
type ToolsCheck = dyn Fn(Option<&Path>) -> anyhow::Result<()> + Send + Sync;

impl SolutionCommand {
    /// The program that the user means by this word.
    pub fn find(word: &OsStr, folder: Option<&Path>) -> anyhow::Result<Self> {
        let program = find_program(word, folder).with_context(|| cannot_start(word))?;
        Ok(Self::exactly(program, Vec::new()))
    }

    pub fn exactly(program: OsString, arguments: Vec<OsString>) -> Self {
        Self {
            program,
            arguments,
            folder: None,
            rewritten: Vec::new(),
            build: None,
            tools_check: None,
        }
    }

    pub fn built_from(self, source: &Path, copy: &Path, folder: FreshFolder) -> Self {
        Self { build: Some((source.to_owned(), copy.to_owned(), folder)), ..self }
    }

    /// Fails if the tools that built it cannot start even a trivial program. Ask before a failed
    /// start is charged to the solution.
    pub fn check_tools(&self) -> anyhow::Result<()> {
        self.tools_check.as_ref().map_or(Ok(()), |check| check(self.folder.as_deref()))
    }

    /// A run that has a folder of its own keeps its temporary files there.
    pub fn set_environment(&self, command: &mut Command, role: Role, own_folder: Option<&Path>) {
        let is_users_own = self.build.is_none() && role != Role::Compiler;
        for name in env::vars_os().filter_map(|(name, _)| name.into_string().ok()) {
            let is_kept = is_users_own && SEARCH_PATHS.contains(&name.as_str());
            if !is_kept && UNINHERITED.iter().any(|start| name.starts_with(start)) {
                command.env_remove(name);
            }
        }
        command.envs(SETTINGS);
        if let Some(folder) = own_folder {
            command.envs(TEMPORARY_FOLDER.iter().map(|name| (name, folder)));
        }
        if role == Role::Compiler {
            // Some systems put ccache before the compiler, and it writes in the home folder.
            command.env("CCACHE_DISABLE", "1");
        }
    }

    /// If the judge has built the solution.
    pub fn source_and_copy(&self) -> Option<(&Path, &Path)> {
        self.build.as_ref().map(|(source, copy, _)| (source.as_path(), copy.as_path()))
    }

    pub fn in_folder(self, folder: Option<&Path>) -> Self {
        Self { folder: folder.map(Path::to_owned), ..self }
    }

    /// Unless `verbatim`, an argument that names a path which the solution could not find from its
    /// folder is made absolute.
    pub fn with_arguments(mut self, words: &[OsString], verbatim: bool) -> io::Result<Self> {
        for word in words {
            let path = Path::new(word);
            let is_in_folder = self.folder.as_ref().is_some_and(|it| it.join(path).exists());
            if verbatim || path.is_absolute() || !path.exists() || is_in_folder {
                self.arguments.push(word.clone());
            } else {
                let absolute = path::absolute(path)?;
                self.arguments.push(absolute.clone().into());
                self.rewritten.push((printable(&word.to_string_lossy()), absolute));
            }
        }
        Ok(self)
    }

    /// Where the solution's author may have expected it to start, if it starts in a fresh folder.
    pub fn homes(&self) -> impl Iterator<Item = &Path> {
        let own = self.source_and_copy().map_or(Path::new(&self.program), |(source, _)| source);
        let files = self.rewritten.iter().map(|(_, path)| path.as_path());
        let beside = files.chain([own]).filter_map(Path::parent);
        [Path::new(".")].into_iter().chain(beside).filter(|_| self.folder.is_none())
    }
}

/// A path for a command that we suggest. Double quotes are the ones that every shell knows.
pub fn as_one_word(path: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "./\\:_-".contains(c);
    if path.chars().all(is_plain) { path.to_owned() } else { format!("\"{}\"", printable(path)) }
}

pub(super) fn cannot_start(program: &OsStr) -> String {
    format!("cannot start `{}`", printable(&program.to_string_lossy()))
}

/// A compiler or an interpreter. A bare name is looked for only along `PATH`, since the current
/// folder may be full of contestants' files.
pub fn find_tool(word: &str) -> Option<PathBuf> {
    let word = OsStr::new(word);
    let given = || files_in(Path::new(""), word).find(|file| can_run(file));
    path::absolute(if is_bare(word) { find_on_path(word) } else { given() }?).ok()
}

fn find_on_path(word: &OsStr) -> Option<PathBuf> {
    let search_path = env::var_os("PATH").filter(|_| is_bare(word))?;
    let places: Vec<_> = env::split_paths(&search_path).collect();
    places.iter().flat_map(|place| files_in(place, word)).find(|file| can_run(file))
}

fn files_in(place: &Path, word: &OsStr) -> impl Iterator<Item = PathBuf> {
    let name = move |suffix| [word, OsStr::new(suffix)].into_iter().collect::<OsString>();
    SUFFIXES.iter().map(move |&suffix| place.join(name(suffix)))
}

fn is_bare(word: &OsStr) -> bool {
    Path::new(word).file_name() == Some(word)
}

/// A folder or a plain file called `java` must not hide the program of that name.
fn can_run(file: &Path) -> bool {
    file.is_file() && is_executable(file)
}

/// Looks in the solution's folder, in ours and then, for a bare name, along `PATH`.
fn find_program(word: &OsStr, folder: Option<&Path>) -> anyhow::Result<OsString> {
    let places = folder.into_iter().chain([Path::new("")]);
    let nearby: Vec<_> = places.flat_map(|place| files_in(place, word)).collect();
    let found = nearby.iter().find(|file| can_run(file)).cloned().or_else(|| find_on_path(word));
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
