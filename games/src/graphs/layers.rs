//! Retrograde analysis in words, layer by layer.

use std::fmt::Display;

use chomp_text::counted;

use super::{MAX_SHOWN, NamedGraph};
use crate::lesson::{Text, cells};
use crate::retrograde::{Analysis, Verdict};
use crate::{Outcome, Vertex};

/// Of a large graph, so many layers are shown.
const MAX_ROWS: usize = 10;

/// States the method. `ends` says what the positions with no move are, such as `are lost`.
pub fn state_method(text: &mut Text, ends: &str) {
    text.say(format!(
        "Retrograde analysis works backwards in layers. Layer 0 holds the positions with no move, \
         which {ends} for the player to move. A position is won as soon as one of its moves leads \
         to a lost one, and lost once all of them lead to won ones. Its layer is the number of \
         moves left, if the winner hurries and the loser delays. What no layer reaches is drawn."
    ));
}

/// States the method, and works it on a graph.
pub fn explain(text: &mut Text, named: &NamedGraph, analysis: &Analysis) {
    state_method(text, "are lost");
    if named.graph.vertex_count() <= MAX_SHOWN {
        tabulate_vertices(text, named, analysis);
    } else {
        tabulate_layers(text, named, analysis);
    }
}

/// `won`, `lost` or `drawn`.
pub fn result(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "won",
        Outcome::Loss => "lost",
        Outcome::Draw => "drawn",
    }
}

/// A position as the player to move there sees it.
pub fn in_words(verdict: Verdict) -> String {
    match verdict {
        Verdict::Win(0) => "won, with no move".into(),
        Verdict::Win(moves) => format!("won in {}", counted(moves.into(), "move")),
        Verdict::Loss(0) => "lost, with no move".into(),
        Verdict::Loss(moves) => format!("lost in {}", counted(moves.into(), "move")),
        Verdict::Draw => "drawn".into(),
    }
}

/// What follows from the verdicts of a position's moves. `best` is the best move in words.
pub fn conclusion(verdict: Verdict, best: &str) -> String {
    match verdict {
        Verdict::Win(_) => format!(
            "A move leads to a lost position, so the player to move wins. The quickest way is to {best}."
        ),
        Verdict::Loss(_) => format!(
            "Every move leads to a won position, so the player to move loses. The longest defence is to {best}."
        ),
        Verdict::Draw => format!(
            "No move leads to a lost position, but one leads to a drawn one, so the game is a draw. \
             To hold it, {best}."
        ),
    }
}

/// Tabulates at most `most` of a position's `moves`, and the `best` one in any case.
pub fn tabulate_moves<M: PartialEq>(
    text: &mut Text,
    heading: [&str; 2],
    mut moves: impl Iterator<Item = M>,
    (most, best): (usize, M),
    row: impl Fn(M) -> [String; 2],
) {
    let mut shown: Vec<_> = moves.by_ref().take(most).collect();
    let more = moves.next().map(|_| cells!["..."]);
    shown.extend((!shown.contains(&best)).then_some(best));
    text.table(
        heading.map(String::from).into(),
        shown.into_iter().map(|to| row(to).into()).chain(more),
    );
}

/// A position's layer, name, result and reason. `all` lists where its moves lead.
pub(crate) fn layer_row(
    name: impl Display,
    verdict: Verdict,
    best: Option<impl Display>,
    all: &str,
) -> Vec<String> {
    let because = match (verdict, best) {
        (Verdict::Draw, None) => "it has no move, and is a tie".into(),
        (_, None) => "it has no move".into(),
        (Verdict::Win(_), Some(to)) => format!("it leads to {to}, which is lost"),
        (Verdict::Loss(_), _) => format!("all that it leads to is won: {all}"),
        (Verdict::Draw, Some(to)) => {
            format!("it leads to nothing lost, and to {to}, which is drawn")
        }
    };
    let layer = verdict.length().map_or("-".into(), |layer| layer.to_string());
    cells![layer, name, result(verdict.outcome()), because]
}

fn tabulate_vertices(text: &mut Text, named: &NamedGraph, analysis: &Analysis) {
    let mut vertices: Vec<Vertex> = (0..named.graph.vertex_count()).collect();
    vertices.sort_by_key(|&vertex| analysis.verdict(vertex).length().unwrap_or(u32::MAX));
    let row = |vertex| {
        let best = analysis.next_move(vertex).map(|to| named.name(to));
        let all = named.listed(named.graph.successors(vertex));
        layer_row(named.name(vertex), analysis.verdict(vertex), best, &all)
    };
    text.table(cells!["layer", "vertex", "is", "because"], vertices.into_iter().map(row));
}

fn tabulate_layers(text: &mut Text, named: &NamedGraph, analysis: &Analysis) {
    // The first layers, then all later ones together, then the draws.
    let mut groups = vec![Vec::new(); MAX_ROWS + 2];
    let mut last = 0;
    for vertex in 0..named.graph.vertex_count() {
        let layer = analysis.verdict(vertex).length();
        last = last.max(layer.unwrap_or(0));
        groups[layer.map_or(MAX_ROWS + 1, |layer| MAX_ROWS.min(layer as usize))].push(vertex);
    }
    let row = |(index, group): (usize, &Vec<Vertex>)| {
        let (layer, result) = match index {
            MAX_ROWS if last as usize > MAX_ROWS => {
                (format!("{MAX_ROWS} to {last}"), "lost or won")
            }
            ..=MAX_ROWS => (index.to_string(), result(analysis.verdict(group[0]).outcome())),
            _ => ("-".into(), "drawn"),
        };
        cells![layer, result, group.len(), named.listed(group)]
    };
    let rows = groups.iter().enumerate().filter(|(_, group)| !group.is_empty()).map(row);
    text.table(cells!["layer", "is", "count", "vertices"], rows);
}
