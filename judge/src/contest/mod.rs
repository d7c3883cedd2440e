//! A folder of sources, judged on the same tests.

pub mod entries;
mod pages;
pub mod results;
pub mod review;
mod spreadsheet;
pub mod standings;
pub mod vault;

use std::path::{Path, PathBuf};

use entries::Entry;
use vault::Vault;

use crate::judging::kept;
use crate::judging::suite::Suite;
use crate::judging::test::{Played, Setup, TestResult};
use crate::languages::Compilers;
use crate::process::launcher::Launcher;
use crate::process::limits::Limits;
use crate::saved;

pub struct Contest {
    pub setup: Setup,
    pub compilers: Compilers,
    pub limits: Limits,
    pub tests: u32,
    pub jobs: usize,
    /// What no entry may read, where the system can see to that.
    pub hidden: Vec<PathBuf>,
}

/// What became of one entry.
#[derive(Default)]
pub struct Outcome {
    /// In order. Some are missing after Ctrl-C or an error.
    pub tests: Vec<TestResult>,
    pub compile_error: Option<String>,
    /// Why the judge could not play all the tests.
    pub error: Option<anyhow::Error>,
    pub ran_unconfined: bool,
}

impl Contest {
    /// Builds and plays an entry, and puts its tests' files into `folder` of the vault.
    ///
    /// Only the vault's failure is an error. Any other may be the entry's doing, and must not cost
    /// the next entry anything.
    pub fn judge(
        &self,
        entry: &Entry,
        vault: &mut Vault,
        folder: &Path,
        mut on_test: impl FnMut(),
    ) -> anyhow::Result<Outcome> {
        let command = match self.compilers.build(&entry.source, self.limits, &self.hidden) {
            Ok(Ok(command)) => command,
            Ok(Err(message)) => {
                return Ok(Outcome {
                    compile_error: Some(message.to_string()),
                    ..Outcome::default()
                });
            }
            Err(error) => return Ok(Outcome { error: Some(error), ..Outcome::default() }),
        };
        let launcher =
            &Launcher::new(command, self.limits).for_contest().hiding(self.hidden.clone());
        let suite =
            Suite { setup: &self.setup, launcher, numbers: 1..=self.tests, jobs: self.jobs };
        let mut is_all_kept = true;
        let judged = suite.judge(|played| {
            on_test();
            keep(played, vault, folder).inspect_err(|_| is_all_kept = false)
        });
        match judged.error {
            Some(error) if !is_all_kept => Err(error),
            error => Ok(Outcome {
                tests: judged.tests,
                compile_error: None,
                error,
                ran_unconfined: !launcher.keeps_runs_apart(),
            }),
        }
    }
}

/// The log goes in first, so that it comes out last and never stands without its fault.
fn keep(played: &mut Played, vault: &mut Vault, folder: &Path) -> anyhow::Result<()> {
    let log_path = kept::log_path(folder, played.result.number);
    vault.put(&log_path, played.log.text()?)?;
    for (ending, bytes) in played.printed.files().into_iter().filter(|(_, it)| !it.is_empty()) {
        vault.put(&log_path.with_extension(ending), bytes)?;
    }
    let fault = played.result.fault.as_ref();
    for (ending, bytes) in saved::secret_and_fault(&mut played.log, &played.message, fault)? {
        vault.put(&log_path.with_extension(ending), &bytes[..])?;
    }
    Ok(())
}
