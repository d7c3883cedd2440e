//! Keeps the user informed, on stderr, during a long run of the Chomp sieve.

use std::io::{self, Write};

use chomp_games::games::chomp::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Smaller boards take about a second at most.
const LONG_RUN_POSITIONS: u64 = 1_000_000_000;

/// States the memory at the start of a long run. Then draws a bar on a terminal, and elsewhere
/// writes a line for each tenth of the work.
pub fn show() -> impl FnMut(Progress) {
    let mut bar = None;
    move |progress| {
        if progress.total < LONG_RUN_POSITIONS {
            return;
        }
        let bar = bar.get_or_insert_with(|| start(progress));
        let tenths = |done: u64| 10 * done / progress.total;
        if bar.is_hidden() && tenths(progress.done) > tenths(bar.position()) {
            note(&format!("{}% done.", 10 * tenths(progress.done)));
        }
        bar.set_position(progress.done);
    }
}

fn start(Progress { total, bytes, .. }: Progress) -> ProgressBar {
    note(&format!("Sieving {total} positions in {} MB of memory.", bytes.div_ceil(1_000_000)));
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")
        .expect("the template is well formed");
    ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear)
}

fn note(line: &str) {
    // The answer is still wanted when nobody reads stderr.
    let _ = writeln!(io::stderr(), "{line}");
}
