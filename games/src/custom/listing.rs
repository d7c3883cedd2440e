//! A game written out: every position, and every move.

use super::notation::{Part, read_parts};
use crate::error::{ensure, invalid};
use crate::lesson::text::glued;
use crate::{Outcome, Result, Vertex};

/// Added to a position's number once if the moves that follow are player 1's, and twice for 2's.
pub const PLAYER: u32 = 1 << 30;
/// Added to the number of positions that a split leaves. They follow it.
pub const SPLIT: u32 = 1 << 31;
/// Stands before a move that scores, with the high and then the low half of its points.
pub const POINTS: u32 = END - 4;
/// Takes the place of [`END`] where there is no move, and the game's rules call that a tie.
pub const TIE: u32 = END - 3;
/// The same for a win of the player to move.
pub const WIN: u32 = END - 2;
/// The same for a loss.
pub const LOSS: u32 = END - 1;
/// Follows the last move of each position.
pub const END: u32 = u32::MAX;

/// With more, the total of a long game could overflow.
const MAX_POINTS: u64 = 10_000_000_000;
const DAMAGED: &str = "the list of moves is damaged";
/// The name of a sum without terms.
pub(super) const NOTHING: &str = "(empty)";

/// What a game has beyond the same plain moves for both players.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Features {
    pub players: bool,
    pub splits: bool,
    pub points: bool,
    pub endings: bool,
    pub wins_or_ties: bool,
}

/// The positions that can be reached from some questions, and their moves.
#[derive(Clone, Debug)]
pub struct Listing {
    names: String,
    name_starts: Vec<usize>,
    words: Vec<u32>,
    /// Where the moves of each [`slot`](Self::slot) start among the words.
    starts: Vec<usize>,
    pub(super) has: Features,
}

impl Listing {
    /// `positions` has a line for each position, as Python's `repr` writes it; they count from 0.
    /// `words` has the questions and [`END`]. Then it has, for each position in any order, its
    /// number, its moves and `END`. A move or a question is a position's number, or a [`SPLIT`].
    /// [`PLAYER`], [`POINTS`] and [`TIE`] say how a game departs from that. `POINTS` before a
    /// question marks a game with points even if no position has a move to show it.
    ///
    /// # Errors
    /// If the two do not fit this form or each other, or nothing is asked.
    pub fn new(positions: String, words: Vec<u32>) -> Result<Self> {
        let line_ends = positions.match_indices('\n').map(|(place, _)| place + 1);
        let name_starts: Vec<usize> = [0].into_iter().chain(line_ends).collect();
        let (count, mut has, mut rest) = (name_starts.len() - 1, Features::default(), &words[..]);
        let mut asked = Features::default();
        skip_moves(&mut rest, count, &mut asked)?;
        // A turn that play never reaches has no moves, so it starts at the questions' end.
        let unlisted = words.len() - rest.len() - 1;
        has.players = rest.first().is_some_and(|&key| key >= PLAYER);
        let sides = 1 + usize::from(has.players);
        let mut starts = vec![unlisted; count * sides];
        while let Some(&key) = rest.split_off_first() {
            let turn = ((key / PLAYER) as usize).wrapping_sub(sides - 1);
            let start = (turn < sides).then(|| (key % PLAYER) as usize * sides + turn);
            let start = start.and_then(|slot| starts.get_mut(slot)).filter(|it| **it == unlisted);
            *start.ok_or_else(|| invalid!("{DAMAGED}"))? = words.len() - rest.len();
            skip_moves(&mut rest, count, &mut has)?;
        }
        let is_listed = |turns: &[usize]| turns.iter().any(|&start| start != unlisted);
        ensure!(unlisted > 0 && starts.chunks(sides).all(is_listed), "{DAMAGED}");
        has.points |= asked.points && starts.iter().all(|&start| words[start] >= TIE);
        Ok(Self { names: positions, name_starts, words, starts, has })
    }

    pub(super) fn questions(&self) -> impl Iterator<Item = &[Vertex]> {
        let mut rest = &self.words[..];
        std::iter::from_fn(move || Some(next_move(&mut rest)?.0))
    }

    /// How many turns there are to tell apart.
    pub(super) fn sides(&self) -> usize {
        1 + usize::from(self.has.players)
    }

    /// Numbers the positions together with the turn, which is 0 for player 1, where that matters.
    pub(super) fn slot(&self, position: Vertex, turn: usize) -> usize {
        if self.has.players { 2 * position as usize + turn } else { position as usize }
    }

    pub(super) fn slot_count(&self) -> usize {
        self.starts.len()
    }

    /// What each move leaves, which is one position unless it splits, and its points.
    pub(super) fn moves(&self, position: Vertex, turn: usize) -> impl Iterator<Item = Step<'_>> {
        let mut rest = &self.words[self.starts[self.slot(position, turn)]..];
        std::iter::from_fn(move || next_move(&mut rest))
    }

    /// What each move leaves, in a game where both players have the same.
    pub(super) fn options(&self, position: Vertex) -> impl Iterator<Item = &[Vertex]> {
        self.moves(position, 0).map(|(left, _)| left)
    }

    /// All that such a game reaches from `starts`, depth first. Only a cycle puts a position before
    /// one that it leads to.
    pub(super) fn ends_first(&self, starts: impl Iterator<Item = Vertex>) -> Vec<Vertex> {
        let mut is_met = vec![false; self.slot_count()];
        let mut is_new = |at: Vertex| !std::mem::replace(&mut is_met[at as usize], true);
        let open = |at| (at, self.options(at).flatten());
        let (mut order, mut stack) = (Vec::new(), Vec::new());
        for start in starts {
            stack.extend(is_new(start).then(|| open(start)));
            while let Some((_, rest)) = stack.last_mut() {
                match rest.find(|&&next| is_new(next)) {
                    Some(&next) => stack.push(open(next)),
                    None => order.extend(stack.pop().map(|(at, _)| at)),
                }
            }
        }
        order
    }

    /// The result for a player who has no move here, in normal play.
    pub(super) fn ending(&self, position: Vertex, turn: usize) -> Outcome {
        match self.words[self.starts[self.slot(position, turn)]] {
            WIN => Outcome::Win,
            TIE => Outcome::Draw,
            _ => Outcome::Loss,
        }
    }

    /// Whether neither player has a move.
    pub(super) fn is_dead_end(&self, position: Vertex) -> bool {
        let is_stuck = |turn| self.words[self.starts[self.slot(position, turn)]] >= TIE;
        is_stuck(0) && is_stuck(1)
    }

    /// A position as Python writes it.
    pub(super) fn literal(&self, position: Vertex) -> &str {
        let position = position as usize;
        &self.names[self.name_starts[position]..self.name_starts[position + 1] - 1]
    }

    pub(super) fn parts(&self, position: Vertex) -> Vec<Part> {
        read_parts(self.literal(position))
    }

    /// A sum of positions as it is typed, such as `7 30` or `5 + 4`.
    pub(super) fn name(&self, terms: &[Vertex]) -> String {
        self.spell(terms, Part::to_string)
    }

    /// The same within a sentence: no line breaks in it, and quotes keep a full stop off a string.
    pub(super) fn phrase(&self, terms: &[Vertex]) -> String {
        glued(&self.spell(terms, Part::literal))
    }

    fn spell(&self, terms: &[Vertex], word: fn(&Part) -> String) -> String {
        let term = |&position: &Vertex| match &self.parts(position)[..] {
            [] => "()".into(),
            // Without more brackets, its items would be read as the parts.
            [only @ (Part::List(_) | Part::Tuple(_))] => format!("[{only}]"),
            parts => parts.iter().map(word).collect::<Vec<_>>().join(" "),
        };
        match terms {
            [] => NOTHING.into(),
            _ => terms.iter().map(term).collect::<Vec<_>>().join(" + "),
        }
    }
}

/// The positions that a move leaves, and its points.
type Step<'l> = (&'l [Vertex], i64);

/// Takes a move off the front of `words`, unless they start with an end.
fn next_move<'l>(words: &mut &'l [u32]) -> Option<Step<'l>> {
    let (points, mut rest) = match **words {
        [..SPLIT, ..] => return Some((words.split_off(..1)?, 0)),
        [POINTS, high, low, ref rest @ ..] => (i64::from(high) << 32 | i64::from(low), rest),
        _ => (0, *words),
    };
    let count = match *rest.first()? {
        ..SPLIT => 1,
        POINTS.. => return None,
        _ => rest.split_off_first()? - SPLIT,
    };
    let left;
    (left, *words) = rest.split_at_checked(count as usize)?;
    Some((left, points))
}

/// Checks a list of moves among `count` positions, notes what it has, and passes its end.
fn skip_moves(words: &mut &[u32], count: usize, has: &mut Features) -> Result<()> {
    while let (first, Some((left, points))) = (words.first(), next_move(words)) {
        let is_known = left.iter().all(|&position| (position as usize) < count);
        ensure!(is_known && points.unsigned_abs() <= MAX_POINTS, "{DAMAGED}");
        has.points |= first == Some(&POINTS);
        has.splits |= left.len() != 1;
    }
    let end = words.split_off_first().filter(|&&end| end >= TIE);
    let end = *end.ok_or_else(|| invalid!("{DAMAGED}"))?;
    has.endings |= end != END;
    has.wins_or_ties |= end < LOSS;
    Ok(())
}
