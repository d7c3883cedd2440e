//! A package's files: gathered in memory, then written whole or not at all, and never over anything.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use chomp_output::Folder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// The files by their paths, which have `/` on every system.
#[derive(Default)]
pub struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    pub fn add(&mut self, path: impl Into<String>, content: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), content.into());
    }

    pub fn add_folder(&mut self, folder: &str, files: &Self) {
        files.iter().for_each(|(path, content)| self.add(format!("{folder}/{path}"), content));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(path, content)| (&path[..], &content[..]))
    }

    /// The files lie at the top of the archive, where DOMjudge and Polygon's importers look.
    pub fn zipped(&self) -> anyhow::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, content) in self.iter() {
            zip.start_file(path, SimpleFileOptions::default())?;
            zip.write_all(content)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

pub enum Destination {
    Folder(Folder),
    Zip(PathBuf),
}

impl Destination {
    /// Refuses anything that exists, except an empty folder, and a place that cannot be written.
    pub fn claim(path: &Path) -> anyhow::Result<Self> {
        if path.is_dir() || !path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip")) {
            return Ok(Self::Folder(Folder::claim_empty(path)?));
        }
        let (name, path) = (path.display(), std::path::absolute(path)?);
        ensure!(path.symlink_metadata().is_err(), "{name} already exists; name a new file");
        let nearest = path.ancestors().find(|place| place.exists()).unwrap_or(&path);
        tempfile::tempfile_in(nearest).with_context(|| format!("cannot write {name}"))?;
        Ok(Self::Zip(path))
    }

    pub fn write(&self, files: &Files) -> anyhow::Result<()> {
        match self {
            Self::Folder(folder) => {
                folder.fill(files.iter().map(|(path, content)| (Path::new(path), content)))?;
            }
            Self::Zip(path) => {
                fs::create_dir_all(path.with_file_name(""))?;
                chomp_output::create_whole(path, &files.zipped()?[..])?;
            }
        }
        Ok(())
    }
}
