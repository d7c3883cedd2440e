//! The mirror rule, and where that fails, the sum of what the search finds in the regions.
//!
//! A *region* is a largest set of free cells joined by their sides. A move changes only one, so
//! each has a Grundy value of its own.

use std::collections::HashSet;

use chomp_text::counted;

use super::search::Region;
use super::{Painting, Rectangle, Rule};
use crate::error::too_large;
use crate::lesson::Text;
use crate::lesson::values::{MEX_RULE, Sum};
use crate::{Nimber, Result, Solution};

const MAX_BOARD_CELLS: u128 = 10_000;

enum Plan {
    /// The board is symmetric, and every move can be mirrored.
    Mirrored,
    /// The board is symmetric, and this move takes its centre.
    Centre(Rectangle),
    /// This move is the image of the only one that has none.
    Mirror(Rectangle),
    /// Any one cell is a move, and so many are free.
    Count(u128),
    Search(Regions),
    Unknown,
}

impl Painting {
    /// The smallest block that is its own image. Any other that meets its image holds this one.
    fn centre(&self) -> Rectangle {
        let [rows, columns] = self.sides().map(|side| (side - 1) / 2..side / 2 + 1);
        Rectangle { rows, columns }
    }

    fn plan(&self) -> Plan {
        let centre = self.centre();
        match &self.unanswered[..] {
            [] if self.allows(&centre) => return Plan::Centre(centre),
            [] => return Plan::Mirrored,
            [lone]
                if self.allows(&lone.image(&self.board))
                    && (lone.meets(&centre) || !self.allows(&centre)) =>
            {
                return Plan::Mirror(lone.image(&self.board));
            }
            _ => {}
        }
        if self.rule == Rule::Rectangles(1) {
            return Plan::Count(self.board.area() - self.painted.len() as u128);
        }
        Regions::solve(self).map_or(Plan::Unknown, Plan::Search)
    }

    pub(super) fn winning_move(&self) -> Result<Option<Rectangle>> {
        Ok(match self.plan() {
            Plan::Centre(block) | Plan::Mirror(block) => Some(block),
            Plan::Count(free) if free % 2 == 1 => Some(self.first_free.clone()),
            Plan::Mirrored | Plan::Count(_) => None,
            Plan::Search(regions) => regions.winning.map(|(_, block)| block),
            Plan::Unknown => {
                return Err(too_large!("the board is too large to search"));
            }
        })
    }

    pub(super) fn explain_plan(&self, text: &mut Text) {
        match self.plan() {
            Plan::Centre(centre) => {
                text.say(format!(
                    "The player to move wins by painting the centre, which is {centre}, and then \
                     mirroring the opponent."
                ));
                self.explain_mirror(text, Some(centre));
            }
            Plan::Mirror(image) => {
                text.say(format!(
                    "Only one move on the board has no mirror image. The player to move wins by \
                     painting that image, which is {image}, and mirroring from then on."
                ));
                self.explain_mirror(text, Some(image));
            }
            Plan::Mirrored => {
                let centre = match self.centre().area() {
                    4 if self.rule == Rule::Apart => "no cell is at its centre".into(),
                    area if area > self.rule.max_area().into() => {
                        format!("the {area} cells at its centre are too many for one move")
                    }
                    _ => "no move can paint its centre".into(),
                };
                text.say(format!(
                    "The board is symmetric, and {centre}. So the player to move loses: the \
                     opponent wins by mirroring."
                ));
                self.explain_mirror(text, None);
            }
            Plan::Count(free) => text.say(format!(
                "Every move paints one cell, and {free} are free. So the player to move {}, \
                 whatever is played.",
                if free % 2 == 1 { "wins" } else { "loses" }
            )),
            Plan::Search(regions) => regions.explain(text),
            Plan::Unknown => text.say(format!(
                "The board is not symmetric, so mirroring does not apply, and I cannot tell who \
                 wins. On a board of up to 10000 cells, a search takes over once the free cells \
                 fall apart into regions of at most {}.",
                self.rule.max_region()
            )),
        }
    }

    /// `opening` is the move that makes the board safe to mirror on.
    fn explain_mirror(&self, text: &mut Text, opening: Option<Rectangle>) {
        let [bottom, right] = self.sides();
        text.say(format!(
            "To mirror a move, turn it half a turn about the centre of the board: row r, column c \
             becomes row {} - r, column {} - c.",
            bottom + 1,
            right + 1
        ));
        if self.is_drawn() {
            self.draw_example(text, opening);
        } else if self.painted.is_empty() {
            let shrink = |side: u64| side.min(6 - side % 2);
            let model = Self::new(self.rule, shrink(bottom), shrink(right));
            text.say("It works alike on a smaller board with the same centre.");
            model.draw_example(text, opening.map(|_| model.centre()));
        }
        let own_image = match self.rule {
            Rule::Apart if bottom % 2 == 0 => {
                "with an even side, a cell never shares a row or a column with its image"
            }
            Rule::Apart => {
                "the only cell that is its own image, or touches it, is the centre, which is out of play"
            }
            Rule::Rectangles(_) => {
                "a rectangle that overlaps its own image covers the whole centre, and no move can do that"
            }
        };
        text.say(format!(
            "The answer is always legal. Before the opponent's move the board was symmetric, so \
             the image was as free as the move itself. Nor can the move spoil its own image: \
             {own_image}. So whoever mirrors never runs out of moves, and the opponent does."
        ));
    }

    fn draw_example(&self, text: &mut Text, opening: Option<Rectangle>) {
        let mut example = self.clone();
        let mut marked = Vec::new();
        let mut legend = Vec::new();
        if let Some(opening) = opening {
            example.paint(&opening);
            marked.push((opening, '*'));
            legend.push("* is the winning move.");
        }
        // Away from the diagonal, half a turn cannot be mistaken for a reflection.
        let attempts = [
            Rectangle { rows: 0..1, columns: 1..3 },
            Rectangle::cell(0, 1),
            example.first_free.clone(),
        ];
        let fits =
            |block: &Rectangle| block.spanning(&self.board) == self.board && example.allows(block);
        if let Some(attempt) = attempts.into_iter().find(fits) {
            marked.extend([(attempt.image(&self.board), 'B'), (attempt, 'A')]);
            legend.push("If the loser paints A, the winner answers with B.");
        }
        self.draw_marked(text, &marked);
        text.say(legend.join(" "));
    }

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

/// A position that the search has solved.
struct Regions {
    cells: Vec<Vec<Rectangle>>,
    /// The value of each region, or else the xor of all but the one that the move is in.
    values: std::result::Result<Vec<Nimber>, Nimber>,
    /// The region to move in, and the move.
    winning: Option<(usize, Rectangle)>,
}

impl Regions {
    /// Fails if a region is too large. Regions only shrink, so once this succeeds it does for the
    /// rest of the game.
    fn solve(position: &Painting) -> Option<Self> {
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

    fn explain(self, text: &mut Text) {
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
