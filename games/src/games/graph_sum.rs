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
use crate::graphs::{conclusion, in_words, read_vertices, state_method, tabulate_moves};
use crate::lesson::text::listed;
use crate::lesson::values::Sum;
use crate::lesson::{Ending, Playable, Text, Word, cells};
use crate::progress::Meter;
use crate::retrograde::{Arena, Sweep, Verdict, grundy_values};
use crate::{Digraph, Nimber, Outcome, Progress, Result, Solution, Vertex, memory};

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
/// As [`TwoTokens::new`].
pub fn solve(
    graphs: [&Digraph; 2],
    tokens: [Vertex; 2],
    progress: impl FnMut(Progress),
) -> Result<(Solution<[Vertex; 2]>, Option<u32>)> {
    let game = TwoTokens::new(graphs, tokens, memory::total(), progress)?;
    Ok((game.solve()?, game.verdict(tokens).length()))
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

/// The positions of the sum, by number.
#[derive(Clone, Debug)]
struct Pairs<'g> {
    graphs: [&'g Digraph; 2],
}

impl Pairs<'_> {
    fn sizes(&self) -> [(u32, u32); 2] {
        self.graphs.map(|graph| (graph.vertex_count(), graph.edge_count()))
    }

    fn number(&self, [first, second]: [Vertex; 2]) -> Vertex {
        first * self.graphs[1].vertex_count() + second
    }

    fn tokens(&self, pair: Vertex) -> [Vertex; 2] {
        [pair / self.graphs[1].vertex_count(), pair % self.graphs[1].vertex_count()]
    }

    fn neighbours(
        &self,
        pair: Vertex,
        along: fn(&Digraph, Vertex) -> &[Vertex],
    ) -> impl Iterator<Item = Vertex> {
        let [first, second] = self.tokens(pair);
        let by_first =
            along(self.graphs[0], first).iter().map(move |&to| self.number([to, second]));
        let by_second =
            along(self.graphs[1], second).iter().map(move |&to| self.number([first, to]));
        by_first.chain(by_second)
    }
}

impl Arena for Pairs<'_> {
    fn move_counts(&self) -> Vec<u32> {
        let [first, second] = self.graphs.map(Arena::move_counts);
        first.iter().flat_map(|one| second.iter().map(move |other| one + other)).collect()
    }

    fn origins(&self, pair: Vertex) -> impl Iterator<Item = Vertex> {
        self.neighbours(pair, Digraph::predecessors)
    }
}

/// A position, in the game solved from every pair of vertices. A move is where both tokens then
/// stand.
#[derive(Clone, Debug)]
pub struct TwoTokens<'g> {
    pairs: Pairs<'g>,
    sweep: Rc<Sweep>,
    /// The values in both graphs, if neither has a cycle.
    values: Option<Rc<[Vec<Nimber>; 2]>>,
    at: [Vertex; 2],
}

impl<'g> TwoTokens<'g> {
    /// Solves the game, with the tokens `at` these vertices. `progress` counts the pairs of vertices.
    ///
    /// # Errors
    /// If a token is off its graph, there are over 10^7 pairs or 10^8 moves between them, or they
    /// need more bytes than `memory`.
    pub fn new(
        graphs: [&'g Digraph; 2],
        at: [Vertex; 2],
        memory: u64,
        progress: impl FnMut(Progress),
    ) -> Result<Self> {
        (0..2).try_for_each(|side| graphs[side].check_vertex(at[side]))?;
        let pairs = Pairs { graphs };
        let sizes = pairs.sizes();
        check_size(sizes)?;
        let total = u64::from(sizes[0].0 * sizes[1].0);
        let stored = sizes.iter().map(|&(vertices, edges)| Digraph::bytes(vertices, edges));
        let bytes = stored.sum::<u64>() + BYTES_PER_PAIR * total;
        memory::check("the sum", bytes, memory)?;
        let mut meter = Meter::start(total, bytes, progress);
        let sweep = Rc::new(Sweep::solve(&pairs, |done| meter.reach(done)));
        meter.finish();
        let both = |first| Some(Rc::new([first, grundy_values(graphs[1])?]));
        Ok(Self { pairs, sweep, values: grundy_values(graphs[0]).and_then(both), at })
    }

    /// The result for the player to move, wherever the `tokens` stand. Panics if one is off its graph.
    pub fn verdict(&self, tokens: [Vertex; 2]) -> Verdict {
        let is_on_graph = |side: usize| tokens[side] < self.pairs.graphs[side].vertex_count();
        assert!(is_on_graph(0) && is_on_graph(1), "a token of {tokens:?} is off its graph");
        self.sweep.verdict(self.pairs.number(tokens))
    }

    fn moves(&self) -> impl Iterator<Item = [Vertex; 2]> {
        let pairs = &self.pairs;
        pairs.neighbours(pairs.number(self.at), Digraph::successors).map(|pair| pairs.tokens(pair))
    }

    /// The move that wins soonest, loses latest or keeps the draw.
    fn best_move(&self) -> Option<[Vertex; 2]> {
        let (start, pairs) = (self.pairs.number(self.at), &self.pairs);
        let next = self.sweep.step_from(start, pairs.neighbours(start, Digraph::successors))?;
        Some(pairs.tokens(next))
    }

    fn values(&self) -> Option<Vec<Nimber>> {
        Some(self.values.as_ref()?.iter().zip(self.at).map(|(all, at)| all[at as usize]).collect())
    }

    fn listed_moves(&self) -> String {
        listed(self.moves().map(|pair| format!("`{}`", self.typed(&pair))))
    }

    fn names(&self, [first, second]: [Vertex; 2]) -> String {
        format!("{} and {}", self.pairs.graphs[0].name(first), self.pairs.graphs[1].name(second))
    }

    fn tabulate(&self, text: &mut Text) {
        let [first, second] = self.pairs.graphs;
        let [rows, columns] = [first, second].map(|graph| 0..graph.vertex_count());
        if rows.end.max(columns.end) > MAX_TABULATED {
            return;
        }
        text.say(
            "The first token's vertex is down and the second's across. W is won and L is lost, each \
             with its layer, and D is drawn.",
        );
        let entry = |pair| match self.verdict(pair) {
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
        let outcome = self.verdict(self.at).outcome();
        let grundy = self.values().map(|values| values.into_iter().sum());
        let winning_move = self.best_move().filter(|_| outcome == Outcome::Win);
        Ok(Solution { outcome, grundy, winning_move })
    }

    fn fallback(&self) -> [Vertex; 2] {
        self.best_move().expect("the game has not ended")
    }

    fn explain(&self, text: &mut Text) -> Result<()> {
        let [(n1, m1), (n2, m2)] = self.pairs.sizes().map(|(n, m)| (n as u64, m as u64));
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
        let row = |pair| [self.names(pair), in_words(self.verdict(pair))];
        tabulate_moves(text, ["tokens", "are"], self.moves(), (MAX_TABULATED as usize, best), row);
        text.say(conclusion(self.verdict(self.at), &self.describe(&best)));

        if let Some(values) = self.values() {
            text.say("These two graphs have no cycle, so the xor of the tokens' values agrees: it is 0 exactly for a loss.");
            let label = |side: usize| {
                format!("token {} (on {})", side + 1, self.pairs.graphs[side].name(self.at[side]))
            };
            Sum { noun: "token", values, label: &label }.tabulate(text, None);
        }
        Ok(())
    }

    fn draw(&self, text: &mut Text) {
        for (side, title) in ["The first graph:", "The second graph:"].into_iter().enumerate() {
            text.say(title);
            self.pairs.graphs[side].draw(text, self.at[side]);
        }
    }

    fn choices(&self) -> String {
        format!("Push one token, and type where both then stand: {}.", self.listed_moves())
    }

    fn read(&self, typed: &str) -> Result<[Vertex; 2]> {
        read_vertices(typed, self.pairs.graphs, "the vertices of both tokens")
    }

    fn spell(&self, &[first, second]: &[Vertex; 2]) -> Vec<Word<'_>> {
        vec![self.pairs.graphs[0].name(first), self.pairs.graphs[1].name(second)]
    }

    fn describe(&self, &pair: &[Vertex; 2]) -> String {
        format!("leave the tokens on vertices {}", self.names(pair))
    }
}
