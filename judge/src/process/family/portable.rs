//! Without adoption of orphans, as on macOS, the family is the solution's session and every process
//! that was once seen to descend from it.

use std::collections::HashSet;
use std::io;

use nix::unistd::{Pid, getsid};
use sysinfo::{Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

use crate::process::limits::{BYTES_IN_MB, Usage};

pub struct Family {
    system: System,
    known: HashSet<sysinfo::Pid>,
}

impl Family {
    /// Call this before starting the solution.
    pub fn new() -> io::Result<Self> {
        Ok(Self { system: System::new(), known: HashSet::new() })
    }

    /// The members that are still running.
    pub fn members(&mut self, leader: Pid) -> Vec<Pid> {
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, nothing);
        let everyone = self.system.processes();
        let is_running = |process: &Process| process.status() != ProcessStatus::Zombie;
        self.known.retain(|pid| everyone.get(pid).is_some_and(is_running));
        while let Some(found) = everyone.values().find(|&process| {
            !self.known.contains(&process.pid())
                && is_running(process)
                && (process.parent().is_some_and(|parent| self.known.contains(&parent))
                    || getsid(Some(native(process.pid()))) == Ok(leader))
        }) {
            self.known.insert(found.pid());
        }
        self.known.iter().copied().map(native).collect()
    }

    /// What the members use now.
    pub fn usage(&mut self, leader: Pid) -> Usage {
        self.members(leader);
        let members: Vec<_> = self.known.iter().copied().collect();
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        self.system.refresh_processes_specifics(ProcessesToUpdate::Some(&members), true, wanted);
        let mut usage = Usage::default();
        for process in members.iter().filter_map(|&pid| self.system.process(pid)) {
            usage.cpu_seconds += process.accumulated_cpu_time() as f64 / 1e3;
            usage.memory_mb += process.memory() as f64 / BYTES_IN_MB;
        }
        usage
    }
}

fn native(pid: sysinfo::Pid) -> Pid {
    Pid::from_raw(pid.as_u32() as i32)
}
