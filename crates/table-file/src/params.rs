//! The parameters, and the TOML file in which people edit them.

use std::fmt;
use std::fs::File;
use std::ops::RangeInclusive;
use std::path::Path;

use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item, Value};

use crate::{Error, Fault, read_bounded};

const MOST_BYTES: usize = 64 << 10;

/// All that the tables depend on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Params {
    /// The side of the largest board.
    pub n: usize,
    /// The most cells that the bot paints in a move.
    pub k: usize,
    /// Positions of up to this many cells have exact values.
    pub endgame_cells: usize,
}

impl Params {
    /// The olympiad's.
    pub const DEFAULT: Params = Params { n: 32, k: 8, endgame_cells: 27 };

    fn fields(&self) -> [(&'static str, usize, RangeInclusive<usize>); 3] {
        [
            ("n", self.n, 2..=64),
            ("k", self.k, 1..=12),
            ("endgame_cells", self.endgame_cells, 1..=40),
        ]
    }

    /// Refuses values that are out of range.
    ///
    /// # Errors
    /// [`Fault::BadParams`], naming the first such value.
    pub fn check(&self) -> Result<(), Fault> {
        match self.fields().into_iter().find(|(_, value, range)| !range.contains(value)) {
            None => Ok(()),
            Some((name, value, range)) => Err(Fault::BadParams(format!(
                "{name} is {value}, but must be from {} to {}",
                range.start(),
                range.end()
            ))),
        }
    }

    /// Reads and checks a parameter file.
    ///
    /// # Errors
    /// As [`Params::load_unchecked`] and [`Params::check`].
    pub fn load(path: &Path) -> Result<Params, Error> {
        let params = Params::load_unchecked(path)?;
        params.check().map_err(|fault| fault.in_file(path))?;
        Ok(params)
    }

    /// Reads a parameter file whose values may be out of range, for a caller that replaces some.
    ///
    /// # Errors
    /// If the file is unreadable, or a key is missing, unknown or no whole number.
    pub fn load_unchecked(path: &Path) -> Result<Params, Error> {
        Ok(read(path).map_err(|fault| fault.in_file(path))?.0)
    }

    /// The text of an existing parameter file with these values put in, and its comments kept.
    ///
    /// # Errors
    /// As [`Params::load_unchecked`].
    pub fn put_into(&self, path: &Path) -> Result<String, Error> {
        let (_, text) = read(path).map_err(|fault| fault.in_file(path))?;
        let mut document: DocumentMut = text.parse().expect("it has been read as TOML");
        for (name, number, _) in self.fields() {
            if let Some(value) = document.get_mut(name).and_then(Item::as_value_mut) {
                let comments = value.decor().clone();
                *value = Value::from(number as i64);
                *value.decor_mut() = comments;
            }
        }
        Ok(document.to_string())
    }
}

/// The parameters in a file, and its text.
fn read(path: &Path) -> Result<(Params, String), Fault> {
    let file = File::open(path).map_err(Fault::Unreadable)?;
    let bytes = read_bounded(chomp_text::decoded(file), MOST_BYTES).map_err(Fault::Unreadable)?;
    if bytes.len() > MOST_BYTES {
        return Err(Fault::BadParams(format!("a parameter file has at most {MOST_BYTES} bytes")));
    }
    // Only comments can hold other characters, whatever code page they were saved in.
    let text = String::from_utf8_lossy(&bytes).into_owned();
    let params = toml_edit::de::from_str(&text).map_err(|error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
        let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
        let cause = error.message().replace("usize", "a whole number");
        Fault::BadParams(format!("line {line}: {cause}"))
    })?;
    Ok((params, text))
}

impl fmt::Display for Params {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "n = {}, k = {}, endgame_cells = {}", self.n, self.k, self.endgame_cells)
    }
}
