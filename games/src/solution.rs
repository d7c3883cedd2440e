use crate::Nimber;

/// How a position ends, with best play, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The player to move wins.
    Win,
    /// The other player wins.
    Loss,
    /// Play never ends, or the scores are level.
    Draw,
}

impl Outcome {
    /// For a player whose total ends `lead` above the other's.
    pub(crate) fn of_lead(lead: i64) -> Self {
        match lead {
            0 => Self::Draw,
            1.. => Self::Win,
            _ => Self::Loss,
        }
    }
}

/// What happens to a player who cannot move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Convention {
    /// That player loses.
    Normal,
    /// That player wins. A position without moves then has Grundy value 1.
    Misere,
}

/// Who wins a position, and how. `M` is the game's type of move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<M> {
    /// The result for the player to move.
    pub outcome: Outcome,
    /// The Grundy value, where the game has one and it is within the solver's reach.
    pub grundy: Option<Nimber>,
    /// A move that wins, if there is one.
    pub winning_move: Option<M>,
}

impl<M> Solution<M> {
    /// For a game whose value is known. `find_move` runs only when the position is won.
    pub(crate) fn from_grundy(grundy: Nimber, find_move: impl FnOnce() -> Option<M>) -> Self {
        if grundy == Nimber::ZERO {
            return Self::from_move(None, || None);
        }
        Self { outcome: Outcome::Win, grundy: Some(grundy), winning_move: find_move() }
    }

    /// For a game with a known strategy, whose value takes a `search` that only small cases allow.
    pub(crate) fn from_move(
        winning_move: Option<M>,
        search: impl FnOnce() -> Option<Nimber>,
    ) -> Self {
        match winning_move {
            Some(_) => Self { outcome: Outcome::Win, grundy: search(), winning_move },
            None => Self { outcome: Outcome::Loss, grundy: Some(Nimber::ZERO), winning_move },
        }
    }

    /// The Sprague–Grundy theorem, for independent games with these `values`. `reach` gives the
    /// move that lowers the value of the game at an index to a target.
    pub(crate) fn of_sum(
        values: &[Nimber],
        reach: impl FnOnce(usize, Nimber) -> Option<M>,
    ) -> Self {
        let total = values.iter().copied().sum();
        Self::from_grundy(total, || {
            let index = values.iter().position(|&value| value + total < value)?;
            let found = reach(index, values[index] + total);
            Some(found.expect("by the mex rule, every smaller value is one move away"))
        })
    }

    /// The same in misère play, for games that end as Nim does. If all `values` are 0, `reach` is
    /// asked to raise one to 1, which fails only in a game without a move.
    pub(crate) fn of_tame_sum(
        values: &[Nimber],
        reach: impl Fn(usize, Nimber) -> Option<M>,
    ) -> Self {
        let above = |limit| values.iter().filter(|value| value.0 > limit).count() as u64;
        if above(1) > 1 {
            return Self::of_sum(values, reach);
        }
        Self::from_grundy(Nimber::tame(values), || match values.iter().max()? {
            Nimber(0) => (0..values.len()).find_map(|index| reach(index, Nimber(1))),
            largest => {
                reach(values.iter().position(|value| value == largest)?, Nimber(above(0) % 2))
            }
        })
    }

    /// The same, with the move in another form.
    pub fn map_move<N>(self, convert: impl FnOnce(M) -> N) -> Solution<N> {
        let Self { outcome, grundy, winning_move } = self;
        Solution { outcome, grundy, winning_move: winning_move.map(convert) }
    }
}
