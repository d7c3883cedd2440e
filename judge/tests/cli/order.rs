//! Which runs take place at once, and in what order. Runs count themselves in a file on the desk.

use serde_json::Value;

use crate::puppet;
use crate::support::{Answer, Desk, TINY, without_landlock};

/// Judges an entry where nothing confines it.
fn unconfined(desk: &Desk, options: &str, script: &str) -> Vec<Value> {
    let mut judge = desk.run_command(&format!("--as-entry --json --jobs 1 {options}"), script);
    let report = Answer::from(without_landlock(&mut judge).output().unwrap()).json();
    assert_eq!(report["kept_apart"], false);
    report["tests"].as_array().unwrap().clone()
}

fn accepted(tests: &[Value]) -> usize {
    tests.iter().filter(|test| test["verdict"] == "OK").count()
}

#[test]
fn an_entry_that_keeps_the_message_in_one_file_passes_one_test() {
    let desk = Desk::new();
    let note = desk.path("note").display().to_string();
    let cheat = format!("read 1; save-line {note}; echo 0 | echo-file {note}");
    let tests = unconfined(&desk, "--m 40 --tests 5", &cheat);
    assert_eq!((tests.len(), accepted(&tests)), (5, 1));
}

#[test]
fn no_second_run_comes_in_the_place_of_its_first() {
    let desk = Desk::new();
    // Each second run prints a dot for itself, and one for each that came before it.
    let tally = desk.path("tally").display().to_string();
    let tests =
        unconfined(&desk, "--m 0 --tests 6", &format!("echo 0 | tally tally; warn-file {tally}"));
    let place = |test: &Value| test["runs"][1]["stderr"].as_str().unwrap().trim_end().len();
    assert!(tests.iter().all(|test| test["test"] != place(test)), "{tests:#?}");
}

#[test]
fn an_honest_entry_gets_the_same_games_in_either_order() {
    let (desk, options) = (Desk::new(), format!("{TINY} --tests 3 --out"));
    assert_eq!(accepted(&unconfined(&desk, &format!("{options} apart"), "solve")), 3);
    desk.run(&format!("{options} usual"), "solve");
    for name in ["01.log", "02.log", "03.log", "03.answer"] {
        assert_eq!(
            desk.read(&format!("apart/test-{name}")),
            desk.read(&format!("usual/test-{name}"))
        );
    }
}

#[test]
fn other_tests_go_on_while_a_run_waits() {
    // No first run can end until three have begun, and that needs no wall limit to pass.
    let script = "tally tally; await-tally 3; echo 0 |";
    assert_eq!(accepted(&unconfined(&Desk::new(), "--m 0 --tests 3 --wall-limit 20", script)), 3);
}

#[test]
fn a_test_that_is_called_off_for_one_that_woke_is_played_anew() {
    // Test 1 wakes when test 2 begins, and both then keep the judge busy for a while.
    let (desk, chatter) = (Desk::new(), "echo; sleep 0.02;".repeat(30));
    let script = format!("tally tally; await-tally 2; {chatter} echo 0 |");
    assert_eq!(accepted(&unconfined(&desk, "--m 0 --tests 2 --wall-limit 20", &script)), 2);
    assert!(desk.read("tally").len() > 2);
}

#[test]
fn one_job_in_a_chosen_folder_is_alone_there() {
    let desk = Desk::new();
    let options = "--m 0 --tests 2 --jobs 1 --wall-limit 1.5 --cwd . --json";
    let report = desk.run(options, "tally tally; await-tally 2; echo 0 |").json();
    assert_eq!(report["tests"][0]["verdict"], "IL");
}

#[test]
fn runs_that_fail_together_have_their_tools_tried_once() {
    let desk = Desk::new();
    desk.write("a.cpp", "");
    let tool =
        |script| format!("cpp='{}' {} '{script}'", puppet::program().display(), puppet::FLAG);
    // `ok` is what the trivial program prints, and no move.
    let [build, start] =
        ["tally builds; sleep 0.5", "tally tally; await-tally 3; echo ok"].map(tool);
    let mut judge = desk.judge("run --tests 3 --wall-limit 20");
    judge.args(["--build", &build, "--start", &start, "--", "a.cpp"]);
    let answer = Answer::from(without_landlock(&mut judge).output().unwrap());
    assert_eq!((answer.code, desk.read("builds").len()), (Some(1), 2), "{answer:#?}");
}
