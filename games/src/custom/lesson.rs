//! Playing a listed game, and saying why a position is won, lost or drawn. A move is typed as what
//! it leaves.

use super::game::{Draw, Move, Position, Prospect};
use super::listing::{Features, NOTHING};
use super::notation::{Part, PlainSum, read_move, spaced};
use crate::error::{ensure, invalid};
use crate::graphs::{
    MAX_ROWS, MAX_SHOWN, conclusion, in_words, layer_row, state_method, tabulate_moves,
};
use crate::lesson::text::{glued, listed};
use crate::lesson::values::{MEX_RULE, Sum, mex_row, mex_table};
use crate::lesson::{Ending, Playable, Text, Word, cells};
use crate::retrograde::Verdict;
use crate::{Convention, Nimber, Outcome, Result, Solution, Vertex};

const POINTS_RULE: &str = "Let f be how much more than the opponent the player to move scores from \
    a position on. With no move it is 0. After a move the opponent is the mover, so the rest counts \
    with a minus: f is the largest of a move's points less the f of what it leaves.";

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
        explain(self, text);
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

pub(super) fn explain(position: &Position, text: &mut Text) {
    let game = position.game;
    if game.adds_values {
        return by_values(position, text);
    }
    if game.listing.has.players {
        text.say("The players differ, so a position is solved together with whose turn it is.");
    }
    if game.has_sums {
        text.say(format!("Each sum is solved as one position, since {}.", game.why_no_xor()));
    }
    if game.listing.has.points {
        by_points(position, text)
    } else {
        by_layers(position, text)
    }
    if position.best_move().is_some() {
        let line = std::iter::successors(Some(position.clone()), |at| {
            Some(at.after(at.best_move()?).without_ends())
        });
        text.say(format!("Best play goes: {}", listed(line.map(|at| at.phrase()))));
    }
}

fn by_values(position: &Position, text: &mut Text) {
    let (game, listing) = (position.game, &position.game.listing);
    if position.moves().next().is_none() {
        return text.say("No move is left, so the player to move loses.");
    }
    let value = |terms: &[Vertex]| game.value(terms).expect("no cycle can be reached");
    let splits = " A move that splits the game leads to the xor of the values of the pieces.";
    text.say(format!("{MEX_RULE}{}", if listing.has.splits { splits } else { "" }));
    let mut shown = listing.ends_first(position.terms.iter().copied());
    if shown.len() > MAX_SHOWN as usize {
        text.say(format!(
            "There are {} positions to work through. Here are the first few, and then the ones in play.",
            shown.len()
        ));
        shown.truncate(MAX_ROWS);
        for &term in position.terms.iter().take(MAX_ROWS) {
            shown.extend((!shown.contains(&term)).then_some(term));
        }
    }
    let row = |&from: &Vertex| {
        let options = listing.options(from).map(|left| (listing.name(left), value(left)));
        mex_row(listing.name(&[from]), &options.collect::<Vec<_>>())
    };
    mex_table(text, "position", shown.iter().map(row));
    let label = |place: usize| format!("position {}", listing.phrase(&[position.terms[place]]));
    let values = position.terms.iter().map(|&term| value(&[term])).collect();
    let sum = Sum { noun: "position", values, label: &label };
    // The argument is for a move that lowers a value. The quickest win may raise one instead.
    let lowers = |&Move { place, left, .. }: &Move| {
        let now = sum.values[place];
        value(left) == now + sum.total() && value(left) < now
    };
    let best = position.best_move().filter(|_| sum.total() != Nimber::ZERO);
    let lowering = best.filter(lowers).or_else(|| position.moves().find(lowers));
    sum.explain(text, lowering.map(|chosen| (chosen.place, position.describe(&chosen))));
    if let Some(best) = best.filter(|best| !lowers(best)) {
        text.say(format!(
            "Raising a value can make the xor 0 too, and that is the move that the program \
             chooses here. The value of {} goes from {} to {}: {}.",
            label(best.place),
            sum.values[best.place],
            value(best.left),
            position.describe(&best)
        ));
    }
}

fn by_layers(position: &Position, text: &mut Text) {
    let ends = match (position.game.listing.has.endings, position.game.convention) {
        (false, Convention::Normal) => "are lost",
        (false, Convention::Misere) => "in misère play are won",
        (true, Convention::Normal) => "`ending` calls won or lost",
        (true, Convention::Misere) => "`ending`, turned round for misère play, calls won or lost",
    };
    state_method(text, ends);
    let Some(best) = position.best_move() else {
        return text.say(match position.prospect().outcome {
            Outcome::Win => "Here no move is left, so the player to move wins.",
            Outcome::Loss => "Here no move is left, so the player to move loses.",
            Outcome::Draw => "Here no move is left, and the end is a tie, so the game is a draw.",
        });
    };
    tabulate_game(position, text, ["layer", "position", "is", "because"], |at| {
        let after = |chosen| at.after(chosen).without_ends();
        let all = listed(at.moves().map(after));
        layer_row(at.with_turn(), verdict(at), at.best_move().map(after), &all)
    });
    text.say(format!("The moves from {} leave the opponent with this:", position.phrase()));
    tabulate_moves(text, ["position", "is"], position.moves(), (MAX_ROWS, best), |chosen| {
        let next = position.after(chosen);
        let words = match next.prospect().draw {
            Some(Draw::Tie) => "drawn, by a tie".into(),
            Some(Draw::Either) => "drawn, by a tie or by endless play".into(),
            _ => in_words(verdict(&next)),
        };
        [next.to_string(), words]
    });
    text.say(conclusion(verdict(position), &position.describe(&best)));
}

fn verdict(position: &Position) -> Verdict {
    match position.prospect() {
        Prospect { outcome: Outcome::Win, length: Some(length), .. } => Verdict::Win(length),
        Prospect { length: Some(length), .. } => Verdict::Loss(length),
        _ => Verdict::Draw,
    }
}

fn by_points(position: &Position, text: &mut Text) {
    text.say(POINTS_RULE);
    let gain = |at: &Position, chosen: Move| {
        let rest = at.after(chosen).standing().score;
        let shown = if rest < 0 { format!("({rest})") } else { rest.to_string() };
        format!("{} - {shown} = {}", chosen.points, chosen.points - rest)
    };
    let best = position.best_move();
    if let Some(best) = best {
        tabulate_game(position, text, ["position", "f", "best move", "points less f"], |at| {
            let row = cells![at.with_turn(), at.standing().score];
            let best = at.best_move().map(|best| cells![at.after(best), gain(at, best)]);
            [row, best.unwrap_or_default()].concat()
        });
        text.say(format!("The moves from {} give this:", position.phrase()));
        let row = |chosen| [position.after(chosen).to_string(), gain(position, chosen)];
        let heading = ["position", "points less f"];
        tabulate_moves(text, heading, position.moves(), (MAX_ROWS, best), row);
    }
    let (score, lead) = (position.standing().score, position.lead());
    let result = match score + lead {
        0 => "the game is a draw".into(),
        total @ 1.. => format!("the player to move wins by {total}"),
        total => format!("the player to move loses by {}", -total),
    };
    let so_far = if lead == 0 { String::new() } else { format!(" and the lead so far is {lead}") };
    let advice = best.map(|best| format!(" The best move is to {}.", position.describe(&best)));
    text.say(format!("Here f is {score}{so_far}, so {result}.{}", advice.unwrap_or_default()));
}

/// If the game is small, a row for each position, after the rows that it rests on.
fn tabulate_game(
    start: &Position,
    text: &mut Text,
    heading: [&str; 4],
    row: impl Fn(&Position) -> Vec<String>,
) {
    let Some((mut positions, _)) = start.map(MAX_SHOWN as usize) else { return };
    positions.sort_by_key(|at| {
        let (prospect, depth) = (at.prospect(), at.standing().depth.unwrap_or(u32::MAX));
        (prospect.length.is_none(), depth)
    });
    text.table(heading.map(String::from).into(), positions.iter().map(row));
}
