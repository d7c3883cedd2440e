//! Seeded randomness that stays the same across releases.
//!
//! Only ChaCha8's raw output is used: `rand` may change its distributions between versions.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// What the numbers are for. Each purpose has its own stream, so m does not move the bot.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// The message's bits.
    Message = 0,
    /// The bot's moves.
    Bot = 1,
    /// The order of an entry's second runs.
    Order = 2,
}

/// One stream of random numbers.
pub struct Chance(ChaCha8Rng);

impl Chance {
    /// The stream that these three decide.
    pub fn new(seed: u64, test: u32, purpose: Purpose) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..12].copy_from_slice(&test.to_le_bytes());
        key[12] = purpose as u8;
        Self(ChaCha8Rng::from_seed(key))
    }

    /// One of `items`, each exactly as likely as the others.
    pub fn choose<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        let count = items.len() as u32;
        let unbiased = u32::MAX - u32::MAX.checked_rem(count)?;
        loop {
            let draw = self.0.next_u32();
            if draw < unbiased {
                return Some(items[(draw % count) as usize]);
            }
        }
    }

    /// Shuffles the items so that none keeps its place, if there are two or more (Sattolo's way).
    pub fn derange<T>(&mut self, items: &mut [T]) {
        let places: Vec<_> = (0..items.len()).collect();
        for last in (1..items.len()).rev() {
            items.swap(last, self.choose(&places[..last]).expect("place 0 is below it"));
        }
    }

    /// Fair bits without end.
    pub fn bits(mut self) -> impl Iterator<Item = bool> {
        std::iter::repeat_with(move || self.0.next_u32())
            .flat_map(|word| (0..u32::BITS).map(move |place| word >> place & 1 == 1))
    }
}
