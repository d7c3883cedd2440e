//! What a command line asks about: a position or a sum, perhaps with a range in it.

use std::ops::RangeInclusive;

use super::part::Part;

use crate::Result;
use crate::error::{invalid, too_large};
use crate::lesson::notation::whole_number;

const MAX_RANGE: i128 = 1_000_001;

/// Words such as `7 1..69` or `5 + 4`, in the form that the explorer takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// A Python list with the parts of each position in the sum, and `...` for the range.
    pub terms: String,
    /// The numbers of the range, if there is one.
    pub range: Option<RangeInclusive<i64>>,
}

impl Question {
    /// Each word is one part, or a `+` between two positions.
    ///
    /// ```
    /// use chomp_games::custom::Question;
    ///
    /// let question = Question::read(&["7", "1..69", "+", "xox"])?;
    /// assert_eq!(question.terms, "[[7, ...], ['xox']]");
    /// assert_eq!(question.range, Some(1..=69));
    /// # Ok::<(), chomp_games::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a position is missing, or there is more than one range, or an empty or huge one.
    pub fn read(words: &[impl AsRef<str>]) -> Result<Self> {
        let mut range = None;
        let mut literal = |word: &str| match read_range(word)? {
            None => Ok(Part::from_argument(word).literal()),
            Some(_) if range.is_some() => Err(invalid!("only one part may be a range")),
            found => {
                range = found;
                Ok("...".into())
            }
        };
        let mut terms = Vec::new();
        for term in split_sum(words.iter().map(AsRef::as_ref), |word| *word == "+")? {
            let parts = term.into_iter().map(&mut literal).collect::<Result<Vec<_>>>()?;
            terms.push(format!("[{}]", parts.join(", ")));
        }
        Ok(Self { terms: format!("[{}]", terms.join(", ")), range })
    }
}

/// The words of each position. Where a position must start, `+` is a string and no sign.
pub(super) fn split_sum<W>(
    words: impl IntoIterator<Item = W>,
    is_plus: impl Fn(&W) -> bool,
) -> Result<Vec<Vec<W>>> {
    let (mut terms, mut term) = (Vec::new(), Vec::new());
    for word in words {
        if is_plus(&word) && !term.is_empty() {
            terms.push(std::mem::take(&mut term));
        } else {
            term.push(word);
        }
    }
    if term.is_empty() {
        let place = if terms.is_empty() { "" } else { " after the last +" };
        return Err(invalid!("a position is missing{place}"));
    }
    terms.push(term);
    Ok(terms)
}

fn read_range(word: &str) -> Result<Option<RangeInclusive<i64>>> {
    let ends = word.split_once("..").map(|(first, last)| (whole_number(first), whole_number(last)));
    let Some((Some(first), Some(last))) = ends else { return Ok(None) };
    match i128::from(last) - i128::from(first) + 1 {
        ..=0 => Err(invalid!("the range {word} is empty; write {last}..{first}")),
        1..=MAX_RANGE => Ok(Some(first..=last)),
        _ => Err(too_large!("the ends of a range may be 10^6 apart, unlike {word}")),
    }
}
