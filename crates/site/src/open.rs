//! From anybody's log to its page and its message.

use chomp_jury::log::Salvage;
use chomp_jury::score::Scale;
use chomp_review::page::replay::{Replay, Stage};
use chomp_review::page::{Medium, PageData};
use chomp_review::{Beside, OpenedTest, spy};
use serde::Serialize;
use serde_json::json;

use crate::{Outcome, Progress, Step, our_mistake};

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

pub fn open(name: String, text: &[u8], beside: &Beside, progress: Progress) -> Outcome {
    progress(Step::Reading, 0.0);
    let salvage = Salvage::read(text).map_err(|error| error.words())?;
    let candidates = spy::known_tables().map_err(our_mistake)?;
    progress(Step::Message, 0.0);
    let test = OpenedTest::open(salvage, beside, &candidates);
    let begin = |stage| progress(step_of(stage), 0.0);
    let replay = Replay::with_progress(name, &test, Scale::default(), Medium::Memory, begin);

    let is_bytes = test.log.params().m().is_multiple_of(8);
    let found = test.message.as_ref().filter(|it| it.bits.len() >= if is_bytes { 8 } else { 1 });
    let file = found.map(|it| if is_bytes { chomp_spy::bytes_of(&it.bits) } else { it.digits() });
    let message = found.map(|it| Message { is_whole: it.is_whole, is_bytes, bits: it.bits.len() });
    let page = PageData::new(test.log.params(), Some(replay));
    let reply = json!({ "page": page, "message": message, "ignoredFault": test.ignored_fault });
    Ok((reply, file.unwrap_or_default()))
}

fn step_of(stage: Stage) -> Step {
    match stage {
        Stage::Heat => Step::Heat,
        Stage::Waste => Step::Waste,
        Stage::Blunders => Step::Blunders,
    }
}
