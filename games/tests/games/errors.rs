//! What a caller can read out of an error, and do with it.

use chomp_games::games::{chomp, graph_sum, matches};
use chomp_games::heaps::{HeapGame, Rules, Search};
use chomp_games::{Digraph, Error, Invalid, MAX_NUMBER, Result, TooLarge};

/// `work` is refused with no memory, and names the very limit that it then takes.
#[track_caller]
fn check_need<T>(work: impl Fn(u64) -> Result<T>) {
    let Err(Error::TooLarge(TooLarge::Memory { needed, is_enough, limit, .. })) = work(0) else {
        panic!("no memory was needed");
    };
    assert!(is_enough && limit.0 == 0);
    assert!(work(needed.0).is_ok() && work(needed.0 - 1).is_err());
}

#[test]
fn a_lack_of_memory_names_the_limit_that_is_enough() {
    let graph = Digraph::new(30, &[(0, 1)]).unwrap();
    check_need(|bytes| graph_sum::TwoTokens::new([&graph; 2], [0, 0], bytes, drop));
    check_need(|bytes| chomp::Solver::with_memory(bytes).solve_all(2, 50, drop));
}

#[test]
fn a_heap_beyond_the_values_names_the_last_that_has_one() {
    let search = Search::UpTo { heap: 20, memory: 99 };
    let game = HeapGame::new(Rules::octal("0.3F").unwrap(), search, drop).unwrap();
    let error = game.grundy(21).unwrap_err();
    assert!(matches!(error, Error::TooLarge(TooLarge::Heap { heap: 21, last: 20 })), "{error}");
}

#[test]
fn a_number_out_of_range_comes_with_its_range() {
    let Err(Error::Invalid(Invalid::OutOfRange { value, range, .. })) = matches::solve(0, &[5])
    else {
        panic!("a move of no matches was accepted");
    };
    assert_eq!((value, range), (0, 1..=MAX_NUMBER.into()));
}
