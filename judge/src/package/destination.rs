//! Writing a package whole or not at all, and never over anything.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use chomp_output::HeldSignals;

use super::files::Files;

pub enum Destination<'a> {
    NewFolder(&'a Path),
    EmptyFolder(&'a Path),
    Zip(&'a Path),
}

impl<'a> Destination<'a> {
    /// Refuses anything that exists, except an empty folder, and a place that cannot be written.
    pub fn new(path: &'a Path) -> anyhow::Result<Self> {
        ensure!(path != Path::new("-"), "-o needs a folder or a zip file, not standard output");
        let destination = Self::at(path)?;
        let whole_path = std::path::absolute(path)?;
        let folder = whole_path.ancestors().find(|place| place.exists()).unwrap_or(path);
        tempfile::tempfile_in(folder)
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(destination)
    }

    fn at(path: &'a Path) -> anyhow::Result<Self> {
        let name = path.display();
        match fs::read_dir(path) {
            Ok(mut entries) => {
                ensure!(
                    entries.next().is_none(),
                    "{name} is not empty; name a new or empty folder"
                );
                Ok(Self::EmptyFolder(path))
            }
            Err(_) if path.is_file() || path.is_symlink() => {
                bail!("{name} already exists, and is not a folder")
            }
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(error).with_context(|| format!("cannot use the folder {name}"))
            }
            Err(_) if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) => {
                Ok(Self::Zip(path))
            }
            Err(_) => Ok(Self::NewFolder(path)),
        }
    }

    pub fn is_zip(&self) -> bool {
        matches!(self, Self::Zip(_))
    }

    pub fn write(&self, files: &Files) -> anyhow::Result<()> {
        // A signal would leave the draft behind.
        let _signals = HeldSignals::new();
        let (path, outcome) = match *self {
            Self::NewFolder(path) => (path, make_folder(path, files)),
            Self::EmptyFolder(path) => (path, fill_folder(path, files)),
            Self::Zip(path) => (path, make_zip(path, files)),
        };
        // If another program took the place meanwhile, that is the cause to name.
        outcome.or_else(|error| {
            Self::at(path)?;
            Err(error.context(format!("cannot write {}", path.display())))
        })
    }
}

/// Writes the files into a new folder in `parent`, which is removed unless it is renamed.
fn draft(parent: &Path, files: &Files) -> io::Result<tempfile::TempDir> {
    let draft = tempfile::tempdir_in(parent)?;
    for (name, content) in files.iter() {
        let path = draft.path().join(name);
        make_parent(&path)?;
        fs::write(path, content)?;
    }
    Ok(draft)
}

fn make_parent(path: &Path) -> io::Result<PathBuf> {
    let mut parent = std::path::absolute(path)?;
    parent.pop();
    fs::create_dir_all(&parent)?;
    Ok(parent)
}

fn make_folder(path: &Path, files: &Files) -> anyhow::Result<()> {
    Ok(fs::rename(draft(&make_parent(path)?, files)?.path(), path)?)
}

/// The folder itself stays, since it may be a link, a mount point, or somebody's current folder.
fn fill_folder(path: &Path, files: &Files) -> anyhow::Result<()> {
    let draft = draft(path, files)?;
    ensure!(fs::read_dir(path)?.count() == 1, "another program is writing there");
    let entries: Vec<_> = fs::read_dir(draft.path())?.collect::<Result<_, _>>()?;
    for (done, entry) in entries.iter().enumerate() {
        if let Err(error) = fs::rename(entry.path(), path.join(entry.file_name())) {
            for moved in &entries[..done] {
                fs::rename(path.join(moved.file_name()), moved.path())?;
            }
            return Err(error.into());
        }
    }
    Ok(())
}

fn make_zip(path: &Path, files: &Files) -> anyhow::Result<()> {
    make_parent(path)?;
    Ok(chomp_output::create_whole(path, &files.zipped()?[..]).map_err(|error| error.cause)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_midway_leaves_nothing() {
        let mut files = Files::default();
        files.add("a", "written first");
        files.add("a/b", "needs a folder where that file is");
        let desk = tempfile::tempdir().unwrap();
        for path in [desk.path().join("new"), desk.path().to_owned()] {
            assert!(Destination::new(&path).unwrap().write(&files).is_err());
            assert_eq!(fs::read_dir(desk.path()).unwrap().count(), 0);
        }
    }

    #[test]
    fn of_two_at_once_the_second_is_refused() {
        let desk = tempfile::tempdir().unwrap();
        fs::create_dir(desk.path().join("empty")).unwrap();
        for (name, cause) in [("new", "not empty"), ("empty", "not empty"), ("a.zip", "exists")] {
            let path = desk.path().join(name);
            let [first, second] = ["first", "second"].map(|name| {
                let mut files = Files::default();
                files.add(name, name);
                (Destination::new(&path).unwrap(), files)
            });
            first.0.write(&first.1).unwrap();
            assert!(second.0.write(&second.1).unwrap_err().to_string().contains(cause), "{name}");
            if name == "a.zip" {
                assert_eq!(fs::read(&path).unwrap(), first.1.zipped().unwrap());
            } else {
                assert!(path.join("first").exists() && fs::read_dir(&path).unwrap().count() == 1);
            }
        }
        assert_eq!(fs::read_dir(desk.path()).unwrap().count(), 3);
    }
}
