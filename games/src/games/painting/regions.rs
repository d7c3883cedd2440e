//! Cuts the free cells into regions, and adds up what the search finds in them.
//!
//! A *region* is a largest set of free cells joined by their sides. A move changes only one, so
//! each has a Grundy value of its own.

use std::collections::HashSet;

use chomp_text::counted;

use super::search::Region;
use super::{Painting, Rectangle, Rule};
use crate::lesson::Text;
use crate::lesson::values::{MEX_RULE, Sum};
use crate::{Nimber, Solution};

const MAX_BOARD_CELLS: u128 = 10_000;

impl Rule {
    /// The largest region that is searched for a winning move, in a few seconds at worst. Small
    /// rectangles leave the most positions, and the fewest early wins.
    pub(super) fn max_region(self) -> usize {
        match self {
            Self::Apart => 61,
            Self::Rectangles(..=2) => 25,
            Self::Rectangles(_) => 29,
        }
    }

    /// The largest region whose value is found. That takes far longer than a winning move.
    fn max_valued(self) -> usize {
        if self == Self::Apart { 36 } else { 20 }
    }
}

/// A position that the search has solved.
pub(super) struct Regions {
    cells: Vec<Vec<Rectangle>>,
    /// The value of each region, or else the xor of all but the one that the move is in.
    values: Result<Vec<Nimber>, Nimber>,
    /// The region to move in, and the move.
    pub winning: Option<(usize, Rectangle)>,
}

impl Regions {
    /// Fails if a region is too large. Regions only shrink, so once this succeeds it does for the
    /// rest of the game.
    pub fn solve(position: &Painting) -> Option<Self> {
        let (cells, known) = (position.regions()?, &mut *position.known.borrow_mut());
        let regions: Vec<_> =
            cells.iter().map(|cells| Region::new(position.rule, cells, known)).collect();
        let largest = (0..cells.len()).max_by_key(|&index| cells[index].len());
        if let Some(largest) = largest.filter(|&i| cells[i].len() > position.rule.max_valued()) {
            let others = (0..cells.len()).filter(|&index| index != largest);
            let rest = others.map(|index| regions[index].value(known)).sum();
            if let Some(block) = regions[largest].any_move_to(rest, known) {
                return Some(Self { cells, values: Err(rest), winning: Some((largest, block)) });
            }
            // No move has the value `rest`, so the region's own is at most that, and soon found.
        }
        let values: Vec<_> = regions.iter().map(|region| region.value(known)).collect();
        let reach =
            |index: usize, target| Some((index, regions[index].first_move_to(target, known)?));
        let winning = Solution::of_sum(&values, reach).winning_move;
        Some(Self { cells, values: Ok(values), winning })
    }

    pub fn explain(self, text: &mut Text) {
        text.say(format!(
        "The board is not symmetric, so mirroring does not apply. But each region of free cells \
         that are joined by their sides is a game of its own, small enough to search. {MEX_RULE}"
    ));
        let label = |index: usize| {
            let cells = &self.cells[index];
            format!("the region at {} ({})", cells[0], counted(cells.len() as u64, "cell"))
        };
        let winning = self.winning.map(|(index, block)| (index, format!("paint {block}")));
        match (self.values, winning) {
            (Ok(values), winning) => {
                Sum { noun: "region", values, label: &label }.explain(text, winning)
            }
            (Err(rest), winning) => {
                let (index, words) = winning.expect("only a win goes without the values");
                text.say(format!(
                    "The value of the whole is the xor of the regions' values, so a move wins if \
                     it makes that 0. Without {}, the xor is {rest}. The search finds a move that \
                     gives that region the value {rest} too. So the player to move wins: {words}.",
                    label(index)
                ));
            }
        }
    }
}

impl Painting {
    /// The Grundy value of an unpainted board of up to 5 × 5 single cells, or 16 for rectangles.
    pub(super) fn value_if_small(&self) -> Option<Nimber> {
        let most = if self.rule == Rule::Apart { 25 } else { 16 };
        (self.painted.is_empty() && self.board.area() <= most).then(|| {
            let (cells, known) =
                (Vec::from_iter(self.board.clone().cells()), &mut self.known.borrow_mut());
            Region::new(self.rule, &cells, known).value(known)
        })
    }

    fn regions(&self) -> Option<Vec<Vec<Rectangle>>> {
        if self.board.area() > MAX_BOARD_CELLS {
            return None;
        }
        let mut free: HashSet<Rectangle> = self.board.clone().cells().collect();
        for cell in self.closed().flat_map(Rectangle::cells) {
            free.remove(&cell);
        }
        let mut regions = Vec::new();
        for first in self.board.clone().cells() {
            let mut region = Vec::from_iter(free.take(&first));
            let mut visited = 0;
            while let Some(cell) = region.get(visited) {
                if region.len() > self.rule.max_region() {
                    return None;
                }
                let near = cell.with_neighbours().into_iter().flat_map(Rectangle::cells);
                region.extend(near.filter_map(|near| free.take(&near)));
                visited += 1;
            }
            regions.extend((visited > 0).then_some(region));
        }
        Some(regions)
    }
}
