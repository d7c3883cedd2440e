//! What a command reads and writes, checked before its work.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::draft::Draft;
use crate::target::{self, DASH, Place, Target, folder_of};
use crate::{Error, at, write_whole};

/// The files of one command. Each is known under any name: by another path, or through a link.
#[derive(Default)]
pub struct Plan {
    inputs: Vec<Input>,
    outputs: HashMap<Place, PathBuf>,
    /// A run of many tests has thousands of outputs in one folder, which is tried once.
    tried_folders: HashSet<PathBuf>,
}

struct Input {
    name: PathBuf,
    /// An input need not exist: a log's missing fault file says that its test passed.
    place: Option<Place>,
    /// Only an open file tells standard input, and hard links on Windows.
    file: Option<Handle>,
}

impl Plan {
    /// The plan of a command with these inputs, of which `-` is standard input.
    pub fn reading(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let input = |path: &Path| {
            if path == Path::new(DASH) {
                Input { name: "standard input".into(), place: None, file: Handle::stdin().ok() }
            } else {
                Input { name: path.into(), place: Place::of(path), file: target::identity(path) }
            }
        };
        Self {
            inputs: inputs.into_iter().map(|it| input(it.as_ref())).collect(),
            ..Self::default()
        }
    }

    /// Adds a file to write or remove, or standard output for `-`. Nothing is changed yet.
    ///
    /// # Errors
    ///
    /// If it is an input or an earlier output, or writing it would fail for any reason but space.
    pub fn output(&mut self, path: impl AsRef<Path>) -> Result<Output, Error> {
        let path = path.as_ref();
        if let Some(input) = self.input_at(path) {
            let known_as =
                if input == path { "".into() } else { format!(" ({})", input.display()) };
            return Err(at(path)(io::Error::other(format!(
                "it is an input of this command{known_as}, and would be lost; name another output"
            ))));
        }
        self.update(path)
    }

    /// Like [`output`](Self::output), for an input that the command is meant to rewrite.
    ///
    /// # Errors
    ///
    /// If it is an earlier output, or writing it would fail for any reason but space.
    pub fn update(&mut self, path: impl AsRef<Path>) -> Result<Output, Error> {
        let path = path.as_ref();
        self.claim(path).map_err(at(path))
    }

    /// Makes a folder for outputs, if it is missing, and tries it.
    ///
    /// # Errors
    ///
    /// If no file can be made there.
    pub fn folder(&mut self, folder: &Path) -> Result<(), Error> {
        if folder == Path::new(DASH) {
            let cause = "a folder is needed, and `-` is standard output; name a folder";
            return Err(at(folder)(io::Error::other(cause)));
        } else if folder.exists() && !folder.is_dir() {
            return Err(at(folder)(io::Error::other("it is not a folder; name one")));
        }
        fs::create_dir_all(folder).and_then(|()| self.try_folder(folder)).map_err(at(folder))
    }

    fn input_at(&self, path: &Path) -> Option<&Path> {
        if path == Path::new(DASH) {
            return None;
        }
        let (place, file) = (Place::of(path), target::identity(path));
        let is_it = |input: &&Input| {
            (place.is_some() && input.place == place) || (file.is_some() && input.file == file)
        };
        self.inputs.iter().find(is_it).map(|input| &*input.name)
    }

    fn claim(&mut self, path: &Path) -> io::Result<Output> {
        let target = Target::of(path)?;
        if let Target::New(file) = &target {
            self.try_folder(folder_of(file))?;
        }
        let place = match target {
            Target::StandardOutput => Some(Place::StandardOutput),
            Target::StandardError | Target::Stream => None,
            Target::New(_) | Target::Existing(_) => Place::of(path),
        };
        if let Some(other) = place.and_then(|place| self.outputs.insert(place, path.to_owned())) {
            return Err(io::Error::other(format!(
                "another output of this command ({}) goes there too; give each a file of its own",
                other.display()
            )));
        }
        let is_standard_output = matches!(target, Target::StandardOutput);
        Ok(Output { path: path.to_owned(), is_standard_output })
    }

    fn try_folder(&mut self, folder: &Path) -> io::Result<()> {
        if !self.tried_folders.contains(folder) {
            Draft::in_folder(folder)?;
            self.tried_folders.insert(folder.to_owned());
        }
        Ok(())
    }
}

/// A file, or standard output, that a [`Plan`] has let through.
#[derive(Debug)]
pub struct Output {
    path: PathBuf,
    is_standard_output: bool,
}

impl Output {
    /// As the user named it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// If so, the command's report belongs on standard error.
    pub fn is_standard_output(&self) -> bool {
        self.is_standard_output
    }

    /// Whether writing would replace any bytes. An empty or unchecked result must not.
    pub fn has_content(&self) -> bool {
        matches!(Target::of(&self.path), Ok(Target::Existing(file))
            if file.metadata().is_ok_and(|file| file.len() > 0))
    }

    /// Writes it whole or not at all.
    ///
    /// # Errors
    ///
    /// As for [`write_whole`].
    pub fn write(&self, content: impl Read) -> Result<(), Error> {
        write_whole(&self.path, content)
    }
}
