//! Writes the run-time section, in the order in which the solution's `Tables::unpack` reads it.

use anyhow::{Result, bail};
use chomp_spy::Staircase;
use chomp_spy::layout::{
    BIT, DIGIT_BITS, VALUE_STEP, ZERO_DIGIT, for_each_position, shape_classes, window_classes,
};
use chomp_table_file::{Params, Position, Weights};
use std::collections::HashMap;

/// The highest order of code that the reader takes.
const HIGHEST_ORDER: u32 = 24;

/// The start of a section, which stays the same while the weights are fitted.
#[derive(Clone, Default)]
pub struct Packer {
    bits: Vec<bool>,
}

impl Packer {
    /// Fails if the endgame lacks a position or holds something that is none.
    pub fn new(params: Params, endgame: &[Position]) -> Result<Packer> {
        let mut values = HashMap::new();
        let mut cells = 0;
        for position in endgame {
            let board = Staircase::from_heights(&position.heights)?;
            cells = cells.max(board.cells());
            values.insert(position.heights.as_slice(), position.bot_to_move);
        }
        let exact_cells = params.endgame_cells.min(cells);

        let mut in_order = Vec::new();
        for_each_position(params.n, cells, &mut |board| in_order.push(*board));
        let (mut unsafe_ranks, mut exact_values) = (Vec::new(), Vec::new());
        for (rank, board) in in_order.iter().enumerate() {
            let Some(value) = values.get(board.heights()) else {
                bail!("the endgame lacks the position {:?}", board.heights());
            };
            match value {
                None => unsafe_ranks.push(rank as i32),
                Some(bits) if board.cells() <= exact_cells => {
                    exact_values.push((bits * (BIT / VALUE_STEP) as f32).round() as i32);
                }
                Some(_) => {}
            }
        }

        let mut packer = Packer::default();
        for count in [params.n, params.k, cells, exact_cells] {
            packer.code(count as u64, 0);
        }
        for list in [unsafe_ranks, exact_values] {
            packer.code(list.len() as u64, 0);
            packer.differences(&list, 1);
        }
        Ok(packer)
    }

    /// The whole section.
    pub fn with_weights(&self, weights: &Weights) -> Vec<u8> {
        let mut packer = self.clone();
        packer.differences(&weights.curve, 1);
        packer.differences(&weights.windows, window_classes().1);
        packer.differences(&weights.locations, 1);
        for matrix in weights.shape.chunks(shape_classes().1) {
            packer.list(matrix.iter().map(|&weight| weight.into()));
        }
        packer.bits.resize(packer.bits.len().next_multiple_of(DIGIT_BITS), false);
        let digit = |bits: &[bool]| {
            ZERO_DIGIT + bits.iter().fold(0, |digit, &bit| digit * 2 + u8::from(bit))
        };
        packer.bits.chunks(DIGIT_BITS).map(digit).collect()
    }

    /// Exp-Golomb: the binary digits of `number + 2^order`, after a 0 for each beyond `order + 1`.
    fn code(&mut self, number: u64, order: u32) {
        let shifted = number + (1 << order);
        self.bits.extend((order..shifted.ilog2()).map(|_| false));
        self.bits.extend((0..=shifted.ilog2()).rev().map(|at| (shifted >> at) & 1 == 1));
    }

    fn list(&mut self, numbers: impl Iterator<Item = i64>) {
        let folded: Vec<u64> =
            numbers.map(|number| ((number << 1) ^ (number >> 63)) as u64).collect();
        let length = |order: &u32| -> u64 {
            folded.iter().map(|number| u64::from(2 * (number + (1 << order)).ilog2() - order)).sum()
        };
        let order = (0..=HIGHEST_ORDER).min_by_key(length).expect("the range is not empty");
        self.code(order.into(), 0);
        for number in folded {
            self.code(number, order);
        }
    }

    fn differences(&mut self, numbers: &[i32], stride: usize) {
        let previous = std::iter::repeat_n(&0, stride).chain(numbers);
        let pairs = numbers.iter().zip(previous);
        self.list(pairs.map(|(&number, &last)| i64::from(number) - i64::from(last)));
    }
}
