//! Any number of piles of one game.

use std::cell::RefCell;
use std::rc::Rc;

use super::reasons::Wording;
use super::{PileGame, notation};
use crate::error::ensure;
use crate::heaps::{Misere, PileMove};
use crate::lesson::{Ending, Playable, Text, Word};
use crate::{Convention, Nimber, Result, Solution};

/// An example of a split is sought among so many moves.
const MAX_TRIED: usize = 1000;

/// A position of a [`PileGame`].
#[derive(Clone)]
pub struct Piles {
    pub(super) game: Rc<dyn PileGame>,
    pub(super) convention: Convention,
    pub(super) sizes: Vec<u64>,
    /// The search that misère play takes unless the game is tame. All positions share it.
    search: Option<Rc<RefCell<Misere>>>,
}

impl Piles {
    /// Piles of these sizes.
    pub fn new(game: Rc<dyn PileGame>, convention: Convention, sizes: Vec<u64>) -> Self {
        let rules = Rc::clone(&game);
        let search = (convention == Convention::Misere && game.tame().is_none())
            .then(|| Rc::new(RefCell::new(Misere::new(move |pile| rules.options(pile)))));
        Self { game, convention, sizes, search }
    }

    /// The Grundy value of other `sizes` of the same game.
    ///
    /// # Errors
    /// As [`Playable::solve`].
    pub fn value(&self, sizes: &[u64]) -> Result<Nimber> {
        match (&self.search, self.convention) {
            (Some(search), _) => search.borrow_mut().grundy(sizes),
            (None, Convention::Normal) => super::value_of(&*self.game, sizes),
            (None, Convention::Misere) => Ok(Nimber::tame(&super::values(&*self.game, sizes)?)),
        }
    }

    /// Every move, made as it is asked for.
    pub(super) fn moves(&self) -> impl Iterator<Item = PileMove> {
        let in_pile =
            |(pile, &size)| self.game.options(size).map(move |parts| PileMove { pile, parts });
        self.sizes.iter().enumerate().flat_map(in_pile)
    }

    /// The sizes after a move. An emptied pile stays, so that the others keep their numbers.
    pub(super) fn after(&self, PileMove { pile, parts }: &PileMove) -> Vec<u64> {
        let parts = if parts.is_empty() { &[0][..] } else { parts };
        [&self.sizes[..*pile], parts, &self.sizes[pile + 1..]].concat()
    }
}

impl Playable for Piles {
    type Move = PileMove;

    fn rules(&self) -> String {
        let result = if self.convention == Convention::Misere { "wins" } else { "loses" };
        format!("A move {}. Whoever cannot move {result}.", self.game.rule())
    }

    fn play(&mut self, chosen: &PileMove) -> Result<()> {
        let taken = notation::taken(&self.sizes, chosen)?;
        ensure!(
            self.game.allows(self.sizes[chosen.pile], &chosen.parts),
            "that takes {taken} and leaves {}, but a move {}",
            chomp_text::counted(chosen.parts.len() as u64, "pile"),
            self.game.rule()
        );
        self.sizes = self.after(chosen);
        Ok(())
    }

    fn ending(&self) -> Option<Ending> {
        self.moves().next().is_none().then_some(match self.convention {
            Convention::Normal => Ending::NO_MOVE,
            Convention::Misere => Ending::MISERE,
        })
    }

    fn solve(&self) -> Result<Solution<PileMove>> {
        match (&self.search, self.convention) {
            (Some(search), _) => search.borrow_mut().solve(&self.sizes),
            (None, Convention::Normal) => super::solve(&*self.game, &self.sizes),
            (None, Convention::Misere) => super::solve_tame(&*self.game, &self.sizes),
        }
    }

    fn fallback(&self) -> PileMove {
        self.moves().next().expect("the game has not ended")
    }

    fn explain(&self, text: &mut Text) -> Result<()> {
        let label = &|index: usize| format!("pile {} (size {})", index + 1, self.sizes[index]);
        let words = &|chosen: &PileMove| self.describe(chosen);
        self.explain_as(text, Wording { noun: "pile", preface: None, label, words })
    }

    fn draw(&self, text: &mut Text) {
        notation::draw(text, &self.sizes, |index| self.game.summary(self.sizes[index]));
    }

    fn choices(&self) -> String {
        let split = self.moves().take(MAX_TRIED).find(|other| other.parts.len() > 1);
        let mut examples: Vec<_> = self.moves().take(1).chain(split).collect();
        examples.dedup();
        let example = |chosen| format!("`{}` to {}", self.typed(chosen), self.describe(chosen));
        let examples = examples.iter().map(example).collect::<Vec<_>>().join(", or ");
        format!("Type a pile's number and then what you leave of it, such as {examples}.")
    }

    fn read(&self, typed: &str) -> Result<PileMove> {
        notation::read(typed)
    }

    fn spell(&self, chosen: &PileMove) -> Vec<Word<'_>> {
        notation::spell(chosen)
    }

    fn describe(&self, chosen: &PileMove) -> String {
        notation::describe(&self.sizes, chosen)
    }
}
