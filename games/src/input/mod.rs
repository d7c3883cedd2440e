//! Reads graphs and lists of numbers from text.
//!
//! A graph is a line `n m`, then `m` lines `u v` with vertices from 1 to `n`; they become 0 to
//! `n - 1` in the [`Digraph`](crate::Digraph). It has at most 10^6 vertices and 10^7 edges. Numbers
//! may be separated by spaces, tabs, commas or semicolons, and may be quoted. Comments after `#` or
//! `%`, no-break spaces, blank lines, any line ending, a byte-order mark and UTF-16 are all
//! accepted. The readers do their own buffering, and allocate for what they have read, never for
//! what a header promises. Their `progress` counts the edges of each graph in turn.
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
//! Every reader fails with [`Error::Input`] on a malformed or oversized text, with
//! [`Error::TooLarge`] on a graph that needs more memory than its [`Source`] allows, and with
//! [`Error::Io`] if its source fails.

mod cells;
mod counted;
mod edge_list;
mod layout;

use std::io::Read;

pub use cells::Separator;
use chomp_text::{Lines, TextError};
pub use counted::{read_documents, read_graph, read_graph_pair, read_list, read_tree};
pub use edge_list::EdgeList;
pub use layout::EdgeListFormat;

use crate::error::ensure;
use crate::{Error, Result, Vertex, memory};

const MAX_VERTICES: u32 = 1_000_000;
const MAX_EDGES: u32 = 10_000_000;
/// Room for the longest list of the longest numbers.
const MAX_LINE_BYTES: usize = 1 << 25;

/// A text, and the most memory that its graphs may take. Any [`Read`] turns into one that allows
/// [`memory::total`].
pub struct Source<'s> {
    lines: Lines<'s>,
    lines_read: u64,
    memory: u64,
}

impl<'s, R: Read + 's> From<R> for Source<'s> {
    fn from(text: R) -> Self {
        Self::with_memory(text, memory::total())
    }
}

impl<'s> Source<'s> {
    /// A text that is refused if its graphs need more than `bytes`. A system that overcommits
    /// memory would grant them too much, and then kill the program.
    pub fn with_memory(text: impl Read + 's, bytes: u64) -> Self {
        Self { lines: Lines::new(text, MAX_LINE_BYTES), lines_read: 0, memory: bytes }
    }

    /// The next line, after its number.
    fn next_line(&mut self) -> Result<Option<(u64, &[u8])>> {
        self.lines_read += 1;
        match self.lines.next_line() {
            Ok(text) => Ok(text.map(|text| (self.lines_read, text))),
            Err(TextError::Io(error)) => Err(error.into()),
            Err(error) => Err(fault(self.lines_read, error)),
        }
    }
}

fn fault(line: u64, cause: impl ToString) -> Error {
    Error::Input { line, cause: cause.to_string() }
}

fn starts_comment(character: char) -> bool {
    matches!(character, '#' | '%')
}

/// Disjoint sets of vertices, to find the very line at which a tree's file goes wrong.
#[derive(Default)]
struct Forest {
    parents: Vec<Vertex>,
}

impl Forest {
    /// Connects the ends of an edge, which must not be connected already.
    fn join(&mut self, (one, other): (Vertex, Vertex)) -> Result<()> {
        self.parents.extend(self.parents.len() as Vertex..=one.max(other));
        let (one, other) = (self.root(one), self.root(other));
        ensure!(one != other, "this edge closes a cycle, so the graph is no tree");
        self.parents[one.max(other) as usize] = one.min(other);
        Ok(())
    }

    /// The lowest vertex that a path joins to `vertex`.
    fn root(&mut self, mut vertex: Vertex) -> Vertex {
        while self.parents[vertex as usize] != vertex {
            let grandparent = self.parents[self.parents[vertex as usize] as usize];
            self.parents[vertex as usize] = grandparent;
            vertex = grandparent;
        }
        vertex
    }
}
