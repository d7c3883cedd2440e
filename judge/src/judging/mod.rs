//! From a solution's words and fate to a verdict.

mod cores;
mod hints;
pub mod kept;
pub mod report;
mod runs;
pub mod suite;
pub mod test;

use chomp_jury::{LogWriter, Params};

/// More than the log of a full-marks test at the jury's parameters.
const LOG_BYTES_IN_MEMORY: usize = 1 << 20;

/// A log that moves to a temporary file when it grows long.
pub fn spooled_log(params: Params) -> LogWriter {
    let place = format!("the temporary folder {}", std::env::temp_dir().display());
    LogWriter::with_store(params, tempfile::spooled_tempfile(LOG_BYTES_IN_MEMORY), place)
}
