//! The options that say which games are played.

use std::path::PathBuf;

use anyhow::bail;
use chomp_jury::olympiad;
use chomp_jury::rules::bot::{BotKind, Strategy};
use chomp_jury::rules::params::{OutOfRange, Params};
use chomp_jury::score::Scale;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::input;
use crate::judging::test::Setup;

#[derive(clap::Args)]
pub struct ScaleArgs {
    /// The bits a game that earn full marks; the score's other steps move in proportion
    #[arg(long, value_name = "BITS", default_value_t)]
    pub full_marks: Scale,
}

#[derive(clap::Args)]
pub struct BoardArgs {
    /// The side of the board, from 2 to 64
    #[arg(long, default_value_t = olympiad::N as u64)]
    n: u64,
    /// The most cells that the bot paints in a move
    #[arg(long, default_value_t = olympiad::K as u64)]
    k: u64,
}

impl BoardArgs {
    pub fn params(&self, m: u64) -> Result<Params, OutOfRange> {
        Params::new(self.n, self.k, m)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "The games")]
pub struct SetupArgs {
    #[command(flatten)]
    board: BoardArgs,
    /// The bits in the message, at most 10000000 [default: 100000]
    #[arg(long)]
    m: Option<u64>,
    /// Send the 0s and 1s in this file instead of random ones
    #[arg(long, value_name = "FILE")]
    pub message: Option<PathBuf>,
    /// The spy's opponent
    #[arg(long, default_value = "random", value_parser = bot_kinds())]
    pub bot: BotKind,
    /// Decides the messages and the bot's choices
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
}

impl SetupArgs {
    pub fn resolve(&self, scale: Scale) -> anyhow::Result<Setup> {
        let fixed_message = self.message.as_deref().map(input::message).transpose()?;
        let length = fixed_message.as_ref().map(|message| message.digits().len() as u64);
        match (self.m, length) {
            (Some(m), Some(length)) if m != length => {
                bail!("--m is {m}, but the --message file has {length} bits")
            }
            (None, Some(0)) => bail!("the --message file has no bits; add --m 0 if that is meant"),
            _ => {}
        }
        let params = self.board.params(length.or(self.m).unwrap_or(olympiad::M as u64))?;
        let strategy = Strategy::new(self.bot, params)?;
        Ok(Setup { params, seed: self.seed, strategy, scale, fixed_message })
    }
}

fn bot_kinds() -> impl TypedValueParser<Value = BotKind> {
    PossibleValuesParser::new([
        PossibleValue::new("random")
            .help("The jury's bot: uniform over the moves of at most k cells"),
        PossibleValue::new("hostile")
            .help("The same, but it wins whenever it can force a win (k up to 16)"),
    ])
    .map(|name| if name == "hostile" { BotKind::Hostile } else { BotKind::Random })
}
