//! Games and problems on graphs.

mod details;

use std::path::PathBuf;

use anyhow::Result;
use chomp_games::games::prolong::Prolonged;
use chomp_games::games::{bureaucracy, graph_sum, hackenbush, max_grundy};
use chomp_games::retrograde::{Analysis, grundy_values};
use chomp_games::{Digraph, Outcome, Vertex, input};
use clap::{Args, Subcommand};

use crate::arguments::{number, read, vertex};
use crate::progress::Task;
use crate::report::{Answer, Format, Move};
use details::{Duration, EveryVertex, Length, Times, Witness};

#[derive(Subcommand)]
pub enum Command {
    /// Push a token along the edges of any directed graph
    ///
    /// Whoever cannot push the token loses, and endless play is a draw. The winner hurries and the
    /// loser delays. The Grundy value is given if the graph has no cycle.
    #[command(after_help = "Example:\n  printf '3 3\\n1 2\\n2 1\\n1 3\\n' | solve-game graph - 1")]
    Graph(Token),
    /// Push a token on a graph, with a winner who makes the game as long as possible
    ///
    /// Whoever cannot push the token along an edge loses, and endless play is a draw. The winner
    /// never gives up the win but delays, perhaps for ever; the loser hurries.
    #[command(
        after_help = "Example:\n  printf '3 3\\n1 2\\n2 1\\n1 3\\n' | solve-game prolong - 1"
    )]
    Prolong(Token),
    /// Push either of two tokens, each on its own graph
    ///
    /// A move pushes one token along an edge, and endless play is a draw. With n1 and n2 vertices
    /// and m1 and m2 edges, n1·n2 may be up to 10^7, and n1·m2 + n2·m1 up to 10^8.
    #[command(allow_negative_numbers = true)]
    #[command(after_help = "Example:
  printf '3 3\\n1 2\\n2 1\\n1 3\\n2 1\\n1 2\\n' | solve-game graph-sum - 2 1")]
    GraphSum {
        /// Two graphs, each a line `n m` and m lines `from to`; `-` for standard input
        file: PathBuf,
        /// The token's vertex in the first graph
        #[arg(value_parser = number)]
        v1: u64,
        /// The token's vertex in the second graph
        #[arg(value_parser = number)]
        v2: u64,
    },
    /// Cut the edges of a rooted tree
    ///
    /// A move cuts an edge, and the part without the root vanishes. The root is vertex 1, and
    /// there are up to 10^6 vertices.
    #[command(
        after_help = "Example:\n  printf '4 3\\n1 2\\n1 3\\n3 4\\n' | solve-game hackenbush -"
    )]
    Hackenbush {
        /// A line `n m` with m = n - 1, then m lines `u v`; `-` for standard input
        file: PathBuf,
    },
    /// Find when documents that need each other get signed
    ///
    /// An edge `u v` says that document v needs u. A document is signed once the signatures of all
    /// that it needs have taken effect, so at time 0 if it needs none. A line `t i` signs document
    /// i at time t, unless it is signed already. There are up to 10^6 documents, 10^7 edges and
    /// 10^6 such lines.
    #[command(after_help = "Example:
  printf '3 3\\n1 2\\n2 1\\n2 3\\n1\\n5 1\\n' | solve-game bureaucracy - --delay 1")]
    Bureaucracy {
        /// A line `n m`, m lines `u v`, a line `q`, and q lines `t i` in order of time; `-` for
        /// standard input
        file: PathBuf,
        /// The time that a signature needs to take effect, up to 10^9
        #[arg(long, value_name = "D", value_parser = number, default_value_t = 0)]
        #[arg(allow_negative_numbers = true)]
        delay: u64,
    },
    /// Find the largest Grundy value that M edges allow
    ///
    /// Gives the largest value of a vertex in any acyclic graph with M edges and, up to M = 10^6,
    /// a graph that has this value at vertex 1.
    #[command(allow_negative_numbers = true, after_help = "Example:\n  solve-game max-grundy 7")]
    MaxGrundy {
        /// The number of edges
        #[arg(value_parser = number)]
        m: u64,
    },
}

#[derive(Args)]
pub struct Token {
    /// A line `n m`, then m lines `from to`, with up to 10^6 vertices and 10^7 edges; `-` for
    /// standard input
    file: PathBuf,
    /// The vertex on which the token starts
    #[arg(value_parser = number, allow_negative_numbers = true)]
    v: u64,
}

impl Command {
    pub fn run(self, format: Format) -> Result<()> {
        match self {
            Self::Graph(token) => {
                let (graph, start) = token.read()?;
                let analysis = Analysis::new(&graph);
                print_token_game(format, &graph, start, analysis.best_move(start), |vertex| {
                    let verdict = analysis.verdict(vertex);
                    (verdict.outcome(), verdict.length())
                })
            }
            Self::Prolong(token) => {
                let (graph, start) = token.read()?;
                let game = Prolonged::new(&graph);
                print_token_game(format, &graph, start, game.best_move(start), |vertex| {
                    (game.outcome(vertex), game.length(vertex))
                })
            }
            Self::GraphSum { file, v1, v2 } => {
                let [first, second] =
                    &read(&file, |text| input::read_graph_pair(text, Task::Reading.show()))?;
                let tokens = [vertex("V1", v1, first)?, vertex("V2", v2, second)?];
                let (solution, length) =
                    graph_sum::solve([first, second], tokens, Task::GraphSum.show())?;
                let length = Length::new(solution.outcome, length);
                Answer::from_solution(solution, |after| {
                    let after @ [v1, v2] = after.map(label);
                    Move::new(after, format!("leave the tokens on vertices {v1} and {v2}"))
                })
                .print(format, Duration { length })
            }
            Self::Hackenbush { file } => {
                let solution = hackenbush::solve(&read(&file, input::read_tree)?)?;
                Answer::from_solution(solution, |(parent, child)| {
                    let edge @ [parent, child] = [parent, child].map(label);
                    Move::new(edge, format!("cut the edge between {parent} and {child}"))
                })
                .print(format, ())
            }
            Self::Bureaucracy { file, delay } => {
                let (needs, given) =
                    read(&file, |text| input::read_documents(text, Task::Reading.show()))?;
                let times = bureaucracy::solve(&needs, &given, delay)?;
                Answer::default().print(format, Times { times })
            }
            Self::MaxGrundy { m } => {
                let value = max_grundy::solve(m)?;
                Answer::new(None, Some(value), None)
                    .print(format, Witness::new(value, max_grundy::witness(m)))
            }
        }
    }
}

impl Token {
    fn read(&self) -> Result<(Digraph, Vertex)> {
        let graph = read(&self.file, |text| input::read_graph(text, Task::Reading.show()))?;
        let start = vertex("V", self.v, &graph)?;
        Ok((graph, start))
    }
}

fn print_token_game(
    format: Format,
    graph: &Digraph,
    start: Vertex,
    best_move: Option<Vertex>,
    result: impl Fn(Vertex) -> (Outcome, Option<u32>),
) -> Result<()> {
    let grundy = grundy_values(graph).map(|values| values[start as usize]);
    let best_move = best_move.map(label).map(|to| Move::new([to], format!("go to vertex {to}")));
    let details = EveryVertex::new(start, (0..graph.vertex_count()).map(&result));
    Answer::new(Some(result(start).0), grundy, best_move).print(format, details)
}

/// A vertex as files number it.
fn label(vertex: Vertex) -> u64 {
    u64::from(vertex) + 1
}
