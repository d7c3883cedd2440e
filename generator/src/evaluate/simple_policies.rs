//! Policies that a contestant could write in an hour. They reweigh the same safe moves.

use crate::self_play::Choose;
use chomp_spy::{Offer, Staircase};

const BITS_PER_CELL: f64 = 0.8;
const BITS_PER_CORNER: f64 = 0.4;

pub const ALL: [(&str, Choose); 4] = [
    ("Uniform over moves of 1 cell", |board, offers, roll| pick(&uniform(1, board, offers), roll)),
    ("Uniform over moves of up to 3 cells", |board, offers, roll| {
        pick(&uniform(3, board, offers), roll)
    }),
    ("Weight 2^(-0.8 x cells painted)", |board, offers, roll| {
        pick(&by_size(0.0, board, offers), roll)
    }),
    ("The same, with a bonus for corners", |board, offers, roll| {
        pick(&by_size(BITS_PER_CORNER, board, offers), roll)
    }),
];

fn pick(weights: &[f64], roll: f64) -> (usize, f64) {
    let total: f64 = weights.iter().sum();
    let (point, mut passed) = (roll * total, 0.0);
    let reaches_point = |weight: &f64| {
        passed += weight;
        point < passed
    };
    let choice = weights.iter().position(reaches_point).expect("the point is below the total");
    (choice, total / weights[choice])
}

fn left_by(board: &Staircase, offer: &Offer) -> Staircase {
    board.play(offer.bite).expect("an offer is legal")
}

/// Where no move of `limit` cells is safe, takes the smallest that are.
fn uniform(limit: usize, board: &Staircase, offers: &[Offer]) -> Vec<f64> {
    let painted: Vec<usize> =
        offers.iter().map(|offer| board.cells() - left_by(board, offer).cells()).collect();
    let limit = painted.iter().min().map_or(limit, |&fewest| fewest.max(limit));
    painted.into_iter().map(|painted| f64::from(painted <= limit)).collect()
}

fn by_size(bits_per_corner: f64, board: &Staircase, offers: &[Offer]) -> Vec<f64> {
    let weight = |offer: &Offer| {
        let left = left_by(board, offer);
        let corners = left.heights().windows(2).filter(|pair| pair[0] > pair[1]).count();
        let painted = board.cells() - left.cells();
        libm::exp2(bits_per_corner * corners as f64 - BITS_PER_CELL * painted as f64)
    };
    offers.iter().map(weight).collect()
}
