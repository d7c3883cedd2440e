//! Runs a plan, with one worker or two, and turns the lost staircases that they find into moves.

use std::sync::mpsc;
use std::thread;

use super::layout::FIRST_LINE;
use super::leaf::LeafTable;
use super::plan::Plan;
use super::worker::{Search, Worker, set_words};
use crate::error::too_large;
use crate::games::Cell;
use crate::memory::Size;
use crate::progress::Meter;
use crate::{Progress, Result};

/// The winning bites of the plan's shape, ascending.
pub(super) fn winning_bites(plan: &Plan, progress: impl FnMut(Progress)) -> Result<Vec<Cell>> {
    let shape = &plan.shape[..];
    // The cell at which the lines first fall short of the shape. Lines after the list are empty.
    let shortfall = |lines: &[usize]| {
        let line =
            lines.iter().zip(shape).take_while(|&(&have, &full)| have as u64 == full).count();
        (line, lines.get(line).copied().unwrap_or(0))
    };
    let starts_as_a_bite = |lines: &[usize]| {
        let (line, left) = shortfall(lines);
        let mut rest = lines.iter().zip(shape).skip(line);
        rest.all(|(&have, &full)| have as u64 == full.min(left as u64))
    };
    let mut bites = Vec::new();
    for lines in find_lost(plan, starts_as_a_bite, progress)? {
        let (line, left) = shortfall(&lines);
        // A bite that leaves some of its own line empties no later one.
        if line < shape.len() && (left == 0 || lines.len() == shape.len()) {
            bites.push(plan.cell(line, left));
        }
    }
    bites.sort_unstable();
    Ok(bites)
}

/// The far corner and the bite, for each winning opening of the boards from 2 × 2 to the plan's.
pub(super) fn openings(plan: &Plan, progress: impl FnMut(Progress)) -> Result<Vec<(Cell, Cell)>> {
    // The first bite leaves full lines and then equal shorter ones, or a smaller rectangle.
    let has_one_step = |lines: &[usize]| {
        let mut steps = lines.windows(2).filter(|pair| pair[0] != pair[1] && pair[1] > 0);
        steps.nth(1).is_none()
    };
    // The only lost rectangle is the poisoned cell, and only boards of one line lead to it.
    let opening = |lines: Vec<usize>| {
        let full = lines.partition_point(|&length| length == lines[0]);
        Some((plan.cell(lines.len() - 1, lines[0] - 1), plan.cell(full, *lines.get(full)?)))
    };
    Ok(find_lost(plan, has_one_step, progress)?.into_iter().filter_map(opening).collect())
}

/// The lost staircases that `is_wanted` accepts, each as its lines' lengths, in any order.
fn find_lost(
    plan: &Plan,
    is_wanted: impl Fn(&[usize]) -> bool + Sync,
    progress: impl FnMut(Progress),
) -> Result<Vec<Vec<usize>>> {
    let Plan { ref layout, first_line, second_line, staircases, is_pair, .. } = *plan;
    let workers = 1 + u64::from(is_pair);
    let bytes = plan.bytes(workers);
    let mut meter = Meter::start(staircases, bytes, progress);
    let mut memory = zeros(plan.words(workers)).ok_or_else(|| {
        too_large!("cannot get the {} of memory that the sieve needs", Size(bytes))
    })?;
    let mut rest = memory.as_mut_slice();
    let mut take = |words: u64| rest.split_off_mut(..words as usize).expect("the plan counted it");
    let mut pieces: Vec<_> =
        (0..=second_line).map(|second| take(set_words(layout, FIRST_LINE, second))).collect();
    let tables = (0..layout.lines.len()).map(|line| LeafTable::new(layout, line)).collect();
    let report_interval = (staircases / 1000).clamp(1, 1 << 28);
    let search = Search { layout, tables, second_line, is_wanted, report_interval };

    let mut done = 0;
    let report = |visited| {
        done += visited;
        meter.reach(done);
    };
    // Whoever faces the empty board has won, so the passes start at a length of 1.
    let found = if is_pair {
        let sets = [take(plan.worker_words), take(plan.worker_words)];
        run_pair(&search, first_line, pieces, sets, report)?
    } else {
        let mut worker = Worker::new(&search, take(plan.worker_words), report);
        let mut settled = layout.is_last(FIRST_LINE).then(|| vec![0; pieces.len()]);
        for length in 1..=first_line {
            let goes_on = match &mut settled {
                Some(settled) => worker.thin_pass(length, &mut pieces, settled),
                None => worker.pass(length, pieces.iter_mut().map(|piece| &mut **piece), |_| {}),
            };
            if !goes_on {
                break;
            }
        }
        worker.found.wanted
    };
    meter.finish();
    Ok(found)
}

/// One worker takes the odd lengths and one the even, and the pieces circle between them.
fn run_pair<W: Fn(&[usize]) -> bool + Sync>(
    search: &Search<W>,
    first_line: usize,
    pieces: Vec<&mut [u64]>,
    [odd_sets, even_sets]: [&mut [u64]; 2],
    report: impl FnMut(u64),
) -> Result<Vec<Vec<usize>>> {
    let count = pieces.len();
    thread::scope(|scope| {
        let [(to_odd, for_odd), (to_even, for_even)] = [mpsc::channel(), mpsc::channel()];
        pieces.into_iter().for_each(|piece| to_odd.send(piece).expect("the receiver is here"));
        let (to_caller, visits) = mpsc::channel();
        let mut threads = Vec::new();
        for (first, sets, inbox, outbox, to_caller) in [
            (1, odd_sets, for_odd, to_even, to_caller.clone()),
            (2, even_sets, for_even, to_odd, to_caller),
        ] {
            let work = move || {
                // Sending fails only to one who has finished, and needs nothing more.
                let hand_on = |piece| _ = outbox.send(piece);
                let mut worker = Worker::new(search, sets, |visited| _ = to_caller.send(visited));
                for length in (first..=first_line).step_by(2) {
                    let mut pieces = inbox.iter().take(count);
                    if !worker.pass(length, &mut pieces, hand_on) {
                        break;
                    }
                    pieces.for_each(hand_on);
                }
                worker.found.wanted
            };
            threads.push(thread::Builder::new().spawn_scoped(scope, work)?);
        }
        visits.iter().for_each(report);
        let results = threads.into_iter().map(|thread| thread.join());
        Ok(results.flat_map(|found| found.expect("a worker does not panic")).collect())
    })
}

/// One allocation, so that the system sees the whole need and can refuse it at once.
fn zeros(words: u64) -> Option<Vec<u64>> {
    let (length, mut memory) = (usize::try_from(words).ok()?, Vec::new());
    memory.try_reserve_exact(length).ok()?;
    memory.resize(length, 0);
    Some(memory)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::{Rng, SeedableRng};

    use super::super::leaf::MAX_STAIRCASES;
    use super::*;

    /// Every staircase inside the shape, in dictionary order.
    fn staircases(shape: &[u64], bound: usize) -> Vec<Vec<usize>> {
        let Some((&first, rest)) = shape.split_first() else { return vec![vec![]] };
        let with_first = |length| {
            staircases(rest, length).into_iter().map(move |tail| [vec![length], tail].concat())
        };
        [vec![]].into_iter().chain((1..=bound.min(first as usize)).flat_map(with_first)).collect()
    }

    fn lost_by_the_rules(shape: &[u64]) -> BTreeSet<Vec<usize>> {
        let mut lost = BTreeSet::new();
        for lines in staircases(shape, usize::MAX).into_iter().skip(1) {
            let bite = |(line, left): (usize, usize)| {
                let cut = lines[line..].iter().map(|&length| length.min(left));
                lines[..line].iter().copied().chain(cut.filter(|&length| length > 0)).collect()
            };
            let cells = (0..lines.len()).flat_map(|line| (0..lines[line]).map(move |x| (line, x)));
            if !cells.map(bite).any(|after: Vec<usize>| lost.contains(&after)) {
                lost.insert(lines);
            }
        }
        lost
    }

    fn all_lost(mut plan: Plan, is_pair: bool) -> Vec<Vec<usize>> {
        plan.is_pair = is_pair;
        find_lost(&plan, |_| true, |_| {}).unwrap()
    }

    /// Tiny leaves make a small shape split over many lines, as a large one does.
    #[test]
    fn the_sieve_finds_exactly_the_lost_staircases() {
        let thin = [vec![5, 4, 2, 2], vec![1; 70]].concat();
        let fixed =
            [vec![70, 70, 70], vec![90, 66, 9], vec![7; 8], vec![150, 3, 3, 2], vec![2; 70], thin];
        let random = (0..60).map(|seed| {
            let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
            let lines = random.random_range(3..9);
            let mut shape: Vec<u64> = (0..lines).map(|_| random.random_range(1..9)).collect();
            shape.sort_unstable_by(|a, b| b.cmp(a));
            shape
        });
        for shape in fixed.into_iter().chain(random) {
            let expected = Vec::from_iter(lost_by_the_rules(&shape));
            for (small, is_pair) in [(1, false), (12, true), (100, false), (MAX_STAIRCASES, true)] {
                let mut found = all_lost(Plan::with_leaves(&shape, small), is_pair);
                found.sort_unstable();
                assert_eq!(found, expected, "{shape:?} with leaves of {small}");
            }
        }
    }

    #[test]
    fn a_plan_counts_the_staircases_inside_the_shape() {
        for shape in [&[1, 1, 1][..], &[9, 7, 2, 2, 1], &[6, 6, 6, 6], &[12, 11, 1]] {
            let count = staircases(shape, usize::MAX).len() as u64;
            assert_eq!(Plan::with_leaves(shape, 12).staircases, count, "{shape:?}");
        }
    }

    #[test]
    fn the_15_by_15_board_has_the_known_number_of_lost_staircases() {
        let plan = Plan::with_leaves(&[15; 15], MAX_STAIRCASES);
        assert_eq!(plan.staircases, 155_117_520);
        assert_eq!(all_lost(plan, true).len(), 829_383);
    }

    /// The count is from OEIS A395126.
    #[test]
    fn the_500_by_4_board_has_the_known_number_of_lost_staircases() {
        let plan = Plan::with_leaves(&[500; 4], MAX_STAIRCASES);
        assert_eq!(all_lost(plan, false).len(), 4_316_097);
    }
}
