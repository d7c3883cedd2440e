//! A solution's children are counted, and none outlives it.

use std::fs;
use std::process::{Child, Stdio};

use crate::puppet::system;
use crate::support::{Desk, TINY, then_solve, wait_until};

/// Starts a child, and an orphan that leaves its session. All three sign in the folder `family`.
const FAMILY: &str = "start sign family, sleep 100; call start detach + sign family + sleep 100; \
                      sign family; await-three family; mark ready";

fn desk() -> Desk {
    let desk = Desk::new();
    fs::create_dir(desk.path("family")).unwrap();
    desk
}

fn survivors(desk: &Desk) -> usize {
    assert_eq!(desk.count("family"), 3);
    let names = fs::read_dir(desk.path("family")).unwrap().map(|file| file.unwrap().file_name());
    names.filter(|name| system::is_running(name.to_str().unwrap().parse().unwrap())).count()
}

#[track_caller]
fn assert_none_survives(desk: &Desk) {
    // There it is up to the system to wait for dead orphans, and until then they seem to run.
    if cfg!(target_vendor = "apple") {
        wait_until(|| survivors(desk) == 0);
    }
    assert_eq!((survivors(desk), desk.count("tmp")), (0, 0));
}

/// A judge whose solution has started its family, and waits.
fn judge_in_mid_run(first: &str) -> (Desk, Child) {
    let desk = desk();
    let mut command = desk.run_command("--jobs 1", &format!("{first}; {FAMILY}; sleep 100"));
    let judge = system::spawn_for_ctrl_c(command.stdout(Stdio::null()).stderr(Stdio::null()));
    wait_until(|| desk.path("ready").exists());
    assert_eq!(survivors(&desk), 3);
    (desk, judge)
}

#[test]
fn their_memory_adds_up() {
    let holders = "start hold-mb 60, sleep 100;".repeat(4);
    Desk::new().expect("ML", "--memory-limit 230", &format!("{holders} sleep 100"));
}

#[test]
fn none_survives_the_run() {
    for (verdict, script) in
        [("OK", format!("{FAMILY}; echo 0 |")), ("WA", format!("{FAMILY}; echo no; sleep 100"))]
    {
        let desk = desk();
        desk.expect(verdict, "--m 0", &script);
        assert_none_survives(&desk);
    }
}

#[test]
fn one_that_keeps_the_output_open_does_not_delay_the_verdict() {
    Desk::new().expect("OK", TINY, &then_solve("start sleep 1000"));
}

#[test]
fn none_survives_ctrl_c() {
    let (desk, mut judge) = judge_in_mid_run("");
    system::press_ctrl_c(&judge);
    assert!(system::died_of_ctrl_c(judge.wait().unwrap()));
    assert_none_survives(&desk);
}

#[cfg(unix)]
#[test]
fn none_survives_sigterm() {
    use std::os::unix::process::ExitStatusExt;

    let (desk, mut judge) = judge_in_mid_run("");
    system::signal(judge.id(), nix::sys::signal::SIGTERM);
    assert_eq!(judge.wait().unwrap().signal(), Some(nix::libc::SIGTERM));
    assert_none_survives(&desk);
}

#[test]
fn none_survives_a_killed_judge() {
    let (desk, mut judge) = judge_in_mid_run("");
    judge.kill().unwrap();
    judge.wait().unwrap();
    wait_until(|| survivors(&desk) == 0);
}

#[cfg(target_os = "linux")]
#[test]
fn none_survives_when_the_warden_is_killed_too() {
    let (desk, mut judge) = judge_in_mid_run("warden-to-file warden");
    // Forty of the warden's samples, of which one must show it the orphan's new session.
    std::thread::sleep(std::time::Duration::from_secs(1));
    system::signal(judge.id(), nix::sys::signal::SIGSTOP);
    system::signal(desk.read("warden").parse().unwrap(), nix::sys::signal::SIGKILL);
    judge.kill().unwrap();
    judge.wait().unwrap();
    wait_until(|| survivors(&desk) == 0);
}
