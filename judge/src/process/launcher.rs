//! Starting and stopping the runs of a solution.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use serde::{Deserialize, Serialize};

use super::channel::Channel;
use super::command::SolutionCommand;
use super::folder::FreshFolder;
use super::limits::{Activity, Ending, Limits, Meter, Report};
use super::system::{self, Remote, Watched};

/// A solution's command, ready to be run any number of times, from any thread.
pub struct Launcher {
    pub command: SolutionCommand,
    pub limits: Limits,
    /// A contest's entry may cheat, and cannot be started in another way, so no hint may advise one.
    pub is_entry: bool,
    /// The folder that an entry came from, if it was built from a copy.
    pub handed_in: Option<PathBuf>,
    hidden: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Role {
    Spy,
    Receiver,
    /// Its stderr is joined to its output.
    Compiler,
}

/// The terms of one run.
#[derive(Serialize, Deserialize)]
pub struct Orders {
    pub role: Role,
    pub limits: Limits,
    /// If so it may write only in its folder, and may not read what is `hidden`.
    pub is_confined: bool,
    pub hidden: Vec<OsString>,
    /// Its fresh folder, whose files are limited. A folder that the user chose is not.
    pub fresh_folder: Option<OsString>,
}

impl Orders {
    pub fn meter(&self) -> Meter {
        Meter::start(self.limits, self.fresh_folder.as_ref().map(Path::new))
    }
}

/// One run of a solution. Dropping it stops the run, and waits until nothing of it is left.
pub struct Run {
    watched: Watched,
    fresh_folder: Option<FreshFolder>,
}

impl Launcher {
    pub fn new(command: SolutionCommand, limits: Limits) -> Self {
        Self { command, limits, is_entry: false, handed_in: None, hidden: Vec::new() }
    }

    /// No confined run can read these files and folders, which need not exist yet. A link hides
    /// what it leads to.
    pub fn hiding(self, paths: Vec<PathBuf>) -> Self {
        // A pipe such as /dev/fd/63 keeps nothing, and hiding it would hide /proc/self too.
        let is_stream = |path: &Path| path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir());
        let stored = paths.iter().filter(|path| !is_stream(path));
        let hidden = stored.filter_map(|path| without_links(path)).map(Into::into).collect();
        Self { hidden, ..self }
    }

    /// Whether the runs are confined, so that run 1 can leave nothing for run 2.
    pub fn keeps_runs_apart(&self) -> bool {
        self.has_fresh_folders() && system::can_confine()
    }

    pub fn has_fresh_folders(&self) -> bool {
        self.command.folder.is_none()
    }

    pub fn arguments(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.command.arguments.iter().map(|word| word.to_string_lossy())
    }

    pub fn start<'a>(&self, role: Role) -> anyhow::Result<(Run, Channel<'a>)> {
        let mut fresh_folder = None;
        let folder = match &self.command.folder {
            Some(folder) => folder,
            None => fresh_folder.insert(FreshFolder::new("chomp-run-")?).path(),
        };
        let is_own_folder = self.command.folder.is_none() || role == Role::Compiler;
        let set_up = |command: &mut Command| {
            command.args(&self.command.arguments).current_dir(folder);
            self.command.set_environment(command, role, is_own_folder.then_some(folder));
        };
        let orders = Orders {
            role,
            limits: self.limits,
            is_confined: is_own_folder && system::can_confine(),
            hidden: self.hidden.clone(),
            fresh_folder: self.has_fresh_folders().then(|| folder.into()),
        };
        // macOS marks a new pipe close-on-exec in a second step, and a parallel start could inherit
        // it in between.
        static STARTING: Mutex<()> = Mutex::new(());
        let _alone = STARTING.lock().unwrap_or_else(PoisonError::into_inner);
        let (watched, pipes) = Watched::start(&self.command.program, set_up, &orders)?;
        Ok((Run { watched, fresh_folder }, Channel::new(pipes)))
    }
}

fn without_links(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    path.canonicalize()
        .ok()
        .or_else(|| Some(without_links(path.parent()?)?.join(path.file_name()?)))
}

impl Run {
    pub fn stop(&self) {
        self.watched.remote.stop();
    }

    pub fn activity(&self) -> std::io::Result<Activity> {
        self.watched.remote.activity()
    }

    /// For another thread.
    pub fn remote(&self) -> Weak<Remote> {
        Arc::downgrade(&self.watched.remote)
    }

    /// Waits for the end of the run, which the wall limit guarantees, and removes its folder.
    pub fn report(self) -> anyhow::Result<Report> {
        let mut report = self.watched.report()?;
        // Elsewhere a virus scanner may be what holds a file, and run 1 has easier ways to cheat.
        if let Some(Err(error)) = self.fresh_folder.as_ref().map(FreshFolder::remove)
            && system::can_confine()
            && report.ending == Ending::Exited(0)
        {
            report.ending = Ending::LeftFiles(error.to_string());
        }
        Ok(report)
    }
}
