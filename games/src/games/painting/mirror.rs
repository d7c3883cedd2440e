//! The mirror rule, and when it gives way to the search.

use super::regions::Regions;
use super::{Painting, Rectangle, Rule};
use crate::Result;
use crate::error::too_large;
use crate::lesson::Text;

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
}
