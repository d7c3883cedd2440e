//! Turns the words of a command line into numbers, lists and graphs.

use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use chomp_games::{Digraph, MAX_NUMBER, Vertex, input};

const NATURAL: RangeInclusive<i64> = 0..=MAX_NUMBER as i64;

fn within(word: &str, range: &RangeInclusive<i64>) -> Result<i64> {
    let number = word.parse().ok().filter(|number| range.contains(number));
    number
        .ok_or_else(|| anyhow!("expected a whole number from {} to {}", range.start(), range.end()))
}

/// A number from 0 to 10^18.
pub fn number(word: &str) -> Result<u64> {
    Ok(within(word, &NATURAL)? as u64)
}

/// The numbers that `words` spell, or those on standard input if the only word is `-`.
pub fn signed_list(words: &[String], range: RangeInclusive<i64>) -> Result<Vec<i64>> {
    if words == ["-"] {
        return read(Path::new("-"), |source| input::read_list(source, range));
    }
    let parse = |(word, place): (&String, usize)| {
        within(word, &range).with_context(|| format!("item {place} of the list is {word:?}"))
    };
    words.iter().zip(1..).map(parse).collect()
}

/// The same, for numbers from 0 to 10^18.
pub fn list(words: &[String]) -> Result<Vec<u64>> {
    Ok(signed_list(words, NATURAL)?.into_iter().map(|number| number as u64).collect())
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

/// The vertex that the argument `name` counts to from 1.
pub fn vertex(name: &str, number: u64, graph: &Digraph) -> Result<Vertex> {
    let last = graph.vertex_count().into();
    ensure!((1..=last).contains(&number), "{name} must be a vertex from 1 to {last}, not {number}");
    Ok(number as Vertex - 1)
}
