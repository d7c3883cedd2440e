//! The files that a contest writes.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::entries::Entry;
use super::review::{self, Reviewer};
use super::standings::{Standing, Standings, Terms};
use super::vault::{ENTRIES, Vault};
use super::{Outcome, pages, spreadsheet};

pub const INDEX: &str = "index.html";

pub struct Results {
    pub vault: Vault,
    /// Without one there are no pages.
    pub reviewer: Option<Reviewer>,
}

/// Within the results.
pub fn folder_of(entry: &Entry) -> PathBuf {
    Path::new(ENTRIES).join(entry.folder())
}

impl Results {
    /// Adds what stands beside an entry's tests, which are in the vault already.
    pub fn add_entry(
        &mut self,
        folder: &Path,
        standing: &Standing,
        outcome: &Outcome,
        terms: &Terms,
    ) -> anyhow::Result<()> {
        let vault = &mut self.vault;
        if let Some(message) = &outcome.compile_error {
            vault.put(&folder.join("compiler.txt"), format!("{message}\n").as_bytes())?;
        }
        let Some(reviewer) = &mut self.reviewer else { return Ok(()) };
        let mut findings = None;
        if let Some(worst) = review::worst(&outcome.tests) {
            findings = Some(reviewer.advise(&outcome.tests, terms.params, vault, folder)?);
            if !review::is_too_long(worst, terms.params) {
                let replay = reviewer.replay(worst, vault, folder)?;
                vault.put(&folder.join(pages::entry::REPLAY), replay.as_bytes())?;
            }
        }
        let page = pages::entry::render(standing, outcome, findings.as_ref(), terms);
        vault.put(&folder.join(INDEX), page.as_bytes())
    }

    pub fn add_json(&mut self, path: &Path, data: &impl Serialize) -> anyhow::Result<()> {
        self.vault.put(path, (serde_json::to_string_pretty(data)? + "\n").as_bytes())
    }

    /// Writes everything, the standings first. No entry may run after this.
    pub fn publish(mut self, standings: &Standings) -> anyhow::Result<()> {
        if self.reviewer.is_some() {
            self.vault.put(Path::new(INDEX), pages::index::render(standings).as_bytes())?;
        }
        self.vault.put(Path::new("standings.csv"), &spreadsheet::csv(standings)[..])?;
        self.add_json(Path::new("standings.json"), standings)?;
        self.vault.open()
    }
}
