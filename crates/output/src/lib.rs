//! File output that never loses what was there.
//!
//! A file is written whole or not at all, and keeps its owner, its mode and every link to it. A
//! path that stands for a stream, such as `/dev/stdout`, is written as that stream.

mod draft;
mod in_place;
mod signals;
mod target;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use draft::Draft;
use target::Target;

/// A file that could not be written.
#[derive(Debug, thiserror::Error)]
#[error("{}: cannot write it: {cause}", path.display())]
pub struct Error {
    /// The file, as the user named it.
    pub path: PathBuf,
    /// The system's reason, or ours.
    pub cause: io::Error,
}

fn at(path: &Path) -> impl FnOnce(io::Error) -> Error {
    |cause| Error { path: path.to_owned(), cause }
}

/// Makes `content` the content of the file at `path`.
///
/// # Errors
///
/// If the file is read-only, or reading or writing fails. A file is then as it was before.
pub fn write_whole(path: &Path, mut content: impl Read) -> Result<(), Error> {
    write(path, &mut content).map_err(at(path))
}

/// Tries everything that [`write_whole`] needs but space, so that long work is not done in vain.
///
/// # Errors
///
/// As for [`write_whole`].
pub fn check_writable(path: &Path) -> Result<(), Error> {
    let check = |target| match target {
        Target::New(file) => Draft::beside(&file).map(drop),
        _ => Ok(()),
    };
    Target::of(path).and_then(check).map_err(at(path))
}

/// Refuses to let a command write over a file that it reads. The input `-` is standard input.
///
/// # Errors
///
/// If `path` is one of `inputs`, under any name.
pub fn check_not_among<'a>(
    path: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<(), Error> {
    let Some(output) = target::identity(path) else { return Ok(()) };
    let identity = |input: &Path| {
        if input == Path::new("-") { Handle::stdin().ok() } else { target::identity(input) }
    };
    if inputs.into_iter().filter_map(identity).any(|input| input == output) {
        return Err(at(path)(io::Error::other(
            "it is an input of this command, and would be lost",
        )));
    }
    Ok(())
}

fn write(path: &Path, content: &mut dyn Read) -> io::Result<()> {
    match Target::of(path)? {
        Target::StandardOutput => pour(content, io::stdout().lock()),
        Target::StandardError => pour(content, io::stderr().lock()),
        Target::Stream => pour(content, File::options().append(true).open(path)?),
        Target::New(file) => Draft::beside(&file)?.publish(content),
        Target::Existing(file) => match Draft::like(&file, &fs::metadata(&file)?) {
            Ok(draft) => draft.publish(content),
            Err(_) => in_place::overwrite(&file, content),
        },
    }
}

fn pour(content: &mut dyn Read, mut stream: impl Write) -> io::Result<()> {
    io::copy(content, &mut stream)?;
    stream.flush()
}
