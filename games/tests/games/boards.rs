use chomp_games::Convention::{Misere, Normal};
use chomp_games::Outcome;
use chomp_games::games::rectangles::{self, Rectangle};
use chomp_games::games::{chocolate, grid_paint};
use rand::Rng;

use crate::support::*;

#[test]
fn grid_paint_agrees_with_search() {
    for side in 1..=5 {
        let moves = |&painted: &u64| {
            let near =
                |a: u64, b: u64| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side) <= 1;
            let taken: Vec<u64> =
                (0..side * side).filter(|cell| painted >> cell & 1 == 1).collect();
            let free =
                (0..side * side).filter(|&cell| taken.iter().all(|&other| !near(cell, other)));
            free.map(|cell| painted | 1 << cell).collect()
        };
        let solution = grid_paint::solve(side).unwrap();
        assert!(solution.grundy.is_some());
        Referee::new(Rules(&moves), Normal)
            .check(&0, solution, |cell| 1 << (cell.row * side + cell.column));
    }
}

fn check_rectangles(rows: u64, columns: u64, max_area: u64) {
    let cells = |block: Rectangle| -> u64 {
        let row = |row| block.columns.clone().map(move |column| 1_u64 << (row * columns + column));
        block.rows.clone().flat_map(row).sum()
    };
    let mut blocks = Vec::new();
    for (from, to) in (0..rows * columns).flat_map(|to| (0..=to).map(move |from| (from, to))) {
        let block = Rectangle {
            rows: from / columns..to / columns + 1,
            columns: from % columns..to % columns + 1,
        };
        blocks.push(cells(block));
    }
    blocks.retain(|block| (1..=max_area).contains(&block.count_ones().into()));
    let moves = |&painted: &u64| {
        blocks.iter().filter(|&block| block & painted == 0).map(|block| painted | block).collect()
    };
    let solution = rectangles::solve(rows, columns, max_area).unwrap();
    assert!(solution.grundy.is_some());
    Referee::new(Rules(&moves), Normal).check(&0, solution, cells);
}

#[test]
fn rectangles_agree_with_search() {
    for rows in 1..=12 {
        for columns in 1..=12 / rows {
            (1..=rows * columns).for_each(|max_area| check_rectangles(rows, columns, max_area));
        }
    }
    for (rows, columns, max_area) in [(4, 4, 3), (4, 4, 4), (3, 5, 2), (2, 8, 16)] {
        check_rectangles(rows, columns, max_area);
    }
}

fn breaks(block: &[u64; 3]) -> Vec<[u64; 3]> {
    let mut moves = Vec::new();
    for axis in 0..3 {
        for plane in 1..block[axis] {
            let mut after = *block;
            after[axis] = plane.max(block[axis] - plane);
            moves.push(after);
        }
    }
    moves
}

#[test]
fn chocolate_agrees_with_search() {
    // Misère play is normal play with one more move, which eats the last cube.
    let with_last_bite =
        |block: &[u64; 3]| if *block == [1; 3] { vec![[0; 3]] } else { breaks(block) };
    for (convention, rules) in [(Normal, Rules(&breaks)), (Misere, Rules(&with_last_bite))] {
        let mut referee = Referee::new(rules, Normal);
        let small = all_lists(3, 11).filter_map(|sides| <[u64; 3]>::try_from(sides).ok());
        let random =
            seeded(200).map(|mut random| [4, 20, 130].map(|max| random.random_range(0..max)));
        for block in small.chain(random).map(|sides| sides.map(|side| side + 1)) {
            referee.check(&block, chocolate::solve(block, convention).unwrap(), |after| after);
        }
    }
}

#[test]
fn chocolate_has_legal_wins_on_huge_blocks() {
    for (mut random, convention) in seeded(1000).zip([Normal, Misere].into_iter().cycle()) {
        let block = [huge(&mut random).max(2), huge(&mut random), huge(&mut random)];
        let after = chocolate::solve(block, convention).unwrap().winning_move.unwrap_or(block);
        assert!((0..3).filter(|&axis| after[axis] != block[axis]).count() <= 1, "{block:?}");
        assert!((0..3).all(|axis| (after[axis]..=2 * after[axis]).contains(&block[axis])));
        assert_eq!(
            chocolate::solve(after, convention).unwrap().outcome,
            Outcome::Loss,
            "{block:?}"
        );
    }
}
