//! The calls and traits that only the library has.

use crate::jury::TABLES;
use chomp_spy::{ErrorKind, Move, Receiver, Sender, Setup, Staircase, Tables, hide, reveal};
use std::collections::HashSet;
use std::io;

const SETUP: Setup = Setup { n: 32, k: 8, m: 2 };

#[test]
fn bytes_come_back_and_the_seed_decides_the_games() {
    for bytes in [vec![], vec![0], (0..=255).collect()] {
        assert_eq!(reveal(&TABLES, hide(&TABLES, &bytes, 1).unwrap()).unwrap(), bytes);
    }
    let [first, again, other] = [1, 1, 2].map(|seed| hide(&TABLES, b"a", seed).unwrap());
    assert!(first == again && first != other);
}

#[test]
fn each_error_has_its_kind() {
    for (log, kind) in [
        ("", ErrorKind::Input),
        ("1\n32 8 0\n", ErrorKind::Input),
        ("2\n32 8 8\n1\n32 32\n", ErrorKind::Input),
        ("2\n33 8 8\n1\n", ErrorKind::Setup),
        ("2\n32 8 8\n1\n33 1\n", ErrorKind::Rules),
        ("2\n32 8 8\n1\n32 32\n32 32\n", ErrorKind::Rules),
        ("2\n32 8 8\n1\n32 32\n2 2\n", ErrorKind::Rules),
        ("2\n32 8 8\n1\n2 2\n", ErrorKind::Undecodable),
        ("2\n32 8 8\n0\n", ErrorKind::Undecodable),
        ("2\n32 8 0\n1\n", ErrorKind::Undecodable),
    ] {
        assert_eq!(reveal(&TABLES, log).unwrap_err().kind(), kind, "{log}");
    }
    assert_eq!(Tables::unpack(b"").unwrap_err().kind(), ErrorKind::Tables);
    assert_eq!(hide(&TABLES, &vec![0; 1_250_001], 1).unwrap_err().kind(), ErrorKind::Setup);
    assert_eq!(Sender::new(&TABLES, SETUP, &[true]).unwrap_err().kind(), ErrorKind::Setup);
    let full: &mut [u8] = &mut [];
    let error = chomp_spy::run(&TABLES, &b"2 32 8 0 0"[..], full, io::sink()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
}

#[test]
fn an_oversized_board_is_an_error() {
    let mut receiver = Receiver::new(&TABLES, SETUP).unwrap();
    for heights in [&[33][..], &[1; 33], &[64; 64]] {
        let board = Staircase::from_heights(heights).unwrap();
        assert_eq!(receiver.observe(&board, Move::POISON).unwrap_err().kind(), ErrorKind::Setup);
    }
}

#[test]
fn a_clone_plays_on_alike_and_debug_keeps_the_secret() {
    let tables = TABLES.clone();
    let mut sender = Sender::new(&tables, SETUP, &[true, false]).unwrap();
    let board = Staircase::square(32);
    let bites = HashSet::from([sender.clone().choose(&board), sender.choose(&board)]);
    assert_eq!(bites.len(), 1);
    let shown = format!("{sender:?} {tables:?}");
    assert_eq!(shown, "Sender { is_done: false, .. } Tables { n: 32, k: 8, .. }");
}

#[test]
fn a_section_for_no_board_is_refused() {
    assert_eq!(Tables::unpack(b"P").unwrap_err(), chomp_spy::Error::CorruptTables(1));
}
