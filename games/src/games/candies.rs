//! Candies in a row, eaten from the ends.
//!
//! - **Rule.** A move eats the leftmost or the rightmost candy, until none is left. Each player
//!   wants the largest lead. A candy may be worth less than nothing, and may be worth different
//!   amounts to the two players.
//! - **Result.** The first player's final lead, and a first move that secures it.
//! - **Reason.** What remains is always an interval, and its length tells whose turn it is.
//! - **Cost.** Quadratic time and linear memory, for up to 10^4 candies.
//!
//! ```
//! use chomp_games::games::candies;
//!
//! let play = candies::solve(&[8, 15, 3, 7])?;
//! assert_eq!((play.lead, play.best_move), (11, 3)); // 7 first, not 8
//!
//! assert_eq!(candies::solve_two_valued(&[(5, 1), (4, 10)])?.lead, 3);
//! # Ok::<(), chomp_games::Error>(())
//! ```

use std::ops::Range;

use crate::error::{check_range, ensure};
use crate::lesson::notation::{exactly, index, words};
use crate::lesson::{Ending, Playable, Text, Word, cells};
use crate::{Outcome, Result, Solution};

const MAX_CANDIES: u64 = 10_000;

/// The most that a candy is worth, or costs.
pub const MAX_VALUE: i64 = 1_000_000_000;
const MAX_TABULATED: usize = 10;
/// Of a longer row, this many are drawn at each end.
const DRAWN_AT_AN_END: usize = 6;

/// The result of best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    /// The first player's total less the second player's.
    pub lead: i64,
    /// The index of the candy to eat first, even if it does not win.
    pub best_move: usize,
}

impl Play {
    /// The result for the first player.
    pub fn outcome(self) -> Outcome {
        Outcome::of_lead(self.lead)
    }
}

/// Solves a row of candies that are worth the same to both players.
///
/// # Errors
/// Unless there are from 1 to 10^4 candies, all within [`MAX_VALUE`].
pub fn solve(values: &[i64]) -> Result<Play> {
    solve_two_valued(&Vec::from_iter(values.iter().map(|&value| (value, value))))
}

/// Solves a row of candies, each given as its worth to the first player and to the second.
///
/// # Errors
/// As [`solve`].
pub fn solve_two_valued(values: &[(i64, i64)]) -> Result<Play> {
    Ok(Candies::new(values)?.best_play(0..values.len()))
}

/// A position. A move is the index of the candy to eat.
#[derive(Clone, Debug)]
pub struct Candies {
    /// What each is worth to the first player, and what to the second.
    worth: [Vec<i64>; 2],
    left: Range<usize>,
    totals: [i64; 2],
}

impl Candies {
    /// A whole row, with what each candy is worth to the first player and to the second.
    ///
    /// # Errors
    /// As [`solve_two_valued`].
    pub fn new(worth: &[(i64, i64)]) -> Result<Self> {
        check_range("the number of candies", worth.len() as u64, 1..=MAX_CANDIES)?;
        let (first, second): (Vec<_>, Vec<_>) = worth.iter().copied().unzip();
        for &value in first.iter().chain(&second) {
            check_range("a candy's value", value, -MAX_VALUE..=MAX_VALUE)?;
        }
        Ok(Self { worth: [first, second], left: 0..worth.len(), totals: [0; 2] })
    }

    /// Who moves when `count` candies remain: 0 for the first player.
    fn mover(&self, count: usize) -> usize {
        (self.worth[0].len() - count) % 2
    }

    /// What a candy is worth to the player to move.
    fn gain(&self, candy: usize) -> i64 {
        self.worth[self.mover(self.left.len())][candy]
    }

    fn is_two_valued(&self) -> bool {
        self.worth[0] != self.worth[1]
    }

    /// Best play on `left`, as its mover sees it.
    fn best_play(&self, left: Range<usize>) -> Play {
        // The lead that the player to move gains from the interval that starts at each index.
        let (mut leads, mut best_move) = (vec![0; left.len() + 1], left.start);
        for length in 1..=left.len() {
            let worth = &self.worth[self.mover(length)][left.clone()];
            for start in 0..=left.len() - length {
                let last = start + length - 1;
                leads[start] = (worth[start] - leads[start + 1]).max(worth[last] - leads[start]);
            }
            if length == left.len() && leads[0] > worth[0] - leads[1] {
                best_move = left.end - 1;
            }
        }
        Play { lead: leads[0], best_move }
    }

    /// How far ahead the player to move is.
    fn lead(&self) -> i64 {
        let mover = self.mover(self.left.len());
        self.totals[mover] - self.totals[1 - mover]
    }

    fn tabulate(&self, text: &mut Text) {
        let heading = self.left.clone().map(|last| format!("r={}", last + 1));
        let row = |first: usize| {
            let entry = |last: usize| match last < first {
                true => String::new(),
                false => self.best_play(first..last + 1).lead.to_string(),
            };
            cells![format!("l={}", first + 1); self.left.clone().map(entry)]
        };
        text.table(cells!["f(l, r)"; heading], self.left.clone().map(row));
    }
}

impl Playable for Candies {
    type Move = usize;

    fn rules(&self) -> String {
        "A move eats the leftmost or the rightmost candy, and adds its worth to the mover's total. \
         When none is left, the larger total wins."
            .into()
    }

    fn play(&mut self, &candy: &usize) -> Result<()> {
        let (place, first, last) = (candy.wrapping_add(1), self.left.start + 1, self.left.end);
        ensure!(
            self.left.contains(&candy) && (place == first || place == last),
            "candy {place} is not at an end of the row, which runs from {first} to {last}"
        );
        self.totals[self.mover(self.left.len())] += self.gain(candy);
        if place == first {
            self.left.start += 1;
        } else {
            self.left.end -= 1;
        }
        Ok(())
    }

    fn ending(&self) -> Option<Ending> {
        let outcome = Outcome::of_lead(self.lead());
        self.left.is_empty().then_some(Ending { outcome, cause: "No candy is left." })
    }

    fn solve(&self) -> Result<Solution<usize>> {
        let Play { lead, best_move } = self.best_play(self.left.clone());
        let outcome = Outcome::of_lead(self.lead() + lead);
        let wins = outcome == Outcome::Win && !self.left.is_empty();
        Ok(Solution { outcome, grundy: None, winning_move: wins.then_some(best_move) })
    }

    fn fallback(&self) -> usize {
        self.best_play(self.left.clone()).best_move
    }

    fn explain(&self, text: &mut Text) -> Result<()> {
        let Range { start, end } = self.left;
        if start == end {
            text.say(format!(
                "No candy is left, and the lead of the player to move is {}.",
                self.lead()
            ));
            return Ok(());
        }
        let whose = match self.is_two_valued() {
            true => {
                " Here a is the worth to the mover, and the interval's length tells who that is."
            }
            false => "",
        };
        text.say(format!(
            "What is left is always an interval, of the candies from l to r. Let f(l, r) be how \
             much more than the opponent the player to move gets from it. After a move the \
             opponent is the mover, so the rest counts with a minus.{whose}"
        ));
        text.show([
            "f(l, r) = max(a[l] - f(l + 1, r), a[r] - f(l, r - 1)), and 0 for no candies".into()
        ]);
        if end - start <= MAX_TABULATED {
            text.say("The table fills from the diagonal, each entry from those below it and to its left.");
            self.tabulate(text);
        } else {
            let intervals = (end - start) * (end - start + 1) / 2;
            text.say(format!(
                "All {intervals} intervals are worked out, the shortest first. The last step is:"
            ));
        }
        let gain = self.best_play(start..end).lead;
        let ends = [(start, start + 1..end), (end - 1, start..end - 1)];
        let rows = ends.into_iter().take(end - start).map(|(candy, rest)| {
            let (worth, reply) = (self.gain(candy), self.best_play(rest).lead);
            cells![format!("eat candy {}", candy + 1), worth, reply, worth - reply]
        });
        text.table(cells!["move", "worth", "f of the rest", "difference"], rows);
        let result = match self.lead() + gain {
            0 => "draws".into(),
            lead @ 1.. => format!("wins by {lead}"),
            lead => format!("loses by {}", -lead),
        };
        let so_far = match self.lead() {
            0 => String::new(),
            lead => format!(", and the lead so far is {lead}"),
        };
        text.say(format!("The best difference is {gain}{so_far}. So the player to move {result}."));
        Ok(())
    }

    fn draw(&self, text: &mut Text) {
        let Range { start, end } = self.left;
        let mut shown: Vec<_> = self.left.clone().map(Some).collect();
        if shown.len() > 2 * DRAWN_AT_AN_END + 1 {
            shown.splice(DRAWN_AT_AN_END..end - start - DRAWN_AT_AN_END, [None]);
        }
        let row = |label: &str, number: &dyn Fn(usize) -> i64| {
            let cell = |candy: &Option<_>| candy.map_or("...".into(), |it| number(it).to_string());
            cells![label; shown.iter().map(cell)]
        };
        let labels: &[_] =
            if self.is_two_valued() { &["worth to first", "worth to second"] } else { &["worth"] };
        let worth =
            labels.iter().zip(&self.worth).map(|(label, worth)| row(label, &|candy| worth[candy]));
        if start < end {
            text.table(row("candy", &|candy| candy as i64 + 1), worth);
        }
        let [first, second] = self.totals;
        text.say(format!("The first player has {first}, and the second {second}."));
    }

    fn choices(&self) -> String {
        match (self.left.start + 1, self.left.end) {
            (first, last) if first == last => format!("Type {last} for the last candy."),
            (first, last) => format!("Type {first} or left, or else {last} or right."),
        }
    }

    fn read(&self, typed: &str) -> Result<usize> {
        let [place] = match typed.to_lowercase().as_str() {
            "left" | "l" => [self.left.start as u64 + 1],
            "right" | "r" => [self.left.end as u64],
            _ => exactly(typed, "the number of a candy, or as left or right")?,
        };
        Ok(index(place) as usize)
    }

    fn spell(&self, &candy: &usize) -> Vec<Word<'_>> {
        words([candy as u64 + 1])
    }

    fn describe(&self, &candy: &usize) -> String {
        format!("eat candy {}, worth {}", candy + 1, self.gain(candy))
    }
}
