//! The C++ file.

use super::{Bundle, Form};
use anyhow::{Context, Result, ensure};
use chomp_spy::cpp::{MAIN, SECTION, included};
use chomp_text::cpp::join;
use std::fs::File;
use std::io::read_to_string;
use std::path::Path;

/// `sources` is the folder with `main.cpp`. Without one, the sources are those of this build.
///
/// # Errors
/// If a source cannot be read.
pub fn bundle(
    sources: Option<&Path>,
    header: &str,
    section: &[u8],
    limit: usize,
) -> Result<Bundle> {
    let source = match sources {
        Some(folder) => join_files(folder, section)?,
        None => join(MAIN, |name| included(name, section)),
    };
    let whole = Bundle { form: Form::Sources, text: format!("{header}{source}") };
    if whole.fits(limit) || !source.lines().all(stands_alone) {
        return Ok(whole);
    }
    let is_code = |line: &&str| !line.is_empty() && !line.starts_with("//");
    let code = source.lines().map(str::trim_start).filter(is_code).flat_map(|line| [line, "\n"]);
    Ok(Bundle { form: Form::Compact, text: std::iter::once(header).chain(code).collect() })
}

fn join_files(folder: &Path, section: &[u8]) -> Result<String> {
    let read = |name: &str| {
        let path = folder.join(name);
        ensure!(!name.contains(['/', '\\']), "put the header {name} into {}", folder.display());
        let text = File::open(&path).map(chomp_text::decoded).and_then(read_to_string);
        text.with_context(|| format!("cannot read {}", path.display()))
    };
    let mut failure = None;
    let source = join(&read("main.cpp")?, |name| match name {
        SECTION => included(name, section),
        _ => read(name).map_err(|error| failure = Some(error)).ok(),
    });
    failure.map_or(Ok(source), Err)
}

/// Whether the line opens no comment, raw string or continuation that the next one is part of.
fn stands_alone(line: &str) -> bool {
    let opens_raw_string = line.split_once("R\"").is_some_and(|(_, rest)| rest.contains('('));
    !(opens_raw_string || line.contains("/*") || line.ends_with('\\'))
}
