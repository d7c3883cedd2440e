use super::*;
use crate::exact;
use crate::pack::Packer;
use chomp_table_file::{TableFile, Weights};
use std::collections::HashMap;

/// Large enough for bites that the spy does not rate, and for positions above the exact endgame.
const N: usize = 7;

fn released_with(change: fn(&mut Weights)) -> Tables {
    let mut file = TableFile::load("../data/released/n32-k8.bin".as_ref()).unwrap();
    change(&mut file.weights);
    let section = Packer::new(file.params, &file.endgame).unwrap().with_weights(&file.weights);
    Tables::unpack(&section).unwrap()
}

/// Sums over every game: the information in the spy's moves, and the mean of 2^R.
struct Summer<'a> {
    policy: FullPolicy<'a>,
    known: HashMap<Vec<u8>, (f64, f64)>,
}

impl Summer<'_> {
    fn over(&mut self, boards: &[Staircase]) -> (f64, f64) {
        if boards.is_empty() {
            return (0.0, 1.0);
        }
        let (bits, powers): (Vec<_>, Vec<_>) = boards.iter().map(|board| self.turn(board)).unzip();
        let mean = |list: Vec<f64>| list.iter().sum::<f64>() / boards.len() as f64;
        (mean(bits), self.policy.mean_value(boards).exp2() * mean(powers))
    }

    fn turn(&mut self, board: &Staircase) -> (f64, f64) {
        if let Some(&known) = self.known.get(board.heights()) {
            return known;
        }
        let mut moves = Vec::new();
        let best_bits = self.policy.weigh(board, |bite, weight| moves.push((bite, weight)));
        let total: f64 = moves.iter().map(|(_, weight)| weight).sum();
        let mut sums = (0.0, 0.0);
        for (bite, weight) in moves {
            let (bits, power) = self.over(&self.policy.replies(&board.play(bite).unwrap()));
            let chance = weight / total;
            sums.0 += chance * (bits - chance.log2());
            sums.1 += chance * power / (weight * best_bits.exp2());
        }
        self.known.insert(board.heights().to_vec(), sums);
        sums
    }
}

/// The bits a game and the ceiling, with nothing sampled.
fn summed(tables: &Tables) -> (f64, f64) {
    let mut summer = Summer { policy: FullPolicy::new(tables, N), known: HashMap::new() };
    let fresh = Staircase::square(N);
    let (a, b) = (summer.over(&[fresh]), summer.over(&summer.policy.replies(&fresh)));
    ((a.0 + b.0) / 2.0, (a.1.log2() + b.1.log2()) / 2.0)
}

fn optimum() -> f64 {
    exact::solve(N, 8).unwrap().mean.unwrap()
}

#[test]
fn the_sample_agrees_with_the_exact_sum_which_brackets_the_optimum() {
    let tables = released_with(|_| ());
    let ((bits, ceiling), sampled) = (summed(&tables), sample(&tables, N, 4000, 1));
    assert!(bits < optimum() && optimum() < ceiling && ceiling < bits + 0.1, "{bits} {ceiling}");
    assert!(
        (sampled.bits_per_game - bits).abs() < 4.0 * sampled.bits_per_game_error,
        "{sampled:?}"
    );
    assert!((sampled.ceiling - ceiling).abs() < 4.0 * sampled.error, "{sampled:?} {ceiling}");
    assert!(sampled.error < 0.02 && sampled.effective_games > 2000.0, "{sampled:?}");
}

#[test]
fn poor_tables_widen_the_bracket_and_still_hold_the_optimum() {
    let changes: [fn(&mut Weights); 3] = [
        |weights| weights.windows.fill(0),
        |weights| weights.windows.reverse(),
        |weights| weights.curve.iter_mut().zip(0..).for_each(|(it, side)| *it += 40 * side * side),
    ];
    for change in changes {
        let tables = released_with(change);
        let ((bits, ceiling), sampled) = (summed(&tables), sample(&tables, N, 1000, 1));
        assert!(bits < optimum() - 0.05 && optimum() < ceiling, "{bits} {ceiling}");
        assert!(optimum() < sampled.ceiling + 4.0 * sampled.error, "{sampled:?}");
    }
}

#[test]
fn exactly_the_safe_moves_have_a_chance() {
    let tables = released_with(|_| ());
    let judge = Policy::new(&tables, 32);
    for heights in [&[32; 32][..], &[9, 9, 7, 4, 4, 1], &[5; 5], &[30, 2, 1, 1]] {
        let board = Staircase::from_heights(heights).unwrap();
        let mut weighed = Vec::new();
        FullPolicy::new(&tables, 32).weigh(&board, |bite, weight| {
            assert!(weight > 0.0);
            weighed.push(bite);
        });
        let mut safe = board.moves(board.cells());
        safe.retain(|&bite| judge.is_safe(&board, bite));
        weighed.sort_by_key(|bite| (bite.x, !bite.y));
        assert_eq!(weighed, safe);
    }
}
