//! The numbers that the lessons on piles work out, on all small positions.

use std::rc::Rc;

use chomp_games::Convention::{self, Misere, Normal};
use chomp_games::games::chocolate::Chocolate;
use chomp_games::games::chomp::Cut;
use chomp_games::games::matches::Matches;
use chomp_games::games::moore_nim::Moore;
use chomp_games::games::octal::Computed;
use chomp_games::games::ordered_nim::Ordered;
use chomp_games::games::partition_nim::PartitionNim;
use chomp_games::games::rows::Rows;
use chomp_games::games::wythoff::Wythoff;
use chomp_games::games::{bench, chords, halving_nim, lasker_nim, nim};
use chomp_games::heaps::HeapGame;
use chomp_games::lesson::Playable;
use chomp_games::piles::{PileGame, Piles};

use super::lesson::{Oracle, check_start, numbers, runs, spaced, xor};
use super::rules::parse;
use crate::support::all_lists;

fn flag(convention: Convention) -> &'static str {
    if convention == Misere { " --misere" } else { "" }
}

/// A sum of `sizes`. `alone` is the command for one size in normal play, with `N` for it.
fn check_sum(game: &impl Playable, command: &str, alone: &str, sizes: &[u64]) {
    let (lesson, after) = check_start(game, command);
    let context = format!("{command}:\n{}", lesson.text);
    let alone = |size: &u64| alone.replace('N', &size.to_string());
    let values =
        |sizes: &[u64]| Vec::from_iter(sizes.iter().map(|size| Oracle::value_of(&alone(size))));
    for row in lesson.tables("mex").concat().iter().filter(|row| row.len() == 4) {
        let mut oracle = Oracle::new(parse(&alone(&numbers(&row[0])[0])));
        let start = oracle.game.start.clone();
        assert_eq!(runs(&row[2]), oracle.options(&start), "{context}");
        assert_eq!(numbers(&row[3]), [oracle.value(&start)], "{context}");
    }
    let Some(terms) = lesson.terms() else { return };
    assert_eq!(terms, values(sizes), "{context}");

    let named = lesson
        .between("Here the value of pile ", " ")
        .or(lesson.between("Here the value of side ", " "));
    if let (Some(named), Some(after)) = (named, &after) {
        let index = numbers(named)[0] as usize - 1;
        assert!(
            after.starts_with(&sizes[..index]) && after.ends_with(&sizes[index + 1..]),
            "{context}"
        );
        assert_eq!(
            numbers(lesson.between("goes from ", " ").unwrap()),
            [terms[index]],
            "{context}"
        );
    }
    if command.contains("misere") {
        let large = |values: &[u64]| values.iter().filter(|&&value| value > 1).count();
        let (after, is_even) = (values(&after.unwrap_or_default()), xor(&terms) == 0);
        let is_odd_ones = large(&after) == 0 && xor(&after) == 1;
        let (claim, is_kept) = match (large(&terms), is_even) {
            (0, true) => ("number of ones is even", is_odd_ones || after.is_empty()),
            (0, false) => ("number of ones is odd, so", true),
            (1, _) => ("Just one", is_odd_ones),
            (_, true) => ("above 1 and the xor is 0", true),
            (_, false) => ("above 1 and the xor is not 0", xor(&after) == 0),
        };
        assert!(lesson.line.contains(claim) && is_kept, "{context}");
    }
}

#[test]
fn on_piles_and_rows() {
    let computed = |code| Rc::new(Computed::octal(HeapGame::octal(code, drop).unwrap()));
    let games: [(&str, Rc<dyn PileGame>); 7] = [
        ("nim", Rc::new(nim::Nim)),
        ("matches 2", Rc::new(Matches::new(2).unwrap())),
        ("halving-nim", Rc::new(halving_nim::HalvingNim)),
        ("lasker-nim", Rc::new(lasker_nim::LaskerNim)),
        ("partition-nim", Rc::new(PartitionNim)),
        ("octal 0.77", computed("0.77")),
        ("octal 0.3033", computed("0.3033")),
    ];
    for sizes in all_lists(3, 3).chain(all_lists(2, 4)).chain(all_lists(1, 8)) {
        for convention in [Normal, Misere] {
            let rest = spaced(&sizes) + flag(convention);
            for (name, game) in &games {
                let piles = Piles::new(Rc::clone(game), convention, sizes.clone());
                check_sum(&piles, &format!("{name} {rest}"), &format!("{name} N"), &sizes);
            }
            check_sum(
                &Rows::new(&bench::GAME, convention, sizes.clone()),
                &format!("bench {rest}"),
                "bench N",
                &sizes,
            );
            check_sum(
                &Rows::new(&chords::GAME, convention, sizes.clone()),
                &format!("chords {rest}"),
                "chords N",
                &sizes,
            );
        }
    }
}

#[test]
fn on_chocolate() {
    for sides in all_lists(3, 5).map(|sides| Vec::from_iter(sides.iter().map(|side| side + 1))) {
        if let [width, height] = sides[..] {
            let command = format!("chomp {width} {height} --rule cut");
            check_sum(&Cut([width, height]), &command, "chomp N 1 --rule cut", &sides);
        }
        let Ok(block) = sides[..].try_into() else { continue };
        for convention in [Normal, Misere] {
            let command = format!("chocolate {}{}", spaced(&sides), flag(convention));
            check_sum(
                &Chocolate::new(block, convention).unwrap(),
                &command,
                "chocolate 1 1 N",
                &sides,
            );
        }
    }
}

#[test]
fn on_gaps_and_digits() {
    for piles in all_lists(4, 4) {
        if let Ok(game) = Ordered::new(piles.clone()) {
            let (lesson, _) = check_start(&game, &format!("ordered-nim {}", spaced(&piles)));
            let padded = [vec![0; piles.len() % 2], piles.clone()].concat();
            assert_eq!(
                lesson.terms(),
                Some(padded.chunks(2).map(|pair| pair[1] - pair[0]).collect())
            );
        }
        if piles.iter().sum::<u64>() <= 10 {
            let (lesson, after) = check_start(
                &Moore::new(piles.clone()).unwrap(),
                &format!("moore-nim {}", spaced(&piles)),
            );
            let tables = lesson.tables("binary");
            assert_eq!(tables.len(), 1 + after.iter().len());
            for (table, piles) in tables.iter().zip([piles].into_iter().chain(after)) {
                let binary = |row: &Vec<String>| u64::from_str_radix(&row[2], 2).unwrap();
                assert_eq!(Vec::from_iter(table[..piles.len()].iter().map(binary)), piles);
                for (digit, stated) in table[piles.len()][1].chars().rev().enumerate() {
                    let ones: u64 = piles.iter().map(|pile| pile >> digit & 1).sum();
                    assert_eq!(stated.to_string(), (ones % 3).to_string(), "{}", lesson.text);
                }
            }
        }
    }
}

#[test]
fn on_wythoffs_pairs() {
    let mut oracle = Oracle::new(parse("wythoff 0 0"));
    for piles in all_lists(2, 12).filter(|piles| piles.len() == 2) {
        let (lesson, after) =
            super::lesson::check(&Wythoff::new(piles[0], piles[1]).unwrap(), &mut oracle, &piles);
        let [smaller, larger] = &lesson.table("k ")[..] else { panic!("{}", lesson.text) };
        let listed = (1..=10).map(|k| numbers(&format!("{} {}", smaller[k], larger[k])));
        let own = numbers(lesson.between("whose lost pair is ", ".").unwrap());
        assert_eq!(own[1] - own[0], piles[0].abs_diff(piles[1]));
        assert!(listed.chain([own]).all(|pair| oracle.value(&pair) == 0), "{}", lesson.text);
        let after = after.unwrap_or(piles.clone());
        let takes_from_both = after[0] < piles[0] && after[1] < piles[1];
        assert_eq!(
            lesson.line.contains("Both piles are larger"),
            takes_from_both,
            "{}",
            lesson.text
        );
    }
}
