//! The run-time section of a table file: it is refused, or gives legal moves for a whole game.

#![no_main]

use chomp_spy::{Policy, Staircase, Tables};

libfuzzer_sys::fuzz_target!(|section: &[u8]| {
    let Ok(tables) = Tables::unpack(section) else { return };
    let mut policy = Policy::new(&tables, tables.n());
    let mut board = Staircase::square(tables.n());
    // The input also picks the moves, for both players.
    let mut picks = section.iter().rev().cycle().map(|&byte| usize::from(byte));
    while board.cells() > 0 {
        let offers = policy.offers(&board);
        assert!(offers.iter().all(|offer| offer.weight > 0 && board.play(offer.bite).is_ok()));
        board = board.play(offers[picks.next().unwrap() % offers.len()].bite).unwrap();
    }
});
