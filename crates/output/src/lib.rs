//! File output that never loses what was there.
//!
//! Before its work, a command tells a [`Plan`] all that it reads and writes. The plan refuses
//! what would fail or destroy something, and gives an [`Output`] for the rest. A command that
//! fills a folder first claims it as a [`Folder`].
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let (source, page) = (folder.path().join("games.log"), folder.path().join("games.html"));
//! let mut plan = chomp_output::Plan::reading([&source]);
//! assert!(plan.output(&source).is_err());
//! let output = plan.output(&page)?;
//! output.write("the result of long work".as_bytes())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod file;
mod folder;

use std::collections::{HashMap, HashSet};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
pub use file::{Batch, create_whole, write_whole};
use file::{Target, identity, real_path};
pub use folder::{Folder, unused_path};
use same_file::Handle;

/// The name of standard input or output.
const DASH: &str = "-";

/// A file or folder that could not be written.
#[derive(Debug, thiserror::Error)]
#[error("{}: cannot write it: {cause}", path.display())]
pub struct Error {
    /// As the user named it.
    pub path: PathBuf,
    /// The system's reason, or ours.
    pub cause: io::Error,
}

fn at(path: &Path) -> impl FnOnce(io::Error) -> Error {
    |cause| Error { path: path.to_owned(), cause }
}

fn refuse<T>(path: &Path, cause: impl Into<String>) -> Result<T, Error> {
    Err(at(path)(io::Error::other(cause.into())))
}

/// The files of one command. Each is known under any name: by another path, or through a link.
#[derive(Default)]
pub struct Plan {
    inputs: Vec<Input>,
    outputs: HashMap<Target, PathBuf>,
    /// A run of many tests has thousands of outputs in one folder, which is tried once.
    tried_folders: HashSet<PathBuf>,
}

struct Input {
    name: PathBuf,
    /// An input need not exist: a log's missing fault file says that its test passed.
    place: Option<PathBuf>,
    /// Only an open file shows that two names are hard links, or that one is standard input.
    file: Option<Handle>,
}

impl Input {
    fn new(path: &Path) -> Self {
        if path == Path::new(DASH) {
            Self { name: "standard input".into(), place: None, file: Handle::stdin().ok() }
        } else {
            Self { name: path.into(), place: real_path(path).ok().flatten(), file: identity(path) }
        }
    }
}

impl Plan {
    /// The plan of a command with these inputs, of which `-` is standard input.
    pub fn reading(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let inputs = inputs.into_iter().map(|path| Input::new(path.as_ref())).collect();
        Self { inputs, ..Self::default() }
    }

    /// Adds a file to write or remove, or standard output for `-`. Nothing is changed yet.
    ///
    /// # Errors
    /// If it is an input or an earlier output, or writing it would fail for any reason but space.
    pub fn output(&mut self, path: impl AsRef<Path>) -> Result<Output, Error> {
        let path = path.as_ref();
        let (target, file) = (Target::of(path), identity(path));
        let is_it = |input: &&Input| match &target {
            Ok(Target::File(place)) if input.place.as_ref() == Some(place) => true,
            _ => path != Path::new(DASH) && file.is_some() && input.file == file,
        };
        let Some(Input { name, .. }) = self.inputs.iter().find(is_it) else {
            return self.update(path);
        };
        let alias = if name == path { String::new() } else { format!(" ({})", name.display()) };
        let cause = format!("it is an input of this command{alias}, and would be lost");
        refuse(path, cause + "; name another output")
    }

    /// Like [`output`](Self::output), for an input that the command is meant to rewrite.
    ///
    /// # Errors
    /// If it is an earlier output, or writing it would fail for any reason but space.
    pub fn update(&mut self, path: impl AsRef<Path>) -> Result<Output, Error> {
        let path = path.as_ref();
        let target = Target::of(path).map_err(at(path))?;
        if let Target::File(file) = &target
            && self.tried_folders.insert(file.with_file_name(""))
        {
            AtomicWriteFile::open(file).map_err(at(path))?;
        }
        let is_standard_output = target == Target::StandardOutput;
        if !matches!(target, Target::StandardError | Target::Stream)
            && let Some(other) = self.outputs.insert(target, path.to_owned())
        {
            let cause = format!("another output of this command ({})", other.display());
            return refuse(path, cause + " goes there too; give each a file of its own");
        }
        Ok(Output { path: path.to_owned(), is_standard_output })
    }
}

/// A file, or standard output, that a [`Plan`] has let through.
#[derive(Debug)]
pub struct Output {
    /// As the user named it.
    pub path: PathBuf,
    /// If so, the command's report belongs on standard error.
    pub is_standard_output: bool,
}

impl Output {
    /// Whether writing would replace any bytes. An empty or unchecked result must not.
    pub fn has_content(&self) -> bool {
        matches!(Target::of(&self.path), Ok(Target::File(file))
            if file.metadata().is_ok_and(|file| file.len() > 0))
    }

    /// Writes it whole or not at all.
    ///
    /// # Errors
    /// As for [`write_whole`].
    pub fn write(&self, content: impl Read) -> Result<(), Error> {
        write_whole(&self.path, content)
    }
}
