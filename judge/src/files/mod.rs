//! The files that people keep: logs, secrets and notes of faults.

pub mod log;
pub mod log_writer;
pub mod message;
pub mod saved;
pub mod text;
