use chomp_games::Convention::{Misere, Normal};
use chomp_games::grundy::{Solver, Sum, from_fn};
use chomp_games::retrograde::{Analysis, Verdict, explore, grundy_values};
use chomp_games::{Digraph, Error, Nimber, Outcome};

use crate::support::*;

/// Every graph on three vertices, loops included, and then random ones with repeated edges.
pub fn graphs() -> impl Iterator<Item = Digraph> {
    let small = (0..1 << 9).map(|set: u32| {
        let edges = (0..9).filter(|edge| set >> edge & 1 == 1).map(|edge| (edge / 3, edge % 3));
        Digraph::new(3, &edges.collect::<Vec<_>>()).unwrap()
    });
    let random = seeded(600).zip([false, false, true].into_iter().cycle());
    small.chain(random.map(|(mut random, acyclic)| random_graph(&mut random, 14, acyclic)))
}

/// Minimax, looking one move further ahead in each round.
fn deepen(graph: &Digraph) -> Vec<Verdict> {
    let mut verdicts = vec![Verdict::Draw; graph.vertex_count() as usize];
    for _ in 0..graph.vertex_count() {
        let verdict = |vertex| {
            let options = || graph.successors(vertex).iter().map(|&to| verdicts[to as usize]);
            let losses = options().filter(|option| option.outcome() == Outcome::Loss);
            match losses.filter_map(Verdict::length).min() {
                Some(soonest) => Verdict::Win(soonest + 1),
                None if options().any(|option| option == Verdict::Draw) => Verdict::Draw,
                None => {
                    Verdict::Loss(options().filter_map(Verdict::length).max().map_or(0, |l| l + 1))
                }
            }
        };
        verdicts = (0..graph.vertex_count()).map(verdict).collect();
    }
    verdicts
}

#[test]
fn retrograde_analysis_agrees_with_minimax() {
    for graph in graphs() {
        let expected = deepen(&graph);
        let analysis = Analysis::new(&graph);
        let explored = explore(0..graph.vertex_count(), |&v| graph.successors(v).to_vec()).unwrap();
        assert!(explored.iter().map(|(_, verdict)| verdict).eq(expected.iter().copied()));
        for (vertex, &verdict) in (0..).zip(&expected) {
            assert_eq!(analysis.verdict(vertex), verdict, "{vertex} of {graph:?}");
            assert_eq!(explored.verdict(&vertex), Some(verdict));
            let best = analysis.best_move(vertex);
            assert_eq!(explored.best_move(&vertex).copied(), best);
            assert!(best.is_none_or(|to| graph.successors(vertex).contains(&to)));
            let after = match verdict {
                Verdict::Draw | Verdict::Loss(0) => None,
                Verdict::Win(length) => Some(Verdict::Loss(length - 1)),
                Verdict::Loss(length) => Some(Verdict::Win(length - 1)),
            };
            assert_eq!(best.map(|to| expected[to as usize]), after, "{vertex} of {graph:?}");
        }
    }
}

/// The Grundy value is the one Nim pile that makes a lost sum with the position.
#[test]
fn grundy_values_match_the_nim_pile_that_cancels_them() {
    for graph in seeded(200).map(|mut random| random_graph(&mut random, 10, true)) {
        let starts = (0..graph.vertex_count()).map(|vertex| (vertex, 10));
        let with_pile = explore(starts, |&(vertex, pile): &(u32, u64)| {
            let in_graph = graph.successors(vertex).iter().map(move |&to| (to, pile));
            in_graph.chain((0..pile).map(move |rest| (vertex, rest)))
        })
        .unwrap();
        let mut solver = Solver::new(from_fn(|&v| graph.successors(v).to_vec()), Normal);
        for (vertex, value) in (0..).zip(grundy_values(&graph).unwrap()) {
            assert_eq!(with_pile.verdict(&(vertex, value.0)).unwrap().outcome(), Outcome::Loss);
            assert_eq!(solver.grundy(&vertex).unwrap(), value);
        }
    }
}

#[test]
fn sums_agree_with_retrograde_analysis_in_both_conventions() {
    for graph in seeded(100).map(|mut random| random_graph(&mut random, 8, true)) {
        let moves = |&vertex: &u32| graph.successors(vertex).to_vec();
        for convention in [Normal, Misere] {
            // In misère play a stuck player gets one last move, to `None`.
            let whole = explore([Some([0, 0, graph.vertex_count() / 2])], |position| {
                let Some([a, b, c]) = *position else { return vec![] };
                let mut options: Vec<_> = moves(&a).iter().map(|&a| Some([a, b, c])).collect();
                options.extend(moves(&b).iter().map(|&b| Some([a, b, c])));
                options.extend(moves(&c).iter().map(|&c| Some([a, b, c])));
                if options.is_empty() && convention == Misere { vec![None] } else { options }
            })
            .unwrap();
            let mut solver = Solver::new(Sum(from_fn(moves)), convention);
            for (tokens, verdict) in whole.iter().filter_map(|(p, verdict)| Some(((*p)?, verdict)))
            {
                let solution = solver.solve(&tokens.to_vec()).unwrap();
                assert_eq!(solution.outcome, verdict.outcome(), "{tokens:?} of {graph:?}");
                if let Some(after) = solution.winning_move {
                    let verdict = whole.verdict(&after.try_into().ok()).unwrap();
                    assert_eq!(verdict.outcome(), Outcome::Loss);
                }
            }
        }
    }
}

#[test]
fn a_cycle_is_an_error_that_leaves_the_solver_usable() {
    let graph = Digraph::new(5, &[(0, 3), (0, 1), (1, 2), (2, 1), (3, 4)]).unwrap();
    let mut solver = Solver::new(from_fn(|&v| graph.successors(v).to_vec()), Normal);
    for _ in 0..2 {
        assert!(matches!(solver.grundy(&0), Err(Error::Endless)));
        assert_eq!(solver.grundy(&3).unwrap(), Nimber(1));
    }
    assert_eq!(grundy_values(&graph), None);
}

#[test]
fn long_games_overflow_no_stack() {
    let countdown = |&stones: &u32| Vec::from_iter(stones.checked_sub(1));
    assert_eq!(Solver::new(from_fn(countdown), Normal).grundy(&300_001).unwrap(), Nimber(1));
    let explored = explore([300_001], countdown).unwrap();
    assert_eq!(explored.verdict(&300_001), Some(Verdict::Win(300_001)));
}

#[test]
fn an_infinite_game_is_refused() {
    assert!(matches!(explore([0_u32], |&count| [count + 1]), Err(Error::TooLarge(_))));
}

#[test]
fn an_edge_outside_the_graph_is_refused() {
    assert!(matches!(Digraph::new(2, &[(0, 2)]), Err(Error::Invalid(_))));
}
