//! Sets of numbered seats or points, of any size.

use std::fmt;
use std::ops::Range;

use crate::lesson::text::listed;

/// Ascending ranges, none of them empty.
#[derive(Clone, Debug)]
pub struct Places(Vec<Range<u64>>);

impl Places {
    /// The places below `count`.
    pub fn first(count: u64) -> Self {
        Self(Vec::from_iter((count > 0).then_some(0..count)))
    }

    pub fn count(&self) -> u64 {
        self.0.iter().map(|range| range.end - range.start).sum()
    }

    pub fn contains(&self, place: u64) -> bool {
        self.0.iter().any(|range| range.contains(&place))
    }

    /// The place that has `index` others before it.
    pub fn nth(&self, mut index: u64) -> u64 {
        for range in &self.0 {
            match index.checked_sub(range.end - range.start) {
                Some(rest) => index = rest,
                None => return range.start + index,
            }
        }
        unreachable!("a solver's move lies within its pile")
    }

    /// Those that lie in any of `bounds`, which ascend.
    pub fn within(&self, bounds: &[Range<u64>]) -> Self {
        let clip = |bound: &Range<u64>| {
            let Range { start, end } = *bound;
            self.0.iter().map(move |range| range.start.max(start)..range.end.min(end))
        };
        Self(bounds.iter().flat_map(clip).filter(|range| !range.is_empty()).collect())
    }
}

impl fmt::Display for Places {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = |range: &Range<u64>| match (range.start + 1, range.end) {
            (first, last) if first == last => last.to_string(),
            (first, last) => format!("{first} to {last}"),
        };
        listed(self.0.iter().map(words)).fmt(f)
    }
}
