//! Keeping a run from leaving anything for the next one, on Linux and without privileges.
//!
//! Landlock rules on the names and contents of files. A filter of system calls rules on what
//! Landlock does not see: the modes and times of files, and objects that live in the kernel.

mod calls;
mod files;

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::LazyLock;

use landlock::AccessFs;

use crate::process::launcher::{Orders, Role};

pub fn can_confine() -> bool {
    static HAS_LANDLOCK: LazyLock<bool> = LazyLock::new(|| files::rules_on(AccessFs::WriteFile));
    *HAS_LANDLOCK
}

/// Confines the command, once it starts, to our working folder. Only a warden may call this.
pub fn confine(command: &mut Command, orders: &Orders) -> anyhow::Result<()> {
    let own_words = [command.get_program()].into_iter().chain(command.get_args());
    let mut rules = Some(files::rules(&orders.hidden, own_words)?);
    // A linker has to mark its output executable, and a compiler runs none of the solution's code.
    let filter = (orders.role != Role::Compiler)
        .then(|| calls::Filter::new(files::rules_on(AccessFs::Truncate)));
    let enter = move || {
        if let Some(rules) = rules.take() {
            rules.restrict_self().map_err(|_| io::Error::last_os_error())?;
        }
        filter.as_ref().map_or(Ok(()), calls::Filter::install)
    };
    // SAFETY: a warden has one thread, so no lock can be held when it forks.
    unsafe { command.pre_exec(enter) };
    Ok(())
}
