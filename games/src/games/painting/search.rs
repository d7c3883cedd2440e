//! The search of one region of free cells.
//!
//! It never asks for a value, but whether a position has a given one. One good move can answer
//! that, while a value needs them all. What a move leaves falls into *pieces*, of which all but
//! the largest are valued, and pieces of one shape share what is known of them.

use rustc_hash::FxHashMap;

use super::{Rectangle, Rule};
use crate::Nimber;

/// The cells of a piece in an 8 × 8 box, turned and flipped to the least such number, after a 0.
/// A piece that does not fit is its cells in its region, after the region's serial number.
type Shape = (u32, u64);

#[derive(Default)]
pub struct Known {
    /// For each shape, a bit for each value that it may still have.
    values: FxHashMap<Shape, u64>,
    regions: u32,
}

/// A set of its cells is a bit for each. There are at most 63, so a value is below 64 too.
pub struct Region {
    rule: Rule,
    serial: u32,
    /// The row and the column of each cell.
    places: Vec<[u32; 2]>,
    neighbours: Vec<u64>,
    /// Each move, the cells that it paints, and those that it closes.
    moves: Vec<(Rectangle, u64, u64)>,
}

/// Whether the piece with these `cells` has the `value`.
#[derive(Clone, Copy)]
struct Question {
    cells: u64,
    shape: Shape,
    value: u32,
}

impl Region {
    pub fn new(rule: Rule, cells: &[Rectangle], known: &mut Known) -> Self {
        let bits = |blocks: &[Rectangle]| -> u64 {
            let is_covered = |&index: &usize| blocks.iter().any(|block| block.meets(&cells[index]));
            (0..cells.len()).filter(is_covered).map(|index| 1 << index).sum()
        };
        let mut moves = Vec::new();
        for (first, last) in
            cells.iter().flat_map(|first| cells.iter().map(move |last| (first, last)))
        {
            let block = first.spanning(last);
            let is_diagonal =
                first.rows.start <= last.rows.start && first.columns.start <= last.columns.start;
            if is_diagonal && block.area() <= rule.max_area().into() {
                let (painted, closed) =
                    (bits(std::slice::from_ref(&block)), bits(&rule.closes(&block)));
                if block.area() == painted.count_ones().into() {
                    moves.push((block, painted, closed));
                }
            }
        }
        known.regions += 1;
        Self {
            rule,
            serial: known.regions,
            places: cells
                .iter()
                .map(|cell| [cell.rows.start as u32, cell.columns.start as u32])
                .collect(),
            neighbours: cells.iter().map(|cell| bits(&cell.with_neighbours())).collect(),
            moves,
        }
    }

    pub fn value(&self, known: &mut Known) -> Nimber {
        Nimber(self.value_of(self.all(), known).into())
    }

    /// The first move that leaves the value `target`.
    pub fn first_move_to(&self, Nimber(target): Nimber, known: &mut Known) -> Option<Rectangle> {
        let found = self.moves.iter().find(|&&(_, _, closed)| {
            let question = self.reduce(self.all() & !closed, target as u32, known);
            self.answer(question, known)
        });
        found.map(|(block, ..)| block.clone())
    }

    /// Whichever such move is found soonest.
    pub fn any_move_to(&self, Nimber(target): Nimber, known: &mut Known) -> Option<Rectangle> {
        self.move_to(self.all(), target as u32, known)?;
        // The search may have learnt of an earlier move on its way. Later calls will name that one.
        self.move_to(self.all(), target as u32, known).cloned()
    }

    fn all(&self) -> u64 {
        (1 << self.places.len()) - 1
    }

    fn value_of(&self, cells: u64, known: &mut Known) -> u32 {
        let shape = self.shape(cells, known);
        let has = |&value: &u32| self.answer(Question { cells, shape, value }, known);
        (0..64).find(has).expect("no value exceeds the number of cells")
    }

    fn answer(
        &self,
        question @ Question { cells, shape, value }: Question,
        known: &mut Known,
    ) -> bool {
        if let Some(answer) = known.recall(question) {
            return answer;
        }
        let has_it = self.move_to(cells, value, known).is_none()
            && (0..value).all(|value| !self.answer(Question { value, ..question }, known));
        let values = known.values.entry(shape).or_insert(u64::MAX);
        *values = if has_it { 1 << value } else { *values & !(1 << value) };
        has_it
    }

    fn move_to(&self, cells: u64, target: u32, known: &mut Known) -> Option<&Rectangle> {
        let mut open = Vec::new();
        for (block, _, closed) in self.moves.iter().filter(|(_, painted, _)| painted & !cells == 0)
        {
            let question = self.reduce(cells & !closed, target, known);
            match known.recall(question) {
                Some(true) => return Some(block),
                Some(false) => {}
                None => open.push((question, block)),
            }
        }
        open.sort_by_key(|(question, _)| question.cells.count_ones() + question.value);
        open.into_iter().find(|&(question, _)| self.answer(question, known)).map(|(_, block)| block)
    }

    /// Turns the question whether `free` has the `value` into one about its largest piece.
    fn reduce(&self, mut free: u64, mut value: u32, known: &mut Known) -> Question {
        let mut largest = 0_u64;
        while free != 0 {
            let (mut piece, mut fringe) = (0_u64, free & free.wrapping_neg());
            while fringe != 0 {
                let cell = fringe.trailing_zeros();
                piece |= 1 << cell;
                fringe = (fringe | self.neighbours[cell as usize]) & free & !piece;
            }
            free &= !piece;
            if piece.count_ones() > largest.count_ones() {
                std::mem::swap(&mut piece, &mut largest);
            }
            value ^= if piece.count_ones() <= 1 {
                piece.count_ones()
            } else {
                self.value_of(piece, known)
            };
        }
        Question { cells: largest, shape: self.shape(largest, known), value }
    }

    /// Also notes the value 0 for a piece that is lost by mirroring.
    fn shape(&self, cells: u64, known: &mut Known) -> Shape {
        let rest = std::iter::successors(Some(cells), |rest| Some(rest & rest.wrapping_sub(1)));
        let places = rest
            .take_while(|&rest| rest != 0)
            .map(|rest| self.places[rest.trailing_zeros() as usize]);
        let grow = |[top, left, bottom, right]: [u32; 4], [row, column]: [u32; 2]| {
            [top.min(row), left.min(column), bottom.max(row), right.max(column)]
        };
        let [top, left, bottom, right] = places.clone().fold([u32::MAX, u32::MAX, 0, 0], grow);
        let (height, width) = (bottom.saturating_sub(top) + 1, right.saturating_sub(left) + 1);
        if height.max(width) > 8 {
            return (self.serial, cells);
        }
        let (upright, lying) = places.fold((0_u64, 0_u64), |(upright, lying), [row, column]| {
            let (row, column) = (row - top, column - left);
            (upright | 1 << (8 * row + column), lying | 1 << (8 * column + row))
        });
        let turned = |board: u64, height, width| board.reverse_bits() >> (72 - 8 * height - width);
        let least = |board: u64, height: u32, width: u32| {
            let flipped = board.swap_bytes() >> (64 - 8 * height);
            board.min(flipped).min(turned(board, height, width)).min(turned(flipped, height, width))
        };
        let shape = (0, least(upright, height, width).min(least(lying, width, height)));
        if upright == turned(upright, height, width) {
            let middle = |side: u32| [(side - 1) / 2, side / 2];
            let centre = middle(height)
                .iter()
                .flat_map(|row| middle(width).map(|column| 8 * row + column))
                .fold(0_u64, |centre, cell| centre | 1 << cell);
            // A move must spoil its own image to break the mirror. A lone cell does that to a neighbour.
            let spoiled = if self.rule == Rule::Apart { 2 } else { self.rule.max_area() };
            if centre & !upright != 0 || u64::from(centre.count_ones()) > spoiled {
                known.values.insert(shape, 1);
            }
        }
        shape
    }
}

impl Known {
    fn recall(&self, Question { cells, shape, value }: Question) -> Option<bool> {
        match self.values.get(&shape) {
            _ if value > cells.count_ones() => Some(false),
            Some(values) if values >> value & 1 == 0 => Some(false),
            Some(values) if values.is_power_of_two() => Some(true),
            _ => None,
        }
    }
}
