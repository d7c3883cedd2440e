//! Policies that a contestant could write in an hour. They reweigh the same safe moves.

use crate::self_play::Weigh;
use chomp_spy::{Offer, Staircase};

const BITS_PER_CELL: f64 = 0.8;
const BITS_PER_CORNER: f64 = 0.4;

pub const ALL: [(&str, Weigh); 4] = [
    ("Uniform over moves of 1 cell", |board, offers, weights| uniform(1, board, offers, weights)),
    ("Uniform over moves of up to 3 cells", |board, offers, weights| {
        uniform(3, board, offers, weights)
    }),
    ("Weight 2^(-0.8 x cells painted)", |board, offers, weights| {
        by_size(0.0, board, offers, weights)
    }),
    ("The same, with a bonus for corners", |board, offers, weights| {
        by_size(BITS_PER_CORNER, board, offers, weights);
    }),
];

fn left_by(board: &Staircase, offer: &Offer) -> Staircase {
    board.play(offer.bite).expect("an offer is legal")
}

/// Where no move of `limit` cells is safe, takes the smallest that are.
fn uniform(limit: usize, board: &Staircase, offers: &[Offer], weights: &mut Vec<f64>) {
    weights
        .extend(offers.iter().map(|offer| (board.cells() - left_by(board, offer).cells()) as f64));
    let limit = weights.iter().copied().fold(f64::INFINITY, f64::min).max(limit as f64);
    weights.iter_mut().for_each(|painted| *painted = f64::from(*painted <= limit));
}

fn by_size(bits_per_corner: f64, board: &Staircase, offers: &[Offer], weights: &mut Vec<f64>) {
    weights.extend(offers.iter().map(|offer| {
        let left = left_by(board, offer);
        let corners = left.heights().windows(2).filter(|pair| pair[0] > pair[1]).count();
        let painted = board.cells() - left.cells();
        libm::exp2(bits_per_corner * corners as f64 - BITS_PER_CELL * painted as f64)
    }));
}
