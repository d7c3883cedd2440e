use chomp_games::Convention::Normal;
use chomp_games::games::Cell;
use chomp_games::games::chomp::{self, Solver};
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
        let (solution, winning) = Solver::default().solve_staircase(&padded, |_| {}).unwrap();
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
    let openings = Solver::default().solve_all(15, 15, |_| {}).unwrap();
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
fn a_staircase_is_sized_by_what_lies_inside_it() {
    let solver = Solver::with_memory(1_000_000);
    let moves = |heights: &[u64]| solver.solve_staircase(heights, |_| {}).unwrap().1;
    let arms = |height, width: usize| [vec![height], vec![1; width - 1]].concat();
    assert_eq!(moves(&arms(19, 19)), []);
    assert_eq!(moves(&arms(MAX_NUMBER, 1000)), [Cell { column: 0, row: 1000 }]);
    let mut with_corner = arms(1000, 1000);
    with_corner[1] = 2;
    assert!(moves(&with_corner).contains(&Cell { column: 1, row: 1 }));
    // Beyond some height, a first column wins only by being cut down.
    assert_eq!(moves(&[MAX_NUMBER, 5, 3, 3]), moves(&[200, 5, 3, 3]));
}

/// The values are from OEIS A029900 to A029902.
#[test]
fn long_boards_have_their_published_openings() {
    let openings = Solver::default().solve_all(147, 3, |_| {}).unwrap();
    for (width, column, row) in [(62, 45, 3), (66, 39, 2), (100, 59, 2), (147, 104, 3)] {
        let (column, row) = (column - 1, row - 1);
        assert_eq!(openings[width as usize - 1][2], [Cell { column, row }]);
        assert_eq!(chomp::solve(width, 3, |_| {}).unwrap().1, [Cell { column, row }]);
        assert_eq!(chomp::solve(3, width, |_| {}).unwrap().1, [Cell { column: row, row: column }]);
    }
}

#[test]
fn what_cannot_fit_is_refused_before_any_work_with_its_need() {
    let solver = Solver::with_memory(100_000_000);
    let started = |_| panic!("the sieve started");
    let huge = MAX_NUMBER;
    for (error, need) in [
        (solver.solve(42, 10, started).unwrap_err(), "MB of memory, but the limit is 100 MB"),
        (solver.solve(40, 63, started).unwrap_err(), "1 EB of memory or more"),
        (solver.solve(huge, 3, started).unwrap_err(), "1 EB of memory or more"),
        (solver.solve(huge, huge - 1, started).unwrap_err(), "1 EB of memory or more"),
        (solver.solve_all(20, 20, started).unwrap_err(), "GB of memory"),
        (solver.solve_all(huge, 2, started).unwrap_err(), "just listing"),
        (solver.solve_staircase(&[huge, huge, 1], started).unwrap_err(), "or more"),
        (solver.solve_staircase(&[huge, huge, huge - 1], started).unwrap_err(), "or more"),
    ] {
        assert!(
            matches!(&error, Error::TooLarge(cause) if cause.to_string().contains(need)),
            "{error}"
        );
    }
}

#[test]
fn a_tight_limit_is_kept_and_changes_no_answer() {
    let run = |limit| {
        let mut needed = 0;
        let answer = Solver::with_memory(limit).solve(14, 10, |report| needed = report.bytes);
        answer.map(|(_, moves)| (moves, needed))
    };
    let (moves, mut limit) = run(u64::MAX).unwrap();
    while let Ok((found, needed)) = run(limit) {
        assert!(found == moves && needed <= limit, "{needed} bytes of {limit}");
        limit = needed - 1;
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
