//! Files that change together.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::draft::Draft;
use crate::in_place::Grown;
use crate::signals::HeldSignals;
use crate::target::Target;
use crate::{Error, at};

/// Changes to several files, none of which shows before there is room on the disk for all.
///
/// A batch that is dropped changes nothing, except that a stream is written at once.
#[derive(Default)]
pub struct Batch {
    changes: Vec<(PathBuf, Change)>,
    /// Dropped last, so that no signal finds a draft, or only some of the changes made.
    signals: Option<HeldSignals>,
}

enum Change {
    Replace(Draft, PathBuf),
    Overwrite(Grown),
    Remove,
}

/// A change that needs no more room.
enum Ready {
    Rename(TempPath, PathBuf),
    Overwrite(Grown),
    Remove,
}

impl Batch {
    /// Prepares to make `content` the content of the file at `path`.
    ///
    /// # Errors
    ///
    /// If the file is read-only, or reading or writing fails.
    pub fn write(&mut self, path: &Path, mut content: impl Read) -> Result<(), Error> {
        let change = self.prepare(path, &mut content).map_err(at(path))?;
        self.changes.extend(change.map(|change| (path.to_owned(), change)));
        Ok(())
    }

    /// Prepares to remove the file at `path`, if there is one.
    pub fn remove(&mut self, path: &Path) {
        if path.is_file() {
            self.changes.push((path.to_owned(), Change::Remove));
        }
    }

    /// Makes the changes, in the order in which they were prepared.
    ///
    /// # Errors
    ///
    /// If the system refuses one. The later ones are then not made.
    pub fn commit(mut self) -> Result<(), Error> {
        self.hold_signals();
        let ready = |(path, change): (PathBuf, Change)| {
            let ready = change.into_ready().map_err(at(&path))?;
            Ok((path, ready))
        };
        let changes: Vec<_> = self.changes.drain(..).map(ready).collect::<Result<_, Error>>()?;
        changes.into_iter().try_for_each(|(path, change)| change.make(&path).map_err(at(&path)))
    }

    fn hold_signals(&mut self) {
        self.signals.get_or_insert_with(HeldSignals::new);
    }

    fn prepare(&mut self, path: &Path, content: &mut dyn Read) -> io::Result<Option<Change>> {
        let (file, existing) = match Target::of(path)? {
            Target::StandardOutput => return pour(content, io::stdout().lock()),
            Target::StandardError => return pour(content, io::stderr().lock()),
            Target::Stream => return pour(content, File::options().append(true).open(path)?),
            Target::New(file) => (file, None),
            Target::Existing(file) => (file.clone(), Some(file.metadata()?)),
        };
        self.hold_signals();
        let mut draft = match existing.map(|existing| Draft::like(&file, &existing)) {
            None => Draft::beside(&file)?,
            Some(Ok(draft)) => draft,
            Some(Err(_)) => return Ok(Some(Change::Overwrite(Grown::new(&file, content)?))),
        };
        draft.fill(content)?;
        Ok(Some(Change::Replace(draft, file)))
    }
}

impl Change {
    /// Even a name takes room.
    fn into_ready(self) -> io::Result<Ready> {
        Ok(match self {
            Self::Replace(draft, file) => Ready::Rename(draft.into_named()?, file),
            Self::Overwrite(file) => Ready::Overwrite(file),
            Self::Remove => Ready::Remove,
        })
    }
}

impl Ready {
    fn make(self, path: &Path) -> io::Result<()> {
        match self {
            Self::Rename(draft, file) => draft.persist(file).map_err(|failure| failure.error),
            Self::Overwrite(file) => file.overwrite(),
            Self::Remove => fs::remove_file(path),
        }
    }
}

/// Leaves no change to make. A reader that has left, as `head` does, has all that it wanted.
fn pour(content: &mut dyn Read, mut stream: impl Write) -> io::Result<Option<Change>> {
    match io::copy(content, &mut stream).and_then(|_| stream.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error),
        _ => Ok(None),
    }
}
