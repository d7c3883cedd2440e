//! What a command means: which file it starts, why that may not work, and which variables it gets.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{bail, ensure};
use chomp_text::printable;

use super::system::is_executable;

/// What may be left off the name of a program, in the order of preference.
const SUFFIXES: &[&str] = if cfg!(windows) { &[".exe", ".bat", ".cmd", ""] } else { &[""] };
/// Linux looks no further for a script's interpreter.
const START_BYTES: u64 = 256;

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
const SETTINGS: [(&str, &str); 4] = [
    ("LC_ALL", LOCALE),
    // On Windows Python would write in a code page.
    ("PYTHONUTF8", "1"),
    // .NET would map a huge file, and die of the limit on a file's size.
    ("DOTNET_EnableWriteXorExecute", "0"),
    // Some systems put ccache before the compiler, and it writes in the home folder.
    ("CCACHE_DISABLE", "1"),
];
const TEMPORARY_FOLDER: &[&str] = if cfg!(windows) { &["TMP", "TEMP"] } else { &["TMPDIR"] };

/// A run that has a folder of its own keeps its temporary files there.
pub(super) fn set_environment(
    command: &mut Command,
    is_users_own: bool,
    own_folder: Option<&Path>,
) {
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

/// The program that the user means by this word. Looks in the solution's folder, in ours and then,
/// for a bare name, along `PATH`.
pub fn find_program(word: &OsStr, folder: Option<&Path>) -> anyhow::Result<OsString> {
    let places = folder.into_iter().chain([Path::new("")]);
    let nearby: Vec<_> = places.flat_map(|place| files_in(place, word)).collect();
    let found = nearby.iter().find(|file| can_run(file)).cloned().or_else(|| find_on_path(word));
    let Some(file) = found.or_else(|| nearby.into_iter().find(|file| file.exists())) else {
        ensure!(
            !word.as_encoded_bytes().trim_ascii().contains(&b' '),
            "{}: no file has this name. If it is a program and its arguments, take away the quotes",
            cannot_start(word)
        );
        // The system may know of more places, and says so if it does not.
        return Ok(word.to_owned());
    };
    if let Some(cause) = obstacle(&file) {
        bail!("{}: {cause}", cannot_start(word));
    }
    Ok(path::absolute(file)?.into())
}

/// Why a file cannot be started, and the remedy; `None` if it is worth a try. The system's own
/// errors mislead here: a script with CRLF line ends is "not found", and a source file that is marked
/// executable is handed to the shell.
fn obstacle(file: &Path) -> Option<String> {
    if !file.is_file() {
        return Some(format!("it is {}", if file.is_dir() { "a folder" } else { "not a file" }));
    }
    let start = start_of(file);
    let text = String::from_utf8_lossy(&start);
    let first_line = text.split('\n').next().unwrap_or_default();

    let is_executable = is_executable(file);
    let cause = if cfg!(unix) && first_line.trim_start_matches('\u{feff}').starts_with("#!") {
        in_script(first_line)
    } else if is_executable && start.contains(&0) {
        None
    } else {
        in_source(file, is_executable)
    };
    let not_executable = if cfg!(windows) {
        "it is not a Windows program; a script needs its interpreter before it"
    } else {
        "it is not executable; `chmod +x` it, or put its interpreter before it"
    };
    let forbidden = || noexec_mount(file).unwrap_or_else(|| not_executable.to_owned());
    cause.or((!is_executable).then(forbidden))
}

/// Names the mount of this path, if it lets no program start.
#[cfg(target_os = "linux")]
pub fn noexec_mount(path: &Path) -> Option<String> {
    use nix::sys::statvfs::{FsFlags, statvfs};

    let forbids = |it: &&Path| statvfs(*it).is_ok_and(|it| it.flags().contains(FsFlags::ST_NOEXEC));
    let path = path.canonicalize().ok()?;
    let mount = path.ancestors().take_while(forbids).last()?;
    Some(format!("{} is mounted `noexec`", mount.display()))
}

#[cfg(not(target_os = "linux"))]
pub fn noexec_mount(_: &Path) -> Option<String> {
    None
}

/// Whether the system can start it by its `#!` line. In Rust, `#![` begins an attribute instead.
pub fn is_working_script(file: &Path) -> bool {
    let has_line = |start: Vec<u8>| start.starts_with(b"#!") && !start.starts_with(b"#![");
    cfg!(unix) && obstacle(file).is_none() && has_line(start_of(file))
}

fn start_of(file: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    // A program need not be readable.
    let _ = File::open(file).and_then(|file| file.take(START_BYTES).read_to_end(&mut start));
    start
}

fn in_script(first_line: &str) -> Option<String> {
    let Some(command) = first_line.strip_prefix("#!") else {
        return Some("a byte-order mark hides its `#!`; save it as UTF-8 without one".to_owned());
    };
    let (first, last) = (command.split_whitespace().next()?, command.split_whitespace().last()?);
    // An interpreter may forgive a CR after an option, as in `#!/usr/bin/perl -w`.
    if command.ends_with('\r') && !(last.starts_with('-') && first.contains("perl")) {
        return Some(
            "it has CRLF line ends, and the CR spoils its `#!` line; save it with LF line ends"
                .to_owned(),
        );
    }
    let is_missing = first.starts_with('/') && !Path::new(first).exists();
    is_missing.then(|| format!("its interpreter, {}, does not exist", printable(first)))
}

fn in_source(file: &Path, is_executable: bool) -> Option<String> {
    let interpreter = match file.extension()?.to_ascii_lowercase().to_str()? {
        "d" | "go" | "hs" | "kt" => {
            return Some("it is a source file; compile it, and name the program".to_owned());
        }
        "js" => "node",
        "jar" => "java -jar",
        "sh" if !is_executable => "sh",
        _ => return None,
    };
    let name = printable(&file.to_string_lossy());
    Some(format!("it needs its interpreter before it, as in `{interpreter} {name}`"))
}
