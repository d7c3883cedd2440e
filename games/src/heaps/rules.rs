//! The moves of an octal or subtraction game, and the code that spells them.

use std::sync::Arc;

use crate::Result;
use crate::error::{bail, check_range, ensure, invalid};

const MAX_AMOUNT: u64 = 1_000_000;
const MAX_DIGITS: usize = 100;

/// Permission to take a number of stones from a heap: one digit of a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rule {
    pub take: usize,
    /// Bit `k` is set if the move may leave `k` heaps.
    digit: u8,
    /// The heaps that are left must all differ.
    pub unequal: bool,
}

/// What a move leaves: up to three heaps, ascending, after a zero for each that is missing.
pub(super) type Parts = [u64; 3];

impl Rule {
    fn new(take: usize, digit: u8, unequal: bool) -> Self {
        Self { take, digit, unequal: unequal && digit >= 4 }
    }

    pub fn may_leave(self, heaps: usize) -> bool {
        heaps < 4 && self.digit >> heaps & 1 == 1
    }

    /// The ways to leave `rest` stones, in which no part but the largest exceeds `small`.
    fn splits(self, rest: u64, small: u64) -> impl Iterator<Item = Parts> {
        let gap = u64::from(self.unequal);
        let with_smallest = move |first: u64| {
            let least = if first == 0 { 1 } else { first + gap };
            let most = ((rest - first).saturating_sub(gap) / 2).min(small);
            (least..=most).map(move |second| [first, second, rest - first - second])
        };
        let one = (self.may_leave(1) && rest > 0).then_some([0, 0, rest]);
        let first = u64::from(!self.may_leave(2));
        let last = if self.may_leave(3) { small.min(rest / 3) } else { 0 };
        one.into_iter().chain((first..=last).flat_map(with_smallest))
    }
}

/// The rules of an octal or subtraction game. They are cheap to clone.
///
/// ```
/// use chomp_games::heaps::Rules;
///
/// let grundys_game = Rules::octal("4!.0")?;
/// assert_eq!(grundys_game.options(6).collect::<Vec<_>>(), [[1, 5], [2, 4]]);
/// assert!(!grundys_game.allows(6, &[3, 3]));
/// # Ok::<(), chomp_games::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    /// The rules with a digit above 0, by ascending take.
    pub(super) once: Arc<[Rule]>,
    /// The first round of the digits that repeat, zeros included. It follows all of `once`.
    pub(super) repeated: Arc<[Rule]>,
}

impl Rules {
    fn new(mut once: Vec<Rule>, mut repeated: Vec<Rule>) -> Self {
        once.retain(|rule| rule.digit != 0);
        if repeated.iter().all(|rule| rule.digit == 0) {
            repeated.clear();
        }
        Self { once: once.into(), repeated: repeated.into() }
    }

    /// The rules with this code, such as `0.77` for Kayles, in the notation of CGSuite.
    ///
    /// The `k`-th digit after the point says what may be left after taking `k` stones from a
    /// heap. It is the sum of 1 for nothing, 2 for one heap, 4 for two heaps and 8 for three,
    /// written from `0` to `F`. The digit before the point is for splits that take nothing.
    /// A `!` after a digit wants the heaps that are left to differ, so `4!.0` is Grundy's game.
    /// Digits in brackets at the end repeat for ever, so `0.[3]` is Nim. As in published tables,
    /// a lone `4`, `8` or `C` stands for that digit and `.0`.
    ///
    /// # Errors
    /// If the code is malformed, or has over 100 digits after the point.
    pub fn octal(code: &str) -> Result<Self> {
        parse(code).map_err(|cause| invalid!("{code:?} is not an octal code such as 0.77: {cause}"))
    }

    /// The rules in which a move takes one of these amounts from a heap.
    ///
    /// # Errors
    /// Unless there is an amount, and all are from 1 to 10^6.
    pub fn subtraction(amounts: &[u64]) -> Result<Self> {
        ensure!(!amounts.is_empty(), "no amounts are listed");
        amounts.iter().try_for_each(|&amount| check_range("an amount", amount, 1..=MAX_AMOUNT))?;
        let mut rules: Vec<_> =
            amounts.iter().map(|&amount| Rule::new(amount as usize, 3, false)).collect();
        rules.sort_unstable_by_key(|rule| rule.take);
        rules.dedup();
        Ok(Self::new(rules, Vec::new()))
    }

    /// What each move from `heap` leaves: nonempty heaps, ascending. Moves that take less come
    /// first. They are made as they are asked for, so the heap may be huge.
    pub fn options(&self, heap: u64) -> impl Iterator<Item = Vec<u64>> + use<> {
        self.moves(heap, heap).map(nonempty)
    }

    /// Whether a move can turn `heap` into `parts`, which may be in any order and hold zeros.
    pub fn allows(&self, heap: u64, parts: &[u64]) -> bool {
        let mut parts = nonempty(parts.iter().copied());
        parts.sort_unstable();
        let take = parts.iter().try_fold(heap, |left, &part| left.checked_sub(part));
        take.and_then(|take| self.rule(take)).is_some_and(|rule| {
            rule.may_leave(parts.len())
                && !(rule.unequal && parts.windows(2).any(|pair| pair[0] == pair[1]))
        })
    }

    /// The rules with a digit above 0, by ascending take. They never end if digits repeat.
    pub(crate) fn all(&self) -> impl Iterator<Item = Rule> + use<> {
        let rules = self.clone();
        let nth = move |index: usize| match index.checked_sub(rules.once.len()) {
            None => Some(rules.once[index]),
            Some(beyond) => {
                let take = rules.repeated.first()?.take + beyond;
                Some(Rule { take, ..rules.repeated[beyond % rules.repeated.len()] })
            }
        };
        (0..).map_while(nth).filter(|rule| rule.digit != 0)
    }

    /// Whether a theorem can prove a period: no digit repeats, and none wants unequal heaps.
    pub fn has_period_theorem(&self) -> bool {
        self.repeated.is_empty() && !self.once.iter().any(|rule| rule.unequal)
    }

    /// The most heaps that a move leaves, but at least 1.
    pub(crate) fn most_parts(&self) -> usize {
        let digits = self.once.iter().chain(&*self.repeated).fold(2, |all, rule| all | rule.digit);
        digits.ilog2() as usize
    }

    /// The most stones that a move takes, in the first round of any digits that repeat.
    pub(crate) fn most_taken(&self) -> usize {
        self.repeated.last().or(self.once.last()).map_or(0, |rule| rule.take)
    }

    /// The moves from `heap` in which no part but the largest exceeds `small`.
    pub(super) fn moves(&self, heap: u64, small: u64) -> impl Iterator<Item = Parts> + use<> {
        // Digits that repeat, but only ever empty a heap, are not followed up to a huge one.
        let goes_on = self.repeated.iter().any(|rule| rule.digit > 1);
        let end = if goes_on { heap } else { heap.min(self.most_taken() as u64 + 1) };
        self.all()
            .take_while(move |rule| (rule.take as u64) < end)
            .flat_map(move |rule| rule.splits(heap - rule.take as u64, small))
            .chain(self.allows(heap, &[]).then_some([0; 3]))
    }

    fn rule(&self, take: u64) -> Option<Rule> {
        match self.repeated.first().and_then(|first| take.checked_sub(first.take as u64)) {
            Some(beyond) => Some(self.repeated[(beyond % self.repeated.len() as u64) as usize]),
            None => {
                let index = self.once.binary_search_by_key(&take, |rule| rule.take as u64).ok()?;
                Some(self.once[index])
            }
        }
    }
}

fn nonempty(parts: impl IntoIterator<Item = u64>) -> Vec<u64> {
    parts.into_iter().filter(|&part| part > 0).collect()
}

fn parse(code: &str) -> Result<Rules> {
    let (whole, fraction) = match code.split_once('.') {
        Some(sides) => sides,
        None if matches!(code.trim_end_matches('!'), "4" | "8" | "C" | "c") => (code, "0"),
        None => bail!("it has no point"),
    };
    let (once, repeated) = match fraction.split_once('[') {
        None => (fraction, ""),
        Some((once, rest)) => {
            let repeated = rest.strip_suffix(']').filter(|repeated| !repeated.is_empty());
            let fault = || invalid!("brackets must hold digits and end the code, as in 0.[3]");
            (once, repeated.ok_or_else(fault)?)
        }
    };
    let whole = digits(whole, 0)?;
    let only_splits = whole.iter().all(|rule| !rule.may_leave(0) && !rule.may_leave(1));
    ensure!(whole.len() <= 1 && only_splits, "only 0, 4, 8 or C may stand before the point");
    let once = digits(once, 1)?;
    let repeated = digits(repeated, 1 + once.len())?;
    match once.len() + repeated.len() {
        0 => bail!("digits must follow the point"),
        1..=MAX_DIGITS => Ok(Rules::new([whole, once].concat(), repeated)),
        _ => bail!("at most {MAX_DIGITS} digits may follow the point"),
    }
}

/// A rule for each digit of `text`, the first of which takes `first_take` stones.
fn digits(text: &str, first_take: usize) -> Result<Vec<Rule>> {
    let mut rules = Vec::new();
    let mut symbols = text.chars().peekable();
    while let Some(symbol) = symbols.next() {
        let digit = symbol.to_digit(16).ok_or_else(|| {
            invalid!("it has {symbol:?} where digits from 0 to 7, or on to F, may stand")
        })?;
        let unequal = symbols.next_if_eq(&'!').is_some();
        rules.push(Rule::new(first_take + rules.len(), digit as u8, unequal));
    }
    Ok(rules)
}
