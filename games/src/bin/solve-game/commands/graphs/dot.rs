//! Solved graphs as pictures, in Graphviz's DOT language.

use std::fmt::Display;
use std::io::{self, Write};

use chomp_games::games::hackenbush::Rooted;
use chomp_games::games::token::Plan;
use chomp_games::{NamedGraph, Nimber, Outcome, Vertex};

use super::details::prospect;

const VERTEX_STYLE: &str = r#"node [shape=box, style="rounded,filled", fillcolor=white];"#;
const PLAIN_EDGE_STYLE: &str = "edge [color=gray55];";
const BEST_EDGE: &str = "color=black, penwidth=3";
const DOUBLE_BORDER: &str = ", peripheries=2";

pub fn write_strategy(
    out: &mut dyn Write,
    graph: &NamedGraph,
    plans: &[Plan],
    values: Option<&[Nimber]>,
    start: Vertex,
) -> io::Result<()> {
    writeln!(out, "digraph {{\n  {VERTEX_STYLE}\n  {PLAIN_EDGE_STYLE}")?;
    writeln!(out, r#"  label="Thick edges are best moves. The token starts in the double box.";"#)?;
    for (vertex, plan) in (0..).zip(plans) {
        let value = values.map(|values| format!("\\nvalue {}", values[vertex as usize]));
        let label = format!(
            "{}\\n{}{}",
            text(graph.name(vertex)),
            prospect(plan),
            value.unwrap_or_default()
        );
        // Blue and orange stay apart for colour-blind readers.
        let colour = match plan.outcome {
            Outcome::Win => "#b3d9f2",
            Outcome::Loss => "#fdd0a2",
            Outcome::Draw => "#e5e5e5",
        };
        let border = if vertex == start { DOUBLE_BORDER } else { "" };
        writeln!(out, r#"  {} [label="{label}", fillcolor="{colour}"{border}];"#, vertex + 1)?;
    }
    for (from, plan) in (0..).zip(plans) {
        let mut best_move = plan.best_move;
        for &to in graph.graph.successors(from) {
            let style = best_move.take_if(|best| *best == to).map_or("", |_| BEST_EDGE);
            writeln!(out, "  {} -> {} [{style}];", from + 1, to + 1)?;
        }
    }
    writeln!(out, "}}")
}

pub fn write_tree(
    out: &mut dyn Write,
    names: &NamedGraph,
    root: Vertex,
    tree: &Rooted,
) -> io::Result<()> {
    let cut = tree.solve().winning_move;
    let verdict = match cut {
        Some(_) => "The first player wins by cutting the thick edge",
        None => "The second player wins",
    };
    writeln!(out, "graph {{\n  rankdir=BT;\n  {VERTEX_STYLE}\n  {PLAIN_EDGE_STYLE}")?;
    writeln!(out, r#"  label="{verdict}. The root is the double box.";"#)?;
    for vertex in 0..names.graph.vertex_count() {
        let label = format!("{}\\nvalue {}", text(names.name(vertex)), tree.value(vertex));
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
