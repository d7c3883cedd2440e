//! A solution's children are counted, and none outlives it.

use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::support::{Desk, TINY, then_solve, wait_until};

/// Starts a child and an orphan, and lists them and the shell in `pids`.
fn brood() -> String {
    let new_session = if cfg!(target_os = "linux") { "setsid" } else { "" };
    format!(
        "sleep 100 & child=$!
         orphan=$({new_session} sleep 100 >&2 & echo $!)
         echo $$ $child $orphan >$DESK/draft; mv $DESK/draft $DESK/pids"
    )
}

fn survivors(desk: &Desk) -> usize {
    let pids = desk.read("pids");
    assert_eq!(pids.split_whitespace().count(), 3);
    let pids = pids.split_whitespace().map(|pid| Pid::from_raw(pid.parse().unwrap()));
    pids.filter(|&pid| kill(pid, None).is_ok()).count()
}

#[track_caller]
fn assert_none_survives(desk: &Desk) {
    // Elsewhere it is up to the system to bury dead orphans, and until then they answer `kill`.
    if cfg!(not(target_os = "linux")) {
        wait_until(|| survivors(desk) == 0);
    }
    assert_eq!(survivors(desk), 0);
}

#[test]
fn their_time_counts() {
    let desk = Desk::new();
    desk.expect("TL", "--time-limit 0.2", "while :; do :; done & sleep 100");
    desk.expect("TL", "--time-limit 0.2", "(while :; do :; done &); sleep 100");
}

#[test]
fn their_memory_adds_up() {
    // Each holds 20 MB while it waits for a reader.
    let holder = "dd if=/dev/zero bs=20000000 count=1 | sleep 100 &";
    Desk::new().expect("ML", "--memory-limit 50", &format!("{} wait", holder.repeat(4)));
}

#[test]
fn none_survives_the_run() {
    let desk = Desk::new();
    desk.expect("OK", TINY, &then_solve(&brood()));
    assert_none_survives(&desk);
    desk.expect("WA", TINY, &format!("{}; echo nonsense; wait", brood()));
    assert_none_survives(&desk);
    assert_eq!(desk.count("tmp"), 0);
}

#[test]
fn none_survives_the_judge() {
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGKILL] {
        let desk = Desk::new();
        let mut command = desk.run_command("--jobs 1", &format!("{}; wait", brood()));
        let mut judge = command.stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| desk.path("pids").exists());
        assert_eq!(survivors(&desk), 3);
        kill(Pid::from_raw(judge.id() as i32), signal).unwrap();
        assert_eq!(judge.wait().unwrap().signal(), Some(signal as i32));
        if signal == Signal::SIGKILL {
            wait_until(|| survivors(&desk) == 0);
        } else {
            assert_none_survives(&desk);
            assert_eq!(desk.count("tmp"), 0);
        }
    }
}
