//! Estimates the bits that a game will still carry when the spy leaves a position to the bot.
//!
//! The estimate is a sum of four terms: a curve in the number of cells, a weight for each window
//! of the boundary, a weight for each cell's location, and the board's coarse shape. A move changes
//! only a short span of the boundary, so each move is rated by its difference from the position.

use crate::error::Error;
use crate::staircase::{Move, SIDE, Staircase};
use crate::tables::phase::{KNOTS, PHASE_BITS, blend, phases, root, split};
use crate::tables::section::Section;
use crate::tables::shape::{MAIN_DIAGONAL, SHAPE_BITS, Shape};
use crate::tables::weights::{WINDOW, location_class, window_classes};

/// One bit, in the unit of values.
pub const BIT: i64 = 256;
/// How many steps before a span the first window that sees it begins.
const REACH: usize = WINDOW - 1;
const PATTERNS: usize = 1 << WINDOW;

/// A move and the position that it leaves.
#[derive(Clone, Copy)]
pub struct Rated {
    /// The move.
    pub bite: Move,
    /// The cells that it leaves.
    pub cells: u16,
    /// The estimate for what it leaves.
    pub value: i64,
}

pub struct Model {
    /// The curve and the phase, by number of cells.
    stages: Vec<(i64, i64)>,
    /// By knot and window: that knot's weight in the low half and the next knot's in the high
    /// half, so that one addition sums both.
    windows: Vec<[i64; PATTERNS]>,
    /// By height and width: the location weights of a rectangle at the poison, summed.
    rectangles: Vec<[i64; SIDE + 1]>,
    shape: Shape,
}

impl Model {
    pub fn read(section: &mut Section, n: usize, exact_cells: usize) -> Result<Model, Error> {
        let curve = section.totals(n + 1)?;
        let stage = |(cells, phase)| {
            let (side, distance) = split(root(cells), n + 1);
            (blend(curve[side], curve[side + 1], distance), phase)
        };
        let stages = phases(n, exact_cells).into_iter().enumerate().map(stage).collect();

        let (classes, count) = window_classes();
        let weights = section.list(KNOTS * count)?;
        let mut windows = vec![[0; PATTERNS]; KNOTS - 1];
        for (pairs, weights) in windows.iter_mut().zip(weights.windows(2 * count).step_by(count)) {
            for (pair, class) in pairs.iter_mut().zip(&classes) {
                *pair = class.map_or(0, |class| weights[class] + (weights[count + class] << 32));
            }
        }

        let weights = section.totals(location_class(n, n) + 1)?;
        let mut rectangles = vec![[0; SIDE + 1]; n + 1];
        for (height, sums) in rectangles.iter_mut().enumerate().skip(1) {
            for (width, sum) in sums[..=n].iter_mut().enumerate().skip(1) {
                *sum = weights[location_class(width, height)];
            }
        }
        Ok(Model { stages, windows, rectangles, shape: Shape::read(section, n)? })
    }

    /// Lists the moves of up to `limit` cells in the order of `Staircase::moves`, and returns the
    /// board's own value. The spans must fit 64 bits, so `limit` is at most 45.
    pub fn rate(&self, board: &Staircase, limit: usize, moves: &mut Vec<Rated>) -> i64 {
        let (knot, distance) = split(self.stages[board.cells()].1, KNOTS);
        let windows = &self.windows[knot];
        let heights = board.heights();

        // Running totals of the windows by their last step, and of the locations by column.
        let mut windows_before = [0; 2 * SIDE + WINDOW];
        let end = SIDE + heights.len() + REACH;
        let mut all_windows = 0;
        for step in SIDE - heights.first().map_or(0, |&top| top as usize)..end {
            all_windows += windows[board.steps(step, REACH) as usize % PATTERNS];
            windows_before[step + 1] = all_windows;
        }
        let mut columns_before = [0; SIDE + 1];
        let mut all_columns = 0;
        for (x, &height) in heights.iter().enumerate() {
            let sums = &self.rectangles[height as usize];
            all_columns += sums[x + 1] - sums[x];
            columns_before[x + 1] = all_columns;
        }
        let mut prices = [0; 2 * MAIN_DIAGONAL];
        let shape = self.shape.rate(board, knot, distance, &mut prices);

        let value = |cells: usize, pair: i64| {
            let (curve, phase) = self.stages[cells];
            let low = pair as i32 as i64;
            let distance = phase - ((knot as i64) << PHASE_BITS);
            curve + all_columns + blend(low + shape[0], ((pair - low) >> 32) + shape[1], distance)
        };

        moves.clear();
        for (x, &height) in heights.iter().enumerate() {
            let height = height as usize;
            let start = SIDE + x - height;
            let around = board.steps(start, REACH);
            let mut down_steps = !around >> REACH;
            let (mut painted, mut price) = (0, 0);
            for y in ((x == 0) as usize..height).rev() {
                let span = down_steps.trailing_zeros() as usize + 1;
                down_steps &= down_steps.wrapping_sub(1);
                let depth = height - y;
                let width = span - depth;
                painted += width;
                if painted > limit {
                    break;
                }

                // Sorting the span puts its down steps first.
                let span_mask = ((1 << span) - 1) << REACH;
                let mut sorted = (around & !span_mask) | (((1 << width) - 1) << (REACH + depth));
                let mut pair =
                    all_windows - windows_before[start + span + REACH] + windows_before[start];
                for _ in 0..span + REACH {
                    pair += windows[sorted as usize % PATTERNS];
                    sorted >>= 1;
                }

                let sums = &self.rectangles[y];
                let location =
                    sums[x + width] - sums[x] - columns_before[x + width] + columns_before[x];
                let diagonal = MAIN_DIAGONAL + x - y;
                price += prices[diagonal + width] - prices[diagonal];

                let cells = board.cells() - painted;
                moves.push(Rated {
                    bite: Move { x: x as u8, y: y as u8 },
                    cells: cells as u16,
                    value: value(cells, pair) + location - (price >> SHAPE_BITS),
                });
            }
        }
        value(board.cells(), all_windows)
    }
}
