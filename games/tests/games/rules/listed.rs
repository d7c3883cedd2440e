//! The solver of listed games, which needs no Python.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use chomp_games::custom::{
    Draw, END, Game, Guess, LOSS, Listing, PLAYER, POINTS, Position, Question, SPLIT, TIE, Table,
    WIN,
};
use chomp_games::lesson::text::GLUE;
use chomp_games::lesson::{Playable, Text};
use chomp_games::{Convention, Outcome, Result};
use rand::seq::IteratorRandom;

use super::brute_force::{Moves, RandomGame, State, Sum, Truth};
use crate::support::seeded;

/// The game whose positions are called by their numbers.
fn solve(rules: &RandomGame, questions: &[Sum]) -> Result<Game> {
    let words = |left: &Sum| match left[..] {
        [only] => vec![only],
        _ => [&[SPLIT + left.len() as u32], &left[..]].concat(),
    };
    let mut all: Vec<u32> = questions.iter().flat_map(words).chain([END]).collect();
    for (side, moves) in rules.moves.iter().enumerate() {
        for (position, list) in moves.iter().enumerate().rev() {
            all.push(position as u32 + PLAYER * (side + rules.moves.len() - 1) as u32);
            for (left, points) in list {
                let scores = [POINTS, (points >> 32) as u32, *points as u32];
                all.extend(scores.into_iter().filter(|_| rules.has_points).chain(words(left)));
            }
            let ending = rules.endings.get(side).filter(|_| list.is_empty());
            all.push(ending.map_or(END, |results| [WIN, LOSS, TIE][results[position] as usize]));
        }
    }
    let names = (0..rules.moves[0].len()).map(|number| format!("{number}\n")).collect();
    let convention = if rules.is_misere { Convention::Misere } else { Convention::Normal };
    Game::new(Listing::new(names, all)?, convention, 1)
}

fn state(rules: &RandomGame, position: &Position, turn: usize) -> State {
    let terms = position.terms().into_iter().map(|parts| parts[0].to_string().parse().unwrap());
    rules.state(terms.collect(), turn)
}

#[test]
fn random_games_agree_with_minimax_along_a_line_of_play() {
    let (mut met, mut met_either) = (BTreeMap::new(), false);
    for mut random in seeded(600) {
        let rules = RandomGame::new(&mut random);
        let Some(truths) = rules.solve() else { continue };
        let game = solve(&rules, std::slice::from_ref(&rules.start)).unwrap();
        let (mut position, mut lead) = (game.starts().next().unwrap(), 0);
        for turn in [0, 1, 0, 1, 0] {
            let (now, found) = (state(&rules, &position, turn), position.prospect());
            let truth = truths[&now];
            let kind = (rules.moves.len(), truth.outcome as u8, truth.draw == Some(Draw::Endless));
            *met.entry(kind).or_insert(0) += 1;
            let difference = truth.difference.map(|rest| rest + lead);
            let by_points =
                |it: i64| [Outcome::Loss, Outcome::Draw, Outcome::Win][(it.signum() + 1) as usize];
            let outcome = difference.map_or(truth.outcome, by_points);
            let draw = (outcome == Outcome::Draw).then(|| truth.draw.unwrap_or(Draw::Tie));
            met_either |= draw == Some(Draw::Either);
            let adds_values = !rules.is_misere && truth.value.is_some();
            let length = truth.length.filter(|_| found.length.is_some() || !adds_values);
            assert_eq!(
                (
                    found.outcome,
                    found.value.map(|it| it.0),
                    found.length,
                    found.difference,
                    found.draw
                ),
                (outcome, truth.value, length, difference, draw),
                "{now:?} in {rules:?}"
            );
            check_reason(&position, outcome);

            let options = rules.options(&now);
            let Some(chosen) = position.moves().choose(&mut random) else {
                assert!(options.is_empty() && position.ending().unwrap().outcome == outcome);
                break;
            };
            let after = |chosen| state(&rules, &position.after(chosen), 1 - turn);
            let best = position.best_move().unwrap();
            assert!(options.iter().any(|(next, _)| *next == after(best)), "{now:?} in {rules:?}");
            let next = position.after(best).prospect();
            assert_eq!(
                next.outcome,
                [Outcome::Loss, Outcome::Win, Outcome::Draw][outcome as usize]
            );
            assert_eq!(next.length.map(|length| length + 1), found.length);
            assert_eq!(
                (next.difference.map(|it| -it), next.draw == Some(Draw::Endless)),
                (difference, draw == Some(Draw::Endless))
            );

            let wins = |(next, points): &(State, i64)| match truths[next] {
                Truth { difference: Some(rest), .. } => lead + points - rest > 0,
                next => next.outcome == Outcome::Loss,
            };
            let winning = position.winning_positions().map(|next| state(&rules, &next, 1 - turn));
            let expected = options.into_iter().filter(wins).map(|(next, _)| next);
            assert_eq!(winning.collect::<BTreeSet<_>>(), expected.collect(), "{rules:?}");

            let spellings = [position.typed(&chosen), position.after(chosen).to_string()];
            for typed in spellings.into_iter().flat_map(|typed| [typed.replace(' ', ""), typed]) {
                assert_eq!(after(position.read(&typed).expect(&typed)), after(chosen), "{typed}");
            }
            let points = position.describe(&chosen).split(' ').nth(1).unwrap().parse();
            lead = -lead - points.ok().filter(|_| rules.has_points).unwrap_or(0);
            position.play(&chosen).unwrap();
        }
    }
    assert!(met_either && met.len() == 8 && met.values().all(|&count| count > 5), "{met:?}");
}

/// The reason and the picture must come to the answer, and name the winning move.
fn check_reason(position: &Position, outcome: Outcome) {
    let mut reason = Text::default();
    position.explain(&mut reason).unwrap();
    let reason = reason.to_string().replace('\n', " ");
    let claims = ["the player to move wins", "the player to move loses", "the game is a draw"];
    assert!(reason.contains(&format!("so {}", claims[outcome as usize])), "{reason}");
    let advice = position.advice().map(|best| position.describe(&best).replace(GLUE, " "));
    assert!(reason.contains(&advice.unwrap_or_default()), "{reason}");
    let (positions, arrows) = position.map(1000).unwrap();
    for (from, at) in (0..).zip(&positions) {
        let best = arrows.iter().filter(|arrow| arrow.from == from && arrow.is_best);
        let results = best.map(|arrow| positions[arrow.to as usize].prospect().length);
        assert!(results.eq(at.best_move().map(|best| at.after(best).prospect().length)));
    }
}

#[test]
fn sums_that_grow_for_ever_are_refused_with_the_reason() {
    let moves = vec![vec![vec![], vec![(vec![1, 1], 0), (vec![0], 0)]]];
    let error = solve(&RandomGame { moves, ..RandomGame::default() }, &[vec![1]]).unwrap_err();
    assert!(error.to_string().contains("can recur"), "{error}");
}

#[test]
fn a_table_guesses_a_period_only_where_further_rows_bear_it_out() {
    let guess = |takes: &[u32], last: i64| {
        let left = |pile: u32| takes.iter().filter_map(move |&take| pile.checked_sub(take));
        let moves: Moves =
            (0..200).map(|pile| left(pile).map(|it| (vec![it], 0)).collect()).collect();
        let rules = RandomGame { moves: vec![moves], ..RandomGame::default() };
        let game = |range: RangeInclusive<i64>| {
            solve(&rules, &range.map(|pile| vec![pile as u32]).collect::<Vec<_>>()).ok()
        };
        Table::new(&game(0..=last).unwrap(), vec![0..=last], game).guess
    };
    assert_eq!(guess(&[1, 3, 4], 30), Some(Guess { start: 0, length: 7, of_values: true }));
    assert_eq!(guess(&[2, 4, 7], 60), Some(Guess { start: 8, length: 3, of_values: true }));
    assert_eq!(guess(&[1, 3, 4], 15), None);
    assert_eq!(guess(&[1, 40], 30), None);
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
        (&["0..1000", "1..1000"], "1..1000 makes 1001000"),
        (&["9..1"], "write 1..9"),
        (&["0..1000001"], "10^6 rows"),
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
        &[0, END, 0, POINTS, 0, END],
        &[0, END, 0, POINTS, 9, 0, 0, END],
        &[0, END, PLAYER, END, 0, END],
        &[0, END, 3 * PLAYER, END],
    ] {
        assert!(read(moves).is_err(), "{moves:?}");
    }
}
