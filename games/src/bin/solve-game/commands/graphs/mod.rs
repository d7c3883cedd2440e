//! Games and problems on graphs, and where their graphs come from.

mod details;
pub mod dot;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use chomp_games::games::bureaucracy::{self, Signing};
use chomp_games::games::graph_sum::TwoTokens;
use chomp_games::games::hackenbush::{Rooted, Tree};
use chomp_games::games::max_grundy;
use chomp_games::games::token::Token;
use chomp_games::input::{self, EdgeList, EdgeListFormat, Separator};
use chomp_games::lesson::{Playable, Text};
use chomp_games::{Error, NamedGraph, Outcome, Solution, Vertex};
use clap::{Args, Subcommand};

use crate::allocator::machine_memory;
use crate::arguments::{number, read};
use crate::mode::Mode;
use crate::progress::Task;
use crate::report::Answer;
use details::{Duration, EveryVertex, Length, Times, Witness};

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
    Graph(Start),
    /// Push a token on a graph, with a winner who makes the game as long as possible
    ///
    /// Whoever cannot push the token along an edge loses, and endless play is a draw. The winner
    /// never gives up the win but delays, perhaps for ever; the loser hurries.
    #[command(
        after_help = "Example:\n  printf '3 3\\n1 2\\n2 1\\n1 3\\n' | solve-game prolong - 1"
    )]
    Prolong(Start),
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
pub struct Start {
    #[command(flatten)]
    source: Source,
    /// The vertex on which the token starts
    #[arg(allow_negative_numbers = true)]
    v: String,
    /// Write a Graphviz picture instead, with every vertex's outcome, value and best move
    #[arg(long)]
    dot: bool,
}

impl Command {
    /// The file that [`Self::run`] reads.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Graph(Start { source, .. })
            | Self::Prolong(Start { source, .. })
            | Self::GraphSum { source, .. }
            | Self::Hackenbush { source, .. }
            | Self::Bureaucracy { source, .. } => Some(&source.file),
            Self::MaxGrundy { .. } => None,
        }
    }

    pub fn run(self, mode: Mode) -> Result<()> {
        match self {
            Self::Graph(start) => start.run(mode, false),
            Self::Prolong(start) => start.run(mode, true),
            Self::GraphSum { source, v1, v2 } => {
                let graphs = source.pair()?;
                let tokens = [graphs[0].find("V1", &v1)?, graphs[1].find("V2", &v2)?];
                let game =
                    TwoTokens::new(&graphs, tokens, machine_memory(), Task::GraphSum.show())?;
                let length = Length(game.verdict().outcome(), game.verdict().length());
                mode.run_with(&game, || Ok((Answer::of(&game, game.solve()?), Duration { length })))
            }
            Self::Hackenbush { source, root, dot } => {
                let tree = source.tree()?;
                let root = find_root(&tree, root.as_deref())?;
                if dot {
                    let rooted = Rooted::new(&tree.graph, root)?;
                    return mode.draw(|out| dot::write_tree(out, &tree, root, &rooted));
                }
                mode.run(&Tree::new(&tree, root)?)
            }
            Self::Bureaucracy { source, delay } => {
                let (needs, given) = &source.documents()?;
                let explain = |text: &mut Text| bureaucracy::explain(text, needs, given, delay);
                mode.report("bureaucracy", explain, || {
                    let times = bureaucracy::solve(&needs.graph, given, delay)?;
                    Ok((Answer::default(), Times { needs, times }))
                })
            }
            Self::MaxGrundy { m } => {
                let (value, explain) =
                    (max_grundy::solve(m)?, |text: &mut Text| max_grundy::explain(text, m));
                mode.report("max-grundy", explain, || {
                    let witness = Witness::new(value, max_grundy::witness(m));
                    Ok((Answer::new(None, Some(value), None), witness))
                })
            }
        }
    }
}

impl Start {
    fn run(self, mode: Mode, is_prolonged: bool) -> Result<()> {
        let graph = &self.source.graph()?;
        let start = graph.find("V", &self.v)?;
        let token = &if is_prolonged { Token::prolonged } else { Token::hurried }(graph, start)?;
        if self.dot {
            let (plans, values) = (token.plans(), token.values());
            return mode.draw(|out| dot::write_strategy(out, graph, plans, values, start));
        }
        mode.run_with(token, || {
            // The loser is told the best move too.
            let plan = token.plans()[start as usize];
            let winning_move = plan.best_move.filter(|_| plan.outcome != Outcome::Draw);
            let answer = Answer::of(token, Solution { winning_move, ..token.solve()? });
            Ok((answer, EveryVertex::new(graph, token, start)))
        })
    }
}

#[derive(Args)]
pub struct Source {
    /// A line `n m`, then m lines `from to`, with up to 10^6 vertices and 10^7 edges; `-` for
    /// standard input
    file: PathBuf,
    /// FILE is a plain list of edges: no counts, any names, and perhaps a header `source,target`
    #[arg(long)]
    edges: bool,
    /// What separates the list's columns [default: the one that its first row holds]
    #[arg(long, value_enum, value_name = "KIND", requires = "edges")]
    separator: Option<Separator>,
    /// The list's first row is a header, whatever its titles
    #[arg(long, requires = "edges")]
    header: bool,
    /// The list's first row is an edge, even if it looks like a header
    #[arg(long, requires = "edges", conflicts_with = "header")]
    no_header: bool,
    /// The list's columns with an edge's start and end, such as 2,3; all others are ignored
    #[arg(long, value_name = "FROM,TO", value_parser = columns, requires = "edges")]
    columns: Option<[usize; 2]>,
    /// `#` and `%` are text in the list, as they always are under a header
    #[arg(long, requires = "edges")]
    no_comments: bool,
    /// Names such as `a` and `A`, or `2` and `2.0`, are different vertices in the list
    #[arg(long, requires = "edges")]
    exact_names: bool,
}

fn columns(word: &str) -> Result<[usize; 2]> {
    let column = |word: &str| word.trim().parse::<usize>().ok()?.checked_sub(1);
    let pair = word.split_once(',').and_then(|(from, to)| Some([column(from)?, column(to)?]));
    pair.filter(|[from, to]| from != to).context("expected two different columns, such as 2,3")
}

impl Source {
    fn graph(&self) -> Result<NamedGraph> {
        self.read(|text| match self.format() {
            Some(format) => EdgeList::read(text, format).map(named),
            None => input::read_graph(text, Task::Reading.show()).map(NamedGraph::from),
        })
    }

    fn tree(&self) -> Result<NamedGraph> {
        self.read(|text| match self.format() {
            Some(format) => EdgeList::read_tree(text, format).map(named),
            None => input::read_tree(text).map(NamedGraph::from),
        })
    }

    /// Nothing in a list of edges ends a graph, so there both tokens share one.
    fn pair(&self) -> Result<[NamedGraph; 2]> {
        if self.edges {
            return self.graph().map(|graph| [graph.clone(), graph]);
        }
        Ok(self.read(|text| input::read_graph_pair(text, Task::Reading.show()))?.map(Into::into))
    }

    fn documents(&self) -> Result<(NamedGraph, Vec<Signing>)> {
        if self.edges {
            return Ok((self.graph()?, Vec::new()));
        }
        let (needs, given) = self.read(|text| input::read_documents(text, Task::Reading.show()))?;
        Ok((needs.into(), given))
    }

    fn read<T>(&self, reader: impl FnOnce(input::Source) -> chomp_games::Result<T>) -> Result<T> {
        let limited = |text| reader(input::Source::with_memory(text, machine_memory()));
        read(&self.file, limited).map_err(|error| match error.downcast_ref() {
            Some(Error::Input { .. }) if !self.edges => {
                anyhow!("{error:#}\nIf the file is a plain list of edges, add --edges.")
            }
            _ => error,
        })
    }

    fn format(&self) -> Option<EdgeListFormat> {
        let mut format = EdgeListFormat::default();
        format.header = (self.header || self.no_header).then_some(self.header);
        (format.separator, format.columns) = (self.separator, self.columns);
        (format.no_comments, format.exact_names) = (self.no_comments, self.exact_names);
        self.edges.then_some(format)
    }
}

fn named(EdgeList { graph, names, .. }: EdgeList) -> NamedGraph {
    NamedGraph { graph, names: Some(names) }
}

/// The root that `word` names; by default the first vertex, unless that is a guess that decides
/// the winner.
fn find_root(tree: &NamedGraph, word: Option<&str>) -> Result<Vertex> {
    let (Some(names), None) = (&tree.names, word) else {
        return Ok(word.map_or(Ok(0), |word| tree.find("the root", word))?);
    };
    let first = &names[0];
    if let Some(rival) = input::rival_root(&tree.graph)? {
        let rival = &names[rival as usize];
        bail!("the roots {first:?} and {rival:?} give different winners; name one with --root");
    }
    // The answer is still wanted when nobody reads stderr.
    let _ = writeln!(io::stderr(), "note: every root gives this winner; {first:?} is used");
    Ok(0)
}
