//! Random small games, and their answers by a plain minimax that shares nothing with the solver.

use std::collections::BTreeMap;

use chomp_games::Outcome::{self, Draw, Loss, Win};
use chomp_games::custom::Draw::{self as DrawKind, Either, Endless, Tie};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::support::Random;

const MAX_STATES: usize = 400;

/// The terms of a sum.
pub type Sum = Vec<u32>;
/// A sum in ascending order, and who moves: 0 or 1.
pub type State = (Sum, usize);
/// For each position, what each of its moves leaves, and its points.
pub type Moves = Vec<Vec<(Sum, i64)>>;

#[derive(Debug, Default)]
pub struct RandomGame {
    /// For both players, or for each.
    pub moves: Vec<Moves>,
    /// The same for the result at each position, if it has no move; empty if that is a loss.
    pub endings: Vec<Vec<Outcome>>,
    pub has_points: bool,
    pub start: Sum,
    pub is_misere: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Truth {
    pub outcome: Outcome,
    pub length: Option<u32>,
    pub value: Option<u64>,
    pub difference: Option<i64>,
    pub draw: Option<DrawKind>,
}

const UNKNOWN: Truth =
    Truth { outcome: Draw, length: None, value: None, difference: None, draw: Some(Endless) };

impl RandomGame {
    /// Any mixture that has a meaning, of cycles, splits, a sum at the start, misère play, players
    /// with different moves, endings and points.
    pub fn new(random: &mut Random) -> Self {
        let count = random.random_range(2..8);
        let kind = random.random_range(0..4);
        let (has_endings, has_points) = (kind == 0, kind == 1);
        let [has_cycles, is_misere] = [(); 2].map(|()| !has_points && random.random_bool(0.5));
        let [has_splits, is_sum] = [(); 2].map(|()| !has_endings && random.random_bool(0.5));
        let sides = if random.random_bool(0.4) { 2 } else { 1 };
        let mut moves = vec![vec![Vec::new(); count as usize]; sides];
        for (from, list) in moves.iter_mut().flat_map(|side| (0..).zip(side).skip(1)) {
            let may_end = from + 1 < count && random.random_bool(0.5);
            for _ in 0..random.random_range(u32::from(!may_end)..4) {
                let splits = has_splits && random.random_bool(0.3);
                let terms = if splits { random.random_range(0..3) } else { 1 };
                let bound = if has_cycles && random.random_bool(0.3) { count } else { from };
                let left = (0..terms).map(|_| random.random_range(0..bound)).collect();
                list.push((left, if has_points { random.random_range(-3..6) } else { 0 }));
            }
        }
        let others = (0..if is_sum { random.random_range(1..3) } else { 0 }).collect::<Vec<_>>();
        let start =
            others.iter().map(|_| random.random_range(0..count)).chain([count - 1]).collect();
        let results = |_| (0..count).map(|_| *[Win, Loss, Draw].choose(random).unwrap()).collect();
        let endings = (0..if has_endings { sides } else { 0 }).map(results).collect();
        Self { moves, endings, has_points, start, is_misere }
    }

    /// Positions without any move are left out, unless their endings matter.
    pub fn state(&self, mut sum: Sum, turn: usize) -> State {
        let has_move = |term: u32| self.moves.iter().any(|side| !side[term as usize].is_empty());
        sum.retain(|&term| has_move(term) || !self.endings.is_empty());
        sum.sort_unstable();
        (sum, turn)
    }

    pub fn options(&self, (sum, turn): &State) -> Vec<(State, i64)> {
        let in_term = |place: usize| {
            self.moves[turn % self.moves.len()][sum[place] as usize].iter().map(
                move |(left, points)| {
                    (
                        self.state([&sum[..place], left, &sum[place + 1..]].concat(), 1 - turn),
                        *points,
                    )
                },
            )
        };
        (0..sum.len()).flat_map(in_term).collect()
    }

    /// Every state that play can reach, solved in rounds; `None` if they are too many.
    pub fn solve(&self) -> Option<BTreeMap<State, Truth>> {
        let (mut truths, mut unseen) = (BTreeMap::new(), vec![self.state(self.start.clone(), 0)]);
        while let Some(state) = unseen.pop() {
            if truths.insert(state.clone(), UNKNOWN).is_none() {
                unseen.extend(self.options(&state).into_iter().map(|(next, _)| next));
            }
            if truths.len() > MAX_STATES {
                return None;
            }
        }
        // The results settle first, and then the draws that can or must end in a tie.
        for finds_ties in [false, true] {
            loop {
                let judge = |state: &State| {
                    let options = self.options(state).into_iter();
                    let options: Vec<_> =
                        options.map(|(next, points)| (truths[&next], points)).collect();
                    let truth = self.judge(state, &options);
                    (
                        state.clone(),
                        if finds_ties { truth } else { Truth { draw: Some(Endless), ..truth } },
                    )
                };
                let next: BTreeMap<_, _> = truths.keys().map(judge).collect();
                if std::mem::replace(&mut truths, next) == truths {
                    break;
                }
            }
        }
        Some(truths)
    }

    fn judge(&self, (sum, turn): &State, options: &[(Truth, i64)]) -> Truth {
        let ended = Truth { draw: Some(Tie), ..UNKNOWN };
        if self.has_points {
            let gains = options.iter().map(|(next, points)| points - next.difference.unwrap_or(0));
            let best = gains.max().unwrap_or(0);
            let outcome = [Loss, Draw, Win][(best.signum() + 1) as usize];
            return Truth {
                outcome,
                difference: Some(best),
                draw: (best == 0).then_some(Tie),
                ..ended
            };
        }
        if options.is_empty() {
            let ending = self.endings.get(turn % self.moves.len()).map(|all| all[sum[0] as usize]);
            let outcome = match ending.unwrap_or(Loss) {
                Draw => return ended,
                ending if (ending == Win) != self.is_misere => Win,
                _ => Loss,
            };
            let value =
                (ending.is_none() && self.moves.len() == 1).then_some(self.is_misere.into());
            return Truth { outcome, length: Some(0), value, draw: None, ..ended };
        }
        let that_are =
            |it| options.iter().map(|(next, _)| next).filter(move |next| next.outcome == it);
        let (outcome, length) = match that_are(Loss).filter_map(|next| next.length).min() {
            Some(soonest) => (Win, Some(soonest + 1)),
            None if that_are(Draw).count() > 0 => (Draw, None),
            None => (Loss, that_are(Win).filter_map(|next| Some(next.length? + 1)).max()),
        };
        let values: Option<Vec<u64>> = options.iter().map(|(next, _)| next.value).collect();
        let value = values.and_then(|values| (0..).find(|value| !values.contains(value)));
        let kinds = that_are(Draw).filter_map(|next| next.draw).filter(|_| outcome == Draw);
        let draw = kinds.reduce(|one, other| if one == other { one } else { Either });
        Truth { outcome, length, value, difference: None, draw }
    }
}
