use std::collections::BTreeSet;

use chomp_games::Convention::Normal;
use chomp_games::games::bureaucracy::{self, Signing};
use chomp_games::games::prolong::Prolonged;
use chomp_games::games::{graph_sum, hackenbush, max_grundy};
use chomp_games::retrograde::{Analysis, Verdict, explore, grundy_values};
use chomp_games::{Digraph, MAX_NUMBER, Nimber, Outcome};
use rand::Rng;
use rand::seq::SliceRandom;

use crate::engines::graphs;
use crate::support::*;

#[test]
fn prolong_agrees_with_minimax_up_to_a_horizon() {
    for graph in graphs() {
        let (analysis, game) = (Analysis::new(&graph), Prolonged::new(&graph));
        let outcome = |vertex| analysis.verdict(vertex).outcome();
        // No finite game visits a vertex twice, so one that reaches the horizon is infinite.
        let horizon = graph.vertex_count();
        let mut lengths = vec![0; horizon as usize];
        for _ in 0..horizon {
            let length = |vertex| {
                let moves = graph.successors(vertex).iter();
                let through = |&to: &u32| lengths[to as usize] + 1;
                match outcome(vertex) {
                    Outcome::Win => {
                        moves.filter(|&&to| outcome(to) == Outcome::Loss).map(through).max()
                    }
                    Outcome::Loss => moves.map(through).min(),
                    Outcome::Draw => Some(horizon),
                }
            };
            lengths = (0..horizon).map(|vertex| length(vertex).unwrap_or(0)).collect();
        }
        for (vertex, &length) in (0..).zip(&lengths) {
            assert_eq!(game.outcome(vertex), outcome(vertex));
            assert_eq!(game.length(vertex).unwrap_or(horizon), length, "{vertex} of {graph:?}");
            let best = game.best_move(vertex);
            assert_eq!(best.is_some(), length > 0 && outcome(vertex) != Outcome::Draw);
            if let Some(to) = best {
                assert!(graph.successors(vertex).contains(&to));
                assert_eq!(outcome(to) == Outcome::Loss, outcome(vertex) == Outcome::Win);
                assert_eq!(game.length(to).map(|rest| rest + 1), game.length(vertex));
            }
        }
    }
}

#[test]
fn graph_sum_agrees_with_the_stored_product() {
    for (mut random, acyclic) in seeded(300).zip([false, true].into_iter().cycle()) {
        let [first, second] = &[(); 2].map(|()| random_graph(&mut random, 7, acyclic));
        let moves = |&[a, b]: &[u32; 2]| -> Vec<_> {
            let by_first = first.successors(a).iter().map(|&a| [a, b]);
            by_first.chain(second.successors(b).iter().map(|&b| [a, b])).collect()
        };
        let product = explore([[0, 0]], moves).unwrap();
        let mut referee = Referee::new(Rules(&moves), Normal);
        let has_values = grundy_values(first).and(grundy_values(second)).is_some();
        for (tokens, verdict) in product.iter() {
            let (solution, length) = graph_sum::solve([first, second], *tokens, |_| {}).unwrap();
            assert_eq!((solution.outcome, length), (verdict.outcome(), verdict.length()));
            assert_eq!(solution.grundy, has_values.then(|| referee.value(tokens)));
            assert!(solution.winning_move.is_none_or(|after| moves(tokens).contains(&after)));
            let fastest = if let Verdict::Win(length) = verdict {
                Some(Verdict::Loss(length - 1))
            } else {
                None
            };
            assert_eq!(solution.winning_move.and_then(|after| product.verdict(&after)), fastest);
        }
    }
}

#[test]
fn bureaucracy_agrees_with_a_ticking_clock() {
    for (graph, mut random) in graphs().zip(seeded(u64::MAX)) {
        let count = graph.vertex_count();
        let delay = random.random_range(0..3);
        let mut given: Vec<Signing> = (0..random.random_range(0..4))
            .map(|_| Signing {
                time: random.random_range(0..9),
                document: random.random_range(0..count),
            })
            .collect();
        given.sort_by_key(|signing| signing.time);

        let mut times = vec![None; count as usize];
        for time in 0..40 {
            while let Some(document) = (0..count).find(|&document| {
                let in_effect =
                    |&need: &u32| times[need as usize].is_some_and(|t| t + delay <= time);
                times[document as usize].is_none()
                    && (given.contains(&Signing { time, document })
                        || graph.predecessors(document).iter().all(in_effect))
            }) {
                times[document as usize] = Some(time);
            }
        }
        assert_eq!(
            bureaucracy::solve(&graph, &given, delay).unwrap(),
            times,
            "{given:?} {graph:?}"
        );
    }
}

/// `parents[i]` is the parent of vertex `i + 1`, before the vertices and edges are shuffled.
fn check_tree(parents: &[u64], random: &mut Random) {
    let mut labels: Vec<u32> = (0..=parents.len() as u32).collect();
    labels[1..].shuffle(random);
    let links: Vec<_> =
        parents.iter().zip(&labels[1..]).map(|(&p, &child)| (labels[p as usize], child)).collect();
    let cut = |standing: u32, child: u32| {
        links.iter().fold(standing & !(1 << child), |standing, &(parent, child)| {
            if standing >> parent & 1 == 1 { standing } else { standing & !(1 << child) }
        })
    };
    let moves = |&standing: &u32| {
        let children = labels[1..].iter().filter(|&child| standing >> child & 1 == 1);
        children.map(|&child| cut(standing, child)).collect()
    };
    let mut edges: Vec<_> =
        links.iter().map(|&(a, b)| if random.random() { (a, b) } else { (b, a) }).collect();
    edges.shuffle(random);
    let solution = hackenbush::solve(&Digraph::new(labels.len() as u32, &edges).unwrap()).unwrap();
    let whole = (1 << labels.len()) - 1;
    Referee::new(Rules(&moves), Normal).check(&whole, solution, |link| {
        assert!(links.contains(&link));
        cut(whole, link.1)
    });
}

#[test]
fn hackenbush_agrees_with_search() {
    let small =
        all_lists(6, 5).filter(|parents| (0..).zip(parents).all(|(i, &parent)| parent <= i));
    for (parents, mut random) in small.zip(seeded(u64::MAX)) {
        check_tree(&parents, &mut random);
    }
    for mut random in seeded(100) {
        let parents: Vec<u64> = (0..13).map(|last| random.random_range(last / 2..=last)).collect();
        check_tree(&parents, &mut random);
    }
}

#[test]
fn hackenbush_climbs_a_tree_of_any_depth() {
    // Two stalks from the root, of 200,000 and 200,001 edges.
    let edges: Vec<_> = (1..=400_001_u32).map(|child| (child.saturating_sub(2), child)).collect();
    let solution = hackenbush::solve(&Digraph::new(400_002, &edges).unwrap()).unwrap();
    assert_eq!(solution.winning_move, Some((399_999, 400_001)));
}

#[test]
fn positions_that_break_the_rules_are_refused() {
    let looped = Digraph::new(3, &[(0, 1), (1, 0)]).unwrap();
    assert!(hackenbush::solve(&looped).is_err());
    assert!(hackenbush::solve(&Digraph::new(0, &[]).unwrap()).is_err());
    assert!(graph_sum::solve([&looped, &looped], [0, 3], |_| {}).is_err());
    let wide = Digraph::new(3163, &[]).unwrap();
    assert!(graph_sum::solve([&wide, &wide], [0, 0], |_| {}).is_err());
    let signing = |time, document| Signing { time, document };
    assert!(bureaucracy::solve(&looped, &[signing(0, 3)], 0).is_err());
    assert!(bureaucracy::solve(&looped, &[signing(2, 0), signing(1, 0)], 0).is_err());
}

#[test]
fn max_grundy_is_the_best_of_all_small_graphs() {
    let pairs: Vec<_> = (0..6).flat_map(|to| (0..to).map(move |from| (from, to))).collect();
    let mut best = vec![Nimber::ZERO; pairs.len() + 1];
    for set in 0..1_u32 << pairs.len() {
        let edges: Vec<_> =
            (0..pairs.len()).filter(|i| set >> i & 1 == 1).map(|i| pairs[i]).collect();
        let values = grundy_values(&Digraph::new(6, &edges).unwrap()).unwrap();
        best[edges.len()] = values.into_iter().fold(best[edges.len()], Nimber::max);
    }
    assert_eq!(best, (0..16).map(|edges| max_grundy::solve(edges).unwrap()).collect::<Vec<_>>());
    for edges in seeded(300).map(|mut random| huge(&mut random)).chain([MAX_NUMBER]) {
        let Nimber(value) = max_grundy::solve(edges).unwrap();
        assert!((value * (value + 1) / 2..(value + 1) * (value + 2) / 2).contains(&edges));
    }
}

#[test]
fn max_grundy_witnesses_attain_the_value() {
    for edges in (0..100).chain([1_000_000]) {
        let graph = max_grundy::witness(edges).unwrap();
        let distinct = |vertex| BTreeSet::from_iter(graph.successors(vertex)).len() as u64;
        assert_eq!((0..graph.vertex_count()).map(distinct).sum::<u64>(), edges);
        assert_eq!(u64::from(graph.edge_count()), edges);
        assert_eq!(grundy_values(&graph).unwrap()[0], max_grundy::solve(edges).unwrap());
    }
    assert_eq!(max_grundy::witness(1_000_001), None);
}
