//! Starting and stopping the runs of a solution or a compiler.

use std::ffi::OsString;
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, PoisonError};

use chomp_text::printable;
use serde::{Deserialize, Serialize};

use super::channel::Channel;
use super::command::set_environment;
use super::folder::FreshFolder;
use super::limits::{Ending, Limits, Report};
use super::system::{self, Remote};

/// A command, ready to be run any number of times, from any thread.
#[derive(Default)]
pub struct Launcher {
    program: OsString,
    pub arguments: Vec<OsString>,
    /// Where the runs start. Without one, each gets a fresh folder.
    pub folder: Option<PathBuf>,
    pub limits: Limits,
    hidden: Vec<OsString>,
    /// The arguments that were made absolute: as they were given, and as they are now.
    pub rewritten: Vec<(String, PathBuf)>,
    /// If the judge has built the solution.
    pub build: Option<Build>,
    /// See [`Self::check_tools`]. It is gone once it has passed.
    pub tools_check: Mutex<Option<Box<ToolsCheck>>>,
    /// A contest's entry may cheat, and cannot be started in another way, so no hint may advise one.
    pub is_entry: bool,
    /// The folder that an entry came from, if it was built from a copy.
    pub handed_in: Option<PathBuf>,
}

pub struct Build {
    pub source: PathBuf,
    pub copy: PathBuf,
    /// It holds the copy, and what was built of that.
    pub _folder: FreshFolder,
}

/// It is given the launcher's `folder`.
type ToolsCheck = dyn Fn(Option<&Path>) -> anyhow::Result<()> + Send;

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

impl Launcher {
    /// No confined run can read the `hidden` files and folders, which need not exist yet. A link
    /// hides what it leads to.
    pub fn new(program: OsString, limits: Limits, hidden: &[PathBuf]) -> Self {
        // A pipe such as /dev/fd/63 keeps nothing, and hiding it would hide /proc/self too.
        let is_stream = |path: &Path| path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir());
        let stored = hidden.iter().filter(|path| !is_stream(path));
        let hidden = stored.filter_map(|path| without_links(path)).map(Into::into).collect();
        Self { program, limits, hidden, ..Self::default() }
    }

    /// Unless `verbatim`, an argument that names a path which the solution could not find from its
    /// folder is made absolute.
    pub fn add_arguments(&mut self, words: &[OsString], verbatim: bool) -> io::Result<()> {
        for word in words {
            let path = Path::new(word);
            let is_in_folder = self.folder.as_ref().is_some_and(|it| it.join(path).exists());
            if verbatim || path.is_absolute() || !path.exists() || is_in_folder {
                self.arguments.push(word.clone());
            } else {
                let absolute = path::absolute(path)?;
                self.arguments.push(absolute.clone().into());
                self.rewritten.push((printable(&word.to_string_lossy()), absolute));
            }
        }
        Ok(())
    }

    /// Whether the runs are confined, so that run 1 can leave nothing for run 2.
    pub fn keeps_runs_apart(&self) -> bool {
        self.folder.is_none() && system::can_confine()
    }

    /// Where the solution's author may have expected it to start, if it starts in a fresh folder.
    pub fn homes(&self) -> impl Iterator<Item = &Path> {
        let own = self.build.as_ref().map_or(Path::new(&self.program), |build| &build.source);
        let files = self.rewritten.iter().map(|(_, path)| path.as_path());
        let beside = files.chain([own]).filter_map(Path::parent);
        let homes = self.handed_in.as_deref().into_iter().chain([Path::new(".")]).chain(beside);
        homes.filter(|_| self.folder.is_none())
    }

    /// Fails if the tools that built it cannot start even a trivial program. Ask before a failed
    /// start is charged to the solution. All its tests may fail alike, and one try serves them all.
    pub fn check_tools(&self) -> anyhow::Result<()> {
        let mut check = self.tools_check.lock().unwrap_or_else(PoisonError::into_inner);
        check.iter().try_for_each(|check| check(self.folder.as_deref()))?;
        *check = None;
        Ok(())
    }

    pub fn start<'a>(&self, role: Role) -> anyhow::Result<(Run, Channel<'a>)> {
        let mut fresh_folder = None;
        let folder = match &self.folder {
            Some(folder) => folder,
            None => &fresh_folder.insert(FreshFolder::new("chomp-run-")?).path,
        };
        let is_own_folder = self.folder.is_none() || role == Role::Compiler;
        let is_users_own = self.build.is_none() && role != Role::Compiler;
        let set_up = |command: &mut Command| {
            command.args(&self.arguments).current_dir(folder);
            set_environment(command, is_users_own, is_own_folder.then_some(folder));
        };
        let orders = Orders {
            role,
            limits: self.limits,
            is_confined: is_own_folder && system::can_confine(),
            hidden: self.hidden.clone(),
            fresh_folder: self.folder.is_none().then(|| folder.into()),
        };
        // macOS marks a new pipe close-on-exec in a second step, and a parallel start could inherit
        // it in between.
        static STARTING: Mutex<()> = Mutex::new(());
        let _alone = STARTING.lock().unwrap_or_else(PoisonError::into_inner);
        let (remote, pipes, wait) = system::start(&self.program, set_up, orders)?;
        Ok((Run { remote, wait: Some(wait), fresh_folder }, Channel::new(pipes)))
    }
}

fn without_links(path: &Path) -> Option<PathBuf> {
    let path = path::absolute(path).ok()?;
    path.canonicalize()
        .ok()
        .or_else(|| Some(without_links(path.parent()?)?.join(path.file_name()?)))
}

/// Waits until nothing of a run is left.
pub(super) type Wait = Box<dyn FnOnce() -> anyhow::Result<Report>>;

/// One run of a solution. Dropping it stops the run, and waits until nothing of it is left.
pub struct Run {
    pub remote: Arc<Remote>,
    wait: Option<Wait>,
    fresh_folder: Option<FreshFolder>,
}

impl Run {
    /// Waits for the end of the run, which the wall limit guarantees, and removes its folder.
    pub fn report(mut self) -> anyhow::Result<Report> {
        let mut report = self.wait.take().expect("a run is reported once")()?;
        // Elsewhere a virus scanner may be what holds a file, and run 1 has easier ways to cheat.
        if let Some(Err(error)) = self.fresh_folder.as_ref().map(FreshFolder::remove)
            && system::can_confine()
            && report.ending == Ending::Exited(0)
        {
            report.ending = Ending::error(format!("left files that cannot be removed: {error}"));
        }
        Ok(report)
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.remote.stop();
        self.wait.take().map(|wait| wait());
    }
}
