//! A test on disk: `NAME.log`, `NAME.secret` and, if it failed, `NAME.fault`.
//!
//! The fault is plain text, and its first line names the verdict, the place and the cause. A fault
//! in run 1 lies at the end of the log, which holds every move before it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;
use chomp_table_file::write_whole;

use super::log_writer::LogWriter;
use super::message::Message;
use super::text;

/// Far more than the judge ever writes.
const LONGEST_FAULT: u64 = 1 << 16;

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
    fault: Option<&str>,
) -> anyhow::Result<()> {
    write_whole(log_path, log.text()?)?;
    write_whole(&log_path.with_extension("secret"), message.digits().chain(&b"\n"[..]))?;
    let fault_path = log_path.with_extension("fault");
    match fault {
        Some(fault) => Ok(write_whole(&fault_path, fault.as_bytes().chain(&b"\n"[..]))?),
        // An earlier run's fault must not be taken for this one's.
        None => match fs::remove_file(&fault_path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(error).with_context(|| format!("cannot remove {}", fault_path.display()))
            }
            _ => Ok(()),
        },
    }
}

/// The text of the fault that is kept beside a log, if there is one.
pub fn fault_beside(log_path: &Path) -> Option<String> {
    let file = File::open(log_path.with_extension("fault")).ok()?;
    let mut bytes = Vec::new();
    file.take(LONGEST_FAULT).read_to_end(&mut bytes).ok()?;
    Some(text::printable(String::from_utf8_lossy(&bytes).replace("\r\n", "\n").trim_end()))
}
