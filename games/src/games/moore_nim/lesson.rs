//! Moore's Nim played and explained.

use crate::error::{check_piles, ensure};
use crate::lesson::notation::{numbers, words};
use crate::lesson::values::{MEX_RULE, binary_digits};
use crate::lesson::{Ending, Playable, Text, Word, cells};
use crate::piles::notation::{self, MAX_DRAWN};
use crate::{Result, Solution};

const RULE: &str = "Write the piles in binary, and count the ones in each column. The player to move \
    loses exactly if every count is divisible by 3. No move keeps that: in the highest column that it \
    changes, one or two ones vanish. And from anywhere else a move restores it: going from left to \
    right, a pile that has lost a 1 may take any digits further on, so two piles can mend every count.";

/// A position. A move is all the piles afterwards.
#[derive(Clone, Debug)]
pub struct Moore(Vec<u64>);

impl Moore {
    /// These piles.
    ///
    /// # Errors
    /// If one is above 10^18.
    pub fn new(piles: Vec<u64>) -> Result<Self> {
        check_piles(&piles).map(|()| Self(piles))
    }
}

/// Says how the values of two piles arise.
pub fn explain_table(text: &mut Text) {
    text.say(format!(
        "{MEX_RULE} With two piles a move reaches every position whose piles are no larger, so each \
         entry is the mex of all the others that are neither below it nor to its right. That is the \
         number of stones."
    ));
    text.say(RULE);
}

fn tabulate(text: &mut Text, piles: &[u64], digits: usize) {
    let row = |(pile, place): (&u64, usize)| {
        cells![format!("pile {place}"), pile, format!("{pile:0digits$b}")]
    };
    let mut rows: Vec<_> = piles.iter().zip(1..=MAX_DRAWN).map(row).collect();
    rows.extend(
        (piles.len() > MAX_DRAWN).then(|| cells![format!("{} more", piles.len() - MAX_DRAWN)]),
    );
    let count = |digit: usize| piles.iter().filter(|&pile| pile >> digit & 1 == 1).count();
    let remainders: String =
        (0..digits).rev().map(|digit| (count(digit) % 3).to_string()).collect();
    rows.push(cells!["ones, modulo 3", "", remainders]);
    text.table(cells!["", "size", "binary"], rows);
}

impl Playable for Moore {
    type Move = Vec<u64>;

    fn rules(&self) -> String {
        "A move takes any stones from one pile or from two. Whoever cannot move loses.".into()
    }

    fn play(&mut self, after: &Vec<u64>) -> Result<()> {
        let count = self.0.len();
        ensure!(
            after.len() == count,
            "a move is typed as what is left of every pile, and there are {count}"
        );
        let touched = notation::takes(&self.0, after)?.into_iter().filter(|&take| take > 0).count();
        ensure!(touched <= 2, "that takes from {touched} piles, and a move takes from at most two");
        self.0.clone_from(after);
        Ok(())
    }

    fn ending(&self) -> Option<Ending> {
        self.0.iter().all(|&pile| pile == 0).then_some(Ending::NO_MOVE)
    }

    fn solve(&self) -> Result<Solution<Vec<u64>>> {
        super::solve(&self.0)
    }

    fn fallback(&self) -> Vec<u64> {
        notation::one_stone_less(self.0.clone())
    }

    fn explain(&self, text: &mut Text) -> Result<()> {
        text.say(RULE);
        let digits = binary_digits(self.0.iter().copied());
        tabulate(text, &self.0, digits);
        let Some(after) = self.solve()?.winning_move else {
            text.say("Every remainder is 0, so the player to move loses.");
            return Ok(());
        };
        let words = self.describe(&after);
        text.say(format!(
            "Not every remainder is 0, so the player to move wins: {words}. After that:"
        ));
        tabulate(text, &after, digits);
        Ok(())
    }

    fn draw(&self, text: &mut Text) {
        notation::draw(text, &self.0, |index| notation::smaller(0, self.0[index]));
    }

    fn choices(&self) -> String {
        let example = match self.0.len() {
            ..=MAX_DRAWN => format!(", such as `{}`", self.typed(&self.fallback())),
            _ => String::new(),
        };
        format!("Take from one pile or two, and type what is left of every pile{example}.")
    }

    fn read(&self, typed: &str) -> Result<Vec<u64>> {
        numbers(typed)
    }

    fn spell(&self, after: &Vec<u64>) -> Vec<Word<'_>> {
        words(after.iter().copied())
    }

    fn describe(&self, after: &Vec<u64>) -> String {
        notation::describe_takes(&self.0, after)
    }
}
