//! What a path stands for: a file, or a stream that must not be replaced.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::Handle;

/// The name of standard input or output.
pub const DASH: &str = "-";
/// Linux gives up on a chain of links at the same length.
const MOST_LINKS: usize = 40;

#[derive(PartialEq, Eq, Hash)]
pub enum Target {
    /// `-`, or the file that it already goes to. Replacing that would undo the shell's `>>`.
    StandardOutput,
    StandardError,
    /// A device, a pipe or an open descriptor.
    Stream,
    /// By its [`real_path`]. It is new, or may be written.
    File(PathBuf),
}

impl Target {
    pub fn of(path: &Path) -> io::Result<Self> {
        let file = identity(path);
        let is_it = |stream: io::Result<Handle>| file.is_some() && stream.ok() == file;
        if path == Path::new(DASH) || path == Path::new("/dev/stdout") || is_it(Handle::stdout()) {
            return Ok(Self::StandardOutput);
        } else if is_it(Handle::stderr()) {
            return Ok(Self::StandardError);
        } else if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(ErrorKind::IsADirectory.into());
        }
        match fs::metadata(path) {
            Ok(found) if !found.is_file() => return Ok(Self::Stream),
            // Renaming asks only the folder, and root may open anything, so ask the file.
            Ok(found) if found.permissions().readonly() => {
                let cause = "it is read-only; make it writable, or name another output";
                return Err(io::Error::new(ErrorKind::PermissionDenied, cause));
            }
            Ok(_) => drop(File::options().write(true).open(path)?),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            // Windows tells nothing about devices such as NUL, yet opens them.
            Err(_) if File::options().append(true).open(path).is_ok() => return Ok(Self::Stream),
            Err(error) => return Err(error),
        }
        Ok(real_path(path)?.map_or(Self::Stream, Self::File))
    }
}

/// Tells a file under any name. Opening anything else could wait for ever, as a named pipe does.
pub fn identity(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// The path without links or `..`, of a file that need not exist; `None` for an open descriptor.
pub fn real_path(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..=MOST_LINKS {
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(ErrorKind::NotFound)?;
        let folder = folder.canonicalize()?;
        if folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev")) {
            return Ok(None);
        } else if !path.is_symlink() {
            return Ok(Some(path.canonicalize().unwrap_or_else(|_| folder.join(name))));
        }
        path = folder.join(path.read_link()?);
    }
    Err(io::Error::other("its links go round in a circle"))
}
