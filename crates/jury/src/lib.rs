//! The jury: the rules, the log, the score and the dialogue with a solution.
//!
//! Nothing here knows of our spy, or needs a terminal, a clock, a process or a file.

#![forbid(unsafe_code)]
#![warn(clippy::missing_errors_doc)]

pub mod capacity;
pub mod dialogue;
pub mod fault;
pub mod fault_file;
pub mod log;
pub mod log_writer;
pub mod message;
pub mod olympiad;
pub mod rules;
pub mod score;

pub use capacity::{LUCKY_BITS, Shortfall};
pub use dialogue::{Breach, Dialogue, Failure, Transport, longest_answer};
pub use fault::{Fault, Verdict};
pub use fault_file::{FaultFile, NamedFile};
pub use log::{Cause, Log, LogError, Salvage};
pub use log_writer::LogWriter;
pub use message::Message;
pub use rules::board::{Board, IllegalMove, Move};
pub use rules::bot::{Bot, BotKind, Strategy};
pub use rules::chance::{Chance, Purpose};
pub use rules::params::{MAX_BITS, MAX_SIDE, OutOfRange, Params};
pub use rules::series::{Series, Side, Turn};
pub use rules::traps::{MAX_SEARCHED_BITE, TooStrong, Traps};
pub use score::{FULL_MARKS, Scale, Tally, total as total_score};
