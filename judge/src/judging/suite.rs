//! Several tests, side by side.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};

use super::test::{self, Played, Setup, TestResult};
use crate::process::launcher::Launcher;
use crate::process::{POLL_PERIOD, interrupt};

pub struct Suite<'a> {
    pub setup: &'a Setup,
    pub launcher: &'a Launcher,
    pub numbers: RangeInclusive<u32>,
    pub jobs: usize,
}

pub struct Judged {
    /// In order. After Ctrl-C or an error they are those that finished.
    pub tests: Vec<TestResult>,
    /// Why the judge could not go on. The solution is not to blame.
    pub error: Option<anyhow::Error>,
}

impl Suite<'_> {
    /// `on_test` gets each test as it finishes, and is the only chance to save its files.
    pub fn judge(&self, mut on_test: impl FnMut(&mut Played) -> anyhow::Result<()>) -> Judged {
        let next_number = &AtomicU32::new(*self.numbers.start());
        let last_number = *self.numbers.end();
        let mut judged = Judged { tests: Vec::new(), error: None };
        std::thread::scope(|scope| {
            // Without room, so that finished tests cannot pile up before a slow disk.
            let (sender, receiver) = mpsc::sync_channel(0);
            for sender in vec![sender; self.jobs] {
                scope.spawn(move || {
                    loop {
                        let number = next_number.fetch_add(1, Ordering::Relaxed);
                        if number > last_number {
                            return;
                        }
                        let played = test::play(self.setup, self.launcher, number);
                        let failed = played.is_err();
                        if sender.send(played).is_err() || failed {
                            return;
                        }
                    }
                });
            }
            loop {
                let error = match receiver.recv_timeout(POLL_PERIOD) {
                    Ok(Ok(mut played)) => {
                        let handled = on_test(&mut played);
                        judged.tests.push(played.result);
                        handled.err()
                    }
                    Ok(Err(error)) => interrupt::check().is_ok().then_some(error),
                    Err(RecvTimeoutError::Timeout) => None,
                    Err(RecvTimeoutError::Disconnected) => return,
                };
                if let Some(error) = error {
                    // No further test is begun.
                    next_number.store(last_number + 1, Ordering::Relaxed);
                    judged.error.get_or_insert(error);
                }
                if interrupt::check().is_err() {
                    self.launcher.stop_all();
                }
            }
        });
        judged.tests.sort_by_key(|test| test.number);
        judged
    }
}
