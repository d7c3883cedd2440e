//! Moore's Nim, in which a move may touch two piles.
//!
//! - **Rule.** A move takes any positive numbers of stones from one pile or from two.
//! - **Result.** The second player wins exactly if, at every binary digit, the number of piles
//!   with a 1 is divisible by 3.
//! - **Reason.** A move changes its highest digit's count by 1 or 2. Conversely, a pile that has
//!   lost a high digit may take any lower ones, so two piles can mend every count.
//! - **Cost.** Linear. The Grundy value has a formula for up to three nonempty piles. With more,
//!   that of a win is searched for, up to 10^4 positions.
//!
//! ```
//! use chomp_games::games::moore_nim;
//!
//! assert_eq!(moore_nim::solve(&[2, 3, 4])?.winning_move, Some(vec![2, 2, 2]));
//! # Ok::<(), chomp_games::Error>(())
//! ```

use crate::error::{check_piles, check_range, ensure};
use crate::lesson::notation::{numbers, words};
use crate::lesson::values::{MEX_RULE, binary_digits};
use crate::lesson::{Ending, Playable, Text, Word, cells};
use crate::piles::notation::{self, MAX_DRAWN};
use crate::{Nimber, Result, Solution};

const MAX_SEARCHED_POSITIONS: u64 = 10_000;
const MAX_TABLE: u64 = 1000;

/// Solves these piles. The move is all the piles afterwards.
pub fn solve(piles: &[u64]) -> Result<Solution<Vec<u64>>> {
    check_piles(piles)?;
    let balanced = balance(piles);
    Ok(Solution::from_move((balanced != piles).then_some(balanced), || {
        three(piles).map(value_of_three).or_else(|| searched_value(piles))
    }))
}

/// The values of two piles, each from 0 to `largest`.
///
/// # Errors
/// If `largest` is above 1000.
pub fn table(largest: u64) -> Result<Vec<Vec<Nimber>>> {
    check_range("the table's largest pile", largest, 0..=MAX_TABLE)?;
    let row = |first| (0..=largest).map(|second| value_of_three([first, second, 0])).collect();
    Ok((0..=largest).map(row).collect())
}

/// The position as three piles, unless more than three are nonempty.
fn three(piles: &[u64]) -> Option<[u64; 3]> {
    let mut nonempty = piles.iter().copied().filter(|&pile| pile > 0).fuse();
    Some([(); 3].map(|()| nonempty.next().unwrap_or(0))).filter(|_| nonempty.next().is_none())
}

/// All the stones, the smallest pile, and the stones above its level.
fn measures(piles: [u64; 3]) -> [u64; 3] {
    let (stones, least) = (piles.iter().sum(), piles[0].min(piles[1]).min(piles[2]));
    [stones, least, stones - 3 * least]
}

fn triangle(side: u64) -> u128 {
    u128::from(side) * u128::from(side + 1) / 2
}

/// The formula of Jenkyns and Mayberry. The value is the number of stones, until the smallest pile
/// outgrows the triangular number of the stones above its level. From there it cycles.
fn value_of_three(piles: [u64; 3]) -> Nimber {
    let [stones, least, above] = measures(piles);
    Nimber(match u64::try_from(triangle(above)) {
        Ok(triangle) if triangle < least => triangle + (least - triangle - 1) % (above + 1),
        _ => stones,
    })
}

/// Lowers at most two piles, from the top digit down, until every count is divisible by 3.
fn balance(piles: &[u64]) -> Vec<u64> {
    let mut piles = piles.to_vec();
    let mut lowered: Vec<usize> = Vec::new();
    for digit in (0..u64::BITS).rev().map(|place| 1 << place) {
        for &index in &lowered {
            piles[index] &= !digit;
        }
        let excess = piles.iter().filter(|&&pile| pile & digit != 0).count() % 3;
        if let Some(fillers) = lowered.get(..(3 - excess) % 3) {
            fillers.iter().for_each(|&index| piles[index] |= digit);
        } else {
            let holders = piles.iter_mut().enumerate().filter(|(_, pile)| **pile & digit != 0);
            for (index, pile) in holders.take(excess) {
                *pile &= !digit;
                lowered.push(index);
            }
        }
    }
    piles
}

/// The value, unless the positions are too many to search. Each is packed in one number, whose
/// mixed-radix digits are the piles.
fn searched_value(piles: &[u64]) -> Option<Nimber> {
    // The place value and the radix of each pile that starts nonempty.
    let (mut places, mut positions) = (Vec::new(), 1_u64);
    for pile in piles.iter().filter(|&&pile| pile > 0) {
        places.push((positions, pile + 1));
        positions = positions.checked_mul(pile + 1).filter(|&all| all <= MAX_SEARCHED_POSITIONS)?;
    }
    // A move lowers the number, so the values can be found in order.
    let mut values = Vec::new();
    for position in 0..positions {
        let takes = |&(place, radix): &(u64, u64)| {
            (1..=position / place % radix).map(move |stones| stones * place)
        };
        let mut moves = Vec::new();
        for (index, first) in places.iter().enumerate() {
            for rest in takes(first).map(|take| position - take) {
                moves.push(rest);
                moves.extend(places[..index].iter().flat_map(takes).map(|take| rest - take));
            }
        }
        values.push(Nimber::mex(moves.into_iter().map(|next| values[next as usize])));
    }
    values.pop()
}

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
    explain_digits(text);
}

fn explain_digits(text: &mut Text) {
    text.say(
        "Write the piles in binary, and count the ones in each column. A position is balanced if \
         every count is divisible by 3, as at the end. The balanced ones are lost, for two reasons.",
    );
    text.say(
        "1. No move keeps the balance. Piles only shrink, so in the highest column that it changes, \
         one or two ones vanish and none appears.",
    );
    text.say(
        "2. Any other position can be balanced in one move. Go through the columns from left to \
         right. Call a pile open once it has lost a 1: it is then smaller, whatever digits follow. \
         Let j piles be open, and let the others' ones in this column leave the remainder r. If \
         r = 0, give the open piles zeros. If j + r is 3 or more, give 3 - r of them a 1 and the \
         rest a 0. Otherwise give them zeros, and open r more piles by taking their ones: that makes \
         j + r, which is at most two.",
    );
}

/// Proves the formula of Jenkyns and Mayberry, and applies it.
fn explain_value(text: &mut Text, piles: [u64; 3]) {
    let ([stones, least, above], value) = (measures(piles), value_of_three(piles));
    if least == 0 {
        return text.say(format!(
            "With at most two piles, a move can leave any smaller number of stones. So by induction \
             the Grundy value is the number of stones, {stones}."
        ));
    }
    text.say(format!(
        "The Grundy value follows the formula of Jenkyns and Mayberry. Let the three piles hold s \
         stones, let m be the smallest, y = s - 3m and t = y(y + 1)/2. If m ≤ t, the position is \
         long, and its value is s. Otherwise it is short, and its value is the one number from t to \
         t + y that equals m - 1 modulo y + 1, which is below m. Here s = {stones}, m = {least}, \
         y = {above} and t = {}, so the value is {value}.",
        triangle(above)
    ));
    text.say(
        "The proof is by induction. A move keeps a pile, so if it lowers m by d, the new y is at \
         least d. It can be anything from d to y + 2d: keep the smallest pile, and lower the middle \
         one to m - d and the largest to any size from m - d; or keep the largest, and lower the \
         smallest to m - d and the middle one to any size from m.",
    );
    text.say(
        "No move keeps the value. From a long position it leaves fewer stones, and no value exceeds \
         its stones. From a short one, a long position would have at least m stones, which is too \
         many. A short one of the same value would have the same y, as the ranges from t to t + y do \
         not overlap, and a d that is a multiple of y + 1. But d ≤ y, so d = 0 and nothing was taken.",
    );
    text.say(
        "Some move reaches each lower value w. If w < m, it lies in the range of a y' ≤ y. Give y \
         that value, with the d from 0 to y' for which m - d - 1 equals w modulo y' + 1. Then \
         m - d > w, so the new position is short, with the value w. If w ≥ m, this position is long. \
         Leave w stones, with d = min(m, s - w). The new one is long too, since it has an empty pile \
         or a larger y.",
    );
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
        solve(&self.0)
    }

    fn fallback(&self) -> Vec<u64> {
        notation::one_stone_less(self.0.clone())
    }

    fn explain(&self, text: &mut Text) -> Result<()> {
        explain_digits(text);
        let digits = binary_digits(self.0.iter().copied());
        tabulate(text, &self.0, digits);
        let Solution { winning_move, grundy, .. } = self.solve()?;
        let Some(after) = winning_move else {
            text.say("Every remainder is 0, so the player to move loses.");
            return Ok(());
        };
        let words = self.describe(&after);
        text.say(format!(
            "Not every remainder is 0, so the player to move wins: {words}. After that:"
        ));
        tabulate(text, &after, digits);
        match (three(&self.0), grundy) {
            (Some(piles), _) => explain_value(text, piles),
            (None, Some(value)) => text.say(format!(
                "With over three piles, the Grundy value takes a search of the smaller positions. \
                 It finds that {value} is the least value to which no move leads."
            )),
            (None, None) => {}
        }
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
