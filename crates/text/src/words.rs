//! The one way in which our Rust says a thing in both languages.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

/// A text in English and in Russian. It prints as the English one, which is the terminal's, and
/// reaches a page as `{en, ru}`. Both are plain text, in which backquotes mark code.
///
/// ```
/// use chomp_text::{Words, russian_form, words};
///
/// const LOST: Words = Words::fixed("Lost", "Проиграно");
///
/// let count = 22;
/// let games = russian_form(count, ["партия", "партии", "партий"]);
/// let total = words!("{count} games", "{count} {games}");
/// assert_eq!(format!("{LOST}: {total}"), "Lost: 22 games");
/// assert_eq!(total.ru, "22 партии");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Words {
    /// The English text.
    pub en: Cow<'static, str>,
    /// The Russian text.
    pub ru: Cow<'static, str>,
}

impl Words {
    /// Words for a constant or a table.
    pub const fn fixed(en: &'static str, ru: &'static str) -> Self {
        Self { en: Cow::Borrowed(en), ru: Cow::Borrowed(ru) }
    }

    /// Words from anything that prints, such as an error beside its translation.
    pub fn new(en: impl ToString, ru: impl ToString) -> Self {
        Self { en: en.to_string().into(), ru: ru.to_string().into() }
    }
}

impl fmt::Display for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.en)
    }
}

/// [`Words`] from two format strings, which name the variables that they show.
#[macro_export]
macro_rules! words {
    ($en:literal, $ru:literal $(,)?) => {
        $crate::Words::new(format_args!($en), format_args!($ru))
    };
}

/// The form that a Russian word takes after `number`, from its forms after 1, 2 and 5.
pub fn russian_form(number: u64, [one, few, many]: [&str; 3]) -> &str {
    match (number % 100, number % 10) {
        (11..=14, _) => many,
        (_, 1) => one,
        (_, 2..=4) => few,
        _ => many,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_russian_word_agrees_with_its_number() {
        let forms = ["ход", "хода", "ходов"];
        for (form, numbers) in forms.iter().zip([[1, 21, 101], [2, 34, 1003], [0, 11, 112]]) {
            assert_eq!(numbers.map(|number| russian_form(number, forms)), [*form; 3]);
        }
    }
}
