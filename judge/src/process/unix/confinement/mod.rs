//! Keeping a run from leaving anything for the next one, on Linux and without privileges.
//!
//! Landlock rules on the names and contents of files. A filter of system calls rules on what
//! Landlock does not see: the modes and times of files, and objects that live in the kernel.

mod calls;
mod files;
mod modes;

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::{LazyLock, mpsc};
use std::{env, io, thread};

use landlock::{AccessFs, RulesetCreated};

use crate::process::launcher::{Orders, Role};

pub fn can_confine() -> bool {
    static HAS_LANDLOCK: LazyLock<bool> = LazyLock::new(|| files::rules_on(AccessFs::WriteFile));
    *HAS_LANDLOCK
}

/// Confines the command, once it starts, to our working folder. Only a warden may call this.
pub fn confine(command: &mut Command, orders: &Orders) -> anyhow::Result<()> {
    let own_words = [command.get_program()].into_iter().chain(command.get_args());
    let mut rules = Some(files::rules(&orders.hidden, own_words)?);
    let enter = move || match rules.take().map(RulesetCreated::restrict_self) {
        Some(Err(_)) => Err(io::Error::last_os_error()),
        _ => Ok(()),
    };
    // SAFETY: the rules are ready, so the hook makes only system calls.
    unsafe { command.pre_exec(enter) };
    // A compiler runs none of the solution's code.
    if orders.role != Role::Compiler {
        filter_calls()?;
    }
    Ok(())
}

/// For this thread, and so for the solution that it starts.
fn filter_calls() -> io::Result<()> {
    let (folder, (sender, receiver)) = (env::current_dir()?, mpsc::channel());
    // Started first, so that the filter does not hold for it.
    thread::Builder::new()
        .spawn(move || receiver.recv().map(|listener| modes::serve(&listener, &folder)))?;
    let listener = calls::install_filter(files::rules_on(AccessFs::Truncate))?;
    if let Some(listener) = listener {
        sender.send(listener).map_err(io::Error::other)?;
    }
    Ok(())
}
