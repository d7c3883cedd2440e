//! Works out what sieving a shape takes, before any of it is done.

use super::layout::{FIRST_LINE, Layout};
use super::leaf::{LeafTable, MAX_STAIRCASES};
use super::shape::{Shape, cell};
use super::worker::{own_set_words, set_words};
use crate::games::Cell;
use crate::memory::{self, Size};
use crate::{Error, Result, TooLarge};

/// A layout of up to this size is made in an instant, even if only to say what is needed.
const QUICK_LAYOUT_BYTES: u64 = 16_000_000;
/// More lines are not even listed. A shape that has so many both ways is out of reach.
const MAX_LINES: u64 = 1 << 20;
/// Addresses saturate at 2^64 bits, so a need beyond this is known only to be larger still.
const MAX_EXACT_BYTES: u64 = 1_000_000_000_000_000_000;
/// With fewer staircases than this in the largest piece, two workers mostly wait for each other.
const SHARED_PIECE: u64 = 100_000;

/// A shape of three lines or more, with its sizes. All of them saturate.
pub(super) struct Plan {
    /// The lengths of its lines, which are its columns unless it goes `by_rows`.
    pub shape: Vec<u64>,
    by_rows: bool,
    /// Whether two workers share it. A third would gain little, since the largest pieces depend on
    /// each other.
    pub is_pair: bool,
    pub layout: Layout,
    /// The greatest lengths of lines 0 and 1 that have to be visited.
    pub first_line: usize,
    pub second_line: usize,
    /// The number of staircases within those lengths.
    pub staircases: u64,
    /// The words for the set of line 0, and for one worker's sets of the other lines.
    pub shared_words: u64,
    pub worker_words: u64,
    table_bytes: u64,
}

impl Plan {
    /// Plans for `shape` by its columns or by its rows, whichever needs less memory. If that is
    /// more than the `budget`, the error calls the work `what`.
    pub fn new(what: &str, shape: &Shape, budget: u64) -> Result<Self> {
        // Each way comes with its bytes. If the plan itself would be large and the shape cannot
        // fit, no plan is made, and they are a lower bound.
        let way = |(shape, by_rows): (Shape, bool)| {
            let lines = Vec::from_iter(shape.heights());
            let layout_bytes = Layout::bytes(&lines);
            let at_least = layout_bytes.max(tails_in_largest_box(&lines) / 8);
            if layout_bytes > QUICK_LAYOUT_BYTES && at_least > budget.min(isize::MAX as u64 / 8) {
                return (at_least, None);
            }
            let plan = Self { by_rows, ..Self::with_leaves(&lines, MAX_STAIRCASES) };
            (plan.bytes(1), Some(plan))
        };
        let ways = [(shape.clone(), false), (shape.transposed(), true)].into_iter();
        let ways = ways.filter(|(shape, _)| shape.sides()[0] <= MAX_LINES).map(way);
        let (bytes, plan) = ways.min_by_key(|&(bytes, _)| bytes).unwrap_or((u64::MAX, None));
        if let Some(plan) = plan.filter(|_| bytes < MAX_EXACT_BYTES) {
            let is_pair = plan.layout.count(plan.second_line) >= SHARED_PIECE
                && !plan.layout.is_last(FIRST_LINE)
                && plan.bytes(2) <= budget
                && std::thread::available_parallelism().is_ok_and(|cores| cores.get() > 1);
            return memory::check(what, bytes, budget).map(|()| Self { is_pair, ..plan });
        }
        let (needed, limit) = (Size(bytes.min(MAX_EXACT_BYTES)), Size(budget));
        let cause = TooLarge::Memory { what: what.into(), needed, is_enough: false, limit };
        Err(Error::TooLarge(cause))
    }

    pub fn with_leaves(shape: &[u64], small: u64) -> Self {
        let layout = Layout::new(shape, small);
        // Line 1 cuts no tail down once it is as long as line 2, so later pieces are all alike.
        let (third_line, alike) = (shape[FIRST_LINE] as usize, shape[1] - shape[FIRST_LINE]);
        let over_pieces = |of_piece: &dyn Fn(usize) -> u64| {
            sum((0..=third_line).map(of_piece).chain([of_piece(third_line).saturating_mul(alike)]))
        };
        let tails = over_pieces(&|second| layout.count(second));
        // From the length of line 1 on, each length of line 0 settles a tail while any is left.
        let first_line = shape[0].min(shape[1].saturating_add(tails));
        let visits = |second: usize| first_line + 1 - second as u64;
        let early =
            (0..=third_line).map(|second| layout.count(second).saturating_mul(visits(second)));
        let mean_of_late = u128::from(2 * visits(third_line) - alike - 1);
        let late = u64::try_from(mean_of_late * u128::from(alike) / 2).unwrap_or(u64::MAX);
        let tables = (FIRST_LINE..shape.len()).map(|line| LeafTable::bytes(&layout, line));
        let places = [
            (shape[1] + 1).saturating_mul(size_of::<(&mut [u64], u64)>() as u64),
            (shape.len() * size_of::<Option<LeafTable>>()) as u64,
        ];
        Self {
            shape: shape.into(),
            by_rows: false,
            is_pair: false,
            first_line: first_line.try_into().unwrap_or(usize::MAX),
            second_line: shape[1].try_into().unwrap_or(usize::MAX),
            staircases: sum(early.chain([late.saturating_mul(layout.count(third_line))])),
            shared_words: over_pieces(&|second| set_words(&layout, FIRST_LINE, second)),
            worker_words: sum(own_set_words(&layout)),
            table_bytes: sum(tables.chain(places).chain([Layout::bytes(shape)])),
            layout,
        }
    }

    /// The cell that has `place` others before it in its `line`.
    pub fn cell(&self, line: usize, place: usize) -> Cell {
        if self.by_rows { cell(place as u64, line as u64) } else { cell(line as u64, place as u64) }
    }

    pub fn words(&self, workers: u64) -> u64 {
        self.worker_words.saturating_mul(workers).saturating_add(self.shared_words)
    }

    pub fn bytes(&self, workers: u64) -> u64 {
        self.words(workers).saturating_mul(8).saturating_add(self.table_bytes)
    }
}

fn sum(sizes: impl Iterator<Item = u64>) -> u64 {
    sizes.fold(0, u64::saturating_add)
}

/// The most staircases that one rectangle within the tail of line 0 holds.
fn tails_in_largest_box(shape: &[u64]) -> u64 {
    let in_box = |(lines, &length): (u64, &u64)| {
        let (short, long) = (lines.min(length), lines.max(length));
        let choose = |count: u64, step: u64| {
            u64::try_from(u128::from(count) * u128::from(long + step) / u128::from(step)).ok()
        };
        (1..=short).try_fold(1, choose).unwrap_or(u64::MAX)
    };
    (0..).zip(shape).map(in_box).max().unwrap_or(0)
}
