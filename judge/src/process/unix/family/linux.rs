//! A solution's processes. On Linux the warden adopts all orphans, so they are exactly its
//! descendants in `/proc`.

use std::collections::HashMap;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::Path;
use std::sync::LazyLock;
use std::{fs, io};

use nix::errno::Errno;
use nix::libc::{F_SETFL, F_SETOWN, O_ASYNC, SIGKILL, SYS_kcmp, c_int, c_long, fcntl, syscall};
use nix::sys::signal::killpg;
use nix::unistd::{Pid, SysconfVar, getpgid, sysconf};
use procfs_core::FromRead;
use procfs_core::process::{SmapsRollup, Stat};

use super::{MOST_MEMBERS, Member};
use crate::process::limits::{BYTES_IN_MB, State};

static TICKS_IN_SECOND: LazyLock<u64> = LazyLock::new(|| setting(SysconfVar::CLK_TCK));
static BYTES_IN_PAGE: LazyLock<u64> = LazyLock::new(|| setting(SysconfVar::PAGE_SIZE));
/// Kernels may be built without lists of children; then every process has to be asked.
static LISTS_CHILDREN: LazyLock<bool> =
    LazyLock::new(|| Path::new("/proc/thread-self/children").exists());

pub struct Family {
    warden: Pid,
    /// By the id of the group.
    kill_switches: HashMap<Pid, [OwnedFd; 2]>,
}

impl Family {
    pub fn under(warden: Pid) -> Self {
        Self { warden, kill_switches: HashMap::new() }
    }

    /// Sees to it that this member and the rest of its group die with the warden.
    pub fn guard(&mut self, member: Pid) {
        if let Ok(group) = getpgid(Some(member))
            && !self.kill_switches.contains_key(&group)
            && let Ok(switch) = kill_switch(group)
        {
            self.kill_switches.retain(|&group, _| killpg(group, None).is_ok());
            self.kill_switches.insert(group, switch);
        }
    }

    /// The members that have not been waited for, parents first. Past [`MOST_MEMBERS`] the search
    /// ends, since they may be multiplying faster than they are found.
    pub fn members(&mut self) -> Vec<Pid> {
        let everyone: Option<Vec<Stat>> =
            (!*LISTS_CHILDREN).then(|| numbered_entries("/proc").filter_map(stat_of).collect());
        let children = |parent: i32| -> Vec<i32> {
            match &everyone {
                Some(all) => all.iter().filter(|it| it.ppid == parent).map(|it| it.pid).collect(),
                None => listed_children(parent),
            }
        };
        let mut members = children(self.warden.as_raw());
        let mut visited = 0;
        while let Some(&member) = members.get(visited).filter(|_| members.len() <= MOST_MEMBERS) {
            members.extend(children(member));
            visited += 1;
        }
        members.into_iter().map(Pid::from_raw).collect()
    }

    pub fn survey(&mut self) -> Vec<Member> {
        let members = self.members();
        let shares_pages = (2..=MOST_MEMBERS).contains(&members.len());
        members.into_iter().filter_map(|pid| measure(pid, shares_pages)).collect()
    }
}

/// A pipe whose closing kills a group of processes, even if the warden's SIGKILL is what closes it.
///
/// `PR_SET_PDEATHSIG` would reach only the first process. But when one end of a pipe closes, Linux
/// sends a signal of our choice to the owner of the other, and that may be a group (see `F_SETOWN`
/// and `F_SETSIG` in fcntl(2)). The warden holds both ends, so whichever closes first fires the other.
fn kill_switch(group: Pid) -> io::Result<[OwnedFd; 2]> {
    /// From `asm-generic/fcntl.h`; the `libc` crate lacks it.
    const F_SETSIG: c_int = 10;
    let (reader, writer) = io::pipe()?;
    let ends: [OwnedFd; 2] = [reader.into(), writer.into()];
    let settings = [(F_SETOWN, -group.as_raw()), (F_SETSIG, SIGKILL), (F_SETFL, O_ASYNC)];
    for end in &ends {
        for (command, value) in settings {
            // SAFETY: the descriptor is open, and each of these commands takes an integer.
            Errno::result(unsafe { fcntl(end.as_raw_fd(), command, value) })?;
        }
    }
    Ok(ends)
}

pub fn this_thread() -> Pid {
    nix::unistd::gettid()
}

/// What one of the judge's threads is doing.
pub fn state_of(thread: Pid) -> State {
    match stat_of(thread.as_raw()).map(|stat| stat.state) {
        Some('T') => State::Suspended,
        Some('R') => State::Runnable,
        _ => State::Waiting,
    }
}

fn setting(name: SysconfVar) -> u64 {
    sysconf(name).ok().flatten().expect("Linux has this setting") as u64
}

/// A thread's id will do too.
fn stat_of(id: i32) -> Option<Stat> {
    Stat::from_file(format!("/proc/{id}/stat")).ok()
}

fn numbered_entries(folder: &str) -> impl Iterator<Item = i32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

fn threads_of(pid: i32) -> impl Iterator<Item = i32> {
    numbered_entries(&format!("/proc/{pid}/task"))
}

fn listed_children(parent: i32) -> Vec<i32> {
    let lists: String = threads_of(parent)
        .filter_map(|task| fs::read_to_string(format!("/proc/{parent}/task/{task}/children")).ok())
        .collect();
    lists.split_whitespace().filter_map(|pid| pid.parse().ok()).collect()
}

fn measure(pid: Pid, shares_pages: bool) -> Option<Member> {
    let whole = stat_of(pid.as_raw())?;
    let threads: Vec<_> = match whole.num_threads {
        1 => vec![whole.clone()],
        _ => threads_of(whole.pid)
            .flat_map(|id| Stat::from_file(format!("/proc/{pid}/task/{id}/stat")))
            .collect(),
    };
    // Once the main thread has ended, only the others show the memory.
    let living = threads.iter().find(|thread| thread.rss > 0).unwrap_or(&whole);
    let bytes = if shares_pages { own_share(living) } else { living.rss * *BYTES_IN_PAGE };
    let seconds = |ticks: f64| ticks / *TICKS_IN_SECOND as f64;
    Some(Member {
        pid,
        start: whole.starttime,
        own_seconds: seconds((whole.utime + whole.stime) as f64),
        waited_seconds: seconds((whole.cutime + whole.cstime) as f64),
        memory_mb: bytes as f64 / BYTES_IN_MB,
        is_runnable: threads.iter().any(|thread| thread.state == 'R'),
        waits_for_disk: threads.iter().any(|thread| thread.state == 'D'),
    })
}

/// The bytes of a process, with pages that others use too divided among them. This is slow.
fn own_share(stat: &Stat) -> u64 {
    if borrows_parents_memory(stat) {
        return 0;
    }
    let totals = SmapsRollup::from_file(format!("/proc/{}/smaps_rollup", stat.pid)).ok();
    let share =
        totals.and_then(|it| it.memory_map_rollup.0.first()?.extension.map.get("Pss").copied());
    // Read anew, since the usual cause of a failure is that the process has just ended.
    share.unwrap_or_else(|| stat_of(stat.pid).map_or(0, |stat| stat.rss * *BYTES_IN_PAGE))
}

/// Between `vfork` and `exec`, a child reports all its parent's memory as its own.
fn borrows_parents_memory(stat: &Stat) -> bool {
    const KCMP_VM: c_long = 1;
    let [child, parent] = [stat.pid, stat.ppid].map(c_long::from);
    // SAFETY: this kind of comparison takes only numbers.
    match unsafe { syscall(SYS_kcmp, child, parent, KCMP_VM, 0 as c_long, 0 as c_long) } {
        // Containers often forbid the call. Equal sizes, to the page, are then the best sign.
        -1 => stat_of(stat.ppid)
            .is_some_and(|parent| (parent.rss, parent.startstack) == (stat.rss, stat.startstack)),
        order => order == 0,
    }
}
