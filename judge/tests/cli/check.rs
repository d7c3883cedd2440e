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
        "n": 32, "k": 8, "m": 16, "moves": 6,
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
