//! `check`, and the reader of logs.

use std::fs::{self, File};

use chomp_judge::Log;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::support::{Desk, JURY_LOG, fixture, ways_to_save};

#[test]
fn the_statements_example_is_scored() {
    let desk = Desk::new();
    fs::copy(fixture("statement-example.log"), desk.path("log")).unwrap();
    let wanted = json!({
        "n": 32, "k": 8, "m": 16, "moves": 6, "state": "sound",
        "games": 1, "lost": 0, "bits_per_game": 16.0, "score": 1.0 + 15.0 / 99.0 + 1.0,
    });
    assert_eq!(desk.ask("check log --json").json(), wanted);
    let piped =
        desk.judge("check -").stdin(File::open(desk.path("log")).unwrap()).output().unwrap();
    assert!(piped.stdout.ends_with(b"score        2.15 / 10\n"));
}

#[test]
fn a_log_reads_the_same_however_it_was_saved() {
    let desk = Desk::new();
    desk.write("log", JURY_LOG);
    let clean = desk.ask("check log --json");
    assert_eq!((&clean.json()["games"], &clean.json()["moves"]), (&json!(3), &json!(147)));
    for bytes in ways_to_save(JURY_LOG) {
        desk.write("log", bytes);
        assert_eq!(desk.ask("check log --json"), clean);
    }
}

#[test]
fn the_first_fault_is_named_with_its_line() {
    for (log, error) in [
        ("", "line 1: expected `2`, which starts a log, found the end of the file"),
        ("1\n3 1 5\n", "line 1: expected `2`, which starts a log, found `1`"),
        ("2\n3 1\n", "line 2: expected the three numbers `n k m`, found `3 1`"),
        ("2\n99 1 5\n", "line 2: n is 99"),
        ("2\n3 1 5\n-1\n", "line 3: expected the number of games"),
        ("2\r\n3 1 5\r\n1\r\n\r\n4 1\r\n", "line 5: game 1, move 1: `4 1` is outside the 3x3"),
        ("2\n3 1 5\n1\n2 2\n3 3\n", "line 5: game 1, move 2: `3 3` is already painted"),
        ("2\n3 1 5\n1\n2 2\n2 1\n", "line 5: game 1, move 2: the bot's `2 1` paints 2 cells"),
        ("2\n3 9 5\n1\n2 2\n1 1\n", "line 5: game 1, move 2: the bot's `1 1` takes the poison"),
        ("2\n3 1 5\n1\n2 2 2\n", "line 4: expected a move `x y`, found `2 2 2`"),
        ("2\n3 1 5\n1\n2 2\n\n", "line 4: the log stops before game 1, move 2"),
        ("2\n3 1 5\n18446744073709551615\n1 1\n", "line 4: the log stops before game 2, move 1"),
        ("2\n3 1 5\n1\n1 1\n3 3\n", "line 5: the log goes on after the 1 game that"),
    ] {
        let found = Log::read(log.as_bytes()).unwrap_err().to_string();
        assert!(found.starts_with(error), "{found}");
    }
}

#[test]
fn a_bad_log_and_an_unreadable_one_have_different_exit_codes() {
    let desk = Desk::new();
    desk.write("log", "2\n3 1 5\n1\n0 1\n");
    let answer = desk.ask("check log --json");
    answer.assert_refused(1, "log, line 4: game 1, move 1");
    assert_eq!(answer.json()["line"], 4);
    desk.ask("check missing").assert_refused(2, "cannot read missing");
    desk.ask("check tmp").assert_refused(2, "cannot read tmp");
}

/// Two games on 2 x 2.
const TWO_GAMES: &str = "2\n2 1 3\n2\n2 2\n2 1\n1 2\n1 1\n2 2\n2 1\n1 2\n1 1\n";

#[test]
fn full_marks_scale_the_score() {
    let desk = Desk::new();
    fs::copy(fixture("statement-example.log"), desk.path("log")).unwrap();
    assert_eq!(desk.succeed("check log --json --full-marks 16").json()["score"], 10.0);
    assert_eq!(desk.succeed("check log --json --full-marks 44").json()["score"], 4.0);
    desk.ask("check log --full-marks 0").assert_refused(2, "expected bits a game");
}

#[test]
fn a_fault_of_format_1_scores_nothing_if_it_fits_the_log() {
    let desk = Desk::new();
    desk.write("a.log", TWO_GAMES);
    desk.write("a.fault", "\u{feff}RE in run 1, game 3, move 1: exited with code 3\r\n");
    let answer = desk.ask("check a.log --json");
    answer.assert_refused(1, "this log's test failed: RE in run 1, game 3, move 1");
    assert_eq!(
        (&answer.json()["score"], &answer.json()["fault"]["game"]),
        (&json!(0.0), &json!(3))
    );

    desk.write("a.fault", "RE in run 1, game 9, move 1: exited with code 3\n");
    assert!(desk.succeed("check a.log").stderr.contains("it is the fault of another log"));
}

#[test]
fn a_fault_knows_its_log_however_that_was_saved() {
    let desk = Desk::new();
    desk.run("--tests 1 --n 2 --k 1 --m 1 --out .", "echo 1 1; echo 0; exit 3");
    for bytes in ways_to_save(&desk.read("test-01.log")) {
        desk.write("test-01.log", bytes);
        desk.ask("check test-01.log").assert_refused(1, "RE in run 1, after the final `0`");
    }
    desk.write("test-01.log", TWO_GAMES);
    assert!(desk.succeed("check test-01.log").stderr.contains("it is the fault of another log"));
}

#[test]
fn games_too_short_for_their_message_score_nothing() {
    let desk = Desk::new();
    // 5, 2, 4 and 1 choices, then 5 for stopping: 200 ways. Luck is allowed 40 bits more.
    desk.write("log", TWO_GAMES.replace("2 1 3", "2 1 47"));
    desk.succeed("check log");
    desk.write("log", TWO_GAMES.replace("2 1 3", "2 1 48"));
    let answer = desk.ask("check log --json");
    answer.assert_refused(1, "can hold at most 7 bits under any coding, but m is 48");
    assert_eq!(answer.json()["score"], 0.0);
}

#[test]
fn a_quoted_line_shows_what_cannot_be_seen() {
    let error = Log::read("2\n3 1 5\n1\n2\u{200b} 2\n".as_bytes()).unwrap_err();
    assert!(error.to_string().ends_with("found `2\\u{200b} 2`"), "{error}");
}

#[test]
fn oversized_input_is_refused_without_reading_it() {
    let desk = Desk::new();
    File::create(desk.path("huge")).unwrap().set_len(1 << 31).unwrap();
    desk.ask("check huge").assert_refused(2, "the limit is 1 GiB");
    let endless = Log::read(std::io::repeat(b'7')).unwrap_err();
    assert_eq!(endless.to_string(), "line 1: the line is longer than 4096 bytes");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2021),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_part_of_a_log_passes_for_the_whole(cut: Index) {
        let text = JURY_LOG.trim_end();
        prop_assert!(Log::read(&text.as_bytes()[..cut.index(text.len())]).is_err());
    }

    #[test]
    fn a_foreign_byte_is_blamed_on_its_line(place: Index, byte in b':'..) {
        let mut bytes = JURY_LOG.as_bytes().to_vec();
        let place = place.index(bytes.len());
        bytes.insert(place, byte);
        let line = 1 + JURY_LOG[..place].matches('\n').count();
        let error = Log::read(&bytes[..]).unwrap_err().to_string();
        prop_assert!(error.starts_with(&format!("line {line}: expected")), "{error}");
    }
}
