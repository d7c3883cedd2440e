//! What a log still holds, whatever has happened to it.

use std::cmp::Reverse;

use chomp_jury::log::{LogError, Salvage};
use chomp_spy::{Receiver, Tables};

use super::likeness::{self, Likeness};
use super::reading::{self, Undecodable};
use super::translation::{self, SpyTurn};

pub enum Found {
    /// A message that passed its check, and what the log lacks or has too much of.
    Whole(Vec<bool>, Option<Flaw>),
    /// The unchecked bits that the moves before the first detected damage settle, and that damage.
    Start(Vec<bool>, Flaw),
    /// Other tables may well have made the log, and then any bits would be noise.
    Nothing(Flaw),
}

#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    #[error(transparent)]
    Text(#[from] LogError),
    #[error(transparent)]
    Moves(#[from] Undecodable),
}

/// Whether the user has said that the one candidate made the log.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Named,
    Unknown,
}

/// Reads as much of the message as any of the `candidates` can.
pub fn find(mut salvage: Salvage, candidates: &[Tables], origin: Origin) -> Found {
    let flaw: Flaw = match salvage.damage.take().or_else(|| salvage.log.cut()) {
        Some(damage) => damage.into(),
        None => match reading::read(&salvage.log, candidates) {
            Ok(reading) => return Found::Whole(reading.message, None),
            Err(error) => error.into(),
        },
    };
    // An empty message has no check, so only a flawless log shows that nothing more was sent.
    if salvage.log.params().m() == 0 {
        return Found::Start(Vec::new(), flaw);
    }
    let mut starts = Vec::new();
    for tables in candidates {
        match recover(&salvage, tables) {
            Some(Recovery::Checked(message)) => return Found::Whole(message, Some(flaw)),
            Some(Recovery::Unchecked(start)) => starts.push((start, tables)),
            None => {}
        }
    }
    // Only the check can tell tables for sure. The true ones are the least surprised by the moves.
    let likeliest = starts.into_iter().min_by_key(|(it, _)| (Reverse(it.turns), it.bits.len()));
    let Some((start, tables)) = likeliest else {
        return Found::Nothing(Undecodable::NoTables(salvage.log.params().n()).into());
    };
    let flaw = start.obstacle.map_or(flaw, Into::into);
    // Sound games that fail as a whole show no place of damage, and that is how other tables fail.
    let has_place = matches!(flaw, Flaw::Text(_) | Flaw::Moves(Undecodable::At(..)));
    // Tables that were made for the log's own n and k play almost as these do, but code otherwise.
    let params = salvage.log.params();
    let is_made_for_it = (tables.n(), tables.k() as u64) == (params.n(), params.k());
    match (likeness::of(&salvage.log, tables), origin) {
        (Likeness::Alike, _) if has_place && is_made_for_it => Found::Start(start.bits, flaw),
        (Likeness::Alike | Likeness::Doubtful, Origin::Named) => Found::Start(start.bits, flaw),
        _ => Found::Nothing(flaw),
    }
}

enum Recovery {
    Checked(Vec<bool>),
    Unchecked(Start),
}

struct Start {
    bits: Vec<bool>,
    /// What stopped the reading, unless the legal moves simply ran out.
    obstacle: Option<Undecodable>,
    turns: usize,
}

/// `None` if the tables do not cover the log's board.
fn recover(salvage: &Salvage, tables: &Tables) -> Option<Recovery> {
    let log = &salvage.log;
    let mut receiver = Receiver::new(tables, translation::setup(log.params())).ok()?;
    let (mut turns, mut obstacle, mut before_doubt) = (0, None, None);
    for SpyTurn { turn, board, bite } in translation::spy_turns(log) {
        if receiver.is_done() {
            break;
        }
        if Some(turn) == salvage.maybe_cut {
            before_doubt = Some(receiver.settled());
        }
        match receiver.observe(&board, bite) {
            Ok(()) => turns += 1,
            Err(error) => {
                obstacle = Some(Undecodable::At(turn, error));
                break;
            }
        }
    }
    let is_cut = before_doubt.is_some() && log.cut().is_some();
    let (bits, is_done) = (before_doubt.unwrap_or_else(|| receiver.settled()), receiver.is_done());
    match receiver.finish() {
        Ok(message) => return Some(Recovery::Checked(message)),
        Err(error) if is_done => obstacle = Some(error.into()),
        Err(_) => {}
    }
    Some(Recovery::Unchecked(Start { bits, obstacle: obstacle.filter(|_| !is_cut), turns }))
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

    #[test]
    fn a_whole_log_finds_its_tables_among_others() {
        let (mut sets, text) = two_sets_and_a_log();
        let log = Salvage::read(&text[..]).unwrap().log;
        assert!(sets[0].n() >= log.params().n() && reading::read(&log, &sets[..1]).is_err());
        for own in [1, 0] {
            let reading = reading::read(&log, &sets).unwrap();
            assert_eq!(bytes_of(&reading.message), b"Kept for good.");
            assert!(std::ptr::eq(reading.tables, &sets[own]));
            sets.reverse();
        }
    }

    #[test]
    fn so_does_a_cut_one() {
        let (sets, text) = two_sets_and_a_log();
        let find = |end| find(Salvage::read(&text[..end]).unwrap(), &sets, Origin::Unknown);
        let Found::Whole(whole, Some(_)) = find(text.len() - 4) else { panic!("unchecked") };
        assert_eq!(bytes_of(&whole), b"Kept for good.");
        let Found::Start(start, _) = find(text.len() / 2) else { panic!("no start") };
        assert!(start.len() > 40 && whole.starts_with(&start));
    }
}
