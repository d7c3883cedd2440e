//! Numbers, names and moves as people type them.
//!
//! ```
//! use chomp_games::lesson::notation::{number, numbers};
//!
//! assert_eq!(number("2.5e3")?, 2500);
//! assert_eq!(numbers("(2, 10^3)")?, [2, 1000]);
//! # Ok::<(), chomp_games::Error>(())
//! ```

use std::fmt;
use std::ops::RangeInclusive;

use crate::error::{ensure, invalid};
use crate::{MAX_NUMBER, Result};

/// A part of a move: a number, or the name of a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize), serde(untagged))]
pub enum Word<'a> {
    /// A number, as players count.
    Number(u64),
    /// A name.
    Text(&'a str),
}

impl fmt::Display for Word<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// What a line can ask for, other than a move.
#[derive(PartialEq, Eq)]
pub(crate) enum Request {
    Hint,
    Why,
    Undo,
    Help,
    Quit,
}

impl Request {
    pub fn read(line: &str) -> Option<Self> {
        Some(match line.to_lowercase().as_str() {
            "hint" | "подсказка" | "подскажи" => Self::Hint,
            "why" | "почему" => Self::Why,
            "undo" | "отмена" | "отменить" | "назад" => Self::Undo,
            "help" | "?" | "помощь" | "справка" => Self::Help,
            "quit" | "exit" | "выход" | "выйти" => Self::Quit,
            _ => return None,
        })
    }
}

/// Words as they are typed. A name stands in double quotes, unless it is plain and no command.
pub fn line<'a>(words: impl IntoIterator<Item = Word<'a>>) -> String {
    let typed = |word| match word {
        Word::Text(name) if name.contains([' ', ',', '"']) || Request::read(name).is_some() => {
            format!("\"{}\"", name.replace('"', "\"\""))
        }
        _ => word.to_string(),
    };
    words.into_iter().map(typed).collect::<Vec<_>>().join(" ")
}

/// Numbers as the words of a move.
pub fn words(numbers: impl IntoIterator<Item = u64>) -> Vec<Word<'static>> {
    numbers.into_iter().map(Word::Number).collect()
}

/// The numbers of a typed move. Commas, pluses and brackets count as spaces, so `(2, 3)` is `2 3`.
///
/// # Errors
/// As [`number`], for any of them.
pub fn numbers(typed: &str) -> Result<Vec<u64>> {
    let words = typed.split(|letter: char| letter.is_whitespace() || ",+()[]".contains(letter));
    let parse = |word: &str| {
        ensure!(word.contains(char::is_numeric), "cannot read {word:?} as a number or a command");
        number(word).map_err(|cause| invalid!("cannot read {word:?}: {cause}"))
    };
    words.filter(|word| !word.is_empty()).map(parse).collect()
}

/// A move of exactly `N` numbers, which `meaning` names.
pub(crate) fn exactly<const N: usize>(typed: &str, meaning: &str) -> Result<[u64; N]> {
    numbers(typed)?.try_into().map_err(|_| invalid!("a move is typed as {meaning}"))
}

/// The index of a place that players count from 1. A 0 stays outside every range of indices.
pub(crate) fn index(place: u64) -> u64 {
    place.wrapping_sub(1)
}

/// Refuses an `index` that is not below `count`, in the numbers that players use.
pub(crate) fn check_index(what: &str, index: u64, count: u64) -> Result<()> {
    crate::error::check_range(what, index.wrapping_add(1), 1..=count)
}

/// Reads a number from 0 to 10^18.
///
/// # Errors
/// As [`number_within`].
pub fn number(word: &str) -> Result<u64> {
    Ok(number_within(word, &(0..=MAX_NUMBER as i64))? as u64)
}

/// Reads `1000`, `1_000`, `1e3`, `2.5e3` or `10^3`, exactly, and with any sign.
///
/// # Errors
/// If `word` is no whole number within `range`.
pub fn number_within(word: &str, range: &RangeInclusive<i64>) -> Result<i64> {
    let number = whole_number(word).filter(|number| range.contains(number));
    number.ok_or_else(|| {
        invalid!("expected a whole number from {} to {}", range.start(), range.end())
    })
}

pub(crate) fn whole_number(word: &str) -> Option<i64> {
    let sign = if word.starts_with('-') { -1 } else { 1 };
    let word = word.strip_prefix(['-', '+']).unwrap_or(word);
    let exponent = |text: &str| digits(text.strip_prefix('+').unwrap_or(text));
    let power = |base: i64, exponent: i64| base.checked_pow(exponent.try_into().ok()?);
    let magnitude = if let Some((base, raised)) = word.split_once('^') {
        power(digits(base)?, exponent(raised)?)?
    } else if let Some((mantissa, raised)) = word.split_once(['e', 'E']) {
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        // Each side of the point is checked alone, and one may be empty.
        let mut sides = [whole, fraction].into_iter().filter(|side| !side.is_empty()).peekable();
        (sides.peek().is_some() && sides.all(is_grouped)).then_some(())?;
        let fraction = fraction.replace('_', "");
        let fraction = fraction.trim_end_matches('0');
        let shift = exponent(raised)? - fraction.len() as i64;
        digits(&format!("0{whole}{fraction}"))?.checked_mul(power(10, shift)?)?
    } else {
        digits(word)?
    };
    Some(sign * magnitude)
}

/// Whether `text` is groups of digits between underscores.
fn is_grouped(text: &str) -> bool {
    text.split('_').all(|group| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit()))
}

fn digits(text: &str) -> Option<i64> {
    is_grouped(text).then(|| text.replace('_', "").parse().ok())?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_exact_in_every_spelling() {
        for word in ["1e18", "1E+18", "10^18", "1_000^6", "0.001e21", "+1_000_000_000_000_000_000"]
        {
            assert_eq!(number(word).unwrap(), MAX_NUMBER, "{word}");
        }
        for (word, value) in [
            ("9.99999999999999999e17", MAX_NUMBER as i64 - 1),
            ("2.50e1", 25),
            ("-10^2", -100),
            ("-1e9", -1_000_000_000),
            ("007", 7),
            (".5e2", 50),
        ] {
            assert_eq!(whole_number(word), Some(value), "{word}");
        }
    }

    #[test]
    fn what_is_not_whole_or_not_in_range_is_refused() {
        let words = "1e19 10^19 2^64 2^4294967296 1e-1 1.25e1 1.5 1,000 _1 1_ 1__0 e5 1e ^2 2^3^2 \
                     .+5e2 +.+5e2 ++5 -+0 1_.5e2 1._5e2 .e2 1e++2 --1 -1 1e99999999999999999999 0x10 ";
        for word in words.split(' ') {
            assert!(number(word).is_err(), "{word}");
        }
    }
}
