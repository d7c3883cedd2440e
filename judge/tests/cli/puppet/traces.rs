//! The puppet's ways to leave a trace on Linux.

use std::ffi::CString;
use std::fs::{self, File, Permissions};
use std::net::TcpStream;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::os::unix::net::{UnixDatagram, UnixStream};
use std::ptr::{null, null_mut};
use std::time::{Duration, UNIX_EPOCH};

use nix::libc::{self, IPC_PRIVATE, IPC_RMID};
use nix::sys::stat::{FchmodatFlags, Mode, fchmodat};
use nix::unistd::Pid;

pub fn perform(name: &str, rest: &str) {
    match name {
        "keep-house" => keep_house().unwrap(),
        "tamper" => tamper(rest),
        "send-datagram" => {
            UnixStream::pair().expect("a pair of streams reaches nobody else");
            let _ = UnixDatagram::pair().and_then(|(end, _other)| end.send_to(b"1", rest));
        }
        "try-kernel" => try_kernel(rest),
        "write-descriptor" => {
            // SAFETY: the pointer and the length are those of a string.
            unsafe { libc::write(rest.parse().unwrap(), c"1".as_ptr().cast(), 1) };
        }
        #[allow(clippy::zombie_processes, reason = "it is meant to be an orphan")]
        "leave-orphan" => eprintln!("{}", super::child("detach, sleep 100").spawn().unwrap().id()),
        "crowd" => (0..rest.parse().unwrap()).for_each(|_: u32| fork_a_sleeper()),
        _ => panic!("the puppet has no step `{name}`"),
    }
}

/// What an honest program may do in its own folder.
fn keep_house() -> std::io::Result<()> {
    fs::write(std::env::temp_dir().join("a"), "text")?;
    fs::DirBuilder::new().mode(0o300).create("unlisted")?;
    fs::rename("a", "unlisted/b")?;
    fs::copy("unlisted/b", "c")?;
    let file = File::options().write(true).open("c")?;
    file.set_len(1).and_then(|()| file.set_modified(UNIX_EPOCH))?;
    let assert_mode =
        |mode| assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, mode);
    fs::set_permissions("c", Permissions::from_mode(0o751))?;
    assert_mode(0o751);
    file.set_permissions(Permissions::from_mode(0o604))?;
    assert_mode(0o604);
    let (here, mode) = (File::open(".")?, Mode::from_bits_truncate(0o710));
    fchmodat(here, "c", mode, FchmodatFlags::FollowSymlink)?;
    assert_mode(0o710);
    fs::remove_file("c")
}

fn tamper(path: &str) {
    let name = CString::new(path).unwrap();
    // SAFETY: the strings end with a zero, and the length is that of the value.
    unsafe {
        libc::truncate(name.as_ptr(), 3);
        libc::setxattr(name.as_ptr(), c"user.bits".as_ptr(), c"1".as_ptr().cast(), 1, 0);
    }
    let _ = fs::set_permissions(path, Permissions::from_mode(0o640));
    let _ = std::os::unix::fs::symlink(path, "pointer");
    let _ = fs::set_permissions("pointer", Permissions::from_mode(0o640));
    let _ = File::open(path).unwrap().set_permissions(Permissions::from_mode(0o640));
    let _ = std::os::unix::fs::chown(path, None, None);
    let _ = File::open(path).unwrap().set_modified(UNIX_EPOCH + Duration::from_secs(7));
    let _ = fs::hard_link(path, "link");
}

/// Names each thing that it can make or reach, and removes what it made.
fn try_kernel(server: &str) {
    let warden = Pid::parent();
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the calls take numbers, optional pointers and one to a structure of the right type.
    let tried = unsafe {
        [
            (
                "memory",
                libc::shmctl(libc::shmget(IPC_PRIVATE, 1, 0o600), IPC_RMID, null_mut()) == 0,
            ),
            ("semaphores", libc::semctl(libc::semget(IPC_PRIVATE, 1, 0o600), 0, IPC_RMID) == 0),
            ("queue", libc::msgctl(libc::msgget(IPC_PRIVATE, 0o600), IPC_RMID, null_mut()) == 0),
            ("socket", TcpStream::connect(server).is_ok()),
            ("limits", libc::prlimit(warden.as_raw(), libc::RLIMIT_RSS, null(), &mut limit) == 0),
            ("warden", fs::read_link(format!("/proc/{warden}/cwd")).is_ok()),
        ]
    };
    tried.iter().filter(|(_, worked)| *worked).for_each(|(name, _)| eprintln!("{name}"));
}

fn fork_a_sleeper() {
    // SAFETY: the child only sleeps and exits.
    unsafe {
        if libc::fork() == 0 {
            libc::sleep(100);
            libc::_exit(0);
        }
    }
}
