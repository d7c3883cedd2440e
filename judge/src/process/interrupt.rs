//! Ctrl-C and SIGTERM: noted when they come, obeyed after cleaning up.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};

/// The signal that came, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on the signals only make [`check`] fail.
pub fn defer() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)?;
    }
    Ok(())
}

pub fn check() -> io::Result<()> {
    match SIGNAL.load(Ordering::Relaxed) {
        0 => Ok(()),
        _ => Err(io::Error::other("interrupted")),
    }
}

/// Dies of the deferred signal, if one came, so that a calling script stops too.
pub fn obey() {
    if let signal @ 1.. = SIGNAL.load(Ordering::Relaxed) {
        let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
}
