//! Games and problems on graphs, and where their graphs come from.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use chomp_games::games::bureaucracy::{self, Signing};
use chomp_games::games::graph_sum::TwoTokens;
use chomp_games::games::hackenbush::{self, Tree};
use chomp_games::games::max_grundy;
use chomp_games::games::token::{Plan, Token};
use chomp_games::input::{self, EdgeList, EdgeListFormat, Separator};
use chomp_games::lesson::{Playable, Text};
use chomp_games::{Digraph, Error, Outcome, Solution, Vertex};
use chomp_text::counted;
use clap::{Args, Subcommand};
use serde_json::{Value, json};

use crate::allocator::machine_memory;
use crate::arguments::{number, read};
use crate::dot;
use crate::mode::Mode;
use crate::progress::Task;
use crate::report::{Report, winner};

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
        #[arg(long, value_name = "V")]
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
        delay: u64,
    },
    /// Find the largest Grundy value that M edges allow
    ///
    /// Gives the largest value of a vertex in any acyclic graph with M edges and, up to M = 10^6,
    /// a graph that has this value at vertex 1.
    #[command(after_help = "Example:\n  solve-game max-grundy 7")]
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
                let read = source.pair()?;
                let graphs = [&read[0], &read[read.len() - 1]];
                let at = [graphs[0].find("V1", &v1)?, graphs[1].find("V2", &v2)?];
                let game = TwoTokens::new(graphs, at, machine_memory(), Task::GraphSum.show())?;
                mode.run_with(&game, |report| {
                    report.solution(&game, game.solve()?);
                    report_length(report, game.verdict(at).outcome(), game.verdict(at).length());
                    Ok(())
                })
            }
            Self::Hackenbush { source, root, dot } => {
                let graph = source.tree()?;
                let root = find_root(&graph, root.as_deref())?;
                let tree = Tree::new(&graph, root)?;
                if dot {
                    return mode.draw(|out| dot::write_tree(out, &graph, root, &tree));
                }
                mode.run(&tree)
            }
            Self::Bureaucracy { source, delay } => {
                let (needs, given) = &source.documents()?;
                let explain = |text: &mut Text| bureaucracy::explain(text, needs, given, delay);
                mode.report("bureaucracy", explain, |report| {
                    report_times(report, needs, &bureaucracy::solve(needs, given, delay)?);
                    Ok(())
                })
            }
            Self::MaxGrundy { m } => {
                let explain = |text: &mut Text| max_grundy::explain(text, m);
                mode.report("max-grundy", explain, |report| report_max_grundy(report, m))
            }
        }
    }
}

impl Start {
    fn run(self, mode: Mode, is_prolonged: bool) -> Result<()> {
        let graph = &self.source.graph()?;
        let start = graph.find("V", &self.v)?;
        let token = &if is_prolonged { Token::prolonged } else { Token::hurried }(graph, start)?;
        let (plans, values) = (token.plans(), token.values());
        let value = |vertex| values.map(|values| format!("value {}", values[vertex as usize]));
        if self.dot {
            let label = |(vertex, plan): (Vertex, &Plan)| {
                let lines = [graph.name(vertex).to_string(), prospect(plan)];
                (lines.into_iter().chain(value(vertex)).collect(), plan.outcome)
            };
            let boxes = (0..).zip(plans).map(label);
            return mode.draw(|out| dot::write_game(out, boxes, dot::arrows(graph, plans), start));
        }
        mode.run_with(token, |report| {
            // The loser is told the best move too.
            let Plan { outcome, length, best_move } = plans[start as usize];
            let winning_move = best_move.filter(|_| outcome != Outcome::Draw);
            report.solution(token, Solution { winning_move, ..token.solve()? });
            report_length(report, outcome, length);
            let goal = |plan: &Plan| plan.best_move.map(|to| graph.name(to));
            report.key_if_any("names", graph.names.as_ref());
            report.list("winners", plans.iter().map(|plan| winner(plan.outcome)));
            report.list("lengths", plans.iter().map(|plan| length_key(plan.outcome, plan.length)));
            report.list("best_moves", plans.iter().map(goal));
            let numbers = values.map(|values| Vec::from_iter(values.iter().map(|value| value.0)));
            report.key("grundy_values", numbers);
            report.say("\nFrom each vertex:");
            report.say_each((0..).zip(plans).map(|(vertex, plan)| {
                let line = format!("{}: {}", graph.name(vertex), prospect(plan));
                let more = [value(vertex), goal(plan).map(|to| format!("go to {to}"))];
                more.iter().flatten().fold(line, |line, more| line + "; " + more)
            }));
            Ok(())
        })
    }
}

fn report_length(report: &mut Report, outcome: Outcome, length: Option<u32>) {
    report.key("length", length_key(outcome, length));
    report.say(format!("The game lasts {}.", length_in_words(length)));
}

fn length_key(outcome: Outcome, length: Option<u32>) -> Value {
    // There may be a winner who never lets the game end.
    if length.is_none() && outcome != Outcome::Draw { json!("infinite") } else { json!(length) }
}

fn length_in_words(length: Option<u32>) -> String {
    length.map_or_else(|| "for ever".into(), |moves| counted(moves.into(), "move"))
}

/// What the player to move on a vertex can expect.
fn prospect(&Plan { outcome, length, .. }: &Plan) -> String {
    match outcome {
        Outcome::Draw => "draw".into(),
        _ => format!("{} wins, {}", winner(outcome), length_in_words(length)),
    }
}

fn report_times(report: &mut Report, needs: &Digraph, times: &[Option<u64>]) {
    report.key_if_any("names", needs.names.as_ref());
    report.key("times", times);
    report.say_each((0..).zip(times).map(|(document, time)| match time {
        Some(time) => format!("Document {} is signed at time {time}.", needs.name(document)),
        None => format!("Document {} is never signed.", needs.name(document)),
    }));
}

fn report_max_grundy(report: &mut Report, edge_count: u64) -> Result<()> {
    let (value, graph) = (max_grundy::solve(edge_count)?, max_grundy::witness(edge_count));
    let edges: Option<Vec<_>> = graph.as_ref().map(|graph| {
        (0..graph.vertex_count())
            .flat_map(|from| graph.successors(from).iter().map(move |&to| [from + 1, to + 1]))
            .collect()
    });
    let vertices = graph.as_ref().map(Digraph::vertex_count);
    report.key("grundy", value.0);
    report.key("vertices", vertices);
    report.key("edges", &edges);
    report.say(format!("The largest Grundy value is {value}."));
    if let Some((vertices, edges)) = vertices.zip(edges) {
        report.say(format!("Vertex 1 has it in this graph:\n{vertices} {edge_count}"));
        report.say_each(edges.iter().map(|[from, to]| format!("{from} {to}")));
    }
    Ok(())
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
    fn graph(&self) -> Result<Digraph> {
        self.read(|text| match self.format() {
            Some(format) => EdgeList::read(text, format).map(Digraph::from),
            None => input::read_graph(text, Task::Reading.show()),
        })
    }

    fn tree(&self) -> Result<Digraph> {
        self.read(|text| match self.format() {
            Some(format) => EdgeList::read_tree(text, format).map(Digraph::from),
            None => input::read_tree(text),
        })
    }

    /// Nothing in a list of edges ends a graph, so there both tokens share one.
    fn pair(&self) -> Result<Vec<Digraph>> {
        if self.edges {
            return Ok(vec![self.graph()?]);
        }
        Ok(self.read(|text| input::read_graph_pair(text, Task::Reading.show()))?.into())
    }

    fn documents(&self) -> Result<(Digraph, Vec<Signing>)> {
        if self.edges {
            return Ok((self.graph()?, Vec::new()));
        }
        self.read(|text| input::read_documents(text, Task::Reading.show()))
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

/// The root that `word` names; by default the first vertex, unless that is a guess that decides
/// the winner.
fn find_root(tree: &Digraph, word: Option<&str>) -> Result<Vertex> {
    let (Some(names), None) = (&tree.names, word) else {
        return Ok(word.map_or(Ok(0), |word| tree.find("the root", word))?);
    };
    let first = &names[0];
    if let Some(rival) = hackenbush::rival_root(tree)? {
        let rival = &names[rival as usize];
        bail!("the roots {first:?} and {rival:?} give different winners; name one with --root");
    }
    // The answer is still wanted when nobody reads stderr.
    let _ = writeln!(io::stderr(), "note: every root gives this winner; {first:?} is used");
    Ok(0)
}
