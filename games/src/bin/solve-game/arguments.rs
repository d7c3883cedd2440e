//! Turns the words of a command line into numbers, lists, sizes and files.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result};
pub use chomp_games::lesson::notation::number;
use chomp_games::lesson::notation::number_within;
use chomp_games::{MAX_NUMBER, input};
use clap::Args;

use crate::allocator::machine_memory;

const ANY: RangeInclusive<i64> = i64::MIN..=i64::MAX;

/// The numbers that `words` spell, or those on standard input if the only word is `-`.
pub fn signed_list(words: &[String], range: RangeInclusive<i64>) -> Result<Vec<i64>> {
    if words == ["-"] {
        return read(Path::new("-"), |source| input::read_list(source, range));
    }
    let parse = |(word, place): (&String, usize)| {
        number_within(word, &range).with_context(|| format!("item {place} of the list is {word:?}"))
    };
    words.iter().zip(1..).map(parse).collect()
}

/// The same, for numbers from 0 to 10^18.
pub fn list(words: &[String]) -> Result<Vec<u64>> {
    Ok(signed_list(words, 0..=MAX_NUMBER as i64)?.into_iter().map(|number| number as u64).collect())
}

/// Reads the file at `path`, or standard input for `-`, and names it in any error.
pub fn read<T>(
    path: &Path,
    reader: impl FnOnce(Box<dyn Read>) -> chomp_games::Result<T>,
) -> Result<T> {
    if path == Path::new("-") {
        return reader(Box::new(io::stdin().lock())).context("standard input");
    }
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    reader(Box::new(file)).with_context(|| path.display().to_string())
}

/// The limit on the memory of a search.
#[derive(Args, Clone, Copy)]
pub struct Memory {
    /// The most memory to use, such as 500MB or 18GB [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<u64>,
}

impl Memory {
    pub fn bytes(self) -> u64 {
        self.memory.unwrap_or_else(|| machine_memory() / 2)
    }
}

fn size(word: &str) -> Result<u64> {
    let bytes = number_within(word, &(0..=i64::MAX)).ok().map(|bytes| bytes as u64);
    bytes
        .or_else(|| parse_size::parse_size(word).ok())
        .context("expected a size such as 500MB, 1.5GB or 16GiB")
}

/// The program's arguments. `-10^9` and the like are spelled out, lest they be taken for flags.
pub fn command_line() -> impl Iterator<Item = OsString> {
    std::env::args_os().map(|word| {
        let has_signs = |text: &&str| text.starts_with('-') && text.contains(['^', '_', '+']);
        let number =
            word.to_str().filter(has_signs).and_then(|text| number_within(text, &ANY).ok());
        number.map_or(word, |number| number.to_string().into())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_have_decimal_or_binary_units() {
        for (word, bytes) in
            [("18GB", 18e9), ("18g", 18e9), ("1.5 MB", 15e5), ("2KiB", 2048.0), ("10^9", 1e9)]
        {
            assert_eq!(size(word).unwrap(), bytes as u64, "{word}");
        }
        assert!(["", "-1", "lots", "1,5GB", "1e30"].iter().all(|word| size(word).is_err()));
    }
}
