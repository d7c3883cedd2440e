//! Checks each stored position against its stored successors.

use super::rules::{cells, for_each_extension, replies, successors};
use anyhow::{Context, Result, ensure};
use chomp_table_file::{Position, TableFile};
use rayon::prelude::*;
use std::collections::HashMap;

/// In bits: well above the rounding of an `f32`, and well below what the solution keeps.
const TOLERANCE: f64 = 1e-4;
/// No parameters need larger positions.
const MOST_CELLS: usize = 40;

type Index<'a> = HashMap<&'a [u8], &'a Position>;

/// Returns the number of cells up to which the file holds every position.
pub fn check(file: &TableFile) -> Result<usize> {
    let index: Index =
        file.endgame.iter().map(|position| (position.heights.as_slice(), position)).collect();
    let (n, k) = (file.params.n, file.params.k);
    let lost = file.endgame.iter().filter(|position| position.spy_to_move.is_none());
    let largest_lost = lost.map(|position| cells(&position.heights)).max().unwrap_or(1);
    let size = file.params.endgame_cells.max(largest_lost + k).min(n * n);
    ensure!(size <= MOST_CELLS, "the endgame calls a position of {largest_lost} cells lost");

    let mut wanted = 0;
    for first in 1..=n.min(size) {
        for_each_extension(&mut vec![first as u8], n, size - first, &mut |heights| {
            wanted += 1;
            index
                .get(heights)
                .map(drop)
                .with_context(|| format!("the endgame lacks the position {heights:?}"))
        })?;
    }
    let found = file.endgame.len();
    ensure!(found == wanted, "the endgame has {found} positions, but should have {wanted}");

    let checked = file.endgame.par_iter().map(|position| {
        check_position(position, k, &index)
            .with_context(|| format!("position {:?}", position.heights))
    });
    checked.find_first(Result::is_err).transpose()?;
    Ok(size)
}

fn check_position(position: &Position, k: usize, index: &Index) -> Result<()> {
    let (mut winning_moves, mut power) = (0, 0.0);
    for (cell, left) in successors(&position.heights) {
        if let Some(bits) = index[left.as_slice()].bot_to_move {
            winning_moves |= 1 << cell;
            power += f64::from(bits).exp2();
        }
    }
    ensure!(position.winning_moves == winning_moves, "its winning moves are wrong");
    let wanted = (winning_moves != 0).then(|| power.log2());
    ensure!(agree(position.spy_to_move, wanted), "its value with the spy to move is wrong");

    let (mut bot_moves, mut total) = (0u64, Some(0.0));
    for (cell, left) in replies(&position.heights, k) {
        bot_moves |= 1 << cell;
        total =
            total.zip(index[left.as_slice()].spy_to_move).map(|(sum, bits)| sum + f64::from(bits));
    }
    let bot_moves = if bot_moves == 0 { 1 } else { bot_moves };
    ensure!(position.bot_moves == bot_moves, "the bot's moves are wrong");
    let wanted = total.map(|sum| sum / f64::from(bot_moves.count_ones()));
    ensure!(agree(position.bot_to_move, wanted), "its value with the bot to move is wrong");
    Ok(())
}

fn agree(stored: Option<f32>, wanted: Option<f64>) -> bool {
    match (stored, wanted) {
        (Some(stored), Some(wanted)) => (f64::from(stored) - wanted).abs() < TOLERANCE,
        (stored, wanted) => stored.is_none() && wanted.is_none(),
    }
}
