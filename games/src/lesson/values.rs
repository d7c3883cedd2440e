//! The two steps of every argument by Grundy values: the mex, and the xor.

use super::text::{Text, cells, listed, runs};
use crate::Nimber;

const MAX_TERMS: usize = 12;
/// Longer binary numbers would not fit a line beside their decimal forms.
const MAX_BINARY_DIGITS: usize = 32;

pub const MEX_RULE: &str = "The Grundy value of a position is the mex of the values that its moves \
    lead to: the least of 0, 1, 2, ... that is not among them. So the value is 0 exactly when the \
    player to move loses.";

/// The strategy for misère play in a game that ends as Nim does, and its proof.
pub fn explain_tame(text: &mut Text) {
    text.say(
        "In misère play the winner always leaves a safe position. With no value above 1, that is \
         one with an odd number of ones. Otherwise it is one whose values have the xor 0, as in \
         normal play. The safe positions are the lost ones, for three reasons.",
    );
    text.say("1. A position without a move is won, and it is not safe, since it has no ones.");
    text.say(
        "2. No move joins two safe positions. A move changes one value, and so the xor. With no \
         value above 1, it makes the number of ones even, or gives a lone value above 1, whose \
         highest bit nothing cancels. With the xor 0 there are at least two values above 1, so one \
         stays, and the xor is no longer 0.",
    );
    text.say(
        "3. From any other position a move reaches a safe one. With no value above 1, turn a 1 \
         into 0, or a 0 into 1. With one such value, turn it into 0 or 1, whichever leaves an odd \
         number of ones. With several, make the xor 0, and one of them stays.",
    );
}

/// A row of a table of values: a position, what its moves leave, their values, and the mex.
pub fn mex_row(position: impl ToString, options: &[(String, Nimber)]) -> Vec<String> {
    let values = options.iter().map(|&(_, value)| value);
    let left = listed(options.iter().map(|(left, _)| left));
    cells![position, left, runs(values.clone().map(|value| value.0)), Nimber::mex(values)]
}

pub fn mex_table(text: &mut Text, position: &str, rows: impl IntoIterator<Item = Vec<String>>) {
    text.table(cells![position, "a move leaves", "with the values", "mex"], rows);
}

/// Independent games side by side, of which a move changes one.
pub struct Sum<'a> {
    /// What a term is called, such as `pile`.
    pub noun: &'a str,
    pub values: Vec<Nimber>,
    /// Names the term at an index, such as `pile 2 (size 5)`.
    pub label: &'a dyn Fn(usize) -> String,
}

impl Sum<'_> {
    pub fn total(&self) -> Nimber {
        self.values.iter().copied().sum()
    }

    /// `winning` is the term that the winning move changes, and that move in words.
    pub fn explain(&self, text: &mut Text, winning: Option<(usize, String)>) {
        let (noun, total) = (self.noun, self.total());
        if let [value] = self.values[..] {
            let label = (self.label)(0);
            return text.say(match winning {
                Some((_, words)) => format!(
                    "Here {label} has the value {value}. That is not 0, so the player to move \
                     wins, by a move to the value 0: {words}. From 0 the opponent can only move \
                     to another value, and the winner returns to 0 every time."
                ),
                None => format!(
                    "Here {label} has the value 0, so the player to move loses. Any move leads to \
                     another value, and the opponent returns to 0 every time."
                ),
            });
        }
        text.say(format!(
            "A move changes just one {noun}, so the value of the whole is the xor of their values \
             (the Sprague-Grundy theorem). To xor, write them in binary: a column gives 1 if it \
             holds an odd number of ones."
        ));
        self.tabulate(text, winning.as_ref().map(|&(index, _)| index));
        text.say(match winning {
            Some((index, words)) => {
                let (label, value) = ((self.label)(index), self.values[index]);
                format!(
                    "The xor is {total}, not 0, so the player to move wins, by making it 0 now and \
                     after every reply. That is always possible: some {noun} has a 1 in the xor's \
                     highest column, so it needs a lower value, and every lower value is one move \
                     away. Here the value of {label} goes from {value} to {value} xor {total} = \
                     {}: {words}.",
                    value + total
                )
            }
            None => format!(
                "The xor is 0, so the player to move loses. Any move changes the value of one \
                 {noun}, and so the xor. The opponent then makes it 0 again, and so has the last \
                 move."
            ),
        });
    }

    /// The binary table. Of many terms it shows the first few, and the one at `wanted`.
    pub fn tabulate(&self, text: &mut Text, wanted: Option<usize>) {
        let count = self.values.len();
        let shown = (0..count.min(MAX_TERMS)).chain(wanted.filter(|&index| index >= MAX_TERMS));
        let mut rows: Vec<_> =
            shown.map(|index| ((self.label)(index), self.values[index])).collect();
        if rows.len() < count {
            let rest = self.total() + rows.iter().map(|&(_, value)| value).sum();
            rows.push((format!("xor of {} more", count - rows.len()), rest));
        }
        rows.push(("xor".into(), self.total()));
        let digits = binary_digits(rows.iter().map(|(_, value)| value.0));
        let mut heading = cells!["", "value", "binary"];
        heading.truncate(if digits > MAX_BINARY_DIGITS { 2 } else { 3 });
        let row = |(label, Nimber(value)): (String, Nimber)| {
            cells![label, value, format!("{value:0digits$b}")]
        };
        text.table(heading, rows.into_iter().map(row));
    }

    /// The misère rule of a game that ends as Nim does. `winning` is the move in words.
    pub fn explain_misere(&self, text: &mut Text, winning: Option<String>) {
        let (noun, total) = (self.noun, self.total());
        explain_tame(text);
        self.tabulate(text, None);
        let large = self.values.iter().filter(|value| value.0 > 1).count();
        let lone = format!(
            "Just one {noun} has a value above 1. The player to move wins, by turning it into 0 or \
             1 so that the number of ones is odd"
        );
        let reason = match (large, total == Nimber::ZERO) {
            (0, true) => {
                "No value is above 1 and the number of ones is even, so the player to move wins, by \
                 making it odd"
            }
            (0, _) => {
                "No value is above 1 and the number of ones is odd, so the player to move loses"
            }
            (1, _) => &lone,
            (_, true) => "Several values are above 1 and the xor is 0, so the player to move loses",
            _ => {
                "Several values are above 1 and the xor is not 0, so the player to move wins, \
                 by making it 0"
            }
        };
        text.say(winning.map_or(format!("{reason}."), |words| format!("{reason}: {words}.")));
        text.say(format!(
            "The table has the values of normal play. The position's own Grundy value is a misère \
             value, {}: their xor, with the lowest bit flipped if none is above 1. This number obeys \
             the mex rule, with 1 for a position without a move. No move keeps it: a move changes \
             the xor, and if just one of the two positions is flipped, the other has a lone value \
             above 1, and so an xor above 1. And a move reaches each lower number as in Nim, except \
             that the last value above 1 becomes whichever of 0 and 1 is needed.",
            Nimber::tame(&self.values)
        ));
    }
}

/// How many binary digits the largest of `numbers` has.
pub fn binary_digits(numbers: impl Iterator<Item = u64>) -> usize {
    numbers.fold(1, u64::max).ilog2() as usize + 1
}
