//! Writing that cannot leave half a file.

use crate::{Error, Fault};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Writes beside `path` and renames into place, so that an interruption leaves the old file whole.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(path, bytes).map_err(|error| Fault::Unwritable(error).in_file(path))
}

/// Fails now if [`write_whole`] would, so that long work is not done in vain.
pub fn check_writable(path: &Path) -> Result<(), Error> {
    let outcome = match resolve(path) {
        _ if path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Some(file) => neighbour(&file).map(drop),
        None => Ok(()),
    };
    outcome.map_err(|error| Fault::Unwritable(error).in_file(path))
}

/// The file behind any links; `None` for a device or a pipe, which renaming would replace.
fn resolve(path: &Path) -> Option<PathBuf> {
    let is_special = path.exists() && !path.is_file();
    (!is_special).then(|| path.canonicalize().unwrap_or_else(|_| path.to_owned()))
}

fn neighbour(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Opened as any new file is, where a temporary one would be private to its owner.
    tempfile::Builder::new()
        .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let Some(path) = resolve(path) else { return fs::write(path, bytes) };
    let mut file = neighbour(&path)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
