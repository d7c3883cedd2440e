//! The problem, packaged for contest systems and for contestants.
//!
//! The files come from the templates in the crate's `package/` folder. A package is put together
//! in memory, and only then written.

/// The text of a file in the crate's `package/` folder.
macro_rules! embedded {
    ($path:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/package/", $path))
    };
}

pub mod formats;
pub mod kit;
pub mod solutions;
mod statement;

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use chomp_jury::olympiad::{FILES_MIB, output_mib};
use chomp_jury::{FULL_MARKS, Params, Scale};
use chomp_output::Folder;
use serde_json::{Map, Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// The olympiad's limit for each run.
const MEMORY_MIB: u32 = 1024;

/// What the coach chose, and contestants may know. The seed is not part of it.
#[derive(Clone, Copy)]
pub struct Problem {
    pub params: Params,
    pub scale: Scale,
    pub tests: u32,
    /// The time limit of each run.
    pub milliseconds: u32,
    /// Whether only full marks pass.
    pub is_pass_or_fail: bool,
}

impl Problem {
    pub fn seconds(&self) -> f64 {
        f64::from(self.milliseconds) / 1e3
    }

    /// The name and the text of each test. The jury knows the seed, so a number says it all.
    fn test_files(&self) -> impl Iterator<Item = (String, String)> {
        let params = self.params;
        (1..=self.tests).map(move |test| (format!("{test:02}"), format!("1\n{params}\n{test}\n")))
    }

    /// The most games in which a test can earn full marks.
    pub fn most_games(&self) -> usize {
        let m = self.params.m() as f64;
        // The quotient may be rounded either way, so the score's own comparison has the last word.
        let ceiling = (m / self.scale.full_marks()) as usize + 1;
        (1..=ceiling).rev().find(|&games| m / games as f64 >= self.scale.full_marks()).unwrap_or(0)
    }

    fn values(&self) -> Values {
        Values::default().with(json!({
            "n": self.params.n(),
            // Templates have no room for the largest numbers.
            "k": self.params.k().to_string(),
            "m": self.params.m(),
            "tests": self.tests,
            "test_names": self.test_files().map(|(name, _)| name).collect::<Vec<_>>(),
            // In a form that C++ reads back as exactly the same numbers.
            "steps": self.scale.steps().map(|step| format!("{step:?}")).join(", "),
            "points": FULL_MARKS,
            "total": FULL_MARKS * self.tests,
            "seconds": self.seconds().to_string(),
            "milliseconds": self.milliseconds,
            "has_fraction_of_a_second": !self.milliseconds.is_multiple_of(1000),
            "memory_mib": MEMORY_MIB,
            "memory_bytes": MEMORY_MIB << 20,
            "output_mib": output_mib(self.params.m()),
            "files_mib": FILES_MIB,
            "pass_or_fail": self.is_pass_or_fail,
        }))
    }
}

/// What a template may name. Any other name in it is an error.
#[derive(Clone, Default)]
struct Values(Map<String, Value>);

impl Values {
    /// These values and those of a JSON object, which win.
    fn with(&self, more: Value) -> Self {
        let Value::Object(more) = more else { unreachable!("values are written as an object") };
        Self(self.0.clone().into_iter().chain(more).collect())
    }

    fn fill(&self, template: &str) -> anyhow::Result<String> {
        let engine = upon::Engine::new();
        // A line that holds only a tag, such as `{% if tests %}`, leaves no empty line behind.
        let template = engine.compile(template.replace("%}\n", "%}"))?;
        Ok(template.render(&engine, &self.0).to_string()?)
    }
}

/// The files by their paths, which have `/` on every system.
#[derive(Default)]
pub struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    fn add(&mut self, path: impl Into<String>, content: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), content.into());
    }

    fn add_folder(&mut self, folder: &str, files: Self) {
        self.0.extend(files.0.into_iter().map(|(path, it)| (format!("{folder}/{path}"), it)));
    }

    /// The files lie at the top of the archive, where DOMjudge and Polygon's importers look.
    fn zipped(&self) -> anyhow::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, content) in &self.0 {
            zip.start_file(path, SimpleFileOptions::default())?;
            zip.write_all(content)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

/// Where files go: whole or not at all, and never over anything.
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
                folder
                    .fill(files.0.iter().map(|(path, content)| (Path::new(path), &content[..])))?;
            }
            Self::Zip(path) => {
                fs::create_dir_all(path.with_file_name(""))?;
                chomp_output::create_whole(path, &files.zipped()?[..])?;
            }
        }
        Ok(())
    }
}
