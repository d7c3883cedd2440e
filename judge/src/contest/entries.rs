//! The sources in a contest's folder.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use serde::Serialize;

use crate::languages::Language;

pub struct Entry {
    /// The file's name, less its extension.
    pub name: String,
    pub file: String,
    pub source: PathBuf,
    pub language: &'static str,
}

#[derive(Serialize)]
pub struct PassedOver {
    pub file: String,
    pub why: Why,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    Folder,
    Hidden,
    NoSource,
}

impl Why {
    /// In English and in Russian.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Folder => ("it is a folder", "это папка"),
            Self::Hidden => ("it is a hidden file", "это скрытый файл"),
            Self::NoSource => {
                ("it is no source in a known language", "это не исходный текст на известном языке")
            }
        }
    }
}

impl Entry {
    /// The entry's folder among the results. Windows drops dots and spaces from a name's end.
    pub fn folder(&self) -> &str {
        self.name.trim_start().trim_end_matches(|c: char| c == '.' || c.is_whitespace())
    }
}

/// The entries in the order of their names, and all else that is in the folder.
pub fn find(folder: &Path) -> anyhow::Result<(Vec<Entry>, Vec<PassedOver>)> {
    ensure!(!folder.is_file(), "{} is a file; name the folder of the sources", folder.display());
    let listed = fs::read_dir(folder).and_then(|all| all.map(|it| Ok(it?.path())).collect());
    let mut paths: Vec<PathBuf> =
        listed.with_context(|| format!("cannot read the folder {}", folder.display()))?;
    paths.sort();
    let (mut entries, mut passed_over) = (BTreeMap::<_, Entry>::new(), Vec::new());
    for path in paths {
        let entry = match entry_at(path)? {
            Ok(entry) => entry,
            Err(other) => {
                passed_over.push(other);
                continue;
            }
        };
        // The results may be opened on a system that ignores letter case.
        let key = entry.folder().to_lowercase();
        if let Some(twin) = entries.get(&key) {
            let (first, second) = (&twin.file, &entry.file);
            bail!("{first} and {second} would be entries of one name; rename or remove one");
        }
        entries.insert(key, entry);
    }
    Ok((entries.into_values().collect(), passed_over))
}

fn entry_at(source: PathBuf) -> anyhow::Result<Result<Entry, PassedOver>> {
    let file = source.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let pass = |why| Ok(Err(PassedOver { file: file.clone(), why }));
    let language = match Language::of(&source) {
        _ if source.is_dir() => return pass(Why::Folder),
        // Such as the `._name.cpp` that macOS puts into archives.
        _ if file.trim_start().starts_with('.') => return pass(Why::Hidden),
        None => return pass(Why::NoSource),
        Some(language) => language.name,
    };
    // Somebody's entry must not drop out of the standings with only a note.
    let place = source.display();
    ensure!(source.is_file(), "{place} is not a file that can be read; replace or remove it");
    File::open(&source).with_context(|| format!("cannot read {place}"))?;
    let name = source.file_stem().and_then(|name| name.to_str());
    let name = name.with_context(|| format!("the name of {place} is not UTF-8; rename it"))?;
    Ok(Ok(Entry { name: name.to_owned(), file, source, language }))
}
