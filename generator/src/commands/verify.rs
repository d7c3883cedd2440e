//! `chomp-generator verify`.

use super::{CheckFailed, Format};
use crate::source::{Identity, Loaded, Source, generate};
use crate::verify::{Proof, verify};
use anyhow::{Context, Result, anyhow};
use chomp_spy::layout::SMALLEST_SAFE_BOARD;
use clap::Args;
use serde::Serialize;
use std::fmt;
use std::io::Write;

/// Check a table file, and prove that the spy never loses with it
#[derive(Args)]
#[command(after_help = "Example:\n  chomp-generator verify --tables data/tables.bin")]
pub struct Verify {
    #[command(flatten)]
    source: Source,
    /// Also make the tables again from their parameters, and compare
    #[arg(long)]
    regenerate: bool,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    identity: Identity,
    endgame_positions: usize,
    #[serde(flatten)]
    proof: Proof,
    regenerated: bool,
}

const FAILED: CheckFailed = CheckFailed("the tables fail verification");

impl Verify {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let Loaded { file, tables, identity } = self.source.load()?;
        let proof = verify(&file, &tables).context(FAILED)?;
        if self.regenerate {
            let hash = generate(file.params)?.hash();
            if hash != identity.hash {
                return Err(anyhow!("their parameters now give the hash {hash}").context(FAILED));
            }
        }
        let endgame_positions = file.endgame.len();
        self.format.print(
            &Report { identity, endgame_positions, proof, regenerated: self.regenerate },
            out,
        )
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Proof { lost_positions, checked_up_to_cells, positions_checked, .. } = self.proof;
        let (n, k) = (self.identity.params.n, self.identity.params.k);
        writeln!(f, "{}", self.identity)?;
        writeln!(
            f,
            "All {} endgame positions are right; {lost_positions} are lost.",
            self.endgame_positions
        )?;
        writeln!(
            f,
            "The policy offers only safe moves in all {positions_checked} other positions of up to {checked_up_to_cells} cells."
        )?;
        if n < SMALLEST_SAFE_BOARD {
            writeln!(
                f,
                "On boards under {SMALLEST_SAFE_BOARD} x {SMALLEST_SAFE_BOARD} the spy does not play safely, and may lose."
            )?;
        } else {
            writeln!(
                f,
                "Proved: the spy never loses for {SMALLEST_SAFE_BOARD} <= n <= {n} and k <= {k}."
            )?;
        }
        if self.regenerated {
            writeln!(f, "The parameters give the same tables again.")?;
        }
        Ok(())
    }
}
