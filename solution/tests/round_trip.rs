//! Messages through both runs.

use crate::jury::{Match, feed, random_message, rng};
use rand::Rng;

fn round_trip(n: usize, k: usize, message: &str, seed: u64) -> Match {
    let played = Match::play(n, k, message, seed);
    assert_eq!(feed(played.log()).unwrap(), message, "n {n}, k {k}, seed {seed}");
    played
}

#[test]
fn every_length_to_200_comes_back() {
    for m in 0..=200 {
        for n in [5, 32] {
            let played = round_trip(n, 8, &random_message(m, m as u64), m as u64);
            assert_eq!((played.lost, played.games == 0), (0, m == 0));
        }
    }
}

#[test]
fn the_jurys_test_earns_full_marks_whatever_the_message() {
    let m = 100_000;
    let random = round_trip(32, 8, &random_message(m, 1), 1);
    assert!(
        random.games <= 117 && random.lost == 0,
        "{} games, {} lost",
        random.games,
        random.lost
    );
    for pattern in ["0", "1", "01", "11110000"] {
        let played = round_trip(32, 8, &pattern.repeat(m / pattern.len()), 2);
        assert!(played.games.abs_diff(random.games) <= 3 && played.lost == 0, "{pattern}");
    }
}

#[test]
fn every_board_and_bot_is_served_and_warned_of_if_need_be() {
    let mut rng = rng(3);
    for n in 2..=32 {
        for k in [1, 2, 3, 4, 5, 6, 7, 8, 9, 40, usize::MAX] {
            let seed = rng.random();
            let played = round_trip(n, k, &random_message(rng.random_range(1..600), seed), seed);
            if n >= 5 && k <= 8 {
                assert_eq!(
                    (played.lost, played.warnings.as_str()),
                    (0, ""),
                    "n {n}, k {k}, seed {seed}"
                );
            } else {
                assert_eq!(played.warnings.lines().count(), 1);
                assert!(played.warnings.contains("winning is not guaranteed"));
            }
        }
    }
}

#[test]
fn a_log_reads_the_same_however_it_was_saved() {
    let message = random_message(300, 4);
    let log = Match::play(12, 8, &message, 4).log();
    let wide = |bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{}", log.replace('\n', "\r\n")).encode_utf16().flat_map(bytes).collect()
    };
    let forms: [Vec<u8>; 9] = [
        log.replace('\n', "\r\n").into(),
        log.replace('\n', "\r").into(),
        format!("\u{feff}{log}").into(),
        format!("\n\n{}", log.replace('\n', " \n\n  ")).into(),
        log.replace(' ', "\t").into(),
        log.trim_end().into(),
        format!("{log}\x1a").into(),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
    ];
    for (index, form) in forms.iter().enumerate() {
        assert_eq!(feed(form).unwrap(), message, "form {index}");
    }
}
