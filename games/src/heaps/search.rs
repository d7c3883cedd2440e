//! Computes the values of a game, until a period is proved or the plan for the search ends.

use super::Rules;
use super::period::{self, Period};
use super::values::{Value, Values};
use crate::error::too_large;
use crate::progress::Meter;
use crate::{Error, Progress, Result, memory};

/// A step is about the work of looking at one move, and a second has about 10^9 of them.
const PERIOD_STEPS: u64 = 1_000_000_000;
const HEAP_STEPS: u64 = 5_000_000_000;
/// These two keep the memory of a default search small.
const PERIOD_HEAPS: usize = 10_000_000;
const MAX_HEAP: usize = 100_000_000;
/// Every code that leaves at most two heaps gets this far, whatever it costs.
const OCTAL_HEAPS: usize = 100_000;
/// The work between two looks at the progress, which is too slow to be worked out for each heap.
const STEPS_PER_REPORT: u64 = 100_000;
/// The rules do not tell how long a search takes, so its first report is what says that it is long.
const QUIET_STEPS: u64 = 200_000_000;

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
    memory: u64,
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
    fn most_values(&self) -> usize {
        self.goals.iter().map(|&(count, _)| count).max().unwrap_or(0)
    }

    /// The most generous goal that neither `count` values nor `steps` have passed.
    fn goal(&self, count: usize, steps: u64) -> Option<(usize, u64)> {
        let open = self.goals.iter().filter(|&&(values, limit)| count < values && steps < limit);
        open.copied().max_by_key(|&(_, limit)| limit)
    }

    /// How much of the search is behind, from 0 to 1. It ends when every goal is met or spent.
    fn share_done(&self, count: usize, steps: u64) -> f64 {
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
    plan: Plan,
    progress: impl FnMut(Progress),
) -> Result<(Values, Option<Period>)> {
    let bytes = memory_for::<u8>(plan.most_values(), &plan)?;
    let meter = Meter::start(plan.most_values() as u64 - 1, bytes, progress);
    let mut run = Run { rules, method, plan, meter, steps: 0, period: None };
    let values = run.values()?;
    run.meter.finish();
    Ok((values, run.period))
}

struct Run<'r, M, F> {
    rules: &'r Rules,
    method: M,
    plan: Plan,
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
        let last_heap = (self.plan.most_values() - 1) as f64;
        while let Some((goal, step_limit)) = self.plan.goal(values.len(), self.steps) {
            // Growing by a quarter keeps all the proofs together as cheap as five of the last.
            let end = goal.min((values.len() + values.len() / 4).max(64));
            self.reserve(values, end)?;
            let mut next_value = self.method.stage(values, end);
            while values.len() < end && self.steps < step_limit {
                if self.steps > QUIET_STEPS {
                    let share = self.plan.share_done(values.len(), self.steps);
                    self.meter.reach((share * last_heap) as u64);
                }
                let pause = step_limit.min(self.steps + STEPS_PER_REPORT);
                while values.len() < end && self.steps < pause {
                    let (value, steps) = next_value(values);
                    self.steps += steps;
                    let Ok(value) = V::try_from(value) else { return Ok(Some(value)) };
                    values.push(value);
                }
            }
            self.period = period::prove(self.rules, values);
            if self.period.is_some() {
                break;
            }
        }
        Ok(None)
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
        memory_for::<V>(count, &self.plan)?;
        values
            .try_reserve_exact(count - values.len())
            .map_err(|_| too_large!("the system has no memory for the heaps up to {}", count - 1))
    }
}

/// The bytes for `count` values, if the plan allows them. Half as many again are for a method's
/// reversed copy of the first half, or for the narrower values while they are widened.
fn memory_for<V>(count: usize, plan: &Plan) -> Result<u64> {
    let bytes = (count as u64).saturating_mul(3 * size_of::<V>() as u64) / 2;
    memory::check(format_args!("a search of the heaps up to {}", count - 1), bytes, plan.memory)?;
    Ok(bytes)
}

fn too_wide(value: usize) -> Error {
    too_large!("a heap has the value {value}, which is too large to keep")
}
