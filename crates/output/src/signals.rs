//! Putting off Ctrl-C and its kin for the moment in which a file is between two states.

/// While this lives, signals to the calling thread wait. Windows has none to hold.
pub struct HeldSignals {
    #[cfg(unix)]
    earlier: libc::sigset_t,
}

impl Default for HeldSignals {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(not(unix))]
impl HeldSignals {
    /// Begins to hold them.
    pub fn new() -> Self {
        Self {}
    }
}

#[cfg(unix)]
impl HeldSignals {
    /// Begins to hold them.
    pub fn new() -> Self {
        // SAFETY: a signal set is plain data, and both pointers are to live ones.
        unsafe {
            let (mut all, mut earlier) = std::mem::zeroed();
            libc::sigfillset(&mut all);
            libc::pthread_sigmask(libc::SIG_BLOCK, &all, &mut earlier);
            Self { earlier }
        }
    }
}

#[cfg(unix)]
impl Drop for HeldSignals {
    fn drop(&mut self) {
        // SAFETY: the set is the one that the system gave, and no old one is asked for.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &self.earlier, std::ptr::null_mut()) };
    }
}
