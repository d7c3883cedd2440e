//! Playing a listed game. A move is typed as what it leaves.

use super::game::{Move, Position};
use super::listing::{Features, NOTHING};
use super::notation::{Part, PlainSum, read_move, spaced};
use super::reasons;
use crate::error::{ensure, invalid};
use crate::lesson::text::{glued, listed};
use crate::lesson::{Ending, Playable, Text, Word};
use crate::{Convention, Outcome, Result, Solution, Vertex};

impl<'g> Playable for Position<'g> {
    type Move = Move<'g>;

    fn rules(&self) -> String {
        let end = match (self.game.listing.has, self.game.convention) {
            (Features { points: true, .. }, _) => "When no move is left, the greater total wins",
            (Features { endings: true, .. }, Convention::Normal) => "`ending` says who has won",
            (Features { endings: true, .. }, _) => "Whoever has won by `ending` loses",
            (_, Convention::Normal) => "Whoever cannot move loses, and endless play is a draw",
            (_, Convention::Misere) => "Whoever cannot move wins, and endless play is a draw",
        };
        let sum = glued("5 + 4");
        format!(
            "The function `moves` of your file says where a move may lead. In a sum, such as \
             {sum}, a move is made in one of the positions. {end}."
        )
    }

    fn play(&mut self, chosen: &Move<'g>) -> Result<()> {
        ensure!(self.moves().any(|legal| legal == *chosen), "that is a move of another position");
        *self = self.after(*chosen).without_ends();
        Ok(())
    }

    fn ending(&self) -> Option<Ending> {
        let outcome = self.prospect().outcome;
        let cause = match self.game.listing.has {
            Features { points: true, .. } => "No move is left, and the greater total wins.",
            Features { endings: true, .. } => "No move is left, and `ending` gives the result.",
            _ if outcome == Outcome::Win => Ending::MISERE.cause,
            _ => Ending::NO_MOVE.cause,
        };
        self.moves().next().is_none().then_some(Ending { outcome, cause })
    }

    fn solve(&self) -> Result<Solution<Move<'g>>> {
        let prospect = self.prospect();
        let winning_move = self.best_move().filter(|_| prospect.outcome == Outcome::Win);
        Ok(Solution { outcome: prospect.outcome, grundy: prospect.value, winning_move })
    }

    fn fallback(&self) -> Move<'g> {
        self.best_move().expect("the game has not ended")
    }

    fn explain(&self, text: &mut Text) -> Result<()> {
        reasons::explain(self, text);
        Ok(())
    }

    fn draw(&self, text: &mut Text) {
        text.show([format!("Position: {}", self.with_turn())]);
        if self.game.listing.has.points {
            let [first, second] = self.totals;
            text.say(format!("The first player has {first}, and the second {second}."));
        }
    }

    fn choices(&self) -> String {
        let moves = self.listed_moves();
        match self.terms.len() {
            1 => format!("Type what your move leaves: {moves}."),
            _ => format!("Type one of the positions, an arrow, and what it becomes: {moves}."),
        }
    }

    /// Reads `5 -> 4`, or all that the move leaves.
    fn read(&self, typed: &str) -> Result<Move<'g>> {
        let unknown = || invalid!("the rules have no such move; they give {}", self.listed_moves());
        // A string may hold a sign, so the line as it stands comes first.
        let as_typed = self.find_move(typed).and_then(|found| found.ok_or_else(unknown));
        as_typed.or_else(|error| self.find_move(&spaced(typed)).ok().flatten().ok_or(error))
    }

    /// The positions that take the place of the one in which the move is made.
    fn spell<'a>(&'a self, chosen: &'a Move<'g>) -> Vec<Word<'a>> {
        chosen.left.iter().map(|&term| Word::Text(self.game.listing.literal(term))).collect()
    }

    fn describe(&self, chosen: &Move<'g>) -> String {
        let listing = &self.game.listing;
        let (old, new) = (listing.phrase(&[self.terms[chosen.place]]), listing.phrase(chosen.left));
        let change = match self.terms.len() {
            1 => format!("leave {new}"),
            _ => format!("turn {old} into {new}, leaving {}", self.after(*chosen).phrase()),
        };
        if listing.has.points { format!("score {} and {change}", chosen.points) } else { change }
    }

    fn typed(&self, chosen: &Move<'g>) -> String {
        let listing = &self.game.listing;
        let (old, new) = (listing.name(&[self.terms[chosen.place]]), listing.name(chosen.left));
        if self.terms.len() == 1 { new } else { format!("{old} -> {new}") }
    }
}

impl<'g> Position<'g> {
    /// Of moves that leave the same, the one that scores most.
    fn find_move(&self, typed: &str) -> Result<Option<Move<'g>>> {
        let (old, new) = read_move(typed)?;
        let is_meant = |&chosen: &Move| match &old {
            Some(old) => {
                self.is_spelled(&[self.terms[chosen.place]], old)
                    && self.is_spelled(chosen.left, &new)
            }
            None => self.is_spelled(&self.after(chosen).terms, &new),
        };
        Ok(self.moves().filter(is_meant).min_by_key(|chosen| -chosen.points))
    }

    fn listed_moves(&self) -> String {
        listed(self.moves().map(|chosen| {
            let points = self.game.listing.has.points.then(|| format!(" for {}", chosen.points));
            glued(&format!("`{}`{}", self.typed(&chosen), points.unwrap_or_default()))
        }))
    }

    /// The terms may be typed in any order, in brackets, and without those that have no move.
    fn is_spelled(&self, terms: &[Vertex], typed: &PlainSum) -> bool {
        let listing = &self.game.listing;
        if read_move(NOTHING).is_ok_and(|(_, nothing)| nothing == *typed) {
            return terms.iter().all(|&term| listing.is_dead_end(term));
        }
        let mut unmatched = typed.clone();
        let is_typed_or_dead = |&term: &Vertex| {
            let parts: Vec<Part> = listing.parts(term).iter().map(Part::plain).collect();
            let in_brackets = [Part::Tuple(parts.clone())];
            let place = unmatched.iter().position(|typed| *typed == parts || *typed == in_brackets);
            place.map(|place| unmatched.swap_remove(place)).is_some() || listing.is_dead_end(term)
        };
        terms.iter().all(is_typed_or_dead) && unmatched.is_empty()
    }
}
