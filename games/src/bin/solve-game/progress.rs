//! Keeps the user informed, on stderr, during a long run.

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use chomp_games::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::allocator;

/// What the program takes before it has any input.
const PROGRAM_BYTES: u64 = 4_000_000;
/// At a terminal, work of any size is announced after this long. A pipe never depends on the clock.
const PATIENCE: Duration = Duration::from_secs(2);

/// Work that can take seconds.
#[derive(Clone, Copy)]
pub enum Task {
    Sieve,
    Reading,
    GraphSum,
    PeriodSearch,
}

impl Task {
    /// States the memory once the work proves long, and then draws a bar if stderr is a terminal.
    pub fn show(self) -> impl Fn(Progress) {
        let state = RefCell::new((None, Instant::now()));
        move |progress| {
            let (bar, start) = &mut *state.borrow_mut();
            if progress.done == 0 {
                *start = Instant::now();
            }
            allocator::expect(PROGRAM_BYTES + progress.bytes);
            let keeps_waiting = || {
                progress.done < progress.total
                    && start.elapsed() > PATIENCE
                    && io::stderr().is_terminal()
            };
            if bar.is_none() && (self.is_long(progress) || keeps_waiting()) {
                *bar = Some(self.announce(progress));
            }
            if let Some(bar) = &bar {
                bar.set_position(progress.done);
            }
            // The next run, such as the second graph of a sum, starts its own count.
            bar.take_if(|_| progress.done == progress.total);
        }
    }

    /// Whatever falls short of these sizes takes about a second, as a rule.
    fn is_long(self, Progress { done, total, .. }: Progress) -> bool {
        let from = match self {
            Self::Sieve => 1_000_000_000,
            Self::Reading => 4_000_000,
            Self::GraphSum => 2_000_000,
            // The rules do not tell how long this takes, so it reports only once it proves long.
            Self::PeriodSearch => return (1..total).contains(&done),
        };
        done == 0 && total >= from
    }

    fn announce(self, Progress { total, bytes, .. }: Progress) -> ProgressBar {
        let work = match self {
            Self::Sieve => format!("Sieving {total} positions"),
            Self::Reading => format!("Reading {total} edges"),
            Self::GraphSum => format!("Solving {total} pairs of vertices"),
            Self::PeriodSearch => format!("Computing the values of heaps up to at most {total}"),
        };
        let megabytes = (PROGRAM_BYTES + bytes).div_ceil(1_000_000);
        // The answer is still wanted when nobody reads stderr.
        let _ = writeln!(io::stderr(), "{work}, in about {megabytes} MB of memory.");
        // No time left is guessed, since the units of work differ too much in cost.
        let style = ProgressStyle::with_template("{wide_bar} {percent}% after {elapsed}")
            .expect("the template is well formed");
        ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear)
    }
}
