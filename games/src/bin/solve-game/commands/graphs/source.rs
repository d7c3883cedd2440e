//! Where a command's graph comes from.

use std::io::{self, Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use chomp_games::games::bureaucracy::Signing;
use chomp_games::input::{self, EdgeList, EdgeListFormat, Separator};
use chomp_games::{Error, NamedGraph, Vertex};
use clap::{Args, ValueEnum};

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
    separator: Option<SeparatorName>,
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

#[derive(Clone, Copy, ValueEnum)]
enum SeparatorName {
    Tab,
    Semicolon,
    Comma,
    Space,
}

fn columns(word: &str) -> Result<[usize; 2]> {
    let column = |word: &str| word.trim().parse::<usize>().ok()?.checked_sub(1);
    let pair = word.split_once(',').and_then(|(from, to)| Some([column(from)?, column(to)?]));
    pair.filter(|[from, to]| from != to).context("expected two different columns, such as 2,3")
}

type Text = Box<dyn Read>;

impl Source {
    pub fn graph(&self) -> Result<NamedGraph> {
        if self.edges {
            return self.edge_list(EdgeList::read);
        }
        Ok(self.with_counts(|text| input::read_graph(text, Task::Reading.show()))?.into())
    }

    pub fn tree(&self) -> Result<NamedGraph> {
        if self.edges {
            return self.edge_list(EdgeList::read_tree);
        }
        Ok(self.with_counts(input::read_tree)?.into())
    }

    /// Nothing in a list of edges ends a graph, so there both tokens share one.
    pub fn pair(&self) -> Result<[NamedGraph; 2]> {
        if self.edges {
            let graph = self.graph()?;
            return Ok([graph.clone(), graph]);
        }
        let graphs = self.with_counts(|text| input::read_graph_pair(text, Task::Reading.show()))?;
        Ok(graphs.map(NamedGraph::from))
    }

    pub fn documents(&self) -> Result<(NamedGraph, Vec<Signing>)> {
        if self.edges {
            return Ok((self.graph()?, Vec::new()));
        }
        let (needs, given) =
            self.with_counts(|text| input::read_documents(text, Task::Reading.show()))?;
        Ok((needs.into(), given))
    }

    fn with_counts<T>(&self, reader: impl FnOnce(Text) -> chomp_games::Result<T>) -> Result<T> {
        read(&self.file, reader).map_err(|error| match error.downcast_ref() {
            Some(Error::Input { .. }) => {
                anyhow!("{error:#}\nIf the file is a plain list of edges, add --edges.")
            }
            _ => error,
        })
    }

    fn edge_list(
        &self,
        reader: fn(Text, EdgeListFormat) -> chomp_games::Result<EdgeList>,
    ) -> Result<NamedGraph> {
        let mut format = EdgeListFormat::default();
        format.header = (self.header || self.no_header).then_some(self.header);
        (format.columns, format.no_comments) = (self.columns, self.no_comments);
        format.exact_names = self.exact_names;
        format.separator = self.separator.map(|name| match name {
            SeparatorName::Tab => Separator::Tab,
            SeparatorName::Semicolon => Separator::Semicolon,
            SeparatorName::Comma => Separator::Comma,
            SeparatorName::Space => Separator::Space,
        });
        let EdgeList { graph, names, .. } = read(&self.file, |text| reader(text, format))?;
        Ok(NamedGraph { graph, names: Some(names) })
    }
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
