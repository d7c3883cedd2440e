//! Playing a listed game. A move is typed as what it leaves.

use super::listing::NOTHING;
use super::part::{self, Part, Token};
use super::position::{Move, Position};
use super::question::split_sum;
use super::reasons;
use crate::error::{ensure, invalid};
use crate::lesson::text::listed;
use crate::lesson::{Ending, Playable, Text, Word};
use crate::{Convention, Outcome, Result, Solution, Vertex};

/// The terms of a sum in the one form that all its spellings share.
type PlainSum = Vec<Vec<Part>>;

impl<'g> Playable for Position<'g> {
    type Move = Move<'g>;

    fn rules(&self) -> String {
        let fate = if self.game.convention == Convention::Misere { "wins" } else { "loses" };
        format!(
            "The function `moves` of your file says where a move may lead. In a sum, such as \
             5 + 4, a move is made in one of the positions. Whoever cannot move {fate}, and \
             endless play is a draw."
        )
    }

    fn play(&mut self, chosen: &Move<'g>) -> Result<()> {
        ensure!(self.moves().any(|legal| legal == *chosen), "that is a move of another position");
        *self = self.after(*chosen).without_ends();
        Ok(())
    }

    fn ending(&self) -> Option<Ending> {
        self.moves().next().is_none().then_some(match self.game.convention {
            Convention::Normal => Ending::NO_MOVE,
            Convention::Misere => Ending::MISERE,
        })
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
        text.show([format!("Position: {self}")]);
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
        let (old, new) = (self.name(&[self.terms[chosen.place]]), self.name(chosen.left));
        match self.terms.len() {
            1 => format!("leave {new}"),
            _ => format!("turn {old} into {new}, leaving {}", self.after(*chosen)),
        }
    }

    fn typed(&self, chosen: &Move<'g>) -> String {
        let (old, new) = (self.name(&[self.terms[chosen.place]]), self.name(chosen.left));
        if self.terms.len() == 1 { new } else { format!("{old} -> {new}") }
    }
}

impl<'g> Position<'g> {
    fn find_move(&self, typed: &str) -> Result<Option<Move<'g>>> {
        let mut new = part::tokens(typed)?;
        let arrow = new.iter().position(|token| matches!(token, Token::Bare("->")));
        let old = arrow.map(|arrow| read_sum(new.drain(..=arrow).take(arrow).collect()));
        let (old, new) = (old.transpose()?, read_sum(new)?);
        let is_meant = |&chosen: &Move| match &old {
            Some(old) => {
                self.is_spelled(&[self.terms[chosen.place]], old)
                    && self.is_spelled(chosen.left, &new)
            }
            None => self.is_spelled(&self.after(chosen).terms, &new),
        };
        Ok(self.moves().find(is_meant))
    }

    fn listed_moves(&self) -> String {
        listed(self.moves().map(|chosen| format!("`{}`", self.typed(&chosen))))
    }

    /// The terms may be typed in any order, in brackets, and without those that have no move.
    fn is_spelled(&self, terms: &[Vertex], typed: &PlainSum) -> bool {
        let listing = &self.game.listing;
        if part::tokens(NOTHING).and_then(read_sum).is_ok_and(|nothing| nothing == *typed) {
            return terms.iter().all(|&term| listing.moves.is_dead_end(term));
        }
        let mut unmatched = typed.clone();
        let is_typed_or_dead = |&term: &Vertex| {
            let parts: Vec<Part> = listing.parts(term).iter().map(Part::plain).collect();
            let in_brackets = [Part::Tuple(parts.clone())];
            let place = unmatched.iter().position(|typed| *typed == parts || *typed == in_brackets);
            place.map(|place| unmatched.swap_remove(place)).is_some()
                || listing.moves.is_dead_end(term)
        };
        terms.iter().all(is_typed_or_dead) && unmatched.is_empty()
    }
}

/// Sets apart the signs in `5->4` and `4+4`.
fn spaced(typed: &str) -> String {
    let mut spaced = String::new();
    for letter in typed.replace("->", " -> ").chars() {
        let follows_number = spaced.trim_end().ends_with(|last: char| last.is_ascii_digit());
        match letter {
            '+' if follows_number => spaced.push_str(" + "),
            _ => spaced.push(letter),
        }
    }
    spaced
}

fn read_sum(tokens: Vec<Token>) -> Result<PlainSum> {
    let terms = split_sum(tokens, |token| matches!(token, Token::Bare("+")))?;
    let plain =
        |term: Vec<Token>| term.into_iter().map(|token| token.into_part().plain()).collect();
    Ok(terms.into_iter().map(plain).collect())
}
