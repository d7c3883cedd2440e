use super::{HeapGame, Period, Rule, Sequence};
use crate::error::check_range;
use crate::{Error, Progress, Result};

const MAX_AMOUNT: u64 = 10_000;
const MAX_VALUES: usize = 10_000_000;
const MAX_STEPS: usize = 1_000_000_000;

impl HeapGame {
    /// The game in which a move takes one of these amounts from a heap.
    ///
    /// A value depends only on the `max(amounts)` values before it, so a window of that many
    /// that occurs twice proves a period. The search stops after 10^7 values, or after 10^9
    /// steps at one step for each amount and value. `progress` counts the values.
    ///
    /// # Errors
    /// Unless there is an amount, and all are from 1 to 10^4.
    pub fn subtraction(amounts: &[u64], progress: impl FnMut(Progress)) -> Result<Self> {
        amounts.iter().try_for_each(|&amount| check_range("an amount", amount, 1..=MAX_AMOUNT))?;
        let mut takes: Vec<usize> = amounts.iter().map(|&amount| amount as usize).collect();
        takes.sort_unstable();
        takes.dedup();
        let &window = takes.last().ok_or_else(|| Error::Invalid("no amounts are listed".into()))?;

        // Stamping a value with the heap that saw it spares clearing the marks for each heap.
        let mut seen_by = vec![usize::MAX; takes.len() + 1];
        let next_value = |earlier: &[u32]| {
            let heap = earlier.len();
            for take in takes.iter().take_while(|&&take| take <= heap) {
                seen_by[earlier[heap - take] as usize] = heap;
            }
            seen_by.iter().take_while(|&&stamp| stamp == heap).count() as u32
        };
        let values = Sequence::compute(
            MAX_VALUES.min(MAX_STEPS / takes.len()),
            next_value,
            |Period { start, length }| start + length + window as u64,
            progress,
        );
        let rule = |take| Rule {
            take,
            may_empty: true,
            may_leave_one_heap: true,
            may_leave_two_heaps: false,
        };
        Ok(Self { rules: takes.into_iter().map(rule).collect(), values })
    }
}
