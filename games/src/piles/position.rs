//! Any number of piles of one game: played, and explained by each value and then their xor.

use std::cell::RefCell;
use std::rc::Rc;

use super::{PileGame, notation, value_of, values};
use crate::error::ensure;
use crate::heaps::{Misere, PileMove};
use crate::lesson::text::series;
use crate::lesson::values::{MEX_RULE, Sum, explain_tame, mex_row, mex_table};
use crate::lesson::{Ending, Playable, Text, Word, cells};
use crate::{Convention, Nimber, Result, Solution};

/// An example of a split is sought among so many moves.
const MAX_TRIED: usize = 1000;
/// The mex is worked for so many of the position's own sizes, beside the smallest.
const MAX_OWN_SIZES: usize = 4;
/// The mex is worked over at most so many moves.
const MAX_OPTIONS: usize = 2000;
const MAX_MISERE_ROWS: usize = 12;

const MISERE_RULE: &str = "In misère play the values of the parts do not tell the value of the whole, \
    so whole positions are searched. One without a move is won, and gets the value 1. Any other gets \
    the mex of the values that its moves lead to: the least of 0, 1, 2, ... that is not among them. \
    So the value is 0 exactly when the player to move loses.";

/// A position of a [`PileGame`].
#[derive(Clone)]
pub struct Piles {
    game: Rc<dyn PileGame>,
    convention: Convention,
    pub(crate) sizes: Vec<u64>,
    /// What a pile is called.
    pub(crate) noun: &'static str,
    /// What a pile is, in a game that has no stones.
    pub(crate) preface: Option<&'static str>,
    /// The search that misère play takes unless the game is tame. All positions share it.
    search: Option<Rc<RefCell<Misere>>>,
}

impl Piles {
    /// Piles of these sizes.
    pub fn new(game: Rc<dyn PileGame>, convention: Convention, sizes: Vec<u64>) -> Self {
        let rules = Rc::clone(&game);
        let search = (convention == Convention::Misere && game.tame().is_none())
            .then(|| Rc::new(RefCell::new(Misere::new(move |pile| rules.options(pile)))));
        Self { game, convention, sizes, noun: "pile", preface: None, search }
    }

    /// The Grundy value of other `sizes` of the same game.
    ///
    /// # Errors
    /// As [`Playable::solve`].
    pub fn value(&self, sizes: &[u64]) -> Result<Nimber> {
        match (&self.search, self.convention) {
            (Some(search), _) => search.borrow_mut().grundy(sizes),
            (None, Convention::Normal) => value_of(&*self.game, sizes),
            (None, Convention::Misere) => Ok(Nimber::tame(&values(&*self.game, sizes)?)),
        }
    }

    /// Every move, made as it is asked for.
    fn moves(&self) -> impl Iterator<Item = PileMove> {
        let in_pile =
            |(pile, &size)| self.game.options(size).map(move |parts| PileMove { pile, parts });
        self.sizes.iter().enumerate().flat_map(in_pile)
    }

    /// The sizes after a move. An emptied pile stays, so that the others keep their numbers.
    fn after(&self, PileMove { pile, parts }: &PileMove) -> Vec<u64> {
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
        self.explain_as(text, label, &|chosen| self.describe(chosen))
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

impl Piles {
    /// Says how the values of the sizes up to `largest` arise.
    ///
    /// # Errors
    /// As [`Self::value`].
    pub fn explain_table(&self, text: &mut Text, largest: u64) -> Result<()> {
        match (self.convention, self.game.tame()) {
            (Convention::Normal, _) => self.explain_sizes(text, &[largest], &[])?,
            (Convention::Misere, None) => text.say(MISERE_RULE),
            (Convention::Misere, Some(values)) => {
                text.say(values);
                explain_tame(text);
                text.say("So a single pile keeps its value, except that 0 and 1 change places.");
            }
        }
        Ok(())
    }

    /// `label` names the pile at an index, and `words` a move.
    pub(crate) fn explain_as(
        &self,
        text: &mut Text,
        label: &dyn Fn(usize) -> String,
        words: &dyn Fn(&PileMove) -> String,
    ) -> Result<()> {
        let (noun, winning) = (self.noun, self.solve()?.winning_move);
        let sum = || values(&*self.game, &self.sizes).map(|values| Sum { noun, values, label });
        match (self.convention, self.game.tame()) {
            (Convention::Normal, _) => {
                let left = winning.as_ref().map_or(&[][..], |best| &best.parts);
                self.explain_sizes(text, &self.sizes, left)?;
                sum()?.explain(text, winning.as_ref().map(|best| (best.pile, words(best))));
                self.explain_parts(text, left)?;
            }
            _ if self.ending().is_some() => {
                text.say("There is no move, so in misère play the player to move wins. Such an end has the \
                     misère value 1.");
            }
            (Convention::Misere, Some(values)) => {
                text.say(values);
                sum()?.explain_misere(text, winning.as_ref().map(words));
            }
            (Convention::Misere, None) => self.explain_search(text, winning, words)?,
        }
        Ok(())
    }

    fn explain_search(
        &self,
        text: &mut Text,
        winning: Option<PileMove>,
        words: &dyn Fn(&PileMove) -> String,
    ) -> Result<()> {
        text.say(MISERE_RULE);
        let mut moves = self.moves();
        let mut shown: Vec<_> = moves.by_ref().take(MAX_MISERE_ROWS).collect();
        let more = moves.next().map(|_| cells!["..."]);
        shown.extend(winning.clone().filter(|best| !shown.contains(best)));
        let row = |chosen| Ok(cells![words(chosen), self.value(&self.after(chosen))?]);
        let rows = shown.iter().map(row).collect::<Result<Vec<_>>>()?;
        text.table(cells!["move", "value after it"], rows.into_iter().chain(more));
        text.say(match winning {
            Some(best) => format!(
                "The mex is {}. The player to move wins, by a move to the value 0: {}.",
                self.value(&self.sizes)?,
                words(&best)
            ),
            None => {
                "No move leads to the value 0, so the mex is 0 and the player to move loses.".into()
            }
        });
        Ok(())
    }

    /// Works out the values of single piles in normal play: the smallest, and some of `sizes`.
    /// The game's reason also covers the parts that are `left` by the winning move.
    fn explain_sizes(&self, text: &mut Text, sizes: &[u64], left: &[u64]) -> Result<()> {
        self.preface.into_iter().for_each(|preface| text.say(preface));
        let small = sizes.iter().copied().max().unwrap_or(0).min(self.game.worked_sizes());
        let mut own: Vec<u64> = sizes.iter().copied().filter(|&size| size > small).collect();
        own.sort_unstable();
        own.dedup();
        own.truncate(MAX_OWN_SIZES);

        let (mut rows, mut has_splits) = (Vec::new(), false);
        for size in (0..=small).chain(own.iter().copied()) {
            let options: Vec<_> = self.game.options(size).take(MAX_OPTIONS + 1).collect();
            if options.len() <= MAX_OPTIONS {
                has_splits |= options.iter().any(|parts| parts.len() > 1);
                let option =
                    |parts: &Vec<u64>| Ok((notation::left(parts), value_of(&*self.game, parts)?));
                rows.push(mex_row(size, &options.iter().map(option).collect::<Result<Vec<_>>>()?));
            }
        }
        let splits = format!(" Below, a+b is two {}s, and has the xor of their values.", self.noun);
        text.say(format!("{MEX_RULE}{}", if has_splits { &splits } else { "" }));
        mex_table(text, self.noun, rows);
        own.extend(left);
        own.dedup();
        self.game.reason(text, &own);
        Ok(())
    }

    /// Shows that the winning move, which leaves `parts` of its pile, has the value that it should.
    fn explain_parts(&self, text: &mut Text, parts: &[u64]) -> Result<()> {
        let (sizes, total) = (series(parts, "and"), value_of(&*self.game, parts)?);
        match &values(&*self.game, parts)?[..] {
            [value] if value.0 != parts[0] => {
                text.say(format!(
                    "The winning move leaves the size {sizes}, whose value is {value}."
                ));
            }
            values @ [_, _, ..] => text.say(format!(
                "The winning move leaves the sizes {sizes}, whose values {} have the xor {total}.",
                series(values, "and")
            )),
            _ => {}
        }
        Ok(())
    }
}
