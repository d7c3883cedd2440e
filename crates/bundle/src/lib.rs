//! Joins a spy's sources and its tables into the one file that is submitted.

pub mod cpp;
pub mod rust;

use serde::Serialize;
use std::fmt;

/// From the most readable to the shortest.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    /// The sources as they are.
    Sources,
    /// Without comments, and with less indentation.
    NoComments,
    /// Without comments and spacing.
    Compact,
    /// The same with short names.
    ShortNames,
}

/// The first form that fits the limit, or else the shortest.
pub struct Bundle {
    /// How much was left out.
    pub form: Form,
    /// The whole file.
    pub text: String,
}

impl Bundle {
    /// Whether the file has fewer than `limit` bytes.
    pub fn fits(&self, limit: usize) -> bool {
        self.text.len() < limit
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Form::Sources => "the sources as they are",
            Form::NoComments => "without comments",
            Form::Compact => "without comments and spacing",
            Form::ShortNames => "without comments and spacing, and with short names",
        })
    }
}
