//! What the library has beyond the submitted file: bytes hidden in one call, kinds of errors, and
//! `Debug`.

use crate::envelope::mix;
use crate::protocol::read_log;
use crate::{Error, Move, Policy, Receiver, Sender, Setup, Staircase, Tables};
use std::fmt::{self, Debug, Formatter};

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

/// The broad class of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The tables are corrupt, or this build has none.
    Tables,
    /// The tables do not serve n, k and m, or the message or the position does not fit them.
    Setup,
    /// The input is not what the protocol asks for, or ends early.
    Input,
    /// A move or a position is against the rules.
    Rules,
    /// The moves are legal but hold no message: damaged, another player's, or from other tables.
    Undecodable,
    /// Reading or writing failed.
    Io,
}

impl Error {
    /// What went wrong, without the place.
    pub fn without_place(&self) -> &Error {
        match self {
            Error::At(_, cause) => cause.without_place(),
            _ => self,
        }
    }

    /// The class of the cause.
    pub fn kind(&self) -> ErrorKind {
        use crate::Error::*;
        match self {
            At(_, cause) => cause.kind(),
            NoTables(_) | CorruptTables(_) => ErrorKind::Tables,
            BadSide(_) | BeyondTables(..) | IdleBot | HugeMessage(_) | WrongLength(..) => {
                ErrorKind::Setup
            }
            NotText | EndsBefore(_) | NotANumber(..) | BadRun(_) | NotALog | NotABit(..)
            | LongLine(_) | GoesOn(_) | NotBytes(_) => ErrorKind::Input,
            OffBoard(..) | Painted(_) | GreedyBot(..) | BotResigns | TooWide(_) | TooTall(..) => {
                ErrorKind::Rules
            }
            NeverPlayed(_) | ExtraGames(_) | TooFewBits(_) | FailsCheck => ErrorKind::Undecodable,
            Unreadable(_) | Unwritable(_) => ErrorKind::Io,
        }
    }
}

impl std::error::Error for Error {}

// The fields of these types are too long to print, or hold the secret message.
impl Debug for Tables {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("Tables").field("n", &self.n()).field("k", &self.k()).finish_non_exhaustive()
    }
}

impl Debug for Policy<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("Policy").finish_non_exhaustive()
    }
}

impl Debug for Sender<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("Sender").field("is_done", &self.is_done()).finish_non_exhaustive()
    }
}

impl Debug for Receiver<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("Receiver").field("is_done", &self.is_done()).finish_non_exhaustive()
    }
}
