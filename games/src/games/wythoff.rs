//! Wythoff's game on two piles.
//!
//! - **Rule.** A move takes stones from one pile, or equally many from both.
//! - **Result.** The lost positions are (⌊kφ⌋, ⌊kφ⌋ + k) for the golden ratio φ, in either order.
//! - **Reason.** By Beatty's theorem these pairs use each pile size once, and plainly each
//!   difference once. So no move joins two of them, and from elsewhere some move reaches one.
//! - **Cost.** Constant, in exact integers. The Grundy value of a win is searched for, up to
//!   piles of 300.
//!
//! ```
//! use chomp_games::Outcome;
//! use chomp_games::games::wythoff;
//!
//! assert_eq!(wythoff::solve(165_580_140, 267_914_295)?.outcome, Outcome::Loss);
//! # Ok::<(), chomp_games::Error>(())
//! ```

use std::cmp::Ordering;

use crate::error::{check_piles, check_range, ensure};
use crate::lesson::notation::{exactly, words};
use crate::lesson::values::MEX_RULE;
use crate::lesson::{Ending, Playable, Text, Word, cells};
use crate::piles::notation;
use crate::{Nimber, Result, Solution};

const MAX_SEARCHED_PILE: u64 = 300;
const PAIRS_SHOWN: u64 = 10;
const MAX_DRAWN_PILE: u64 = 20;

/// Solves two piles. The move is both piles afterwards.
pub fn solve(first: u64, second: u64) -> Result<Solution<(u64, u64)>> {
    check_piles(&[first, second])?;
    let (small, large) = (first.min(second), first.max(second));
    let difference = large - small;
    let lost_small = times_golden_ratio(difference);
    let after = match small.cmp(&lost_small) {
        Ordering::Equal => None,
        Ordering::Greater => Some((lost_small, lost_small + difference)),
        Ordering::Less => Some((small, partner(small))),
    };
    let after =
        after.map(|(small, large)| if first <= second { (small, large) } else { (large, small) });
    Ok(Solution::from_move(after, || {
        (large <= MAX_SEARCHED_PILE).then(|| values(small, large)[small as usize][large as usize])
    }))
}

/// The values of two piles, each from 0 to `largest`.
///
/// # Errors
/// If `largest` is above 300.
pub fn table(largest: u64) -> Result<Vec<Vec<Nimber>>> {
    check_range("the table's largest pile", largest, 0..=MAX_SEARCHED_PILE)?;
    Ok(values(largest, largest))
}

/// ⌊kφ⌋. In `f64` this first goes wrong at k = 102334155.
fn times_golden_ratio(k: u64) -> u64 {
    let k = u128::from(k);
    ((k + (5 * k * k).isqrt()) / 2) as u64
}

/// The other pile of the one lost position that has `pile` in it.
fn partner(pile: u64) -> u64 {
    // ⌊(pile + 1)/φ⌋ counts the pairs whose smaller pile is from 1 to `pile`.
    let k = times_golden_ratio(pile + 1) - (pile + 1);
    if times_golden_ratio(k) == pile { pile + k } else { k }
}

/// The values of two piles, from 0 to `small` and from 0 to `large`.
fn values(small: u64, large: u64) -> Vec<Vec<Nimber>> {
    let mut table: Vec<Vec<Nimber>> = Vec::new();
    for first in 0..=small as usize {
        // The order of the piles does not matter, so the start of the row is known.
        let mut row: Vec<_> = table.iter().map(|above| above[first]).collect();
        for second in first..=large as usize {
            let from_first = table.iter().map(|above| above[second]);
            let from_both = (1..first + 1).map(|take| table[first - take][second - take]);
            row.push(Nimber::mex(from_first.chain(from_both).chain(row.iter().copied())));
        }
        table.push(row);
    }
    table
}

/// Says how the values of the table arise.
pub fn explain_table(text: &mut Text) {
    text.say(format!(
        "{MEX_RULE} Each entry is the mex of those above it, to its left, and on the diagonal between. \
         The zeros follow a rule."
    ));
    explain_pairs(text);
}

fn explain_pairs(text: &mut Text) {
    text.say(
        "The lost pairs are built in order: the k-th has the least size not used so far, and that \
         size plus k. Both grow with k, so the larger is new as well. So every size stands in \
         exactly one pair, and so does every difference.",
    );
    let row = |label: &str, entry: fn(u64) -> u64| cells![label; (0..PAIRS_SHOWN).map(entry)];
    let smaller = row("smaller pile", times_golden_ratio);
    text.table(row("k", |k| k), [smaller, row("larger pile", |k| times_golden_ratio(k) + k)]);
    text.say(
        "1. No move joins two pairs, since a move keeps one of the piles or else their difference. \
         The end, 0 and 0, is a pair.",
    );
    text.say(
        "2. Every other position has a move to a pair. Let its piles be x and x + d, and the pair \
         with that difference a and a + d. If x > a, take x - a from both. If x < a, then x was \
         used before that pair was built, so its own pair has a difference below d. Its partner is \
         therefore below x + d: lower the other pile to it.",
    );
    text.say(
        "The k-th smaller pile is kφ rounded down, for the golden ratio φ = (1 + √5)/2, and the \
         larger is then kφ² rounded down, as φ² = φ + 1. Why? For k from 1, n/φ of the former and \
         n/φ² of the latter lie below any n, both rounded down. The two fractions are not whole and \
         add up to n, so that makes n - 1 in all: each size is used once (Beatty's theorem). Both \
         grow with k, so each pair starts at the least size not used. In exact integers, kφ rounded \
         down is (k + isqrt(5k²))/2.",
    );
}

/// A position. A move is both piles afterwards.
#[derive(Clone, Copy, Debug)]
pub struct Wythoff([u64; 2]);

impl Wythoff {
    /// These two piles.
    ///
    /// # Errors
    /// If one is above 10^18.
    pub fn new(first: u64, second: u64) -> Result<Self> {
        check_piles(&[first, second]).map(|()| Self([first, second]))
    }
}

impl Playable for Wythoff {
    type Move = [u64; 2];

    fn rules(&self) -> String {
        "A move takes any stones from one pile, or the same number from both. Whoever cannot move \
         loses."
            .into()
    }

    fn play(&mut self, after: &[u64; 2]) -> Result<()> {
        let takes = notation::takes(&self.0, after)?;
        ensure!(
            takes.contains(&0) || takes[0] == takes[1],
            "that takes {} from one pile and {} from the other, but a move in both takes equally many",
            takes[0],
            takes[1]
        );
        self.0 = *after;
        Ok(())
    }

    fn ending(&self) -> Option<Ending> {
        (self.0 == [0, 0]).then_some(Ending::NO_MOVE)
    }

    fn solve(&self) -> Result<Solution<[u64; 2]>> {
        Ok(solve(self.0[0], self.0[1])?.map_move(Into::into))
    }

    fn fallback(&self) -> [u64; 2] {
        notation::one_stone_less(self.0)
    }

    fn explain(&self, text: &mut Text) -> Result<()> {
        explain_pairs(text);
        let [first, second] = self.0;
        let (small, difference) = (first.min(second), first.abs_diff(second));
        let lost = times_golden_ratio(difference);
        let Solution { winning_move: best, grundy, .. } = self.solve()?;
        let verdict = match best.map(|after| self.describe(&after)) {
            None => "That is this position, so the player to move loses.".into(),
            Some(words) if small > lost => {
                format!(
                    "Both piles are larger, so the player to move wins by going down to it: {words}."
                )
            }
            Some(words) => format!(
                "That is out of reach, but the pile of {small} is in a lost pair with a smaller \
                 difference. So the player to move wins: {words}."
            ),
        };
        let larger = lost + difference;
        text.say(format!(
            "Here the difference is {difference}, whose lost pair is {lost} and {larger}. {verdict}"
        ));
        if let Some(value) = grundy.filter(|_| best.is_some()) {
            text.say(format!(
                "No formula is known for the Grundy value of a win. A search of the smaller \
                 positions finds that {value} is the least value to which no move leads."
            ));
        }
        if first.max(second) <= MAX_DRAWN_PILE {
            text.board(0..=first, 0..=second, |row, column| match [row, column] {
                pair if pair == self.0 => '@',
                pair if Some(pair) == best => '*',
                _ if partner(row) == column => 'L',
                _ => '.',
            });
            let target = if best.is_some() { ", and * is the one to move to" } else { "" };
            text.say(format!(
                "The first pile is down and the second across, so @ moves up, left or diagonally, like \
                 a queen. L marks the lost pairs{target}."
            ));
        }
        Ok(())
    }

    fn draw(&self, text: &mut Text) {
        notation::draw(text, &self.0, |index| notation::smaller(0, self.0[index]));
    }

    fn choices(&self) -> String {
        let example = self.typed(&self.fallback());
        format!(
            "Take from one pile or equally from both, and type what is left of both, such as `{example}`."
        )
    }

    fn read(&self, typed: &str) -> Result<[u64; 2]> {
        exactly(typed, "what is left of both piles")
    }

    fn spell(&self, after: &[u64; 2]) -> Vec<Word<'_>> {
        words(*after)
    }

    fn describe(&self, after: &[u64; 2]) -> String {
        notation::describe_takes(&self.0, after)
    }
}
