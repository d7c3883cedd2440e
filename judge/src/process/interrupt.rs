//! Ctrl-C and its kin: noted when they come, obeyed after cleaning up.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

/// The number of the signal that came, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on SIGINT, SIGTERM and SIGHUP only make [`check`] fail.
#[cfg(unix)]
pub fn defer() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

    // Under `nohup` a closed terminal must not stop the work.
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up) {
        signal_hook::flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)?;
    }
    // Under `ulimit -f` a write then fails and is named, where this signal would kill us.
    signal_hook::flag::register(SIGXFSZ, Arc::default()).map(drop)
}

#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    use nix::libc::{SIG_IGN, sigaction};

    // SAFETY: an action is plain data, and with no new one given the call only reads.
    unsafe {
        let mut action: sigaction = std::mem::zeroed();
        sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == SIG_IGN
    }
}

/// From now on Ctrl-C and Ctrl-Break only make [`check`] fail.
#[cfg(windows)]
pub fn defer() -> io::Result<()> {
    use windows_sys::Win32::System::Console::{
        CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler,
    };

    extern "system" fn note(event: u32) -> i32 {
        let is_deferred = matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT);
        SIGNAL.fetch_or(is_deferred.into(), Ordering::Relaxed);
        is_deferred.into()
    }
    // SAFETY: the handler runs on an ordinary thread, and touches only an atomic.
    super::windows::succeeded(unsafe { SetConsoleCtrlHandler(Some(note), true.into()) })
}

pub fn check() -> io::Result<()> {
    match SIGNAL.load(Ordering::Relaxed) {
        0 => Ok(()),
        _ => Err(io::Error::other("interrupted")),
    }
}

/// Dies of the deferred signal, if one came, so that a calling script stops too.
pub fn obey() {
    if check().is_err() {
        #[cfg(unix)]
        let _ =
            signal_hook::low_level::emulate_default_handler(SIGNAL.load(Ordering::Relaxed) as i32);
        #[cfg(windows)]
        std::process::exit(windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT);
    }
}
