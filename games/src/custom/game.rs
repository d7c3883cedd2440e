//! Chooses how a listed game is solved, and answers for any position in it.

use std::fmt;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::listing::{Features, Listing};
use super::notation::Part;
use super::solving::{Standing, by_layers, by_points, by_values, xor};
use crate::error::{ensure, invalid, too_large};
use crate::retrograde::Sweep;
use crate::{Convention, Digraph, Nimber, Outcome, Result, Vertex};

/// How many sums may be searched where the answer needs it.
const MAX_SUMS: usize = 2_000_000;
/// The same where only the length needs it, which is not worth a wait.
const MAX_SUMS_FOR_LENGTH: usize = 200_000;
/// For each sum that may be met, so many terms may be written in all the moves.
const TERMS_PER_SUM: usize = 50;

/// Numbers sums by their [keys](Position::key).
type Sums = IndexSet<Box<[Vertex]>, FxBuildHasher>;
type Edges = Vec<(Vertex, Vertex)>;

/// What best play leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prospect {
    /// The result for the player to move.
    pub outcome: Outcome,
    /// The Grundy value. Cycles, endings, points and players with different moves leave none.
    pub value: Option<Nimber>,
    /// The number of moves if the winner hurries and the loser delays. Neither a draw nor a game
    /// with points has one, and it is not found where a xor of many values gives the answer.
    pub length: Option<u32>,
    /// In a game with points, the mover's total less the other's.
    pub difference: Option<i64>,
    /// The kind of draw, if it is one.
    pub draw: Option<Draw>,
}

/// How a drawn game goes, if both players keep the draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    /// It ends in a tie.
    Tie,
    /// It never ends.
    Endless,
    /// One way to keep it leads to a tie, and another goes on for ever.
    Either,
}

impl fmt::Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Tie => "tie",
            Self::Endless => "draw",
            Self::Either => "tie or endless",
        })
    }
}

/// A solved [`Listing`].
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) listing: Listing,
    pub(super) convention: Convention,
    pub(super) has_sums: bool,
    /// Whether it has sums, and the values of their terms decide them.
    pub(super) adds_values: bool,
    /// Of terms in normal play. Misère values do not add, so they are of whole positions.
    values: Option<Vec<Option<Nimber>>>,
    /// The whole positions. `None` if play meets no sum, so that the listing's slots serve.
    sums: Option<Sums>,
    /// For each whole position; empty if they were not searched.
    standings: Vec<Standing>,
}

impl Game {
    /// Solves every position that can be reached. `scale` multiplies the limit on sums.
    ///
    /// # Errors
    /// If the game mixes rules that have no meaning together, or if its sums must be searched
    /// whole and are too many.
    pub fn new(listing: Listing, convention: Convention, scale: u32) -> Result<Self> {
        let has = listing.has;
        let has_sums = has.splits || listing.questions().any(|terms| terms.len() != 1);
        check_mixture(has, has_sums, convention)?;
        let has_values = !(has.players || has.endings || has.points);
        let values = (has_values && convention == Convention::Normal).then(|| {
            // What was numbered last is mostly near the end, so the stack stays low.
            let order = listing.ends_first((0..listing.slot_count() as Vertex).rev());
            by_values(listing.slot_count(), order, convention, |at| listing.options(at))
        });
        let adds = |values: &Vec<_>| listing.questions().all(|terms| xor(values, terms).is_some());
        let adds_values = has_sums && values.as_ref().is_some_and(adds);
        let (sums, standings) = (None, Vec::new());
        let mut game = Self { listing, convention, has_sums, adds_values, values, sums, standings };
        let limit = match adds_values {
            true if has.splits => 0,
            true => MAX_SUMS_FOR_LENGTH.saturating_mul(scale as usize),
            false => MAX_SUMS.saturating_mul(scale as usize),
        };
        let graph = if !has_sums {
            game.graph_of_slots()?
        } else if let Some((sums, edges)) = reach(game.starts(), limit, TERMS_PER_SUM) {
            Digraph::new(game.sums.insert(sums).len() as u32, &edges)?
        } else if adds_values {
            return Ok(game);
        } else {
            return Err(too_large!(
                "{}, so every sum that play can reach must be searched; here they are over \
                 {limit}, or too long; --limits raises this limit",
                game.why_no_xor()
            ));
        };
        if has_values && convention == Convention::Misere {
            let (count, order) = (graph.vertex_count() as usize, Sweep::topological(&graph).order);
            let moves = |at| graph.successors(at).chunks(1);
            game.values = Some(by_values(count, order, convention, moves));
        }
        game.standings = match has.points {
            true => game.by_points(&graph)?,
            false => by_layers(&graph, |end| game.at(end).result()),
        };
        Ok(game)
    }

    /// The positions that were asked about: one, or one for each row of a table.
    pub fn starts(&self) -> impl Iterator<Item = Position<'_>> {
        self.listing.questions().map(|terms| self.position(terms, 0))
    }

    pub(super) fn why_no_xor(&self) -> &'static str {
        match self.listing.has {
            Features { players: true, .. } => "players with different moves have no Grundy values",
            Features { points: true, .. } => "a game with points has no Grundy values",
            Features { endings: true, .. } => "a game with an `ending` has no Grundy values",
            _ if self.convention == Convention::Misere => "misère values do not add",
            _ => "a position can recur, and so has no Grundy value to add",
        }
    }

    pub(super) fn has_lengths(&self) -> bool {
        !self.standings.is_empty() && !self.listing.has.points
    }

    pub(super) fn value(&self, terms: &[Vertex]) -> Option<Nimber> {
        xor(self.values.as_ref()?, terms)
    }

    fn position(&self, terms: &[Vertex], turn: usize) -> Position<'_> {
        Position { game: self, terms: terms.to_vec(), turn, totals: [0; 2] }
    }

    fn with_key(&self, key: &[Vertex]) -> Position<'_> {
        self.position(&key[1..], key[0] as usize)
    }

    /// The inverse of [`Position::vertex`].
    fn at(&self, vertex: Vertex) -> Position<'_> {
        let sides = self.listing.sides() as Vertex;
        match &self.sums {
            Some(sums) => self.with_key(&sums[vertex as usize]),
            None => self.with_key(&[vertex % sides, vertex / sides]),
        }
    }

    fn graph_of_slots(&self) -> Result<Digraph> {
        let (listing, mut edges) = (&self.listing, Vec::new());
        for from in 0..listing.slot_count() {
            let (term, turn) = (from / listing.sides(), from % listing.sides());
            let to = |(left, _): (&[Vertex], _)| listing.slot(left[0], 1 - turn) as Vertex;
            edges.extend(listing.moves(term as Vertex, turn).map(|it| (from as Vertex, to(it))));
        }
        Digraph::new(listing.slot_count() as u32, &edges)
    }

    fn by_points(&self, graph: &Digraph) -> Result<Vec<Standing>> {
        let best_gain = |vertex, standings: &[Standing]| {
            let at = self.at(vertex);
            let gain = |chosen: Move| chosen.points - standings[at.after(chosen).vertex()].score;
            at.moves().map(gain).max().unwrap_or(0)
        };
        by_points(graph, best_gain).map_err(|in_cycle| {
            invalid!(
                "play can come back to `{}`, and endless play has no total of points; count the \
                 moves in the position, and end the game after some number of them",
                self.at(in_cycle)
            )
        })
    }
}

fn check_mixture(has: Features, has_sums: bool, convention: Convention) -> Result<()> {
    let scores = "in a game with points the greater total wins, so";
    ensure!(!(has.points && has.endings), "{scores} `ending` has no meaning; remove one of them");
    ensure!(
        !(has.points && convention == Convention::Misere),
        "{scores} --misere has no meaning; for the smaller total to win, negate the points"
    );
    ensure!(
        !(has_sums && has.wins_or_ties),
        "a sum ends when none of its positions has a move, so the \"win\" or \"tie\" that `ending` \
         gives one of them has no meaning; keep the whole game in one position"
    );
    Ok(())
}

/// Numbers all that play can reach from `starts`, and lists the moves. `None` if that is over
/// `limit` sums, or the moves have over `terms_per_sum` times as many terms.
fn reach<'g>(
    starts: impl Iterator<Item = Position<'g>>,
    limit: usize,
    terms_per_sum: usize,
) -> Option<(Sums, Edges)> {
    let (mut sums, mut edges, mut terms) = (Sums::default(), Vec::new(), 0);
    let mut number = |sums: &mut Sums, position: Position| {
        let key = position.key();
        terms += (key.len() - 1).max(1);
        let index = sums.get_index_of(&key[..]).unwrap_or_else(|| sums.insert_full(key.into()).0);
        (index < limit && terms <= limit.saturating_mul(terms_per_sum)).then_some(index as Vertex)
    };
    let mut starts = starts.peekable();
    let (game, mut from) = (starts.peek()?.game, 0);
    starts.try_for_each(|start| number(&mut sums, start).map(drop))?;
    while let Some(at) = sums.get_index(from).map(|key| game.with_key(key)) {
        // Equal terms have equal moves.
        let is_new = |&place: &usize| place == 0 || at.terms[place - 1] != at.terms[place];
        for chosen in (0..at.terms.len()).filter(is_new).flat_map(|place| at.moves_in(place)) {
            edges.push((from as Vertex, number(&mut sums, at.after(chosen))?));
        }
        from += 1;
    }
    Some((sums, edges))
}

/// One position of a [`Game`], or several side by side. It prints as it is typed.
#[derive(Clone, Debug)]
pub struct Position<'g> {
    pub(super) game: &'g Game,
    pub(super) terms: Vec<Vertex>,
    /// 0 if the first player moves, and else 1.
    pub(super) turn: usize,
    /// The points of each player so far.
    pub(super) totals: [i64; 2],
}

/// A move in one term of a sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move<'g> {
    /// The term's place in the sum.
    pub(super) place: usize,
    /// What takes that place.
    pub(super) left: &'g [Vertex],
    pub(super) points: i64,
}

/// A move between two positions of a [map](Position::map).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arrow {
    /// Where it starts.
    pub from: Vertex,
    /// Where it ends.
    pub to: Vertex,
    /// What it scores, in a game with points.
    pub points: Option<i64>,
    /// Whether the program plays it.
    pub is_best: bool,
}

impl<'g> Position<'g> {
    /// The parts of each term.
    pub fn terms(&self) -> Vec<Vec<Part>> {
        self.terms.iter().map(|&term| self.game.listing.parts(term)).collect()
    }

    /// Who moves, 1 or 2, if the players have different moves or endings.
    pub fn player(&self) -> Option<usize> {
        self.game.listing.has.players.then_some(self.turn + 1)
    }

    /// What best play leads to.
    pub fn prospect(&self) -> Prospect {
        let (game, Standing { score, depth, may_go_on }) = (self.game, self.standing());
        let (total, has_points) = (score + self.lead(), game.listing.has.points);
        let outcome = Outcome::of_lead(total);
        let value = match game.convention {
            Convention::Normal => game.value(&self.terms),
            Convention::Misere => game.value(&[self.vertex() as Vertex]),
        };
        let length = depth.filter(|_| total != 0 && !has_points);
        let draw = (total == 0).then_some(match (depth, may_go_on) {
            (None, _) => Draw::Endless,
            (_, true) => Draw::Either,
            (_, false) => Draw::Tie,
        });
        Prospect { outcome, value, length, difference: has_points.then_some(total), draw }
    }

    /// The legal moves, in the order in which the rules list them.
    pub fn moves(&self) -> impl Iterator<Item = Move<'g>> {
        (0..self.terms.len()).flat_map(|place| self.moves_in(place))
    }

    fn moves_in(&self, place: usize) -> impl Iterator<Item = Move<'g>> {
        let moves = self.game.listing.moves(self.terms[place], self.turn);
        moves.map(move |(left, points)| Move { place, left, points })
    }

    /// The position after one of its own [`moves`](Self::moves).
    pub fn after(&self, Move { place, left, points }: Move) -> Self {
        let terms = [&self.terms[..place], left, &self.terms[place + 1..]].concat();
        let mut totals = self.totals;
        totals[self.turn] += points;
        Self { game: self.game, terms, turn: 1 - self.turn, totals }
    }

    /// The move that wins soonest, loses latest, heads for a tie or scores best, as far as that is
    /// known; none only if no move is left.
    pub fn best_move(&self) -> Option<Move<'g>> {
        let now = self.standing();
        self.moves().find(|&chosen| {
            let next = self.after(chosen).standing();
            let is_nearer = next.depth.map(|depth| depth + 1) == now.depth;
            chosen.points - next.score == now.score && (is_nearer || self.game.listing.has.points)
        })
    }

    /// The best move, if it wins or the game has points.
    pub fn advice(&self) -> Option<Move<'g>> {
        (self.game.listing.has.points || self.standing().score > 0).then(|| self.best_move())?
    }

    /// What each winning move leaves, once.
    pub fn winning_positions(&self) -> impl Iterator<Item = Self> {
        let mut seen = Sums::default();
        let is_lost = |next: &Self| next.prospect().outcome == Outcome::Loss;
        let lost = self.moves().map(|chosen| self.after(chosen)).filter(is_lost);
        lost.filter(move |next| seen.insert(next.terms[..].into()))
    }

    /// All that play can reach, from this position on and with no points yet, and the moves among
    /// them; `None` if they are over `limit`.
    pub fn map(&self, limit: usize) -> Option<(Vec<Self>, Vec<Arrow>)> {
        let (sums, _) = reach([self.clone()].into_iter(), limit, usize::MAX)?;
        let positions: Vec<_> = sums.iter().map(|key| self.game.with_key(key)).collect();
        let mut arrows = IndexSet::new();
        for (from, at) in (0..).zip(&positions) {
            let target = |chosen: Move| {
                let to = sums.get_index_of(&at.after(chosen).key()[..]).expect("it was reached");
                (to as Vertex, self.game.listing.has.points.then_some(chosen.points))
            };
            let best = at.best_move().map(target);
            let arrow =
                |(to, points)| Arrow { from, to, points, is_best: best == Some((to, points)) };
            arrows.extend(at.moves().map(target).map(arrow));
        }
        Some((positions, arrows.into_iter().collect()))
    }

    pub(super) fn standing(&self) -> Standing {
        if !self.game.standings.is_empty() {
            return self.game.standings[self.vertex()];
        }
        let is_lost = self.game.value(&self.terms) == Some(Nimber::ZERO);
        Standing { score: if is_lost { -1 } else { 1 }, depth: None, may_go_on: false }
    }

    /// How many points the player to move is ahead.
    pub(super) fn lead(&self) -> i64 {
        self.totals[self.turn] - self.totals[1 - self.turn]
    }

    pub(super) fn phrase(&self) -> String {
        self.game.listing.phrase(&self.terms)
    }

    pub(super) fn with_turn(&self) -> String {
        self.player().map_or_else(|| self.to_string(), |player| format!("{self} (player {player})"))
    }

    /// The same game, without the terms of a sum that have no move.
    pub(super) fn without_ends(mut self) -> Self {
        if self.game.has_sums {
            self.terms.retain(|&term| !self.game.listing.is_dead_end(term));
        }
        self
    }

    /// The result for a player who has no move here.
    fn result(&self) -> Outcome {
        let ending = self.terms.first().map(|&term| self.game.listing.ending(term, self.turn));
        match (ending.unwrap_or(Outcome::Loss), self.game.convention) {
            (Outcome::Win, Convention::Misere) => Outcome::Loss,
            (Outcome::Loss, Convention::Misere) => Outcome::Win,
            (ending, _) => ending,
        }
    }

    /// The turn, where it matters, and the terms that matter, in order.
    fn key(self) -> Vec<Vertex> {
        let turn = self.turn % self.game.listing.sides();
        let mut key = self.without_ends().terms;
        key.sort_unstable();
        key.insert(0, turn as Vertex);
        key
    }

    /// The number among the whole positions.
    fn vertex(&self) -> usize {
        match &self.game.sums {
            Some(sums) => sums.get_index_of(&self.clone().key()[..]).expect("play reaches it"),
            None => self.game.listing.slot(self.terms[0], self.turn),
        }
    }
}

impl fmt::Display for Position<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.game.listing.name(&self.terms))
    }
}
