//! The folder of a contest's results, which stays empty for as long as any entry runs.
//!
//! A secret, a log, a replay and the seed each give a message away. So they wait in one file that
//! has no name, or on Windows one that nobody else may open.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Context, bail, ensure};
use chomp_output::{Plan, write_whole};

/// The folder within the results that holds a folder for each entry.
pub const ENTRIES: &str = "entries";

pub struct Vault {
    folder: PathBuf,
    spool: File,
    /// Each file's path within the folder, and its bytes in the spool.
    files: Vec<(PathBuf, Range<u64>)>,
}

impl Vault {
    /// Takes a new or empty folder that lies outside `sources`.
    pub fn claim(folder: &Path, sources: &Path) -> anyhow::Result<Self> {
        let name = folder.display();
        let absolute = path::absolute(folder)?;
        // Where such a path leads shows only once its folders are made, too late for any check.
        ensure!(
            absolute
                .ancestors()
                .all(|it| it.components().next_back() != Some(Component::ParentDir) || it.exists()),
            "{name} has `..` after a folder that does not exist; name the folder directly"
        );
        let real = absolute.ancestors().find_map(|path| path.canonicalize().ok());
        let real_sources = sources.canonicalize()?;
        ensure!(
            !real.is_some_and(|real| real.starts_with(real_sources)),
            "{name} is within {}, which a contest never changes; name a folder outside it",
            sources.display()
        );
        let is_taken = || format!("{name} is not empty; name a new or empty folder");
        ensure!(!fs::read_dir(folder).is_ok_and(|mut all| all.next().is_some()), is_taken());
        Plan::default().folder(folder)?;
        let cannot_write = || format!("cannot write to the folder {name}");
        let spool = tempfile::tempfile_in(folder).with_context(cannot_write)?;
        // Of two contests that start at once, only one can make this.
        match fs::create_dir(folder.join(ENTRIES)) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => bail!(is_taken()),
            made => made.with_context(cannot_write)?,
        }
        Ok(Self { folder: folder.to_owned(), spool, files: Vec::new() })
    }

    pub fn put(&mut self, path: &Path, mut content: impl Read) -> anyhow::Result<()> {
        let start = self.files.last().map_or(0, |(_, bytes)| bytes.end);
        let length = (self.spool.seek(SeekFrom::Start(start)))
            .and_then(|_| io::copy(&mut content, &mut self.spool))
            .with_context(|| format!("cannot write to the folder {}", self.folder.display()))?;
        self.files.push((path.to_owned(), start..start + length));
        Ok(())
    }

    pub fn get(&self, path: &Path) -> anyhow::Result<Vec<u8>> {
        let file = self.files.iter().rfind(|(held, _)| held == path);
        let (_, bytes) = file.with_context(|| format!("{} was not kept", path.display()))?;
        let mut content = Vec::new();
        self.reader(bytes)?.read_to_end(&mut content)?;
        Ok(content)
    }

    /// Forgets the latest files, as far as they lie in this folder. The next ones take their room.
    pub fn discard(&mut self, folder: &Path) {
        while self.files.pop_if(|(path, _)| path.starts_with(folder)).is_some() {}
    }

    /// Writes the files, the latest first. The spool shrinks meanwhile, so little room is needed.
    pub fn open(mut self) -> anyhow::Result<()> {
        while let Some((path, bytes)) = self.files.pop() {
            self.spool.set_len(bytes.end)?;
            let (place, content) = (self.folder.join(&path), self.reader(&bytes)?);
            if path.starts_with(ENTRIES) {
                create(&place, content)
                    .with_context(|| format!("{}: cannot write it", place.display()))?;
            } else {
                write_whole(&place, content)?;
            }
        }
        Ok(())
    }

    fn reader(&self, bytes: &Range<u64>) -> io::Result<impl Read> {
        (&self.spool).seek(SeekFrom::Start(bytes.start))?;
        Ok((&self.spool).take(bytes.end - bytes.start))
    }
}

/// The entries' files are many, and replace nothing, so none waits until the disk has it.
fn create(path: &Path, mut content: impl Read) -> io::Result<()> {
    fs::create_dir_all(path.parent().expect("a file lies in a folder"))?;
    let copied = io::copy(&mut content, &mut File::create_new(path)?);
    copied.map(drop).inspect_err(|_| _ = fs::remove_file(path))
}

/// A contest that wrote nothing leaves the folder free for the next.
impl Drop for Vault {
    fn drop(&mut self) {
        let _ = fs::remove_dir(self.folder.join(ENTRIES));
    }
}
