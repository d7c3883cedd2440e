//! The model as a linear function: which weights a position sums, and how many times each.
//!
//! The weights here are floats in bits, laid end to end: curve, windows, locations, shape.

use chomp_spy::Staircase;
use chomp_spy::layout::{
    BANDS, BIT, FINE_BITS, KNOTS, LARGEST_VALUE, SIDE, WINDOW, first_root, location_class, phases,
    profile, root, shape_classes, split, window_classes,
};
use chomp_table_file::{Params, Weights};

/// About what a cell is worth in mid-game. The curve's weights are its departures from this line.
const BITS_PER_CELL: f64 = 0.84;
/// Damping holds back each weight alike. Scaling the curve up makes it the term that takes the
/// bulk of the value, which keeps the others small where positions are rare.
pub const CURVE_SCALE: f64 = 10.0;
/// The profile is scaled so that its constant is this. Larger scales let the shape term take over
/// work from the windows, and moves rate that term only to first order.
const PROFILE_CONSTANT: f64 = 4.0;

pub struct Features {
    n: usize,
    first_root: usize,
    phases: Vec<i64>,
    window_classes: Vec<Option<usize>>,
    window_count: usize,
    shape_classes: [[usize; BANDS]; BANDS],
    shape_count: usize,
    profile_scale: f64,
}

/// The two knots around a fixed-point number, with their shares.
fn shares(point: i64, knots: usize) -> [(usize, f64); 2] {
    let (knot, distance) = split(point, knots);
    let share = distance as f64 / f64::from(1 << FINE_BITS);
    [(knot, 1.0 - share), (knot + 1, share)]
}

impl Features {
    pub fn new(params: Params) -> Features {
        let (n, exact_cells) = (params.n, params.endgame_cells);
        let (window_classes, window_count) = window_classes();
        let (shape_classes, shape_count) = shape_classes();
        let profile_scale = PROFILE_CONSTANT / profile(&Staircase::square(n), n)[BANDS - 1] as f64;
        let (first_root, phases) = (first_root(n, exact_cells), phases(n, exact_cells));
        Features {
            n,
            first_root,
            phases,
            window_classes,
            window_count,
            shape_classes,
            shape_count,
            profile_scale,
        }
    }

    /// The curve's weights come first.
    pub fn curve_count(&self) -> usize {
        self.n + 1 - self.first_root
    }

    fn first_location(&self) -> usize {
        self.curve_count() + KNOTS * self.window_count
    }

    fn first_shape(&self) -> usize {
        self.first_location() + location_class(self.n, self.n) + 1
    }

    pub fn count(&self) -> usize {
        self.first_shape() + KNOTS * self.shape_count
    }

    /// The two weights of the curve that a position above the first knot uses, with their shares.
    pub fn curve_shares(&self, cells: usize) -> [(usize, f64); 2] {
        shares(root(cells), self.n + 1).map(|(side, share)| (side - self.first_root, share))
    }

    /// Calls `add` with a weight's index and a coefficient; an index may come more than once.
    pub fn for_each(&self, board: &Staircase, mut add: impl FnMut(usize, f64)) {
        for (index, share) in self.curve_shares(board.cells()) {
            add(index, share * CURVE_SCALE);
        }
        let knots = shares(self.phases[board.cells()], KNOTS);
        let mut add_by_phase = |first: usize, count: usize, class: usize, coefficient: f64| {
            for (knot, share) in knots {
                add(first + knot * count + class, share * coefficient);
            }
        };

        let heights = board.heights();
        for step in SIDE - usize::from(heights[0])..SIDE + heights.len() + WINDOW - 1 {
            let window = board.steps(step, WINDOW - 1) as usize % (1 << WINDOW);
            if let Some(class) = self.window_classes[window] {
                add_by_phase(self.curve_count(), self.window_count, class, 1.0);
            }
        }

        let profile = profile(board, self.n).map(|band| band as f64 * self.profile_scale);
        let mut products = [0.0; BANDS * BANDS];
        for (classes, first) in self.shape_classes.iter().zip(profile) {
            for (&class, second) in classes.iter().zip(profile) {
                products[class] += first * second / 2.0;
            }
        }
        for (class, &product) in products[..self.shape_count].iter().enumerate() {
            add_by_phase(self.first_shape(), self.shape_count, class, product);
        }

        // A staircase is the rectangles at its outer corners less those at its inner ones.
        for (x, &height) in heights.iter().enumerate() {
            let next = heights.get(x + 1).copied().unwrap_or(0);
            if next < height {
                add(self.first_location() + location_class(x + 1, height.into()), 1.0);
                if next > 0 {
                    add(self.first_location() + location_class(x + 1, next.into()), -1.0);
                }
            }
        }
    }

    /// The integers that ship.
    pub fn round(&self, weights: &[f64]) -> Weights {
        // Differences must fit the section too. The curve rises past 9,000 bits for n = 64, k = 1.
        let quarter = (LARGEST_VALUE / 4) as f64;
        let round = |bits: f64| (bits * BIT as f64).round().clamp(-quarter, 3.0 * quarter) as i32;
        let list = |weights: &[f64], scale: f64| {
            weights.iter().map(|weight| round(weight * scale)).collect()
        };
        let curve = |side: usize| {
            let departure = weights[side.saturating_sub(self.first_root)] * CURVE_SCALE;
            round(BITS_PER_CELL * (side * side) as f64 + departure)
        };
        let shape_scale = self.profile_scale * self.profile_scale * f64::from(1 << FINE_BITS);
        Weights {
            curve: (0..=self.n).map(curve).collect(),
            windows: list(&weights[self.curve_count()..self.first_location()], 1.0),
            locations: list(&weights[self.first_location()..self.first_shape()], 1.0),
            shape: list(&weights[self.first_shape()..], shape_scale),
        }
    }
}

#[cfg(test)]
mod tests {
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
                features
                    .for_each(&board, |index, coefficient| wanted += weights[index] * coefficient);
                let found = f64::from(tables.rate(&board, LARGEST_BITE, &mut moves)) / BIT as f64;
                assert!(
                    (found - wanted).abs() < 0.5,
                    "{found} for {wanted} in {:?}",
                    board.heights()
                );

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
}
