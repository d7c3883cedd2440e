//! `chomp-generator verify`: checks a table file by a route of its own.
//!
//! It plays on plain column heights, by the rules at the end of this file, and so shares no move
//! code with the solver or the spy.

use crate::pack::Packer;
use crate::source::{Identity, Loaded, Source};
use crate::tables::generate;
use crate::terminal::{CheckFailed, Format, progress_bar};
use anyhow::{Context, Result, anyhow, ensure};
use chomp_spy::layout::{LARGEST_BITE, SMALLEST_SAFE_BOARD};
use chomp_spy::{Move, Offer, Policy, Staircase, Tables};
use chomp_table_file::{Params, Position, TableFile};
use clap::Args;
use rayon::prelude::*;
use serde::Serialize;
use std::collections::{HashMap, HashSet};

/// In bits: well above the rounding of an `f32`, and well below what the solution keeps.
const TOLERANCE: f64 = 1e-4;
/// No parameters need larger positions.
const MOST_CELLS: usize = 40;
const FAILED: CheckFailed = CheckFailed("the tables fail verification");

/// Check a table file, and prove that the spy never loses with it
#[derive(Args)]
#[command(after_help = "Example:\n  chomp-generator verify --tables data/tables.bin")]
pub struct Verify {
    #[command(flatten)]
    source: Source,
    /// Also make the tables again from their parameters, and compare
    #[arg(long)]
    regenerate: bool,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    identity: Identity,
    endgame_positions: usize,
    #[serde(flatten)]
    proof: Proof,
    regenerated: bool,
}

#[derive(Debug, Serialize)]
struct Proof {
    lost_positions: usize,
    /// A move that leaves more cells than this is safe.
    safe_above_cells: usize,
    /// The policy was run on every position of up to this many cells that is not lost.
    checked_up_to_cells: usize,
    positions_checked: usize,
}

impl Verify {
    pub fn run(self) -> Result<()> {
        let Loaded { file, tables, identity } = self.source.load()?;
        let proof = verify(&file, &tables).context(FAILED)?;
        let Proof { lost_positions, checked_up_to_cells, positions_checked, .. } = proof;
        let Params { n, k, .. } = file.params;
        let endgame_positions = file.endgame.len();
        let least = SMALLEST_SAFE_BOARD;
        let conclusion = if n < least {
            format!("On boards under {least} x {least} the spy does not play safely, and may lose.")
        } else {
            format!("Proved: the spy never loses for {least} <= n <= {n} and k <= {k}.")
        };
        let mut text = format!(
            "{identity}\n\
             All {endgame_positions} endgame positions are right; {lost_positions} are lost.\n\
             The policy offers only safe moves in all {positions_checked} other positions of up \
             to {checked_up_to_cells} cells.\n\
             {conclusion}"
        );
        if self.regenerate {
            let hash = generate(file.params)?.hash();
            if hash != identity.hash {
                return Err(anyhow!("their parameters now give the hash {hash}").context(FAILED));
            }
            text += "\nThe parameters give the same tables again.";
        }
        let report = Report { identity, endgame_positions, proof, regenerated: self.regenerate };
        self.format.print(&report, &text, None)
    }
}

/// `tables` are the file's run-time section, unpacked.
fn verify(file: &TableFile, tables: &Tables) -> Result<Proof> {
    let endgame_size = check_endgame(file)?;
    let proof = prove(file, tables, endgame_size)?;
    let packed = Packer::new(file.params, &file.endgame)?.with_weights(&file.weights);
    ensure!(
        packed == file.run_time_section,
        "the run-time section does not match the rest of the file"
    );
    Ok(proof)
}

type Index<'a> = HashMap<&'a [u8], &'a Position>;

/// Checks each stored position against its stored successors. Returns the number of cells up to
/// which the file holds every position.
fn check_endgame(file: &TableFile) -> Result<usize> {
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
            ensure!(index.contains_key(heights), "the endgame lacks the position {heights:?}");
            Ok(())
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

/// Proves that the run-time policy never loses. docs/method.md gives the whole argument.
///
/// The file's lost positions are taken as a claim, not a fact. What is shown is that the spy is
/// never to move in one of them, and that the lone poison cell is among them.
///
/// `file` holds every position of up to `endgame_size` cells, which is all that may be risky.
fn prove(file: &TableFile, tables: &Tables, endgame_size: usize) -> Result<Proof> {
    let (n, k) = (file.params.n, file.params.k);
    let lost = file.endgame.iter().filter(|position| position.spy_to_move.is_none());
    let lost: HashSet<&[u8]> = lost.map(|position| position.heights.as_slice()).collect();
    ensure!(lost.contains([1].as_slice()), "the lone poison cell is not called lost");
    // A position is risky if the bot can reach a lost one from it.
    let is_risky = |from: &&[u8]| replies(from, k).any(|(_, left)| lost.contains(left.as_slice()));
    let positions = file.endgame.par_iter().map(|position| position.heights.as_slice());
    let risky: HashSet<&[u8]> = positions.filter(is_risky).collect();
    let safe_above_cells = lost.iter().map(|heights| cells(heights) + k).max().unwrap_or(k);
    let is_safe = |heights: &[u8], Move { x, y }| {
        let x = usize::from(x);
        let is_legal = heights.get(x).is_some_and(|&height| y < height) && (x, y) != (0, 0);
        let right = || heights[x..].iter().map(|&top| usize::from(top.min(y))).sum::<usize>();
        is_legal
            && (cells(&heights[..x]) + right() > safe_above_cells
                || !risky.contains(bite(heights, x, y).as_slice()))
    };

    for side in SMALLEST_SAFE_BOARD..=n {
        let fresh = vec![side as u8; side];
        let safe = !lost.contains(fresh.as_slice()) && !risky.contains(fresh.as_slice());
        ensure!(safe, "the spy can lose from the fresh {side} x {side} board");
        let choices = Policy::new(tables, side).offers(&Staircase::square(side)).len();
        ensure!(
            choices > 1,
            "the spy has no choice of opening on {side} x {side}, so a message may never end"
        );
    }

    // Beyond this size no offer reaches the endgame.
    let horizon = (endgame_size + LARGEST_BITE).min(n * n);
    let bar = progress_bar("proving", n.min(horizon));
    let check_all_from = |first_column: usize| -> Result<usize> {
        let mut policy = Policy::new(tables, SMALLEST_SAFE_BOARD);
        let (spare, mut checked) = (horizon - first_column, 0);
        for_each_extension(&mut vec![first_column as u8], n, spare, &mut |heights| {
            if lost.contains(heights) {
                return Ok(());
            }
            checked += 1;
            // A policy that finds no safe move offers every move instead, and so fails here too.
            for &Offer { bite, .. } in policy.offers(&Staircase::from_heights(heights)?) {
                ensure!(
                    is_safe(heights, bite),
                    "the policy offers the unsafe move {bite} in position {heights:?}"
                );
            }
            Ok(())
        })?;
        bar.inc(1);
        Ok(checked)
    };
    let first_columns = (1..n.min(horizon) + 1).into_par_iter().with_max_len(1);
    let counts: Vec<_> = first_columns.map(check_all_from).collect();
    Ok(Proof {
        lost_positions: lost.len(),
        safe_above_cells,
        checked_up_to_cells: horizon,
        positions_checked: counts.into_iter().sum::<Result<usize>>()?,
    })
}

type Heights = Vec<u8>;

fn cells(heights: &[u8]) -> usize {
    heights.iter().map(|&height| usize::from(height)).sum()
}

/// What is left after naming column `x` and row `y`, both from 0.
fn bite(heights: &[u8], x: usize, y: u8) -> Heights {
    let cut = |(column, &height): (usize, &u8)| if column < x { height } else { height.min(y) };
    heights.iter().enumerate().map(cut).take_while(|&height| height > 0).collect()
}

/// For each cell but the poison, its bit in a move mask and what naming it leaves.
fn successors(heights: &[u8]) -> impl Iterator<Item = (usize, Heights)> {
    let columns = heights.iter().enumerate();
    let all = columns.flat_map(move |(x, &height)| (0..height).map(move |y| bite(heights, x, y)));
    all.enumerate().skip(1)
}

/// Those successors that a bot limited to `k` cells can make.
fn replies(heights: &[u8], k: usize) -> impl Iterator<Item = (usize, Heights)> {
    let before = cells(heights);
    successors(heights).filter(move |(_, left)| before - cells(left) <= k)
}

/// Visits `heights` and all that extend it to at most `n` columns by at most `spare` cells.
fn for_each_extension(
    heights: &mut Heights,
    n: usize,
    spare: usize,
    visit: &mut impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    visit(heights)?;
    let tallest = if heights.len() < n { spare.min(heights[heights.len() - 1].into()) } else { 0 };
    for height in 1..=tallest {
        heights.push(height as u8);
        for_each_extension(heights, n, spare - height, visit)?;
        heights.pop();
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn small_file() -> TableFile {
        generate(Params { n: 6, k: 3, endgame_cells: 36 }).unwrap()
    }

    fn problem(file: &TableFile) -> String {
        format!("{:#}", verify(file, &Tables::unpack(&file.run_time_section).unwrap()).unwrap_err())
    }

    fn position<'a>(endgame: &'a mut [Position], heights: &[u8]) -> &'a mut Position {
        endgame.iter_mut().find(|position| position.heights == heights).unwrap()
    }

    #[test]
    fn proves_sound_tables() {
        let file = small_file();
        let proof = verify(&file, &Tables::unpack(&file.run_time_section).unwrap()).unwrap();
        assert_eq!((proof.lost_positions, proof.positions_checked), (10, 923 - 10));
    }

    #[test]
    fn catches_an_unsafe_move_planted_in_the_run_time_section() {
        let mut file = small_file();
        let mut endgame = file.endgame.clone();
        // From 2 x 2 the bot takes a corner, and wins.
        position(&mut endgame, &[2, 2]).bot_to_move = Some(1.0);
        file.run_time_section =
            Packer::new(file.params, &endgame).unwrap().with_weights(&file.weights);
        assert_eq!(
            problem(&file),
            "the policy offers the unsafe move 3 1 in position [2, 2, 1, 1]"
        );
    }

    #[test]
    fn catches_a_policy_that_finds_no_safe_move() {
        let mut file = small_file();
        let mut endgame = file.endgame.clone();
        // This is all that a safe move can leave of 2 x 2.
        position(&mut endgame, &[2, 1]).bot_to_move = None;
        file.run_time_section =
            Packer::new(file.params, &endgame).unwrap().with_weights(&file.weights);
        assert!(
            problem(&file).starts_with("the policy offers the unsafe move"),
            "{}",
            problem(&file)
        );
    }

    #[test]
    fn catches_each_kind_of_wrong_entry() {
        type Change = fn(&mut Position);
        let changes: [(Change, &str); 4] = [
            (|position| position.winning_moves ^= 2, "winning moves"),
            (|position| position.bot_moves ^= 2, "the bot's moves"),
            (|position| position.spy_to_move = Some(99.0), "spy to move"),
            (|position| position.bot_to_move = None, "bot to move"),
        ];
        for (change, cause) in changes {
            let mut file = small_file();
            change(position(&mut file.endgame, &[6; 6]));
            assert!(problem(&file).contains(cause), "{}", problem(&file));
        }
    }

    #[test]
    fn catches_a_missing_position_and_stray_weights() {
        let mut file = small_file();
        file.endgame.remove(2);
        assert_eq!(problem(&file), "the endgame lacks the position [2]");
        let mut file = small_file();
        file.weights.windows[0] += 1;
        assert!(problem(&file).contains("does not match"));
    }
}
