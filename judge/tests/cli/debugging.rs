//! What `run` keeps and shows, for finding a mistake.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use crate::puppet::system;
use crate::support::{Answer, Desk, TINY, then_solve, wait_until};

#[test]
fn out_keeps_each_runs_stderr_and_the_answer() {
    let desk = Desk::new();
    let script = r"warn-lines 200000; echo 0 | warn hmm; print 10x\r\n";
    let test = desk.expect("WA", "--m 3 --out logs", script);
    assert_eq!(test["runs"][0]["stderr"].as_str().unwrap().len(), 2048);
    assert!(desk.read("logs/test-01.run1.stderr") == "line\n".repeat(200_000));
    assert_eq!(desk.read("logs/test-01.run2.stderr"), "hmm\n");
    assert_eq!(desk.read("logs/test-01.answer"), "10x\r\n");

    // Nothing of an earlier run may pass for this one's.
    desk.expect("RE", "--m 3 --out logs", "exit 1");
    for name in ["run1.stderr", "run2.stderr", "answer"] {
        assert!(!desk.path(&format!("logs/test-01.{name}")).exists(), "{name}");
    }
}

#[test]
fn one_test_can_be_repeated_alone() {
    let desk = Desk::new();
    desk.run(&format!("{TINY} --tests 3 --out all"), &then_solve(""));
    let answer = desk.run(&format!("{TINY} --test 3 --out one --json"), &then_solve(""));
    let numbers: Vec<_> =
        answer.json()["tests"].as_array().unwrap().iter().map(|it| it["test"].clone()).collect();
    assert_eq!(numbers, [3]);
    assert_eq!(desk.read("one/test-03.log"), desk.read("all/test-03.log"));
    assert_ne!(desk.read("one/test-03.log"), desk.read("all/test-01.log"));
    assert!(desk.run("--test 7", "exit 1").stdout.contains("\ntest 7: RE in run 1"));
}

#[test]
fn an_earlier_runs_tests_are_set_aside_and_never_mixed_in() {
    let desk = Desk::new();
    let notes = |options| desk.run(&format!("--m 0 --out logs {options}"), "echo 0 |").stderr;
    assert_eq!(notes("--tests 5"), "");
    desk.write("logs/test-03.txt", "mine");
    assert_eq!(notes("--tests 5"), "");
    let moved = format!("tests 1, 3 to 5 to {}\n", Path::new("logs").join("earlier-1").display());
    assert_eq!(notes("--test 2"), format!("note: moved an earlier run's {moved}"));
    assert!(notes("--test 1").ends_with("earlier-2\n"));
    assert_eq!(["logs", "logs/earlier-1", "logs/earlier-2"].map(|it| desk.count(it)), [5, 8, 2]);
    assert_eq!(desk.read("logs/test-03.txt"), "mine");

    desk.run(&format!("{TINY} --tests 4 --out both"), &then_solve(""));
    desk.run(&format!("{TINY} --test 1 --out both"), &then_solve(""));
    let analysis = desk.succeed("analyse both --json").stdout;
    assert!(analysis.contains("test-01.log") && !analysis.contains("test-02.log"), "{analysis}");
}

#[test]
fn a_file_that_cannot_be_kept_is_refused_before_the_work() {
    let desk = Desk::new();
    desk.run(&format!("{TINY} --tests 3 --out logs"), &then_solve(""));
    let (answer, log) = (desk.read("logs/test-01.answer"), desk.path("logs/test-03.log"));
    let options = "--n 2 --k 1 --message logs/test-01.answer --out logs";
    desk.run(options, "mark begun").assert_refused(2, "it is an input of this command");

    let mut rights = log.metadata().unwrap().permissions();
    rights.set_readonly(true);
    std::fs::set_permissions(log, rights).unwrap();
    desk.run("--out logs", "mark begun").assert_refused(2, "test-03.log");
    assert!(!desk.path("begun").exists() && desk.read("logs/test-01.answer") == answer);
}

#[test]
fn a_second_run_into_one_folder_is_refused() {
    let (desk, options) = (Desk::new(), format!("{TINY} --tests 1 --out logs"));
    let mut first = desk.run_command(&options, &then_solve("mark ready; await go"));
    let mut first = first.stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| desk.path("ready").exists());
    let second = desk.run(&options, "exit 1");
    desk.write("go", "");
    second.assert_refused(2, "another command is writing there");
    assert!(first.wait().unwrap().success() && !desk.path("logs/test-01.fault").exists());
}

#[test]
fn a_fault_comes_before_the_losing_moves_and_shows_the_last_few_moves() {
    let report = Desk::new().run("--n 2 --k 1 --tests 1", r"repeat 5 1 1\n; echo 3 3").stdout;
    assert!(report.find("test 1: WA").unwrap() < report.find("The moves that lost").unwrap());
    let moves = "\n  the bot opens this game; the last moves were: \
                 spy `1 1`, spy `1 1`, bot `2 2`, spy `1 1`, spy `1 1`, bot `2 2`\n";
    assert!(report.contains(moves), "{report}");
}

#[test]
fn only_the_end_of_an_entrys_stderr_is_kept() {
    let desk = Desk::new();
    desk.expect("RE", "--as-entry --out .", "warn-lines 900000; warn last; exit 1");
    let kept = desk.read("test-01.run1.stderr");
    assert!(kept.len() == 1 << 20 && kept.ends_with("line\nlast\n"));
}

#[test]
fn a_late_error_still_prints_the_report() {
    let desk = Desk::new();
    let mut command = desk
        .run_command(&format!("{TINY} --jobs 1 --out logs"), &then_solve("mark ready; await go"));
    let judge = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| desk.path("ready").exists());
    std::fs::create_dir(desk.path("logs/test-03.log")).unwrap();
    desk.write("go", "");
    let answer = Answer::from(judge.wait_with_output().unwrap());
    answer.assert_refused(2, "test-03.log");
    assert!(answer.stdout.contains("\n   3  OK") && answer.stdout.contains("total"), "{answer:#?}");
}

#[test]
fn the_error_above_a_long_trace_is_shown_and_kept() {
    let desk = Desk::new();
    let script = r"warn ERROR: overflow\n  at Main.f(Main.java:5); warn-lines 9000; exit 1";
    let wanted = ["ERROR: overflow", "  at Main.f(Main.java:5)"];
    assert_eq!(desk.expect("RE", "", script)["fault"]["error"], serde_json::json!(wanted));
    let shown = format!("  ! {}\n  ! {}\n", wanted[0], wanted[1]);
    let report = desk.run("--tests 1", script).stdout;
    assert!(
        report.contains(&shown) && report.contains("all of its stderr, add `--out"),
        "{report}"
    );

    let report = desk.run("--tests 1 --out a", script).stdout;
    assert!(report.contains("all of its stderr is in a") && report.contains(".run1.stderr\n"));
    assert!(desk.read("a/test-01.fault").contains(&shown));
    desk.ask("check a/test-01.log").assert_refused(1, &shown);
}

#[test]
fn the_advice_names_the_folder_that_was_given() {
    let report = Desk::new().run(&format!("{TINY} --tests 1 --out a"), &then_solve("")).stdout;
    assert!(report.contains("To see the boards, run `chomp-judge analyse a`.\n"), "{report}");
}

#[test]
fn a_failed_test_is_shown_while_the_next_is_played() {
    let desk = Desk::new();
    let script = "hang-from-test 2; warn KeyError: 7; warn bye; exit 1";
    let mut command = desk.run_command("--jobs 1", script);
    let mut judge = system::spawn_for_ctrl_c(command.stdout(Stdio::null()).stderr(Stdio::piped()));
    let mut lines = BufReader::new(judge.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "test 1: RE in run 1, game 1, move 1: exited with code 1");
    assert_eq!(lines.next().unwrap(), "  ! KeyError: 7");
    wait_until(|| desk.path("hanging").exists());
    system::press_ctrl_c(&judge);
    assert!(system::died_of_ctrl_c(judge.wait().unwrap()));
}

#[test]
fn ctrl_c_prints_the_tests_that_finished() {
    let desk = Desk::new();
    let mut command =
        desk.run_command(&format!("{TINY} --jobs 1 --json"), &then_solve("hang-from-test 3"));
    let judge = system::spawn_for_ctrl_c(command.stdout(Stdio::piped()).stderr(Stdio::piped()));
    wait_until(|| desk.path("hanging").exists());
    system::press_ctrl_c(&judge);
    let output = judge.wait_with_output().unwrap();
    assert!(system::died_of_ctrl_c(output.status));
    let answer = Answer::from(output);
    let tests = answer.json()["tests"].take();
    let verdicts: Vec<_> = tests.as_array().unwrap().iter().map(|it| &it["verdict"]).collect();
    assert_eq!(verdicts, ["OK", "OK"]);
    assert!(answer.stderr.starts_with("Interrupted after 2 of 10 tests\n"), "{answer:#?}");
}
