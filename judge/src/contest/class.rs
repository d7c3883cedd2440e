//! The pupils in a contest's folder, and what each has handed in.

use std::collections::BTreeMap;
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Context, ensure};
use chomp_text::{Words, words};
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use crate::input::{self, listed};
use crate::languages::Languages;

/// No more of a source is read. A build refuses a source long before that, in any encoding.
const MOST_BYTES: usize = 64 << 20;
/// A pupil's project holds folders that CMake, Python, npm, NuGet or Cargo filled, perhaps with
/// thousands of sources. They have one of these names, or one of these files in them.
const FOLDERS_OF_TOOLS: [&str; 3] = ["CMakeFiles", "site-packages", "node_modules"];
const MARKS_OF_TOOLS: [&str; 3] = ["pyvenv.cfg", "project.assets.json", "CACHEDIR.TAG"];
/// A link into these does not hide its target: they hold no hand-ins, and every entry needs them.
const SYSTEM_FOLDERS: [&str; 7] =
    ["/bin", "/etc", "/lib", "/usr/bin", "/usr/include", "/usr/lib", "/usr/share"];
/// A file's name may have 255 bytes, and its draft needs a few more.
const MOST_NAME_BYTES: usize = 200;

#[derive(Default)]
pub struct Class {
    /// By the [`key`] of the name.
    pub pupils: BTreeMap<String, Pupil>,
    /// What lies at the top and belongs to no pupil.
    pub passed_over: Vec<PassedOver>,
    /// The links at the top whose targets must be hidden from the entries, as the folder is.
    pub links: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Pupil {
    pub name: String,
    pub sources: Vec<Source>,
    /// The other files in the pupil's folder, but for hidden ones.
    pub others: Vec<String>,
    /// Why a part of that folder could not be listed.
    pub error: Option<String>,
}

pub struct Source {
    pub path: PathBuf,
    /// Its path within the class's folder.
    pub file: String,
    pub language: String,
}

#[derive(Serialize)]
pub struct PassedOver {
    pub file: String,
    /// A word for programs.
    why: &'static str,
    /// The same for people.
    #[serde(skip)]
    pub words: Words,
}

/// Refuses a class that is no folder, and results that would lie within it.
pub fn check_places(class: &Path, results: &Path) -> anyhow::Result<()> {
    let (name, out) = (class.display(), results.display());
    let ending = class.extension().unwrap_or_default();
    let is_archive = ["zip", "rar", "7z", "gz"].iter().any(|it| ending.eq_ignore_ascii_case(it));
    let remedy = if is_archive { "unpack it, and name" } else { "name" };
    ensure!(!class.is_file(), "{name} is a file; {remedy} the folder of the sources");
    let class = class.canonicalize().with_context(|| format!("cannot read the folder {name}"))?;

    let results = path::absolute(results)?;
    let goes_up = |path: &&Path| path.components().next_back() == Some(Component::ParentDir);
    // Where such a path leads shows only once its folders are made, too late for any check.
    ensure!(
        results.ancestors().filter(goes_up).all(Path::exists),
        "{out} has `..` after a folder that does not exist; name the folder directly"
    );
    let real = results.ancestors().find_map(|path| path.canonicalize().ok());
    ensure!(
        !real.is_some_and(|real| real.starts_with(class)),
        "{out} is within {name}, which a contest never changes; name a folder outside it"
    );
    Ok(())
}

impl Class {
    pub fn find(folder: &Path, languages: &Languages) -> anyhow::Result<Self> {
        let mut class = Self::default();
        for path in listed(folder)? {
            let file = name_of(&path);
            if is_hidden(&file) {
                let words = Words::fixed("it is a hidden file", "это скрытый файл");
                class.passed_over.push(PassedOver { file, why: "hidden", words });
            } else if !path.is_dir() && languages.name_of(&path).is_none() {
                let words = Words::fixed(
                    "it is no source in a known language",
                    "это не исходный текст на известном языке",
                );
                class.passed_over.push(PassedOver { file, why: "no_source", words });
            } else {
                let name =
                    if path.is_dir() { file.clone() } else { name_of(&path.with_extension("")) };
                let pupil = class.pupils.entry(key(&name));
                let pupil = pupil.or_insert(Pupil { name, ..Pupil::default() });
                let is_systems = |it: PathBuf| SYSTEM_FOLDERS.iter().any(|top| it.starts_with(top));
                if path.is_symlink() && !path.canonicalize().is_ok_and(is_systems) {
                    class.links.push(path.clone());
                }
                pupil.take(path, file, languages);
            }
        }
        Ok(class)
    }
}

impl Pupil {
    /// Takes a file, or all that is in a folder.
    fn take(&mut self, path: PathBuf, file: String, languages: &Languages) {
        if path.is_dir() {
            let within = listed(&path).inspect_err(|it| self.error = Some(format!("{it:#}")));
            for path in within.into_iter().flatten().filter(|path| !is_hidden(&name_of(path))) {
                let file = format!("{file}/{}", name_of(&path));
                // A pupil's link could lead to a rival's source, in a circle, or over the whole disk.
                if path.is_symlink() {
                    self.others.push(file + " (symlink)");
                } else if path.is_dir() && is_filled_by_a_tool(&path) {
                    self.others.push(file);
                } else {
                    self.take(path, file, languages);
                }
            }
        } else if let Some(language) = languages.name_of(&path) {
            self.sources.push(Source { path, file, language });
        } else {
            self.others.push(file);
        }
    }

    /// Why there is nothing to judge, if that is so.
    pub fn reason(&self) -> Option<Words> {
        const NAMED: usize = 3;
        let names = self.others.iter().flat_map(|file| Some(file.split_once('/')?.1));
        let files = names.take(NAMED).collect::<Vec<_>>().join(", ");
        let more = if self.others.len() > NAMED { ", …" } else { "" };
        match self.others.len() {
            _ if !self.sources.is_empty() || self.error.is_some() => None,
            0 => Some(Words::fixed("the folder is empty", "папка пуста")),
            _ => Some(words!(
                "no source in a known language, only {files}{more}",
                "нет исходного текста на известном языке, только {files}{more}"
            )),
        }
    }
}

pub fn read_source(path: &Path) -> anyhow::Result<Vec<u8>> {
    let place = path.display();
    // Opening a named pipe would wait for ever.
    ensure!(path.is_file(), "{place} is not a file that can be read; replace or remove it");
    input::first_bytes(path, MOST_BYTES)
}

/// Such as the `._name.cpp` that macOS puts into archives.
fn is_hidden(name: &str) -> bool {
    name.trim_start().chars().next().is_none_or(|first| first == '.') || name == "__MACOSX"
}

fn is_filled_by_a_tool(folder: &Path) -> bool {
    FOLDERS_OF_TOOLS.iter().any(|name| folder.ends_with(name))
        || MARKS_OF_TOOLS.iter().any(|mark| folder.join(mark).exists())
}

/// With its letters composed, since macOS stores `й` as two. Bytes that are not UTF-8 are spelled
/// out, so that different names stay different.
pub fn name_of(path: &Path) -> String {
    let mut name = String::new();
    for chunk in path.file_name().unwrap_or_default().as_encoded_bytes().utf8_chunks() {
        name.extend(chunk.valid().nfc());
        name.extend(chunk.invalid().iter().map(|byte| format!("~{byte:02X}")));
    }
    name
}

/// The name for a file of the results: one that Windows allows, and that no shell expands within
/// double quotes. The middle of a long one gives way to a checksum.
pub fn portable(name: &str) -> String {
    let name = name.trim_start().trim_end_matches(|c: char| c == '.' || c.is_whitespace());
    let is_risky = |c: char| c.is_control() || r#"<>:"/\|?*$`%!“”„"#.contains(c);
    let spelled = |c| if is_risky(c) { format!("~{:02X}", u32::from(c)) } else { c.to_string() };
    let name: String = name.nfc().map(spelled).collect();
    if name.len() <= MOST_NAME_BYTES {
        return name;
    }
    let (letters, mut checksum) = (Vec::from_iter(name.chars()), flate2::Crc::new());
    checksum.update(name.to_lowercase().as_bytes());
    let [start, end] = [&letters[..32], &letters[letters.len() - 12..]].map(String::from_iter);
    format!("{start}~{:08x}~{end}", checksum.sum())
}

/// Equal for all the ways to write one pupil's name.
pub fn key(name: &str) -> String {
    portable(name).to_lowercase()
}
