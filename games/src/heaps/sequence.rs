//! A sequence of Grundy values, computed until its period is proved.

use crate::progress::Meter;
use crate::{Nimber, Progress};

/// A value, and its entry in the search for repetitions.
const BYTES_PER_VALUE: u64 = 8;

/// A proved repetition: heaps `n` and `n + length` have the same value for all `n ≥ start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Period {
    /// The preperiod.
    pub start: u64,
    /// The period.
    pub length: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Sequence {
    values: Vec<u32>,
    period: Option<Period>,
}

impl Sequence {
    /// Computes each value from the earlier ones with `next`, up to the heap `limit` or until a
    /// period has held for as many values as `proof_length` asks of it.
    pub fn compute(
        limit: usize,
        mut next: impl FnMut(&[u32]) -> u32,
        proof_length: impl Fn(Period) -> u64,
        progress: impl FnMut(Progress),
    ) -> Self {
        let mut meter = Meter::start(limit as u64, BYTES_PER_VALUE * limit as u64, progress);
        let mut period = None;
        let mut values = Vec::new();
        while period.is_none() && values.len() < limit {
            // Doubling keeps all the searches together as cheap as two of the last.
            for _ in values.len()..(2 * values.len()).clamp(1, limit) {
                meter.reach(values.len() as u64);
                values.push(next(&values));
            }
            let count = values.len() as u64;
            period = repetitions(&values).find(|&period| proof_length(period) <= count);
        }
        // The heap `limit` itself is answered too, but proves nothing.
        values.push(next(&values));
        meter.finish();
        Self { values, period }
    }

    pub fn period(&self) -> Option<Period> {
        self.period
    }

    pub fn last_computed(&self) -> u64 {
        self.values.len() as u64 - 1
    }

    /// Panics if `heap` was not computed and there is no period.
    pub fn get(&self, heap: u64) -> Nimber {
        let index = match self.period {
            Some(Period { start, length }) if heap > start => start + (heap - start) % length,
            _ => heap,
        };
        Nimber(self.values[index as usize].into())
    }
}

/// For each length in turn, the earliest start from which `values` repeats to its end. This is
/// the Z-algorithm on the reversed sequence, and takes linear time in all.
fn repetitions(values: &[u32]) -> impl Iterator<Item = Period> {
    let count = values.len();
    let from_end = move |index: usize| values[count - 1 - index];
    let mut matches = vec![0_u32; count];
    let mut furthest = 0..0;
    (1..count).map(move |shift| {
        let mut matched = if furthest.contains(&shift) {
            (furthest.end - shift).min(matches[shift - furthest.start] as usize)
        } else {
            0
        };
        while shift + matched < count && from_end(matched) == from_end(shift + matched) {
            matched += 1;
        }
        matches[shift] = matched as u32;
        if shift + matched > furthest.end {
            furthest = shift..shift + matched;
        }
        Period { start: (count - shift - matched) as u64, length: shift as u64 }
    })
}
