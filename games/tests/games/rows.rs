use chomp_games::Convention::Normal;
use chomp_games::games::{bench, candies, chords};
use chomp_games::{Nimber, Outcome, Solution};
use rand::Rng;

use crate::support::*;

#[test]
fn bench_agrees_with_search_over_seats() {
    for seats in 0..=18 {
        let moves = |&taken: &u64| {
            let free = (0..seats).filter(|seat| (taken << 1) >> seat & 0b111 == 0);
            free.map(|seat| taken | 1 << seat).collect()
        };
        Referee::new(Rules(&moves), Normal)
            .check(&0, bench::solve(seats).unwrap(), |seat| 1 << seat);
    }
}

#[test]
fn chords_agree_with_search_over_drawings() {
    for points in 0..=11 {
        let moves = |drawn: &Vec<(u64, u64)>| {
            let apart = |(a, b): (u64, u64), (c, d): (u64, u64)| {
                b < c || d < a || a < c && d < b || c < a && b < d
            };
            let all = (0..points).flat_map(|to| (0..to).map(move |from| (from, to)));
            all.filter(|&new| drawn.iter().all(|&old| apart(old, new)))
                .map(|new| {
                    let mut after = [&drawn[..], &[new]].concat();
                    after.sort_unstable();
                    after
                })
                .collect()
        };
        let solution = chords::solve(points).unwrap();
        Referee::new(Rules(&moves), Normal).check(&vec![], solution, |chord| vec![chord]);
    }
}

/// For a game whose moves, numbered by `choices`, split it in two smaller ones.
fn check_splitting<M>(
    solve: fn(u64) -> chomp_games::Result<Solution<M>>,
    choices: fn(u64) -> Vec<M>,
    split: fn(u64, M) -> [u64; 2],
) {
    let value = |size| solve(size).unwrap().grundy.unwrap();
    let after = |size, choice| split(size, choice).map(value).into_iter().sum::<Nimber>();
    for size in 0..400 {
        assert_eq!(value(size), Nimber::mex(choices(size).into_iter().map(|c| after(size, c))));
    }
    for size in (0..400).chain(seeded(500).map(|mut random| huge(&mut random))) {
        let best = solve(size).unwrap().winning_move;
        let expected = (value(size) != Nimber::ZERO).then_some(Nimber::ZERO);
        assert_eq!(best.map(|best| after(size, best)), expected, "{size}");
    }
}

#[test]
fn bench_follows_its_recurrence_past_the_period() {
    check_splitting(
        bench::solve,
        |seats| (0..seats).collect(),
        |seats, seat| [seat, seats - 1 - seat].map(|side| side.saturating_sub(1)),
    );
}

#[test]
fn chords_follow_their_recurrence_past_the_period() {
    check_splitting(
        chords::solve,
        |points| (1..points).map(|to| (0, to)).collect(),
        |points, (from, to)| [to - from - 1, points - 1 - (to - from)],
    );
}

/// The first player's lead after the left candy and after the right one, by plain minimax.
fn leads(row: &[(i64, i64)], first_to_move: bool) -> [i64; 2] {
    let last = row.len() - 1;
    [(row[0], &row[1..]), (row[last], &row[..last])].map(|((to_first, to_second), rest)| {
        let [left, right] = if rest.is_empty() { [0; 2] } else { leads(rest, !first_to_move) };
        if first_to_move { to_first + left.min(right) } else { left.max(right) - to_second }
    })
}

fn check_play(row: &[(i64, i64)], play: candies::Play) {
    let [left, right] = leads(row, true);
    assert_eq!(play.lead, left.max(right), "{row:?}");
    assert!([(0, left), (row.len() - 1, right)].contains(&(play.best_move, play.lead)), "{row:?}");
}

#[test]
fn candies_agree_with_minimax() {
    for list in all_lists(6, 3) {
        let values: Vec<i64> = list.iter().map(|&value| value as i64 - 1).collect();
        let row: Vec<_> = values.iter().map(|&value| (value, value)).collect();
        check_play(&row, candies::solve(&values).unwrap());
    }
    for mut random in seeded(300) {
        let count = random.random_range(1..=11);
        let mut value = || random.random_range(-candies::MAX_VALUE..=candies::MAX_VALUE);
        let row: Vec<_> = (0..count).map(|_| (value(), value())).collect();
        check_play(&row, candies::solve_two_valued(&row).unwrap());
    }
}

#[test]
fn candies_reach_their_limits_and_no_further() {
    assert_eq!(candies::solve(&[candies::MAX_VALUE; 10_000]).unwrap().outcome(), Outcome::Draw);
    for values in [&[][..], &[0; 10_001], &[i64::MIN]] {
        assert!(candies::solve(values).is_err());
    }
}
