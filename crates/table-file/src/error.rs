//! What can be wrong with a file.

use std::io;
use std::path::{Path, PathBuf};

use crate::Params;

/// A fault, and the file that has it.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}{remedy}", path.display())]
#[non_exhaustive]
pub struct Error {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub fault: Fault,
    pub(crate) remedy: &'static str,
}

/// Why tables or parameters were refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// There is no table file.
    #[error("the table file is missing")]
    Missing,
    /// The system could not read the file.
    #[error("cannot read it: {0}")]
    Unreadable(io::Error),
    /// The file is of another kind.
    #[error("this is not a chomp-spy table file")]
    Foreign,
    /// The file has this format version, which only a later release reads.
    #[error("the table file has the newer format {0}, which needs a later release")]
    Newer(u32),
    /// The file ends early, after this many bytes.
    #[error("the table file is truncated after {0} bytes")]
    Truncated(usize),
    /// The file is, or unpacks to, more than this many bytes.
    #[error("the table file is oversized, holding over {} MiB", .0 >> 20)]
    Oversized(usize),
    /// The file's contents are damaged.
    #[error("the table file is corrupt ({0})")]
    Corrupt(String),
    /// The parameters changed and the tables did not.
    #[error("the tables are for {found}, but the parameters are now {wanted}")]
    Stale {
        /// The tables' parameters.
        found: Params,
        /// The parameter file's.
        wanted: Params,
    },
    /// A parameter is missing, unknown or out of range.
    #[error("{0}")]
    BadParams(String),
}

impl Fault {
    pub(crate) fn corrupt(cause: impl ToString) -> Fault {
        Fault::Corrupt(cause.to_string())
    }

    pub(crate) fn in_file(self, path: &Path) -> Error {
        Error { path: path.to_owned(), fault: self, remedy: "" }
    }
}
