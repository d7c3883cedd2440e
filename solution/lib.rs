//! Hides a message in games of Chomp that it never loses, and reads it back from the moves.
//!
//! # Hiding bytes
//!
//! [`hide`] plays against a random bot and returns the log of the games. [`reveal`] needs only that
//! log and the same [`Tables`].
//!
//! ```
//! let tables = chomp_spy::Tables::built_in()?;
//! let log = chomp_spy::hide(&tables, b"Meet me at noon.", 1)?;
//! assert_eq!(chomp_spy::reveal(&tables, &log)?, b"Meet me at noon.");
//! # Ok::<(), chomp_spy::Error>(())
//! ```
//!
//! # Errors
//!
//! An [`Error`] prints as one line that names the place and the cause. Match on its broad
//! [`ErrorKind`], or on the cause itself.
//!
//! ```
//! use chomp_spy::{Error, ErrorKind, Tables};
//!
//! let error = chomp_spy::reveal(&Tables::built_in()?, "2\n2 1 8\n1\n3 3\n").unwrap_err();
//! assert_eq!(error.kind(), ErrorKind::Rules);
//! assert_eq!(error.without_place(), &Error::OffBoard(3, 3));
//! assert_eq!(error.to_string(), "line 4, game 1, move 1: cell 3 3 is off the board");
//! # Ok::<(), chomp_spy::Error>(())
//! ```
//!
//! # Playing your own opponent
//!
//! A [`Sender`] picks the spy's [`Move`] in each [`Staircase`], and a [`Receiver`] is shown the same
//! moves. [`Policy`] gives the weights that they choose by, and [`run`] speaks the jury's protocol.
//!
//! ```
//! use chomp_spy::{Receiver, Sender, Setup, Staircase, Tables};
//!
//! let tables = Tables::built_in()?;
//! let message = [true, false, true, true];
//! let setup = Setup { n: tables.n(), k: 1, m: message.len() };
//! let mut sender = Sender::new(&tables, setup, &message)?;
//! let mut receiver = Receiver::new(&tables, setup)?;
//! while !sender.is_done() {
//!     let mut board = Staircase::square(setup.n);
//!     while board.cells() > 0 {
//!         let bite = sender.choose(&board);
//!         receiver.observe(&board, bite)?;
//!         board = board.play(bite)?;
//!         // A bot that always takes the top right cell.
//!         if let Some(&reply) = board.moves(1).last() {
//!             board = board.play(reply)?;
//!         } else {
//!             break;
//!         }
//!     }
//! }
//! assert_eq!(receiver.finish()?, message);
//! # Ok::<(), chomp_spy::Error>(())
//! ```

// A bit travels through the modules in this order, and back in the reverse one:
//
// 1. `envelope` adds a check to the message and scrambles it.
// 2. `policy` lists the safe moves of a position and weighs them by the `tables`.
// 3. `coder` lets the next bits pick one of those moves.
// 4. `spy` joins the three as a sender and a receiver.
// 5. `protocol` exchanges the moves with the jury.
//
// This code is also submitted as one file, so it keeps to std, to Rust 1.63, and to what every
// edition since 2015 reads alike. What only the library needs is marked `not(single_file)`.

#[macro_use]
mod error;

#[cfg(not(single_file))]
pub mod built_in;
mod coder;
#[cfg(not(single_file))]
pub mod cpp;
mod envelope;
#[cfg(not(single_file))]
mod library;
mod policy;
mod protocol;
mod spy;
mod staircase;
mod tables;
mod tokens;

pub use crate::error::Error;
#[cfg(not(single_file))]
pub use crate::library::{ErrorKind, bits_of, bytes_of, hide, reveal};
pub use crate::policy::Policy;
pub use crate::protocol::run;
pub use crate::spy::{Receiver, Sender, Setup};
pub use crate::staircase::{Move, Offer, Staircase};
pub use crate::tables::Tables;

/// What the generator needs to lay out the tables. Not part of the promised API.
#[cfg(not(single_file))]
#[doc(hidden)]
pub mod layout {
    pub use crate::envelope::sealed_length;
    pub use crate::policy::SMALLEST_SAFE_BOARD;
    pub use crate::staircase::SIDE;
    pub use crate::tables::endgame::{MOST_CELLS, VALUE_STEP, for_each_position};
    pub use crate::tables::model::{BIT, LARGEST_BITE, location_class};
    pub use crate::tables::phase::{FINE_BITS, KNOTS, first_root, phases, root, split};
    pub use crate::tables::section::{DIGIT_BITS, LARGEST_VALUE, ZERO_DIGIT};
    pub use crate::tables::shape::{BANDS, Bands, shape_classes};
    pub use crate::tables::windows::{WINDOW, window_classes};
}
