//! Turns a question about winning moves into a shape to sieve, and lost staircases into moves.

use super::plan::Plan;
use super::shape::transpose;
use super::sieve::find_lost;
use crate::games::Cell;
use crate::memory::{self, Size};
use crate::{Error, Progress, Result, TooLarge};

/// A board with this many lines has more positions than any memory has bits.
const TOO_MANY_LINES: u64 = 64;
/// A taller staircase is sieved by columns, without listing its rows to compare.
const MAX_ROWS: u64 = 1 << 20;
/// Addresses saturate at 2^64 bits, so a need beyond this is known only to be larger still.
const MAX_EXACT_BYTES: u64 = 1_000_000_000_000_000_000;

/// The winning moves of a staircase of at least three columns and three rows, ascending.
pub(super) fn of_staircase(
    heights: &[u64],
    budget: u64,
    progress: impl FnMut(Progress),
) -> Result<Vec<Cell>> {
    let row_length = |row| heights.partition_point(|&height| height > row) as u64;
    let rows =
        (heights[0] <= MAX_ROWS).then(|| (0..heights[0]).map(row_length).collect::<Vec<_>>());
    let ways = [(heights, false)].into_iter().chain(rows.as_deref().map(|rows| (rows, true)));
    let plans = ways.map(|(shape, by_rows)| (Plan::new(shape, budget), shape, by_rows));
    let (plan, shape, by_rows) = plans
        .min_by_key(|(plan, ..)| plan.as_ref().map_or_else(|&bytes| bytes, |plan| plan.bytes(1)))
        .expect("columns are always a way");
    of_shape(&fitting("this staircase", plan, budget)?, shape, by_rows, budget, progress)
}

/// The winning moves of a board whose sides are at least 3, ascending.
pub(super) fn of_board(
    width: u64,
    height: u64,
    budget: u64,
    progress: impl FnMut(Progress),
) -> Result<Vec<Cell>> {
    let what = format!("a {width}×{height} board");
    let (plan, shape) = plan_box(&what, width.min(height), width.max(height), budget)?;
    of_shape(&plan, &shape, width > height, budget, progress)
}

/// The far corner and a winning opening, for every such opening of the boards from 2 × 2 to
/// `columns` × `rows`. `columns` is from 3 to `rows`, and errors call the work `what`.
pub(super) fn of_boards(
    what: &str,
    columns: u64,
    rows: u64,
    budget: u64,
    progress: impl FnMut(Progress),
) -> Result<Vec<(Cell, Cell)>> {
    let (plan, _) = plan_box(what, columns, rows, budget)?;
    // The first bite leaves full columns and then equal shorter ones, or a smaller rectangle.
    let has_one_step = |lines: &[usize]| {
        let mut steps = lines.windows(2).filter(|pair| pair[0] != pair[1] && pair[1] > 0);
        steps.nth(1).is_none()
    };
    let mut openings = Vec::new();
    let cell = |column: usize, row: usize| Cell { column: column as u64, row: row as u64 };
    for lines in find_lost(&plan, budget, has_one_step, progress)? {
        // The only lost rectangle is the poisoned cell, and only boards of one line lead to it.
        let full = lines.partition_point(|&length| length == lines[0]);
        if let Some(&short) = lines.get(full) {
            openings.push((cell(lines.len() - 1, lines[0] - 1), cell(full, short)));
        }
    }
    Ok(openings)
}

fn of_shape(
    plan: &Plan,
    shape: &[u64],
    by_rows: bool,
    budget: u64,
    progress: impl FnMut(Progress),
) -> Result<Vec<Cell>> {
    // The cell at which the lines first fall short of the shape. Lines after the list are empty.
    let shortfall = |lines: &[usize]| {
        let line =
            lines.iter().zip(shape).take_while(|&(&have, &full)| have as u64 == full).count();
        (line, lines.get(line).map_or(0, |&length| length as u64))
    };
    let starts_as_a_bite = |lines: &[usize]| {
        let (line, left) = shortfall(lines);
        lines.iter().zip(shape).skip(line).all(|(&have, &full)| have as u64 == full.min(left))
    };
    let mut moves = Vec::new();
    for lines in find_lost(plan, budget, starts_as_a_bite, progress)? {
        let (line, left) = shortfall(&lines);
        // A bite that leaves some of its own line empties no later one.
        if line < shape.len() && (left == 0 || lines.len() == shape.len()) {
            let cell = Cell { column: line as u64, row: left };
            moves.push(if by_rows { transpose(cell) } else { cell });
        }
    }
    moves.sort_unstable();
    Ok(moves)
}

fn plan_box(what: &str, lines: u64, length: u64, budget: u64) -> Result<(Plan, Vec<u64>)> {
    if lines >= TOO_MANY_LINES {
        return Err(far_too_large(what, u64::MAX, budget));
    }
    let shape = vec![length; lines as usize];
    Ok((fitting(what, Plan::new(&shape, budget), budget)?, shape))
}

fn fitting(what: &str, plan: std::result::Result<Plan, u64>, budget: u64) -> Result<Plan> {
    let plan = plan.map_err(|at_least| far_too_large(what, at_least, budget))?;
    if plan.bytes(1) >= MAX_EXACT_BYTES {
        return Err(far_too_large(what, MAX_EXACT_BYTES, budget));
    }
    memory::check(what, plan.bytes(1), budget)?;
    Ok(plan)
}

fn far_too_large(what: &str, at_least: u64, budget: u64) -> Error {
    let (needed, limit) = (Size(at_least.min(MAX_EXACT_BYTES)), Size(budget));
    Error::TooLarge(TooLarge::Memory { what: what.into(), needed, is_enough: false, limit })
}
