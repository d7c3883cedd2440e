//! Misère play on heaps, by search.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Moves, PileMove, Rules};
use crate::error::too_large;
use crate::{Nimber, Result, Solution};

/// A position, as its heaps that have a move: their sizes, ascending, each with its count.
type Position = [(u32, u32)];

/// Solves a game on heaps in which whoever cannot move wins.
///
/// Misère values do not add, so every position that play can reach is searched. The solver
/// remembers them from one call to the next, and its limits hold for all its calls together.
///
/// ```
/// use chomp_games::heaps::{Misere, Rules};
/// use chomp_games::{Nimber, Outcome};
///
/// let mut kayles = Misere::from(Rules::octal("0.77")?);
/// assert_eq!(kayles.solve(&[4])?.outcome, Outcome::Loss);
/// assert_eq!(kayles.grundy(&[11])?, Nimber(4));
/// # Ok::<(), chomp_games::Error>(())
/// ```
pub struct Misere {
    options: Box<dyn Fn(u64) -> Moves>,
    /// Where the options of each heap that was met lie in `parts`.
    listed: FxHashMap<u32, Range<usize>>,
    /// The parts of each option that have a move, and then a 0.
    parts: Vec<u32>,
    values: FxHashMap<Box<Position>, u32>,
    moves: usize,
}

/// A position whose value waits for those of its moves.
struct Frame {
    position: Box<Position>,
    /// How many sizes are yet to be moved in. `options` are those left of the size after them.
    sizes_left: usize,
    options: Range<usize>,
    seen: Vec<Nimber>,
}

impl Misere {
    /// The largest heap.
    pub const MAX_HEAP: u64 = 1_000_000;
    /// The most positions that a solver meets.
    pub const MAX_POSITIONS: usize = 2_000_000;
    /// The most moves that a solver looks at.
    pub const MAX_MOVES: usize = 20_000_000;

    /// The game in which a move replaces a heap with one of its `options`: a list of smaller
    /// heaps that have no more stones in all.
    pub fn new(options: impl Fn(u64) -> Moves + 'static) -> Self {
        Self {
            options: Box::new(options),
            listed: FxHashMap::default(),
            parts: Vec::new(),
            values: FxHashMap::default(),
            moves: 0,
        }
    }

    /// The misère value of these heaps together: 1 if there is no move, and else the mex.
    ///
    /// # Errors
    /// [`TooLarge`](crate::Error::TooLarge) beyond any of the three limits.
    pub fn grundy(&mut self, heaps: &[u64]) -> Result<Nimber> {
        let position = self.position(heaps)?;
        self.search(&position)
    }

    /// Who wins these heaps, and how. If there is no move, the first player has won.
    ///
    /// # Errors
    /// As [`grundy`](Self::grundy).
    pub fn solve(&mut self, heaps: &[u64]) -> Result<Solution<PileMove>> {
        let position = self.position(heaps)?;
        let grundy = self.search(&position)?;
        let mut after = Vec::new();
        Ok(Solution::from_grundy(grundy, || {
            position.iter().enumerate().find_map(|(size, &(heap, _))| {
                let best = (self.options)(heap.into()).find(|parts| {
                    play(&position, size, self.with_moves(parts), &mut after);
                    self.values[&after[..]] == 0
                })?;
                Some(PileMove::new(heaps.iter().position(|&pile| pile == u64::from(heap))?, best))
            })
        }))
    }

    fn position(&self, heaps: &[u64]) -> Result<Vec<(u32, u32)>> {
        if let Some(heap) = heaps.iter().find(|&&heap| heap > Self::MAX_HEAP) {
            let most = Self::MAX_HEAP;
            return Err(too_large!("misère play is searched for heaps up to {most}, not {heap}"));
        }
        let mut heaps: Vec<u32> = self.with_moves(heaps).collect();
        heaps.sort_unstable();
        let position: Vec<_> =
            heaps.chunk_by(u32::eq).map(|same| (same[0], same.len() as u32)).collect();
        // Any of the heaps can be played out while the others stand.
        let fewest = position.iter().map(|&(_, count)| count as usize + 1);
        check("positions", fewest.fold(1, usize::saturating_mul), Self::MAX_POSITIONS)?;
        Ok(position)
    }

    fn with_moves(&self, heaps: &[u64]) -> impl Iterator<Item = u32> {
        let has_move = |heap: u64| match self.listed.get(&(heap as u32)) {
            Some(options) => !options.is_empty(),
            None => heap > 0 && (self.options)(heap).next().is_some(),
        };
        heaps.iter().filter(move |&&heap| has_move(heap)).map(|&heap| heap as u32)
    }

    fn search(&mut self, position: &Position) -> Result<Nimber> {
        let open = |position: &Position| Frame {
            position: position.into(),
            sizes_left: position.len(),
            options: 0..0,
            seen: Vec::new(),
        };
        if let Some(&value) = self.values.get(position) {
            return Ok(Nimber(value.into()));
        }
        let (mut frame, mut stack, mut after) = (open(position), Vec::new(), Vec::new());
        loop {
            if !frame.options.is_empty() {
                self.moves += 1;
                check("moves", self.moves, Self::MAX_MOVES)?;
                let parts = frame.options.by_ref().map(|index| self.parts[index]);
                play(&frame.position, frame.sizes_left, parts.take_while(|&p| p > 0), &mut after);
                match self.values.get(&after[..]) {
                    Some(&value) => frame.seen.push(Nimber(value.into())),
                    None => {
                        stack.push(std::mem::replace(&mut frame, open(&after)));
                        let met = self.values.len() + stack.len() + 1;
                        check("positions", met, Self::MAX_POSITIONS)?;
                    }
                }
            } else if frame.sizes_left > 0 {
                frame.sizes_left -= 1;
                frame.options = self.list(frame.position[frame.sizes_left].0)?;
            } else {
                let value = if frame.seen.is_empty() { Nimber(1) } else { Nimber::mex(frame.seen) };
                self.values.insert(frame.position, value.0 as u32);
                let Some(parent) = stack.pop() else { return Ok(value) };
                frame = parent;
                frame.seen.push(value);
            }
        }
    }

    /// The options of `heap`, which are asked for only once.
    fn list(&mut self, heap: u32) -> Result<Range<usize>> {
        if let Some(options) = self.listed.get(&heap) {
            return Ok(options.clone());
        }
        let start = self.parts.len();
        for option in (self.options)(heap.into()) {
            self.moves += option.len();
            check("moves", self.moves, Self::MAX_MOVES)?;
            let parts: Vec<u32> = self.with_moves(&option).chain([0]).collect();
            self.parts.extend(parts);
        }
        self.listed.insert(heap, start..self.parts.len());
        Ok(start..self.parts.len())
    }
}

impl From<Rules> for Misere {
    fn from(rules: Rules) -> Self {
        Self::new(move |heap| Box::new(rules.options(heap)))
    }
}

/// Makes `after` what is left when one heap of the `size`-th size becomes `parts`.
fn play(
    position: &Position,
    size: usize,
    parts: impl Iterator<Item = u32>,
    after: &mut Vec<(u32, u32)>,
) {
    position.clone_into(after);
    after[size].1 -= 1;
    if after[size].1 == 0 {
        after.remove(size);
    }
    for part in parts {
        match after.binary_search_by_key(&part, |&(heap, _)| heap) {
            Ok(index) => after[index].1 += 1,
            Err(index) => after.insert(index, (part, 1)),
        }
    }
}

fn check(what: &str, count: usize, most: usize) -> Result<()> {
    if count > most {
        return Err(too_large!(
            "misère play takes a search, and this one needs over {most} {what}"
        ));
    }
    Ok(())
}
