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

mod batch;
mod folder;
mod plan;
mod target;

use std::io;
use std::path::{Path, PathBuf};

pub use batch::{Batch, create_whole, write_whole};
pub use folder::{Folder, unused_path};
pub use plan::{Output, Plan};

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
