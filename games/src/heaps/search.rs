//! Computes the values of a game, until they prove a period or the search is over.

use super::Rules;
use super::values::{Value, Values};
use crate::error::too_large;
use crate::progress::Meter;
use crate::{Error, Progress, Result, memory};

/// A step is about the work of looking at one move, and a second has about 10^9 of them.
const PERIOD_STEPS: u64 = 1_000_000_000;
const HEAP_STEPS: u64 = 5_000_000_000;
/// These two keep the memory of a default search small.
const PERIOD_HEAPS: usize = 10_000_000;
const MAX_HEAP: u64 = 100_000_000;
/// Every code that leaves at most two heaps gets this far, whatever it costs.
const OCTAL_HEAPS: usize = 100_000;
/// The work between two looks at the progress, which is too slow to be worked out for each heap.
const STEPS_PER_REPORT: u64 = 100_000;
/// The rules do not tell how long a search takes, so its first report is what says that it is long.
const QUIET_STEPS: u64 = 200_000_000;
/// Any large odd number will do: equal hashes are only a reason to compare.
const HASH_BASE: u64 = 0x9E37_79B9_7F4A_7C15;

/// A proved repetition: heaps `n` and `n + length` have the same value for all `n ≥ start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Period {
    /// The preperiod.
    pub start: u64,
    /// The period.
    pub length: u64,
}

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

impl Search {
    /// Pairs of a count of values, and the steps that may be spent to have that many.
    fn goals(self, rules: &Rules) -> Result<Vec<(usize, u64)>> {
        let count = |heap: u64| usize::try_from(heap).map_or(usize::MAX, |h| h.saturating_add(1));
        let assured_heap = match rules.most_parts() {
            1 => PERIOD_HEAPS.min(PERIOD_STEPS as usize / rules.once.len().max(1)),
            2 => OCTAL_HEAPS,
            _ => 0,
        };
        match self {
            Self::UpTo { heap, .. } => Ok(vec![(count(heap), u64::MAX)]),
            Self::ForHeap(heap) if rules.has_period_theorem() => Ok(vec![
                (count(heap.min(MAX_HEAP)), HEAP_STEPS),
                (PERIOD_HEAPS + 1, PERIOD_STEPS),
                (assured_heap + 1, u64::MAX),
            ]),
            Self::ForHeap(heap @ ..=MAX_HEAP) => Ok(vec![(count(heap), HEAP_STEPS)]),
            Self::ForHeap(heap) => Err(too_large!(
                "a heap of {heap} is too large: no theorem proves a period for these rules, and \
                 the default search ends by {MAX_HEAP}"
            )),
        }
    }

    /// The bytes for `count` values, if the search may use them. Half as many again are for a
    /// method's reversed copy of the first half, or for the narrower values while they are widened.
    fn bytes<V>(self, count: usize) -> Result<u64> {
        let bytes = (count as u64).saturating_mul(3 * size_of::<V>() as u64) / 2;
        if let Self::UpTo { memory, .. } = self {
            let what = format!("a search of the heaps up to {}", count - 1);
            memory::check(what, bytes, memory)?;
        }
        Ok(bytes)
    }
}

/// Is given the values below each heap in turn, and returns its value and the steps that it took.
pub(super) type NextValue<'m, V> = Box<dyn FnMut(&[V]) -> (usize, u64) + 'm>;

/// A way to compute each value from the earlier ones.
pub(super) trait Method {
    /// Prepares for the heaps from `earlier.len()` up to `end`.
    fn stage<V: Value>(&mut self, earlier: &[V], end: usize) -> NextValue<'_, V>;
}

/// The values of the heaps from 0 on, in the narrowest type that holds them, and their period.
pub(super) fn compute(
    rules: &Rules,
    method: impl Method,
    search: Search,
    progress: impl FnMut(Progress),
) -> Result<(Values, Option<Period>)> {
    let goals = search.goals(rules)?;
    let most_values = goals.iter().map(|&(count, _)| count).fold(1, usize::max);
    let meter = Meter::start(most_values as u64 - 1, search.bytes::<u8>(most_values)?, progress);
    let mut run = Run { rules, method, search, goals, meter, steps: 0, period: None };
    let values = run.values()?;
    run.meter.finish();
    Ok((values, run.period))
}

struct Run<'r, M, F> {
    rules: &'r Rules,
    method: M,
    search: Search,
    goals: Vec<(usize, u64)>,
    meter: Meter<F>,
    steps: u64,
    period: Option<Period>,
}

impl<M: Method, F: FnMut(Progress)> Run<'_, M, F> {
    fn values(&mut self) -> Result<Values> {
        let mut narrow = Vec::new();
        let Some(next) = self.extend(&mut narrow)? else { return Ok(Values::Narrow(narrow)) };
        let mut medium = self.widen(narrow, next)?;
        let Some(next) = self.extend(&mut medium)? else { return Ok(Values::Medium(medium)) };
        let mut wide = self.widen(medium, next)?;
        self.extend(&mut wide)?.map_or(Ok(Values::Wide(wide)), |next| Err(too_wide(next)))
    }

    /// Adds to `values` until the search is over, or returns the first that `V` cannot hold.
    fn extend<V: Value>(&mut self, values: &mut Vec<V>) -> Result<Option<usize>> {
        while let Some((goal, step_limit)) = self.goal(values.len()) {
            // Growing by a quarter keeps all the proofs together as cheap as five of the last.
            let end = goal.min((values.len() + values.len() / 4).max(64));
            self.reserve(values, end)?;
            let mut next_value = self.method.stage(values, end);
            while values.len() < end && self.steps < step_limit {
                if self.steps > QUIET_STEPS {
                    // The search ends when every goal is met or spent.
                    let shares = self.goals.iter().map(|&(count, limit)| {
                        (values.len() as f64 / count as f64).max(self.steps as f64 / limit as f64)
                    });
                    self.meter.reach_share(shares.fold(1.0, f64::min));
                }
                let pause = step_limit.min(self.steps + STEPS_PER_REPORT);
                while values.len() < end && self.steps < pause {
                    let (value, steps) = next_value(values);
                    self.steps += steps;
                    let Ok(value) = V::try_from(value) else { return Ok(Some(value)) };
                    values.push(value);
                }
            }
            self.period = prove_period(self.rules, values);
            if self.period.is_some() {
                break;
            }
        }
        Ok(None)
    }

    /// The most generous goal that neither `count` values nor the steps so far have passed.
    fn goal(&self, count: usize) -> Option<(usize, u64)> {
        let is_open = |&(goal, limit): &(usize, u64)| count < goal && self.steps < limit;
        self.goals.iter().copied().filter(is_open).max_by_key(|&(_, limit)| limit)
    }

    /// `narrow` and then `next`, in a wider type.
    fn widen<V, W: Value + From<V>>(&self, narrow: Vec<V>, next: usize) -> Result<Vec<W>> {
        let mut wide = Vec::new();
        self.reserve(&mut wide, narrow.len() + 1)?;
        wide.extend(narrow.into_iter().map(W::from));
        wide.push(W::try_from(next).map_err(|_| too_wide(next))?);
        Ok(wide)
    }

    fn reserve<V>(&self, values: &mut Vec<V>, count: usize) -> Result<()> {
        self.search.bytes::<V>(count)?;
        values
            .try_reserve_exact(count - values.len())
            .map_err(|_| too_large!("the system has no memory for the heaps up to {}", count - 1))
    }
}

fn too_wide(value: usize) -> Error {
    too_large!("a heap has the value {value}, which is too large to keep")
}

/// The shortest period that `values` proves, with its earliest start.
///
/// Let a move take at most `t` stones and leave at most `k` heaps. If a period `p` from `n ≥ 1`
/// holds among the first `k(n + p) + t` values, it holds for ever: every move from a later heap
/// leaves a part of at least `n + p`, which `p` stones fewer would not change. For `k = 2` this
/// is the theorem of Guy and Smith.
fn prove_period<V: Value>(rules: &Rules, values: &[V]) -> Option<Period> {
    if !rules.has_period_theorem() {
        return None;
    }
    // This is the most that `n + p` may be, so the values from here on must have come before.
    let tail = values.len().checked_sub(rules.most_taken())? / rules.most_parts();
    let copy = 1 + last_earlier_copy(values.get(1..)?, tail.checked_sub(1)?)?;
    let length = tail - copy;
    let start = (0..copy).rfind(|&heap| values[heap] != values[heap + length]);
    Some(Period { start: start.map_or(0, |exception| exception as u64 + 1), length: length as u64 })
}

/// The last place before `tail` at which `values[tail..]` begins too. A rolling hash finds it in
/// linear time and no memory.
fn last_earlier_copy<V: Value>(values: &[V], tail: usize) -> Option<usize> {
    let pattern = &values[tail..];
    let prepend =
        |hash: u64, value: V| hash.wrapping_mul(HASH_BASE).wrapping_add(value.index() as u64);
    let (wanted, power) = pattern.iter().rfold((0, 1_u64), |(hash, power), &value| {
        (prepend(hash, value), power.wrapping_mul(HASH_BASE))
    });
    let mut hash = wanted;
    let added_and_dropped = values[..tail].iter().zip(&values[pattern.len()..]);
    added_and_dropped.enumerate().rev().find_map(|(place, (&added, &dropped))| {
        hash = prepend(hash, added).wrapping_sub(power.wrapping_mul(dropped.index() as u64));
        (hash == wanted && values[place..].starts_with(pattern)).then_some(place)
    })
}
