//! Estimates the bits that a game will still carry when the spy leaves a position to the bot.
//!
//! The estimate is a sum of four terms: a curve in the number of cells, a weight for each window
//! of the boundary, a weight for each cell's location, and the board's coarse shape. A move changes
//! only a short span of the boundary, so each move is rated by its difference from the position.

use super::phase::{FINE_BITS, KNOTS, blend, phases, root, split};
use super::section::Section;
use super::shape::{MAIN_DIAGONAL, Shape};
use super::windows::{CHUNK, REACH, RUN, Windows};
use crate::staircase::SIDE;
use crate::{Error, Move, Offer, Staircase};

/// One bit, in the unit of values.
pub const BIT: i64 = 256;
/// Larger moves are not rated. Together they would add a few thousandths of a bit a game.
pub const LARGEST_BITE: usize = 20;

/// The index of the weight for the rectangle of `width` x `height` cells at the poison, which it
/// shares with its transpose. Both are at least 1.
#[cfg_attr(not(single_file), inline)]
pub fn location_class(width: usize, height: usize) -> usize {
    let (long, short) = (width.max(height), width.min(height));
    long * (long - 1) / 2 + short - 1
}

#[cfg_attr(not(single_file), derive(Clone))]
pub struct Model {
    /// The curve and the phase, by number of cells.
    stages: Vec<(i64, i64)>,
    /// By knot.
    windows: Vec<Windows>,
    /// By both sides: the location weights of a rectangle at the poison, summed, in fine units.
    rectangles: Vec<[i64; SIDE + 1]>,
    shape: Shape,
}

impl Model {
    pub fn read(section: &mut Section, n: usize, exact_cells: usize) -> Result<Model, Error> {
        let curve = section.totals(n + 1, 1)?;
        let stage = |(cells, phase)| {
            let (side, distance) = split(root(cells), n + 1);
            (blend([curve[side], curve[side + 1]], distance), phase)
        };
        let stages = phases(n, exact_cells).into_iter().enumerate().map(stage).collect();
        let windows = Windows::read(section)?;

        let weights = section.totals(location_class(n, n) + 1, 1)?;
        let mut rectangles = vec![[0; SIDE + 1]; n + 1];
        for (height, sums) in rectangles.iter_mut().enumerate().skip(1) {
            for (width, sum) in sums[..=n].iter_mut().enumerate().skip(1) {
                *sum = weights[location_class(width, height)] << FINE_BITS;
            }
        }
        Ok(Model { stages, windows, rectangles, shape: Shape::read(section, n)? })
    }

    /// Lists the moves of up to `limit` cells, at most `LARGEST_BITE`, with the value of what each
    /// leaves and in the order of `Staircase::moves`. Returns the board's own value.
    pub fn rate(&self, board: &Staircase, limit: usize, moves: &mut Vec<Offer>) -> i32 {
        let (knot, distance) = split(self.stages[board.cells()].1, KNOTS);
        let windows = &self.windows[knot];
        let mut prices = [0; 2 * MAIN_DIAGONAL];
        let shape = self.shape.rate(board, knot, distance, &mut prices);
        let texture = windows.total(board);

        // A move's cells lie between two paths from the top of its column to the end of its row:
        // the old boundary and the new one. So their worth splits into a part for that top, a part
        // for that end, and a part for the corner that the move leaves.
        let price = |x: usize, y: usize| prices[(MAIN_DIAGONAL + x - y) as u8 as usize];
        let heights = board.heights();
        // Each row's length, and the part for its end. `% SIDE` and `min` spare bounds checks.
        let (mut lengths, mut ends) = ([0; SIDE], [0; SIDE]);
        for (x, &height) in heights.iter().enumerate() {
            lengths[(height as usize - 1) % SIDE] = x as u8 + 1;
        }
        let (mut length, mut locations, mut end) = (0, 0, 0);
        for y in (0..board.height().min(SIDE)).rev() {
            length = length.max(lengths[y] as usize);
            locations += self.rectangles[length][y + 1] - self.rectangles[length][y];
            end += price(length, y + 1) - price(length, y);
            (lengths[y], ends[y]) = (length as u8, end - locations);
        }

        // By cells painted: the value if the boundary stayed as it is, and the phase past the knot.
        // That is less 1, since a packed pair of windows already holds its rise once.
        let mut stages = [(0, 0); LARGEST_BITE + 1];
        let stages = &mut stages[..=limit];
        for (stage, &(curve, phase)) in
            stages.iter_mut().zip(self.stages[..=board.cells()].iter().rev())
        {
            let distance = phase - ((knot as i64) << FINE_BITS);
            let value = curve + blend([shape[0] + texture[0], shape[1] + texture[1]], distance);
            *stage = ((value << FINE_BITS) + locations, distance - 1);
        }

        moves.clear();
        moves.reserve(heights.len() * limit);
        let mut top = -price(0, board.height());
        for (x, &height) in heights.iter().enumerate() {
            let sums = &self.rectangles[x..x + 2];
            let height = SIDE.min(height as usize);
            let around = board.steps(SIDE + x - height, REACH);
            let old_windows = windows.run(around);
            let (mut painted, mut downs_end) = (0, 1 << REACH);
            for y in ((x == 0) as usize..height).rev() {
                let length = lengths[y] as usize - x;
                painted += length;
                let (base, rises) = match stages.get(painted) {
                    Some(&stage) => stage,
                    None => break,
                };

                // The move sorts a span of the boundary, so that its down steps come first.
                downs_end *= 2;
                let span = (downs_end << length) - (1 << REACH);
                let sorted = (around | span) - (downs_end - (1 << REACH));
                let mut change = windows.run(sorted) - old_windows;
                let mut at = RUN;
                while span >> at != 0 {
                    change += windows.chunk(sorted >> at) - windows.chunk(around >> at);
                    at += CHUNK;
                }
                let cells = top + ends[y] + price(x, y) - sums[0][y];
                let texture = change.0 as i64 + change.0 as i16 as i64 * rises;
                let value = ((base + texture + cells) >> FINE_BITS) as i32;
                // With this known, `push` needs no call, and the loop keeps its registers.
                assert!(moves.len() != moves.capacity());
                moves.push(Offer { bite: Move { x: x as u8, y: y as u8 }, weight: 1, value });
            }
            top += sums[1][height] - sums[0][height] + price(x, height) - price(x + 1, height);
        }
        (stages[0].0 >> FINE_BITS) as i32
    }
}
