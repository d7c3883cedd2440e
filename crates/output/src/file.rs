//! Writing files whole. Each is written as a draft, which then takes its place and its mode.
//! A stream, such as standard output or a device, is written to and never replaced.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
#[cfg(unix)]
use nix::sys::signal::{SigSet, SigmaskHow};
use same_file::Handle;

use crate::{DASH, Error, at};

/// Linux gives up on a chain of links at the same length.
const MOST_LINKS: usize = 40;

/// Makes `content` the content of the file at `path`, or writes it to the stream of that name.
///
/// # Errors
/// If the file is read-only, or reading or writing fails. A file is then as it was before.
pub fn write_whole(path: &Path, content: impl Read) -> Result<(), Error> {
    let mut batch = Batch::default();
    batch.write(path, content)?;
    batch.commit()
}

/// Like [`write_whole`] for a file that must be new: of two programs that try at once, one fails.
///
/// # Errors
/// If something is at `path` by now, or reading or writing fails.
pub fn create_whole(path: &Path, content: impl Read) -> Result<(), Error> {
    let _signals = HeldSignals::new();
    File::create_new(path).map_err(at(path))?;
    write_whole(path, content).inspect_err(|_| _ = fs::remove_file(path))
}

/// Changes to several files, none of which shows before all their content is on the disk.
///
/// A batch that is dropped changes nothing, except that a stream is written at once.
#[derive(Default)]
pub struct Batch {
    /// Each file with its draft, or with none if it is to be removed.
    changes: Vec<(PathBuf, Option<AtomicWriteFile>)>,
    /// Dropped last, so that no signal finds a draft, or only some of the changes made.
    signals: Option<HeldSignals>,
}

impl Batch {
    /// Prepares to make `content` the content of the file at `path`.
    ///
    /// # Errors
    /// If the file is read-only, or reading or writing fails.
    pub fn write(&mut self, path: &Path, mut content: impl Read) -> Result<(), Error> {
        self.draft(path, &mut content).map_err(at(path))
    }

    /// Prepares to remove the file at `path`, if there is one.
    pub fn remove(&mut self, path: &Path) {
        if path.is_file() {
            self.changes.push((path.to_owned(), None));
        }
    }

    /// Makes the changes, in the order in which they were prepared.
    ///
    /// # Errors
    /// If the system refuses one. The later ones are then not made.
    pub fn commit(mut self) -> Result<(), Error> {
        self.changes.drain(..).try_for_each(|(path, draft)| {
            draft.map_or_else(|| fs::remove_file(&path), AtomicWriteFile::commit).map_err(at(&path))
        })
    }

    fn draft(&mut self, path: &Path, content: &mut dyn Read) -> io::Result<()> {
        let file = match Target::of(path)? {
            Target::StandardOutput => return pour(content, io::stdout().lock()),
            Target::StandardError => return pour(content, io::stderr().lock()),
            Target::Stream => return pour(content, File::options().append(true).open(path)?),
            Target::File(file) => file,
        };
        self.signals.get_or_insert_with(HeldSignals::new);
        let mut draft = AtomicWriteFile::open(file)?;
        io::copy(content, &mut draft)?;
        // Some file systems report a full disk only now.
        draft.sync_data()?;
        self.changes.push((path.to_owned(), Some(draft)));
        Ok(())
    }
}

/// A broken pipe is no error: a reader that has left, as `head` does, has all that it wanted.
fn pour(content: &mut dyn Read, mut stream: impl Write) -> io::Result<()> {
    match io::copy(content, &mut stream).and_then(|_| stream.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error),
        _ => Ok(()),
    }
}

/// While this lives, Ctrl-C and other signals to the calling thread wait. Windows has none to hold.
pub struct HeldSignals {
    #[cfg(unix)]
    earlier: nix::Result<SigSet>,
}

impl HeldSignals {
    pub fn new() -> Self {
        Self {
            #[cfg(unix)]
            earlier: SigSet::all().thread_swap_mask(SigmaskHow::SIG_BLOCK),
        }
    }
}

#[cfg(unix)]
impl Drop for HeldSignals {
    fn drop(&mut self) {
        let _ = self.earlier.and_then(|earlier| earlier.thread_set_mask());
    }
}

/// What a path stands for.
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
            // A draft could replace even a read-only file, and root can open one for writing.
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

/// What is equal for all the names of one regular file. Nothing else is opened, since opening a
/// named pipe would wait for ever.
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
