//! What a path stands for.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::Handle;

/// The name of standard input or output.
pub const DASH: &str = "-";

pub enum Target {
    /// `-`, or the file that it already goes to. Replacing it would undo the shell's `>>`.
    StandardOutput,
    StandardError,
    /// A device, a pipe or an open descriptor.
    Stream,
    /// Where the links lead, if there are any.
    New(PathBuf),
    /// The same, for a file that may be written.
    Existing(PathBuf),
}

impl Target {
    pub fn of(path: &Path) -> io::Result<Self> {
        if path == Path::new(DASH) || path == Path::new("/dev/stdout") {
            return Ok(Self::StandardOutput);
        }
        let found = match fs::metadata(path) {
            Ok(found) => Some(found),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            // Windows tells nothing about devices such as NUL, yet opens them.
            Err(_) if File::options().append(true).open(path).is_ok() => return Ok(Self::Stream),
            Err(error) => return Err(error),
        };
        let ends_as_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        if ends_as_folder || found.as_ref().is_some_and(fs::Metadata::is_dir) {
            return Err(ErrorKind::IsADirectory.into());
        }
        if let Some(file) = identity(path) {
            if Handle::stdout().is_ok_and(|stream| stream == file) {
                return Ok(Self::StandardOutput);
            } else if Handle::stderr().is_ok_and(|stream| stream == file) {
                return Ok(Self::StandardError);
            }
        }
        match (found, follow_links(path)?) {
            (None, Some(file)) if file.file_name().is_some() => Ok(Self::New(file)),
            (None, _) => Err(ErrorKind::NotFound.into()),
            (Some(found), Some(file)) if found.is_file() => {
                // Renaming asks only the folder, and root may open anything.
                if found.permissions().readonly() {
                    let cause = "it is read-only; make it writable, or name another output";
                    return Err(io::Error::new(ErrorKind::PermissionDenied, cause));
                }
                File::options().write(true).open(&file)?;
                Ok(Self::Existing(file))
            }
            (Some(_), _) => Ok(Self::Stream),
        }
    }
}

/// Equal for two paths if writing to one changes what the other names. It keeps no file open.
#[derive(PartialEq, Eq, Hash)]
pub enum Place {
    StandardOutput,
    #[cfg(unix)]
    File {
        device: u64,
        inode: u64,
    },
    /// Without links or `..`. There need be no file.
    Path(PathBuf),
}

impl Place {
    /// `None` for what is no file and cannot become one.
    pub fn of(path: &Path) -> Option<Self> {
        match fs::metadata(path) {
            Ok(found) if !found.is_file() => None,
            #[cfg(unix)]
            Ok(found) => {
                use std::os::unix::fs::MetadataExt;
                Some(Self::File { device: found.dev(), inode: found.ino() })
            }
            #[cfg(not(unix))]
            Ok(_) => path.canonicalize().ok().map(Self::Path),
            Err(_) => {
                let file = follow_links(path).ok()??;
                Some(Self::Path(folder_of(&file).canonicalize().ok()?.join(file.file_name()?)))
            }
        }
    }
}

/// Tells a file under any name. Opening anything else could wait for ever, as a named pipe does.
pub fn identity(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The end of a chain of links, which need not exist; `None` if the chain names a descriptor.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    // Linux gives up at the same length.
    const LONGEST_CHAIN: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..=LONGEST_CHAIN {
        let folder = folder_of(&path);
        let lists_descriptors = |real: PathBuf| {
            real.ends_with("fd") && (real.starts_with("/proc") || real.starts_with("/dev/fd"))
        };
        if folder.canonicalize().is_ok_and(lists_descriptors) {
            return Ok(None);
        } else if !path.is_symlink() {
            return Ok(Some(path));
        }
        path = folder.join(path.read_link()?);
    }
    Err(io::Error::other("its links go round in a circle"))
}
