//! The model as a linear function: which weights a position sums, and how many times each.
//!
//! The weights here are floats in bits, laid end to end: curve, windows, locations, shape.

use chomp_spy::Staircase;
use chomp_spy::layout::{
    BANDS, BIT, Bands, FINE_BITS, KNOTS, LARGEST_VALUE, SIDE, WINDOW, first_root, location_class,
    phases, root, shape_classes, split, window_classes,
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

/// How many windows lie within the 64 steps that `Staircase::steps` gives.
const WINDOWS_A_WORD: usize = u64::BITS as usize - (WINDOW - 1);
const NO_CLASS: u16 = u16::MAX;
/// Stands for no pair of bands, where a class has fewer than four.
const NO_PAIR: u8 = u8::MAX;

/// Two neighbouring weights or knots, and how much of each a position takes.
type Shares = [(usize, f64); 2];

pub struct Features {
    n: usize,
    first_root: usize,
    /// By number of cells.
    curve_shares: Vec<Shares>,
    phases: Vec<i64>,
    /// By window: its class or `NO_CLASS`.
    window_classes: [u16; 1 << WINDOW],
    window_count: usize,
    bands: Bands,
    /// By class: its pairs of bands, as `first * BANDS + second`, in rising order. The tables
    /// depend on the order in which their products are added.
    shape_pairs: Vec<[u8; 4]>,
    profile_scale: f64,
}

/// The two knots around a fixed-point number, with their shares.
fn shares(point: i64, knots: usize) -> Shares {
    let (knot, distance) = split(point, knots);
    let share = distance as f64 / f64::from(1 << FINE_BITS);
    [(knot, 1.0 - share), (knot + 1, share)]
}

fn shape_pairs() -> Vec<[u8; 4]> {
    let (classes, count) = shape_classes();
    let pairs_of = |class: usize| {
        let mut pairs = (0..).zip(classes.as_flattened()).filter(|(_, found)| **found == class);
        [(); 4].map(|()| pairs.next().map_or(NO_PAIR, |(pair, _)| pair))
    };
    (0..count).map(pairs_of).collect()
}

/// A staircase is the rectangles at its outer corners less those at its inner ones.
fn add_locations(board: &Staircase, factor: f64, sums: &mut [f64]) {
    let heights = board.heights();
    let (mut corners, mut count) = ([0; SIDE], 0);
    for (x, pair) in heights.windows(2).enumerate() {
        corners[count] = x as u8;
        count += usize::from(pair[1] < pair[0]);
    }
    for x in corners[..count].iter().map(|&x| usize::from(x)) {
        sums[location_class(x + 1, heights[x].into())] += factor;
        sums[location_class(x + 1, heights[x + 1].into())] -= factor;
    }
    sums[location_class(heights.len(), heights[heights.len() - 1].into())] += factor;
}

impl Features {
    pub fn new(params: Params) -> Features {
        let (n, exact_cells) = (params.n, params.endgame_cells);
        let (window_classes, window_count) = window_classes();
        let (first_root, bands) = (first_root(n, exact_cells), Bands::new(n));
        let curve_shares = |cells| {
            shares(root(cells), n + 1).map(|(side, share)| (side.saturating_sub(first_root), share))
        };
        Features {
            n,
            first_root,
            curve_shares: (0..=n * n).map(curve_shares).collect(),
            phases: phases(n, exact_cells),
            window_classes: std::array::from_fn(|window| {
                window_classes[window].map_or(NO_CLASS, |class| class as u16)
            }),
            window_count,
            profile_scale: PROFILE_CONSTANT
                / bands.profile(&Staircase::square(n))[BANDS - 1] as f64,
            bands,
            shape_pairs: shape_pairs(),
        }
    }

    /// The curve's weights come first.
    pub fn curve_count(&self) -> usize {
        self.n + 1 - self.first_root
    }

    fn first_location(&self) -> usize {
        self.curve_count() + KNOTS * self.window_count
    }

    /// The shape's weights come last, and a position takes most of those of its two knots.
    pub fn first_shape(&self) -> usize {
        self.first_location() + location_class(self.n, self.n) + 1
    }

    pub fn count(&self) -> usize {
        self.first_shape() + KNOTS * self.shape_pairs.len()
    }

    /// The two weights of the curve that a position above the first knot uses, with their shares.
    pub fn curve_shares(&self, cells: usize) -> Shares {
        self.curve_shares[cells]
    }

    /// Adds to each weight's place in `sums` how many times the position takes it, times `factor`.
    pub fn add(&self, board: &Staircase, factor: f64, sums: &mut [f64]) {
        for (index, share) in self.curve_shares(board.cells()) {
            sums[index] += share * CURVE_SCALE * factor;
        }
        let knots = shares(self.phases[board.cells()], KNOTS);
        self.add_windows(board, knots, factor, &mut sums[self.curve_count()..]);
        add_locations(board, factor, &mut sums[self.first_location()..]);
        self.add_shape(board, knots, factor, &mut sums[self.first_shape()..]);
    }

    fn add_windows(&self, board: &Staircase, knots: Shares, factor: f64, sums: &mut [f64]) {
        let [(knot, low_share), (_, high_share)] = knots;
        let (low, high) = sums[knot * self.window_count..].split_at_mut(self.window_count);
        let heights = board.heights();
        let end = SIDE + heights.len() + WINDOW - 1;
        for first in (SIDE - usize::from(heights[0])..end).step_by(WINDOWS_A_WORD) {
            let mut steps = board.steps(first, WINDOW - 1);
            // Whether a window has a class is unpredictable, so the classes are listed without a branch.
            let (mut classes, mut count) = ([0; WINDOWS_A_WORD], 0);
            for _ in 0..WINDOWS_A_WORD.min(end - first) {
                let class = self.window_classes[steps as usize % (1 << WINDOW)];
                classes[count] = class;
                count += usize::from(class != NO_CLASS);
                steps >>= 1;
            }
            for &class in &classes[..count] {
                low[usize::from(class)] += low_share * factor;
                high[usize::from(class)] += high_share * factor;
            }
        }
    }

    fn add_shape(&self, board: &Staircase, knots: Shares, factor: f64, sums: &mut [f64]) {
        let profile = self.bands.profile(board).map(|band| band as f64 * self.profile_scale);
        let mut products = [0.0; NO_PAIR as usize + 1];
        for (row, first) in products.as_chunks_mut().0.iter_mut().zip(profile) {
            *row = profile.map(|second| first / 2.0 * second);
        }
        let [(knot, low_share), (_, high_share)] = knots;
        let count = self.shape_pairs.len();
        let (low, high) = sums[knot * count..].split_at_mut(count);
        for ((pairs, low), high) in self.shape_pairs.iter().zip(low).zip(high) {
            let product: f64 = pairs.iter().map(|&pair| products[usize::from(pair)]).sum();
            *low += low_share * product * factor;
            *high += high_share * product * factor;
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
mod tests;
