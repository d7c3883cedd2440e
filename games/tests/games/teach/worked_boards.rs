//! The numbers that the lessons on boards and graphs work out, on all small positions.

use std::collections::HashSet;

use chomp_games::Digraph;
use chomp_games::games::bureaucracy::{self, Signing};
use chomp_games::games::candies::{self, Candies};
use chomp_games::games::chomp::{Bar, Solver, Union};
use chomp_games::games::graph_sum::TwoTokens;
use chomp_games::games::hackenbush::Tree;
use chomp_games::games::max_grundy;
use chomp_games::games::painting::Painting;
use chomp_games::games::prolong::Prolonged;
use chomp_games::games::token::Token;
use chomp_games::lesson::Playable;
use chomp_games::retrograde::{Analysis, grundy_values};
use rand::seq::IndexedRandom;

use super::graph_rules::hackenbush;
use super::lesson::{Lesson, Oracle, check, check_start, numbers, runs, spaced, xor};
use super::rules::parse;
use crate::engines::graphs;
use crate::support::{all_lists, seeded};

#[test]
fn on_chomp() {
    let mut oracle = Oracle::new(parse("chomp 1 1"));
    for heights in all_lists(5, 5).filter(|list| list[0] > 0 && list.iter().rev().is_sorted()) {
        let bar = Bar::eaten(&heights, Solver::default(), &drop).unwrap();
        let (lesson, after) = check(&bar, &mut oracle, &heights);
        let lost = after.unwrap_or(heights);
        for row in lesson.tables("answer").concat() {
            let answered = row.iter().fold(lost.clone(), |heights, bite| {
                assert!((oracle.game.moves)(&heights).contains(&numbers(bite)), "{}", lesson.text);
                (oracle.game.apply)(&heights, &numbers(bite))
            });
            assert_eq!(oracle.value(&answered), 0, "{}", lesson.text);
        }
        if let Some(arm) = lesson.between("two equal arms, of ", " ") {
            assert_eq!(numbers(arm), [lost[0] - 1], "{}", lesson.text);
        }
    }
    for [width, height] in (2..=6).flat_map(|width| (2..=6).map(move |height| [width, height])) {
        let command = format!("chomp {width} {height} --rule union");
        let (lesson, _) = check_start(&Union([width, height]), &command);
        assert_eq!(numbers(lesson.between("- 1 = ", ".").unwrap()), [Oracle::value_of(&command)]);
    }
}

fn check_painting(board: &Painting, oracle: &mut Oracle, position: &Vec<u64>) {
    let (lesson, _) = check(board, oracle, position);
    assert!(
        lesson.terms().is_none_or(|terms| xor(&terms) == oracle.value(position)),
        "{}",
        lesson.text
    );
}

fn painted(board: &Painting, chosen: &[u64]) -> Painting {
    let mut next = board.clone();
    next.play(&board.read(&spaced(chosen)).unwrap()).unwrap();
    next
}

fn painting(command: &str) -> (Painting, Oracle) {
    let board = match numbers(command)[..] {
        [rows, columns, area] => Painting::rectangles(rows, columns, area),
        ref side => Painting::apart(side[0]),
    };
    (board.unwrap(), Oracle::new(parse(command)))
}

#[test]
fn on_painted_boards() {
    for command in [
        "grid-paint 3",
        "grid-paint 4",
        "rectangles 3 3 2",
        "rectangles 2 4 3",
        "rectangles 2 5 4",
        "rectangles 1 10 3",
    ] {
        let (board, mut oracle) = painting(command);
        let (mut waiting, mut seen) = (vec![(board, oracle.game.start.clone())], HashSet::new());
        while let Some((board, position)) = waiting.pop() {
            check_painting(&board, &mut oracle, &position);
            for chosen in (oracle.game.moves)(&position) {
                let after = (oracle.game.apply)(&position, &chosen);
                if seen.insert(after.clone()) {
                    waiting.push((painted(&board, &chosen), after));
                }
            }
        }
    }
}

/// The search's shortcuts come into play on these.
#[test]
fn on_larger_painted_boards_in_random_play() {
    for (command, most_moves) in [
        ("grid-paint 6", 24),
        ("grid-paint 10", 18),
        ("rectangles 4 4 2", 30),
        ("rectangles 2 10 4", 25),
    ] {
        let (start, mut oracle) = painting(command);
        for mut random in seeded(10) {
            let (mut board, mut position) = (start.clone(), oracle.game.start.clone());
            while let moves @ [_, ..] = &(oracle.game.moves)(&position)[..] {
                if moves.len() <= most_moves {
                    check_painting(&board, &mut oracle, &position);
                }
                let chosen = moves.choose(&mut random).unwrap();
                (board, position) =
                    (painted(&board, chosen), (oracle.game.apply)(&position, chosen));
            }
        }
    }
}

#[test]
fn on_candies() {
    for list in all_lists(5, 3) {
        let row = Vec::from_iter(list.iter().map(|&value| (value as i64 - 1, value as i64 % 3)));
        let lead = |from: usize, to: usize, eaten: usize| {
            let seen = |&(first, second): &(i64, i64)| {
                if eaten.is_multiple_of(2) { (first, second) } else { (second, first) }
            };
            candies::solve_two_valued(&Vec::from_iter(row[from..to].iter().map(seen)))
                .map_or(0, |play| play.lead)
        };
        let (lesson, count) = (Lesson::new(|text| Candies::new(&row)?.explain(text)), row.len());
        for (from, cells) in lesson.table("r=1").iter().enumerate() {
            let leads =
                (from + 1..=count).map(|to| lead(from, to, count - (to - from)).to_string());
            assert_eq!(cells[1..], Vec::from_iter(leads), "{}", lesson.text);
        }
        for cells in lesson.table("f of the rest") {
            let candy = numbers(&cells[0])[0] as usize - 1;
            let rest = if candy == 0 { lead(1, count, 1) } else { lead(0, candy, 1) };
            assert_eq!(
                cells[1..],
                [row[candy].0, rest, row[candy].0 - rest].map(|n| n.to_string())
            );
        }
        assert!(lesson.line.contains(&format!("The best difference is {}.", lead(0, count, 0))));
    }
}

#[test]
fn on_graphs() {
    let pair = Digraph::new(2, &[(0, 1)]).unwrap();
    for graph in graphs() {
        let (graph, vertex) = (&graph, |cell: &str| numbers(cell)[0] as u32 - 1);
        let (analysis, prolonged) = (Analysis::new(graph), Prolonged::new(graph));
        let listed = |length: Option<u32>| Vec::from_iter(length.map(u64::from));
        let lesson = Lesson::new(|text| Token::prolonged(graph, 0)?.explain(text));
        for row in lesson.table("layer") {
            assert_eq!(numbers(&row[0]), listed(analysis.verdict(vertex(&row[1])).length()));
        }
        for row in lesson
            .tables("  is")
            .concat()
            .iter()
            .filter(|row| row[1..].concat().contains("lasting"))
        {
            assert_eq!(numbers(&row[1]), listed(prolonged.length(vertex(&row[0]))));
        }
        for row in lesson.tables("mex").concat() {
            let value = |vertex: u32| grundy_values(graph).unwrap()[vertex as usize].0;
            let options = graph.successors(vertex(&row[0])).iter().map(|&to| value(to));
            assert_eq!(
                (runs(&row[2]), numbers(&row[3])[0]),
                (options.collect(), value(vertex(&row[0])))
            );
        }

        let given = [Signing { time: 2, document: 0 }];
        let times = bureaucracy::solve(graph, &given, 3).unwrap();
        for row in
            Lesson::new(|text| bureaucracy::explain(text, graph, &given, 3)).table("document")
        {
            assert_eq!(numbers(&row[0]).pop(), times[vertex(&row[1]) as usize]);
            if row[2].starts_with("the last") {
                assert_eq!(numbers(&row[2])[1] + 3, numbers(&row[0])[0], "{row:?}");
            }
        }

        let sum = TwoTokens::new([graph, &pair], [0, 0], u64::MAX, drop).unwrap();
        let lesson = Lesson::new(|text| sum.explain(text));
        for row in lesson.tables("tokens").concat().iter().filter(|row| row[0] != "...") {
            let tokens = [0, 1].map(|side| numbers(&row[0])[side] as u32 - 1);
            let length = sum.verdict(tokens).length().filter(|&length| length > 0);
            assert_eq!(numbers(&row[1]), listed(length), "{}", lesson.text);
        }
        let values = grundy_values(graph).map(|values| vec![values[0].0, 1]);
        assert_eq!(lesson.terms(), values, "{}", lesson.text);
    }
    for edges in 0..60 {
        for row in Lesson::new(|text| max_grundy::explain(text, edges)).table("edges needed") {
            let [value, needed] = [0, 1].map(|column| numbers(&row[column])[0]);
            assert_eq!(row[2] == "yes", value <= max_grundy::solve(edges).unwrap().0);
            assert_eq!(needed, (1..=value).sum::<u64>());
        }
    }
}

#[test]
fn on_trees() {
    for parents in all_lists(5, 4).filter(|list| (0..).zip(list).all(|(i, &parent)| parent <= i)) {
        let edges =
            Vec::from_iter(parents.iter().zip(1..).map(|(&parent, child)| (parent as u32, child)));
        let tree = Digraph::new(edges.len() as u32 + 1, &edges).unwrap();
        let mut oracle = Oracle::new(hackenbush(
            edges.iter().map(|&(a, b)| [a, b].map(|v| u64::from(v) + 1)).collect(),
        ));
        let start = oracle.game.start.clone();
        let (lesson, _) = check(&Tree::new(&tree, 0).unwrap(), &mut oracle, &start);
        let outline = lesson.text.split("\n\n").nth(1).unwrap();
        assert_eq!(numbers(outline.lines().next().unwrap()).pop(), Some(oracle.value(&start)));
        for line in outline.lines().map(numbers) {
            let branches = line[1..line.len() - 1].chunks(2).map(|term| term[0] + term[1]);
            assert_eq!(xor(&Vec::from_iter(branches)), line[line.len() - 1], "{outline}");
        }
        for step in lesson.text.lines().filter(|line| line.contains("must go from")) {
            let [_, _, _, from, to] = numbers(step)[..] else { panic!("{step}") };
            assert!(to < from && (to == 0) == step.ends_with("cut it."), "{}", lesson.text);
        }
    }
}
