//! The tables that `build.rs` found in `data/`.

use crate::{Error, Tables};

impl Tables {
    /// The current tables, which the `chomp-spy` program plays with.
    ///
    /// # Errors
    /// As [`run_time_section`].
    pub fn built_in() -> Result<Tables, Error> {
        Tables::unpack(run_time_section()?)
    }
}

fn usable(bytes: &'static [u8]) -> Result<&'static [u8], Error> {
    let problem = env!("TABLES_PROBLEM");
    ensure!(problem.is_empty(), Error::NoTables(problem));
    Ok(bytes)
}

/// The packed section of the current tables, for [`Tables::unpack`].
///
/// # Errors
/// If the table file was missing, damaged or stale when this crate was built.
pub fn run_time_section() -> Result<&'static [u8], Error> {
    usable(include_bytes!(concat!(env!("OUT_DIR"), "/run-time-section")))
}

/// The whole of the current table file.
///
/// # Errors
/// As [`run_time_section`].
pub fn table_file() -> Result<&'static [u8], Error> {
    usable(include_bytes!(concat!(env!("OUT_DIR"), "/tables.bin")))
}

/// The packed sections of all default tables that were ever released, for reading old logs.
pub fn released_sections() -> impl Iterator<Item = &'static [u8]> {
    include_str!(concat!(env!("OUT_DIR"), "/released-sections")).lines().map(str::as_bytes)
}
