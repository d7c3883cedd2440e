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

use chomp_text::counted;

use crate::heaps::{HeapGame, Period, Rule, Rules};
use crate::lesson::Text;
use crate::lesson::text::{listed, series};
use crate::piles::{Moves, PileGame};
use crate::{Nimber, Result};

/// So many digits of a code are put in words.
const MAX_WORDED: usize = 8;
/// The values that prove a period are shown if they fit so many lines, of so many characters.
const MAX_LINES: u64 = 20;
const MAX_WIDTH: u64 = 72;

/// A game on piles whose values are computed from its rules.
#[derive(Clone, Debug)]
pub struct Computed {
    values: HeapGame,
    rule: String,
}

impl Computed {
    /// A game with its `rule` in words, which complete "A move ...".
    pub fn new(values: HeapGame, rule: impl Into<String>) -> Self {
        Self { values, rule: rule.into() }
    }

    /// A game that is told by the digits of its code.
    pub fn octal(values: HeapGame) -> Self {
        let rule = in_words(values.rules());
        Self::new(values, rule)
    }

    /// A game that is told by the amounts that a move may take.
    pub fn subtraction(values: HeapGame) -> Self {
        let amounts = listed(values.rules().all().map(|rule| rule.take));
        Self::new(values, format!("takes one of these amounts from one pile: {amounts}"))
    }

    /// Shows the first `count` values, with a period of this `length` to a line.
    fn show_values(&self, text: &mut Text, count: u64, length: u64) {
        let value = |size| self.values.grundy(size).expect("a period answers for every size");
        let shown = 0..count.min(MAX_LINES * MAX_WIDTH);
        let digits = shown.map(value).max().map_or(1, |most| most.to_string().len());
        if count > MAX_LINES * length || length * (digits as u64 + 1) > MAX_WIDTH {
            return text
                .say(format!("The values of the sizes below {count} have been worked out."));
        }
        text.say("Going on in this way gives these values, each line from the size on its left:");
        text.show((0..count).step_by(length as usize).map(|first| {
            let sizes = first..count.min(first + length);
            let values = sizes.map(|size| format!(" {:digits$}", value(size)));
            format!("{first:3}:{}", String::from_iter(values))
        }));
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
        let (taken, parts) = (self.values.rules().most_taken(), self.values.rules().most_parts());
        let (first, large) = (start.max(1), start.max(1) + length);
        let count = parts as u64 * large + taken as u64;
        self.show_values(text, count, length);
        text.say(format!(
            "From the size {start} on they repeat with period {length}, up to the size {}. That is \
             far enough, by the theorem of Guy and Smith. A move uses up at most {taken} and leaves \
             at most {}, and {parts}·{large} + {taken} = {count}. So from a size n of {count} or \
             more, every move leaves a part of at least {large}. By induction that part has the same \
             value with {length} less, which makes a move from n - {length}. Likewise every move \
             from n - {length} leaves a part of at least {first}, which has the same value with \
             {length} more. So the two sizes have moves of the same values, and hence the same mex.",
            count - 1,
            counted(parts as u64, "part")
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
    let digit = |rule: Rule| {
        let unequal = if rule.unequal { " unequal" } else { "" };
        let left = [
            "nothing".into(),
            "one pile".into(),
            format!("two{unequal} piles"),
            format!("three{unequal} piles"),
        ];
        let allowed = (0..4).filter(|&count| rule.may_leave(count)).map(|count| &left[count]);
        format!("take {} and leave {}", rule.take, series(allowed, "or"))
    };
    let mut digits: Vec<_> = rules.all().take(MAX_WORDED).map(digit).collect();
    digits.extend(rules.all().nth(MAX_WORDED).map(|_| "and so on, by the code".into()));
    match digits[..] {
        [] => "is never possible under this code".into(),
        _ => format!("does one of these to one pile: {}", digits.join("; ")),
    }
}
