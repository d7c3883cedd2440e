//! Where a command's graph comes from.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use chomp_games::games::bureaucracy::Signing;
use chomp_games::input::{self, EdgeList, EdgeListFormat, Separator};
use chomp_games::{Error, NamedGraph, Vertex};
use clap::Args;

use crate::allocator::machine_memory;
use crate::arguments::read;
use crate::progress::Task;

#[derive(Args)]
pub struct Source {
    /// A line `n m`, then m lines `from to`, with up to 10^6 vertices and 10^7 edges; `-` for
    /// standard input
    pub file: PathBuf,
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
    pub fn graph(&self) -> Result<NamedGraph> {
        self.read(|text| match self.format() {
            Some(format) => EdgeList::read(text, format).map(named),
            None => input::read_graph(text, Task::Reading.show()).map(NamedGraph::from),
        })
    }

    pub fn tree(&self) -> Result<NamedGraph> {
        self.read(|text| match self.format() {
            Some(format) => EdgeList::read_tree(text, format).map(named),
            None => input::read_tree(text).map(NamedGraph::from),
        })
    }

    /// Nothing in a list of edges ends a graph, so there both tokens share one.
    pub fn pair(&self) -> Result<[NamedGraph; 2]> {
        if self.edges {
            return self.graph().map(|graph| [graph.clone(), graph]);
        }
        Ok(self.read(|text| input::read_graph_pair(text, Task::Reading.show()))?.map(Into::into))
    }

    pub fn documents(&self) -> Result<(NamedGraph, Vec<Signing>)> {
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
pub fn root(tree: &NamedGraph, word: Option<&str>) -> Result<Vertex> {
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
