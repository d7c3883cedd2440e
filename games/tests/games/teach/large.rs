//! Seeded random play against the program, on positions far too large to walk through.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::dialogue::Dialogue;
use super::graph_rules::{hackenbush, tokens};
use super::rules::{self, Game, Move};
use crate::cli::object;
use crate::support::{Random, seeded};

/// The student gets the losing side, and must lose. `choose` picks the student's moves.
fn lose(game: &Game, checks_legality: bool, mut choose: impl FnMut(&[u64]) -> Move) {
    let command = &game.command;
    let winner = &object(command, "")["winner"];
    assert_ne!(winner, "draw", "{command}");
    let (mut dialogue, mut reply) = Dialogue::start(command, winner == "first");
    let mut position = game.start.clone();
    loop {
        assert!(!reply.is_refusal(), "{command} at {position:?}: {}", reply.0);
        if let Some(chosen) = reply.programs_move() {
            assert!(
                !checks_legality || (game.moves)(&position).contains(&chosen),
                "{command}: {chosen:?}"
            );
            position = (game.apply)(&position, &chosen);
        }
        if let Some(result) = reply.result() {
            assert!(
                !checks_legality || (game.moves)(&position).is_empty(),
                "{command} ended early"
            );
            return assert_eq!(result, 1, "{command}");
        }
        let chosen = choose(&position);
        position = (game.apply)(&position, &chosen);
        reply = dialogue.play(&chosen);
    }
}

fn lose_at_random(game: &Game, random: &mut Random) {
    lose(game, true, |position| (game.moves)(position).choose(random).unwrap().clone());
}

#[test]
fn the_program_wins_every_won_game() {
    let commands = "grid-paint 25; grid-paint 24; rectangles 20 30 3; rectangles 21 30 2;
        rectangles 20 30 4; rectangles 9 11 1; chomp 40 40; chomp 2 90; chomp 90 2; chomp 10 8;
        staircase 9 9 7 4 4 2 1; chomp 30 50 --rule cut; chomp 30 50 --rule union;
        chocolate 9 14 31; chocolate 9 14 31 --misere; bench 200; bench 51 70 3; chords 60;
        chords 25 31; bench 20 7 --misere; nim 300 400 500 77; misere-nim 300 400 500 1;
        matches 7 100 61; halving-nim 30 64 12; lasker-nim 31 40 7; partition-nim 17 20;
        ordered-nim 3 40 41 90 200; moore-nim 9 14 20 7; wythoff 97 157; wythoff 150 100;
        subtraction 2,5,7 200 31; octal 0.77 40 23; octal 0.3F 20 --misere; octal 0.77 14 9 --misere;
        grundys-game 50 21; candies 3 9 1 2 8 8 40 -3 7 12 5 1 30 2 2 6";
    for command in commands.split(';') {
        let game = rules::parse(command.trim());
        seeded(2).for_each(|mut random| lose_at_random(&game, &mut random));
    }
}

#[test]
fn the_program_wins_on_large_graphs() {
    for mut random in seeded(3) {
        let mut forward = |vertices: u64| -> Vec<_> {
            let starts = (1..vertices).flat_map(|from| [from; 3]);
            starts.map(|from| [from, vertices.min(from + random.random_range(1..9))]).collect()
        };
        let (long, pair) = ([forward(1000)], [forward(100), forward(100)]);
        let tree = (2..=150).map(|child| [random.random_range(1..child), child]).collect();
        for game in [
            tokens("graph", 1000, &long),
            tokens("prolong", 1000, &long),
            tokens("graph-sum", 100, &pair),
            hackenbush(tree),
        ] {
            lose_at_random(&game, &mut random);
        }
    }
}

#[test]
fn the_program_wins_with_the_largest_numbers() {
    let piles = "1000000000000000000 999999999999999998 123456789012345678";
    for mut random in seeded(3) {
        for name in ["nim", "misere-nim", "halving-nim", "lasker-nim"] {
            lose(&rules::parse(&format!("{name} {piles}")), false, |piles| {
                let nonempty: Vec<_> = (1..).zip(piles).filter(|&(_, &pile)| pile > 0).collect();
                let &(place, &pile) = nonempty.choose(&mut random).unwrap();
                vec![place, random.random_range(0..pile)]
            });
        }
        for command in [
            format!("moore-nim {piles}"),
            format!("chocolate {piles}"),
            format!("wythoff {}", &piles[20..]),
        ] {
            lose(&rules::parse(&command), false, |sizes| {
                let mut after = sizes.to_vec();
                let largest = after.iter_mut().max().unwrap();
                *largest -= random.random_range(1..=(*largest / 2).max(1));
                after
            });
        }
    }
}

#[test]
fn mirroring_needs_no_stored_board() {
    const SIDE: u64 = 1_000_000_000_000_000_000;
    for mut random in seeded(3) {
        let (mut grid, _) = Dialogue::start("grid-paint 1e18", false);
        let (mut bar, opening) = Dialogue::start("chomp 1e18 1e18", true);
        assert_eq!(opening.programs_move(), Some(vec![2, 2]));
        let mut arm = SIDE;
        while arm > 1 {
            let cell = [(); 2].map(|()| random.random_range(1..=SIDE));
            assert_eq!(
                grid.play(&cell.into()).programs_move(),
                Some(cell.map(|place| SIDE + 1 - place).into())
            );
            let bite = random.random_range(2..=arm);
            let reply = bar.play(&vec![bite, 1]);
            arm = bite - 1;
            assert_eq!(
                (reply.programs_move(), reply.result()),
                (Some(vec![1, bite]), (arm == 1).then_some(1))
            );
        }
    }
}

#[test]
fn a_student_who_follows_the_hints_wins() {
    for (command, is_second) in
        [("grid-paint 25", false), ("rectangles 20 30 3", true), ("chomp 40 40", false)]
    {
        let (mut dialogue, mut reply) = Dialogue::start(command, is_second);
        while reply.result().is_none() {
            let hint = dialogue.say("hint").numbers("Hint:").unwrap();
            reply = dialogue.play(&hint);
        }
        assert_eq!(reply.result(), Some(-1), "{command}");
    }
}

#[test]
fn a_blunder_on_a_painted_board_is_punished() {
    for (command, blunder) in [("grid-paint 7", [2, 2]), ("rectangles 5 5 2", [1, 2])] {
        let (mut dialogue, _) = Dialogue::start(command, false);
        let mut reply = dialogue.play(&blunder.into());
        while reply.result().is_none() {
            let hint = dialogue.say("hint");
            assert!(hint.0.contains("You lose"), "{command}: {}", hint.0);
            reply = dialogue.play(&hint.numbers("Hint:").unwrap());
        }
        assert_eq!(reply.result(), Some(1), "{command}");
    }
}

#[test]
fn play_stays_legal_where_no_strategy_is_known() {
    for (command, is_second) in
        [("grid-paint 13", false), ("rectangles 8 10 3", true), ("chomp 40 40", false)]
    {
        let (game, mut random) = (rules::parse(command), seeded(1).next().unwrap());
        let (mut dialogue, mut reply) = Dialogue::start(command, is_second);
        let mut position = game.start.clone();
        loop {
            if let Some(chosen) = reply.programs_move() {
                assert!((game.moves)(&position).contains(&chosen), "{command}: {chosen:?}");
                position = (game.apply)(&position, &chosen);
            }
            let moves = (game.moves)(&position);
            assert_eq!(reply.result().is_some(), moves.is_empty(), "{command}");
            let Some(chosen) = moves.choose(&mut random) else { break };
            position = (game.apply)(&position, chosen);
            reply = dialogue.play(chosen);
        }
    }
}
