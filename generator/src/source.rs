//! Finds the tables that a command works on.

use crate::terminal::note;
use anyhow::{Context, Result, ensure};
use chomp_spy::Tables;
use chomp_spy::built_in::table_file;
use chomp_table_file::{Params, TableFile};
use clap::Args;
use serde::Serialize;
use std::path::{Path, PathBuf};

pub const PARAMS: &str = "data/params.toml";
const TABLES: &str = "data/tables.bin";

/// The checkout that holds the current folder, as a relative path.
pub fn checkout() -> Option<PathBuf> {
    let folder = std::env::current_dir().ok()?;
    let is_checkout =
        |folder: &Path| folder.join("data").is_dir() && folder.join("solution/lib.rs").is_file();
    Some(std::iter::repeat_n("..", folder.ancestors().position(is_checkout)?).collect())
}

#[derive(Args)]
pub struct Source {
    /// The table file [default: data/tables.bin in a checkout, the built-in tables elsewhere]
    #[arg(long, value_name = "FILE")]
    tables: Option<PathBuf>,
}

pub struct Loaded {
    pub file: TableFile,
    pub tables: Tables,
    pub identity: Identity,
}

/// Stands at the head of each report.
#[derive(Serialize)]
pub struct Identity {
    pub params: Params,
    pub hash: String,
}

impl Identity {
    pub fn of(file: &TableFile) -> Identity {
        Identity { params: file.params, hash: file.hash() }
    }
}

impl std::fmt::Display for Identity {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Tables {} for {}", self.hash, self.params)
    }
}

impl Source {
    /// The files that no output of a command that reads these tables may replace.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let in_checkout = checkout().map(|root| [root.join(TABLES), root.join(PARAMS)]);
        self.tables.iter().cloned().chain(in_checkout.into_iter().flatten()).collect()
    }

    /// Reads the tables, and names their source and hash on stderr.
    pub fn load(&self) -> Result<Loaded> {
        let (name, file) = match (&self.tables, checkout()) {
            (Some(path), _) => (path.display().to_string(), TableFile::load(path)?),
            (None, Some(root)) => {
                let file = TableFile::load_current(&root.join(TABLES), &root.join(PARAMS))?;
                (root.join(TABLES).display().to_string(), file)
            }
            (None, None) => ("built-in".to_owned(), TableFile::from_bytes(table_file()?)?),
        };
        let tables = Tables::unpack(&file.run_time_section).with_context(|| name.clone())?;
        let agree = (tables.n(), tables.k()) == (file.params.n, file.params.k);
        ensure!(agree, "{name}: the table file is corrupt (its parts disagree on n or k)");
        let identity = Identity::of(&file);
        note(&format!("tables: {name}, hash {}, {}", identity.hash, file.params));
        Ok(Loaded { file, tables, identity })
    }
}
