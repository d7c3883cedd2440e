//! Keeping a run from leaving anything for the next one, on Linux and without privileges.
//!
//! Landlock rules on the names and contents of files. A filter of system calls rules on what
//! Landlock does not see: the modes and times of files, and objects that live in the kernel.

mod calls;
mod listener;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, LazyLock, Mutex, mpsc};
use std::{env, fs, io, thread};

use landlock::{
    ABI, AccessFs, CompatLevel, Compatible, PathFd, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, Scope, path_beneath_rules,
};
use nix::sys::resource::{Resource, getrlimit};

use crate::process::launcher::{Orders, Role};

pub fn can_confine() -> bool {
    static HAS_LANDLOCK: LazyLock<bool> = LazyLock::new(|| rules_on(AccessFs::WriteFile));
    *HAS_LANDLOCK
}

/// The last file outside its folder that the run tried to write.
type RefusedWrite = Arc<Mutex<Option<String>>>;

/// Lets the command, once it starts, write in our working folder and to /dev/null, and read all but
/// what is hidden. A file that is one of its own words can always be read. An older kernel enforces
/// the part that it knows. Only a warden may call this, since it lasts as long as the process.
pub fn confine(command: &mut Command, orders: &Orders) -> anyhow::Result<RefusedWrite> {
    let own_words = [command.get_program()].into_iter().chain(command.get_args());
    let own_files = own_words.map(PathBuf::from).filter(|word| word.is_file());
    let readable: Vec<_> = own_files.chain(all_but(&orders.hidden)).collect();
    // On 9p, which is how WSL 2 shows Windows' drives, a rule holds only while its file is open
    // (landlock-lsm/linux, issue 45). The warden needs the rest of its descriptors for watching.
    let most_held = getrlimit(Resource::RLIMIT_NOFILE)?.0 / 3;
    readable.iter().take(most_held as usize).flat_map(PathFd::new).for_each(std::mem::forget);

    let all = AccessFs::from_write(ABI::V3) | AccessFs::ReadFile;
    // Root could otherwise make a device of its own, and write through that.
    let in_own_folder = all & !(AccessFs::MakeBlock | AccessFs::MakeChar);
    let rules = Ruleset::default()
        .handle_access(all)?
        .scope(Scope::Signal | Scope::AbstractUnixSocket)?
        .create()?
        .add_rules(path_beneath_rules([".", "/dev/null"], in_own_folder))?
        .add_rules(path_beneath_rules(&readable, AccessFs::ReadFile))?;
    let mut rules = Some(rules);
    let enter = move || match rules.take().map(RulesetCreated::restrict_self) {
        Some(Err(_)) => Err(io::Error::last_os_error()),
        _ => Ok(()),
    };
    // SAFETY: the rules are ready, so the hook makes only system calls.
    unsafe { command.pre_exec(enter) };

    // A compiler runs none of the solution's code.
    if orders.role == Role::Compiler { Ok(Arc::default()) } else { filter_calls() }
}

/// For this thread, and so for the solution that it starts.
fn filter_calls() -> anyhow::Result<RefusedWrite> {
    let (folder, (sender, receiver)) = (env::current_dir()?, mpsc::channel());
    let refused_write = RefusedWrite::default();
    let noted = Arc::clone(&refused_write);
    // Started first, so that the filter does not hold for it.
    thread::Builder::new()
        .spawn(move || receiver.recv().map(|calls| listener::serve(&calls, &folder, &noted)))?;
    if let Some(calls) = calls::install_filter(rules_on(AccessFs::Truncate))? {
        sender.send(calls)?;
    }
    Ok(refused_write)
}

/// Whether this kernel's Landlock can refuse such access.
fn rules_on(access: AccessFs) -> bool {
    let rules = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    rules.handle_access(access).and_then(Ruleset::create).is_ok()
}

/// Landlock can only allow, so a path is hidden by allowing all that branches off the way to it.
/// The deepest come first, since those are the user's own files.
fn all_but(hidden: &[OsString]) -> Vec<PathBuf> {
    if hidden.is_empty() {
        return vec!["/".into()];
    }
    let hidden: HashSet<_> = hidden.iter().map(Path::new).collect();
    let on_the_way: HashSet<_> = hidden.iter().flat_map(|path| path.ancestors()).collect();
    let is_open = |folder: &&&Path| !folder.ancestors().any(|it| hidden.contains(it));
    let entries = on_the_way.iter().filter(is_open).flat_map(fs::read_dir).flatten().flatten();
    // A rule on a link would be one on its target, which may be hidden.
    let entries = entries.filter(|entry| entry.file_type().is_ok_and(|it| !it.is_symlink()));
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| !on_the_way.contains(&**path));
    paths.sort_by_cached_key(|path| Reverse(path.components().count()));
    paths
}
