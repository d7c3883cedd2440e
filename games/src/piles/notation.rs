//! Piles, and the moves on them, as players see and type them.

use crate::Result;
use crate::error::{bail, ensure, invalid};
use crate::heaps::PileMove;
use crate::lesson::notation::{check_index, index, numbers, words};
use crate::lesson::text::series;
use crate::lesson::{Text, Word, cells};

/// More piles are not drawn, nor more stones of a pile.
pub const MAX_DRAWN: usize = 20;

/// Draws the piles, each with a note on its moves. Of many, only the first nonempty ones appear.
pub fn draw(text: &mut Text, piles: &[u64], leaves: impl Fn(usize) -> String) {
    let mut shown = (0..piles.len()).filter(|&index| piles.len() <= MAX_DRAWN || piles[index] > 0);
    let row = |index: usize| {
        let stones = if piles[index] <= MAX_DRAWN as u64 { piles[index] as usize } else { 0 };
        cells![index + 1, piles[index], "o".repeat(stones), leaves(index)]
    };
    let mut rows: Vec<_> = shown.by_ref().take(MAX_DRAWN).map(row).collect();
    rows.extend(
        shown.next().map(|_| cells!["", "", "", format!("... ({} piles in all)", piles.len())]),
    );
    text.table(cells!["pile", "size", "", "a move leaves"], rows);
}

/// The sizes from `least` up to `size`, which is not among them.
pub fn smaller(least: u64, size: u64) -> String {
    match size - least {
        0 => "no move".into(),
        1 => least.to_string(),
        _ => format!("{least} to {}", size - 1),
    }
}

/// What a move leaves of a pile: `0`, `4` or `1+3`.
pub fn left(parts: &[u64]) -> String {
    match parts {
        [] => "0".into(),
        _ => parts.iter().map(u64::to_string).collect::<Vec<_>>().join("+"),
    }
}

/// Reads a pile's number and what is left of it.
pub fn read(typed: &str) -> Result<PileMove> {
    match numbers(typed)?[..] {
        [] => bail!("a move starts with a pile's number"),
        [_] => bail!("a move is typed as a pile's number and then what is left of it"),
        [place, ref parts @ ..] => Ok(PileMove::new(index(place) as usize, parts.to_vec())),
    }
}

pub fn spell(PileMove { pile, parts }: &PileMove) -> Vec<Word<'static>> {
    words([&[*pile as u64 + 1][..], if parts.is_empty() { &[0][..] } else { parts }].concat())
}

pub fn describe(piles: &[u64], PileMove { pile, parts }: &PileMove) -> String {
    let (place, listed) = (pile + 1, series(parts, "and"));
    match (parts.len(), piles[*pile] - parts.iter().sum::<u64>()) {
        (0, _) => format!("take all of pile {place}"),
        (1, taken) => format!("take {taken} from pile {place}, leaving {listed}"),
        (_, 0) => format!("split pile {place} into {listed}"),
        (_, taken) => format!("take {taken} from pile {place} and split the rest into {listed}"),
    }
}

/// How many stones a move takes. It must change a pile, and add nothing.
pub fn taken(piles: &[u64], PileMove { pile, parts }: &PileMove) -> Result<u64> {
    check_index("a pile's number", *pile as u64, piles.len() as u64)?;
    let (place, size) = (pile + 1, piles[*pile]);
    ensure!(size > 0, "pile {place} is empty");
    ensure!(!parts.contains(&0) && parts.is_sorted(), "the parts must be nonempty and ascend");
    ensure!(
        *parts != [size],
        "that leaves all of pile {place}; type what is left, not what you take"
    );
    take(place, size, parts.iter().fold(0, |total, &part| part.saturating_add(total)))
}

/// How many stones a move takes from each pile, if it leaves `after`.
pub fn takes(piles: &[u64], after: &[u64]) -> Result<Vec<u64>> {
    ensure!(piles != after, "that takes nothing; type what is left, not what you take");
    (1..)
        .zip(piles.iter().zip(after))
        .map(|(place, (&size, &left))| take(place, size, left))
        .collect()
}

fn take(place: usize, size: u64, left: u64) -> Result<u64> {
    let taken = size.checked_sub(left);
    taken.ok_or_else(|| invalid!("pile {place} has only {size}, so you cannot leave {left}"))
}

/// Describes a move that is given by all the piles after it.
pub fn describe_takes(before: &[u64], after: &[u64]) -> String {
    let changes = before.iter().zip(after).zip(1..).filter(|((before, after), _)| before != after);
    let takes = changes.map(|((before, after), place)| {
        format!("{} from pile {place} (leaving {after})", before - after)
    });
    format!("take {}", series(takes, "and"))
}

/// The piles after one stone is taken from the largest.
pub fn one_stone_less<P: AsMut<[u64]>>(mut piles: P) -> P {
    *piles.as_mut().iter_mut().max().expect("there is a pile") -= 1;
    piles
}
