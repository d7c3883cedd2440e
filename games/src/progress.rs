/// How far a solver or a reader has come.
///
/// Whatever can take seconds has a parameter `progress`, for which `|_| {}` will do. It is called
/// once before the large allocations, at most a thousand times on the way, and once at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The work done: 0 in the first report, and `total` in the last, even if less was needed.
    pub done: u64,
    /// The most work that there can be, in a unit that the function names.
    pub total: u64,
    /// About how much memory all of it needs.
    pub bytes: u64,
}

const MAX_REPORTS: u64 = 1000;

/// Passes on a few of a loop's counts as [`Progress`].
pub(crate) struct Meter<F> {
    last: Progress,
    interval: u64,
    report: F,
}

impl<F: FnMut(Progress)> Meter<F> {
    pub fn start(total: u64, bytes: u64, mut report: F) -> Self {
        let last = Progress { done: 0, total, bytes };
        report(last);
        Self { last, interval: total / MAX_REPORTS + 1, report }
    }

    pub fn reach(&mut self, done: u64) {
        if done >= self.last.done + self.interval {
            self.last.done = done;
            (self.report)(self.last);
        }
    }

    /// The same, for a share of the total from 0 to 1.
    pub fn reach_share(&mut self, share: f64) {
        self.reach((share * self.last.total as f64) as u64);
    }

    pub fn finish(mut self) {
        (self.report)(Progress { done: self.last.total, ..self.last });
    }
}
