//! The numbers of the problem as the olympiad set it.

/// The side of the board.
pub const N: usize = 32;
/// The most cells that the bot paints in a move.
pub const K: usize = 8;
/// The bits in the message.
pub const M: usize = 100_000;
/// The number of tests.
pub const TESTS: u32 = 10;
/// The bits a game that earn 0, 1, ... 9 points; the score is linear in between.
pub const STEPS: [f64; 10] = [0.0, 1.0, 100.0, 300.0, 450.0, 600.0, 700.0, 750.0, 800.0, 825.0];
/// The bits a game that full marks need.
pub const FULL_MARKS_BITS: f64 = STEPS[STEPS.len() - 1];

/// What a run may keep in files, all together, in MiB. This limit and the next are our own.
pub const FILES_MIB: u64 = 32;

/// What a run may print, in MiB: 16, or 16 bytes for each of the `m` bits if that is more.
pub fn output_mib(m: usize) -> u64 {
    (m as u64).div_ceil(1 << 16).max(16)
}
