//! Writing a file whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::Context;

/// Replaces the file at `path` with `content`. On failure the old file, if any, is untouched.
pub fn write(path: &Path, mut content: impl Read) -> anyhow::Result<()> {
    replace(path, &mut content).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, content: &mut dyn Read) -> io::Result<()> {
    // A rename would put a plain file in place of a device or a pipe, such as /dev/stdout.
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return io::copy(content, &mut File::create(path)?).map(drop);
    }
    // Write through a symbolic link, as a shell would.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().ok_or(io::ErrorKind::InvalidInput)?;
    let usual = Permissions::from_mode(0o666);
    let mut draft = tempfile::Builder::new().permissions(usual).tempfile_in(folder)?;
    if let Ok(existing) = fs::metadata(&target) {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    io::copy(content, &mut draft)?;
    draft.persist(target)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        write(&path, &b"old"[..]).unwrap();
        let unreadable = File::open(folder.path()).unwrap();
        assert!(write(&path, b"new".chain(unreadable)).is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
