//! Two tokens played and explained.

use std::rc::Rc;

use super::Analysis;
use crate::error::ensure;
use crate::graphs::layers::{RETROGRADE, conclusion, in_words, tabulate_moves};
use crate::graphs::read_vertices;
use crate::lesson::text::listed;
use crate::lesson::values::Sum;
use crate::lesson::{Ending, Playable, Text, Word, cells};
use crate::retrograde::Verdict;
use crate::{NamedGraph, Progress, Result, Solution, Vertex};

const MAX_TABULATED: u32 = 12;

/// A position. A move is where both tokens then stand.
#[derive(Clone, Debug)]
pub struct TwoTokens<'g> {
    graphs: &'g [NamedGraph; 2],
    analysis: Rc<Analysis<'g>>,
    at: [Vertex; 2],
}

impl<'g> TwoTokens<'g> {
    /// Solves the game, with the tokens `at` these vertices, in at most `memory` bytes.
    ///
    /// # Errors
    /// As [`solve`](super::solve).
    pub fn new(
        graphs: &'g [NamedGraph; 2],
        at: [Vertex; 2],
        memory: u64,
        progress: impl FnMut(Progress),
    ) -> Result<Self> {
        (0..2).try_for_each(|side| graphs[side].graph.check_vertex(at[side]))?;
        let analysis =
            Analysis::new(graphs.each_ref().map(|named| &named.graph), memory, progress)?;
        Ok(Self { graphs, analysis: Rc::new(analysis), at })
    }

    /// The result for the player to move.
    pub fn verdict(&self) -> Verdict {
        self.analysis.verdict(self.at)
    }

    fn moves(&self) -> impl Iterator<Item = [Vertex; 2]> {
        let [first, second] = self.at;
        let by_first = self.graphs[0].graph.successors(first).iter().map(move |&to| [to, second]);
        by_first.chain(self.graphs[1].graph.successors(second).iter().map(move |&to| [first, to]))
    }

    fn best_move(&self) -> Option<[Vertex; 2]> {
        let drawn = || self.moves().find(|&pair| self.analysis.verdict(pair) == Verdict::Draw);
        self.analysis.best_move(self.at).or_else(drawn)
    }

    fn listed_moves(&self) -> String {
        listed(self.moves().map(|pair| format!("`{}`", self.typed(&pair))))
    }

    fn names(&self, [first, second]: [Vertex; 2]) -> String {
        format!("{} and {}", self.graphs[0].name(first), self.graphs[1].name(second))
    }

    fn tabulate(&self, text: &mut Text) {
        let [first, second] = self.graphs;
        let [rows, columns] = [first, second].map(|named| 0..named.graph.vertex_count());
        if rows.end.max(columns.end) > MAX_TABULATED {
            return;
        }
        text.say(
            "The first token's vertex is down and the second's across. W is won and L is lost, each \
             with its layer, and D is drawn.",
        );
        let entry = |pair| match self.analysis.verdict(pair) {
            Verdict::Win(layer) => format!("W{layer}"),
            Verdict::Loss(layer) => format!("L{layer}"),
            Verdict::Draw => "D".into(),
        };
        let heading = columns.clone().map(|column| second.name(column).to_string());
        let row = |row| {
            cells![first.name(row)]
                .into_iter()
                .chain(columns.clone().map(|column| entry([row, column])))
                .collect()
        };
        text.table(cells![""].into_iter().chain(heading).collect(), rows.map(row));
    }
}

impl Playable for TwoTokens<'_> {
    type Move = [Vertex; 2];

    fn rules(&self) -> String {
        "A token stands on each of two graphs, and a move pushes either one along an edge. Whoever \
         cannot move loses, and endless play is a draw."
            .into()
    }

    fn play(&mut self, &pair: &[Vertex; 2]) -> Result<()> {
        ensure!(
            self.moves().any(|legal| legal == pair),
            "the tokens are on {}, and exactly one must move along an edge; the moves are {}",
            self.names(self.at),
            self.listed_moves()
        );
        self.at = pair;
        Ok(())
    }

    fn ending(&self) -> Option<Ending> {
        self.moves().next().is_none().then_some(Ending::NO_MOVE)
    }

    fn solve(&self) -> Result<Solution<[Vertex; 2]>> {
        Ok(self.analysis.solve(self.at))
    }

    fn fallback(&self) -> [Vertex; 2] {
        self.best_move().expect("the game has not ended")
    }

    fn explain(&self, text: &mut Text) -> Result<()> {
        let sizes = self
            .graphs
            .each_ref()
            .map(|named| [named.graph.vertex_count(), named.graph.edge_count()]);
        let [[n1, m1], [n2, m2]] = sizes.map(|counts| counts.map(u64::from));
        text.say(format!(
            "Where play can loop there are no Grundy values to xor. So the sum is solved as one \
             game, whose positions are the pairs of vertices. With n1 and n2 vertices and m1 and m2 \
             edges, it has n1·n2 = {} positions, which is the memory needed. It has n1·m2 + n2·m1 = \
             {} moves, which add to the time but need not be stored.",
            n1 * n2,
            n1 * m2 + n2 * m1
        ));
        text.say(RETROGRADE);
        self.tabulate(text);
        let Some(best) = self.best_move() else {
            text.say("Neither token can move, so the player to move loses.");
            return Ok(());
        };
        text.say(format!(
            "The tokens are on {}. The moves leave the opponent with this:",
            self.names(self.at)
        ));
        let row = |pair| [self.names(pair), in_words(self.analysis.verdict(pair))];
        tabulate_moves(text, ["tokens", "are"], self.moves(), (MAX_TABULATED as usize, best), row);
        text.say(conclusion(self.verdict(), &self.describe(&best)));

        if let Some(values) = self.analysis.values(self.at).map(Vec::from) {
            text.say("These two graphs have no cycle, so the xor of the tokens' values agrees: it is 0 exactly for a loss.");
            let label = |side: usize| {
                format!("token {} (on {})", side + 1, self.graphs[side].name(self.at[side]))
            };
            Sum { noun: "token", values, label: &label }.tabulate(text, None);
        }
        Ok(())
    }

    fn draw(&self, text: &mut Text) {
        for ((named, token), title) in
            self.graphs.iter().zip(self.at).zip(["The first graph:", "The second graph:"])
        {
            text.say(title);
            named.draw(text, token);
        }
    }

    fn choices(&self) -> String {
        format!("Push one token, and type where both then stand: {}.", self.listed_moves())
    }

    fn read(&self, typed: &str) -> Result<[Vertex; 2]> {
        read_vertices(typed, self.graphs.each_ref(), "the vertices of both tokens")
    }

    fn spell(&self, &[first, second]: &[Vertex; 2]) -> Vec<Word<'_>> {
        vec![self.graphs[0].name(first), self.graphs[1].name(second)]
    }

    fn describe(&self, &pair: &[Vertex; 2]) -> String {
        format!("leave the tokens on vertices {}", self.names(pair))
    }
}
