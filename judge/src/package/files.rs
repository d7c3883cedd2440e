//! A folder's files, in memory.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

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
