//! Reads graphs and lists of numbers from text.
//!
//! A graph is a line `n m`, then `m` lines `u v` with vertices from 1 to `n`; they become 0 to
//! `n - 1` in the [`Digraph`]. It has at most 10^6 vertices and 10^7 edges. Numbers may be
//! separated by spaces, tabs, commas or semicolons, and may be quoted. Comments after `#` or `%`,
//! no-break spaces, blank lines, any line ending, a byte-order mark and UTF-16 are all accepted.
//! The readers do their own buffering, and allocate for what they have read, never for what a
//! header promises. Their `progress` counts the edges of each graph in turn.
//!
//! [`EdgeList`] reads the other common form: no counts, and any names for the vertices.
//!
//! ```
//! use chomp_games::input::read_graph;
//!
//! let graph = read_graph("3 2\r\n1,2\r\n\r\n2,3\r\n".as_bytes(), |_| {})?;
//! assert_eq!(graph.successors(0), [1]);
//!
//! let error = read_graph("3 1\n0 2\n".as_bytes(), |_| {}).unwrap_err();
//! assert!(error.to_string().starts_with("line 2: a vertex must be from 1 to 3, not 0"));
//! # Ok::<(), chomp_games::Error>(())
//! ```
//!
//! Every reader fails with [`Error::Input`](crate::Error::Input) on a malformed or oversized
//! text, with [`Error::TooLarge`](crate::Error::TooLarge) on a graph that needs more memory than
//! the machine has, and with [`Error::Io`](crate::Error::Io) if its source fails.

mod cells;
mod columns;
mod edge_list;
mod forest;
mod graph_file;
mod header;
mod names;
mod root;
mod rows;
mod scanner;
mod text;

pub use cells::Separator;
pub use edge_list::{EdgeList, EdgeListFormat};
pub use root::rival_root;

use std::io::Read;
use std::ops::RangeInclusive;

use crate::error::range_fault;
use crate::games::bureaucracy::Signing;
use crate::games::graph_sum;
use crate::{Digraph, Progress, Result, memory};
use forest::Forest;
use graph_file::GraphFile;
use scanner::{Scanner, Separators};

const MAX_VERTICES: u32 = 1_000_000;
const MAX_EDGES: u32 = 10_000_000;
const MAX_LIST: usize = 1_000_000;

/// Reads one graph.
pub fn read_graph(source: impl Read, progress: impl FnMut(Progress)) -> Result<Digraph> {
    GraphFile::read(source, |file| {
        let header = file.header()?;
        let edges = file.edges(&header, |_, _| None, progress)?;
        file.end(&header.edges)?;
        Digraph::new(header.vertices, &edges)
    })
}

/// Reads one graph whose edges, taken without their directions, must form a tree.
pub fn read_tree(source: impl Read) -> Result<Digraph> {
    GraphFile::read(source, |file| {
        let header = file.header()?;
        let (vertices, edges) = (header.vertices, header.edges.count);
        if edges != vertices - 1 {
            let wanted = vertices - 1;
            return Err(file.error(format!(
                "the edge count of a tree with {vertices} vertices is {wanted}, not {edges}"
            )));
        }
        let mut forest = Forest::default();
        let edges = file.edges(&header, |from, to| forest.objection(from, to), |_| {})?;
        file.end(&header.edges)?;
        Digraph::new(vertices, &edges)
    })
}

/// Reads two graphs, one after the other, within the limits of [`graph_sum::solve`].
pub fn read_graph_pair(
    source: impl Read,
    mut progress: impl FnMut(Progress),
) -> Result<[Digraph; 2]> {
    GraphFile::read(source, |file| {
        let first = file.header()?;
        let first_edges = file.edges(&first, |_, _| None, &mut progress)?;
        let second = file.header().map_err(|error| first.edges.suspect(error))?;
        graph_sum::check_size(
            [&first, &second].map(|header| (header.vertices, header.edges.count)),
        )
        .map_err(|error| file.error(error.to_string()))?;
        let second_edges = file
            .edges(&second, |_, _| None, progress)
            .map_err(|error| first.edges.suspect(error))?;
        file.end(&second.edges).map_err(|error| first.edges.suspect(error))?;
        Ok([
            Digraph::new(first.vertices, &first_edges)?,
            Digraph::new(second.vertices, &second_edges)?,
        ])
    })
}

/// Reads a graph of documents, then a line `q` and `q` lines `time document` in order of time.
/// `q` is at most 10^6.
pub fn read_documents(
    source: impl Read,
    progress: impl FnMut(Progress),
) -> Result<(Digraph, Vec<Signing>)> {
    GraphFile::read(source, |file| {
        let header = file.header()?;
        let edges = file.edges(&header, |_, _| None, progress)?;
        let promise = file.signing_count().map_err(|error| header.edges.suspect(error))?;
        let signings = file.signings(&promise, header.vertices)?;
        file.end(&promise)?;
        Ok((Digraph::new(header.vertices, &edges)?, signings))
    })
}

/// Reads from 1 to 10^6 numbers within `range`, separated by white space. Commas are refused,
/// since `1,500` could be one number or two.
pub fn read_list(source: impl Read, range: RangeInclusive<i64>) -> Result<Vec<i64>> {
    let mut scanner = Scanner::new(source, Separators::Blanks);
    let mut list = Vec::new();
    while let Some(number) = scanner.number()? {
        if let Some(cause) = range_fault("a number", number, &range) {
            return Err(scanner.error(cause));
        }
        if list.len() == MAX_LIST {
            return Err(scanner.error(format!("a list holds at most {MAX_LIST} numbers")));
        }
        list.push(number);
    }
    if list.is_empty() {
        return Err(scanner.error("the list is empty".into()));
    }
    Ok(list)
}

/// A system that overcommits memory would grant a graph too much, and then kill the program.
fn check_memory(bytes: u64) -> Result<()> {
    memory::check("the graph", bytes, memory::total())
}
