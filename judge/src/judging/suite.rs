//! Several tests, side by side.

use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};

use super::test::{self, Setup, TestResult};
use crate::process::channel::GLANCE;
use crate::process::interrupt;
use crate::process::launcher::Launcher;

pub struct Suite<'a> {
    pub setup: &'a Setup,
    pub launcher: &'a Launcher,
    pub tests: u32,
    pub jobs: usize,
    pub out: Option<&'a Path>,
}

impl Suite<'_> {
    /// The results, in the order of the tests. `on_result` hears of each as it comes.
    pub fn judge(&self, mut on_result: impl FnMut(&TestResult)) -> anyhow::Result<Vec<TestResult>> {
        let next_number = &AtomicU32::new(1);
        let mut results = Vec::new();
        std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for sender in vec![sender; self.jobs] {
                scope.spawn(move || {
                    loop {
                        let number = next_number.fetch_add(1, Ordering::Relaxed);
                        if number > self.tests {
                            return;
                        }
                        let result = test::judge(self.setup, self.launcher, number, self.out);
                        let failed = result.is_err();
                        if sender.send((number, result)).is_err() || failed {
                            return;
                        }
                    }
                });
            }
            loop {
                match receiver.recv_timeout(GLANCE) {
                    Ok((number, result)) => {
                        match &result {
                            Ok(result) => on_result(result),
                            // The judge itself cannot go on, so no further test is begun.
                            Err(_) => next_number.store(self.tests + 1, Ordering::Relaxed),
                        }
                        results.push((number, result));
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
                if interrupt::check().is_err() {
                    self.launcher.stop_all();
                }
            }
        });
        results.sort_by_key(|&(number, _)| number);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
