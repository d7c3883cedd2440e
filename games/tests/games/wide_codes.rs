//! Codes with three heaps, unequal heaps and digits that repeat, and misère play.

use chomp_games::games::{PILE_GAMES, grundys_game, matches, misere_nim, nim};
use chomp_games::heaps::{HeapGame, Misere, Period, Rules, Search};
use chomp_games::piles::{self, PileGame};
use chomp_games::{Convention, Error, MAX_NUMBER, Nimber};
use rand::Rng;

use crate::heaps::{check_period, up_to};
use crate::support::*;

/// A code as its digits, each with whether it has a `!`, and how many of the last ones repeat.
struct Code(Vec<(u32, bool)>, usize);

impl Code {
    fn random(random: &mut Random) -> Self {
        let length = random.random_range(1..=4);
        let mut digit = || (random.random_range(0..16), random.random_ratio(1, 5));
        let mut digits: Vec<_> = (0..=length).map(|_| digit()).collect();
        digits[0].0 &= if random.random_ratio(1, 3) { 12 } else { 0 };
        Self(digits, if random.random() { 0 } else { random.random_range(1..=length) })
    }

    fn text(&self) -> String {
        let write = |digits: &[(u32, bool)]| -> String {
            digits
                .iter()
                .map(|&(d, bang)| format!("{d:X}{}", if bang { "!" } else { "" }))
                .collect()
        };
        let (once, repeated) = self.0[1..].split_at(self.0.len() - 1 - self.1);
        let tail = if self.1 == 0 { String::new() } else { format!("[{}]", write(repeated)) };
        format!("{}.{}{tail}", write(&self.0[..1]), write(once))
    }

    /// Tries every list of up to three heaps.
    fn options(&self, heap: u64) -> Vec<Vec<u64>> {
        let repeated = self.0[self.0.len() - self.1..].iter().cycle();
        let mut options = Vec::new();
        for (rest, &(digit, unequal)) in (0..=heap).rev().zip(self.0.iter().chain(repeated)) {
            for (a, b) in (0..=rest / 3).flat_map(|a| (a..=(rest - a) / 2).map(move |b| (a, b))) {
                let parts: Vec<u64> = [a, b, rest - a - b].into_iter().filter(|&p| p > 0).collect();
                if digit >> parts.len() & 1 == 1 && (!unequal || parts.is_sorted_by(|a, b| a < b)) {
                    options.push(parts);
                }
            }
        }
        options
    }
}

fn sorted(options: impl IntoIterator<Item = Vec<u64>>) -> Vec<Vec<u64>> {
    let mut options: Vec<_> = options.into_iter().collect();
    options.sort();
    options
}

#[test]
fn random_codes_have_the_moves_and_values_that_their_digits_say() {
    for code in seeded(60).map(|mut random| Code::random(&mut random)) {
        let (text, mut values) = (code.text(), Vec::<Nimber>::new());
        let game = up_to(&text, 70);
        for heap in 0..=70 {
            let options = sorted(code.options(heap));
            assert_eq!(sorted(game.rules().options(heap)), options, "{text}: {heap}");
            let value = |parts: &Vec<u64>| parts.iter().map(|&part| values[part as usize]).sum();
            values.push(Nimber::mex(options.iter().map(value)));
            assert_eq!(game.grundy(heap).unwrap(), values[heap as usize], "{text}: {heap}");
        }
        let options = code.options(9);
        for parts in all_lists(4, 5) {
            let mut left: Vec<u64> = parts.iter().copied().filter(|&part| part > 0).collect();
            left.sort_unstable();
            assert_eq!(game.rules().allows(9, &parts), options.contains(&left), "{text} {parts:?}");
        }
        check_pile_game(Convention::Normal, 12, |heap| code.options(heap), |h| game.solve(h));
    }
}

#[test]
fn periods_of_codes_that_leave_three_heaps_hold_beyond_their_proof() {
    for digits in [[0xB, 5, 0xB], [0xA, 4, 1], [0xF, 3, 4]] {
        let code = Code([0].into_iter().chain(digits).map(|digit| (digit, false)).collect(), 0);
        let game = up_to(&code.text(), 100);
        check_period(&game, |heap| code.options(heap), &code.text());
        check_huge_piles(|heap, parts| game.rules().allows(heap, parts), |heaps| game.solve(heaps));
    }
    // It takes 3·4 + 3·2 + 3 values, where Guy and Smith would ask for 15.
    assert_eq!(up_to("0.B5B", 19).period(), None);
    assert_eq!(up_to("0.B5B", 20).period(), Some(Period { start: 4, length: 2 }));
}

#[test]
fn no_period_is_claimed_without_a_theorem() {
    // Some of these look periodic as far as they are computed.
    for code in ["0.[1]", "0.3[03]", "0.4!", "4!.0"] {
        assert_eq!(up_to(code, 17).period(), None, "{code}");
        let huge = HeapGame::new(Rules::octal(code).unwrap(), Search::ForHeap(MAX_NUMBER), |_| {});
        assert!(matches!(huge, Err(Error::TooLarge(_))), "{code}");
    }
    // These marks change no move.
    for code in ["0.77[0]", "0!.770!"] {
        assert_eq!(Rules::octal(code).unwrap(), Rules::octal("0.77").unwrap());
    }
}

#[test]
fn values_outgrow_one_byte_and_two() {
    let nim = HeapGame::new(Rules::octal("0.[3]").unwrap(), Search::ForHeap(66_000), |_| {});
    let nim = nim.unwrap();
    assert!((0..=66_000).all(|heap| nim.grundy(heap).unwrap() == Nimber(heap)));
}

#[test]
fn nim_and_grundys_game_agree_with_search() {
    let smaller = |pile| (0..pile).map(|rest| vec![rest]).collect();
    check_pile_game(Convention::Normal, 20, smaller, nim::solve);
    let unequal = |pile: u64| (1..pile.div_ceil(2)).map(|part| vec![part, pile - part]).collect();
    check_pile_game(Convention::Normal, 60, unequal, |piles| grundys_game::solve(piles, |_| {}));
}

#[test]
fn the_options_of_the_pile_games_give_their_formulas() {
    let matches = matches::Matches::new(3).unwrap();
    let listed: Vec<_> = PILE_GAMES.iter().map(|entry| (entry.game)()).collect();
    for game in listed.iter().map(|game| &**game).chain([&matches as &dyn PileGame]) {
        let options = |pile| game.options(pile).collect::<Vec<_>>();
        check_pile_game(Convention::Normal, 14, options, |sizes| piles::solve(game, sizes));
        let of_seven = sorted(options(7));
        assert!(
            of_seven.is_sorted_by(|one, next| one < next),
            "{}: a move is repeated",
            game.rule()
        );
        assert!(of_seven.iter().all(|parts| game.allows(7, parts)), "{}", game.rule());
        for parts in all_lists(4, 6).filter(|parts| parts.is_sorted() && parts[0] > 0) {
            let is_allowed = parts.iter().sum::<u64>() <= 7 && game.allows(7, &parts);
            assert_eq!(is_allowed, of_seven.contains(&parts), "{}: {parts:?}", game.rule());
        }
    }
}

#[test]
fn misere_play_agrees_with_a_plain_search() {
    for code in seeded(12).map(|mut random| Code::random(&mut random)) {
        let solver = std::cell::RefCell::new(Misere::from(Rules::octal(&code.text()).unwrap()));
        let solve = |heaps: &[u64]| solver.borrow_mut().solve(heaps);
        check_pile_game(Convention::Misere, 6, |heap| code.options(heap), solve);
    }
    let mut search = Misere::new(|pile| nim::Nim.options(pile));
    for piles in all_lists(4, 5) {
        assert_eq!(search.grundy(&piles).ok(), misere_nim::solve(&piles).unwrap().grundy);
    }
}

#[test]
fn misere_play_goes_deep_and_refuses_what_is_too_large() {
    let mut take_one = Misere::from(Rules::subtraction(&[1]).unwrap());
    assert_eq!(take_one.grundy(&[100_001]).unwrap(), Nimber::ZERO);
    for heaps in [vec![Misere::MAX_HEAP + 1], (1..=21).collect()] {
        assert!(matches!(take_one.solve(&heaps), Err(Error::TooLarge(_))), "{heaps:?}");
    }
    assert_eq!(take_one.grundy(&[2, 2]).unwrap(), Nimber(1));
}
