//! From anybody's log to its page and its message.

use chomp_jury::fault::Fault;
use chomp_jury::fault_file::FaultFile;
use chomp_jury::log::{Log, Salvage};
use chomp_jury::score::Scale;
use chomp_review::page::replay::{Replay, Stage};
use chomp_review::page::words::Words;
use chomp_review::page::{Medium, PageData};
use chomp_review::spy::recovery::{self, Found, Origin};
use chomp_review::spy::tables;
use serde::Serialize;
use serde_json::json;

use crate::{Outcome, Progress, Step, our_mistake, russian};

/// Nearly three times the log of the longest file that can be hidden.
pub const LONGEST_LOG: usize = 64_000_000;

/// What the reply's file is.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Message {
    /// Otherwise it is only the start, and unchecked.
    is_whole: bool,
    /// A message that is not whole bytes comes as a line of `0`s and `1`s.
    is_bytes: bool,
    bits: usize,
}

pub fn open(name: String, text: &[u8], fault: (&[u8], &[u8]), progress: Progress) -> Outcome {
    progress(Step::Reading, 0.0);
    let salvage = Salvage::read(text).map_err(|error| russian::beside(&error))?;
    let (log, candidates) = (&salvage.log, tables::known().map_err(our_mistake)?);
    let (fault, ignored) = match fault_of(log, fault) {
        Ok(fault) => (fault, None),
        Err(why) => (None, Some(why)),
    };
    let has_failed = fault.is_some();
    let begin = |stage| progress(step_of(stage), 0.0);
    let mut replay = Replay::with_progress(
        name,
        log,
        fault,
        Scale::default(),
        &candidates,
        Medium::Memory,
        begin,
    );
    if let Some(damage) = &salvage.damage {
        replay = replay.damaged(russian::beside(damage));
    }

    let params = log.params();
    let is_flawed = salvage.damage.is_some() || !(log.is_complete() || has_failed);
    let (bits, is_whole) = match replay.message.take() {
        Some(bits) => (bits, true),
        None if is_flawed => match recovery::find(salvage, &candidates, Origin::Unknown) {
            Found::Whole(bits, _) => (bits, true),
            Found::Start(bits, _) => (bits, false),
            Found::Nothing(_) => (Vec::new(), false),
        },
        None => (Vec::new(), false),
    };
    let is_bytes = params.m().is_multiple_of(8);
    let file = if is_bytes {
        chomp_spy::bytes_of(&bits)
    } else {
        bits.iter().map(|&bit| b'0' + u8::from(bit)).chain([b'\n']).collect()
    };
    let message = (bits.len() >= if is_bytes { 8 } else { 1 }).then_some(Message {
        is_whole,
        is_bytes,
        bits: bits.len(),
    });
    let page = PageData::new(params, Some(replay));
    Ok((json!({ "page": page, "message": message, "ignoredFault": ignored }), file))
}

/// The fault in these `.fault` and `.fault.json` files, or why they do not count.
fn fault_of(log: &Log, (words, data): (&[u8], &[u8])) -> Result<Option<Fault>, Words> {
    let file = match (words, data) {
        ([], []) => return Ok(None),
        ([], _) => FaultFile::from_data(data),
        _ => FaultFile::read(words, Some(data)).ok(),
    };
    match file {
        Some(file) if file.belongs_to(log) => Ok(Some(file.fault)),
        Some(_) => Err(Words::new("it is the fault of another log", "он относится к другому логу")),
        None => Err(Words::new("it holds no fault", "в нём нет описания сбоя")),
    }
}

fn step_of(stage: Stage) -> Step {
    match stage {
        Stage::Message => Step::Message,
        Stage::Heat => Step::Heat,
        Stage::Waste => Step::Waste,
        Stage::Blunders => Step::Blunders,
    }
}
