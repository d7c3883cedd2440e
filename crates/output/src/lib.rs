//! File output that never loses what was there.
//!
//! Before its work, a command tells a [`Plan`] all that it reads and writes. The plan refuses
//! what would fail or destroy something, and gives an [`Output`] for the rest.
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
//!
//! A file is written whole or not at all, and keeps its owner, its mode and every link to it. A
//! path that stands for a stream, such as `-` or `/dev/stdout`, is written as that stream.

mod batch;
mod draft;
mod in_place;
mod plan;
mod signals;
mod target;

use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use batch::Batch;
pub use plan::{Output, Plan};
pub use signals::HeldSignals;

/// A file that could not be written.
#[derive(Debug, thiserror::Error)]
#[error("{}: cannot write it: {cause}", path.display())]
pub struct Error {
    /// The file, as the user named it.
    pub path: PathBuf,
    /// The system's reason, or ours.
    pub cause: io::Error,
}

fn at(path: &Path) -> impl FnOnce(io::Error) -> Error {
    |cause| Error { path: path.to_owned(), cause }
}

/// Makes `content` the content of the file at `path`.
///
/// # Errors
///
/// If the file is read-only, or reading or writing fails. A file is then as it was before.
pub fn write_whole(path: &Path, content: impl Read) -> Result<(), Error> {
    let mut batch = Batch::default();
    batch.write(path, content)?;
    batch.commit()
}

/// Like [`write_whole`] for a file that must be new: of two programs that try at once, one fails.
///
/// # Errors
///
/// If something is at `path` by now, or reading or writing fails.
pub fn create_whole(path: &Path, mut content: impl Read) -> Result<(), Error> {
    let _signals = HeldSignals::new();
    let mut create = || {
        let mut draft = draft::Draft::beside(path)?;
        draft.fill(&mut content)?;
        draft.into_named()?.persist_noclobber(path).map_err(|failure| failure.error)
    };
    create().map_err(at(path))
}
