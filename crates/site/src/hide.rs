//! From a file to the very log that `chomp-judge hide` writes.

use std::io::Read;

use chomp_jury::log_writer::LogWriter;
use chomp_jury::rules::bot::{BotKind, Strategy};
use chomp_jury::rules::params::Params;
use chomp_jury::score::Scale;
use chomp_review::spy;
use chomp_spy::{Setup, Tables};
use serde_json::Value;

use crate::{Outcome, Progress, Step, our_mistake};

pub const LONGEST_FILE: usize = Setup::LONGEST_MESSAGE / 8;

pub fn hide(file: &[u8], progress: Progress) -> Outcome {
    log_of(&chomp_spy::bits_of(file), progress).map(|log| (Value::Null, log)).map_err(our_mistake)
}

fn log_of(message: &[bool], progress: Progress) -> anyhow::Result<Vec<u8>> {
    let tables = Tables::built_in()?;
    let params = Params::new(tables.n() as u64, tables.k() as u64, message.len() as u64)?;
    let strategy = Strategy::new(BotKind::Random, params)?;
    // Nobody knows the number of games in advance, but our spy needs a few less than full marks allow.
    let most_games = (message.len() as f64 / Scale::default().full_marks()).ceil();
    let on_game = |games| progress(Step::Hiding, (games as f64 / most_games).min(1.0));
    let mut bot = strategy.bot(1, 1);
    let mut log = spy::hide(&tables, LogWriter::new(params), message, &mut bot, on_game)?;
    let mut text = Vec::new();
    log.text()?.read_to_end(&mut text)?;
    Ok(text)
}
