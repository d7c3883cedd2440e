//! A test on disk: `NAME.log`, `NAME.secret` and, if it failed, its fault.

mod fault_file;

use std::fs;
use std::io::Read;
use std::path::Path;

use anyhow::Context;
use chomp_jury::fault::Fault;
use chomp_jury::log::Log;
use chomp_jury::log_writer::LogWriter;
use chomp_jury::message::Message;
use chomp_output::write_whole;
use fault_file::FaultFile;

/// Makes the folder and tries it, so that a mistake shows before the games and not after.
pub fn prepare_folder(folder: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(folder)
        .and_then(|()| tempfile::tempfile_in(folder).map(drop))
        .with_context(|| format!("cannot write to the folder {}", folder.display()))
}

pub fn save(
    log_path: &Path,
    log: &mut LogWriter,
    message: &Message,
    fault: Option<&Fault>,
) -> anyhow::Result<()> {
    write_whole(log_path, log.text()?)?;
    write_whole(&log_path.with_extension("secret"), message.digits().chain(&b"\n"[..]))?;
    match fault {
        Some(fault) => FaultFile::save(log_path, fault, log.text()?),
        None => FaultFile::remove(log_path),
    }
}

/// Removes the fault of the log that stood at this path before. Anybody else's file stays.
pub fn forget_fault(log_path: &Path) -> anyhow::Result<()> {
    match FaultFile::load(log_path) {
        Ok(Some(file)) if file.fault.run > 0 => FaultFile::remove(log_path),
        _ => Ok(()),
    }
}

/// The fault that is recorded beside a log. `note` hears of one that is passed over.
pub fn fault_beside(log_path: &Path, log: &Log, note: impl FnOnce(String)) -> Option<Fault> {
    let why = match FaultFile::load(log_path).transpose()? {
        Ok(file) if file.belongs_to(log) => return Some(file.fault),
        Ok(_) => "it is the fault of another log".to_owned(),
        Err(error) => error.to_string(),
    };
    let path = log_path.with_extension(fault_file::WORDS);
    note(format!("note: {} is ignored: {why}", path.display()));
    None
}
