//! From a solution's words and fate to a verdict.

pub mod protocol;
pub mod suite;
pub mod test;
pub mod verdict;
