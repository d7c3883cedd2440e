use std::rc::Rc;

use chomp_games::Convention::{Misere, Normal};
use chomp_games::games::{
    halving_nim, lasker_nim, matches, misere_nim, moore_nim, ordered_nim, partition_nim, wythoff,
};
use chomp_games::heaps::PileMove;
use chomp_games::lesson::Playable;
use chomp_games::piles::Piles;
use chomp_games::{MAX_NUMBER, Nimber, Outcome, Result, Solution};
use rand::Rng;

use crate::support::*;

fn takes(pile: u64) -> Vec<Vec<u64>> {
    (0..pile).map(|rest| vec![rest]).collect()
}

fn is_take(pile: u64, parts: &[u64]) -> bool {
    parts.len() <= 1 && parts.iter().sum::<u64>() < pile
}

fn is_split(pile: u64, parts: &[u64]) -> bool {
    parts.len() >= 2 && parts.iter().sum::<u64>() == pile
}

fn misere_matches(limit: u64, piles: &[u64]) -> Result<Solution<PileMove>> {
    Piles::new(Rc::new(matches::Matches::new(limit)?), Misere, piles.into()).solve()
}

#[test]
fn matches_agrees_with_search() {
    for limit in 1..=6 {
        let options = |pile: u64| takes(pile).split_off(pile.saturating_sub(limit) as usize);
        check_pile_game(Normal, 100, options, |piles| matches::solve(limit, piles));
        check_pile_game(Misere, 15, options, |piles| misere_matches(limit, piles));
    }
    for limit in [1, 1000, MAX_NUMBER] {
        let legal =
            |pile, parts: &[u64]| is_take(pile, parts) && pile - parts.iter().sum::<u64>() <= limit;
        check_huge_piles(legal, |piles| matches::solve(limit, piles));
        check_huge_piles(legal, |piles| misere_matches(limit, piles));
    }
}

#[test]
fn misere_nim_agrees_with_search() {
    check_pile_game(Misere, 12, takes, misere_nim::solve);
    check_huge_piles(is_take, misere_nim::solve);
}

#[test]
fn halving_nim_agrees_with_search() {
    let options = |pile| {
        let halves = (pile > 0 && pile % 2 == 0).then(|| vec![pile / 2; 2]);
        takes(pile).into_iter().chain(halves).collect()
    };
    check_pile_game(Normal, 100, options, halving_nim::solve);
    check_huge_piles(is_take, halving_nim::solve);
}

#[test]
fn lasker_nim_agrees_with_search() {
    let options = |pile| {
        takes(pile).into_iter().chain((1..pile).map(|part| vec![part, pile - part])).collect()
    };
    check_pile_game(Normal, 100, options, lasker_nim::solve);
    let legal =
        |pile, parts: &[u64]| is_take(pile, parts) || parts.len() == 2 && is_split(pile, parts);
    check_huge_piles(legal, lasker_nim::solve);
}

fn partitions(stones: u64, largest_part: u64) -> Vec<Vec<u64>> {
    if stones == 0 {
        return vec![vec![]];
    }
    let ending_in = |part| {
        partitions(stones - part, part).into_iter().map(move |rest| [rest, vec![part]].concat())
    };
    (1..=largest_part.min(stones)).flat_map(ending_in).collect()
}

#[test]
fn partition_nim_agrees_with_search() {
    let options = |pile| match pile {
        0 => vec![],
        _ => [takes(pile), partitions(pile, pile - 1)].concat(),
    };
    check_pile_game(Normal, 24, options, partition_nim::solve);
    let legal = |pile, parts: &[u64]| is_take(pile, parts) || is_split(pile, parts);
    check_huge_piles(legal, partition_nim::solve);
}

/// Partitions soon outgrow search, but the set of their values stays small.
#[test]
fn partition_nim_agrees_with_a_knapsack_of_values() {
    let mut values = vec![0_usize];
    let mut partition_values = vec![vec![0_usize]];
    for pile in 1..=400 {
        let mut seen = [false; 1024];
        for part in 1..pile {
            partition_values[pile - part].iter().for_each(|rest| seen[rest ^ values[part]] = true);
        }
        let value = (0..).find(|value| !seen[*value] && !values.contains(value)).unwrap();
        assert_eq!(
            partition_nim::solve(&[pile as u64]).unwrap().grundy,
            Some(Nimber(value as u64))
        );
        seen[value] = true;
        values.push(value);
        partition_values.push((0..seen.len()).filter(|&value| seen[value]).collect());
    }
}

fn lowerings(piles: &[u64], index: usize) -> Vec<Vec<u64>> {
    (0..piles[index]).map(|rest| [&piles[..index], &[rest], &piles[index + 1..]].concat()).collect()
}

#[test]
fn ordered_nim_agrees_with_search() {
    let moves = |piles: &Vec<u64>| {
        let all = (0..piles.len()).flat_map(|index| lowerings(piles, index));
        all.filter(|after| after.is_sorted()).collect()
    };
    let mut referee = Referee::new(Rules(&moves), Normal);
    let random = seeded(100).map(|mut random| random_list(&mut random, 6, 12));
    for mut piles in all_lists(4, 5).chain(random) {
        piles.sort_unstable();
        referee.check(&piles, ordered_nim::solve(&piles).unwrap(), |best| {
            let mut after = piles.clone();
            after[best.pile] = best.parts.iter().sum();
            after
        });
    }
}

#[test]
fn moore_nim_agrees_with_search() {
    let moves = |piles: &Vec<u64>| {
        let mut moves = Vec::new();
        for first in 0..piles.len() {
            for after in lowerings(piles, first) {
                moves.extend((0..first).flat_map(|second| lowerings(&after, second)));
                moves.push(after);
            }
        }
        moves
    };
    let mut referee = Referee::new(Rules(&moves), Normal);
    let random = seeded(30).map(|mut random| random_list(&mut random, 4, 8));
    for piles in all_lists(3, 14).chain(all_lists(5, 2)).chain(random) {
        let solution = moore_nim::solve(&piles).unwrap();
        assert!(solution.grundy.is_some());
        referee.check(&piles, solution, |after| after);
    }
    let table = moore_nim::table(6).unwrap();
    for piles in all_lists(2, 6).filter(|piles| piles.len() == 2) {
        assert_eq!(table[piles[0] as usize][piles[1] as usize], referee.value(&piles));
    }
}

#[test]
fn moore_nim_balances_huge_piles() {
    for mut random in seeded(500) {
        let piles = random_list(&mut random, 9, MAX_NUMBER);
        let after = moore_nim::solve(&piles).unwrap().winning_move.unwrap();
        assert!(piles.iter().zip(&after).all(|(before, after)| after <= before), "{piles:?}");
        assert!(piles.iter().zip(&after).filter(|(before, after)| after < before).count() <= 2);
        for digit in 0..64 {
            assert_eq!(after.iter().map(|pile| pile >> digit & 1).sum::<u64>() % 3, 0, "{piles:?}");
        }
    }
}

#[test]
fn wythoff_agrees_with_search() {
    let moves = |&(a, b): &(u64, u64)| {
        let singly = (0..a).map(|a| (a, b)).chain((0..b).map(|b| (a, b)));
        singly.chain((1..=a.min(b)).map(|take| (a - take, b - take))).collect()
    };
    let mut referee = Referee::new(Rules(&moves), Normal);
    let table = wythoff::table(100).unwrap();
    let small = (0..=20).flat_map(|a| (0..=20).map(move |b| (a, b)));
    let random = seeded(30).map(|mut r| (r.random_range(0..=100), r.random_range(0..=100)));
    for (a, b) in small.chain(random) {
        referee.check(&(a, b), wythoff::solve(a, b).unwrap(), |after| after);
        assert_eq!(table[a as usize][b as usize], referee.value(&(a, b)));
    }
}

/// Written in Fibonacci numbers, a lost pair is a numeral that ends in an even number of zeros
/// and the same numeral with one more. This shares nothing with the square-root formula.
fn is_wythoff_pair(a: u64, b: u64) -> bool {
    let mut fibonacci = vec![1_u64, 2];
    (2..90).for_each(|place| fibonacci.push(fibonacci[place - 1] + fibonacci[place - 2]));
    let (mut rest, mut shifted, mut lowest) = (a.min(b), 0, 0);
    while let Some(place) = fibonacci.iter().rposition(|&number| number <= rest) {
        (rest, shifted, lowest) = (rest - fibonacci[place], shifted + fibonacci[place + 1], place);
    }
    lowest % 2 == 0 && shifted == a.max(b)
}

#[test]
fn wythoff_is_exact_on_huge_piles() {
    for mut random in seeded(500) {
        let (a, b) = (huge(&mut random).max(301), huge(&mut random));
        let (c, d) = wythoff::solve(a, b).unwrap().winning_move.unwrap_or((a, b));
        assert!(is_wythoff_pair(c, d), "{a} {b}");
        assert!(c <= a && d <= b && (a == c || b == d || a - c == b - d), "{a} {b}");
        assert_eq!(wythoff::solve(c, d).unwrap().outcome, Outcome::Loss);
    }
}

#[test]
fn searched_values_reach_their_stated_bounds() {
    assert!(wythoff::solve(300, 1).unwrap().grundy.is_some());
    assert_eq!(wythoff::solve(301, 1).unwrap().grundy, None);
    assert!(moore_nim::solve(&[9, 0, 9, 9, 9]).unwrap().grundy.is_some());
    assert_eq!(moore_nim::solve(&[9, 9, 9, 10]).unwrap().grundy, None);
    for (piles, value) in [
        ([7000, 0, 9001], 16_001),
        ([5000, 5003, 5011], 109),
        ([MAX_NUMBER, MAX_NUMBER, 1], 2 * MAX_NUMBER + 1),
    ] {
        assert_eq!(moore_nim::solve(&piles).unwrap().grundy, Some(Nimber(value)));
    }
}

#[test]
fn piles_past_the_limit_are_refused() {
    for pile in [MAX_NUMBER + 1, u64::MAX] {
        for solve in
            [lasker_nim::solve, misere_nim::solve, ordered_nim::solve, partition_nim::solve]
        {
            assert!(solve(&[pile]).is_err());
        }
        assert!(moore_nim::solve(&[pile]).is_err());
        assert!(wythoff::solve(0, pile).is_err());
        assert!(matches::solve(pile, &[1]).is_err());
    }
}
