//! The problem, packaged for contest systems and for contestants.
//!
//! The files come from the templates in the crate's `package/` folder. A package is put together
//! in memory, and only then written.

/// The text of a file in the crate's `package/` folder.
macro_rules! embedded {
    ($path:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/package/", $path))
    };
}

pub mod files;
pub mod formats;
pub mod kit;
pub mod problem;
pub mod solutions;
pub mod statement;

pub use solutions::full_marks_warning;
