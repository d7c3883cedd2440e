//! Starting a solution under a warden.

use std::ffi::OsString;
use std::io::Read;
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use anyhow::{Context, anyhow, ensure};
use nix::unistd::{AccessFlags, access};
use tempfile::TempDir;

use super::channel::Channel;
use super::limits::Limits;
use super::warden::{self, Report};

/// A solution's command, ready to be run any number of times, from any thread.
pub struct Launcher {
    own_executable: PathBuf,
    words: Vec<OsString>,
    /// Without one, each run gets a fresh folder.
    folder: Option<PathBuf>,
    limits: Limits,
    controls: Mutex<Vec<Weak<UnixStream>>>,
}

/// One run of a solution. Dropping it stops the run, and waits until nothing of it is left.
pub struct Run {
    warden: Child,
    control: Arc<UnixStream>,
    _fresh_folder: Option<TempDir>,
}

impl Launcher {
    pub fn new(words: &[OsString], folder: Option<&Path>, limits: Limits) -> anyhow::Result<Self> {
        if let Some(folder) = folder {
            ensure!(folder.is_dir(), "--cwd: {} is not a folder", folder.display());
        }
        let anchor = |(place, word)| anchored(word, place == 0, folder);
        Ok(Self {
            own_executable: std::env::current_exe().context("cannot find the judge's own file")?,
            words: words.iter().enumerate().map(anchor).collect(),
            folder: folder.map(Path::to_owned),
            limits,
            controls: Mutex::default(),
        })
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    pub fn start<'a>(&self) -> anyhow::Result<(Run, Channel<'a>)> {
        let mut command = Command::new(&self.own_executable);
        command.arg0(warden::NAME).arg(serde_json::to_string(&self.limits)?).args(&self.words);
        let mut fresh_folder = None;
        command.current_dir(match &self.folder {
            Some(folder) => folder,
            None => {
                let made = TempDir::with_prefix("chomp-run-");
                fresh_folder.insert(made.context("cannot make a working folder")?).path()
            }
        });

        // Held across the spawn, because macOS marks a new pipe close-on-exec in a second step,
        // and a parallel spawn could inherit it in between.
        let mut controls = self.controls();
        let (control, wardens_end) = UnixStream::pair()?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(OwnedFd::from(wardens_end));
        // In its own group, the warden outlives a signal to ours, and can clean up.
        let warden = command.process_group(0).spawn().context("cannot start a warden")?;
        let mut run = Run { warden, control: Arc::new(control), _fresh_folder: fresh_folder };
        controls.retain(|control| control.strong_count() > 0);
        controls.push(Arc::downgrade(&run.control));

        let input = run.warden.stdin.take().expect("stdin is piped");
        let output = run.warden.stdout.take().expect("stdout is piped");
        Ok((run, Channel::new(input.into(), output.into())?))
    }

    /// Stops the runs in progress.
    pub fn stop_all(&self) {
        self.controls().iter().filter_map(Weak::upgrade).for_each(|control| stop(&control));
    }

    fn controls(&self) -> MutexGuard<'_, Vec<Weak<UnixStream>>> {
        self.controls.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Run {
    pub fn stop(&self) {
        stop(&self.control);
    }

    /// Waits for the end of the run, which the wall limit guarantees.
    pub fn report(self) -> anyhow::Result<Report> {
        let mut text = String::new();
        (&*self.control).read_to_string(&mut text)?;
        let report: Result<Report, String> = serde_json::from_str(&text)
            .map_err(|_| anyhow!("the process that watched the solution died. {text}"))?;
        report.map_err(anyhow::Error::msg)
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.stop();
        let _ = self.warden.wait();
    }
}

fn stop(control: &UnixStream) {
    // This fails only if the warden has already finished.
    let _ = control.shutdown(Shutdown::Write);
}

/// Makes a word absolute if it names a path that the solution could not find from its folder.
fn anchored(word: &OsString, is_program: bool, folder: Option<&Path>) -> OsString {
    // A folder or a plain file called `java` must not hide the program of that name.
    let may_be_on_path = is_program && !word.as_encoded_bytes().contains(&b'/');
    let is_executable = |path: &Path| path.is_file() && access(path, AccessFlags::X_OK).is_ok();
    let names_path = |path: &Path| if may_be_on_path { is_executable(path) } else { path.exists() };
    let in_folder = folder.map(|folder| folder.join(word)).filter(|path| names_path(path));
    let path = match in_folder {
        Some(_) if !is_program => return word.clone(),
        Some(path) => path,
        None if names_path(Path::new(word)) => word.into(),
        None => return word.clone(),
    };
    std::path::absolute(path).map_or_else(|_| word.clone(), PathBuf::into_os_string)
}
