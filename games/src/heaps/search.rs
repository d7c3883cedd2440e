//! How far the values of a game are computed.

use super::Rules;
use crate::Result;
use crate::error::too_large;

/// A step is about the work of looking at one move, and a second has about 10^9 of them.
const PERIOD_STEPS: u64 = 1_000_000_000;
const HEAP_STEPS: u64 = 5_000_000_000;
/// These two keep the memory of a default search small.
const PERIOD_HEAPS: usize = 10_000_000;
const MAX_HEAP: usize = 100_000_000;
/// Every code that leaves at most two heaps gets this far, whatever it costs.
const OCTAL_HEAPS: usize = 100_000;

/// How far to compute the values of a game. A proved period ends every search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Search {
    /// A few seconds' work to reach this heap, and then what is left of one second's to find a
    /// period. Work is counted in steps, so every machine gets equally far.
    ForHeap(u64),
    /// As long as it takes.
    UpTo {
        /// The last heap to compute.
        heap: u64,
        /// The most bytes to use.
        memory: u64,
    },
}

/// A search, as the steps that it may have spent at each number of values.
pub(super) struct Plan {
    /// Pairs of a count of values, and the steps that may be spent to have that many.
    goals: Vec<(usize, u64)>,
    pub memory: u64,
}

impl Plan {
    pub fn new(search: Search, rules: &Rules) -> Result<Self> {
        let count = |heap: u64| usize::try_from(heap).map_or(usize::MAX, |h| h.saturating_add(1));
        match search {
            Search::UpTo { heap, memory } => {
                Ok(Self { goals: vec![(count(heap), u64::MAX)], memory })
            }
            Search::ForHeap(heap) => {
                let mut goals = vec![(count(heap).min(MAX_HEAP + 1), HEAP_STEPS)];
                if rules.has_period_theorem() {
                    goals.push((PERIOD_HEAPS + 1, PERIOD_STEPS));
                    goals.push((assured_heaps(rules) + 1, u64::MAX));
                } else if heap > MAX_HEAP as u64 {
                    return Err(too_large!(
                        "a heap of {heap} is too large: no theorem proves a period for these \
                         rules, and the default search ends by {MAX_HEAP}"
                    ));
                }
                Ok(Self { goals, memory: u64::MAX })
            }
        }
    }

    /// The most values that the search computes.
    pub fn most_values(&self) -> usize {
        self.goals.iter().map(|&(count, _)| count).max().unwrap_or(0)
    }

    /// The most generous goal that neither `count` values nor `steps` have passed.
    pub fn goal(&self, count: usize, steps: u64) -> Option<(usize, u64)> {
        let open = self.goals.iter().filter(|&&(values, limit)| count < values && steps < limit);
        open.copied().max_by_key(|&(_, limit)| limit)
    }

    /// How much of the search is behind, from 0 to 1. It ends when every goal is met or spent.
    pub fn share_done(&self, count: usize, steps: u64) -> f64 {
        let share = |&(values, limit): &(usize, u64)| {
            (count as f64 / values as f64).max(steps as f64 / limit as f64)
        };
        self.goals.iter().map(share).fold(1.0, f64::min)
    }
}

fn assured_heaps(rules: &Rules) -> usize {
    match rules.most_parts() {
        1 => PERIOD_HEAPS.min(PERIOD_STEPS as usize / rules.once.len().max(1)),
        2 => OCTAL_HEAPS,
        _ => 0,
    }
}
