//! The solver of listed games, which needs no Python.

use chomp_games::custom::{END, Game, Guess, Listing, Map, Position, Question, SPLIT, Table};
use chomp_games::lesson::{Playable, Text};
use chomp_games::{Convention, Error, Outcome};
use rand::seq::IteratorRandom;

use super::brute_force::{RandomGame, Sum, tidy};
use crate::support::seeded;

/// The game whose positions are called by their numbers.
fn listing(questions: &[Sum], moves: &[Vec<Sum>]) -> Listing {
    let words = |left: &Sum| match left[..] {
        [only] => vec![only],
        _ => [&[SPLIT + left.len() as u32], &left[..]].concat(),
    };
    let mut all: Vec<u32> = questions.iter().flat_map(words).chain([END]).collect();
    for (position, list) in moves.iter().enumerate().rev() {
        all.push(position as u32);
        all.extend(list.iter().flat_map(words).chain([END]));
    }
    Listing::new((0..moves.len()).map(|number| format!("{number}\n")).collect(), all).unwrap()
}

fn sum_of(position: &Position) -> Sum {
    tidy(position.terms().iter().map(|parts| parts[0].to_string().parse().unwrap()).collect())
}

#[test]
fn random_games_agree_with_brute_force_along_a_line_of_play() {
    let (mut solved, mut drawn) = (0, 0);
    for mut random in seeded(1500) {
        let rules = RandomGame::new(&mut random);
        let Some(truths) = rules.solve() else { continue };
        let convention = if rules.is_misere { Convention::Misere } else { Convention::Normal };
        let listing = listing(std::slice::from_ref(&rules.start), &rules.moves);
        let game = Game::new(listing, convention, 1).unwrap();
        let has_splits = rules.moves.iter().flatten().any(|left| left.len() != 1);
        let mut position = game.starts().next().unwrap();
        solved += 1;
        drawn += usize::from(position.prospect().outcome == Outcome::Draw);
        for _ in 0..5 {
            let (sum, found) = (sum_of(&position), position.prospect());
            let truth = truths[&sum];
            assert_eq!(found.outcome, truth.outcome, "{sum:?} in {rules:?}");
            assert_eq!(found.value.map(|value| value.0), truth.value, "{sum:?} in {rules:?}");
            assert_eq!(found.length, truth.length.filter(|_| !has_splits), "{sum:?} in {rules:?}");
            let plan = Map::new(&position, 1000).unwrap().plans[0];
            assert_eq!((plan.outcome, plan.length), (truth.outcome, truth.length), "{rules:?}");

            let mut reason = Text::default();
            position.explain(&mut reason).unwrap();
            let claim = match truth.outcome {
                Outcome::Win => "so the player to move wins",
                Outcome::Loss => "so the player to move loses",
                Outcome::Draw => "so the game is a draw",
            };
            assert!(reason.to_string().replace('\n', " ").contains(claim), "{reason}");

            let Some(chosen) = position.moves().choose(&mut random) else { break };
            let best = sum_of(&position.after(position.best_move().unwrap()));
            assert!(rules.options(&sum).contains(&best), "{sum:?} to {best:?} in {rules:?}");
            assert_eq!(truths[&best].outcome == Outcome::Loss, truth.outcome == Outcome::Win);
            assert_eq!(truths[&best].outcome == Outcome::Draw, truth.outcome == Outcome::Draw);
            assert!(found.length.is_none_or(|now| truths[&best].length == Some(now - 1)));

            if truth.outcome == Outcome::Win {
                let answer = position.describe(&position.best_move().unwrap());
                assert!(reason.to_string().replace('\n', " ").contains(&answer), "{reason}");
            }

            let after = position.after(chosen);
            let spellings = [position.typed(&chosen), after.to_string()];
            for typed in spellings.into_iter().flat_map(|typed| [typed.replace(' ', ""), typed]) {
                let read = position.read(&typed).expect(&typed);
                assert_eq!(sum_of(&position.after(read)), sum_of(&after), "{typed}");
            }
            position.play(&chosen).unwrap();
        }
    }
    assert!(solved > 1200 && drawn > 50, "{solved} solved, {drawn} drawn");
}

#[test]
fn sums_that_grow_for_ever_are_refused_with_the_reason() {
    let doubling = listing(&[vec![1]], &[vec![], vec![vec![1, 1], vec![0]]]);
    let error = Game::new(doubling, Convention::Normal, 1).unwrap_err();
    assert!(
        matches!(&error, Error::TooLarge(cause) if cause.to_string().contains("can recur")),
        "{error}"
    );
}

#[test]
fn a_table_guesses_a_period_only_where_it_sees_one() {
    let guess = |takes: &[u32], last: u32| {
        let left =
            |pile: u32| takes.iter().filter_map(move |&take| Some(vec![pile.checked_sub(take)?]));
        let moves: Vec<Vec<Sum>> = (0..=last).map(|pile| left(pile).collect()).collect();
        let questions: Vec<Sum> = (0..=last).map(|pile| vec![pile]).collect();
        Table::new(&Game::new(listing(&questions, &moves), Convention::Normal, 1).unwrap(), 0)
            .guess()
    };
    assert_eq!(guess(&[1, 3, 4], 30), Some(Guess { start: 0, length: 7, of_values: true }));
    assert_eq!(guess(&[2, 4, 7], 60), Some(Guess { start: 8, length: 3, of_values: true }));
    assert_eq!(guess(&[1, 3, 4], 15), None);
    assert_eq!(guess(&(1..=40).collect::<Vec<_>>(), 40), None);
}

#[test]
fn each_word_of_a_question_is_one_part() {
    for (words, terms) in [
        (&["10^3", "-5", "0", "0110", "'110'", "1.5"][..], "[[1000, -5, 0, '0110', '110', '1.5']]"),
        (&["+", "+", "++", "+", ""], "[['+'], ['++'], ['']]"),
        (&["[1, (a,), True]", "(()", "x..o"], "[[[1, ('a',), True], '(()', 'x..o']]"),
        (&["it's\n\\", "123456789012345678901"], r"[['it\'s\x0a\\', 123456789012345678901]]"),
    ] {
        assert_eq!(Question::read(words).unwrap().terms, terms);
    }
    for (words, cause) in [
        (&["5", "+"][..], "missing after the last +"),
        (&["1..2", "1..3"], "only one part"),
        (&["9..1"], "write 1..9"),
        (&["0..1000001"], "10^6 apart"),
    ] {
        assert!(Question::read(words).unwrap_err().to_string().contains(cause), "{words:?}");
    }
}

#[test]
fn a_damaged_listing_is_refused() {
    let read = |moves: &[u32]| Listing::new("0\n".into(), moves.to_vec());
    assert!(read(&[0, END, 0, END]).is_ok());
    for moves in [
        &[0][..],
        &[END, 0, END],
        &[1, END, 0, END],
        &[0, END, 1, END],
        &[0, END, 0, 1, END],
        &[0, END, 0, SPLIT + 1, END],
        &[0, END, 0, END, 0, END],
    ] {
        assert!(read(moves).is_err(), "{moves:?}");
    }
}
