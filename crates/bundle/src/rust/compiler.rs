//! Asks `rustc` about the single file, in edition 2015, which a judge gets if it names none.

use super::join::Place;
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::process::Command;
use std::{env, fs};

const FILE: &str = "solution.rs";
/// This lint finds a `use` whose path edition 2015 takes from the root, and 2021 from its module.
const PATHS: &str = "absolute_paths_not_starting_with_crate";

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    message: String,
    code: Option<Code>,
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: usize,
    byte_end: usize,
    is_primary: bool,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

impl Diagnostic {
    /// Where it is in the file, or where the file calls the macro that it is in.
    fn span(&self) -> Option<&Span> {
        let primary = self.spans.iter().find(|span| span.is_primary);
        std::iter::successors(primary, |span| span.expansion.as_ref().map(|outer| &outer.span))
            .find(|span| span.file_name == FILE)
    }
}

/// The errors in the text, and the findings of these lints.
fn diagnose(text: &str, lints: &[&str]) -> Result<Vec<Diagnostic>> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let file = folder.path().join(FILE);
    fs::write(&file, text).context("cannot write a temporary file")?;
    let output = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args(["-O", "--emit=metadata", "--error-format=json"])
        .args(lints.iter().map(|lint| format!("--force-warn={lint}")))
        .arg(format!("--remap-path-prefix={}=", folder.path().display()))
        .arg("--out-dir")
        .args([folder.path(), &file])
        .output()
        .context("cannot start rustc, which checks the file")?;
    let said = String::from_utf8_lossy(&output.stderr);
    let found: Vec<Diagnostic> =
        said.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    let has_error = found.iter().any(|diagnostic| diagnostic.level == "error");
    ensure!(output.status.success() || has_error, "rustc failed: {said}");
    Ok(found)
}

/// Fails unless the text compiles, and means what it would in the sources' edition.
pub fn check(text: &str, places: &[Place]) -> Result<()> {
    for diagnostic in diagnose(text, &["rust_2021_compatibility", PATHS])? {
        let place = diagnostic.span().and_then(|span| places.get(span.line_start - 1));
        let message = diagnostic.message.lines().next().unwrap_or_default();
        match (diagnostic.level.as_str(), place, &diagnostic.code) {
            ("error", None, _) => bail!("the single file does not compile: {message}"),
            ("error", Some(place), _) => bail!(
                "{place}: this does not compile in the single file, which keeps to edition 2015 \
                 and lacks the library-only items: {message}"
            ),
            ("warning", Some(place), Some(Code { code })) => {
                let is_root = place.file == places[0].file;
                ensure!(
                    code == PATHS && is_root,
                    "{place}: a judge's edition 2015 may read this differently (rustc's lint \
                     {code}): {message}"
                );
            }
            _ => {}
        }
    }
    Ok(())
}

/// For each use of something `#[deprecated]`, where it ends and what the compiler says of it.
pub fn deprecated_uses(text: &str) -> Result<Vec<(usize, String)>> {
    let found = diagnose(text, &["deprecated"])?;
    Ok(found.into_iter().filter_map(|used| Some((used.span()?.byte_end, used.message))).collect())
}
