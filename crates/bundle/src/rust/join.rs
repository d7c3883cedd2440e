//! Puts each module's text where it is declared, and the library into the program as a module.

use super::tokens::{self, Token, ends_with, starts_with};
use super::{conditions, embedded};
use anyhow::{Context, Result, anyhow, bail};
use std::fmt;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use syn::ext::IdentExt;
use syn::spanned::Spanned;

const LIBRARY: &str = "chomp_spy";
/// The program uses only a part of its library, and short names follow no style.
const ALLOW: &str = "#![allow(warnings)]\n";

/// A line of the sources.
pub struct Place {
    pub file: PathBuf,
    pub line: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, line {}", self.file.display(), self.line)
    }
}

/// The program and its library as one text.
#[derive(Default)]
pub struct Joined {
    pub(super) text: String,
    /// Where each line of the text came from.
    pub(super) places: Vec<Place>,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
}

/// `sources` is the folder with `lib.rs` and `main.rs`, and `section` the tables' run-time section.
///
/// # Errors
/// If a source cannot be read, or holds something that cannot stand in a single file.
pub fn join(sources: &Path, section: &[u8]) -> Result<Joined> {
    let mut joined = Joined::default();
    let path = sources.join("main.rs");
    joined.push(ALLOW, &path, std::iter::repeat(1));
    joined
        .push_module(&Module { path, children: sources.to_owned(), role: Role::Main }, section)?;
    Ok(joined)
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Main,
    Program,
    Library,
}

struct Module {
    path: PathBuf,
    /// The folder of the modules that it declares.
    children: PathBuf,
    role: Role,
}

enum Replacement {
    Text(String),
    /// The module between an opening and a closing text.
    Module(String, Module, &'static str),
}

type Edit = (Range<usize>, Replacement);

impl Joined {
    fn push(&mut self, text: &str, file: &Path, lines: impl Iterator<Item = usize>) {
        self.text.push_str(text);
        let place = |(_, line)| Place { file: file.to_owned(), line };
        self.places.extend(text.matches('\n').zip(lines).map(place));
    }

    fn push_module(&mut self, module: &Module, section: &[u8]) -> Result<()> {
        let file = &module.path;
        let source =
            fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
        // The compiler reads a file in the same way.
        let source = source.trim_start_matches('\u{feff}').trim_end().replace("\r\n", "\n") + "\n";
        self.files.push(file.clone());
        let mut edits = module.edits(&source, section, &mut self.files)?;
        edits.sort_by_key(|(range, _)| (range.start, !range.is_empty(), usize::MAX - range.end));
        let mut copied = 0;
        for (range, replacement) in edits {
            // This one lies in code that was left out.
            if range.end <= copied && !range.is_empty() {
                continue;
            }
            self.push(&source[copied..copied.max(range.start)], file, line_at(&source, copied)..);
            let line = std::iter::repeat(line_at(&source, range.start));
            match replacement {
                Replacement::Text(text) => self.push(&text, file, line),
                Replacement::Module(opening, inner, closing) => {
                    self.push(&opening, file, line.clone());
                    self.push_module(&inner, section)?;
                    self.push(closing, file, line);
                }
            }
            copied = copied.max(range.end);
        }
        self.push(&source[copied..], file, line_at(&source, copied)..);
        Ok(())
    }
}

fn line_at(source: &str, offset: usize) -> usize {
    source[..offset].matches('\n').count() + 1
}

impl Module {
    fn place(&self, line: usize) -> Place {
        Place { file: self.path.clone(), line }
    }

    fn edits(&self, source: &str, section: &[u8], files: &mut Vec<PathBuf>) -> Result<Vec<Edit>> {
        let located = |error: syn::Error| {
            anyhow!(error.clone()).context(self.place(error.span().start().line))
        };
        let tokens = tokens::read(source).map_err(located)?;
        let file: syn::File = syn::parse_str(source).map_err(located)?;
        let idle = conditions::idle_code(&file, &tokens);
        let folder = self.path.parent().expect("a file is in a folder");

        let mut texts = conditions::replacements(&tokens);
        texts.extend(idle.iter().map(|range| (with_its_lines(source, range), String::new())));
        for (at, token) in tokens.iter().enumerate() {
            let is_done = texts.iter().any(|(range, _)| range.contains(&token.start));
            if !is_done {
                let embedded = embedded::replacement(&tokens, at, folder, section, files);
                texts.extend(embedded.with_context(|| self.place(line_at(source, token.start)))?);
                texts.extend(self.new_path(&tokens, at).map(|path| (token.range(), path)));
            }
        }
        let mut edits: Vec<Edit> =
            texts.into_iter().map(|(range, text)| (range, Replacement::Text(text))).collect();
        self.declared_modules(&file.items, &self.children, &idle, &mut edits)?;
        if self.role == Role::Main {
            // Before the program's items, so that neither sees the other's macros.
            let at = file.attrs.last().map_or(0, |last| last.span().byte_range().end);
            let children = self.children.clone();
            let library = Module { path: folder.join("lib.rs"), children, role: Role::Library };
            edits.push((
                at..at,
                Replacement::Module(format!("\n\nmod {LIBRARY} {{\n"), library, "}"),
            ));
        }
        Ok(edits)
    }

    /// What the word at `at` becomes, if it names the library's root.
    fn new_path(&self, tokens: &[Token], at: usize) -> Option<String> {
        let (before, rest) = tokens.split_at(at);
        let names_root = match self.role {
            Role::Library => starts_with(rest, &["crate"]) && !ends_with(before, &["extern"]),
            Role::Main | Role::Program => starts_with(rest, &[LIBRARY, ":", ":"]),
        };
        let is_visibility = ends_with(before, &["pub", "("]) && starts_with(&rest[1..], &[")"]);
        names_root.then(|| format!("{}crate::{LIBRARY}", if is_visibility { "in " } else { "" }))
    }

    fn declared_modules(
        &self,
        items: &[syn::Item],
        folder: &Path,
        idle: &[Range<usize>],
        edits: &mut Vec<Edit>,
    ) -> Result<()> {
        for item in items {
            let syn::Item::Mod(module) = item else { continue };
            let name = module.ident.span();
            if idle.iter().any(|range| range.contains(&name.byte_range().start)) {
                continue;
            }
            let children = folder.join(module.ident.unraw().to_string());
            if let Some((_, items)) = &module.content {
                self.declared_modules(items, &children, idle, edits)?;
            } else {
                let path = module_file(&children).with_context(|| self.place(name.start().line))?;
                let role = if self.role == Role::Library { Role::Library } else { Role::Program };
                let inner = Module { path, children, role };
                let semicolon = module.semi.span().byte_range();
                edits.push((semicolon, Replacement::Module(" {\n".to_owned(), inner, "}")));
            }
        }
        Ok(())
    }
}

fn module_file(folder: &Path) -> Result<PathBuf> {
    let (beside, inside) = (folder.with_extension("rs"), folder.join("mod.rs"));
    match (beside.is_file(), inside.is_file()) {
        (true, false) => Ok(beside),
        (false, true) => Ok(inside),
        _ => bail!("this module needs just one of {} and {}", beside.display(), inside.display()),
    }
}

/// Widens a range that is alone on its lines to those lines, so that it leaves no hole.
fn with_its_lines(source: &str, range: &Range<usize>) -> Range<usize> {
    let before = source[..range.start].trim_end_matches(' ');
    if !before.ends_with('\n') || !source[range.end..].starts_with('\n') {
        return range.clone();
    }
    let is_paragraph = before.ends_with("\n\n") && source[range.end..].starts_with("\n\n");
    before.len()..range.end + 1 + usize::from(is_paragraph)
}
