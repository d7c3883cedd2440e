use chomp_games::Convention::Normal;
use chomp_games::games::{Cell, chomp};
use chomp_games::{Error, MAX_NUMBER, Nimber};

use crate::support::*;

fn cells(heights: &[u64]) -> impl Iterator<Item = Cell> {
    let column = |(column, &height)| (0..height).map(move |row| Cell { column, row });
    (0..).zip(heights).flat_map(column).skip(1)
}

fn bite(heights: &[u64], at: Cell) -> Vec<u64> {
    let cut = |(column, &height): (u64, &u64)| {
        if column < at.column { height } else { height.min(at.row) }
    };
    (0..).zip(heights).map(cut).filter(|&height| height > 0).collect()
}

#[test]
fn staircases_have_exactly_the_winning_moves_that_search_finds() {
    let moves = |heights: &Vec<u64>| cells(heights).map(|cell| bite(heights, cell)).collect();
    let mut referee = Referee::new(Rules(&moves), Normal);
    let small = all_lists(5, 5).filter(|list| list.iter().rev().is_sorted());
    let boards = (1..=8).flat_map(|width| (1..=8).map(move |height| vec![height; width]));
    let random =
        [(9, 9), (4, 22), (22, 4), (2, 70), (70, 2)].into_iter().flat_map(|(width, height)| {
            seeded(25).map(move |mut random| random_list(&mut random, width, height))
        });
    for mut padded in small.chain(boards).chain(random).filter(|list| list[0] > 0) {
        padded.sort_unstable_by(|a, b| b.cmp(a));
        let (solution, winning) = chomp::solve_staircase(&padded, |_| {}).unwrap();
        let heights: Vec<u64> = padded.into_iter().filter(|&height| height > 0).collect();
        let wins =
            cells(&heights).filter(|&cell| referee.value(&bite(&heights, cell)) == Nimber::ZERO);
        assert_eq!(winning, wins.collect::<Vec<_>>(), "{heights:?}");
        assert!(solution.grundy.is_some() || heights.len() > 7 || heights[0] > 7);
        referee.check(&heights, solution, |cell| bite(&heights, cell));
    }
}

#[test]
fn five_boards_up_to_15_by_15_have_two_winning_openings() {
    let openings = chomp::solve_all(15, 15, |_| {}).unwrap();
    let twice = [(6, 13), (8, 10), (9, 10), (10, 14), (12, 13)];
    for (width, height) in (1..=15).flat_map(|width| (1..=15).map(move |height| (width, height))) {
        let moves = &openings[width as usize - 1][height as usize - 1];
        let expected = match (u64::min(width, height), width.max(height)) {
            (1, 1) => 0,
            sides => 1 + usize::from(twice.contains(&sides)),
        };
        assert_eq!(moves.len(), expected, "{width}×{height}");
        // Alone, a board gets a closed form, or a sieve of another shape or direction.
        if width * height <= 160 || width == height {
            assert_eq!(&chomp::solve(width, height, |_| {}).unwrap().1, moves, "{width}×{height}");
        }
    }
}

#[test]
fn known_shapes_have_no_size_limit() {
    let last = MAX_NUMBER - 1;
    for (width, height, column, row) in [
        (MAX_NUMBER, MAX_NUMBER, 1, 1),
        (MAX_NUMBER, 1, 1, 0),
        (1, MAX_NUMBER, 0, 1),
        (MAX_NUMBER, 2, last, 1),
        (2, MAX_NUMBER, 1, last),
    ] {
        assert_eq!(chomp::solve(width, height, |_| {}).unwrap().1, [Cell { column, row }]);
    }
}

#[test]
fn boards_past_the_limits_are_refused_before_any_work() {
    for (width, height) in [(3, 62), (18, 19), (MAX_NUMBER, 3)] {
        let result = chomp::solve(width, height, |_| panic!("the sieve started"));
        assert!(matches!(result, Err(Error::TooLarge(_))), "{width}×{height}");
    }
}

#[test]
fn the_union_and_cut_rules_agree_with_search() {
    let unions = |&(w, h): &(u64, u64)| (1..w).flat_map(|x| (1..h).map(move |y| (x, y))).collect();
    let cuts =
        |&(w, h): &(u64, u64)| (1..w).map(|x| (x, h)).chain((1..h).map(|y| (w, y))).collect();
    let mut union = Referee::new(Rules(&unions), Normal);
    let mut cut = Referee::new(Rules(&cuts), Normal);
    for (w, h) in (1..=20).flat_map(|w| (1..=20).map(move |h| (w, h))) {
        union.check(&(w, h), chomp::solve_union(w, h).unwrap(), |cell| (cell.column, cell.row));
        cut.check(&(w, h), chomp::solve_cut(w, h).unwrap(), |after| after);
    }
}
