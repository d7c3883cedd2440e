//! Hiding and revealing bytes in one call each.

use crate::envelope::mix;
use crate::protocol::read_log;
use crate::{Error, Move, Sender, Setup, Staircase, Tables};

/// Plays `bytes` into games against a random bot, at the tables' own n and k, and returns their log.
///
/// The log is the input of run 2, which [`reveal`] and `chomp-judge` read. `seed` decides the bot's
/// choices. This hides and does not encrypt.
///
/// # Errors
/// If `bytes` has more than [`Setup::LONGEST_MESSAGE`] bits.
pub fn hide(tables: &Tables, bytes: &[u8], seed: u64) -> Result<String, Error> {
    let setup = Setup { n: tables.n(), k: tables.k() as u64, m: bytes.len().saturating_mul(8) };
    setup.check(tables)?;
    let mut sender = Sender::new(tables, setup, &bits_of(bytes))?;
    let (mut games, mut moves) = (0_u64, String::new());
    while !sender.is_done() {
        let (mut board, mut spy_moves) = (Staircase::square(setup.n), games % 2 == 0);
        while board.cells() > 0 {
            let bite = if spy_moves {
                sender.choose(&board)
            } else {
                let replies = board.moves(tables.k());
                let roll = mix(mix(seed) ^ moves.len() as u64) % replies.len().max(1) as u64;
                replies.get(roll as usize).copied().unwrap_or(Move::POISON)
            };
            moves += &format!("{bite}\n");
            (board, spy_moves) = (board.after(bite), !spy_moves);
        }
        games += 1;
    }
    Ok(format!("2\n{} {} {}\n{games}\n{moves}", setup.n, setup.k, setup.m))
}

/// The bytes that this spy hid in a log with these tables.
///
/// # Errors
/// If the log is malformed, damaged, another player's or made with other tables, or if its message
/// is not whole bytes.
pub fn reveal(tables: &Tables, log: impl AsRef<[u8]>) -> Result<Vec<u8>, Error> {
    let bits = read_log(tables, log.as_ref())?;
    ensure!(bits.len() % 8 == 0, Error::NotBytes(bits.len()));
    Ok(bytes_of(&bits))
}

/// The bits of `bytes`, the highest of each first.
pub fn bits_of(bytes: &[u8]) -> Vec<bool> {
    bytes.iter().flat_map(|byte| (0..8).rev().map(move |at| (byte >> at) & 1 == 1)).collect()
}

/// The reverse of [`bits_of`]. Bits that do not fill a last byte are left out.
pub fn bytes_of(bits: &[bool]) -> Vec<u8> {
    let byte = |bits: &[bool]| bits.iter().fold(0, |byte, &bit| (byte << 1) | u8::from(bit));
    bits.chunks_exact(8).map(byte).collect()
}
