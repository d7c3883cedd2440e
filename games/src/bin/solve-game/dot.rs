//! Solved graphs as pictures, in Graphviz's DOT language.

use std::fmt::Display;
use std::io::{self, Write};

use chomp_games::custom::Arrow;
use chomp_games::games::hackenbush::Tree;
use chomp_games::games::token::Plan;
use chomp_games::{Digraph, Outcome, Vertex};

const VERTEX_STYLE: &str = r#"node [shape=box, style="rounded,filled", fillcolor=white];"#;
const PLAIN_EDGE_STYLE: &str = "edge [color=gray55];";
const BEST_EDGE: &str = "color=black, penwidth=3";
const DOUBLE_BORDER: &str = ", peripheries=2";

/// The edges of a graph. Of repeated ones, only the first can be a best move.
pub fn arrows(graph: &Digraph, plans: &[Plan]) -> impl Iterator<Item = Arrow> {
    (0..).zip(plans).flat_map(|(from, &Plan { mut best_move, .. })| {
        graph.successors(from).iter().map(move |&to| {
            let is_best = best_move.take_if(|best| *best == to).is_some();
            Arrow { from, to, points: None, is_best }
        })
    })
}

/// Each of the `boxes` has its lines of text, and the result for the player to move.
pub fn write_game(
    out: &mut dyn Write,
    boxes: impl Iterator<Item = (Vec<String>, Outcome)>,
    arrows: impl Iterator<Item = Arrow>,
    start: Vertex,
) -> io::Result<()> {
    writeln!(out, "digraph {{\n  {VERTEX_STYLE}\n  {PLAIN_EDGE_STYLE}")?;
    writeln!(out, r#"  label="Thick edges are best moves. The token starts in the double box.";"#)?;
    for (vertex, (lines, outcome)) in (0..).zip(boxes) {
        let label = lines.iter().map(text).collect::<Vec<_>>().join("\\n");
        // Blue and orange stay apart for colour-blind readers.
        let colour = match outcome {
            Outcome::Win => "#b3d9f2",
            Outcome::Loss => "#fdd0a2",
            Outcome::Draw => "#e5e5e5",
        };
        let border = if vertex == start { DOUBLE_BORDER } else { "" };
        writeln!(out, r#"  {} [label="{label}", fillcolor="{colour}"{border}];"#, vertex + 1)?;
    }
    for Arrow { from, to, points, is_best } in arrows {
        let style = if is_best { BEST_EDGE } else { "" };
        let label = points.map_or(String::new(), |points| format!(r#"label=" {points}" "#));
        writeln!(out, "  {} -> {} [{label}{style}];", from + 1, to + 1)?;
    }
    writeln!(out, "}}")
}

pub fn write_tree(
    out: &mut dyn Write,
    graph: &Digraph,
    root: Vertex,
    tree: &Tree,
) -> io::Result<()> {
    let cut = tree.winning_cut();
    let verdict = match cut {
        Some(_) => "The first player wins by cutting the thick edge",
        None => "The second player wins",
    };
    writeln!(out, "graph {{\n  rankdir=BT;\n  {VERTEX_STYLE}\n  {PLAIN_EDGE_STYLE}")?;
    writeln!(out, r#"  label="{verdict}. The root is the double box.";"#)?;
    for vertex in 0..graph.vertex_count() {
        let label = format!("{}\\nvalue {}", text(graph.name(vertex)), tree.value(vertex));
        let border = if vertex == root { DOUBLE_BORDER } else { "" };
        writeln!(out, r#"  {} [label="{label}"{border}];"#, vertex + 1)?;
    }
    for &link @ (parent, child) in tree.links() {
        let style = if Some(link) == cut { BEST_EDGE } else { "" };
        writeln!(out, "  {} -- {} [{style}];", parent + 1, child + 1)?;
    }
    writeln!(out, "}}")
}

/// In a quoted label, Graphviz still reads escapes such as `\N` and entities such as `&lt;`.
fn text(name: impl Display) -> String {
    name.to_string().replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;")
}
