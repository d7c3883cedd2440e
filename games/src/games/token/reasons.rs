//! Why the token's position is won, lost or drawn.

use chomp_text::counted;

use super::Token;
use crate::graphs::MAX_SHOWN;
use crate::graphs::layers::{self, conclusion, in_words, result};
use crate::lesson::text::listed;
use crate::lesson::values::{MEX_RULE, mex_row, mex_table};
use crate::lesson::{Playable, Text, cells};
use crate::retrograde::Analysis;
use crate::{Outcome, Vertex};

/// So many of the token's moves are shown.
const MAX_MOVES: usize = 10;

impl Token<'_> {
    pub(super) fn explain_layers(&self, text: &mut Text) {
        let (named, analysis) = (self.named, Analysis::new(&self.named.graph));
        layers::explain(text, named, &analysis);
        if self.is_prolonged {
            self.explain_lengths(text);
        }
        self.explain_start(text, &analysis);
        if let Some(values) = self.values() {
            let count = named.graph.vertex_count();
            text.say(format!(
                "The graph has no cycle, so each vertex also has a value. {MEX_RULE}"
            ));
            let mut shown: Vec<Vertex> =
                if count <= MAX_SHOWN { (0..count).collect() } else { vec![self.at] };
            shown.sort_by_key(|&vertex| analysis.verdict(vertex).length());
            let row = |vertex| {
                let option = |&to: &Vertex| (named.name(to).to_string(), values[to as usize]);
                let options: Vec<_> = named.graph.successors(vertex).iter().map(option).collect();
                mex_row(named.name(vertex), &options)
            };
            mex_table(text, "vertex", shown.into_iter().map(row));
        }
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
        let (named, outcome) = (self.named, |vertex| self.plan(vertex).outcome);
        let vertices = 0..named.graph.vertex_count();
        if vertices.end > MAX_SHOWN {
            return;
        }
        let mut decided: Vec<_> =
            vertices.filter(|&vertex| outcome(vertex) != Outcome::Draw).collect();
        decided.sort_by_key(|&vertex| self.plan(vertex).length.unwrap_or(u32::MAX));
        let row = |vertex| {
            let moves = named.graph.successors(vertex).iter().copied();
            let kept: Vec<_> = moves
                .filter(|&to| ![Outcome::Draw, outcome(vertex)].contains(&outcome(to)))
                .collect();
            let best = named.listed(self.plan(vertex).best_move.as_slice());
            cells![named.name(vertex), self.lasting(vertex), named.listed(&kept), best]
        };
        if !decided.is_empty() {
            text.table(
                cells!["vertex", "is", "moves kept", "best move"],
                decided.into_iter().map(row),
            );
        }
    }

    fn explain_start(&self, text: &mut Text, analysis: &Analysis) {
        let (named, at) = (self.named, self.at);
        let Some(best) = self.plan(at).best_move else {
            return text.say(format!(
                "The token is on {}, which has no move, so the player to move loses.",
                named.name(at)
            ));
        };
        text.say(format!(
            "The token is on {}. Its moves leave the opponent with this:",
            named.name(at)
        ));
        let words =
            |to| if self.is_prolonged { self.lasting(to) } else { in_words(analysis.verdict(to)) };
        let row = |to| [named.name(to).to_string(), words(to)];
        layers::tabulate_moves(
            text,
            ["vertex", "is"],
            self.moves().iter().copied(),
            (MAX_MOVES, best),
            row,
        );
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
        let line = listed(line.map(|vertex| named.name(vertex)));
        let stop = if line.ends_with("...") { "" } else { "." };
        text.say(format!("{conclusion} With best play the token visits {line}{stop}"));
    }
}
