//! What a caller of the library can ask of an error.

use crate::Error;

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
