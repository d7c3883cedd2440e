//! Prepares a message for the coder, and checks what comes back.

use crate::spy::Setup;

const CHECK_BITS: usize = 32;

/// SplitMix64's step: a bijection that spreads each input bit over all the output bits.
fn mix(state: u64) -> u64 {
    let z = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

/// Lets the receiver refuse a damaged log, or one made with other tables.
fn check(setup: Setup, message: &[bool]) -> Vec<bool> {
    let mut hash = mix(mix(mix(setup.n as u64) ^ setup.k) ^ setup.m as u64);
    for chunk in message.chunks(64) {
        hash = mix(hash ^ chunk.iter().fold(0, |word, &bit| word * 2 + u64::from(bit)));
    }
    (0..CHECK_BITS).map(|at| (hash >> at) & 1 == 1).collect()
}

/// Makes patterned bits travel like random ones. It is its own inverse, and no cipher.
fn scramble(bits: &mut [bool]) {
    for (index, chunk) in bits.chunks_mut(64).enumerate() {
        let mask = mix(index as u64);
        for (at, bit) in chunk.iter_mut().enumerate() {
            *bit ^= (mask >> at) & 1 == 1;
        }
    }
}

/// How many bits travel. An empty message needs no check, and so no game.
pub fn sealed_length(m: usize) -> usize {
    if m == 0 { 0 } else { m + CHECK_BITS }
}

pub fn seal(setup: Setup, message: &[bool]) -> Vec<bool> {
    let mut bits = message.to_vec();
    bits.extend(check(setup, message));
    bits.truncate(sealed_length(setup.m));
    scramble(&mut bits);
    bits
}

/// The message in `sealed_length` bits, unless their check fails.
pub fn open(setup: Setup, mut bits: Vec<bool>) -> Option<Vec<bool>> {
    scramble(&mut bits);
    let found = bits.split_off(setup.m);
    (setup.m == 0 || found == check(setup, &bits)).then_some(bits)
}
