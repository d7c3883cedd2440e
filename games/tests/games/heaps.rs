use chomp_games::Convention::Normal;
use chomp_games::heaps::{HeapGame, Period, Rules, Search};
use chomp_games::{Error, Nimber};

use crate::support::*;

pub fn up_to(code: &str, heap: u64) -> HeapGame {
    let search = Search::UpTo { heap, memory: 1 << 30 };
    HeapGame::new(Rules::octal(code).unwrap(), search, |_| {}).unwrap()
}

fn octal_options(code: &str, heap: u64) -> Vec<Vec<u64>> {
    let mut options = Vec::new();
    for (take, digit) in (0..=heap).zip(code.chars().filter_map(|digit| digit.to_digit(8))) {
        let rest = heap - take;
        if digit & 1 != 0 && rest == 0 || digit & 2 != 0 && rest > 0 {
            options.push(vec![rest]);
        }
        if digit & 4 != 0 {
            options.extend((1..=rest / 2).map(|part| vec![part, rest - part]));
        }
    }
    options
}

/// The period must hold far beyond its proof, and be the shortest and the earliest.
pub fn check_period(game: &HeapGame, options: impl Fn(u64) -> Vec<Vec<u64>>, name: &str) {
    let Period { start, length } = game.period().unwrap();
    let mut values: Vec<Nimber> = Vec::new();
    for heap in 0..4 * (start + length) + 50 {
        let value = |parts: &Vec<u64>| parts.iter().map(|&part| values[part as usize]).sum();
        values.push(Nimber::mex(options(heap).iter().map(value)));
        assert_eq!(game.grundy(heap).unwrap(), values[heap as usize], "{name}: {heap}");
    }
    let repeats = |start: u64, length: u64| {
        values[start as usize..]
            .iter()
            .zip(&values[(start + length) as usize..])
            .all(|(a, b)| a == b)
    };
    assert!(start == 0 || !repeats(start - 1, length), "{name}");
    assert!((1..length).all(|shorter| !repeats(start, shorter)), "{name}");
}

#[test]
fn octal_games_agree_with_search() {
    // All codes of up to two digits, but for those with a late period or none known.
    let slow = ["0.04", "0.06", "0.14", "0.16", "0.36", "0.37", "0.56", "0.64", "0.74", "0.76"];
    let short = (0..64).map(|digits| format!("0.{digits:02o}"));
    let short = short.filter(|code| !slow.contains(&code.as_str()) && !code.starts_with("0.6"));
    let longer = ["0.137", "0.3033", "0.0001", "4.0", "4.3", "4.7"].map(String::from);
    for code in short.chain(longer) {
        let game = HeapGame::octal(&code, |_| {}).unwrap();
        let options = |heap| octal_options(&code, heap);
        check_pile_game(Normal, 40, options, |heaps| game.solve(heaps));
        check_period(&game, options, &code);
    }
}

#[test]
fn values_beyond_one_word_of_bits_agree_with_search() {
    // These long codes let the values grow as in Nim, and yet their periods come soon.
    for code in [format!("0.{}", "3".repeat(100)), format!("4.{}", "3".repeat(99))] {
        let game = HeapGame::octal(&code, |_| {}).unwrap();
        let mut values: Vec<Nimber> = Vec::new();
        for heap in 0..400 {
            let value = |parts: &Vec<u64>| parts.iter().map(|&part| values[part as usize]).sum();
            values.push(Nimber::mex(octal_options(&code, heap).iter().map(value)));
            assert_eq!(game.grundy(heap).unwrap(), values[heap as usize], "{code}: {heap}");
        }
        assert!(values.contains(&Nimber(70)), "{code}");
    }
}

#[test]
fn known_periods_are_found() {
    for (code, start, length) in [
        ("0.77", 71, 12),
        ("0.137", 52, 34),
        (".07", 53, 34),
        ("4", 1, 2),
        ("0.156", 3479, 349),
        ("0.165", 5181, 1550),
        ("0.127", 46_578, 4),
        ("0.16", 105_351, 149_459),
        ("0.56", 326_640, 144),
    ] {
        assert_eq!(HeapGame::octal(code, |_| {}).unwrap().period(), Some(Period { start, length }));
    }
}

#[test]
fn a_period_is_claimed_exactly_when_the_theorem_has_its_values() {
    // Kayles needs 2·71 + 2·12 + 2 values, and the first is that of the heap 0.
    assert_eq!(up_to("0.77", 166).period(), None);
    assert_eq!(up_to("0.77", 167).period(), Some(Period { start: 71, length: 12 }));
}

#[test]
fn a_search_stays_within_its_memory() {
    let search = |code, heap, memory| {
        HeapGame::new(Rules::octal(code).unwrap(), Search::UpTo { heap, memory }, |_| {})
    };
    assert!(matches!(search("0.77", u64::MAX, 1 << 40), Err(Error::TooLarge(_))));
    assert_eq!(search("0.106", 999, 1500).unwrap().last_computed(), 999);
    assert!(matches!(search("0.106", 1000, 1500), Err(Error::TooLarge(_))));
    // Nim's values outgrow a byte on the way.
    assert!(matches!(search("0.[3]", 999, 1500), Err(Error::TooLarge(_))));
}

#[test]
fn kayles_is_solved_for_huge_heaps() {
    let kayles = HeapGame::octal("0.77", |_| {}).unwrap();
    let legal = |heap: u64, parts: &[u64]| {
        parts.len() <= 2 && matches!(heap - parts.iter().sum::<u64>(), 1 | 2)
    };
    check_huge_piles(legal, |heaps| kayles.solve(heaps));
}

#[test]
fn without_a_proved_period_only_computed_heaps_are_answered() {
    let treblecross = up_to("0.007", 5000);
    assert_eq!(treblecross.period(), None);
    check_pile_game(
        Normal,
        60,
        |heap| octal_options("0.007", heap),
        |heaps| treblecross.solve(heaps),
    );
    assert!(treblecross.solve(&[5000]).unwrap().winning_move.is_some());
    assert!(matches!(treblecross.solve(&[1, 5001]), Err(Error::TooLarge(_))));
}

#[test]
fn subtraction_games_agree_with_search() {
    let small = (1..64_u64).map(|set| (1..=6).filter(|take| set >> (take - 1) & 1 == 1).collect());
    let random = seeded(20)
        .map(|mut random| random_list(&mut random, 4, 29).iter().map(|a| a + 1).collect());
    for amounts in small.chain(random) {
        let amounts: Vec<u64> = amounts;
        let game = HeapGame::subtraction(&amounts, |_| {}).unwrap();
        let options = |heap: u64| {
            amounts.iter().filter_map(|&take| Some(vec![heap.checked_sub(take)?])).collect()
        };
        check_pile_game(Normal, 60, options, |heaps| game.solve(heaps));
        check_period(&game, options, &format!("{amounts:?}"));
    }
}

#[test]
fn a_long_run_of_zeros_is_not_taken_for_a_period() {
    let game = HeapGame::subtraction(&[1_000_000], |_| {}).unwrap();
    assert_eq!(game.period(), Some(Period { start: 0, length: 2_000_000 }));
    let game = HeapGame::octal(&format!("0.{}3", "0".repeat(99)), |_| {}).unwrap();
    assert_eq!(game.period(), Some(Period { start: 0, length: 200 }));
}

#[test]
fn malformed_rules_are_refused() {
    let plain =
        ["", "0", "7", "44", "77", "0.", "0.G", "1.7", "6.0", "44.0", "0.7.7", "0.7 ", "0.é"];
    let wide =
        ["0.[]", "0.[3", "0.3]", "0.[3]3", "0.[[3]]", "[4].0", "0.!", "!.7", "0.7!!", "0.4?"];
    let long = [format!("0.{}", "7".repeat(101)), format!("0.7[{}]", "7".repeat(100))];
    for code in plain.into_iter().chain(wide).chain(long.iter().map(String::as_str)) {
        assert!(matches!(HeapGame::octal(code, |_| {}), Err(Error::Invalid(_))), "{code}");
    }
    for amounts in [&[][..], &[0], &[1, 1_000_001]] {
        assert!(
            matches!(HeapGame::subtraction(amounts, |_| {}), Err(Error::Invalid(_))),
            "{amounts:?}"
        );
    }
}
