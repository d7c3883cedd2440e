//! Sharing the cores among tests.
//!
//! A run that only waits, as after a forgotten flush, needs no core, so another test starts in its
//! place. If it wakes again, the youngest test is called off, and its run is played anew later. So
//! no more than `jobs` runs compute at once, and no verdict depends on who waited.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak, mpsc};
use std::thread;
use std::time::Instant;

use anyhow::ensure;

use crate::process::channel::Channel;
use crate::process::launcher::{Launcher, Role, Run};
use crate::process::limits::BUSY_SHARE;
use crate::process::{POLL_PERIOD, Remote, interrupt};

/// A run is waiting once it has been quiet for this share of the wall limit. Ten that wait for ever
/// have then all begun well before the first one ends.
const QUIET_SHARE: f64 = 1.0 / 25.0;
/// Once one run waits, the next is likely to as well, so this share of that time is enough.
const HASTY_SHARE: f64 = 0.25;
/// Systems count CPU time in steps of up to 16 ms, so one step proves nothing.
const LEAST_BUSY_SECONDS: f64 = 0.02;
/// How many runs may wait beside the `jobs`.
const MOST_WAITING: usize = 16;

/// Where one test's runs take place.
#[derive(Default)]
pub struct Seat {
    run: Mutex<Weak<Remote>>,
    /// Grows whenever a run starts or prints.
    events: Arc<AtomicU64>,
    is_called_off: AtomicBool,
}

impl Seat {
    pub fn start<'a>(&self, launcher: &Launcher, role: Role) -> anyhow::Result<(Run, Channel<'a>)> {
        self.events.fetch_add(1, Ordering::SeqCst);
        let (run, mut channel) = launcher.start(role)?;
        channel.inbox.reads = Arc::clone(&self.events);
        *self.run.lock().unwrap_or_else(PoisonError::into_inner) = Arc::downgrade(&run.remote);
        // Only now, so that a call that found no run to stop is not missed.
        self.check()?;
        Ok((run, channel))
    }

    /// Fails if a run here may have been stopped from outside, and so says nothing of the solution.
    pub fn check(&self) -> anyhow::Result<()> {
        interrupt::check()?;
        ensure!(!self.is_called_off(), "called off");
        Ok(())
    }

    fn is_called_off(&self) -> bool {
        self.is_called_off.load(Ordering::SeqCst)
    }

    fn call_off(&self) {
        self.is_called_off.store(true, Ordering::SeqCst);
        self.remote().inspect(|run| run.stop());
    }

    fn remote(&self) -> Option<Arc<Remote>> {
        self.run.lock().unwrap_or_else(PoisonError::into_inner).upgrade()
    }
}

/// A seat that is taken, and what has been seen of it. The default is a run that has just begun.
#[derive(Default)]
struct Watch {
    seat: Arc<Seat>,
    is_waiting: bool,
    memory_mb: f64,
    events: u64,
    /// When the present quiet spell began, and the run's CPU time then.
    quiet_since: Option<(Instant, f64)>,
}

impl Watch {
    fn look(&mut self, mut quiet_seconds: f64, is_any_waiting: bool) {
        if is_any_waiting && !self.is_waiting {
            quiet_seconds *= HASTY_SHARE;
        }
        let events = self.seat.events.load(Ordering::SeqCst);
        if std::mem::replace(&mut self.events, events) != events {
            (self.is_waiting, self.quiet_since) = (false, None);
            return;
        }
        let Some(Ok(seen)) = self.seat.remote().map(|run| run.activity()) else { return };
        self.memory_mb = seen.usage.memory_mb;
        let now = (Instant::now(), seen.usage.cpu_seconds);
        let (since, cpu_then) = *self.quiet_since.get_or_insert(now);
        // Java's own threads never quite rest.
        if seen.usage.cpu_seconds - cpu_then > LEAST_BUSY_SECONDS.max(BUSY_SHARE * quiet_seconds) {
            (self.is_waiting, self.quiet_since) = (false, Some(now));
        } else if since.elapsed().as_secs_f64() >= quiet_seconds && !seen.is_runnable {
            (self.is_waiting, self.quiet_since) = (true, Some(now));
        }
    }
}

pub struct Cores {
    jobs: usize,
    most_waiting: usize,
    /// What the runs beyond the `jobs` may hold together.
    spare_mb: f64,
    quiet_seconds: f64,
}

impl Cores {
    pub fn new(launcher: &Launcher, jobs: usize) -> Self {
        // Runs that share a folder may rely on being alone in it.
        let must_be_alone = jobs == 1 && launcher.folder.is_some();
        Self {
            jobs,
            most_waiting: if must_be_alone { 0 } else { MOST_WAITING },
            spare_mb: launcher.limits.memory_mb,
            quiet_seconds: QUIET_SHARE * launcher.limits.wall_seconds,
        }
    }

    /// Begins the `work` on each task in their order, and gives each to `done` as it ends. Work that
    /// fails [`Seat::check`] must leave its task fit for another try. After an error or Ctrl-C
    /// nothing more is begun.
    pub fn share<T: Send>(
        &self,
        tasks: Vec<T>,
        work: impl Fn(&mut T, &Seat) -> anyhow::Result<()> + Sync,
        mut done: impl FnMut(T) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut queue: BTreeMap<_, _> = tasks.into_iter().enumerate().collect();
        let mut playing = BTreeMap::<usize, Watch>::new();
        let mut outcome = Ok(());
        let (sender, receiver) = mpsc::channel();
        thread::scope(|scope| {
            loop {
                if interrupt::check().is_err() {
                    playing.values().for_each(|watch| watch.seat.call_off());
                }
                if interrupt::check().is_err() || outcome.is_err() {
                    queue.clear();
                }
                if playing.len() + queue.len() > self.jobs {
                    self.thin_out(&mut playing);
                }
                while self.has_room(&playing)
                    && let Some((place, mut task)) = queue.pop_first()
                {
                    let seat = Arc::clone(&playing.entry(place).or_default().seat);
                    let (work, sender) = (&work, sender.clone());
                    scope.spawn(move || {
                        let worked =
                            panic::catch_unwind(AssertUnwindSafe(|| work(&mut task, &seat)));
                        let _ = sender.send((place, task, worked));
                    });
                }
                if playing.is_empty() {
                    return;
                }
                let Ok((place, task, worked)) = receiver.recv_timeout(POLL_PERIOD) else {
                    continue;
                };
                let seat = playing.remove(&place).expect("every task at work has a seat").seat;
                let handled = match worked.unwrap_or_else(|cause| panic::resume_unwind(cause)) {
                    Ok(()) => done(task),
                    Err(_) if seat.check().is_err() => {
                        queue.insert(place, task);
                        Ok(())
                    }
                    Err(error) => Err(error),
                };
                if outcome.is_ok() {
                    outcome = handled;
                }
            }
        });
        outcome
    }

    fn has_room(&self, playing: &BTreeMap<usize, Watch>) -> bool {
        self.one_too_many(&Vec::from_iter(playing.values().chain([&Watch::default()]))).is_none()
    }

    /// Looks at every run, and calls off those for which there is no longer room.
    fn thin_out(&self, playing: &mut BTreeMap<usize, Watch>) {
        let is_any_waiting = playing.values().any(|watch| watch.is_waiting);
        playing.values_mut().for_each(|watch| watch.look(self.quiet_seconds, is_any_waiting));
        let mut staying: Vec<_> = playing.values().filter(|it| !it.seat.is_called_off()).collect();
        while let Some(place) = self.one_too_many(&staying) {
            staying.remove(place).seat.call_off();
        }
    }

    /// The place of a run that must go. The first `jobs` never do, so the tests always get on.
    fn one_too_many(&self, runs: &[&Watch]) -> Option<usize> {
        if runs.iter().filter(|run| !run.is_waiting).count() > self.jobs {
            return runs.iter().rposition(|run| !run.is_waiting);
        }
        let extra = runs.len().saturating_sub(self.jobs);
        let held_mb: f64 = runs[..extra].iter().map(|run| run.memory_mb).sum();
        (extra > self.most_waiting || held_mb > self.spare_mb).then(|| runs.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_runs_take_no_core_but_their_memory_and_number_are_bounded() {
        let cores = Cores { jobs: 2, most_waiting: 3, spare_mb: 100.0, quiet_seconds: 1.0 };
        let run = |is_waiting, memory_mb| Watch { is_waiting, memory_mb, ..Watch::default() };
        let (busy, [small, half, over_half]) =
            (&run(false, 100.0), &[1.0, 50.0, 51.0].map(|mb| run(true, mb)));
        for (runs, too_many) in [
            (&[busy, busy][..], None),
            (&[half, half, busy, busy], None),
            (&[half, over_half, busy, busy], Some(3)),
            (&[busy, busy, busy, small], Some(2)),
            (&[small; 5], None),
            (&[small; 6], Some(5)),
        ] {
            assert_eq!(cores.one_too_many(runs), too_many);
        }
    }
}
