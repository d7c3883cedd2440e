//! The folder of a contest's results.
//!
//! ```text
//! options.json                 what every call judges by
//! entries/NAME/attempt-1/      one source as it was judged, and its tests; it stays for good
//!     source/FILE
//!     attempt.json             written last, so a folder without it counts for nothing
//! entries/NAME/                the files of the best attempt once more
//! ```
//!
//! The standings and the pages are made from these, anew by each call.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use chomp_jury::{Fault, Tally, Verdict};
use chomp_output::write_whole;
use chomp_text::Words;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::class::{self, Source};
use super::pages::INDEX;
use super::review::Review;
use crate::input::listed;
use crate::judging::test::TestResult;
use crate::process::limits::Usage;

const ATTEMPT: &str = "attempt.json";

/// By the [`class::key`] of each pupil's name.
pub type Records = BTreeMap<String, Record>;

/// All that was ever judged of one pupil.
pub struct Record {
    pub folder: PathBuf,
    /// The oldest first.
    pub attempts: Vec<Attempt>,
}

/// A source that has been judged. Later releases must read this as it is stored.
#[derive(Default, Serialize, Deserialize)]
pub struct Attempt {
    #[serde(skip)]
    pub folder: PathBuf,
    pub number: u32,
    /// Where it lay within the class's folder.
    pub file: String,
    /// The copy, within the attempt's folder.
    pub copy: String,
    pub language: String,
    pub kept_apart: bool,
    pub compile_error: Option<String>,
    pub tests: Vec<Test>,
    /// There is none until pages are wanted.
    pub review: Option<Review>,
}

#[derive(Serialize, Deserialize)]
pub struct Test {
    #[serde(flatten)]
    pub mark: Mark,
    /// Of the heavier run.
    #[serde(flatten)]
    pub usage: Usage,
    pub fault: Option<Fault>,
    pub warnings: Vec<Words>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Mark {
    pub test: u32,
    pub verdict: Verdict,
    #[serde(flatten)]
    pub tally: Tally,
}

impl From<&TestResult> for Test {
    fn from(test: &TestResult) -> Self {
        Self {
            mark: Mark { test: test.number, verdict: test.verdict, tally: test.tally },
            usage: test.usage(),
            fault: test.fault.clone(),
            warnings: test.warnings.clone(),
        }
    }
}

pub fn read(results: &Path) -> anyhow::Result<Records> {
    let (entries, mut records) = (results.join("entries"), Records::new());
    let folders = if entries.exists() { listed(&entries)? } else { Vec::new() };
    for folder in folders.into_iter().filter(|folder| folder.is_dir()) {
        let mut attempts = Vec::new();
        for folder in listed(&folder)?.into_iter().filter(|it| it.join(ATTEMPT).exists()) {
            let stored = read_json(&folder.join(ATTEMPT))?;
            attempts.push(Attempt { folder, ..stored });
        }
        attempts.sort_by_key(|attempt| attempt.number);
        records.insert(class::key(&class::name_of(&folder)), Record { folder, attempts });
    }
    Ok(records)
}

impl Attempt {
    /// The kept copy.
    pub fn source(&self) -> PathBuf {
        self.folder.join(&self.copy)
    }

    pub fn save(&self) -> anyhow::Result<()> {
        write_json(&self.folder.join(ATTEMPT), self)
    }
}

impl Record {
    /// That of a new pupil.
    pub fn new(results: &Path, name: &str) -> Self {
        Self { folder: results.join("entries").join(class::portable(name)), attempts: Vec::new() }
    }

    /// The place of the latest attempt with this text.
    pub fn find(&self, language: &str, text: &[u8]) -> Option<usize> {
        self.attempts.iter().rposition(|attempt| {
            attempt.language == language
                && class::read_source(&attempt.source()).is_ok_and(|copy| copy == text)
        })
    }

    /// An attempt with no tests yet, whose folder is still free.
    pub fn next_attempt(&self, source: &Source) -> Attempt {
        let folder = |number| self.folder.join(format!("attempt-{number}"));
        let mut numbers = self.attempts.last().map_or(1, |last| last.number + 1)..;
        let number = numbers.find(|&it| !folder(it).exists()).expect("some number is free");
        Attempt {
            folder: folder(number),
            number,
            file: source.file.clone(),
            copy: format!("source/{}", class::portable(&class::name_of(&source.path))),
            language: source.language.clone(),
            kept_apart: true,
            ..Attempt::default()
        }
    }

    /// Puts the best attempt's files into the pupil's own folder, in place of another's. They are
    /// hard links, where the disk has those.
    pub fn show(&self, best: Option<&Attempt>) -> anyhow::Result<()> {
        // This goes first and comes last, so it tells whose files are all there.
        let shown = self.folder.join(ATTEMPT);
        let stored = best.map(|best| fs::read(best.folder.join(ATTEMPT))).transpose()?;
        if stored.is_some() && fs::read(&shown).ok() == stored {
            return Ok(());
        }
        let files_of = |attempt: &Attempt| -> anyhow::Result<_> {
            let mut files = listed(&attempt.folder)?;
            files.retain(|it| it.is_file() && !it.ends_with(INDEX) && !it.ends_with(ATTEMPT));
            Ok(files.into_iter().map(|file| (self.folder.join(class::name_of(&file)), file)))
        };
        let remove = |file: &Path| if file.exists() { fs::remove_file(file) } else { Ok(()) };
        remove(&shown)?;
        for attempt in &self.attempts {
            files_of(attempt)?.try_for_each(|(place, _)| remove(&place))?;
        }
        let Some((best, stored)) = best.zip(stored) else { return Ok(()) };
        for (place, file) in files_of(best)? {
            fs::hard_link(&file, &place).or_else(|_| fs::copy(&file, &place).map(drop))?;
        }
        write(&shown, stored)
    }
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> anyhow::Result<T> {
    let text = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    serde_json::from_slice(&text).with_context(|| format!("{} is damaged", path.display()))
}

pub fn write_json(path: &Path, data: &impl Serialize) -> anyhow::Result<()> {
    write(path, serde_json::to_string_pretty(data)? + "\n")
}

/// Makes the file's folder if need be. A file that would not change is left alone, since most do
/// not, and each write waits for the disk.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> anyhow::Result<()> {
    if fs::read(path).is_ok_and(|old| old == content.as_ref()) {
        return Ok(());
    }
    let folder = path.parent().expect("a file of the results lies in a folder");
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    Ok(write_whole(path, content.as_ref())?)
}
