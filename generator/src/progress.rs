//! Progress bars. They draw on stderr, and only if that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub fn bar(label: &'static str, length: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{prefix:>10} {wide_bar} {percent:>3}% {eta:>4} {msg}");
    ProgressBar::new(length as u64)
        .with_style(style.expect("the template is valid"))
        .with_prefix(label)
        .with_finish(ProgressFinish::AndClear)
}
