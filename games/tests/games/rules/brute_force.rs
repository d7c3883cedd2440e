//! Random small games, and their answers by a method that shares nothing with the solver's.

use std::collections::BTreeMap;

use chomp_games::Outcome;
use rand::Rng;

use crate::support::Random;

const MAX_SUMS: usize = 400;

/// The terms of a sum, in ascending order.
pub type Sum = Vec<u32>;

#[derive(Debug)]
pub struct RandomGame {
    /// For each position, what each of its moves leaves.
    pub moves: Vec<Vec<Sum>>,
    pub start: Sum,
    pub is_misere: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Truth {
    pub outcome: Outcome,
    pub length: Option<u32>,
    pub value: Option<u64>,
}

impl RandomGame {
    /// With or without cycles, splits, a sum at the start and misère play.
    pub fn new(random: &mut Random) -> Self {
        let count = random.random_range(2..8);
        let [has_cycles, has_splits, is_sum, is_misere] = [(); 4].map(|()| random.random_bool(0.5));
        let mut moves = vec![Vec::new(); count as usize];
        for from in 1..count {
            for _ in 0..random.random_range(1..4) {
                let splits = has_splits && random.random_bool(0.3);
                let terms = if splits { random.random_range(0..3) } else { 1 };
                let bound = if has_cycles && random.random_bool(0.3) { count } else { from };
                let left = (0..terms).map(|_| random.random_range(0..bound)).collect();
                moves[from as usize].push(left);
            }
        }
        let others = (0..if is_sum { random.random_range(1..3) } else { 0 }).collect::<Vec<_>>();
        let others = others.iter().map(|_| random.random_range(0..count));
        Self { moves, start: others.chain([count - 1]).collect(), is_misere }
    }

    pub fn options(&self, sum: &Sum) -> Vec<Sum> {
        let in_term = |place: usize| {
            let after = move |left: &Sum| tidy([&sum[..place], left, &sum[place + 1..]].concat());
            self.moves[sum[place] as usize].iter().map(after)
        };
        (0..sum.len()).flat_map(in_term).collect()
    }

    /// Every sum that play can reach, solved in rounds; `None` if they are too many.
    pub fn solve(&self) -> Option<BTreeMap<Sum, Truth>> {
        let unknown = Truth { outcome: Outcome::Draw, length: None, value: None };
        let (mut truths, mut unseen) = (BTreeMap::new(), vec![tidy(self.start.clone())]);
        while let Some(sum) = unseen.pop() {
            if truths.insert(sum.clone(), unknown).is_none() {
                unseen.extend(self.options(&sum));
            }
            if truths.len() > MAX_SUMS {
                return None;
            }
        }
        loop {
            let judge = |sum: &Sum| {
                let options: Vec<_> = self.options(sum).iter().map(|next| truths[next]).collect();
                (sum.clone(), self.judge(&options))
            };
            let next: BTreeMap<_, _> = truths.keys().map(judge).collect();
            if next == truths {
                return Some(truths);
            }
            truths = next;
        }
    }

    fn judge(&self, options: &[Truth]) -> Truth {
        if options.is_empty() {
            let outcome = if self.is_misere { Outcome::Win } else { Outcome::Loss };
            return Truth { outcome, length: Some(0), value: Some(self.is_misere.into()) };
        }
        let lengths = |wanted| {
            options.iter().filter(move |next| next.outcome == wanted).filter_map(|next| next.length)
        };
        let (outcome, length) = match lengths(Outcome::Loss).min() {
            Some(soonest) => (Outcome::Win, Some(soonest + 1)),
            None if lengths(Outcome::Win).count() < options.len() => (Outcome::Draw, None),
            None => (Outcome::Loss, lengths(Outcome::Win).max().map(|latest| latest + 1)),
        };
        let values: Option<Vec<u64>> = options.iter().map(|next| next.value).collect();
        let value = values.and_then(|values| (0..).find(|value| !values.contains(value)));
        Truth { outcome, length, value }
    }
}

/// Position 0 never has a move, so it is left out.
pub fn tidy(mut sum: Sum) -> Sum {
    sum.retain(|&term| term > 0);
    sum.sort_unstable();
    sum
}
