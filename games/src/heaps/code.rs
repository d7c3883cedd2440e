//! Reads an octal code.

use super::rules::{Rule, Rules};
use crate::Result;
use crate::error::invalid;

const MAX_DIGITS: usize = 100;

impl Rules {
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
}

fn parse(code: &str) -> std::result::Result<Rules, String> {
    let (whole, fraction) = match code.split_once('.') {
        Some(sides) => sides,
        None if matches!(code.trim_end_matches('!'), "4" | "8" | "C" | "c") => (code, "0"),
        None => return Err("it has no point".into()),
    };
    let (once, repeated) = match fraction.split_once('[') {
        None => (fraction, ""),
        Some((once, rest)) => {
            let repeated = rest.strip_suffix(']').filter(|repeated| !repeated.is_empty());
            (once, repeated.ok_or("brackets must hold digits and end the code, as in 0.[3]")?)
        }
    };
    let whole = digits(whole, 0)?;
    if whole.len() > 1 || whole.iter().any(|rule| rule.may_leave(0) || rule.may_leave(1)) {
        return Err("only 0, 4, 8 or C may stand before the point".into());
    }
    let once = digits(once, 1)?;
    let repeated = digits(repeated, 1 + once.len())?;
    match once.len() + repeated.len() {
        0 => Err("digits must follow the point".into()),
        1..=MAX_DIGITS => Ok(Rules::new([whole, once].concat(), repeated)),
        _ => Err(format!("at most {MAX_DIGITS} digits may follow the point")),
    }
}

/// A rule for each digit of `text`, the first of which takes `first_take` stones.
fn digits(text: &str, first_take: usize) -> std::result::Result<Vec<Rule>, String> {
    let mut rules = Vec::new();
    let mut symbols = text.chars().peekable();
    while let Some(symbol) = symbols.next() {
        let digit = symbol.to_digit(16).ok_or_else(|| {
            format!("it has {symbol:?} where digits from 0 to 7, or on to F, may stand")
        })?;
        let unequal = symbols.next_if_eq(&'!').is_some();
        rules.push(Rule::new(first_take + rules.len(), digit as u8, unequal));
    }
    Ok(rules)
}
