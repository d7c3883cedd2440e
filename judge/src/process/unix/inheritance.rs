//! What the judge's caller may have left in our process, and a solution must not get.

use std::{fs, io};

use nix::libc;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::{SigHandler, SigSet, Signal, signal};

use crate::process::launcher::{Orders, Role};

/// The largest file that a compiler may write.
const MOST_BUILT_BYTES: libc::rlim_t = 256 << 20;

/// Call this in a warden, before it sets up any handler of its own.
pub fn renounce(orders: &Orders) -> io::Result<()> {
    SigSet::empty().thread_set_mask()?;
    // `spawn` restores SIGPIPE for the child, and we must outlive a judge who has left.
    for number in Signal::iterator().filter(|&it| it != Signal::SIGPIPE) {
        // SAFETY: no handler is installed. It fails only for signals that cannot be ignored.
        let _ = unsafe { signal(number, SigHandler::SigDfl) };
    }

    // Both runs could write through a descriptor that was left open.
    let names = fs::read_dir("/dev/fd").into_iter().flatten().flatten().map(|it| it.file_name());
    for descriptor in names.filter_map(|name| name.to_str()?.parse().ok()).filter(|&it| it > 2) {
        // SAFETY: it takes only numbers, and the descriptor stays open for us.
        unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
    }

    // Only the memory limit bounds the stack, as on contest judges. A finite limit of that size
    // would not do: glibc reserves as much again for each thread.
    use Resource::{RLIMIT_AS, RLIMIT_CORE, RLIMIT_CPU, RLIMIT_DATA, RLIMIT_FSIZE, RLIMIT_STACK};
    for resource in [RLIMIT_STACK, RLIMIT_AS, RLIMIT_DATA, RLIMIT_CPU, RLIMIT_FSIZE] {
        let (_, most) = getrlimit(resource)?;
        let _ = setrlimit(resource, most, most);
    }
    if orders.role == Role::Compiler {
        // This fails only if the limit is lower already.
        let _ = setrlimit(RLIMIT_FSIZE, MOST_BUILT_BYTES, MOST_BUILT_BYTES);
    }
    if orders.is_confined {
        // The system may keep a core dump outside the run's folder.
        setrlimit(RLIMIT_CORE, 0, 0)?;
    }
    Ok(())
}
