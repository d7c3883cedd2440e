//! Why a position of Chomp is won or lost.

use super::shape::{Family, Shape, bite_in_words, cell, draw, pair};
use crate::Result;
use crate::games::Cell;
use crate::lesson::{Text, cells};

/// A search of so many positions takes no noticeable time, so it may run again for the picture.
const MAX_REPEATED_SEARCH: u64 = 50_000_000;
/// The answers are listed to at most so many bites.
const MAX_ANSWERS: usize = 30;
/// The example of a strategy is drawn up to the first side, and beyond it on a bar of the second.
const MAX_EXAMPLE_SIDE: u64 = 12;
const MODEL_SIDE: u64 = 6;

/// Says how the openings of all whole boards are found.
pub fn explain_all(text: &mut Text) {
    explain_stealing(text);
    explain_search(text);
}

/// Lists every winning bite of a shape.
type Search<'s> = &'s dyn Fn(&Shape) -> Result<Vec<Cell>>;

/// `search` is given if the shape is within its reach.
pub(super) fn explain(text: &mut Text, shape: &Shape, search: Option<Search>) -> Result<()> {
    if shape.sides() == [1, 1] {
        text.say("Only the poisoned cell is left, so the player to move loses.");
        return Ok(());
    }
    if let Some((family, bite)) = shape.strategy() {
        explain_family(text, shape, family, bite);
        return Ok(());
    }
    if shape.is_whole() {
        explain_stealing(text);
    }
    let Some(search) = search else {
        text.say(
            "No strategy is known for this shape, and it has too many positions to search, so I \
             know no winning move. A bar as wide as it is high is won by the bite at (2, 2), so \
             avoid leaving one.",
        );
        return Ok(());
    };
    explain_search(text);
    if shape.has_at_most(MAX_REPEATED_SEARCH) {
        explain_answers(text, shape, search)?;
    }
    Ok(())
}

fn explain_stealing(text: &mut Text) {
    text.say(
        "Every whole bar of more than one cell is won by the player to move, by strategy stealing. \
         Try eating only the top right cell. If that loses, the opponent has a winning answer. But \
         that bite would have eaten the top right cell too, so it could have been played first. \
         This proves that a winning move exists, and does not name it.",
    );
}

fn explain_search(text: &mut Text) {
    text.say(
        "No general rule gives the winning moves, so they are searched for. The positions are \
         taken in order, from the poisoned cell alone, which is lost. A position is won if some \
         bite leaves a lost one, and is lost if every bite leaves a won one.",
    );
}

fn explain_answers(text: &mut Text, shape: &Shape, search: Search) -> Result<()> {
    let winning = search(shape)?;
    let lost = match winning.first() {
        Some(&bite) => {
            draw(text, shape, |cell| winning.contains(&cell).then_some('*'));
            text.say(format!(
                "The player to move wins. X is the poison, and each * is a winning bite. The one \
                 at {} leaves the opponent a lost position:",
                pair(bite)
            ));
            shape.bitten(bite)
        }
        None => {
            text.say("The player to move loses this position:");
            shape.clone()
        }
    };
    draw(text, &lost, |_| None);
    let bites: Vec<Cell> = lost.bites().take(MAX_ANSWERS + 1).collect();
    if bites.len() > MAX_ANSWERS {
        text.say("Every bite in it has an answer that leaves a lost position again.");
        return Ok(());
    }
    text.say("Every bite in it has an answer that leaves a lost position again. As (column, row):");
    let row = |bite| Ok(cells![pair(bite), pair(search(&lost.bitten(bite))?[0])]);
    text.table(cells!["bite", "answer"], bites.into_iter().map(row).collect::<Result<Vec<_>>>()?);
    Ok(())
}

fn explain_family(text: &mut Text, shape: &Shape, family: Family, bite: Option<Cell>) {
    let lost = bite.map_or_else(|| shape.clone(), |bite| shape.bitten(bite));
    let [width, height] = lost.sides();
    let what = match family {
        Family::EqualArms if width == 1 => "only the poisoned cell".into(),
        Family::EqualArms => {
            format!("the poisoned cell with two equal arms, of {} each", width - 1)
        }
        Family::TwoColumns => format!("two columns, of {height} and {} cells", height - 1),
        Family::TwoRows => format!("two rows, of {width} and {} cells", width - 1),
    };
    text.say(match bite {
        Some(bite) => {
            format!("The player to move wins: {}, which leaves {what}.", bite_in_words(bite))
        }
        None => format!("The bar is {what}, and the player to move loses."),
    });
    if lost.sides() == [1, 1] {
        return;
    }
    let [line, longer] =
        if let Family::TwoRows = family { ["row", "longer"] } else { ["column", "higher"] };
    text.say(match family {
        Family::EqualArms => "A bite now shortens just one arm. The winner mirrors it in the \
             diagonal, answering (c, 1) with (1, c) and the other way round. So the arms are equal \
             again, until the loser is left with the poison."
            .into(),
        Family::TwoColumns | Family::TwoRows => format!(
            "The winner keeps the first {line} exactly one cell {longer} than the second. A bite in \
             the second widens the gap, and the winner cuts the first to match. A bite in the first \
             makes them equal, and the winner eats one cell of the second. So the loser always \
             faces this shape, down to the poison alone."
        ),
    });
    draw_answer(text, family, width.max(height));
}

/// Draws the member of `family` whose longer side is `side`, with a bite and its answer.
fn draw_answer(text: &mut Text, family: Family, mut side: u64) {
    if side > MAX_EXAMPLE_SIDE {
        text.say("It works alike on a smaller bar.");
        side = MODEL_SIDE;
    }
    let middle = side / 2;
    let (lost, bite) = match family {
        Family::EqualArms => (Shape::under([[1, side], [side, 1]]), cell(middle, 0)),
        Family::TwoColumns => (Shape::under([[1, side], [2, side - 1]]), cell(1, middle - 1)),
        Family::TwoRows => (Shape::under([[side - 1, 2], [side, 1]]), cell(middle - 1, 1)),
    };
    let answer = lost.bitten(bite).strategy().and_then(|(_, answer)| answer);
    draw(text, &lost, |cell| {
        (cell == bite).then_some('A').or((Some(cell) == answer).then_some('B'))
    });
    text.say("X is the poison. If the loser bites at A, the winner answers at B.");
}
