//! The problem's rules. They share no code with any solution, so that one mistake cannot sit on
//! both sides of the table.

pub mod board;
pub mod bot;
pub mod chance;
pub mod params;
pub mod series;
pub mod traps;
