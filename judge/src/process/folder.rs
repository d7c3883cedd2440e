//! A temporary folder for someone else's program.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::{env, fs};

use anyhow::Context;
use tempfile::TempDir;

/// Removed when dropped, whatever rights the program gave to the folders in it.
pub struct FreshFolder {
    pub path: PathBuf,
}

impl FreshFolder {
    pub fn new(prefix: &str) -> anyhow::Result<Self> {
        let made = TempDir::with_prefix(prefix).with_context(|| {
            let place = env::temp_dir();
            format!("cannot make a working folder in the temporary folder {}", place.display())
        })?;
        Ok(Self { path: made.keep() })
    }

    pub fn remove(&self) -> io::Result<()> {
        let removed = fs::remove_dir_all(&self.path);
        #[cfg(unix)]
        let removed = removed.or_else(|_| open_up(&self.path).and(fs::remove_dir_all(&self.path)));
        removed.or_else(|it| if it.kind() == ErrorKind::NotFound { Ok(()) } else { Err(it) })
    }
}

impl Drop for FreshFolder {
    fn drop(&mut self) {
        let _ = self.remove();
    }
}

/// A folder that cannot be listed cannot be emptied, though its files can still be read by name.
#[cfg(unix)]
fn open_up(top: &std::path::Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;

    let mut paths = vec![top.to_owned()];
    while let Some(path) = paths.pop() {
        if fs::symlink_metadata(&path)?.is_dir() {
            fs::set_permissions(&path, fs::Permissions::from_mode(0o700))?;
            paths.extend(fs::read_dir(&path)?.flatten().map(|entry| entry.path()));
        }
    }
    Ok(())
}
