//! What a program takes from its surroundings as it is compiled: files, and facts about itself.

use super::tokens::{Token, arguments, attribute, ends_with, macro_arguments, starts_with};
use anyhow::{Context, Result, bail};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// Some judges and editors choke on very long lines.
const LINE_LENGTH: usize = 200;

/// The argument with which `main.rs` takes the tables from `build.rs`.
const SECTION: &str = r#"concat!(env!("OUT_DIR"),"/run-time-section")"#;

/// The literal for an `include_bytes!` or `include_str!` at `at`, in a file of `folder`. The
/// included file is added to `files`.
/// Fails if what stands there cannot keep its meaning in a single file.
pub fn replacement(
    tokens: &[Token],
    at: usize,
    folder: &Path,
    section: &[u8],
    files: &mut Vec<PathBuf>,
) -> Result<Option<(Range<usize>, String)>> {
    let (name, rest) = (tokens[at].text, &tokens[at..]);
    let sets_path =
        |inside: &[Token]| inside.windows(2).any(|two| starts_with(two, &["path", "="]));
    if attribute(rest).is_some_and(|(inside, _)| sets_path(inside)) {
        bail!("#[path] is not followed; put the module where its name says");
    }
    if matches!(name, "type_name" | "type_name_of_val") && !ends_with(&tokens[..at], &["."]) {
        bail!("{name} would give another name in the single file");
    }
    if starts_with(rest, &["Location", ":", ":", "caller"]) {
        bail!("Location::caller would give another place in the single file");
    }
    let Some(inside) = macro_arguments(rest) else { return Ok(None) };
    let literal = match name {
        "include_bytes" => byte_string(&included(inside, folder, section, files)?),
        "include_str" => {
            let text = String::from_utf8(included(inside, folder, section, files)?);
            format!("\"{}\"", text.context("the included file is not UTF-8")?.escape_default())
        }
        "include" => bail!("include! is not followed; make that file a module"),
        "env" | "option_env" => bail!("{name}! would read the judge's environment"),
        "line" | "column" | "file" | "module_path" | "stringify" => {
            bail!("{name}! would give something else in the single file")
        }
        _ => return Ok(None),
    };
    let first = if ends_with(&tokens[..at], &["std", ":", ":"]) { at - 3 } else { at };
    Ok(Some((tokens[first].start..rest[inside.len() + 3].end(), literal)))
}

fn included(
    inside: &[Token],
    folder: &Path,
    section: &[u8],
    files: &mut Vec<PathBuf>,
) -> Result<Vec<u8>> {
    let argument: String = arguments(inside).concat().iter().map(|token| token.text).collect();
    if argument == SECTION {
        return Ok(section.to_vec());
    }
    let name: syn::LitStr =
        syn::parse_str(&argument).ok().context("name the included file with one plain string")?;
    let path = folder.join(name.value());
    files.push(path.clone());
    fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
}

fn byte_string(bytes: &[u8]) -> String {
    // A backslash before a line end also swallows the spaces after it.
    let line = |bytes: &[u8]| bytes.escape_ascii().to_string().replace(' ', "\\x20");
    format!("b\"{}\"", bytes.chunks(LINE_LENGTH).map(line).collect::<Vec<_>>().join("\\\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_byte_string_is_wrapped_and_keeps_its_value() {
        let bytes: Vec<u8> = (0..=255).chain([b' '; 500]).collect();
        let text = byte_string(&bytes);
        assert!(text.is_ascii() && text.lines().count() > 1);
        assert_eq!(syn::parse_str::<syn::LitByteStr>(&text).unwrap().value(), bytes);
    }
}
