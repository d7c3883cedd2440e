//! A game written out: every position, and every move.

use super::part::{self, Part};
use crate::{Error, Result, Vertex};

/// Added to the number of positions that a split leaves. They follow it.
pub const SPLIT: u32 = 1 << 31;
/// Follows the last move of each position.
pub const END: u32 = u32::MAX;

/// The moves of positions that are numbered from 0, in four bytes a move.
#[derive(Clone, Debug)]
pub(super) struct Moves {
    words: Vec<u32>,
    /// Where each position's words start, and where the last one's end.
    starts: Vec<usize>,
    pub has_splits: bool,
}

impl Moves {
    pub fn new(words: Vec<u32>) -> Result<Self> {
        let ends = (0..words.len()).filter(|&place| words[place] == END);
        let starts: Vec<usize> = [0].into_iter().chain(ends.map(|end| end + 1)).collect();
        let count = starts.len() as u32 - 1;
        let (mut has_splits, mut owed) = (false, 0_u32);
        for &word in &words {
            match word {
                _ if word < count => owed = owed.saturating_sub(1),
                END if owed == 0 => {}
                SPLIT.. if owed == 0 => {
                    owed = word - SPLIT;
                    has_splits |= owed != 1;
                }
                _ => return Err(damaged()),
            }
        }
        Ok(Self { words, starts, has_splits })
    }

    pub fn position_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The words of a position's moves. Those below [`SPLIT`] are the positions that they leave.
    pub fn words(&self, position: Vertex) -> &[u32] {
        &self.words[self.starts[position as usize]..self.starts[position as usize + 1] - 1]
    }

    /// What each move leaves: one position, or any number if it splits.
    pub fn of(&self, position: Vertex) -> impl Iterator<Item = &[Vertex]> + Clone {
        options(self.words(position))
    }

    pub fn is_dead_end(&self, position: Vertex) -> bool {
        self.words(position).is_empty()
    }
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
    /// `moves` has the questions, and then the moves of each position, with [`END`] after each of
    /// these lists. A move or a question is the number of a position, or a [`SPLIT`].
    ///
    /// # Errors
    /// If the two do not fit this form or each other, or nothing is asked.
    pub fn new(positions: String, mut moves: Vec<u32>) -> Result<Self> {
        let end = moves.iter().position(|&word| word == END).ok_or_else(damaged)?;
        let questions: Vec<u32> = moves.drain(..=end).take(end).collect();
        let moves = Moves::new(moves)?;
        let line_ends = positions.match_indices('\n').map(|(place, _)| place + 1);
        let name_starts: Vec<usize> = [0].into_iter().chain(line_ends).collect();
        let is_known = |&position: &Vertex| (position as usize) < moves.position_count();
        if name_starts.len() != moves.starts.len()
            || options(&questions).next().is_none()
            || !options(&questions).flatten().all(is_known)
        {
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
    Error::Invalid("the list of moves is damaged".into())
}
