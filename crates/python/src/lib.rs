//! Runs a game's rules in the user's Python, and lists its positions and moves.
//!
//! The rules are a file that defines `moves`. One child process explores the whole game, since a
//! round trip for each position would cost more than the rules do. It solves nothing:
//! `chomp_games::custom` does that, and describes the two lists that come back.
//!
//! The child never outlives its parent by more than a few seconds, even a killed one: it writes
//! ten times a second, and ends when a write fails.

mod child;

use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, ensure};

const MAX_SOURCE_BYTES: u64 = 10_000_000;

/// Each is multiplied by [`Request::scale`].
const LIMITS: [(&str, u64); 7] = [
    ("positions", 2_000_000),
    ("moves", 50_000_000),
    ("text", 10_000),
    ("all_text", 200_000_000),
    ("seconds_of_one", 5),
    ("seconds", 60),
    ("bytes", 2_000_000_000),
];

/// The modules of the child, each after those that it imports.
const MODULES: [(&str, &str); 3] = [
    ("positions", include_str!("positions.py")),
    ("lister", include_str!("lister.py")),
    ("explorer", include_str!("explorer.py")),
];

/// Where to start exploring, and with what.
#[derive(Clone, Debug)]
pub struct Request<'a> {
    /// The file's path. It may import the modules beside it.
    pub path: &'a Path,
    /// The file's text, from [`read`].
    pub source: &'a [u8],
    /// The positions of a sum, as a Python list of lists of parts. `...` stands for a range.
    pub terms: &'a str,
    /// The numbers for each `...`. Every choice of them makes one question.
    pub ranges: &'a [RangeInclusive<i64>],
    /// How many times the default limits the game may take.
    pub scale: u32,
    /// The interpreter; by default the first usual name that works.
    pub python: Option<&'a Path>,
}

/// Every position that can be reached, and its moves.
#[derive(Debug, Default)]
pub struct Explored {
    /// A line for each position, as Python's `repr` writes it.
    pub positions: String,
    /// The questions, and then each position's moves.
    pub moves: Vec<u32>,
}

/// Reads a file of rules.
///
/// # Errors
/// If it cannot be read, or is too large.
pub fn read(file: impl Read) -> Result<Vec<u8>> {
    let mut source = Vec::new();
    let bytes = chomp_text::decoded(file).take(MAX_SOURCE_BYTES + 1).read_to_end(&mut source)?;
    ensure!(bytes as u64 <= MAX_SOURCE_BYTES, "the file is over the limit of 10 MB");
    Ok(source)
}

/// Explores a game. `printed` gets the start of what the file printed, if it printed anything.
///
/// # Errors
/// If there is no Python, or the rules fail or outgrow a limit.
pub fn explore(request: &Request, printed: impl FnOnce(&str)) -> Result<Explored> {
    let (mut child, frames) = child::Child::start(request.python, script(request))?;
    let explored = child::collect(frames);
    let (status, output) = child.finish()?;
    let (output, hung_at) = output.without_dump();
    if !output.is_empty() {
        printed(&chomp_text::printable(&output));
    }
    explored?.with_context(|| match hung_at {
        Some(place) => format!("{place}one operation takes too long; is it endless?"),
        None => format!("Python stopped before it had listed the moves ({status})"),
    })
}

/// All of the child's input: a line of Python, a line with the request, and the user's file.
fn script(request: &Request) -> Vec<u8> {
    // Our modules leave `sys.modules` again, lest they hide the user's of the same names.
    let modules = MODULES.map(|(name, code)| format!("('{name}', {})", literal(code))).join(", ");
    let start = format!(
        "kept = []\nfor name, code in [{modules}]: module = sys.modules[name] = type(sys)(name); \
         exec(code, vars(module)); kept.append(module)\n\
         for module in kept: del sys.modules[module.__name__]\nmodule.main()"
    );
    let limit = |(name, base)| format!("'{name}': {}", base * u64::from(request.scale));
    let ranges: Vec<_> = request.ranges.iter().map(|range| (range.start(), range.end())).collect();
    let lines = format!(
        "exec({})\n{{'path': {}, 'terms': {}, 'ranges': {ranges:?}, {}}}\n",
        literal(&start),
        literal(&request.path.to_string_lossy()),
        request.terms,
        LIMITS.map(limit).join(", ")
    );
    [lines.as_bytes(), request.source].concat()
}

/// A Python string on one line, which is what a JSON string is.
fn literal(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
