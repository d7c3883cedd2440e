//! Any octal or subtraction game.
//!
//! - **Rule.** A move takes stones from one pile, and may split the rest, as its [`Rules`] say.
//! - **Result.** The values are computed, until a theorem proves that they repeat.
//! - **Reason and cost.** See [`heaps`](crate::heaps).
//!
//! ```
//! use chomp_games::games::octal::Computed;
//! use chomp_games::heaps::HeapGame;
//! use chomp_games::piles::PileGame;
//!
//! let game = Computed::subtraction(HeapGame::subtraction(&[1, 3, 4], |_| {})?);
//! assert_eq!(game.summary(5), "4, 2, 1");
//! # Ok::<(), chomp_games::Error>(())
//! ```

use crate::heaps::{HeapGame, Period, Rules};
use crate::lesson::Text;
use crate::lesson::text::{listed, series};
use crate::piles::{Moves, PileGame};
use crate::{Nimber, Result};

/// So many digits of a code are put in words.
const MAX_WORDED: usize = 8;

const GUY_AND_SMITH: &str = "Once a period has held for long enough, it holds for ever (the \
    theorem of Guy and Smith): the largest part that a move leaves is then itself periodic, and \
    adding a period to it changes no value.";

/// A game on piles whose values are computed from its rules.
#[derive(Clone, Debug)]
pub struct Computed {
    values: HeapGame,
    rule: String,
    /// Why a period that was found holds for ever.
    proof: String,
}

impl Computed {
    /// A game with its `rule` in words, which complete "A move ...".
    pub fn new(values: HeapGame, rule: impl Into<String>) -> Self {
        Self { values, rule: rule.into(), proof: GUY_AND_SMITH.into() }
    }

    /// A game that is told by the digits of its code.
    pub fn octal(values: HeapGame) -> Self {
        let rule = in_words(values.rules());
        Self::new(values, rule)
    }

    /// A game that is told by the amounts that a move may take.
    pub fn subtraction(values: HeapGame) -> Self {
        let amounts = listed(values.rules().takes());
        let most = values.rules().takes().last().unwrap_or(0);
        let proof = format!(
            "A value depends only on the {most} before it, so once that many in a row have \
             repeated, all later ones do."
        );
        Self { values, rule: format!("takes one of these amounts from one pile: {amounts}"), proof }
    }
}

impl PileGame for Computed {
    fn rule(&self) -> String {
        self.rule.clone()
    }

    fn options(&self, pile: u64) -> Moves {
        Box::new(self.values.rules().options(pile))
    }

    fn value(&self, pile: u64) -> Result<Nimber> {
        self.values.grundy(pile)
    }

    fn reason(&self, text: &mut Text, sizes: &[u64]) {
        let Some(Period { start, length }) = self.values.period() else {
            return text
                .say("No period is proved, so each larger pile is worked out in the same way.");
        };
        text.say(format!(
            "Going on in this way, the values repeat with period {length} from the size {start} \
             on. {}",
            self.proof
        ));
        let line = |&size: &u64| {
            let periods = size.checked_sub(start + length)? / length + 1;
            let like = size - periods * length;
            let value = self.value(like).ok()?;
            Some(format!(
                "{size} = {like} + {periods}·{length}, so its value is that of {like}: {value}"
            ))
        };
        let lines: Vec<_> = sizes.iter().filter_map(line).collect();
        if !lines.is_empty() {
            text.show(lines);
        }
    }

    fn reach(&self, pile: u64, target: Nimber) -> Option<Vec<u64>> {
        self.values.reach(pile, target)
    }

    fn allows(&self, pile: u64, parts: &[u64]) -> bool {
        self.values.rules().allows(pile, parts)
    }
}

fn in_words(rules: &Rules) -> String {
    let digit = |take| {
        let unequal = if rules.wants_unequal(take) { " unequal" } else { "" };
        let left = [
            "nothing".into(),
            "one pile".into(),
            format!("two{unequal} piles"),
            format!("three{unequal} piles"),
        ];
        let allowed =
            left.into_iter().enumerate().filter(|&(count, _)| rules.may_leave(take, count));
        format!("take {take} and leave {}", series(allowed.map(|(_, words)| words), "or"))
    };
    let mut digits: Vec<_> = rules.takes().take(MAX_WORDED).map(digit).collect();
    digits.extend(rules.takes().nth(MAX_WORDED).map(|_| "and so on, by the code".into()));
    match digits[..] {
        [] => "is never possible under this code".into(),
        _ => format!("does one of these to one pile: {}", digits.join("; ")),
    }
}
