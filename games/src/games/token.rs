//! A token on a graph.
//!
//! - **Rule.** A move pushes the token along an edge, and endless play is a draw. The winner
//!   hurries, or in the [prolonged](super::prolong) game delays.
//! - **Result.** The winner, the length and the best move from every vertex.
//! - **Reason and cost.** See [`retrograde`](crate::retrograde).
//!
//! ```
//! use chomp_games::games::token::Token;
//! use chomp_games::{Digraph, Outcome};
//!
//! let graph = Digraph::new(3, &[(0, 1), (1, 0), (0, 2)])?;
//! let plan = Token::hurried(&graph, 0)?.plans()[1];
//! assert_eq!((plan.outcome, plan.length), (Outcome::Loss, Some(2)));
//! # Ok::<(), chomp_games::Error>(())
//! ```

use std::rc::Rc;

use chomp_text::counted;

use super::prolong::{Prolonged, sound_moves};
use crate::error::ensure;
use crate::graphs::{self, MAX_ROWS, MAX_SHOWN, conclusion, in_words, read_vertices, result};
use crate::lesson::text::listed;
use crate::lesson::values::{MEX_RULE, mex_row, mex_table};
use crate::lesson::{Ending, Playable, Text, Word, cells};
use crate::retrograde::{Analysis, grundy_values};
use crate::{Digraph, Nimber, Outcome, Result, Solution, Vertex};

/// What the player to move on a vertex can expect, and does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// The result.
    pub outcome: Outcome,
    /// The number of moves left, unless play never ends.
    pub length: Option<u32>,
    /// None only at a dead end: at a draw, it is a move that keeps the draw.
    pub best_move: Option<Vertex>,
}

/// A position. A move is the vertex to go to.
#[derive(Clone, Debug)]
pub struct Token<'g> {
    graph: &'g Digraph,
    plans: Rc<Vec<Plan>>,
    values: Rc<Option<Vec<Nimber>>>,
    is_prolonged: bool,
    at: Vertex,
}

impl<'g> Token<'g> {
    /// The game in which the winner hurries.
    ///
    /// # Errors
    /// If the graph has no vertex `at`.
    pub fn hurried(graph: &'g Digraph, at: Vertex) -> Result<Self> {
        let game = Analysis::new(graph);
        Self::new(graph, at, false, move |vertex| {
            let (verdict, best_move) = (game.verdict(vertex), game.next_move(vertex));
            Plan { outcome: verdict.outcome(), length: verdict.length(), best_move }
        })
    }

    /// The game in which the winner delays.
    ///
    /// # Errors
    /// If the graph has no vertex `at`.
    pub fn prolonged(graph: &'g Digraph, at: Vertex) -> Result<Self> {
        let game = Prolonged::new(graph);
        Self::new(graph, at, true, move |vertex| {
            let best_move = game.next_move(vertex);
            Plan { outcome: game.outcome(vertex), length: game.length(vertex), best_move }
        })
    }

    fn new(
        graph: &'g Digraph,
        at: Vertex,
        is_prolonged: bool,
        plan: impl Fn(Vertex) -> Plan,
    ) -> Result<Self> {
        graph.check_vertex(at)?;
        let plans = Rc::new((0..graph.vertex_count()).map(plan).collect());
        Ok(Self { graph, plans, values: Rc::new(grundy_values(graph)), is_prolonged, at })
    }

    /// The plan for each vertex.
    pub fn plans(&self) -> &[Plan] {
        &self.plans
    }

    /// The Grundy value of each vertex, if the graph has no cycle.
    pub fn values(&self) -> Option<&[Nimber]> {
        self.values.as_deref()
    }

    fn plan(&self, vertex: Vertex) -> Plan {
        self.plans[vertex as usize]
    }

    fn moves(&self) -> &[Vertex] {
        self.graph.successors(self.at)
    }

    fn lasting(&self, vertex: Vertex) -> String {
        match (self.plan(vertex).outcome, self.plan(vertex).length) {
            (Outcome::Draw, _) => "drawn".into(),
            (outcome, Some(moves)) => {
                format!("{}, lasting {}", result(outcome), counted(moves.into(), "move"))
            }
            (outcome, None) => format!("{}, lasting for ever", result(outcome)),
        }
    }

    fn explain_lengths(&self, text: &mut Text) {
        text.say(
            "That settles who wins. For the length, keep only the moves between won and lost \
             vertices, and work backwards again with the roles swapped. A lost vertex is settled by \
             its first settled move, since the loser hurries; a won one by its last, since the \
             winner delays. Where this never settles, the winner can go on for ever.",
        );
        let graph = self.graph;
        if graph.vertex_count() > MAX_SHOWN {
            return;
        }
        let outcomes: Vec<_> = self.plans.iter().map(|plan| plan.outcome).collect();
        let mut decided: Vec<_> = (0..).zip(self.plans()).collect();
        decided.retain(|(_, plan)| plan.outcome != Outcome::Draw);
        decided.sort_by_key(|(_, plan)| plan.length.unwrap_or(u32::MAX));
        let row = |&(vertex, plan): &(Vertex, &Plan)| {
            let kept = listed(sound_moves(graph, &outcomes, vertex).map(|to| graph.name(to)));
            let best = graph.listed(plan.best_move.as_slice());
            cells![graph.name(vertex), self.lasting(vertex), kept, best]
        };
        if !decided.is_empty() {
            text.table(cells!["vertex", "is", "moves kept", "best move"], decided.iter().map(row));
        }
    }

    fn explain_start(&self, text: &mut Text, analysis: &Analysis) {
        let (graph, at, moves) = (self.graph, self.at, self.moves().iter().copied());
        let place = format!("The token is on {}", graph.name(at));
        let Some(best) = self.plan(at).best_move else {
            return text.say(format!("{place}, which has no move, so the player to move loses."));
        };
        text.say(format!("{place}. Its moves leave the opponent with this:"));
        let words =
            |to| if self.is_prolonged { self.lasting(to) } else { in_words(analysis.verdict(to)) };
        let row = |to| [graph.name(to).to_string(), words(to)];
        graphs::tabulate_moves(text, ["vertex", "is"], moves, (MAX_ROWS, best), row);
        let go = self.describe(&best);
        let conclusion = match (self.is_prolonged, self.plan(at).outcome) {
            (true, Outcome::Win) => {
                format!(
                    "The player to move wins, and picks the lost vertex that lasts longest: {go}."
                )
            }
            (true, Outcome::Loss) => format!(
                "Every move leads to a won vertex, so the player to move loses, and picks the shortest game: {go}."
            ),
            _ => conclusion(analysis.verdict(at), &go),
        };
        let line = std::iter::successors(Some(at), |&vertex| self.plan(vertex).best_move);
        let line = listed(line.map(|vertex| graph.name(vertex)));
        let stop = if line.ends_with("...") { "" } else { "." };
        text.say(format!("{conclusion} With best play the token visits {line}{stop}"));
    }
}

impl Playable for Token<'_> {
    type Move = Vertex;

    fn rules(&self) -> String {
        let manner = match self.is_prolonged {
            true => {
                " The winner makes the game last as long as possible, perhaps for ever, and the loser hurries."
            }
            false => "",
        };
        format!(
            "A move pushes the token along an edge. Whoever cannot move loses, and endless play is a draw.{manner}"
        )
    }

    fn play(&mut self, &to: &Vertex) -> Result<()> {
        self.graph.check_vertex(to)?;
        let (from, name) = (self.graph.name(self.at), self.graph.name(to));
        let ends = self.graph.listed(self.moves());
        ensure!(
            self.moves().contains(&to),
            "no edge leads from {from} to {name}; its edges lead to {ends}"
        );
        self.at = to;
        Ok(())
    }

    fn ending(&self) -> Option<Ending> {
        self.moves().is_empty().then_some(Ending::NO_MOVE)
    }

    fn solve(&self) -> Result<Solution<Vertex>> {
        let Plan { outcome, best_move, .. } = self.plan(self.at);
        let grundy = self.values().map(|values| values[self.at as usize]);
        Ok(Solution {
            outcome,
            grundy,
            winning_move: best_move.filter(|_| outcome == Outcome::Win),
        })
    }

    fn fallback(&self) -> Vertex {
        self.plan(self.at).best_move.expect("the game has not ended")
    }

    fn explain(&self, text: &mut Text) -> Result<()> {
        let (graph, analysis) = (self.graph, Analysis::new(self.graph));
        graphs::explain_layers(text, graph, &analysis);
        if self.is_prolonged {
            self.explain_lengths(text);
        }
        self.explain_start(text, &analysis);
        if let Some(values) = self.values() {
            let count = graph.vertex_count();
            text.say(format!(
                "The graph has no cycle, so each vertex also has a value. {MEX_RULE}"
            ));
            let mut shown: Vec<Vertex> =
                if count <= MAX_SHOWN { (0..count).collect() } else { vec![self.at] };
            shown.sort_by_key(|&vertex| analysis.verdict(vertex).length());
            let row = |vertex| {
                let option = |&to: &Vertex| (graph.name(to).to_string(), values[to as usize]);
                let options: Vec<_> = graph.successors(vertex).iter().map(option).collect();
                mex_row(graph.name(vertex), &options)
            };
            mex_table(text, "vertex", shown.into_iter().map(row));
        }
        Ok(())
    }

    fn draw(&self, text: &mut Text) {
        self.graph.draw(text, self.at);
    }

    fn choices(&self) -> String {
        format!(
            "Type the vertex to go to: {}.",
            listed(self.moves().iter().map(|to| format!("`{}`", self.typed(to))))
        )
    }

    fn read(&self, typed: &str) -> Result<Vertex> {
        read_vertices(typed, [self.graph], "a vertex").map(|[to]| to)
    }

    fn spell(&self, &to: &Vertex) -> Vec<Word<'_>> {
        vec![self.graph.name(to)]
    }

    fn describe(&self, &to: &Vertex) -> String {
        format!("go to vertex {}", self.graph.name(to))
    }
}
