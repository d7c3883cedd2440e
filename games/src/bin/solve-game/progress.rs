//! Keeps the user informed, on stderr, during a long run of the Chomp sieve.

use std::io::{self, Write};

use chomp_games::games::chomp::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Smaller boards take about a second at most.
const LONG_RUN_POSITIONS: u64 = 1_000_000_000;

/// States the memory at the start of a long run, then draws a bar if stderr is a terminal.
pub fn show() -> impl FnMut(Progress) {
    let mut bar = None;
    move |progress| {
        if progress.total >= LONG_RUN_POSITIONS {
            bar.get_or_insert_with(|| start(progress)).set_position(progress.done);
        }
    }
}

fn start(Progress { total, bytes, .. }: Progress) -> ProgressBar {
    let megabytes = bytes.div_ceil(1_000_000);
    // The answer is still wanted when nobody reads stderr.
    let _ = writeln!(io::stderr(), "Sieving {total} positions in {megabytes} MB of memory.");
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")
        .expect("the template is well formed");
    ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear)
}
