//! From games back to the message, or to as much of it as a damaged log still holds.

use std::cmp::Reverse;

use chomp_jury::{Cause, Log, LogError, Salvage, Turn};
use chomp_spy::{Policy, Receiver, Tables};
use chomp_text::{Words, words};

use super::{SpyTurn, bite_size, chances, setup, spy_turns};

/// The true tables stray by more standard deviations than this once in about 16,000 tries.
const MOST_DEVIATIONS: f64 = 4.0;

/// What our spy hid in a log.
pub struct Message<'t> {
    /// The whole message, or the bits that the moves before the first detected damage settle.
    pub bits: Vec<bool>,
    /// Whether it passed its check. Otherwise its end may be noise.
    pub is_whole: bool,
    /// The tables that made the log.
    pub(crate) tables: &'t Tables,
    /// How many of the spy's moves were read. After a whole message, the rest only finish the game.
    pub(crate) turns: usize,
}

impl Message<'_> {
    /// The bits as a line of `0`s and `1`s.
    pub fn digits(&self) -> Vec<u8> {
        self.bits.iter().map(|&bit| b'0' + u8::from(bit)).chain([b'\n']).collect()
    }
}

/// The outcome of reading a log.
pub struct Found<'t> {
    /// None if other tables may well have made the log, since any bits would then be noise.
    pub message: Option<Message<'t>>,
    /// What is wrong with the moves. That they run out at a cut or a bad line does not count.
    pub obstacle: Option<Undecodable>,
}

/// Why legal moves are not those of our spy with one message.
#[derive(Debug, thiserror::Error)]
pub enum Undecodable {
    /// No tables cover a board of this side.
    #[error("n is {0}, and the tables do not reach that far; name the log's own with --tables")]
    NoTables(usize),
    /// Our spy never makes this move.
    #[error("{0}: {1}")]
    At(Turn, chomp_spy::Error),
    /// This game follows the one in which the message ended.
    #[error(
        "the message is over before game {0}: the log is damaged, or was made by another player \
         or with other tables"
    )]
    Surplus(u64),
    /// The bits are too few, or fail their check.
    #[error(transparent)]
    Whole(#[from] chomp_spy::Error),
}

/// What is wrong with a log.
#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    /// A bad line, or a cut.
    #[error(transparent)]
    Text(#[from] LogError),
    /// Its moves are legal, but do not spell a message.
    #[error(transparent)]
    Moves(#[from] Undecodable),
}

impl Flaw {
    /// Whether the log only lacks its end, as that of a failed run does.
    pub fn is_cut(&self) -> bool {
        matches!(self, Self::Text(LogError { cause: Cause::CutShort { .. }, .. }))
    }

    /// What a page says of a damaged log. A cut has no words: the page shows where the games stop.
    pub(crate) fn words(&self) -> Option<Words> {
        match self {
            _ if self.is_cut() => None,
            Self::Text(error) => {
                let Words { en, ru } = error.words();
                Some(words!(
                    "{en}. The moves before it are shown",
                    "{ru}. Показаны ходы до этого места"
                ))
            }
            Self::Moves(Undecodable::At(turn @ Turn { game, r#move: at }, _)) => Some(words!(
                "{turn}: our spy never plays so, though the other games look like its own. A line \
                 was lost or changed before this move",
                "партия {game}, ход {at}: наш шпион так не ходит, хотя остальные партии похожи на \
                 его игру. До этого хода потеряна или изменена строка"
            )),
            Self::Moves(why) => Some(Words::new(why, "ходы не складываются в сообщение")),
        }
    }
}

/// Whether the user has said that the one candidate made the log.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// The user has, so less evidence will do.
    Named,
    /// Only the games can tell.
    Unknown,
}

/// Reads as much of the message as any of the `candidates` can.
pub fn find<'t>(salvage: &Salvage, candidates: &'t [Tables], origin: Origin) -> Found<'t> {
    let mut starts = Vec::new();
    for (message, obstacle) in candidates.iter().filter_map(|tables| read(salvage, tables)) {
        if message.is_whole {
            return Found { message: Some(message), obstacle };
        }
        starts.push((message, obstacle));
    }
    // No check has passed, so take the tables that read furthest, and then those under which the
    // moves are likeliest, which is to say that they spell the fewest bits.
    let likeliest = starts.into_iter().min_by_key(|(it, _)| (Reverse(it.turns), it.bits.len()));
    let (log, params) = (&salvage.log, salvage.log.params());
    let Some((start, obstacle)) = likeliest else {
        return Found { message: None, obstacle: Some(Undecodable::NoTables(params.n())) };
    };
    // Under the wrong tables every move can be read and only the check fails. So unchecked bits
    // need another reason for that failure: damage at a place that can be named.
    let has_place = matches!(obstacle, None | Some(Undecodable::At(..)));
    // Tables for another n or k play too much like the right ones to be told from them.
    let is_made_for_it = (start.tables.n(), start.tables.k() as u64) == (params.n(), params.k());
    let likeness = || likeness_of(log, start.tables);
    let is_ours = match origin {
        _ if params.m() == 0 => true,
        Origin::Named => likeness() != Likeness::Foreign,
        Origin::Unknown => has_place && is_made_for_it && likeness() == Likeness::Alike,
    };
    Found { message: is_ours.then_some(start), obstacle }
}

/// `None` if the tables do not cover the log's board.
fn read<'t>(salvage: &Salvage, tables: &'t Tables) -> Option<(Message<'t>, Option<Undecodable>)> {
    let log = &salvage.log;
    let mut receiver = Receiver::new(tables, setup(log.params())).ok()?;
    let (mut turns, mut last_game, mut obstacle, mut before_doubt) = (0, 0, None, None);
    for SpyTurn { turn, board, bite, .. } in spy_turns(log) {
        let is_through = receiver.is_done();
        if is_through && turn.game > last_game {
            obstacle = Some(Undecodable::Surplus(turn.game));
            break;
        }
        if !is_through && Some(turn) == salvage.maybe_cut {
            before_doubt = Some(receiver.settled());
        }
        if let Err(error) = receiver.observe(&board, bite) {
            obstacle = Some(Undecodable::At(turn, error));
            break;
        }
        (turns, last_game) = (turns + usize::from(!is_through), turn.game);
    }
    let is_all_there = salvage.damage.is_none() && log.is_complete();
    let ends_in_mid_line = before_doubt.is_some() && log.cut().is_some();
    let (start, is_through) =
        (before_doubt.unwrap_or_else(|| receiver.settled()), receiver.is_done());
    let (bits, is_whole) = match receiver.finish() {
        // An empty message has no check, so only a flawless log shows that nothing more was sent.
        Ok(bits) => (bits, log.params().m() > 0 || is_all_there && obstacle.is_none()),
        Err(error) => {
            if is_through || is_all_there && obstacle.is_none() {
                obstacle = Some(error.into());
            }
            (start, false)
        }
    };
    Some((Message { bits, is_whole, tables, turns }, obstacle.filter(|_| !ends_in_mid_line)))
}

/// Whether a log's games look like those of our spy with given tables. Only a whole message can pass
/// its check, so for a damaged log this is the evidence that is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Likeness {
    /// Other tables, or another player, made these games.
    Foreign,
    /// Too many games are spoilt, or too few can be weighed.
    Doubtful,
    Alike,
}

/// How much more a game's moves surprise the tables than their own moves would, in bits.
#[derive(Clone, Copy, Default)]
struct Surprise {
    excess: f64,
    variance: f64,
}

impl Surprise {
    /// Adds a choice among moves with these weights.
    fn add(&mut self, played: f64, weights: impl Iterator<Item = f64> + Clone) {
        let total: f64 = weights.clone().sum();
        let chances = weights.map(|weight| weight / total);
        let mean: f64 = chances.clone().map(|p| -p * p.log2()).sum();
        self.variance += chances.map(|p| p * (p.log2() + mean).powi(2)).sum::<f64>();
        self.excess += (total / played).log2() - mean;
    }
}

/// A game is *spoilt* if it has a move that the tables never offer. Damage spoils only the game
/// that it is in, while other tables or another player show in game after game.
fn likeness_of(log: &Log, tables: &Tables) -> Likeness {
    let games = surprises(log, tables);
    let spoilt = games.iter().filter(|game| game.is_none()).count();
    // The message may end in the last game, after which the moves are not drawn by their chances.
    let drawn: Vec<_> = games.iter().rev().skip(log.is_complete().into()).flatten().collect();
    let strays = |measure: usize| {
        let excess: f64 = drawn.iter().map(|game| game[measure].excess).sum();
        let variance: f64 = drawn.iter().map(|game| game[measure].variance).sum();
        // The extra bit keeps rounding out of it where no move had a rival.
        excess.abs() > MOST_DEVIATIONS * variance.sqrt() + 1.0
    };
    if strays(0) || strays(1) || spoilt > (games.len() / 2).max(1) {
        Likeness::Foreign
    } else if spoilt > (games.len() / 10).max(1) || drawn.len() <= spoilt {
        Likeness::Doubtful
    } else {
        Likeness::Alike
    }
}

/// For each finished game that is not spoilt: the surprise of its moves among all the offers, and
/// among the offers of their own size. A good solution without tables can match only the first.
fn surprises(log: &Log, tables: &Tables) -> Vec<Option<[Surprise; 2]>> {
    let mut policy = Policy::new(tables, log.params().n());
    let mut games = vec![Some([Surprise::default(); 2]); log.games() as usize];
    for SpyTurn { turn, board, bite, .. } in spy_turns(log) {
        let Some(game) = games.get_mut(turn.game as usize - 1) else { break };
        let Some([among_all, within_size]) = game else { continue };
        let offers = chances(policy.offers(&board));
        let Some((_, played)) = offers.clone().find(|&(offered, _)| offered == bite) else {
            *game = None;
            continue;
        };
        let size = bite_size(&board, bite);
        let rivals: Vec<_> =
            offers.clone().filter(|&(rival, _)| bite_size(&board, rival) == size).collect();
        among_all.add(played, offers.map(|(_, chance)| chance));
        within_size.add(played, rivals.iter().map(|&(_, chance)| chance));
    }
    games
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use chomp_spy::bytes_of;
    use chomp_table_file::TableFile;

    use super::*;

    const STORED: &str = "../../solution/tests/fixtures/format-1";

    /// Both cover the stored log's board, and the second made it.
    fn two_sets_and_a_log() -> ([Tables; 2], Vec<u8>) {
        let paths =
            ["../../data/released/n32-k8.bin".to_owned(), format!("{STORED}/own-tables.bin")];
        let files = paths.map(|path| TableFile::load(Path::new(&path)).unwrap());
        let sets = files.map(|file| Tables::unpack(&file.run_time_section).unwrap());
        (sets, fs::read(format!("{STORED}/own-tables.log")).unwrap())
    }

    fn found<'t>(text: &[u8], sets: &'t [Tables]) -> Option<Message<'t>> {
        find(&Salvage::read(text).unwrap(), sets, Origin::Unknown).message
    }

    #[test]
    fn a_whole_log_finds_its_tables_among_others() {
        let (mut sets, text) = two_sets_and_a_log();
        assert!(found(&text, &sets[..1]).is_none());
        for own in [1, 0] {
            let message = found(&text, &sets).unwrap();
            assert_eq!(bytes_of(&message.bits), b"Kept for good.");
            assert!(message.is_whole && std::ptr::eq(message.tables, &sets[own]));
            sets.reverse();
        }
    }

    #[test]
    fn so_does_a_cut_one() {
        let (sets, text) = two_sets_and_a_log();
        let [whole, start] =
            [text.len() - 4, text.len() / 2].map(|end| found(&text[..end], &sets).unwrap());
        assert_eq!(bytes_of(&whole.bits), b"Kept for good.");
        assert!(whole.is_whole && !start.is_whole);
        assert!(start.bits.len() > 40 && whole.bits.starts_with(&start.bits));
    }
}
