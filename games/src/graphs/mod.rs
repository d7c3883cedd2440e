//! Graphs as players see them: with names for their vertices.

pub mod layers;

use crate::error::{ensure, invalid};
use crate::lesson::notation::number;
use crate::lesson::text::listed;
use crate::lesson::{Text, Word, cells};
use crate::{Digraph, Result, Vertex};

/// A graph of so many vertices is shown vertex by vertex.
pub(crate) const MAX_SHOWN: u32 = 30;

/// A graph, with the names of its vertices if it has any. Else they are numbered from 1.
#[derive(Clone, Debug)]
pub struct NamedGraph {
    /// The graph.
    pub graph: Digraph,
    /// A name for each vertex.
    pub names: Option<Vec<String>>,
}

impl From<Digraph> for NamedGraph {
    fn from(graph: Digraph) -> Self {
        Self { graph, names: None }
    }
}

impl NamedGraph {
    /// What players call `vertex`. Panics if it has no name.
    pub fn name(&self, vertex: Vertex) -> Word<'_> {
        match &self.names {
            Some(names) => Word::Text(&names[vertex as usize]),
            None => Word::Number(u64::from(vertex) + 1),
        }
    }

    /// The vertex that `word` names. An error calls the word `what`.
    ///
    /// # Errors
    /// If there is none.
    pub fn find(&self, what: &str, word: &str) -> Result<Vertex> {
        let Some(names) = &self.names else {
            let last = self.graph.vertex_count();
            let number = number(word).ok().filter(|number| (1..=last.into()).contains(number));
            return number.map(|number| number as Vertex - 1).ok_or_else(|| {
                invalid!("{what} must be a vertex from 1 to {last}, not {}", word.escape_debug())
            });
        };
        // The reader has made every space in a name a plain one.
        let wanted = word.trim().replace(char::is_whitespace, " ");
        let vertex = names.iter().position(|name| *name == wanted);
        vertex.map(|vertex| vertex as Vertex).ok_or_else(|| {
            invalid!("{what} must be a vertex of the file, such as {:?}, not {word:?}", names[0])
        })
    }

    pub(crate) fn listed(&self, vertices: &[Vertex]) -> String {
        listed(vertices.iter().map(|&vertex| self.name(vertex)))
    }

    /// Draws a small graph as its lists of moves, with an arrow at the token.
    pub(crate) fn draw(&self, text: &mut Text, token: Vertex) {
        let count = self.graph.vertex_count();
        let shown = if count <= MAX_SHOWN { 0..count } else { token..token + 1 };
        let row = |vertex| {
            let arrow = if vertex == token { "token >" } else { "" };
            cells![arrow, self.name(vertex), self.listed(self.graph.successors(vertex))]
        };
        text.table(cells!["", "vertex", "edges to"], shown.map(row));
    }
}

/// The `N` vertices of a typed move, which `meaning` names, each looked up in its graph.
pub(crate) fn read_vertices<const N: usize>(
    typed: &str,
    graphs: [&NamedGraph; N],
    meaning: &str,
) -> Result<[Vertex; N]> {
    let (mut words, mut is_quoted) = (vec![String::new()], false);
    let mut letters = typed.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '"' if !is_quoted || letters.next_if_eq(&'"').is_none() => is_quoted = !is_quoted,
            _ if !is_quoted && (letter.is_whitespace() || letter == ',') => {
                words.push(String::new())
            }
            _ => words.last_mut().expect("there is a word").push(letter),
        }
    }
    words.retain(|word| !word.is_empty());
    if N == 1 && words.len() > 1 {
        // A lone name needs no quotes.
        words = vec![typed.into()];
    }
    ensure!(words.len() == N, "a move is typed as {meaning}");
    let mut vertices = [0; N];
    for ((vertex, graph), word) in vertices.iter_mut().zip(graphs).zip(&words) {
        *vertex = graph.find("a name in a move", word)?;
    }
    Ok(vertices)
}
