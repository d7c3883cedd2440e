//! One real process for each way to go wrong.

use serde_json::{Value, json};

use crate::puppet::system::CRASH;
use crate::support::{Desk, TINY, then_solve};

#[track_caller]
fn expect(verdict: &str, options: &str, script: &str) -> Value {
    Desk::new().expect(verdict, options, script)
}

#[track_caller]
fn expect_cause(verdict: &str, options: &str, script: &str, cause: &str) -> Value {
    Desk::new().expect_cause(verdict, options, script, cause)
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
    let test = expect_cause("WA", "", "exit 0", "nothing was printed");
    expect_cause("WA", "", "echo 1 1", "ended without the final `0`");
    assert_eq!(test["runs"].as_array().unwrap().len(), 1);
}

#[test]
fn an_illegal_move_comes_before_the_crash_that_follows_it() {
    let test = expect("WA", "", "echo 2 2; echo 3 3; crash");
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
        [("IL", "--wall-limit 1.5", "sleep 100"), ("RE", "", "exit 3"), ("WA", "", "exit 0")]
    {
        let test = expect(verdict, options, &format!("print 32 3; {then}"));
        assert_eq!(test["fault"]["move"], 1, "{test}");
    }
}

#[test]
fn a_crash_is_a_runtime_error_even_in_the_middle_of_a_line() {
    let test = expect_cause("RE", "", "warn oops; print 3; exit 7", "exited with code 7");
    assert_eq!(test["runs"][0]["stderr"], "oops\n");
    expect_cause("RE", "", "crash", CRASH);
    expect_cause("RE", "", "echo 0; exit 1", "code 1");
    assert_eq!(expect("RE", "--m 9", "echo 0 | exit 3")["fault"]["run"], 2);
}

#[test]
fn waiting_is_idle() {
    let never_flushes = "print 1 2; read-to-end";
    let never_exits = "echo 0; sleep 100";
    for script in ["sleep 100", never_flushes, never_exits, "close-output; sleep 100"] {
        expect_cause("IL", "--m 5 --wall-limit 1.5", script, "idle");
    }
}

#[test]
fn an_idle_solution_is_told_what_arrived() {
    expect_cause("IL", "--m 5 --wall-limit 0.5", "read-to-end", "nothing was flushed");
    expect_cause("IL", "--m 5 --wall-limit 1.5", "print 1 2; read-to-end", "has no line end");
}

#[test]
fn no_variable_of_the_judges_flushes_for_the_solution() {
    let desk = Desk::new();
    let script = "warn-variable PYTHONUNBUFFERED; warn-variable MINE";
    let mut command = desk.run_command("--tests 1 --json", script);
    let output = command.env("PYTHONUNBUFFERED", "1").env("MINE", "1").output().unwrap();
    let report = crate::support::Answer::from(output).json();
    assert_eq!(report["tests"][0]["runs"][0]["stderr"], "None\nSome(\"1\")\n");
}

#[test]
fn touched_memory_counts() {
    expect_cause("ML", "--memory-limit 80", "hold-mb 100; sleep 100", "over 80 MB");
}

#[test]
fn files_are_limited_in_a_runs_own_folder() {
    // One without end, two that are too large together, and empty ones, which Wine is slow to make.
    let empty = cfg!(unix).then_some("8200 0");
    for files in ["1 1000000000000", "2 17000000"].into_iter().chain(empty) {
        let script = format!("fill-files {files}; sleep 100");
        expect_cause("RE", "--time-limit 60", &script, "wrote over 32 MiB of files");
    }
    expect("OK", "--m 0", &format!("fill-files 1 {}; echo 0 |", 32 << 20));
    expect("OK", "--m 0 --cwd .", "fill-files 1 34000000; echo 0 |");
}

#[test]
fn endless_stderr_meets_its_own_limit() {
    let script = "warn-lines 4000000;".repeat(14) + "sleep 100";
    expect_cause("RE", "--time-limit 60", &script, "wrote over 256 MiB to stderr");
}

#[test]
fn reserved_memory_does_not_count() {
    expect("OK", &format!("{TINY} --memory-limit 80"), &then_solve("reserve-mb 1000; sleep 0.1"));
}

#[test]
fn a_solution_that_never_reads_a_long_message_is_still_heard() {
    expect_cause("WA", "--m 3000000", "echo 99 99; sleep 100", "outside");
    expect("IL", "--m 3000000 --wall-limit 1.5", "sleep 100");
}

#[test]
fn spaces_in_the_message_are_named_however_long_they_make_it() {
    for count in [9, 900] {
        let script = format!(r"echo 0 | repeat {count} 1\s; echo");
        expect_cause("WA", "--m 9", &script, "has spaces in it, the first at character 2");
    }
}

#[test]
fn floods_are_cut_short() {
    expect_cause("WA", "", r"flood y\n", "found `y`");
    expect_cause("WA", "", "flood 1", "a line of over 1024 bytes");
    expect_cause("WA", "--m 9", "echo 0 | flood 1", "a line of over 1033 bytes");
    expect_cause("WA", "", r"flood 0\n", "expected no more output");
    let padded_move = format!(r"1 1{}\n", r"\s".repeat(900));
    for (m, mib) in [(100_000, 16), (1 << 21, 32)] {
        let (script, cause) =
            (format!("close-input; flood {padded_move}"), format!("of {mib} MiB"));
        let test = expect_cause("WA", &format!("--m {m}"), &script, &cause);
        assert_eq!(test["games"], (mib << 20) / 904);
    }
}

#[test]
fn unread_replies_do_not_pile_up_in_the_judge() {
    // The judge waits, and then so does the solution.
    let test = expect("IL", "--wall-limit 4", r"flood 1 1\n");
    assert!(test["games"].as_u64().unwrap() < 100_000, "{test:#}");
}

#[test]
fn a_long_log_reaches_run_2_whole() {
    let desk = Desk::new();
    let script = r"close-input; repeat 400000 1 1\n; echo 0 | save-rest heard";
    let test = desk.expect("OK", "--n 2 --k 1 --m 0 --time-limit 100 --out .", script);
    assert_eq!(test["games"], 400_000);
    let wanted = format!("2 1 0\n400000\n{}", "1 1\n2 2\n1 1\n".repeat(200_000));
    assert!(desk.read("heard") == wanted && desk.read("test-01.log")[2..] == wanted);
}

#[test]
fn games_that_cannot_hold_the_message_are_wrong_however_it_arrives() {
    let cheat = "read 1; save-line scratch; echo 1 1; echo 0 | echo-file scratch";
    let test = expect_cause("WA", "--m 61 --cwd .", cheat, "at most 20 bits under any coding");
    assert_eq!(test["runs"].as_array().unwrap().len(), 1);
    expect("OK", "--m 60 --cwd .", cheat);
}

#[test]
fn a_chosen_message_may_be_packed_into_few_moves() {
    let desk = Desk::new();
    desk.write("bits", "0".repeat(1000));
    desk.expect("OK", "--message bits", "echo 0 | repeat 1000 0; echo");
}

#[test]
fn opening_the_bots_game_is_named_as_the_mistake() {
    let cause = "the bot opens this game, and had just painted that cell with `";
    expect_cause("WA", "", "echo 1 1; echo 32 32", cause);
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
    let test = desk.expect("OK", "--message bits", "echo 0 | save-rest heard; echo 101");
    assert_eq!(desk.read("heard"), "32 8 3\n0\n");
    assert_eq!((&test["bits_per_game"], &test["score"]), (&json!(0.0), &json!(1.0)));
}

#[test]
fn the_bots_last_opening_may_be_read_or_not_and_is_not_logged() {
    for ending in ["read 2; expect 2 2; echo 0", "echo 0"] {
        let desk = Desk::new();
        let script = format!("echo 1 1; {ending} |");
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
        ("echo 10x0", "expected only 0 and 1, found `x0` at character 3"),
        ("echo 1010; echo 1", "expected no more output, found `1`"),
        ("echo", "the output ended without the message"),
    ] {
        let test = desk.expect("WA", "--message bits", &format!("echo 0 | {receiver}"));
        assert_eq!(test["fault"], json!({"run": 2, "cause": cause}));
    }
}
