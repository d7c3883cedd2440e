//! A folder of results, in which one command works at a time.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::file::HeldSignals;
use crate::{DASH, Error, at, refuse};

/// Windows locks no folder, so there it is a file of this name, which goes when its program ends.
const LOCK_FILE: &str = ".in-use";
const IN_USE: &str = "another command is writing there; wait, or name another folder";

/// A folder that no other command can claim until this is dropped, or its program is killed.
pub struct Folder {
    path: PathBuf,
    /// How many of the last parts of the path did not exist.
    new_parts: usize,
    lock: Option<Lock>,
}

impl Folder {
    /// Makes the folder if it is missing. It goes again if nothing is put into it.
    ///
    /// # Errors
    /// If another command has claimed it, or no file can be made there.
    pub fn claim(path: &Path) -> Result<Self, Error> {
        let new_parts = path.ancestors().take_while(|it| it.symlink_metadata().is_err()).count();
        if path == Path::new(DASH) {
            return refuse(path, "a folder is needed, and `-` is standard output; name a folder");
        } else if new_parts == 0 && !path.is_dir() {
            return refuse(path, "it is not a folder; name one");
        }
        fs::create_dir_all(path).map_err(at(path))?;
        let folder = Self { path: path.to_owned(), new_parts, lock: lock(path)? };
        AtomicWriteFile::open(path.join("trial")).map_err(at(path))?;
        Ok(folder)
    }

    /// Like [`claim`](Self::claim), for a folder that must be new or empty.
    ///
    /// # Errors
    /// As there, or if it holds anything.
    pub fn claim_empty(path: &Path) -> Result<Self, Error> {
        let folder = Self::claim(path)?;
        if !folder.entries().map_err(at(path))?.is_empty() {
            return refuse(path, "it is not empty; name a new or empty folder");
        }
        Ok(folder)
    }

    /// As the user named it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The paths of what it holds, in no order.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn entries(&self) -> io::Result<Vec<PathBuf>> {
        let paths = fs::read_dir(&self.path)?.map(|entry| Ok(entry?.path()));
        paths.filter(|path| !path.as_ref().is_ok_and(|it| it.ends_with(LOCK_FILE))).collect()
    }

    /// Writes all these files, given by their paths within the folder, or none.
    ///
    /// # Errors
    /// If one exists, or writing fails.
    pub fn fill<'f>(&self, files: impl Iterator<Item = (&'f Path, &'f [u8])>) -> Result<(), Error> {
        let _signals = HeldSignals::new();
        let draft = unused_path(&self.path.join(".draft"));
        let write = || {
            fs::create_dir(&draft)?;
            for (name, content) in files {
                let path = draft.join(name);
                fs::create_dir_all(path.with_file_name(""))?;
                fs::write(path, content)?;
            }
            // The folder itself stays: it may be a link, a mount point or somebody's current folder.
            let names: Vec<_> =
                fs::read_dir(&draft)?.map(|it| Ok(it?.file_name())).collect::<io::Result<_>>()?;
            if names.iter().any(|name| self.path.join(name).symlink_metadata().is_ok()) {
                return Err(ErrorKind::AlreadyExists.into());
            }
            names.iter().try_for_each(|name| fs::rename(draft.join(name), self.path.join(name)))
        };
        write().and(fs::remove_dir_all(&draft)).map_err(at(&self.path))
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        drop(self.lock.take());
        let _ = self.path.ancestors().take(self.new_parts).try_for_each(fs::remove_dir);
    }
}

/// The first of `PATH-1`, `PATH-2` and so on that does not exist: a place for an earlier run.
pub fn unused_path(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().display();
    let mut paths = (1_u64..).map(|number| path.with_file_name(format!("{name}-{number}")));
    paths.find(|path| path.symlink_metadata().is_err()).expect("some number is free")
}

#[cfg(unix)]
type Lock = nix::fcntl::Flock<File>;
#[cfg(windows)]
type Lock = File;

/// Gives no lock on a file system that has none, as some network drives do.
#[cfg(unix)]
fn lock(folder: &Path) -> Result<Option<Lock>, Error> {
    use nix::{errno::Errno, fcntl::FlockArg};
    match File::open(folder).map(|it| Lock::lock(it, FlockArg::LockExclusiveNonblock)) {
        Ok(Err((_, Errno::EWOULDBLOCK))) => refuse(folder, IN_USE),
        lock => Ok(lock.ok().and_then(Result::ok)),
    }
}

#[cfg(windows)]
fn lock(folder: &Path) -> Result<Option<Lock>, Error> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let mut options = File::options();
    options.append(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    match options.open(folder.join(LOCK_FILE)) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => {
            refuse(folder, IN_USE)
        }
        lock => Ok(lock.ok()),
    }
}
