//! Each step of the lessons' proofs, against the games' plain rules.

use std::collections::BTreeSet;
use std::rc::Rc;

use chomp_games::Convention::{Misere, Normal};
use chomp_games::games::lasker_nim::LaskerNim;
use chomp_games::games::moore_nim::{self, Moore};
use chomp_games::games::nim::Nim;
use chomp_games::games::octal::Computed;
use chomp_games::games::partition_nim::PartitionNim;
use chomp_games::games::rows::Rows;
use chomp_games::games::{bench, chords};
use chomp_games::heaps::{HeapGame, Rules};
use chomp_games::lesson::Playable;
use chomp_games::piles::{PileGame, Piles};

use super::lesson::{Lesson, Oracle, numbers, runs, xor};
use super::rules::parse;
use crate::support::all_lists;

fn lesson(game: impl Playable) -> Lesson {
    Lesson::new(|text| game.explain(text))
}

/// The values of the first `count` sizes by the mex rule, given what each move leaves.
fn searched<M: Iterator<Item = Vec<u64>>>(count: u64, moves: impl Fn(u64) -> M) -> Vec<u64> {
    let mut values = Vec::new();
    for size in 0..count {
        let value = |parts: Vec<u64>| parts.iter().fold(0, |all, &at| all ^ values[at as usize]);
        let reached: BTreeSet<u64> = moves(size).map(value).collect();
        values.push((0..).find(|value| !reached.contains(value)).unwrap());
    }
    values
}

#[test]
fn wythoffs_pairs_are_reached_as_said_and_follow_the_golden_ratio() {
    let mut pairs: Vec<[u64; 2]> = Vec::new();
    for k in 0..300 {
        let least = (0..).find(|size| !pairs.as_flattened().contains(size)).unwrap();
        assert!(!pairs.as_flattened().contains(&(least + k)));
        pairs.push([least, least + k]);
    }
    let mut oracle = Oracle::new(parse("wythoff 0 0"));
    for (x, d) in (0..25).flat_map(|x| (0..25).map(move |d| (x, d))) {
        let [a, _] = pairs[d as usize];
        assert_eq!(oracle.value(&vec![x, x + d]) == 0, x == a);
        let [low, high] = *pairs.iter().find(|pair| pair.contains(&x)).unwrap();
        assert!(x >= a || high - low < d && low + high - x < x + d, "{x} {d}");
    }
    let phi = (1.0 + 5_f64.sqrt()) / 2.0;
    for (n, pair) in (0..).zip(&pairs).skip(1) {
        let factors = [phi, phi * phi];
        assert_eq!(*pair, factors.map(|factor| (n as f64 * factor) as u64));
        let below = [0, 1].map(|side| pairs[1..].iter().filter(|it| it[side] < n).count() as u64);
        assert_eq!(below, factors.map(|factor| (n as f64 / factor) as u64));
        assert_eq!(below[0] + below[1], n - 1);
    }
}

#[test]
fn two_open_piles_balance_moores_nim() {
    let ones = |piles: &[u64], bit| piles.iter().filter(|&&pile| pile & bit != 0).count();
    for piles in all_lists(4, 7).chain(all_lists(6, 3)) {
        let (mut after, mut open) = (piles.clone(), Vec::new());
        for bit in [4, 2, 1] {
            open.iter().for_each(|&pile: &usize| after[pile] &= !bit);
            let r = ones(&after, bit) % 3;
            if r > 0 && open.len() + r >= 3 {
                open[..3 - r].iter().for_each(|&pile| after[pile] |= bit);
                continue;
            }
            for _ in 0..r {
                open.push(after.iter().position(|pile| pile & bit != 0).unwrap());
                after[open[open.len() - 1]] &= !bit;
            }
        }
        assert!(open.len() <= 2 && open.iter().all(|&at| after[at] < piles[at]), "{piles:?}");
        assert!([4, 2, 1].iter().all(|&bit| ones(&after, bit) % 3 == 0), "{piles:?}");
        let told = moore_nim::solve(&[&piles[..], &[1 << 40; 3]].concat()).unwrap().winning_move;
        assert_eq!(told.map_or(piles.clone(), |told| told[..piles.len()].to_vec()), after);
    }
}

#[test]
fn moores_value_of_three_piles_is_proved_as_said() {
    let measures = |piles: &[u64]| {
        let (s, m) = (piles.iter().sum::<u64>(), *piles.iter().min().unwrap());
        [s, m, s - 3 * m]
    };
    let t = |y: u64| y * (y + 1) / 2;
    let value = |m: u64, y: u64| match m <= t(y) {
        true => 3 * m + y,
        false => (t(y)..=t(y) + y).find(|v| v % (y + 1) == (m - 1) % (y + 1)).unwrap(),
    };
    let mut oracle = Oracle::new(parse("moore-nim 0 0 0"));
    for piles in all_lists(3, 12).filter(|piles| piles.len() == 3 && piles.is_sorted()) {
        let [s, m, y] = measures(&piles);
        assert_eq!(oracle.value(&piles), value(m, y), "{piles:?}");
        assert!(m <= t(y) || value(m, y) < m);
        if m > 0 && value(m, y) > 0 {
            let lesson = lesson(Moore::new(piles.clone()).unwrap());
            let stated = numbers(lesson.between("Here s = ", ".").unwrap());
            assert_eq!(stated, [s, m, y, t(y), value(m, y)]);
        }
        // The moves, as the fall of the smallest pile and the new y.
        let after = |chosen: Vec<u64>| measures(&(oracle.game.apply)(&piles, &chosen));
        let moves = (oracle.game.moves)(&piles).into_iter().map(after);
        let moves: BTreeSet<_> = moves.map(|[_, least, above]| (m - least, above)).collect();
        let said = (0..=m).flat_map(|d| (d..=y + 2 * d).map(move |above| (d, above)));
        assert_eq!(moves, said.filter(|&pair| pair != (0, y)).collect(), "{piles:?}");
        for w in 0..value(m, y) {
            let (d, above) = if w < m {
                let above = (0..=y).find(|&above| w <= t(above) + above).unwrap();
                ((m - 1 - w) % (above + 1), above)
            } else {
                (m.min(s - w), w - 3 * (m - m.min(s - w)))
            };
            assert!(moves.contains(&(d, above)) && value(m - d, above) == w, "{piles:?} to {w}");
            assert_eq!(m - d <= t(above), w >= m, "{piles:?} to {w}");
        }
    }
}

/// Checks the values that are shown, the bound, and the step of the induction.
fn check_period(lesson: &Lesson, code: &str) {
    let (rules, context) = (Rules::octal(code).unwrap(), &lesson.text);
    let stated = |from, to| numbers(lesson.between(from, to).expect(context));
    let [start, period, last] = stated("From the size ", ".")[..] else { panic!("{context}") };
    let [taken, parts, _, large, _, count] = stated("uses up at most ", ".")[..] else {
        panic!("{context}")
    };
    assert_eq!([count, last + 1], [parts * large + taken; 2], "{context}");
    let [first] = stated("Likewise", "which")[1..] else { panic!("{context}") };
    assert!(first >= start.max(1) && large == first + period, "{context}");

    let values = searched(count + 2 * period, |size| rules.options(size));
    let mut shown: Vec<u64> = Vec::new();
    for line in lesson.text.lines().filter(|line| line.starts_with("  ") && &line[5..6] == ":") {
        assert_eq!(numbers(line)[0], shown.len() as u64, "{context}");
        shown.extend(&numbers(line)[1..]);
    }
    assert_eq!(shown, values[..count as usize], "{context}");
    assert!(values[start as usize..].starts_with(&values[(start + period) as usize..]));
    for size in count..count + 2 * period {
        let largest = |left: &Vec<u64>| left.last().copied().unwrap_or(0);
        for (size, least) in [(size, large), (size - period, first)] {
            for left in rules.options(size) {
                assert!(size - left.iter().sum::<u64>() <= taken && left.len() as u64 <= parts);
                assert!(largest(&left) >= least, "{code}: {size} to {left:?}");
            }
        }
    }

    // Every size beyond the table is traced to one in it.
    let value = |size: u64| match size.checked_sub(start) {
        Some(beyond) => values[(start + beyond % period) as usize],
        None => values[size as usize],
    };
    let traced = lesson.text.lines().filter(|line| line.contains("so its value is that of"));
    let traced: Vec<_> = traced.map(numbers).collect();
    for line in &traced {
        let [size, like, times, length, again, stated] = line[..] else { panic!("{context}") };
        assert_eq!([like + times * length, length, again], [size, period, like], "{context}");
        assert!(like < count && stated == value(size), "{context}");
    }
    if let Some(left) = lesson.between("The winning move leaves ", ",").map(numbers) {
        assert!(left.iter().all(|&size| size < count || traced.iter().any(|it| it[0] == size)));
        let mut worth: Vec<u64> = left.iter().map(|&size| value(size)).collect();
        assert_eq!(xor(&worth), 0, "{context}");
        worth.extend((left.len() > 1).then_some(0));
        assert_eq!(stated(", whose value", "."), worth, "{context}");
    }
}

#[test]
fn a_period_is_shown_as_far_as_its_theorem_needs() {
    for size in (86..120).chain([1000, 1_000_000_000_000_000_000]) {
        check_period(&lesson(Rows::new(&bench::GAME, Normal, vec![size])), "0.137");
        check_period(&lesson(Rows::new(&chords::GAME, Normal, vec![size])), "0.07");
    }
    for code in ["0.77", "0.3033", "0.03", "4.0", "0.F"] {
        let game = Computed::octal(HeapGame::octal(code, drop).unwrap());
        check_period(&lesson(Piles::new(Rc::new(game), Normal, vec![1001])), code);
    }
}

#[test]
fn chocolates_sides_keep_the_claim_of_the_induction() {
    let values = searched(402, |side| (side.div_ceil(2)..side).map(|left| vec![left]));
    let sorted = |sides: &[u64]| {
        let mut sides = sides.to_vec();
        sides.sort_unstable();
        sides
    };
    for t in 1..=200 {
        assert_eq!(sorted(&values[t..2 * t]), Vec::from_iter(0..t as u64));
        assert_eq!([values[2 * t], values[2 * t + 1]], [t as u64, values[t]]);
        let others = (0..=t as u64).filter(|&value| value != values[t]);
        assert_eq!(sorted(&values[t + 1..=2 * t]), Vec::from_iter(others));
    }
}

#[test]
fn laskers_table_covers_every_split() {
    let splits = |pile: u64| (1..=pile / 2).map(move |part| vec![part, pile - part]);
    let values = searched(101, |pile| (0..pile).map(|left| vec![left]).chain(splits(pile)));
    let value = |pile: u64| values[pile as usize];
    assert!((1..=100).all(|pile| value(pile) % 4 == [3, 1, 2, 0][pile as usize % 4]));
    let table = lesson(Piles::new(Rc::new(LaskerNim), Normal, vec![9])).table("taking offers");
    assert_eq!(table.len(), 4);
    for (k, row) in (0..25).flat_map(|k| table.iter().map(move |row| (k, row))) {
        let evaluate = |term: &str| match numbers(term)[..] {
            [times, ref plus @ ..] if term.contains('k') => times * k + plus.iter().sum::<u64>(),
            ref plain => plain[0],
        };
        let (pile, missing) = (evaluate(&row[0]), evaluate(&row[4]));
        let run = |run: &str| {
            let (first, last) = run.split_once("to").unwrap_or((run, run));
            evaluate(first)..=evaluate(last)
        };
        let taking: BTreeSet<u64> = row[1].split(',').flat_map(run).collect();
        assert_eq!(taking, (0..pile).map(value).collect(), "{row:?}");
        let cases: Vec<_> = row[2].split(',').map(numbers).zip(numbers(&row[3])).collect();
        for parts in splits(pile) {
            let (one, other) = (parts[0] % 4, parts[1] % 4);
            let worth = value(parts[0]) ^ value(parts[1]);
            assert!(
                cases.contains(&(vec![one.min(other), one.max(other)], worth % 4)),
                "{parts:?}"
            );
        }
        assert!(cases.iter().all(|(_, worth)| *worth != missing % 4) && missing == value(pile));
        let untaken = Vec::from_iter((0..missing).filter(|value| !taking.contains(value)));
        let by_split = (pile % 4 == 3).then(|| value(1) ^ value(pile - 1));
        assert_eq!(untaken, by_split.as_slice(), "{row:?}");
    }
}

#[test]
fn a_misere_value_is_called_so_and_is_the_mex() {
    let mut oracle = Oracle::new(parse("nim 0 --misere"));
    for piles in all_lists(3, 5) {
        let lesson = lesson(Piles::new(Rc::new(Nim), Misere, piles.clone()));
        let stated = numbers(lesson.between("misère value", ".").unwrap())[0];
        let flip = u64::from(piles.iter().all(|&pile| pile <= 1));
        assert_eq!([stated, oracle.value(&piles)], [xor(&piles) ^ flip; 2], "{}", lesson.text);
    }
}

#[test]
fn in_the_proof_for_partitions() {
    let value = |parts: &[u64]| {
        xor(&Vec::from_iter(parts.iter().map(|&part| PartitionNim.value(part).unwrap().0)))
    };
    let lesson =
        Lesson::new(|text| Piles::new(Rc::new(PartitionNim), Normal, vec![9]).explain(text));
    for q in 1..=7 {
        let evaluate = |term: &str| match numbers(term)[..] {
            [times, plus] => times * q + plus,
            ref plain => plain[0],
        };
        for row in lesson.table("one split") {
            let splits = [1, 2].map(|column| Vec::from_iter(row[column].split(',').map(evaluate)));
            assert!(splits.iter().all(|parts| value(parts) == evaluate(&row[0])), "{row:?}");
            let [one, other] = splits.map(|parts| parts.iter().sum::<u64>());
            let most = if row[0] == "7" { 7 } else { 5 * q + 7 };
            assert!(one % 2 != other % 2 && one.max(other) <= most, "{row:?}");
        }
        for row in lesson.table("r after a move") {
            let pile = evaluate(&row[0]);
            let reached = PartitionNim.options(pile).map(|parts| value(&parts));
            assert_eq!(
                runs(&row[1]),
                reached.filter_map(|value| value.checked_sub(8 * q)).collect()
            );
            assert_eq!(8 * q + evaluate(&row[2]), value(&[pile]));
        }
    }
}
