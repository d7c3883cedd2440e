//! What the graph commands print after the verdict.

use std::io::{self, Write};

use chomp_games::games::token::{Plan, Token};
use chomp_games::lesson::Word;
use chomp_games::{Digraph, NamedGraph, Nimber, Outcome, Vertex};
use chomp_text::counted;
use serde::{Serialize, Serializer};

use crate::report::{Details, winner};

/// A result, and the number of moves unless play never ends. JSON has only the length.
#[derive(Clone, Copy)]
pub struct Length(pub Outcome, pub Option<u32>);

impl Length {
    fn words(self) -> String {
        self.1.map_or("for ever".into(), |moves| counted(moves.into(), "move"))
    }
}

impl Serialize for Length {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            // There is a winner, who never lets the game end.
            Self(Outcome::Win | Outcome::Loss, None) => serializer.serialize_str("infinite"),
            Self(_, moves) => moves.serialize(serializer),
        }
    }
}

#[derive(Serialize)]
pub struct Duration {
    pub length: Length,
}

impl Details for Duration {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "The game lasts {}.", self.length.words())
    }
}

/// What the player to move on a vertex can expect.
pub fn prospect(&Plan { outcome, length, .. }: &Plan) -> String {
    match outcome {
        Outcome::Draw => "draw".into(),
        _ => format!("{} wins, {}", winner(outcome), Length(outcome, length).words()),
    }
}

/// The key `names`, if the graph has any.
fn names<S: Serializer>(graph: &&NamedGraph, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(graph.names.iter().map(|names| ("names", names)))
}

#[derive(Serialize)]
pub struct EveryVertex<'s> {
    #[serde(flatten)]
    from_start: Duration,
    #[serde(flatten, serialize_with = "names")]
    graph: &'s NamedGraph,
    winners: Vec<&'static str>,
    lengths: Vec<Length>,
    best_moves: Vec<Option<Word<'s>>>,
    grundy_values: Option<Vec<u64>>,
    #[serde(skip)]
    plans: &'s [Plan],
}

impl<'s> EveryVertex<'s> {
    pub fn new(graph: &'s NamedGraph, token: &'s Token, start: Vertex) -> Self {
        let (plans, length) = (token.plans(), |plan: &Plan| Length(plan.outcome, plan.length));
        Self {
            from_start: Duration { length: length(&plans[start as usize]) },
            graph,
            winners: plans.iter().map(|plan| winner(plan.outcome)).collect(),
            lengths: plans.iter().map(length).collect(),
            best_moves: plans.iter().map(|plan| Some(graph.name(plan.best_move?))).collect(),
            grundy_values: token
                .values()
                .map(|values| values.iter().map(|value| value.0).collect()),
            plans,
        }
    }
}

impl Details for EveryVertex<'_> {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.from_start.write_text(out)?;
        writeln!(out, "\nFrom each vertex:")?;
        for (vertex, (plan, best_move)) in self.plans.iter().zip(&self.best_moves).enumerate() {
            write!(out, "{}: {}", self.graph.name(vertex as Vertex), prospect(plan))?;
            if let Some(values) = &self.grundy_values {
                write!(out, "; value {}", values[vertex])?;
            }
            if let Some(to) = best_move {
                write!(out, "; go to {to}")?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

#[derive(Serialize)]
pub struct Times<'g> {
    #[serde(flatten, serialize_with = "names")]
    pub needs: &'g NamedGraph,
    pub times: Vec<Option<u64>>,
}

impl Details for Times<'_> {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let documents = (0..).map(|document| self.needs.name(document));
        self.times.iter().zip(documents).try_for_each(|(time, document)| match time {
            Some(time) => writeln!(out, "Document {document} is signed at time {time}."),
            None => writeln!(out, "Document {document} is never signed."),
        })
    }
}

#[derive(Serialize)]
pub struct Witness {
    #[serde(skip)]
    value: Nimber,
    vertices: Option<u32>,
    edges: Option<Vec<[u32; 2]>>,
}

impl Witness {
    pub fn new(value: Nimber, graph: Option<Digraph>) -> Self {
        let edges = graph.as_ref().map(|graph| {
            (0..graph.vertex_count())
                .flat_map(|from| graph.successors(from).iter().map(move |&to| [from + 1, to + 1]))
                .collect()
        });
        Self { value, vertices: graph.as_ref().map(Digraph::vertex_count), edges }
    }
}

impl Details for Witness {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "The largest Grundy value is {}.", self.value)?;
        let (Some(vertices), Some(edges)) = (self.vertices, &self.edges) else { return Ok(()) };
        writeln!(out, "Vertex 1 has it in this graph:\n{vertices} {}", edges.len())?;
        edges.iter().try_for_each(|[from, to]| writeln!(out, "{from} {to}"))
    }
}
