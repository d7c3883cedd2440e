//! From parameters to tables.

use crate::pack::Packer;
use crate::{endgame, fit};
use anyhow::Result;
use chomp_table_file::{Params, TableFile};

/// The same parameters give the same tables, on any machine and any number of threads.
pub fn generate(params: Params) -> Result<TableFile> {
    params.check()?;
    let endgame = endgame::solve(params);
    let packer = Packer::new(params, &endgame)?;
    let weights = fit::fit(params, &packer)?;
    let run_time_section = packer.with_weights(&weights);
    Ok(TableFile { params, endgame, weights, run_time_section })
}
