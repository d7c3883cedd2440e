//! The method of rare values, by Gangolli and Plambeck, for moves that leave at most two heaps.
//!
//! The splits with a rare part or a small part are *marked*: their values go into a set. A value
//! that is missing from it can only come from two common heaps. Half of all values cannot, by
//! their [`Rarity`], and the new heap's own value is nearly always one of those. Each smaller
//! missing value is *sought* among the other splits, many at a time, and soon turns up.

use super::rules::Rule;
use super::search::{Method, NextValue};
use super::splits::{self, HeapList, Pairs, VECTOR_BYTES};
use super::values::{Collector, Value, ValueSet};

/// What a heap costs apart from its splits and its sets.
const STEPS_PER_HEAP: usize = 80;
/// What it costs to try the first block for a value, and to start a search beyond it.
const STEPS_PER_TRY: usize = 5;
const STEPS_PER_SEARCH: usize = 15;
/// Marking one more split pays while a heap needs more searches than this. From 4 to 14 the
/// steps differ by a tenth.
const SEARCHES_PER_HEAP: usize = 8;
/// How many splits of one rest are tried before the next rest has its turn. Later turns double.
const FIRST_TURN: usize = 1024;

/// The splits of one number of stones into two unequal heaps.
#[derive(Clone, Default)]
struct Splits {
    /// The values of the marked splits, and of any others that have been found.
    values: ValueSet,
    /// Every split whose smaller part is at most this has been marked.
    marked: usize,
}

pub(super) struct RareValues<'r> {
    rules: &'r [Rule],
    /// What the moves that split take.
    takes: Vec<usize>,
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "there is no choice"))]
    may_use_vectors: bool,
    census: Census,
    rarity: Rarity,
    /// Those among the first `sorted` heaps.
    rare_heaps: HeapList,
    sorted: usize,
    /// The splits of `n` stones are at `n` modulo the length, a power of two. All rules share them.
    splits: Vec<Splits>,
    /// The largest part that counts as small. It follows how many values had to be sought.
    small: usize,
    seen: ValueSet,
    collector: Collector,
    steps: usize,
}

impl<'r> RareValues<'r> {
    /// The values and the steps are the same whether or not the method `may_use_vectors` beyond
    /// those that every processor of its family has.
    pub fn new(rules: &'r [Rule], may_use_vectors: bool) -> Self {
        let takes: Vec<_> = rules.iter().filter(|r| r.may_leave(2)).map(|r| r.take).collect();
        let slots = takes.last().map_or(1, |most| (most + 1).next_power_of_two());
        Self {
            rules,
            takes,
            may_use_vectors,
            census: Census::default(),
            rarity: Rarity::default(),
            rare_heaps: HeapList::default(),
            sorted: 1,
            splits: vec![Splits::default(); slots],
            small: 0,
            seen: ValueSet::default(),
            collector: Collector::new(),
            steps: 0,
        }
    }

    /// Takes the rarity that suits the values so far, or none if too many heaps would be rare.
    fn choose_rarity<V: Value>(&mut self, earlier: &[V]) {
        self.census.update(earlier, self.collector.bound());
        let (best, rare) = self.census.best(&self.takes);
        // Without a rarity, each heap's own value is sought in vain among all its splits.
        let in_vain = self.takes.len() * size_of_val(earlier) / VECTOR_BYTES;
        let pays = rare <= in_vain.min(earlier.len() / 4) + self.collector.bound();
        let rarity = if pays { best } else { Rarity::default() };
        if rarity != self.rarity {
            (self.rarity, self.sorted) = (rarity, 1);
            self.rare_heaps = HeapList::default();
            for stones in earlier.len().saturating_sub(self.splits.len())..earlier.len() {
                self.mark(&earlier[..stones], self.small);
            }
        }
    }

    /// Marks the splits of `earlier.len()` stones that have a rare part, or one up to `small`.
    #[inline(always)]
    fn mark<V: Value>(&mut self, earlier: &[V], small: usize) {
        let stones = earlier.len();
        while self.sorted < stones {
            let value = earlier[self.sorted].index();
            if self.rarity.is_rare(value, self.sorted) {
                self.rare_heaps.push(self.sorted, value);
            }
            self.sorted += 1;
        }
        let slot = stones & (self.splits.len() - 1);
        let Splits { values, marked } = &mut self.splits[slot];
        *marked = small.min(splits::count(stones));
        values.reset(self.collector.bound());
        if *marked > 0 {
            self.collector.mark(values, splits::values(earlier, 1..*marked + 1));
            self.steps += *marked;
        }
        if *marked < splits::count(stones) {
            let [smaller, larger] = self.rare_heaps.split_values(earlier, *marked);
            self.steps += smaller.len() + larger.len();
            self.collector.mark(values, smaller);
            self.collector.mark(values, larger);
        }
        self.collector.finish(values);
    }

    /// `reversed` holds the first values backwards, so that both parts of a split run one way.
    #[inline(always)]
    fn next_value<V: Value>(&mut self, earlier: &[V], reversed: &[V]) -> (usize, u64) {
        let heap = earlier.len();
        let can_seek = splits::count(heap) < reversed.len();
        self.mark(earlier, if can_seek { self.small } else { heap });
        self.gather_marked(earlier);

        // Most values turn up in the first block of the first rest, which takes no loop.
        let rest = heap.saturating_sub(self.takes[0]);
        let start = self.splits[rest & (self.splits.len() - 1)].marked + 1;
        let end = start + Pairs::<V>::BLOCK;
        let first_block = (end <= splits::count(rest))
            .then(|| Pairs::new(&earlier[..rest], reversed, start..end));
        let (mut value, mut tries, mut searches) = (self.seen.next_missing(0), 0, 0);
        while value < self.collector.bound() && self.rarity.common_pair_may_give(value, rest) {
            let Ok(wanted) = V::try_from(value) else { break };
            tries += 1;
            if !first_block.is_some_and(|block| block.any(wanted))
                && !self.seek(earlier, reversed, wanted, &mut searches)
            {
                break;
            }
            value = self.seen.next_missing(value + 1);
        }
        self.small = match searches > SEARCHES_PER_HEAP {
            true => heap.min(self.small + self.small / 64 + 1),
            false => self.small.saturating_sub(self.small / 64 + 1),
        };
        self.collector.admit(value);
        let sets = self.collector.bound() / 64 * (self.takes.len() / 2 + 16);
        let seeking = STEPS_PER_TRY * tries + STEPS_PER_SEARCH * searches;
        let steps = STEPS_PER_HEAP + 2 * self.rules.len() + sets + seeking;
        (value, (std::mem::take(&mut self.steps) + steps) as u64)
    }

    /// Makes `seen` the values of the moves from the next heap that need no search.
    #[inline(always)]
    fn gather_marked<V: Value>(&mut self, earlier: &[V]) {
        self.seen.reset(self.collector.bound());
        for rule in self.rules.iter().take_while(|rule| rule.take <= earlier.len()) {
            let rest = earlier.len() - rule.take;
            if rule.may_leave(rest.min(1)) {
                self.seen.insert(earlier[rest].index());
            }
            if rule.may_leave(2) && rest > 0 {
                self.seen.add(&self.splits[rest & (self.splits.len() - 1)].values);
                if !rule.unequal && rest.is_multiple_of(2) {
                    self.seen.insert(0);
                }
            }
        }
    }

    /// Whether a move from the next heap leads to a split that is not marked and has this value.
    #[inline(always)]
    fn seek<V: Value>(
        &mut self,
        earlier: &[V],
        reversed: &[V],
        wanted: V,
        searches: &mut usize,
    ) -> bool {
        let slots = self.splits.len();
        let mut turn = 0..FIRST_TURN;
        loop {
            let mut any_left = false;
            for rest in self.takes.iter().filter_map(|&take| earlier.len().checked_sub(take)) {
                let marked = self.splits[rest & (slots - 1)].marked;
                let parts = marked + 1 + turn.start..1 + splits::count(rest).min(marked + turn.end);
                if parts.is_empty() {
                    continue;
                }
                any_left = true;
                *searches += usize::from(turn.start == 0);
                let (found, steps) = Pairs::new(&earlier[..rest], reversed, parts).seek(wanted);
                self.steps += steps;
                if found {
                    return true;
                }
            }
            if !any_left {
                return false;
            }
            turn = turn.end..2 * turn.end;
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi2,popcnt")]
    fn next_value_avx2<V: Value>(&mut self, earlier: &[V], reversed: &[V]) -> (usize, u64) {
        self.next_value(earlier, reversed)
    }
}

impl Method for RareValues<'_> {
    fn stage<V: Value>(&mut self, earlier: &[V], end: usize) -> NextValue<'_, V> {
        self.choose_rarity(earlier);
        let reversed: Vec<V> = earlier.iter().take(end / 2 + 1).rev().copied().collect();
        #[cfg(target_arch = "x86_64")]
        if self.may_use_vectors
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            // SAFETY: the processor has just been seen to have these instructions.
            return Box::new(move |earlier| unsafe { self.next_value_avx2(earlier, &reversed) });
        }
        Box::new(move |earlier| self.next_value(earlier, &reversed))
    }
}

/// A heap's *key* is its value followed by the lowest bit of its size. The heap is common if the
/// parity of `key & mask` is `common_parity`. Keys add by xor, as values do, so the splits into
/// two common heaps all have the parity 0. The default calls every heap common.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Rarity {
    mask: usize,
    common_parity: bool,
}

fn key(value: usize, heap: usize) -> usize {
    value << 1 | heap & 1
}

impl Rarity {
    #[inline(always)]
    fn is_rare(self, value: usize, heap: usize) -> bool {
        self.parity(key(value, heap)) != self.common_parity
    }

    /// Whether `stones` might be split into two common heaps whose values add up to `value`.
    #[inline(always)]
    fn common_pair_may_give(self, value: usize, stones: usize) -> bool {
        !self.parity(key(value, stones))
    }

    #[inline(always)]
    fn parity(self, key: usize) -> bool {
        (key & self.mask).count_ones() % 2 == 1
    }
}

/// How many heaps have each key.
#[derive(Default)]
struct Census {
    counts: Vec<i64>,
    heaps: usize,
}

impl Census {
    /// Counts the heaps that are new. All of `values` are below `bound`, a power of two.
    fn update<V: Value>(&mut self, values: &[V], bound: usize) {
        self.counts.resize(2 * bound, 0);
        for (heap, value) in values.iter().enumerate().skip(self.heaps) {
            self.counts[key(value.index(), heap)] += 1;
        }
        self.heaps = values.len();
    }

    /// The rarity with the fewest rare heaps, and their number, among those by which a split
    /// into two common heaps never has a value that would make the heap it came from common.
    /// `takes` are what the moves that split take.
    fn best(&self, takes: &[usize]) -> (Rarity, usize) {
        // The Walsh–Hadamard transform gives, for every mask, the even heaps less the odd ones.
        let mut balance = self.counts.clone();
        for half in (0..balance.len().ilog2()).map(|bit| 1 << bit) {
            for block in balance.chunks_exact_mut(2 * half) {
                let (low, high) = block.split_at_mut(half);
                low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
            }
        }
        let odd_take = takes[0] % 2 == 1;
        let size_helps = takes.iter().all(|take| take % 2 == takes[0] % 2);
        let rate = |(mask, balance): (usize, i64)| {
            let common_parity = !(mask % 2 == 1 && odd_take);
            let rare = (self.heaps as i64 + if common_parity { balance } else { -balance }) / 2;
            (Rarity { mask, common_parity }, rare as usize)
        };
        let masks = balance.into_iter().enumerate().filter(|(mask, _)| size_helps || mask % 2 == 0);
        masks.map(rate).min_by_key(|&(_, rare)| rare).expect("the mask 0 is always there")
    }
}
