//! Opening the files that users name.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use chomp_jury::{Cause, LogError, Message, Salvage};
use chomp_spy::Tables;
use chomp_table_file::TableFile;
use chomp_text::{MAX_TEXT_BYTES, TextError};

/// Opens a user's text, or standard input for `-`.
pub fn open(path: &Path) -> anyhow::Result<Box<dyn Read>> {
    let size = path.metadata().map_or(0, |file| file.len());
    ensure!(size <= MAX_TEXT_BYTES, "{} has {size} bytes, but the limit is 1 GiB", path.display());
    open_unbounded(path)
}

/// Up to `most` bytes from the start of a file.
pub fn first_bytes(path: &Path, most: usize) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = open_unbounded(path)?.take(most as u64).read_to_end(&mut bytes);
    read.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

fn open_unbounded(path: &Path) -> anyhow::Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?))
}

/// What is in a folder, in the order of the names.
pub fn listed(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let listed = folder.read_dir().and_then(|all| all.map(|it| Ok(it?.path())).collect());
    let mut paths: Vec<PathBuf> =
        listed.with_context(|| format!("cannot read the folder {}", folder.display()))?;
    paths.sort();
    Ok(paths)
}

/// The outer error says that the file is unreadable, and the inner one that its header is bad.
pub fn salvage(path: &Path) -> anyhow::Result<Result<Salvage, LogError>> {
    match Salvage::read(open(path)?) {
        Err(LogError { cause: Cause::Text(TextError::Io(error)), .. }) => {
            Err(error).with_context(|| format!("cannot read {}", path.display()))
        }
        result => Ok(result),
    }
}

pub fn message(path: &Path) -> anyhow::Result<Message> {
    Message::read(open(path)?).map_err(|error| anyhow!("{}, {error}", path.display()))
}

/// The tables to play with: those in `file`, or else the built-in ones.
pub fn tables(file: Option<&Path>) -> anyhow::Result<Tables> {
    match file {
        Some(path) => Tables::unpack(&TableFile::load(path)?.run_time_section)
            .with_context(|| path.display().to_string()),
        None => {
            Tables::built_in().context("this build has no tables of its own, so it needs --tables")
        }
    }
}

/// The tables that may have made a log: those in `file`, or else the built-in and released ones.
pub fn candidate_tables(file: Option<&Path>) -> anyhow::Result<Vec<Tables>> {
    match file {
        Some(_) => Ok(vec![tables(file)?]),
        None => Ok(chomp_review::spy::known_tables()?),
    }
}
