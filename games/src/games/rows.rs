//! What [`bench`](mod@super::bench) and [`chords`](super::chords) share: piles whose stones are
//! numbered places, which keep their numbers all game.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;
use std::sync::LazyLock;

use super::octal::Computed;
use crate::error::ensure;
use crate::heaps::{HeapGame, PileMove};
use crate::lesson::notation::{check_index, index, numbers, words};
use crate::lesson::text::listed;
use crate::lesson::{Ending, Playable, Text, Word, cells};
use crate::piles::Piles;
use crate::piles::notation::MAX_DRAWN;
use crate::{Convention, Result, Solution};

/// The first and the last place that a move names. They are equal if it names one.
pub type Ends = [u64; 2];

/// An octal game that is played on rows of places.
pub struct RowGame {
    /// The values of the piles, as the octal game has them.
    pub values: LazyLock<HeapGame>,
    /// How many places a move names: 1 or 2.
    pub(super) places: usize,
    /// What a row, a place and a pile are called.
    pub(super) nouns: [&'static str; 3],
    /// Completes the sentence "A move ...".
    pub(super) rule: &'static str,
    /// What a pile is.
    pub(super) preface: &'static str,
    /// How to read the picture.
    pub(super) legend: &'static str,
    /// What a move is typed as, with one row and with several.
    pub(super) syntax: [&'static str; 2],
    /// What the places that are still in play are called.
    pub(super) free: &'static str,
    /// Which places, counted within a pile of `size`, make the move that leaves `parts`.
    pub(super) locate: fn(size: u64, parts: &[u64]) -> Ends,
    /// Refuses a move that an `earlier` one in its row forbids, and says how the two clash.
    pub(super) check: fn(ends: Ends, earlier: Ends) -> Result<()>,
    /// The stretches of places that form each of the two piles that a move leaves.
    pub(super) split: fn(Ends) -> [Vec<Range<u64>>; 2],
    /// A move in words.
    pub(super) describe: fn(Ends) -> String,
    /// Draws rows of these `lengths`, if they are small. True if that shows all there is to see.
    pub(super) draw: fn(&mut Text, lengths: &[u64], made: &[RowMove]) -> bool,
}

/// A seat or a chord.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowMove {
    /// Which row.
    pub row: usize,
    /// Which places in it.
    pub ends: Ends,
}

/// A position of a [`RowGame`].
#[derive(Clone)]
pub struct Rows {
    game: &'static RowGame,
    lengths: Rc<[u64]>,
    made: Vec<RowMove>,
    piles: Piles,
    /// The row and the places of each pile, from the first move on. A mere answer about a million
    /// rows needs none of them.
    places: Vec<(usize, Places)>,
}

impl Rows {
    /// Rows of these lengths, with no move made.
    pub fn new(game: &'static RowGame, convention: Convention, lengths: Vec<u64>) -> Self {
        let sizes = Rc::new(Computed::new(game.values.clone(), game.rule));
        let mut piles = Piles::new(sizes, convention, lengths);
        (piles.noun, piles.preface) = (game.nouns[2], Some(game.preface));
        let lengths = piles.sizes[..].into();
        Self { game, lengths, made: Vec::new(), places: Vec::new(), piles }
    }

    /// The game on the sizes alone.
    pub fn piles(&self) -> &Piles {
        &self.piles
    }

    fn has_several(&self) -> bool {
        self.lengths.len() > 1
    }

    /// The row and the places of the pile at `index`.
    fn pile(&self, index: usize) -> (usize, Places) {
        match self.made[..] {
            [] => (index, Places::first(self.lengths[index])),
            _ => self.places[index].clone(),
        }
    }

    fn all_piles(&self) -> impl Iterator<Item = (usize, Places)> {
        (0..self.piles.sizes.len()).map(|index| self.pile(index))
    }

    fn locate(&self, chosen: &PileMove) -> RowMove {
        let (row, places) = self.pile(chosen.pile);
        let ends = (self.game.locate)(places.count(), &chosen.parts);
        RowMove { row, ends: ends.map(|index| places.nth(index)) }
    }

    /// Names a row, if there are several.
    fn of_row(&self, row: usize) -> String {
        let [noun, ..] = self.game.nouns;
        if self.has_several() { format!(" of {noun} {}", row + 1) } else { String::new() }
    }
}

impl Playable for Rows {
    type Move = RowMove;

    fn rules(&self) -> String {
        format!("{} {}", self.piles.rules(), self.game.legend)
    }

    fn play(&mut self, &chosen @ RowMove { row, ends }: &RowMove) -> Result<()> {
        let [row_noun, place, _] = self.game.nouns;
        check_index(&format!("a {row_noun}"), row as u64, self.lengths.len() as u64)?;
        ensure!(self.lengths[row] > 0, "{row_noun} {} has no {place}s", row + 1);
        ends.iter()
            .try_for_each(|&end| check_index(&format!("a {place}"), end, self.lengths[row]))?;
        match self.game.places {
            1 => ensure!(ends[0] == ends[1], "a move names one {place}"),
            _ => ensure!(ends[0] < ends[1], "a chord joins two different points"),
        }
        let mut earlier = self.made.iter().filter(|made| made.row == row);
        earlier.try_for_each(|made| (self.game.check)(ends, made.ends))?;

        self.places = self.all_piles().collect();
        let pile =
            self.places.iter().position(|(own, places)| *own == row && places.contains(ends[0]));
        let pile = pile.expect("what no earlier move forbids is still in a pile");
        let parts =
            (self.game.split)(ends).map(|stretches| (row, self.places[pile].1.within(&stretches)));
        self.places.splice(pile..=pile, parts.into_iter().filter(|(_, part)| part.count() > 0));
        self.piles.sizes = self.places.iter().map(|(_, places)| places.count()).collect();
        self.made.push(chosen);
        Ok(())
    }

    fn ending(&self) -> Option<Ending> {
        self.piles.ending()
    }

    fn solve(&self) -> Result<Solution<RowMove>> {
        Ok(self.piles.solve()?.map_move(|best| self.locate(&best)))
    }

    fn fallback(&self) -> RowMove {
        self.locate(&self.piles.fallback())
    }

    fn explain(&self, text: &mut Text) -> Result<()> {
        let [_, place, noun] = self.game.nouns;
        let label = &|index: usize| {
            let (row, places) = &self.pile(index);
            let count = places.count();
            let plural = if count == 1 { "" } else { "s" };
            format!("the {noun} of {count} ({place}{plural} {places}{})", self.of_row(*row))
        };
        self.piles.explain_as(text, label, &|chosen| self.describe(&self.locate(chosen)))
    }

    fn draw(&self, text: &mut Text) {
        if (self.game.draw)(text, &self.lengths, &self.made) {
            return;
        }
        let mut live =
            self.all_piles().filter(|(_, places)| places.count() >= self.game.places as u64);
        let row = |(row, places): (usize, Places)| {
            cells![format!("{places}{}", self.of_row(row)), places.count()]
        };
        let mut rows: Vec<_> = live.by_ref().take(MAX_DRAWN).map(row).collect();
        rows.extend(live.next().map(|_| cells!["..."]));
        if !rows.is_empty() {
            text.table(cells![self.game.free, "count"], rows);
        }
    }

    fn choices(&self) -> String {
        let syntax = self.game.syntax[usize::from(self.has_several())];
        format!("Type {syntax}, such as `{}`.", self.typed(&self.fallback()))
    }

    fn read(&self, typed: &str) -> Result<RowMove> {
        let (mut numbers, named) = (numbers(typed)?, usize::from(self.has_several()));
        let syntax = self.game.syntax[named];
        ensure!(numbers.len() == named + self.game.places, "a move is typed as {syntax}");
        numbers[named..].sort_unstable();
        let row = if self.has_several() { index(numbers[0]) as usize } else { 0 };
        Ok(RowMove { row, ends: [numbers[named], numbers[numbers.len() - 1]].map(index) })
    }

    fn spell(&self, &RowMove { row, ends }: &RowMove) -> Vec<Word<'_>> {
        let row = self.has_several().then_some(row as u64);
        words(row.into_iter().chain(ends.into_iter().take(self.game.places)).map(|index| index + 1))
    }

    fn describe(&self, chosen: &RowMove) -> String {
        (self.game.describe)(chosen.ends) + &self.of_row(chosen.row)
    }
}

/// A set of numbered seats or points, of any size, as ascending ranges that are not empty.
#[derive(Clone, Debug)]
struct Places(Vec<Range<u64>>);

impl Places {
    /// The places below `count`.
    fn first(count: u64) -> Self {
        Self(Vec::from_iter((count > 0).then_some(0..count)))
    }

    fn count(&self) -> u64 {
        self.0.iter().map(|range| range.end - range.start).sum()
    }

    fn contains(&self, place: u64) -> bool {
        self.0.iter().any(|range| range.contains(&place))
    }

    /// The place that has `index` others before it.
    fn nth(&self, mut index: u64) -> u64 {
        for range in &self.0 {
            match index.checked_sub(range.end - range.start) {
                Some(rest) => index = rest,
                None => return range.start + index,
            }
        }
        unreachable!("a solver's move lies within its pile")
    }

    /// Those that lie in any of `bounds`, which ascend.
    fn within(&self, bounds: &[Range<u64>]) -> Self {
        let clip = |bound: &Range<u64>| {
            let Range { start, end } = *bound;
            self.0.iter().map(move |range| range.start.max(start)..range.end.min(end))
        };
        Self(bounds.iter().flat_map(clip).filter(|range| !range.is_empty()).collect())
    }
}

impl fmt::Display for Places {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = |range: &Range<u64>| match (range.start + 1, range.end) {
            (first, last) if first == last => last.to_string(),
            (first, last) => format!("{first} to {last}"),
        };
        listed(self.0.iter().map(words)).fmt(f)
    }
}
