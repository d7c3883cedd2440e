//! A contest in mid-course.

use std::fs;
use std::process::{Child, Stdio};

use super::{class, column, contest, contest_command, names_in};
use crate::puppet::system;
use crate::support::{Answer, Desk, wait_until};

const HANG: &str = "sleep 100";

/// Starts a contest, and waits until it has taken up the entry that hangs.
fn hanging(desk: &Desk) -> Child {
    let mut command = contest_command(desk, "--out results --tests 2 --json");
    let judge = system::spawn_for_ctrl_c(command.stdout(Stdio::piped()).stderr(Stdio::piped()));
    wait_until(|| {
        let builds = fs::read_dir(desk.path("tmp")).unwrap().flatten();
        let files = builds.flat_map(|it| fs::read_dir(it.path())).flatten().flatten();
        files.flat_map(|it| fs::read_to_string(it.path())).any(|it| it == HANG)
    });
    judge
}

fn stop(judge: Child) -> Answer {
    system::press_ctrl_c(&judge);
    let output = judge.wait_with_output().unwrap();
    assert!(system::died_of_ctrl_c(output.status), "{output:?}");
    output.into()
}

#[test]
fn nothing_is_on_disk_while_entries_run_and_ctrl_c_keeps_the_finished_ones() {
    let desk = class(&[("a.py", "solve"), ("b.py", HANG), ("c.py", "solve")]);
    let judge = hanging(&desk);
    // Windows lists the file that holds the results, and lets nobody open it.
    let names = names_in(&desk, "results");
    assert!(names.iter().all(|name| fs::read(desk.path("results").join(name)).is_err()));
    assert_eq!(desk.count("results/entries"), 0);
    contest(&desk, "--out results").assert_refused(2, "results is not empty");

    let standings = stop(judge).json();
    assert_eq!(column(&standings, "name"), ["a"]);
    assert_eq!(standings["not_judged"], serde_json::json!(["b", "c"]));
    assert_eq!(names_in(&desk, "results/entries"), ["a"]);
    assert!(desk.read("results/index.html").contains("Не проверены"));
    assert!(desk.path("results/entries/a/replay.html").is_file());
    assert_eq!(desk.count("tmp"), 0);
}

#[test]
fn a_contest_stopped_before_any_result_leaves_its_folder_free() {
    let desk = class(&[("a.py", HANG)]);
    assert_eq!(stop(hanging(&desk)).stdout, "");
    assert_eq!(desk.count("results"), 0);
}
