//! What a damaged log still holds.

use std::cmp::Reverse;

use chomp_jury::log::Salvage;
use chomp_spy::{Receiver, Tables};

use super::reading::Undecodable;
use super::translation::{self, SpyTurn};

pub enum Recovery {
    /// The message is whole, and passed its check.
    Checked(Vec<bool>),
    Unchecked(Start),
}

/// The bits that the moves before the first detected damage settle.
pub struct Start {
    pub bits: Vec<bool>,
    /// What stopped the reading, unless the legal moves simply ran out.
    pub obstacle: Option<Undecodable>,
    turns: usize,
}

/// `None` if none of the `candidates` covers the log's board.
pub fn recover(salvage: &Salvage, candidates: &[Tables]) -> Option<Recovery> {
    let mut starts = Vec::new();
    for tables in candidates {
        match recover_with(salvage, tables) {
            Some(Recovery::Unchecked(start)) => starts.push(start),
            checked @ Some(_) => return checked,
            None => {}
        }
    }
    // Only the check can tell tables for sure. The true ones are the least surprised by the moves.
    let likeliest = starts.into_iter().min_by_key(|start| (Reverse(start.turns), start.bits.len()));
    likeliest.map(Recovery::Unchecked)
}

fn recover_with(salvage: &Salvage, tables: &Tables) -> Option<Recovery> {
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
    use crate::spy::reading;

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
        let recover = |end| recover(&Salvage::read(&text[..end]).unwrap(), &sets).unwrap();
        let Recovery::Checked(whole) = recover(text.len() - 4) else { panic!("unchecked") };
        assert_eq!(bytes_of(&whole), b"Kept for good.");
        let Recovery::Unchecked(start) = recover(text.len() / 2) else { panic!("checked") };
        assert!(start.bits.len() > 40 && whole.starts_with(&start.bits));
    }
}
