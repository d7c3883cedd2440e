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
