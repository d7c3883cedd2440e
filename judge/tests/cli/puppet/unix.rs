//! What the puppet and the tests need of Linux and macOS.

use std::fs::File;
use std::hint::black_box;
use std::os::fd::FromRawFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus};
use std::ptr::{null, null_mut};

use nix::libc;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::signal::{Signal, kill};
use nix::sys::time::TimeValLike;
use nix::unistd::Pid;

pub const CRASH: &str = "killed by SIGSEGV";

pub fn standard_streams() -> [File; 2] {
    // SAFETY: they are open, and the puppet uses them in no other way.
    [0, 1].map(|number| unsafe { File::from_raw_fd(number) })
}

pub fn perform(name: &str, rest: &str) {
    let number = || rest.parse::<i32>().unwrap();
    match name {
        "detach" => _ = nix::unistd::setsid().unwrap(),
        "warden-to-file" => std::fs::write(rest, Pid::parent().to_string()).unwrap(),
        // SAFETY: it takes only a number.
        "raise" => _ = unsafe { libc::raise(number()) },
        // SAFETY: no handler is installed.
        "ignore-children" => _ = unsafe { libc::signal(libc::SIGCHLD, libc::SIG_IGN) },
        "compute-ms" => {
            let used =
                || getrusage(UsageWho::RUSAGE_SELF).map(|it| it.user_time() + it.system_time());
            while used().unwrap().num_milliseconds() < number().into() {}
        }
        "recurse-mb" => _ = recurse(number() << 10),
        "threads" => (0..number()).for_each(|_| start_thread()),
        #[cfg(target_os = "linux")]
        "vfork" => {
            extern "C" fn linger(_: *mut libc::c_void) -> i32 {
                std::thread::sleep(std::time::Duration::from_secs(1));
                0
            }
            let mut stack = vec![0u128; 1 << 12];
            let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
            let top = stack.as_mut_ptr_range().end.cast();
            // SAFETY: we stand still until the child, which only sleeps, has left its stack.
            assert!(unsafe { libc::clone(linger, top, flags, null_mut()) } > 0);
        }
        #[cfg(target_os = "linux")]
        "end-main-thread" => {
            let script = rest.to_owned();
            std::thread::spawn(move || {
                let mut puppet = super::Puppet { input: None, output: None, held: Vec::new() };
                puppet.play(&script.replace(',', ";"))
            });
            // SAFETY: it ends this thread alone, and the other borrows nothing from it.
            unsafe { libc::syscall(libc::SYS_exit, 0) };
        }
        #[cfg(target_os = "linux")]
        _ => super::traces::perform(name, rest),
        #[cfg(not(target_os = "linux"))]
        _ => panic!("the puppet has no step `{name}`"),
    }
}

fn recurse(kilobytes: i32) -> u8 {
    let frame = [1; 1024];
    black_box(&frame);
    let below = if kilobytes == 0 { 0 } else { recurse(kilobytes - 1) };
    below ^ black_box(&frame)[0]
}

/// As C++ does it, with the system's own size of stack.
fn start_thread() {
    extern "C" fn rest(_: *mut libc::c_void) -> *mut libc::c_void {
        loop {
            std::thread::sleep(std::time::Duration::from_secs(100));
        }
    }
    // SAFETY: the attributes and the argument are optional.
    assert_eq!(unsafe { libc::pthread_create(&mut 0, null(), rest, null_mut()) }, 0);
}

pub fn signal(process: u32, signal: Signal) {
    kill(Pid::from_raw(process as i32), signal).unwrap();
}

pub fn is_running(process: u32) -> bool {
    // A dead orphan answers `kill` until somebody waits for it, and in a container nobody may.
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
    kill(Pid::from_raw(process as i32), None).is_ok() && !stat.contains(") Z ")
}

pub fn spawn_for_ctrl_c(command: &mut Command) -> Child {
    command.spawn().unwrap()
}

pub fn press_ctrl_c(process: &Child) {
    signal(process.id(), Signal::SIGINT);
}

pub fn died_of_ctrl_c(status: ExitStatus) -> bool {
    status.signal() == Some(libc::SIGINT)
}
