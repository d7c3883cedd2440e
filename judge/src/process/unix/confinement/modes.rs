//! `chmod` for a confined run, which a linker needs to make its output executable.
//!
//! Landlock does not see the call, and a filter cannot tell one path from another. So the kernel
//! hands the call to a thread of the warden (seccomp_unotify(2)), which makes it if the file is in
//! the run's own folder.

use std::ffi::{CStr, OsStr};
use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use nix::errno::Errno;
use nix::libc::{self, seccomp_notif, seccomp_notif_resp};

use super::calls::{Chmod, chmod_of};

/// Answers calls for as long as the warden lives.
pub fn serve(listener: &OwnedFd, folder: &Path) {
    let listener = listener.as_raw_fd();
    loop {
        // SAFETY: the structure holds only numbers, and the kernel wants them all zero.
        let mut call: seccomp_notif = unsafe { std::mem::zeroed() };
        // SAFETY: the structure is the one that goes with the request.
        let heard = unsafe { libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call) };
        match Errno::result(heard) {
            Ok(_) => {}
            // A signal came to us, or to the caller.
            Err(Errno::EINTR | Errno::ENOENT) => continue,
            Err(_) => return,
        }
        let failure = change_mode(&call, folder).err();
        let error = failure.map_or(0, |it| -it.raw_os_error().unwrap_or(libc::EACCES));
        let mut answer = seccomp_notif_resp { id: call.id, val: 0, error, flags: 0 };
        // SAFETY: as above. It fails only if the caller has left.
        unsafe { libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_SEND, &mut answer) };
    }
}

fn change_mode(call: &seccomp_notif, folder: &Path) -> io::Result<()> {
    let caller = PathBuf::from(format!("/proc/{}", call.pid));
    let place = |descriptor: u64| match descriptor as i32 {
        libc::AT_FDCWD => caller.join("cwd"),
        descriptor => caller.join(format!("fd/{descriptor}")),
    };
    let [first, second, third, ..] = call.data.args;
    let (path, mode) = match chmod_of(&call.data).ok_or(Errno::EACCES)? {
        Chmod::Path => (caller.join("cwd").join(path_at(&caller, first)?), second),
        Chmod::Descriptor => (place(first), second),
        Chmod::PathFromDescriptor => (place(first).join(path_at(&caller, second)?), third),
    };
    // The file is held open, so that the one that is checked is the one that is changed.
    let file = File::options().read(true).custom_flags(libc::O_PATH).open(path)?;
    let held = format!("/proc/self/fd/{}", file.as_raw_fd());
    if !fs::read_link(&held)?.starts_with(folder) {
        return Err(Errno::EACCES.into());
    }
    fs::set_permissions(held, Permissions::from_mode(mode as u32 & 0o777))
}

fn path_at(caller: &Path, address: u64) -> io::Result<PathBuf> {
    let mut bytes = [0; libc::PATH_MAX as usize];
    let length = File::open(caller.join("mem"))?.read_at(&mut bytes, address)?;
    let path = CStr::from_bytes_until_nul(&bytes[..length]).map_err(|_| Errno::ENAMETOOLONG)?;
    Ok(OsStr::from_bytes(path.to_bytes()).into())
}
