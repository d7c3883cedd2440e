use std::fmt::Debug;

use chomp_games::grundy::{Game, Solver};
use chomp_games::heaps::PileMove;
use chomp_games::{Convention, Digraph, MAX_NUMBER, Nimber, Outcome, Solution};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub type Random = ChaCha8Rng;

/// One generator for each of the seeds from 0. Assertions print the position that they fail on.
pub fn seeded(count: u64) -> impl Iterator<Item = Random> {
    (0..count).map(Random::seed_from_u64)
}

/// Every list of 1 to `length` numbers from 0 to `largest`.
pub fn all_lists(length: u32, largest: u64) -> impl Iterator<Item = Vec<u64>> {
    let radix = largest + 1;
    (1..=length).flat_map(move |length| {
        (0..radix.pow(length))
            .map(move |code| (0..length).map(|place| code / radix.pow(place) % radix).collect())
    })
}

pub fn random_list(random: &mut Random, length: usize, largest: u64) -> Vec<u64> {
    (0..random.random_range(1..=length)).map(|_| random.random_range(0..=largest)).collect()
}

/// A number of any magnitude up to the limit, often the limit itself.
pub fn huge(random: &mut Random) -> u64 {
    (random.random::<u64>() >> random.random_range(0..64)).clamp(1, MAX_NUMBER)
}

pub fn random_graph(random: &mut Random, max_vertices: u32, acyclic: bool) -> Digraph {
    let vertices = random.random_range(1..=max_vertices);
    let edges: Vec<_> = (0..random.random_range(0..=3 * vertices))
        .map(|_| (random.random_range(0..vertices), random.random_range(0..vertices)))
        .filter(|(from, to)| !acyclic || from < to)
        .collect();
    Digraph::new(vertices, &edges).unwrap()
}

/// Judges solutions by searching the game's plain rules.
pub struct Referee<G: Game> {
    rules: G,
    solver: Solver<G>,
}

impl<G: Game<Position: Debug> + Clone> Referee<G> {
    pub fn new(rules: G, convention: Convention) -> Self {
        Self { solver: Solver::new(rules.clone(), convention), rules }
    }

    pub fn value(&mut self, position: &G::Position) -> Nimber {
        self.solver.grundy(position).unwrap()
    }

    /// Checks the winner, the value if one is given, and that the move is legal and wins.
    #[track_caller]
    pub fn check<M>(
        &mut self,
        position: &G::Position,
        solution: Solution<M>,
        play: impl FnOnce(M) -> G::Position,
    ) {
        let value = self.value(position);
        let won = value != Nimber::ZERO;
        assert_eq!(
            solution.outcome,
            if won { Outcome::Win } else { Outcome::Loss },
            "{position:?}"
        );
        if solution.grundy.is_some() || !won {
            assert_eq!(solution.grundy, Some(value), "{position:?}");
        }
        let moves = self.rules.moves(position);
        assert_eq!(solution.winning_move.is_some(), won && !moves.is_empty(), "{position:?}");
        if let Some(after) = solution.winning_move.map(play) {
            assert!(moves.contains(&after), "{position:?} cannot move to {after:?}");
            assert_eq!(self.value(&after), Nimber::ZERO, "{position:?} to {after:?}");
        }
    }
}

/// A game whose moves a closure lists, which unlike `from_fn` can be cloned for the referee.
pub struct Rules<'f, P>(pub &'f dyn Fn(&P) -> Vec<P>);

impl<P> Clone for Rules<'_, P> {
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

impl<P: Clone + Eq + std::hash::Hash> Game for Rules<'_, P> {
    type Position = P;

    fn moves(&self, position: &P) -> Vec<P> {
        self.0(position)
    }
}

/// A game on piles, given by all that one pile can be replaced with.
#[derive(Clone)]
pub struct PileRules<'f>(pub &'f dyn Fn(u64) -> Vec<Vec<u64>>);

impl Game for PileRules<'_> {
    type Position = Vec<u64>;

    fn moves(&self, piles: &Vec<u64>) -> Vec<Vec<u64>> {
        let in_pile =
            |pile| self.0(piles[pile]).into_iter().map(move |parts| replace(piles, pile, parts));
        (0..piles.len()).flat_map(in_pile).collect()
    }

    fn parts(&self, piles: &Vec<u64>) -> Option<Vec<Vec<u64>>> {
        (piles.len() > 1).then(|| piles.iter().map(|&pile| vec![pile]).collect())
    }
}

fn replace(piles: &[u64], pile: usize, parts: Vec<u64>) -> Vec<u64> {
    let mut after = [&piles[..pile], &parts, &piles[pile + 1..]].concat();
    after.retain(|&pile| pile > 0);
    after.sort_unstable();
    after
}

pub fn play(piles: &[u64], PileMove { pile, parts }: PileMove) -> Vec<u64> {
    assert!(parts.is_sorted() && !parts.contains(&0), "{parts:?}");
    replace(piles, pile, parts)
}

/// Checks `solve` on all short lists of small piles, and on random lists up to `largest`.
pub fn check_pile_game(
    convention: Convention,
    largest: u64,
    options: impl Fn(u64) -> Vec<Vec<u64>>,
    solve: impl Fn(&[u64]) -> chomp_games::Result<Solution<PileMove>>,
) {
    let mut referee = Referee::new(PileRules(&options), convention);
    let random = seeded(60).map(|mut random| random_list(&mut random, 4, largest));
    for piles in all_lists(3, 7).chain(all_lists(1, largest)).chain(random) {
        let solution = solve(&piles).unwrap();
        assert!(solution.grundy.is_some());
        referee.check(&piles, solution, |best| play(&piles, best));
    }
}

/// Beyond the reach of search: the move must be `legal` and leave what `solve` calls lost.
pub fn check_huge_piles(
    legal: impl Fn(u64, &[u64]) -> bool,
    solve: impl Fn(&[u64]) -> chomp_games::Result<Solution<PileMove>>,
) {
    for mut random in seeded(1000) {
        let first = huge(&mut random);
        // Piles of nearly one size ask for nearly the same value, which is the hard case.
        let piles = [first, first.saturating_sub(random.random_range(0..20)), huge(&mut random)];
        let piles = &piles[..random.random_range(1..=3)];
        let solution = solve(piles).unwrap();
        assert_eq!(solution.winning_move.is_some(), solution.outcome == Outcome::Win, "{piles:?}");
        if let Some(best) = solution.winning_move {
            assert!(legal(piles[best.pile], &best.parts), "{piles:?}: {best:?}");
            assert_eq!(solve(&play(piles, best)).unwrap().outcome, Outcome::Loss, "{piles:?}");
        }
    }
}
