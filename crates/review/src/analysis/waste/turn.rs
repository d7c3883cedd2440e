//! Each of a player's turns, as the best play sees it.

use chomp_jury::Log;
use chomp_spy::layout::{BIT, LARGEST_BITE, SIDE};
use chomp_spy::{Move, Offer, Policy, Tables};

use super::Region;
use crate::spy::{SpyTurn, moves_of, spy_turns};

/// Bites beyond the tables' reach are grouped by powers of two, up to the largest board.
const LARGE_KINDS: usize = (SIDE * SIDE).ilog2() as usize + 1;
pub const KINDS: usize = 2 * LARGEST_BITE + LARGE_KINDS + 1;

/// A group of moves that the fits give one weight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A safe bite of this many cells, which the tables rate.
    Rated(u8),
    /// An unsafe bite of this many cells.
    Unsafe(u8),
    /// A bite too large for the tables, by the logarithm of its size. It loses far more by its
    /// size than by being safe or not.
    Large(u8),
    Poison,
}

impl Kind {
    fn of(bite: Move, size: usize, is_rated: bool) -> Self {
        match size {
            _ if bite == Move::POISON => Self::Poison,
            _ if is_rated => Self::Rated(size as u8),
            ..=LARGEST_BITE => Self::Unsafe(size as u8),
            _ => Self::Large(size.ilog2() as u8),
        }
    }

    /// From 0 to [`KINDS`].
    pub fn index(self) -> usize {
        match self {
            Self::Rated(size) => usize::from(size) - 1,
            Self::Unsafe(size) => LARGEST_BITE + usize::from(size) - 1,
            Self::Large(power) => 2 * LARGEST_BITE + usize::from(power),
            Self::Poison => KINDS - 1,
        }
    }

    pub fn is_unsafe(self) -> bool {
        matches!(self, Self::Unsafe(_) | Self::Poison)
    }
}

/// A move that the best play may make.
#[derive(Clone, Copy)]
pub struct RatedMove {
    pub size: u8,
    /// The best play makes it with chance 2^-bits.
    pub bits: f32,
    is_reachable: bool,
}

pub struct Turn {
    pub game: u64,
    pub cells: usize,
    /// How many moves of each kind are *reachable*. If the player has a region and has kept to it,
    /// those are the moves inside it, and otherwise all.
    pub counts: [u16; KINDS],
    /// Empty if no move is safe.
    pub rated: Vec<RatedMove>,
    /// The size and the kind of the move that was played.
    pub size: usize,
    pub kind: Kind,
    /// What the best play carries while it gives up as much of the game as this move did. For a
    /// rated move that is its `bits`, and for another, the fall in `bits_to_come`.
    pub best_bits: f64,
    /// What the best play carries from this position on; 0 if no move is safe.
    bits_to_come: f64,
    /// What the move holds by keeping to the player's region, or by leaving it.
    region_bits: f64,
}

impl Turn {
    /// Leaves the best play only the reachable moves, and returns the bits that this loses.
    pub fn confine(&mut self) -> f64 {
        let offered = self.rated.len();
        self.rated.retain(|rated| rated.is_reachable);
        if !(1..offered).contains(&self.rated.len()) {
            return -self.region_bits;
        }
        let lost = -self.rated.iter().map(|rated| (-rated.bits).exp2()).sum::<f32>().log2();
        self.rated.iter_mut().for_each(|rated| rated.bits -= lost);
        self.best_bits -= f64::from(lost);
        f64::from(lost) - self.region_bits
    }
}

/// The spy's turns, in order.
pub fn rated(log: &Log, tables: &Tables, region: Option<Region>) -> impl Iterator<Item = Turn> {
    let mut policy = Policy::new(tables, log.params().n());
    let mut turns = spy_turns(log).map(move |spy| rate(&mut policy, &spy, region)).peekable();
    std::iter::from_fn(move || {
        let mut turn = turns.next()?;
        if !matches!(turn.kind, Kind::Rated(_)) {
            let next = turns.peek().filter(|next| next.game == turn.game);
            turn.best_bits = turn.bits_to_come - next.map_or(0.0, |next| next.bits_to_come);
        }
        Some(turn)
    })
}

fn rate(policy: &mut Policy, spy: &SpyTurn, region: Option<Region>) -> Turn {
    let SpyTurn { turn, board, bite: played, .. } = spy;
    // Where no move is safe, the policy offers unsafe ones.
    let first = policy.offers(board)[0].bite;
    let offers = if policy.is_safe(board, first) { policy.offers(board) } else { &[] };
    let total: f64 = offers.iter().map(|offer| f64::from(offer.weight)).sum();
    let bits = |offer: &Offer| (total / f64::from(offer.weight)).log2();
    let likeliest = offers.iter().max_by_key(|offer| offer.weight);
    let moves = moves_of(board);
    let is_inside = region.map(|region| region.in_position(board, &moves));
    let is_inside = is_inside.filter(|is_inside| is_inside(*played));

    let mut turn = Turn {
        game: turn.game,
        cells: board.cells(),
        counts: [0; KINDS],
        rated: Vec::with_capacity(offers.len()),
        size: 0,
        kind: Kind::Poison,
        best_bits: 0.0,
        bits_to_come: likeliest.map_or(0.0, |it| bits(it) + f64::from(it.value) / BIT as f64),
        region_bits: region.map_or(0.0, |region| region.bits_for(is_inside.is_some())),
    };
    let mut offers = offers.iter().peekable();
    for &(bite, size) in &moves {
        let offer = offers.next_if(|offer| offer.bite == bite);
        let kind = Kind::of(bite, size, offer.is_some());
        let is_reachable = is_inside.as_ref().is_none_or(|is_inside| is_inside(bite));
        turn.counts[kind.index()] += u16::from(is_reachable);
        if let Some(offer) = offer {
            turn.rated.push(RatedMove { size: size as u8, bits: bits(offer) as f32, is_reachable });
        }
        if bite == *played {
            (turn.size, turn.kind, turn.best_bits) = (size, kind, offer.map_or(0.0, bits));
        }
    }
    debug_assert!(offers.next().is_none(), "offers come by column, then downwards");
    turn
}
