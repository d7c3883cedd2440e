//! The machine's memory. Running out of it ends the program with a message and exit code 2.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use chomp_games::memory::Size;

#[global_allocator]
static ALLOCATOR: ExitWhenFull = ExitWhenFull;

/// What the work under way has said that it needs; 0 if it has not said.
static NEEDED: AtomicU64 = AtomicU64::new(0);

/// Notes how many bytes the whole run needs, for the message.
pub fn expect(bytes: u64) {
    NEEDED.store(bytes, Ordering::Relaxed);
}

/// The bytes that the machine has, or its container if that has fewer. Swap does not count. It is
/// `u64::MAX` on a system that does not tell.
pub fn machine_memory() -> u64 {
    static TOTAL: LazyLock<u64> = LazyLock::new(|| {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        let container = system.cgroup_limits().map(|limits| limits.total_memory);
        let known = [system.total_memory()].into_iter().chain(container);
        known.filter(|&bytes| bytes > 0).min().unwrap_or(u64::MAX)
    });
    *TOTAL
}

struct ExitWhenFull;

// SAFETY: every call goes to the system's allocator unchanged, and `granted` never unwinds.
unsafe impl GlobalAlloc for ExitWhenFull {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller has promised the same.
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller has promised the same.
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller has promised the same.
        granted(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller has promised the same.
        unsafe { System.dealloc(block, layout) }
    }
}

fn granted(block: *mut u8, bytes: usize) -> *mut u8 {
    if block.is_null() { exit(bytes as u64) } else { block }
}

/// Nothing here allocates. If stderr is gone too, the exit code is all that is left to say.
#[cold]
fn exit(refused: u64) -> ! {
    let mut stderr = io::stderr();
    let _ = write!(stderr, "error: out of memory: the system refused {} more", Size(refused));
    let _ = match NEEDED.load(Ordering::Relaxed) {
        0 => writeln!(stderr),
        needed => writeln!(stderr, "; this run needs about {} in all", Size(needed.max(refused))),
    };
    std::process::exit(2)
}
