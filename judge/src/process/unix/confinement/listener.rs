//! The calls of a confined run that the kernel hands to a thread of the warden (seccomp_unotify(2)).
//!
//! A linker needs `chmod`. Landlock does not see that call, and a filter cannot tell one path from
//! another, so the warden makes it if the file is in the run's own folder. A file that is opened for
//! writing is only noted, for a fault's hint; Landlock decides on it.

use std::ffi::{CStr, OsStr};
use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use nix::errno::Errno;
use nix::libc::{self, seccomp_notif, seccomp_notif_resp};

use super::calls::{Asked, asked_in};

/// Parts of the paths that Java, Python and Mono try by themselves, and do well without.
const TRIED_BY_LANGUAGES: [&str; 4] = ["/hsperfdata_", "/proc/", "/__pycache__/", "/dev/shm/mono."];

/// Answers calls for as long as the warden lives.
pub fn serve(listener: &OwnedFd, folder: &Path, refused_write: &Mutex<Option<String>>) {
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
        let mut answer = seccomp_notif_resp { id: call.id, val: 0, error: 0, flags: 0 };
        let asked = asked_in(&call.data).expect("the filter hands over no other call");
        let target = target_of(&call, asked);
        if matches!(asked, Asked::Open | Asked::Openat) {
            answer.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32;
            if let Some(path) = target.ok().and_then(|(path, _)| file_outside(&path, folder)) {
                *refused_write.lock().unwrap_or_else(PoisonError::into_inner) = Some(path);
            }
        } else if let Err(error) = target.and_then(|(path, mode)| change_mode(&path, mode, folder))
        {
            answer.error = -error.raw_os_error().unwrap_or(libc::EACCES);
        }
        // SAFETY: as above. It fails only if the caller has left.
        unsafe { libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_SEND, &mut answer) };
    }
}

/// The file that a call names, and the argument after it.
fn target_of(call: &seccomp_notif, asked: Asked) -> io::Result<(PathBuf, u64)> {
    let caller = PathBuf::from(format!("/proc/{}", call.pid));
    let place = |descriptor: u64| match descriptor as i32 {
        libc::AT_FDCWD => caller.join("cwd"),
        descriptor => caller.join(format!("fd/{descriptor}")),
    };
    let [first, second, third, ..] = call.data.args;
    Ok(match asked {
        Asked::Chmod | Asked::Open => (caller.join("cwd").join(path_at(&caller, first)?), second),
        Asked::Fchmod => (place(first), second),
        Asked::Fchmodat | Asked::Openat => (place(first).join(path_at(&caller, second)?), third),
    })
}

/// The full path, if the run will miss the right to write there. Shells try devices such as /dev/tty.
fn file_outside(path: &Path, folder: &Path) -> Option<String> {
    let path = path.parent()?.canonicalize().ok()?.join(path.file_name()?);
    let is_device = path.metadata().is_ok_and(|file| !file.is_file());
    let is_routine = TRIED_BY_LANGUAGES.iter().any(|part| path.to_string_lossy().contains(part));
    (!path.starts_with(folder) && !is_device && !is_routine).then(|| path.display().to_string())
}

fn change_mode(path: &Path, mode: u64, folder: &Path) -> io::Result<()> {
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
