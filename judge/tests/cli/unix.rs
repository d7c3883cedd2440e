//! Honest solutions that only Linux and macOS could wrong.

use std::os::unix::process::CommandExt;
use std::time::Duration;

use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::SigHandler::SigIgn;
use nix::sys::signal::{SIGCHLD, SIGCONT, SIGSTOP, SIGUSR1, SigSet};

use crate::puppet::system::signal;
use crate::support::{Answer, Desk, TINY, then_solve, wait_until};

#[test]
fn the_clock_stands_still_while_the_judge_is_suspended() {
    let desk = Desk::new();
    let options = format!("{TINY} --tests 1 --wall-limit 5");
    let mut command = desk.run_command(&options, &then_solve("mark ready; await go"));
    let judge = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    wait_until(|| desk.path("ready").exists());
    signal(judge.id(), SIGSTOP);
    desk.write("go", "");
    std::thread::sleep(Duration::from_secs(6));
    signal(judge.id(), SIGCONT);
    let answer = Answer::from(judge.wait_with_output().unwrap());
    assert_eq!(answer.code, Some(0), "{answer:#?}");
}

#[cfg(target_os = "linux")]
#[test]
fn waiting_for_the_warden_to_read_stderr_is_not_idleness() {
    use std::process::Stdio;

    use nix::sys::signal::kill;

    let desk = Desk::new();
    let script = format!("warden-to-file warden; {} echo 0 |", "warn-lines 1000000;".repeat(40));
    let mut command = desk.run_command("--m 0 --tests 1 --wall-limit 1 --cwd .", &script);
    let mut judge = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let warden = || std::fs::read_to_string(desk.path("warden")).ok()?.parse().ok();
    wait_until(|| warden().is_some());
    // As on a machine so busy that the warden seldom gets a core.
    let warden = nix::unistd::Pid::from_raw(warden().unwrap());
    for _ in 0..20 {
        if judge.try_wait().unwrap().is_none() && kill(warden, SIGSTOP).is_ok() {
            std::thread::sleep(Duration::from_millis(150));
            let _ = kill(warden, SIGCONT);
            std::thread::sleep(Duration::from_millis(1));
        }
    }
    let answer = Answer::from(judge.wait_with_output().unwrap());
    assert_eq!(answer.code, Some(0), "{answer:#?}");
}

#[cfg(target_os = "linux")]
#[test]
fn the_stack_may_use_the_memory_limit() {
    use nix::sys::resource::RLIM_INFINITY;

    let desk = Desk::new();
    let (_, most) = getrlimit(Resource::RLIMIT_STACK).unwrap();
    assert_eq!(most, RLIM_INFINITY, "this test needs `ulimit -Hs` to be unlimited");
    desk.expect("OK", TINY, &then_solve("recurse-mb 50"));
    desk.expect("ML", "--memory-limit 50", "recurse-mb 500");
}

#[test]
fn the_signals_and_soft_limits_that_the_judge_inherited_change_nothing() {
    let desk = Desk::new();
    let start = |script: &str| {
        let mut command = desk.run_command(&format!("{TINY} --tests 1 --json"), script);
        let spoil = || {
            SigSet::all().thread_block()?;
            setrlimit(Resource::RLIMIT_DATA, 200 << 20, getrlimit(Resource::RLIMIT_DATA)?.1)?;
            for ignored in [SIGCHLD, SIGUSR1] {
                // SAFETY: no handler is installed.
                unsafe { nix::sys::signal::signal(ignored, SigIgn) }?;
            }
            Ok(())
        };
        // SAFETY: the hook makes only system calls.
        Answer::from(unsafe { command.pre_exec(spoil) }.output().unwrap()).json()["tests"][0].take()
    };
    assert_eq!(start("reserve-mb 300; solve")["verdict"], "OK");
    let raise = format!("raise {}", SIGUSR1 as i32);
    assert_eq!(start(&raise)["fault"]["cause"], "killed by SIGUSR1");
}

#[cfg(target_os = "linux")]
#[test]
fn waiting_for_a_core_is_not_idleness() {
    use std::sync::atomic::{AtomicBool, Ordering};

    use nix::libc;

    let desk = Desk::new();
    let judge = desk.run_command("--m 0 --tests 1 --wall-limit 0.8", "compute-ms 300; echo 0 |");
    // SAFETY: it takes nothing.
    let core = unsafe { libc::sched_getcpu() } as usize;
    // SAFETY: a set of all zeros is empty, and the size is that of the set.
    let on_the_core = || unsafe {
        let mut cores = std::mem::zeroed();
        libc::CPU_SET(core, &mut cores);
        assert_eq!(libc::sched_setaffinity(0, size_of_val(&cores), &cores), 0);
    };
    let is_over = AtomicBool::new(false);
    let answer = std::thread::scope(|scope| {
        for _ in 0..5 {
            scope.spawn(|| {
                on_the_core();
                while !is_over.load(Ordering::Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        let judged = scope.spawn(|| {
            on_the_core();
            { judge }.output()
        });
        let output = judged.join();
        is_over.store(true, Ordering::Relaxed);
        Answer::from(output.unwrap().unwrap())
    });
    assert_eq!(answer.code, Some(0), "{answer:#?}");
}

#[cfg(target_os = "linux")]
#[test]
fn memory_is_watched_after_the_main_thread_has_ended() {
    let script = "end-main-thread sleep 0.2, hold-mb 100, sleep 20, warn unstopped, exit 0";
    let test = Desk::new().expect("ML", "--memory-limit 64", script);
    assert_eq!(test["runs"][0]["stderr"], "");
}

#[test]
fn many_threads_start_under_any_memory_limit() {
    Desk::new().expect("OK", &format!("{TINY} --memory-limit 1e9"), &then_solve("threads 200"));
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_a_child_only_borrows_counts_once() {
    Desk::new().expect("OK", "--m 0 --memory-limit 90", "hold-mb 60; vfork; echo 0 |");
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_without_a_name_is_a_runtime_error_too() {
    Desk::new().expect_cause("RE", "", "raise 40", "real-time signal");
}
