//! The run-time section and the policy that it gives.

use crate::jury::{FILE, TABLES, rng};
use chomp_spy::layout::{BIT, LARGEST_BITE};
use chomp_spy::{Move, Policy, Staircase, Tables};
use rand::Rng;

#[test]
fn the_endgame_is_played_as_it_was_solved() {
    let mut policy = Policy::new(&TABLES, 32);
    for position in &FILE.endgame {
        let board = Staircase::from_heights(&position.heights).unwrap();
        let cells = (0..)
            .zip(&position.heights)
            .flat_map(|(x, &height)| (0..height).map(move |y| Move { x, y }));
        let mask: u64 =
            cells.enumerate().map(|(at, bite)| u64::from(policy.is_safe(&board, bite)) << at).sum();
        assert_eq!(mask, position.winning_moves, "{:?}", position.heights);

        if let Some(bits) = position.spy_to_move.filter(|_| board.cells() <= LARGEST_BITE) {
            let power: f64 = policy
                .offers(&board)
                .iter()
                .map(|offer| (f64::from(offer.value) / BIT as f64).exp2())
                .sum();
            assert!((power.log2() - f64::from(bits)).abs() < 0.07, "{:?}", position.heights);
        }
    }
}

#[test]
fn weights_are_powers_of_two_of_the_values() {
    let mut policy = Policy::new(&TABLES, 32);
    let offers =
        policy.offers(&Staircase::from_heights(&[20, 18, 18, 15, 11, 11, 10, 4, 2, 2]).unwrap());
    let ratios: Vec<f64> = offers
        .iter()
        .map(|offer| f64::from(offer.weight).log2() - f64::from(offer.value) / BIT as f64)
        .collect();
    assert!(
        ratios.len() > 30 && ratios.iter().all(|ratio| (ratio - ratios[0]).abs() < 0.02),
        "{ratios:?}"
    );
}

#[test]
fn a_damaged_section_is_refused_or_plays_without_panic() {
    let (section, mut rng) = (&FILE.run_time_section, rng(1));
    assert!(Tables::unpack(&section[..section.len() - 1]).is_err());
    assert!(Tables::unpack(&[section.as_slice(), b"0"].concat()).is_err());
    assert!(Tables::unpack(b"").is_err());
    let mut accepted = 0;
    for _ in 0..200 {
        let mut damaged = section.clone();
        damaged[rng.random_range(0..section.len())] = rng.random_range(b'/'..=b'p');
        let Ok(tables) = Tables::unpack(&damaged) else { continue };
        accepted += 1;
        let (mut policy, mut board) =
            (Policy::new(&tables, tables.n()), Staircase::square(tables.n()));
        while board.cells() > 0 {
            let offers = policy.offers(&board);
            board = board.play(offers[rng.random_range(0..offers.len())].bite).unwrap();
        }
    }
    assert!(accepted > 0);
}
