//! `chomp-generator tables`.

use crate::pack::Packer;
use crate::source::{Identity, PARAMS, checkout};
use crate::terminal::{Format, shown};
use crate::{endgame, fit};
use anyhow::{Context, Result, ensure};
use chomp_output::{Batch, Plan};
use chomp_table_file::{Params, TableFile};
use clap::Args;
use serde::Serialize;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

/// Solve the endgame, fit the model and write a table file
///
/// Parameters that are not given come from data/params.toml in a checkout, and are the olympiad's
/// elsewhere.
#[derive(Args)]
#[command(after_help = "Example:\n  chomp-generator tables --n 12 --k 8 --out twelve.bin")]
pub struct Tables {
    /// The side of the largest board, from 2 to 64
    #[arg(long, allow_negative_numbers = true)]
    n: Option<usize>,
    /// The most cells that the bot paints in a move, from 1 to 12
    #[arg(long, allow_negative_numbers = true)]
    k: Option<usize>,
    /// Positions of up to this many cells get exact values, from 1 to 40
    #[arg(long, value_name = "CELLS", allow_negative_numbers = true)]
    endgame_cells: Option<usize>,
    /// The file to write, or `-` for standard output
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Also put its parameters into data/params.toml
    #[arg(long)]
    save_params: bool,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    identity: Identity,
    path: String,
    positions: usize,
    run_time_bytes: usize,
}

impl Tables {
    fn with_given(&self, others: Params) -> Params {
        Params {
            n: self.n.unwrap_or(others.n),
            k: self.k.unwrap_or(others.k),
            endgame_cells: self.endgame_cells.unwrap_or(others.endgame_cells),
        }
    }

    pub fn run(self) -> Result<()> {
        let home = checkout().map(|root| root.join(PARAMS));
        let usual =
            home.as_deref().map(Params::load_unchecked).transpose()?.unwrap_or(Params::DEFAULT);
        // What was given is checked first, so that a fault in the rest can be laid to its file.
        self.with_given(Params::DEFAULT).check()?;
        let params = self.with_given(usual);
        params.check().context(PARAMS)?;
        ensure!(home.is_some() || !self.save_params, "--save-params needs a checkout");
        let mut plan = Plan::reading(&home);
        let output = plan.output(&self.out)?;
        ensure!(
            !(output.is_standard_output && io::stdout().is_terminal()),
            "a table file is not text, so it is not written to a terminal; name a file"
        );
        let new_params = home.filter(|_| self.save_params && params != usual);
        let new_params = new_params.map(|path| plan.update(path)).transpose()?;

        let file = generate(params)?;
        let mut both = Batch::default();
        both.write(&output.path, file.to_bytes().as_slice())?;
        if let Some(output) = new_params {
            both.write(&output.path, params.put_into(&output.path)?.as_bytes())?;
        }
        both.commit()?;
        let identity = Identity::of(&file);
        let path = self.out.display().to_string();
        let (positions, run_time_bytes) = (file.endgame.len(), file.run_time_section.len());
        let text = format!(
            "{identity}\nWrote {}: {positions} solved positions, {run_time_bytes} bytes for the solution",
            shown(&path)
        );
        let report = Report { identity, path, positions, run_time_bytes };
        self.format.print(&report, &text, Some(&output))
    }
}

/// The same parameters give the same tables, on any machine and any number of threads.
pub fn generate(params: Params) -> Result<TableFile> {
    params.check()?;
    let endgame = endgame::solve(params);
    let packer = Packer::new(params, &endgame)?;
    let weights = fit::fit(params, &packer)?;
    let run_time_section = packer.with_weights(&weights);
    Ok(TableFile { params, endgame, weights, run_time_section })
}
