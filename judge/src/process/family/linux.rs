//! On Linux this process adopts all orphans, so the family is exactly its descendants in `/proc`.

use std::path::Path;
use std::{fs, io};

use nix::unistd::{Pid, SysconfVar, sysconf};

use crate::process::limits::{BYTES_IN_MB, Usage};

pub struct Family {
    ticks_in_second: f64,
    bytes_in_page: f64,
    /// Kernels may be built without lists of children; then every process has to be asked.
    lists_children: bool,
}

impl Family {
    /// Call this before starting the solution.
    pub fn new() -> io::Result<Self> {
        nix::sys::prctl::set_child_subreaper(true)?;
        let setting = |name| sysconf(name)?.ok_or(io::Error::from(io::ErrorKind::Unsupported));
        Ok(Self {
            ticks_in_second: setting(SysconfVar::CLK_TCK)? as f64,
            bytes_in_page: setting(SysconfVar::PAGE_SIZE)? as f64,
            lists_children: Path::new("/proc/thread-self/children").exists(),
        })
    }

    /// The members that have not been waited for, parents first.
    pub fn members(&mut self, _leader: Pid) -> Vec<Pid> {
        let parents = (!self.lists_children).then(|| {
            let everyone = numbered_entries("/proc");
            everyone.filter_map(|pid| Some((pid, Stat::of(pid)?.parent))).collect::<Vec<_>>()
        });
        let children = |parent| match &parents {
            Some(all) => all.iter().filter(|pair| pair.1 == parent).map(|pair| pair.0).collect(),
            None => listed_children(parent),
        };
        let mut members: Vec<Pid> = children(Pid::this());
        let mut visited = 0;
        while let Some(&member) = members.get(visited) {
            members.extend(children(member));
            visited += 1;
        }
        members
    }

    /// What the members use now. Their time includes that of the children they have waited for.
    pub fn usage(&mut self, leader: Pid) -> Usage {
        let members = self.members(leader);
        let mut usage = Usage::default();
        for &member in &members {
            let Some(stat) = Stat::of(member) else { continue };
            // Forked processes share pages, which must count once. Asking for shares is slower.
            let share = (members.len() > 1).then(|| proportional_bytes(member)).flatten();
            usage.memory_mb += share.unwrap_or(stat.pages * self.bytes_in_page) / BYTES_IN_MB;
            usage.cpu_seconds += stat.ticks / self.ticks_in_second;
        }
        usage
    }
}

fn numbered_entries(folder: &str) -> impl Iterator<Item = Pid> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).map(Pid::from_raw)
}

fn listed_children(parent: Pid) -> Vec<Pid> {
    let lists: String = numbered_entries(&format!("/proc/{parent}/task"))
        .filter_map(|task| fs::read_to_string(format!("/proc/{parent}/task/{task}/children")).ok())
        .collect();
    lists.split_whitespace().filter_map(|pid| pid.parse().ok()).map(Pid::from_raw).collect()
}

fn proportional_bytes(pid: Pid) -> Option<f64> {
    let text = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
    let kilobytes: f64 = text.split_once("\nPss:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes * 1024.0)
}

/// Part of `/proc/PID/stat`.
struct Stat {
    parent: Pid,
    ticks: f64,
    pages: f64,
}

impl Stat {
    fn of(pid: Pid) -> Option<Self> {
        let bytes = fs::read(format!("/proc/{pid}/stat")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        // The second field is the name, in brackets, and may contain anything.
        let fields: Vec<_> = text.rsplit_once(')')?.1.split_whitespace().collect();
        // Numbered as in proc_pid_stat(5).
        let field = |number: usize| fields.get(number - 3)?.parse::<f64>().ok();
        Some(Self {
            parent: Pid::from_raw(field(4)? as i32),
            ticks: (14..=17).map(field).sum::<Option<f64>>()?,
            pages: field(24)?,
        })
    }
}
