//! The options and the output of `run`, and the program's manners.

use crate::support::{Answer, Desk, TINY, then_solve, ways_to_save};

/// Loses three games, of which the bot opens one; the message is empty.
const THREE_GAMES: &str = r"repeat 3 1 1\n; echo 0 |";

#[test]
fn the_table_has_ten_tests_by_default() {
    let answer = Desk::new().run(TINY, &then_solve("warn careful"));
    let lines: Vec<_> = answer.stdout.lines().collect();
    assert_eq!(lines[0], "n = 2, k = 1, m = 9, random bot, seed 1");
    let row: Vec<_> = lines[12].split_whitespace().collect();
    assert_eq!((&row[..5], row[9]), (&["10", "OK", "9", "9", "1.0"][..], "1.00"));
    assert_eq!(lines.last(), Some(&"total: 10 / 100"));
    assert_eq!(answer.stderr, "note: in test 1, stderr ends with: careful\n");
}

#[test]
fn a_fault_is_shown_and_kept_with_the_moves_so_far() {
    let desk = Desk::new();
    let options = format!("--tests 1 --out logs {TINY}");
    let answer = desk.run(&options, "warn red\x1b[31m; echo 1 1; echo 2 2");
    let fault = "WA in run 1, game 2, move 2: `2 2` is already painted: the bot opens this \
                 game, and had just painted that cell with `2 2`\n  \
                 the bot opens this game; the last moves were: spy `1 1`, bot `2 2`\n  \
                 its stderr ends with:\n  | red\\u{1b}[31m\n";
    assert!(answer.stdout.contains(&format!("test 1: {fault}")), "{answer:#?}");
    assert_eq!(desk.read("logs/test-01.fault"), fault);
    assert_eq!(desk.read("logs/test-01.log"), "2\n2 1 9\n2\n1 1\n2 2\n");
    let checked = desk.ask("check logs/test-01.log");
    checked.assert_refused(1, fault);

    desk.run(&options, &then_solve(""));
    assert_eq!(desk.count("logs"), 3);
    assert_eq!(desk.ask("check logs/test-01.log --json").json()["games"], 9);
}

#[test]
fn results_depend_on_the_seed_and_the_test_but_not_on_jobs() {
    let desk = Desk::new();
    let logs = |options: &str| {
        desk.run(&format!("--m 0 --k 1000 --tests 4 --out . {options}"), THREE_GAMES);
        [1, 2, 3, 4].map(|test| desk.read(&format!("test-0{test}.log")))
    };
    let alone = logs("--jobs 1");
    assert_ne!(alone[0], alone[1]);
    assert_eq!(logs("--jobs 4"), alone);
    assert_ne!(logs("--seed 2"), alone);
}

#[test]
fn targets_decide_the_exit_code() {
    let run = |targets| Desk::new().run(&format!("{TINY} --tests 2 {targets}"), &then_solve(""));
    assert_eq!(run("--min-score 2 --max-lost 18").code, Some(0));
    run("--min-score 3").assert_refused(1, "the score is 2; --min-score is 3");
    run("--max-lost 17").assert_refused(1, "18 games lost; --max-lost is 17");
}

#[test]
fn the_hostile_bot_wins_where_the_random_one_may_not() {
    // After `3 1` on 3x3, only `2 3` wins for the bot.
    let desk = Desk::new();
    desk.run("--n 3 --m 0 --bot hostile --tests 9 --out .", "echo 3 1");
    for test in 1..=9 {
        assert_eq!(desk.read(&format!("test-0{test}.log")), "2\n3 8 0\n1\n3 1\n2 3\n");
    }
}

#[test]
fn a_scratch_file_does_not_reach_run_2_unless_the_folder_is_chosen() {
    let cheat = "read 1; save-line scratch; echo 0 | echo-file scratch";
    let desk = Desk::new();
    desk.expect("RE", TINY, cheat);
    desk.expect("OK", &format!("{TINY} --cwd ."), cheat);
}

#[test]
fn a_message_file_reads_the_same_however_it_was_saved() {
    let desk = Desk::new();
    for bytes in ways_to_save("0110 1\n001\n") {
        desk.write("bits", bytes);
        desk.expect("OK", "--n 2 --k 1 --message bits --out .", &then_solve(""));
        assert_eq!(desk.read("test-01.secret"), "01101001\n");
    }
}

#[test]
fn the_users_mistakes_get_exit_code_2_and_a_cause() {
    let desk = Desk::new();
    desk.write("bits", "01\n");
    desk.write("empty", "");
    desk.write("prose", "01\n\n1x0\n");
    desk.write("long", "1".repeat(10_000_001));
    for (words, cause) in [
        ("--n 65 -- true", "n is 65, but must be from 2 to 64"),
        ("--k 0 -- true", "k is 0"),
        ("--m 10000001 -- true", "must be at most 10000000"),
        ("--k 17 --bot hostile -- true", "k of at most 16"),
        ("--tests 0 -- true", "--tests"),
        ("--tests 2 --test 1 -- true", "cannot be used with"),
        ("--time-limit nan -- true", "above 0"),
        ("--cwd missing -- true", "missing is not a folder"),
        ("--out bits -- true", "it is not a folder"),
        ("--message missing -- true", "cannot read missing"),
        ("--message prose -- true", "prose, line 3: expected only 0 and 1, found `x0`"),
        ("--message empty -- true", "has no bits"),
        ("--message long -- true", "over the limit of 10000000 bits"),
        ("--message bits --m 3 -- true", "--m is 3, but the --message file has 2 bits"),
    ] {
        let answer = desk.ask(&format!("run {words}"));
        answer.assert_refused(2, cause);
        assert_eq!(answer.stdout, "");
    }
}

#[test]
fn there_are_a_version_examples_and_completions() {
    let desk = Desk::new();
    assert_eq!(
        desk.ask("--version").stdout.trim(),
        concat!("chomp-judge ", env!("CARGO_PKG_VERSION"))
    );
    for command in ["", "run", "check", "pipes", "replay", "play", "hide", "reveal", "completions"]
    {
        assert!(desk.ask(&format!("{command} --help")).stdout.contains("Example"), "{command}");
    }
    assert!(desk.ask("completions bash").stdout.contains("--min-score"));
}

#[test]
fn a_reader_who_has_left_causes_no_noise() {
    let desk = Desk::new();
    for mut command in [desk.judge("completions zsh"), desk.run_command("--m 0", THREE_GAMES)] {
        let (_, abandoned) = std::io::pipe().unwrap();
        let answer = Answer::from(command.stdout(abandoned).output().unwrap());
        assert_eq!((answer.code, answer.stderr.as_str()), (Some(0), ""));
    }
}
