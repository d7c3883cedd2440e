//! The judge's only use of our spy: to hide, to reveal and to annotate. It never rules on a move.

pub mod hiding;
mod likeness;
pub mod reading;
pub mod recovery;
pub mod tables;
pub mod translation;
