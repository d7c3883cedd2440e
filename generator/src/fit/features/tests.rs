use super::*;
use crate::endgame;
use crate::pack::Packer;
use crate::self_play::{dice, roll};
use chomp_spy::Tables;
use chomp_spy::layout::LARGEST_BITE;

/// The fit and the solution work the same function out by different routes.
#[test]
fn the_solution_rates_positions_and_moves_as_the_features_do() {
    for n in [9, 32, 64] {
        let params = Params { n, k: 1, endgame_cells: 4 };
        let (features, mut dice) = (Features::new(params), dice(n as u64, 0));
        // Whole units, so that rounding changes nothing but the shape term.
        let mut weights: Vec<f64> =
            (0..features.count()).map(|_| (roll(&mut dice) * 64.0).floor() / 256.0).collect();
        weights[features.first_shape()..].iter_mut().for_each(|weight| *weight /= 500.0);
        let packer = Packer::new(params, &endgame::solve(params)).unwrap();
        let tables = Tables::unpack(&packer.with_weights(&features.round(&weights))).unwrap();

        let (mut board, mut moves) = (Staircase::square(n), Vec::new());
        while board.cells() > params.endgame_cells + LARGEST_BITE {
            let line = shares(root(board.cells()), n + 1)
                .map(|(side, share)| (side * side) as f64 * share);
            let mut wanted = BITS_PER_CELL * (line[0] + line[1]);
            let mut counts = vec![0.0; features.count()];
            features.add(&board, 1.0, &mut counts);
            wanted += weights.iter().zip(counts).map(|(a, b)| a * b).sum::<f64>();
            let found = f64::from(tables.rate(&board, LARGEST_BITE, &mut moves)) / BIT as f64;
            assert!((found - wanted).abs() < 0.5, "{found} for {wanted} in {:?}", board.heights());

            assert!(moves.iter().map(|offer| offer.bite).eq(board.moves(LARGEST_BITE)));
            let offer = moves[(roll(&mut dice) * moves.len() as f64) as usize];
            let knot = |board: &Staircase| split(features.phases[board.cells()], KNOTS).0;
            let left = board.play(offer.bite).unwrap();
            // A move is rated to first order, and by the knots of the position before it.
            if knot(&left) == knot(&board) {
                let own = tables.rate(&left, 0, &mut Vec::new());
                assert!(
                    i64::from(own - offer.value).abs() < BIT / 16,
                    "{offer:?} in {:?}",
                    board.heights()
                );
            }
            board = left;
        }
    }
}
