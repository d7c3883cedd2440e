//! The plain methods, which look at every move.

use super::rules::{Rule, Rules};
use super::search::{Method, NextValue};
use super::splits;
use super::values::{Collector, Value, ValueSet};

/// What a heap costs apart from its splits and its sets.
const STEPS_PER_HEAP: u64 = 50;
/// What a heap costs apart from its moves, if none splits.
const STEPS_PER_UNSPLIT_HEAP: u64 = 20;

/// A way to split: into how many heaps, and whether they must differ.
type Kind = (usize, bool);

/// Serves any rules.
pub(super) struct Plain<'r> {
    rules: &'r Rules,
    /// For each kind that the rules use, the values of the splits of `n` stones, at `n` modulo
    /// the length. All rules share these, so each number of stones is split only once.
    splits: Vec<(Kind, Vec<ValueSet>)>,
    /// What the digits that repeat lead to from heap `n`, at `n` modulo their number. Each heap
    /// inherits from the one a round below it, and adds the first round.
    repeated: Vec<ValueSet>,
    seen: ValueSet,
    collector: Collector,
}

impl<'r> Plain<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        let all = || rules.once.iter().chain(&*rules.repeated);
        let splits = [(2, false), (2, true), (3, false), (3, true)]
            .into_iter()
            .filter(|&kind| all().any(|&rule| uses(rule, kind)))
            .map(|kind| (kind, vec![ValueSet::default(); rules.most_taken() + 1]))
            .collect();
        let repeated = vec![ValueSet::default(); rules.repeated.len()];
        Self { rules, splits, repeated, seen: ValueSet::default(), collector: Collector::new() }
    }

    fn next_value<V: Value>(&mut self, earlier: &[V]) -> (usize, u64) {
        let heap = earlier.len();
        let words = self.collector.bound() / 64;
        let mut steps = STEPS_PER_HEAP + 2 * words as u64;
        for (kind, sets) in &mut self.splits {
            let slot = heap % sets.len();
            steps += mark_splits(earlier, *kind, &mut self.collector, &mut sets[slot]);
            steps += 16 * words as u64;
        }
        self.seen.reset(self.collector.bound());
        if let Some(slot) = heap.checked_rem(self.repeated.len()) {
            self.seen.add(&self.repeated[slot]);
            steps += self.add_moves(&self.rules.repeated, earlier);
            self.repeated[slot].reset(self.collector.bound());
            self.repeated[slot].add(&self.seen);
        }
        steps += self.add_moves(&self.rules.once, earlier);
        let value = self.seen.next_missing(0);
        self.collector.admit(value);
        (value, steps)
    }

    /// Adds the values that `rules` lead to from the next heap, and returns the steps.
    fn add_moves<V: Value>(&mut self, rules: &[Rule], earlier: &[V]) -> u64 {
        let mut steps = 0;
        for &rule in rules.iter().take_while(|rule| rule.take <= earlier.len()) {
            let rest = earlier.len() - rule.take;
            if rule.may_leave(rest.min(1)) {
                self.seen.insert(earlier[rest].index());
            }
            for (_, sets) in self.splits.iter().filter(|&&(kind, _)| uses(rule, kind)) {
                self.seen.add(&sets[rest % sets.len()]);
                steps += 10 + self.collector.bound() / 64;
            }
            steps += 3;
        }
        steps as u64
    }
}

impl Method for Plain<'_> {
    fn stage<V: Value>(&mut self, _: &[V], _: usize) -> NextValue<'_, V> {
        Box::new(|earlier| self.next_value(earlier))
    }
}

fn uses(rule: Rule, (heaps, unequal): Kind) -> bool {
    rule.may_leave(heaps) && rule.unequal == unequal
}

/// Makes `set` the values of the splits of `earlier.len()` stones, and counts the splits.
fn mark_splits<V: Value>(
    earlier: &[V],
    (heaps, unequal): Kind,
    collector: &mut Collector,
    set: &mut ValueSet,
) -> u64 {
    let gap = usize::from(unequal);
    set.reset(collector.bound());
    let mut mark_pairs = |stones: usize, least: usize, other: usize| {
        let parts = least..stones.saturating_sub(gap) / 2 + 1;
        let values = splits::values(&earlier[..stones], parts.clone());
        collector.mark(set, values.map(|value| value ^ other));
        parts.len() as u64
    };
    let stones = earlier.len();
    let count = match heaps {
        2 => mark_pairs(stones, 1, 0),
        _ => (1..=stones / 3)
            .map(|first| mark_pairs(stones - first, first + gap, earlier[first].index()))
            .sum(),
    };
    collector.finish(set);
    count
}

/// Serves the games whose moves never split a heap.
pub(super) struct Subtraction<'r> {
    rules: &'r [Rule],
    /// The last heap that had a move to each value, which spares clearing marks for each heap.
    seen_by: Vec<usize>,
}

impl<'r> Subtraction<'r> {
    pub fn new(rules: &'r [Rule]) -> Self {
        Self { rules, seen_by: vec![usize::MAX; rules.len() + 1] }
    }
}

impl Method for Subtraction<'_> {
    fn stage<V: Value>(&mut self, _: &[V], _: usize) -> NextValue<'_, V> {
        Box::new(|earlier| {
            let heap = earlier.len();
            for rule in self.rules.iter().take_while(|rule| rule.take <= heap) {
                if rule.may_leave(usize::from(rule.take < heap)) {
                    self.seen_by[earlier[heap - rule.take].index()] = heap;
                }
            }
            let value = self.seen_by.iter().take_while(|&&stamp| stamp == heap).count();
            (value, STEPS_PER_UNSPLIT_HEAP + self.rules.len() as u64)
        })
    }
}
