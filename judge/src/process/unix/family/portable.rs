//! Without adoption of orphans, as on macOS, the family is every process that was once seen to
//! descend from the warden, and the solution's session.

use std::collections::HashSet;

use nix::unistd::{Pid, getsid};
use sysinfo::{Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

use super::Member;
use crate::process::limits::{BYTES_IN_MB, State};

pub struct Family {
    warden: sysinfo::Pid,
    system: System,
    known: HashSet<sysinfo::Pid>,
    /// The solution's session, which has the id of its first process.
    session: Option<Pid>,
}

impl Family {
    pub fn under(warden: Pid) -> Self {
        Self {
            warden: foreign(warden),
            system: System::new(),
            known: HashSet::new(),
            session: None,
        }
    }

    /// Notes the session of the first member. Nothing here can make it die with the warden.
    pub fn guard(&mut self, member: Pid) {
        self.session.get_or_insert(member);
    }

    /// The members that are still running.
    pub fn members(&mut self) -> Vec<Pid> {
        let system = &mut self.system;
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, bare_facts());
        let everyone = system.processes();
        let is_running = |process: &Process| process.status() != ProcessStatus::Zombie;
        self.known.retain(|pid| everyone.get(pid).is_some_and(is_running));
        while let Some(found) = everyone.values().find(|&process| {
            let is_ours = |parent| parent == self.warden || self.known.contains(&parent);
            let is_in = |session| getsid(Some(native(process.pid()))) == Ok(session);
            !self.known.contains(&process.pid())
                && is_running(process)
                && (process.parent().is_some_and(is_ours) || self.session.is_some_and(is_in))
        }) {
            self.known.insert(found.pid());
        }
        self.known.iter().copied().map(native).collect()
    }

    pub fn survey(&mut self) -> Vec<Member> {
        let members: Vec<_> = self.members().into_iter().map(foreign).collect();
        let system = &mut self.system;
        let wanted = bare_facts().with_cpu().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&members), true, wanted);
        let measure = |process: &Process| Member {
            pid: native(process.pid()),
            start: process.start_time(),
            own_seconds: process.accumulated_cpu_time() as f64 / 1e3,
            waited_seconds: 0.0,
            memory_mb: process.memory() as f64 / BYTES_IN_MB,
            // The states of threads cannot be had here, so only their time shows that they are busy.
            is_runnable: false,
            waits_for_disk: false,
        };
        members.iter().filter_map(|&pid| system.process(pid)).map(measure).collect()
    }
}

/// Only whole processes can be asked here.
pub fn this_thread() -> Pid {
    Pid::this()
}

/// What the judge is doing.
pub fn state_of(pid: Pid) -> State {
    // On macOS, `sysinfo` reads this state only when it first meets a process.
    let mut system = System::new();
    let pid = foreign(pid);
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), true, bare_facts());
    match system.process(pid).map(Process::status) {
        Some(ProcessStatus::Stop) => State::Suspended,
        _ => State::Waiting,
    }
}

fn bare_facts() -> ProcessRefreshKind {
    ProcessRefreshKind::nothing().without_tasks()
}

fn native(pid: sysinfo::Pid) -> Pid {
    Pid::from_raw(pid.as_u32() as i32)
}

fn foreign(pid: Pid) -> sysinfo::Pid {
    sysinfo::Pid::from_u32(pid.as_raw() as u32)
}
