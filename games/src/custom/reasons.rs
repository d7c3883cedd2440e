//! Why a position of a listed game is won, lost or drawn.

use super::map::Map;
use super::position::{Move, Position};
use super::search::{Values, depth_first};
use crate::graphs::MAX_SHOWN;
use crate::graphs::layers::{RETROGRADE, conclusion, in_words, result, tabulate_moves};
use crate::lesson::text::listed;
use crate::lesson::values::{MEX_RULE, Sum, mex_row, mex_table};
use crate::lesson::{Playable, Text, cells};
use crate::retrograde::Verdict;
use crate::{Convention, Nimber, Outcome, Vertex};

/// Of a position's moves, and of a large game's positions, so many are shown.
const MAX_ROWS: usize = 10;

const MISERE_LAYERS: &str = "Retrograde analysis works backwards in layers. Layer 0 holds the \
    positions with no move, which in misère play are won for the player to move. A position is won \
    as soon as one of its moves leads to a lost one, and lost once all of them lead to won ones. Its \
    layer is the number of moves left, if the winner hurries and the loser delays. What no layer \
    reaches is drawn.";

pub(super) fn explain(position: &Position, text: &mut Text) {
    match &position.game.values {
        Some(values) => by_values(position, values, text),
        None => by_layers(position, text),
    }
}

fn by_values(position: &Position, values: &Values, text: &mut Text) {
    let moves = &position.game.listing.moves;
    if position.moves().next().is_none() {
        return text.say("No move is left, so the player to move loses.");
    }
    let value = |terms: &[Vertex]| values.of(terms).expect("no cycle can be reached");
    let splits = " A move that splits the game leads to the xor of the values of the pieces.";
    text.say(format!("{MEX_RULE}{}", if moves.has_splits { splits } else { "" }));
    let (mut shown, mut is_met) = (Vec::new(), vec![false; moves.position_count()]);
    for &term in &position.terms {
        depth_first(moves, term, &mut is_met, |reached| shown.push(reached));
    }
    if shown.len() > MAX_SHOWN as usize {
        text.say(format!(
            "There are {} positions to work through. Here are the first few, and then the ones in play.",
            shown.len()
        ));
        shown.truncate(MAX_ROWS);
        for &term in position.terms.iter().take(MAX_ROWS) {
            shown.extend((!shown.contains(&term)).then_some(term));
        }
    }
    let row = |&from: &Vertex| {
        let options: Vec<(String, Nimber)> =
            moves.of(from).map(|left| (position.name(left), value(left))).collect();
        mex_row(position.name(&[from]), &options)
    };
    mex_table(text, "position", shown.iter().map(row));
    let label = |place: usize| format!("position {}", position.name(&[position.terms[place]]));
    let values = position.terms.iter().map(|&term| value(&[term])).collect();
    let sum = Sum { noun: "position", values, label: &label };
    // The argument is for a move that lowers a value. The quickest win may raise one instead.
    let lowers = |&Move { place, left }: &Move| {
        let now = sum.values[place];
        value(left) == now + sum.total() && value(left) < now
    };
    let best = position.best_move().filter(|_| sum.total() != Nimber::ZERO);
    let lowering = best.filter(lowers).or_else(|| position.moves().find(lowers));
    sum.explain(text, lowering.map(|chosen| (chosen.place, position.describe(&chosen))));
    if let Some(best) = best.filter(|best| !lowers(best)) {
        text.say(format!(
            "Raising a value can make the xor 0 too, and that is the move that the program \
             chooses here. The value of {} goes from {} to {}: {}.",
            label(best.place),
            sum.values[best.place],
            value(best.left),
            position.describe(&best)
        ));
    }
}

fn by_layers(position: &Position, text: &mut Text) {
    let is_misere = position.game.convention == Convention::Misere;
    if position.terms.len() > 1 || position.game.listing.moves.has_splits {
        let reason = if is_misere { "misère play" } else { "a game with cycles" };
        text.say(format!("In {reason} values do not add, so each sum is solved as one position."));
    }
    text.say(if is_misere { MISERE_LAYERS } else { RETROGRADE });
    let verdict = |at: &Position| at.verdict().expect("without values, all sums were searched");
    let Some(best) = position.best_move() else {
        let fate = if is_misere { "wins" } else { "loses" };
        return text.say(format!("Here no move is left, so the player to move {fate}."));
    };
    if let Ok(map) = Map::new(position, MAX_SHOWN as usize) {
        tabulate_layers(&map, text);
    }
    text.say(format!("The moves from {position} leave the opponent with this:"));
    tabulate_moves(text, ["position", "is"], position.moves(), (MAX_ROWS, best), |chosen| {
        let next = position.after(chosen);
        let words = match verdict(&next) {
            Verdict::Win(0) => "won, with no move".into(),
            other => in_words(other),
        };
        [next.to_string(), words]
    });
    let line = std::iter::successors(Some(position.clone()), |at| {
        Some(at.after(at.best_move()?).without_ends())
    });
    text.say(conclusion(verdict(position), &position.describe(&best)));
    text.say(format!("Best play goes: {}", listed(line)));
}

fn tabulate_layers(Map { graph, plans, .. }: &Map, text: &mut Text) {
    let mut vertices: Vec<Vertex> = (0..graph.graph.vertex_count()).collect();
    vertices.sort_by_key(|&vertex| plans[vertex as usize].length.unwrap_or(u32::MAX));
    let row = |vertex: Vertex| {
        let plan = plans[vertex as usize];
        let because = match (plan.outcome, plan.best_move.map(|to| graph.name(to))) {
            (_, None) => "it has no move".into(),
            (Outcome::Win, Some(to)) => format!("it leads to {to}, which is lost"),
            (Outcome::Loss, _) => {
                let all = graph.listed(graph.graph.successors(vertex));
                format!("all that it leads to is won: {all}")
            }
            (Outcome::Draw, Some(to)) => {
                format!("it leads to nothing lost, and to {to}, which is drawn")
            }
        };
        let layer = plan.length.map_or("-".into(), |layer| layer.to_string());
        cells![layer, graph.name(vertex), result(plan.outcome), because]
    };
    text.table(cells!["layer", "position", "is", "because"], vertices.into_iter().map(row));
}
