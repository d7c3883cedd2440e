//! Graphs as players see them: with names for their vertices, and with retrograde analysis in
//! words, layer by layer.

use std::fmt::Display;

use chomp_text::counted;

use crate::error::{ensure, invalid};
use crate::lesson::notation::number;
use crate::lesson::text::listed;
use crate::lesson::{Text, Word, cells};
use crate::retrograde::{Analysis, Verdict};
use crate::{Digraph, Outcome, Result, Vertex};

/// A graph of so many vertices is shown vertex by vertex.
pub const MAX_SHOWN: u32 = 30;
/// Of a large graph so many layers are shown, and of a position so many moves.
pub const MAX_ROWS: usize = 10;

impl Digraph {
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
            let last = self.vertex_count();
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
        let count = self.vertex_count();
        let shown = if count <= MAX_SHOWN { 0..count } else { token..token + 1 };
        let row = |vertex| {
            let arrow = if vertex == token { "token >" } else { "" };
            cells![arrow, self.name(vertex), self.listed(self.successors(vertex))]
        };
        text.table(cells!["", "vertex", "edges to"], shown.map(row));
    }
}

/// The `N` vertices of a typed move, which `meaning` names, each looked up in its graph.
pub fn read_vertices<const N: usize>(
    typed: &str,
    graphs: [&Digraph; N],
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
pub fn explain_layers(text: &mut Text, graph: &Digraph, analysis: &Analysis) {
    state_method(text, "are lost");
    if graph.vertex_count() <= MAX_SHOWN {
        tabulate_vertices(text, graph, analysis);
    } else {
        tabulate_layers(text, graph, analysis);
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
pub fn layer_row(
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

fn tabulate_vertices(text: &mut Text, graph: &Digraph, analysis: &Analysis) {
    let mut vertices: Vec<Vertex> = (0..graph.vertex_count()).collect();
    vertices.sort_by_key(|&vertex| analysis.verdict(vertex).length().unwrap_or(u32::MAX));
    let row = |vertex| {
        let best = analysis.next_move(vertex).map(|to| graph.name(to));
        let all = graph.listed(graph.successors(vertex));
        layer_row(graph.name(vertex), analysis.verdict(vertex), best, &all)
    };
    text.table(cells!["layer", "vertex", "is", "because"], vertices.into_iter().map(row));
}

fn tabulate_layers(text: &mut Text, graph: &Digraph, analysis: &Analysis) {
    // The first layers, then all later ones together, then the draws.
    let mut groups = vec![Vec::new(); MAX_ROWS + 2];
    let mut last = 0;
    for vertex in 0..graph.vertex_count() {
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
        cells![layer, result, group.len(), graph.listed(group)]
    };
    let rows = groups.iter().enumerate().filter(|(_, group)| !group.is_empty()).map(row);
    text.table(cells!["layer", "is", "count", "vertices"], rows);
}
