use std::fmt;
use std::iter::Sum;
use std::ops::Add;

/// A Grundy value: the size of the Nim pile that a position plays like.
///
/// Adding nimbers gives the value of two games played side by side, which is their xor.
///
/// ```
/// use chomp_games::Nimber;
///
/// assert_eq!(Nimber(5) + Nimber(3), Nimber(6));
/// assert_eq!(Nimber::mex([0, 1, 3].map(Nimber)), Nimber(2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nimber(pub u64);

impl Nimber {
    /// The value of exactly those positions that the player to move loses.
    pub const ZERO: Self = Self(0);

    /// The least nimber that is not among `values`.
    pub fn mex(values: impl IntoIterator<Item = Self>) -> Self {
        let values: Vec<Self> = values.into_iter().collect();
        let mut seen = vec![false; values.len()];
        for Self(value) in values {
            if value < seen.len() as u64 {
                seen[value as usize] = true;
            }
        }
        Self(seen.iter().take_while(|&&seen| seen).count() as u64)
    }

    /// The misère value of a sum of games that end as Nim does, from their normal `values`.
    pub(crate) fn tame(values: &[Self]) -> Self {
        let only_zeros_and_ones = values.iter().all(|value| value.0 <= 1);
        values.iter().copied().sum::<Self>() + Self(only_zeros_and_ones.into())
    }
}

impl Add for Nimber {
    type Output = Self;

    #[expect(clippy::suspicious_arithmetic_impl, reason = "nimbers add without carries")]
    fn add(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl Sum for Nimber {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
