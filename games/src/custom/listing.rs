//! A game written out: every position, and every move.

use std::ops::Range;

use super::part::{self, Part};
use crate::error::invalid;
use crate::{Error, Result, Vertex};

/// Added to the number of positions that a split leaves. They follow it.
pub const SPLIT: u32 = 1 << 31;
/// Follows the last move of each position.
pub const END: u32 = u32::MAX;

/// The moves of positions that are numbered from 0, in four bytes a move.
#[derive(Clone, Debug)]
pub(super) struct Moves {
    words: Vec<u32>,
    /// Where each position's moves lie among the words.
    spans: Vec<Range<usize>>,
    pub has_splits: bool,
}

impl Moves {
    /// `words` has for each position, in any order, its number, its moves and [`END`].
    pub fn new(words: Vec<u32>) -> Result<Self> {
        let count = words.iter().filter(|&&word| word == END).count();
        let (mut spans, mut start, mut has_splits) = (vec![0..0; count], 0, false);
        for record in words.split(|&word| word == END).take(count) {
            let (&position, moves) = record.split_first().ok_or_else(damaged)?;
            let span = spans.get_mut(position as usize).filter(|span| span.end == 0);
            *span.ok_or_else(damaged)? = start + 1..start + record.len();
            has_splits |= check(moves, count)?;
            start += record.len() + 1;
        }
        Ok(Self { words, spans, has_splits })
    }

    pub fn position_count(&self) -> usize {
        self.spans.len()
    }

    /// The words of a position's moves. Those below [`SPLIT`] are the positions that they leave.
    pub fn words(&self, position: Vertex) -> &[u32] {
        &self.words[self.spans[position as usize].clone()]
    }

    /// What each move leaves: one position, or any number if it splits.
    pub fn of(&self, position: Vertex) -> impl Iterator<Item = &[Vertex]> + Clone {
        options(self.words(position))
    }

    pub fn is_dead_end(&self, position: Vertex) -> bool {
        self.words(position).is_empty()
    }
}

/// Refuses moves that lead beyond `count` positions, and says whether any of them splits.
fn check(moves: &[u32], count: usize) -> Result<bool> {
    let (mut splits, mut owed) = (false, 0_u32);
    for &word in moves {
        if (word as usize) < count {
            owed = owed.saturating_sub(1);
        } else {
            owed = word.checked_sub(SPLIT).filter(|_| owed == 0).ok_or_else(damaged)?;
            splits |= owed != 1;
        }
    }
    if owed == 0 { Ok(splits) } else { Err(damaged()) }
}

fn options(mut words: &[u32]) -> impl Iterator<Item = &[Vertex]> + Clone {
    std::iter::from_fn(move || {
        let (&first, rest) = words.split_first()?;
        let left;
        (left, words) = match first.checked_sub(SPLIT) {
            Some(count) => rest.split_at_checked(count as usize)?,
            None => words.split_at(1),
        };
        Some(left)
    })
}

/// The positions that can be reached from some questions, and their moves.
#[derive(Clone, Debug)]
pub struct Listing {
    names: String,
    name_starts: Vec<usize>,
    pub(super) moves: Moves,
    /// The words of the positions or sums that are asked about.
    questions: Vec<u32>,
}

impl Listing {
    /// `positions` has a line for each position, as Python's `repr` writes it; they count from 0.
    /// `moves` has the questions and [`END`]. Then it has, for each position in any order, its
    /// number, its moves and `END`. A move or a question is a position's number, or a [`SPLIT`].
    ///
    /// # Errors
    /// If the two do not fit this form or each other, or nothing is asked.
    pub fn new(positions: String, mut moves: Vec<u32>) -> Result<Self> {
        let end = moves.iter().position(|&word| word == END).ok_or_else(damaged)?;
        let questions: Vec<u32> = moves.drain(..=end).take(end).collect();
        let moves = Moves::new(moves)?;
        let line_ends = positions.match_indices('\n').map(|(place, _)| place + 1);
        let name_starts: Vec<usize> = [0].into_iter().chain(line_ends).collect();
        check(&questions, moves.position_count())?;
        if name_starts.len() != moves.position_count() + 1 || questions.is_empty() {
            return Err(damaged());
        }
        Ok(Self { names: positions, name_starts, moves, questions })
    }

    pub(super) fn questions(&self) -> impl Iterator<Item = &[Vertex]> + Clone {
        options(&self.questions)
    }

    /// A position as Python writes it.
    pub(super) fn literal(&self, position: Vertex) -> &str {
        let position = position as usize;
        &self.names[self.name_starts[position]..self.name_starts[position + 1] - 1]
    }

    pub(super) fn parts(&self, position: Vertex) -> Vec<Part> {
        let line = self.literal(position);
        match part::tokens(line).ok().and_then(|mut tokens| tokens.pop()).map(|it| it.into_part()) {
            Some(Part::Tuple(parts)) => parts,
            Some(only) => vec![only],
            None => vec![Part::Text(line.into())],
        }
    }

    /// A sum of positions as it is typed, such as `7 30` or `5 + 4`.
    pub(super) fn name(&self, terms: &[Vertex]) -> String {
        let term = |&position: &Vertex| match &self.parts(position)[..] {
            [] => "()".into(),
            // Without more brackets, its items would be read as the parts.
            [only @ (Part::List(_) | Part::Tuple(_))] => format!("[{only}]"),
            parts => parts.iter().map(Part::to_string).collect::<Vec<_>>().join(" "),
        };
        match terms {
            [] => NOTHING.into(),
            _ => terms.iter().map(term).collect::<Vec<_>>().join(" + "),
        }
    }
}

/// The name of a sum without terms.
pub(super) const NOTHING: &str = "(empty)";

fn damaged() -> Error {
    invalid!("the list of moves is damaged")
}
