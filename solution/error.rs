//! The one error type.

use crate::staircase::SIDE;
use crate::{Move, Setup};
use std::fmt;

/// Why input or tables were refused. It prints as one line that names the place and the cause.
#[derive(Debug)]
#[cfg_attr(not(single_file), derive(Clone, PartialEq, Eq, Hash), non_exhaustive)]
pub enum Error {
    /// The place in the input, such as `line 4, game 1, move 2`, and what went wrong there.
    At(String, Box<Self>),

    /// Why this build has no tables.
    #[cfg(not(single_file))]
    NoTables(&'static str),
    /// The character of the run-time section, from 1, by which it was found to be corrupt.
    CorruptTables(usize),

    /// An n that is not from 2 to 64.
    BadSide(usize),
    /// An n, and the largest that the tables cover.
    BeyondTables(usize, usize),
    /// k is 0.
    IdleBot,
    /// An m that is over [`Setup::LONGEST_MESSAGE`].
    HugeMessage(usize),
    /// The length of a message, and the m that it should have.
    WrongLength(usize, usize),

    /// The input starts with a broken byte-order mark.
    NotText,
    /// What should have come where the input ends.
    EndsBefore(&'static str),
    /// What should have been a number, and the word that stands for it.
    NotANumber(&'static str, String),
    /// A run's number that is neither 1 nor 2.
    BadRun(u64),
    /// The input of run 1 was given as a log.
    #[cfg(not(single_file))]
    NotALog,
    /// A place in the message, from 1, and its character.
    NotABit(usize, u8),
    /// The m that the message's line exceeds.
    LongLine(usize),
    /// The number of games after which the log should have ended.
    GoesOn(u64),
    /// An m that is not a multiple of 8.
    #[cfg(not(single_file))]
    NotBytes(usize),

    /// The column and the row, from 1, of a cell that the board never had.
    OffBoard(usize, usize),
    /// A move that names no unpainted cell.
    Painted(Move),
    /// The bot's move, the cells that it paints, and k.
    GreedyBot(Move, u64, u64),
    /// The bot took the poison while it had other moves.
    BotResigns,
    /// The number of columns, which is over 64.
    #[cfg(not(single_file))]
    TooWide(usize),
    /// A column, from 1; its height; and the most that it could have.
    #[cfg(not(single_file))]
    TooTall(usize, u8, u8),

    /// A legal move that the spy does not make in that position.
    NeverPlayed(Move),
    /// The m that the log's first games already hold.
    ExtraGames(usize),
    /// The m that the games fall short of.
    TooFewBits(usize),
    /// The moves spell a message, but not one that the spy sent.
    FailsCheck,

    /// The system's reason why reading failed.
    Unreadable(String),
    /// The system's reason why writing failed.
    Unwritable(String),
}

const NOT_OURS: &str = "the log is damaged, or was made by another player or with other tables";

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        use self::Error::*;
        match self {
            At(place, cause) => write!(f, "{}: {}", place, cause),
            #[cfg(not(single_file))]
            NoTables(reason) => f.write_str(reason),
            CorruptTables(at) => write!(f, "the tables are corrupt near character {}", at),
            BadSide(n) => write!(f, "n is {}, but must be from 2 to {}", n, SIDE),
            BeyondTables(n, most) => write!(
                f,
                "n is {0}, but the tables cover n up to {1}; run `make tables N={0}`",
                n, most
            ),
            IdleBot => write!(f, "k is 0, but must be at least 1"),
            HugeMessage(m) => write!(f, "m is {}, but the most is {}", m, Setup::LONGEST_MESSAGE),
            WrongLength(length, m) => write!(f, "the message has {} bits, but m is {}", length, m),
            NotText => write!(f, "line 1: the input is not text"),
            EndsBefore(what) => write!(f, "the input ends before {}", what),
            NotANumber(what, word) => {
                write!(f, "{} must be a whole number below 2^64, but is \"{}\"", what, word)
            }
            BadRun(run) => write!(f, "the run's number is {}, but must be 1 or 2", run),
            #[cfg(not(single_file))]
            NotALog => write!(f, "a log starts with 2, not with 1"),
            NotABit(at, byte) => write!(
                f,
                "character {} of the message is \"{}\", not 0 or 1",
                at,
                byte.escape_ascii()
            ),
            LongLine(m) => write!(f, "the message is longer than m = {}", m),
            GoesOn(games) => write!(f, "the log goes on after its {} games", games),
            #[cfg(not(single_file))]
            NotBytes(m) => write!(f, "m is {}, which is not whole bytes", m),
            OffBoard(x, y) => write!(f, "cell {} {} is off the board", x, y),
            Painted(bite) => write!(f, "cell {} is not an unpainted cell of the board", bite),
            GreedyBot(bite, cells, k) => {
                write!(f, "the bot's move {} paints {} cells, but k is {}", bite, cells, k)
            }
            BotResigns => write!(f, "the bot takes the poison while it has other moves"),
            #[cfg(not(single_file))]
            TooWide(columns) => write!(f, "{} columns, but the most is {}", columns, SIDE),
            #[cfg(not(single_file))]
            TooTall(column, height, most) => write!(
                f,
                "column {} has height {}, but can have at most {}: heights never rise, and start from {} or less",
                column, height, most, SIDE
            ),
            NeverPlayed(bite) => write!(f, "this spy never plays {} here: {}", bite, NOT_OURS),
            ExtraGames(m) => write!(f, "the log has more games than this spy plays for m = {}", m),
            TooFewBits(m) => write!(f, "the games hold too few bits for m = {}: {}", m, NOT_OURS),
            FailsCheck => write!(f, "the message fails its check: {}", NOT_OURS),
            Unreadable(reason) => write!(f, "cannot read: {}", reason),
            Unwritable(reason) => write!(f, "cannot write: {}", reason),
        }
    }
}

/// Fails with the error unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $error:expr) => {
        if !$holds {
            return Err($error);
        }
    };
}
