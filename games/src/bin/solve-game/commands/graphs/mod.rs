//! Games and problems on graphs.

mod details;
mod dot;
mod loaded;
mod source;
mod strategy;

use std::path::Path;

use anyhow::Result;
use clap::{Args, Subcommand};

use crate::arguments::number;
pub use loaded::Loaded;
use source::Source;
pub use source::{Name, NamedGraph};

#[derive(Subcommand)]
pub enum Command {
    /// Push a token along the edges of any directed graph
    ///
    /// Whoever cannot push the token loses, and endless play is a draw. The winner hurries and the
    /// loser delays. Every vertex gets its best move and, if the graph has no cycle, its Grundy
    /// value.
    #[command(after_help = "Examples:
  printf '3 3\\n1 2\\n2 1\\n1 3\\n' | solve-game graph - 1
  printf 'source,target\\nhall,attic\\nattic,roof\\n' | solve-game graph - hall --edges")]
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
    /// A move pushes one token along an edge, and endless play is a draw. FILE holds two graphs in
    /// a row; with --edges it holds one, which both tokens share. With n1 and n2 vertices and m1
    /// and m2 edges, n1·n2 may be up to 10^7, and n1·m2 + n2·m1 up to 10^8.
    #[command(allow_negative_numbers = true)]
    #[command(after_help = "Example:
  printf '3 3\\n1 2\\n2 1\\n1 3\\n2 1\\n1 2\\n' | solve-game graph-sum - 2 1")]
    GraphSum {
        #[command(flatten)]
        source: Source,
        /// The token's vertex in the first graph
        v1: String,
        /// The token's vertex in the second graph
        v2: String,
    },
    /// Cut the edges of a rooted tree
    ///
    /// A move cuts an edge, and the part without the root vanishes. The edges in FILE may point
    /// either way.
    #[command(
        after_help = "Example:\n  printf '4 3\\n1 2\\n1 3\\n3 4\\n' | solve-game hackenbush -"
    )]
    Hackenbush {
        #[command(flatten)]
        source: Source,
        /// The root [default: vertex 1; with --edges, the first vertex if no root changes the winner]
        #[arg(long, value_name = "V", allow_negative_numbers = true)]
        root: Option<String>,
        /// Write a Graphviz picture instead, with every vertex's value and the winning cut
        #[arg(long)]
        dot: bool,
    },
    /// Find when documents that need each other get signed
    ///
    /// An edge `u v` says that document v needs u. A document is signed once the signatures of all
    /// that it needs have taken effect, so at time 0 if it needs none. After the graph, FILE has a
    /// line `q`, and q ≤ 10^6 lines `t i` in order of time. Each signs document i at time t, unless
    /// it is signed already. With --edges there are no such lines.
    #[command(after_help = "Example:
  printf '3 3\\n1 2\\n2 1\\n2 3\\n1\\n5 1\\n' | solve-game bureaucracy - --delay 1")]
    Bureaucracy {
        #[command(flatten)]
        source: Source,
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
    #[command(flatten)]
    pub source: Source,
    /// The vertex on which the token starts
    #[arg(allow_negative_numbers = true)]
    pub v: String,
    /// Write a Graphviz picture instead, with every vertex's outcome, value and best move
    #[arg(long)]
    pub dot: bool,
}

impl Command {
    /// The file that [`Self::load`] reads.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Graph(Token { source, .. })
            | Self::Prolong(Token { source, .. })
            | Self::GraphSum { source, .. }
            | Self::Hackenbush { source, .. }
            | Self::Bureaucracy { source, .. } => Some(&source.file),
            Self::MaxGrundy { .. } => None,
        }
    }

    pub fn load(self) -> Result<Loaded> {
        Ok(match self {
            Self::Graph(token) => token.load(false)?,
            Self::Prolong(token) => token.load(true)?,
            Self::GraphSum { source, v1, v2 } => {
                let graphs = source.pair()?;
                let tokens = [graphs[0].find("V1", &v1)?, graphs[1].find("V2", &v2)?];
                Loaded::Sum { graphs, tokens }
            }
            Self::Hackenbush { source, root, dot } => {
                let tree = source.tree()?;
                let root = tree.root(root.as_deref())?;
                Loaded::Tree { tree, root, dot }
            }
            Self::Bureaucracy { source, delay } => {
                let (needs, given) = source.documents()?;
                Loaded::Documents { needs, given, delay }
            }
            Self::MaxGrundy { m } => Loaded::MaxGrundy { m },
        })
    }
}

impl Token {
    fn load(self, prolong: bool) -> Result<Loaded> {
        let graph = self.source.graph()?;
        let start = graph.find("V", &self.v)?;
        Ok(Loaded::Token { graph, start, prolong, dot: self.dot })
    }
}
