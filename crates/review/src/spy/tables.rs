//! The tables that a log may have been made with.

use chomp_spy::{Tables, built_in};

/// The built-in tables, if this build has any, and then all other released ones.
pub fn known() -> Result<Vec<Tables>, chomp_spy::Error> {
    let built_in = built_in::run_time_section().ok();
    let others = built_in::released_sections().filter(|&section| Some(section) != built_in);
    built_in.into_iter().chain(others).map(Tables::unpack).collect()
}
