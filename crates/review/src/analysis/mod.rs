//! What a log says about its player's moves.

pub mod advice;
pub mod blunders;
pub mod report;
pub mod waste;
