//! Input that must be refused, with its cause and place.

use crate::jury::{Match, TABLES, feed, random_message};
use std::io::{self, Read};

#[track_caller]
fn assert_refused(input: impl AsRef<[u8]>, wanted: &str) {
    let error = feed(input).unwrap_err().to_string();
    assert!(error.contains(wanted) && !error.contains('\n'), "{error}");
}

#[test]
fn bad_headers() {
    assert_refused("", "line 1: the input ends before the run's number");
    assert_refused("3\n32 8 1\n", "line 1: the run's number is 3");
    assert_refused("1\n32 8", "line 2: the input ends before m");
    assert_refused(
        "1\n\n32 -8 1\n0\n",
        "line 3: k must be a whole number below 2^64, but is \"-8\"",
    );
    assert_refused("1\n32 8 18446744073709551616\n", "line 2: m must be a whole number");
    assert_refused("1\n32 8 \x1b[2J\n", "is \"\\x1b[2J\"");
    assert_refused("1\n1 8 1\n0\n", "n is 1, but must be from 2 to 64");
    assert_refused(
        "1\n40 8 1\n0\n",
        "line 2: n is 40, but the tables cover n up to 32; run `make tables N=40`",
    );
    assert_refused("2\n65 8 1\n0\n", "n is 65, but must be from 2 to 64");
    assert_refused("1\n32 0 1\n0\n", "k is 0");
    assert_refused("1\n32 8 10000001\n", "m is 10000001, but the most is 10000000");
    assert_refused(b"\xff\x00", "line 1: the input is not text");
}

#[test]
fn bad_messages() {
    assert_refused("1\n32 8 4\n010\n", "line 3: the message has 3 bits, but m is 4");
    assert_refused("1\n32 8 4\n01011\n", "line 3: the message is longer than m = 4");
    assert_refused("1\n32 8 0\n1\n", "line 3: the message is longer than m = 0");
    assert_refused("1\n32 8 4\n0121\n", "line 3: character 3 of the message is \"2\"");
    assert_refused("1\n32 8 4\n", "the input ends before the message");
}

#[test]
fn an_endless_word_is_refused() {
    for start in ["", "1\n32 8 9\n", "2\n32 8 9\n1\n"] {
        let input = start.as_bytes().chain(io::repeat(b'0'));
        assert!(chomp_spy::run(&TABLES, input, io::sink(), io::sink()).is_err());
    }
}

#[test]
fn illegal_bot_moves() {
    let start = "1\n32 8 1\n0\n";
    assert_refused(format!("{start}33 1\n"), "line 4, game 1, move 2: cell 33 1 is off the board");
    assert_refused(format!("{start}0 1\n"), "cell 0 1 is off the board");
    assert_refused(format!("{start}32 32\n"), "cell 32 32 is not an unpainted cell");
    assert_refused(format!("{start}1 32\n1 1\n"), "but k is 8");
    assert_refused("1\n32 1024 1\n0\n1 1\n", "the bot takes the poison while it has other moves");
    assert_refused(start, "game 1, move 2: the input ends before a move's column");
}

#[test]
fn a_jury_that_stops_reading() {
    let full: &mut [u8] = &mut [];
    let error = chomp_spy::run(&TABLES, "1\n32 8 1\n0\n".as_bytes(), full, io::sink()).unwrap_err();
    assert!(error.to_string().contains("game 1, move 1: cannot write"), "{error}");
}

#[test]
fn other_players_logs() {
    assert_refused(
        include_str!("fixtures/statement-example.log"),
        "line 4, game 1, move 1: this spy never plays 3 2",
    );
    assert_refused(include_str!("fixtures/n10-k3-m200.log"), "another player");
    assert_refused(include_str!("fixtures/n32-k8-m2000.log"), "another player");
}

#[test]
fn a_log_cut_anywhere_or_with_the_wrong_counts() {
    let played = Match::play(8, 8, &random_message(100, 1), 1);
    let (log, games) = (played.log(), played.games);
    for length in 0..log.len() - 1 {
        assert!(feed(&log[..length]).is_err(), "cut at {length}");
    }
    let with_games =
        |count: usize| log.replacen(&format!("\n{games}\n"), &format!("\n{count}\n"), 1);
    assert_refused(with_games(games - 1), "the log goes on after");
    assert_refused(with_games(games + 1), "the log has more games");
    assert_refused(format!("{log}5 5\n"), "the log goes on after");
    assert_refused(log.replacen("8 8 100", "8 8 99", 1), "the message fails its check");
    assert_refused(log.replacen("8 8 100", "8 9 100", 1), "the message fails its check");
    assert_refused("2\n8 8 100\n0\n", "too few bits");
}

#[test]
fn changing_any_one_move_never_gives_another_message() {
    let (n, message) = (9, random_message(120, 2));
    let log = Match::play(n, 8, &message, 2).log();
    let lines: Vec<&str> = log.lines().collect();
    let mut caught_by_the_check = 0;
    for at in 3..lines.len() {
        for cell in 0..n * n {
            let (mut changed, bite) = (lines.clone(), format!("{} {}", cell / n + 1, cell % n + 1));
            changed[at] = &bite;
            match feed(changed.join("\n")) {
                Ok(found) => assert_eq!(found, message, "line {} as {bite}", at + 1),
                Err(error) => {
                    caught_by_the_check +=
                        usize::from(error.to_string().contains("fails its check"))
                }
            }
        }
    }
    assert!(caught_by_the_check > 0, "no change was legal enough to reach the check");
}
