//! The move rules against a plain grid.

use crate::jury::{Grid, rng};
use chomp_spy::{Move, Staircase};
use rand::Rng;
use std::collections::BTreeSet;

#[test]
fn random_games_match_a_plain_grid() {
    for seed in 0..150 {
        let mut rng = rng(seed);
        let n = [1, 2, 3, 7, 20, 64][seed as usize % 6];
        let (mut board, mut grid) = (Staircase::square(n), Grid::new(n));
        while board.cells() > 0 {
            let limit = rng.random_range(1..4 * n + 1);
            let moves: Vec<_> =
                board.moves(limit).iter().map(|bite| (bite.x.into(), bite.y.into())).collect();
            assert_eq!(moves, grid.moves(limit), "seed {seed}");

            let (x, y) = (rng.random_range(0..=n), rng.random_range(0..=n));
            let unpainted = x < n && y < n && grid.0[x][y];
            assert_eq!(
                board.play(Move { x: x as u8, y: y as u8 }).is_ok(),
                unpainted,
                "seed {seed}"
            );

            let (x, y) =
                if moves.is_empty() { (0, 0) } else { moves[rng.random_range(0..moves.len())] };
            grid.paint(x, y);
            board = board.play(Move { x: x as u8, y: y as u8 }).unwrap();
            let heights: Vec<u8> = grid
                .0
                .iter()
                .map(|column| column.iter().filter(|&&cell| cell).count() as u8)
                .collect();
            assert_eq!(board, Staircase::from_heights(&heights).unwrap(), "seed {seed}");
            assert_eq!(
                board.cells(),
                heights.iter().map(|&height| usize::from(height)).sum::<usize>()
            );
        }
    }
}

#[test]
fn a_4_by_4_board_has_70_staircases() {
    let (mut seen, mut open) = (BTreeSet::new(), vec![Staircase::square(4)]);
    while let Some(board) = open.pop() {
        if seen.insert(board.heights().to_vec()) {
            open.extend(
                board.moves(16).into_iter().chain([Move::POISON]).flat_map(|bite| board.play(bite)),
            );
        }
    }
    assert_eq!(seen.len(), 70);
}

#[test]
fn heights_must_make_a_staircase() {
    for heights in [&[1, 2][..], &[65], &[2, 0, 1], &[1; 65]] {
        assert!(Staircase::from_heights(heights).is_err(), "{heights:?}");
    }
}
