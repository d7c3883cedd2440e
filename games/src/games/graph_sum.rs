//! The sum of two games on graphs, which may have cycles.
//!
//! - **Rule.** A token stands on each of two graphs, and a move pushes either one along an edge.
//!   Endless play is a draw.
//! - **Result.** The verdict and the fastest win. The Grundy value exists only without cycles.
//! - **Reason.** Values do not add where play can loop, so the pairs of vertices are analysed
//!   backwards as one game. Their moves are generated as needed, not stored.
//! - **Cost.** Time n₁n₂ + n₁m₂ + n₂m₁ for nᵢ vertices and mᵢ edges, and 12 bytes a pair.
//!
//! ```
//! use chomp_games::Digraph;
//! use chomp_games::games::graph_sum;
//!
//! let looping = Digraph::new(3, &[(0, 1), (1, 0), (0, 2)])?;
//! let step = Digraph::new(2, &[(0, 1)])?;
//! let (solution, length) = graph_sum::solve([&looping, &step], [1, 0], |_| {})?;
//! assert_eq!((solution.winning_move, length), (Some([1, 1]), Some(3)));
//! # Ok::<(), chomp_games::Error>(())
//! ```

use std::rc::Rc;

use crate::error::{ensure, too_large};
use crate::graphs::layers::{conclusion, in_words, state_method, tabulate_moves};
use crate::graphs::read_vertices;
use crate::lesson::text::listed;
use crate::lesson::values::Sum;
use crate::lesson::{Ending, Playable, Text, Word, cells};
use crate::progress::Meter;
use crate::retrograde::sweep::{self, Arena, Sweep};
use crate::retrograde::{Verdict, grundy_values};
use crate::{Digraph, NamedGraph, Nimber, Outcome, Progress, Result, Solution, Vertex, memory};

const MAX_PAIRS: u128 = 10_000_000;
const MAX_MOVES: u128 = 100_000_000;
/// Its count of moves, its length and its place in the queue.
const BYTES_PER_PAIR: u64 = 12;
const MAX_TABULATED: u32 = 12;

/// Solves the game from `tokens`; the move is where both then stand. Beside the solution comes
/// the number of moves if the winner hurries and the loser delays, or `None` for a draw.
///
/// `progress` counts the pairs of vertices.
///
/// # Errors
/// If a token is off its graph, or as [`Analysis::new`].
pub fn solve(
    graphs: [&Digraph; 2],
    tokens: [Vertex; 2],
    progress: impl FnMut(Progress),
) -> Result<(Solution<[Vertex; 2]>, Option<u32>)> {
    graphs[0].check_vertex(tokens[0])?;
    graphs[1].check_vertex(tokens[1])?;
    let analysis = Analysis::new(graphs, memory::total(), progress)?;
    Ok((analysis.solve(tokens), analysis.verdict(tokens).length()))
}

/// The game solved from every pair of vertices. Its methods panic if a token is off its graph.
#[derive(Clone, Debug)]
pub struct Analysis<'g> {
    pairs: Pairs<'g>,
    sweep: Sweep,
    /// The values in both graphs, if neither has a cycle.
    values: Option<[Vec<Nimber>; 2]>,
}

impl<'g> Analysis<'g> {
    /// Solves the game. `progress` counts the pairs of vertices.
    ///
    /// # Errors
    /// If there are over 10^7 pairs or 10^8 moves between them, or they need more bytes than
    /// `memory`.
    pub fn new(
        graphs: [&'g Digraph; 2],
        memory: u64,
        progress: impl FnMut(Progress),
    ) -> Result<Self> {
        let pairs = Pairs(graphs);
        let sizes = pairs.sizes();
        check_size(sizes)?;
        let total = u64::from(sizes[0].0 * sizes[1].0);
        let stored = sizes.iter().map(|&(vertices, edges)| Digraph::bytes(vertices, edges));
        let bytes = stored.sum::<u64>() + BYTES_PER_PAIR * total;
        memory::check("the sum", bytes, memory)?;
        let mut meter = Meter::start(total, bytes, progress);
        let sweep = sweep::solve(&pairs, |done| meter.reach(done));
        meter.finish();
        let values =
            grundy_values(graphs[0]).and_then(|first| Some([first, grundy_values(graphs[1])?]));
        Ok(Self { pairs, sweep, values })
    }

    /// The result for the player to move.
    pub fn verdict(&self, tokens: [Vertex; 2]) -> Verdict {
        Verdict::from_length(self.sweep.length(self.number(tokens)))
    }

    /// Where the tokens stand after the move that wins soonest or loses latest; none at a draw or
    /// a dead end.
    pub fn best_move(&self, tokens: [Vertex; 2]) -> Option<[Vertex; 2]> {
        let start = self.number(tokens);
        let options = self.pairs.neighbours(start, Digraph::successors);
        self.sweep.step_from(start, options).map(|pair| self.pairs.tokens(pair))
    }

    fn solve(&self, tokens: [Vertex; 2]) -> Solution<[Vertex; 2]> {
        let outcome = self.verdict(tokens).outcome();
        let winning_move = self.best_move(tokens).filter(|_| outcome == Outcome::Win);
        Solution {
            outcome,
            grundy: self.values(tokens).map(|[one, other]| one + other),
            winning_move,
        }
    }

    fn values(&self, tokens: [Vertex; 2]) -> Option<[Nimber; 2]> {
        self.values.as_ref().map(|values| [0, 1].map(|side| values[side][tokens[side] as usize]))
    }

    fn number(&self, tokens: [Vertex; 2]) -> Vertex {
        let is_on_graph = |side: usize| tokens[side] < self.pairs.0[side].vertex_count();
        assert!(is_on_graph(0) && is_on_graph(1), "a token of {tokens:?} is off its graph");
        self.pairs.number(tokens)
    }
}

/// Takes the vertex and edge counts of the two graphs.
pub(crate) fn check_size(sizes: [(u32, u32); 2]) -> Result<()> {
    let [(n1, m1), (n2, m2)] = sizes.map(|(n, m)| (u128::from(n), u128::from(m)));
    let (pairs, moves) = (n1 * n2, n1 * m2 + n2 * m1);
    if pairs > MAX_PAIRS || moves > MAX_MOVES {
        return Err(too_large!(
            "the sum has {pairs} pairs of vertices and {moves} moves, \
             but the limits are {MAX_PAIRS} and {MAX_MOVES}"
        ));
    }
    Ok(())
}

#[derive(Clone, Debug)]
struct Pairs<'g>([&'g Digraph; 2]);

impl Pairs<'_> {
    fn sizes(&self) -> [(u32, u32); 2] {
        self.0.map(|graph| (graph.vertex_count(), graph.edge_count()))
    }

    fn number(&self, [first, second]: [Vertex; 2]) -> Vertex {
        first * self.0[1].vertex_count() + second
    }

    fn tokens(&self, pair: Vertex) -> [Vertex; 2] {
        [pair / self.0[1].vertex_count(), pair % self.0[1].vertex_count()]
    }

    fn neighbours(
        &self,
        pair: Vertex,
        along: fn(&Digraph, Vertex) -> &[Vertex],
    ) -> impl Iterator<Item = Vertex> {
        let [first, second] = self.tokens(pair);
        let by_first = along(self.0[0], first).iter().map(move |&to| self.number([to, second]));
        let by_second = along(self.0[1], second).iter().map(move |&to| self.number([first, to]));
        by_first.chain(by_second)
    }
}

impl Arena for Pairs<'_> {
    fn move_counts(&self) -> Vec<u32> {
        let [first, second] = self.0.map(Arena::move_counts);
        first.iter().flat_map(|one| second.iter().map(move |other| one + other)).collect()
    }

    fn origins(&self, pair: Vertex) -> impl Iterator<Item = Vertex> {
        self.neighbours(pair, Digraph::predecessors)
    }
}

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
    /// As [`solve`].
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
        let pairs = &self.analysis.pairs;
        pairs.neighbours(pairs.number(self.at), Digraph::successors).map(|pair| pairs.tokens(pair))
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
        let row = |row| cells![first.name(row); columns.clone().map(|column| entry([row, column]))];
        text.table(cells![""; columns.clone().map(|column| second.name(column))], rows.map(row));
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
        let [(n1, m1), (n2, m2)] = self.analysis.pairs.sizes().map(|(n, m)| (n as u64, m as u64));
        text.say(format!(
            "Where play can loop there are no Grundy values to xor. So the sum is solved as one \
             game, whose positions are the pairs of vertices. With n1 and n2 vertices and m1 and m2 \
             edges, it has n1·n2 = {} positions, which is the memory needed. It has n1·m2 + n2·m1 = \
             {} moves, which add to the time but need not be stored.",
            n1 * n2,
            n1 * m2 + n2 * m1
        ));
        state_method(text, "are lost");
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
