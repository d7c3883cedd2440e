//! One real process for each way to go wrong.

use serde_json::{Value, json};

use crate::support::{Desk, TINY, then_solve};

const SPIN: &str = "while :; do :; done";

#[track_caller]
fn expect(verdict: &str, options: &str, script: &str) -> Value {
    Desk::new().expect(verdict, options, script)
}

#[track_caller]
fn expect_cause(verdict: &str, options: &str, script: &str, cause: &str) -> Value {
    let test = expect(verdict, options, script);
    assert!(test["fault"]["cause"].as_str().unwrap().contains(cause), "{test:#}");
    assert_eq!(test["score"], 0.0);
    test
}

/// A script whose run 1 plays no game, and whose run 2 is `receiver`.
fn in_run_2(receiver: &str) -> String {
    format!("read run; if [ $run = 1 ]; then echo 0; else {receiver}; fi")
}

#[test]
fn a_correct_solution_is_accepted() {
    let test = expect("OK", TINY, &then_solve(""));
    let found = ["games", "lost", "bits_per_game", "score"].map(|key| test[key].as_f64().unwrap());
    assert_eq!(found, [9.0, 9.0, 1.0, 1.0]);
    assert_eq!((&test["fault"], &test["warnings"]), (&Value::Null, &json!([])));
    assert_eq!(test["runs"].as_array().unwrap().len(), 2);
}

#[test]
fn an_empty_message_needs_no_game() {
    assert_eq!(expect("OK", "--m 0", &then_solve(""))["games"], 0);
}

#[test]
fn exiting_at_once_is_wrong_and_ends_the_test() {
    let test = expect_cause("WA", "", "exit 0", "ended without the final `0`");
    assert_eq!(test["runs"].as_array().unwrap().len(), 1);
}

#[test]
fn an_illegal_move_comes_before_the_crash_that_follows_it() {
    let test = expect("WA", "", "echo 2 2; echo 3 3; kill -SEGV $$");
    let cause = "`3 3` is already painted";
    assert_eq!(test["fault"], json!({"run": 1, "game": 1, "move": 3, "cause": cause}));
}

#[test]
fn malformed_moves_are_wrong() {
    expect_cause("WA", "", "echo 33 1", "outside the 32x32 board");
    expect_cause("WA", "", "echo 0 0", "outside");
    for line in ["1", "1 2 3", "-1 2", "1.0 2", "one two", "18446744073709551617 1"] {
        expect_cause("WA", "", &format!("echo {line}"), &format!("found `{line}`"));
    }
}

#[test]
fn an_unfinished_line_is_never_played() {
    for (verdict, options, then) in
        [("IL", "--wall-limit 1.5", "sleep 100"), ("RE", "", "exit 3"), ("WA", "", "exit")]
    {
        let test = expect(verdict, options, &format!("printf '32 3'; {then}"));
        assert_eq!(test["fault"]["move"], 1, "{test}");
    }
}

#[test]
fn a_crash_is_a_runtime_error_even_in_the_middle_of_a_line() {
    let test = expect_cause("RE", "", "echo oops >&2; printf 3; exit 7", "exited with code 7");
    assert_eq!(test["runs"][0]["stderr"], "oops\n");
    expect_cause("RE", "", "kill -SEGV $$", "SIGSEGV");
    expect_cause("RE", "", "echo 0; exit 1", "code 1");
    assert_eq!(expect("RE", "", &in_run_2("exit 3"))["fault"]["run"], 2);
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_without_a_name_is_a_runtime_error_too() {
    expect_cause("RE", "", "kill -40 $$", "real-time signal");
}

#[test]
fn waiting_is_idle() {
    let never_flushes = "printf '1 2'; while read -r _; do :; done";
    let never_exits = "echo 0; sleep 100";
    for script in ["sleep 100", never_flushes, never_exits, "exec >&-; sleep 100"] {
        expect_cause("IL", "--m 5 --wall-limit 1.5", script, "idle");
    }
}

#[test]
fn spinning_is_over_the_time_limit() {
    let test = expect_cause("TL", "--time-limit 0.2", SPIN, "over 0.2 s of CPU");
    assert!(test["runs"][0]["cpu_seconds"].as_f64().unwrap() > 0.2);
    assert_eq!(expect("TL", "--time-limit 0.2", &in_run_2(SPIN))["fault"]["run"], 2);
}

#[test]
fn computing_at_the_wall_limit_is_not_idle() {
    expect_cause("TL", "--time-limit 100 --wall-limit 2", SPIN, "still computing");
}

#[test]
fn touched_memory_counts_however_briefly() {
    let touch = "dd if=/dev/zero of=/dev/null bs=40000000 count=1";
    let options = format!("{TINY} --memory-limit 30");
    expect_cause("ML", &options, &then_solve(touch), "over 30 MB");
    expect("ML", &options, &format!("exec {touch}00000"));
}

#[test]
fn reserved_memory_does_not_count() {
    let reserve = "dd if=/dev/null of=/dev/null bs=1000000000 count=1 || exit 1";
    expect("OK", &format!("{TINY} --memory-limit 30"), &then_solve(reserve));
}

#[test]
fn the_judges_own_memory_does_not_count() {
    // The judge holds a message of 10 MB.
    let test = expect("WA", "--m 10000000", "exit 0");
    let memory = test["runs"][0]["memory_mb"].as_f64().unwrap();
    assert!(memory > 0.1 && memory < 8.0, "{memory}");
}

#[test]
fn a_solution_that_never_reads_a_long_message_is_still_heard() {
    expect_cause("WA", "--m 3000000", "echo 99 99; sleep 100", "outside");
    expect("IL", "--m 3000000 --wall-limit 1.5", "sleep 100");
}

#[test]
fn floods_are_cut_short() {
    let endless_line = "yes 1 | tr -d '\\n'";
    expect_cause("WA", "", "yes", "found `y`");
    expect_cause("WA", "", endless_line, "a line of over 1024 bytes");
    expect_cause("WA", "", &in_run_2(endless_line), "a line of over 101024 bytes");
    expect_cause("WA", "", "yes 0", "expected no more output");
    expect("TL", "--time-limit 0.1", "while :; do echo; done");
    let test = expect("TL", "--time-limit 0.2", "yes >&2");
    assert_eq!(test["runs"][0]["stderr"].as_str().unwrap().len(), 2048);
}

#[test]
fn playing_for_ever_meets_a_limit() {
    let reads = "exec 3<&0; cat <&3 >/dev/null & while :; do echo 1 1; done";
    assert!(expect("TL", "--time-limit 0.2", reads)["games"].as_u64().unwrap() > 100);
    // Unread replies do not pile up in the judge: it waits, and then so does the solution.
    let test = expect("IL", "--wall-limit 4", "yes '1 1'");
    assert!(test["games"].as_u64().unwrap() < 100_000, "{test:#}");
}

#[test]
fn a_long_log_reaches_run_2_whole() {
    let desk = Desk::new();
    let spy = "exec <&-; yes '1 1' | head -n 400000; echo 0";
    let script = format!("read run; if [ $run = 1 ]; then {spy}; else cat >$DESK/heard; fi");
    let test = desk.expect("OK", "--n 2 --k 1 --m 0 --out .", &script);
    assert_eq!(test["games"], 400_000);
    let wanted = format!("2 1 0\n400000\n{}", "1 1\n2 2\n1 1\n".repeat(200_000));
    assert!(desk.read("heard") == wanted && desk.read("test-01.log")[2..] == wanted);
}

#[test]
fn a_game_cannot_be_abandoned() {
    let test = expect_cause("WA", "", "echo 5 5; echo 0", "in the middle of a game");
    assert_eq!(test["fault"]["move"], 3);
}

#[test]
fn finishing_at_once_leads_to_run_2_with_no_games() {
    let desk = Desk::new();
    desk.write("bits", "101");
    let test = desk.expect("OK", "--message bits", &in_run_2("cat >$DESK/heard; echo 101"));
    assert_eq!(desk.read("heard"), "32 8 3\n0\n");
    assert_eq!((&test["bits_per_game"], &test["score"]), (&json!(0.0), &json!(1.0)));
}

#[test]
fn the_bots_last_opening_may_be_read_or_not_and_is_not_logged() {
    for ending in ["read _; read _; read move; [ \"$move\" = '2 2' ] && echo 0", "echo 0"] {
        let desk = Desk::new();
        let script = format!("read run; if [ $run = 1 ]; then echo 1 1; {ending}; fi");
        desk.expect("OK", "--n 2 --k 1 --m 0 --out .", &script);
        assert_eq!(desk.read("test-01.log"), "2\n2 1 0\n1\n1 1\n");
    }
}

#[test]
fn a_wrong_message_is_described() {
    let desk = Desk::new();
    desk.write("bits", "1010");
    for (receiver, cause) in [
        ("echo 1001", "wrong message: bit 3 is the first of 2 that differ"),
        ("echo 101", "wrong message: it has 3 bits instead of 4"),
        ("echo 10 10", "expected only 0 and 1, found ` 10` at character 3"),
        ("echo 1010; echo 1", "expected no more output, found `1`"),
        (":", "the output ended without the message"),
    ] {
        let test = desk.expect("WA", "--message bits", &in_run_2(receiver));
        assert_eq!(test["fault"], json!({"run": 2, "cause": cause}));
    }
}

#[test]
fn crlf_and_trailing_spaces_are_accepted_and_the_spaces_get_a_warning() {
    for (line_end, warned) in [("\\r", false), (" ", true), (" \\r", true), ("\\n", true)] {
        let answer = Desk::new().run(TINY, &then_solve(&format!("set -- '{line_end}'")));
        assert_eq!(answer.code, Some(0), "{answer:#?}");
        let warnings = answer.stderr.matches("visualizer rejects a trailing space").count();
        assert_eq!(warnings, usize::from(warned), "{line_end}");
    }
}
