//! A move with its weight: what the tables rate and the policy offers.

use crate::Move;

/// A move that the spy may make.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(single_file), derive(Hash))]
#[non_exhaustive]
pub struct Offer {
    /// The move.
    pub bite: Move,
    /// Its probability is this share of the turn's weights. At least 1.
    pub weight: u32,
    /// The estimate behind the weight, in 256ths of a bit.
    #[doc(hidden)]
    pub value: i32,
}
