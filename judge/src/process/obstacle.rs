//! Why a file cannot be started. The system's own errors mislead here: a script with CRLF line ends
//! is "not found", and a source file that is marked executable is handed to the shell.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use chomp_text::printable;

use super::system::is_executable;

/// Linux looks no further for a script's interpreter.
const START_BYTES: u64 = 256;

/// The cause and its remedy, or `None` if the file is worth a try.
pub fn find(file: &Path) -> Option<String> {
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
    cfg!(unix) && find(file).is_none() && has_line(start_of(file))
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
