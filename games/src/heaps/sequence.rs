//! A sequence of Grundy values, computed until its period is proved or its plan ends.

use super::Rules;
use super::period::{self, Period};
use super::search::Plan;
use super::values::{Value, Values};
use crate::error::too_large;
use crate::progress::Meter;
use crate::{Error, Nimber, Progress, Result, memory};

/// The work between two looks at the progress, which is too slow to be worked out for each heap.
const STEPS_PER_REPORT: u64 = 100_000;
/// The rules do not tell how long a search takes, so its first report is what says that it is long.
const QUIET_STEPS: u64 = 200_000_000;

/// Is given the values below each heap in turn, and returns its value and the steps that it took.
pub(super) type NextValue<'m, V> = Box<dyn FnMut(&[V]) -> (usize, u64) + 'm>;

/// A way to compute each value from the earlier ones.
pub(super) trait Method {
    /// Prepares for the heaps from `earlier.len()` up to `end`.
    fn stage<V: Value>(&mut self, earlier: &[V], end: usize) -> NextValue<'_, V>;
}

#[derive(Clone, Debug)]
pub(super) struct Sequence {
    values: Values,
    period: Option<Period>,
}

impl Sequence {
    pub fn compute(
        rules: &Rules,
        method: impl Method,
        plan: Plan,
        progress: impl FnMut(Progress),
    ) -> Result<Self> {
        let bytes = memory_for::<u8>(plan.most_values(), &plan)?;
        let meter = Meter::start(plan.most_values() as u64 - 1, bytes, progress);
        let mut run = Run { rules, method, plan, meter, steps: 0, period: None };
        let mut narrow = Vec::new();
        let values = match run.extend(&mut narrow)? {
            None => Values::Narrow(narrow),
            Some(next) => {
                let mut medium = run.widen(narrow, next)?;
                match run.extend(&mut medium)? {
                    None => Values::Medium(medium),
                    Some(next) => {
                        let mut wide = run.widen(medium, next)?;
                        match run.extend(&mut wide)? {
                            None => Values::Wide(wide),
                            Some(next) => return Err(too_wide(next)),
                        }
                    }
                }
            }
        };
        run.meter.finish();
        Ok(Self { values, period: run.period })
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
        Nimber(self.values.get(index as usize) as u64)
    }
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
