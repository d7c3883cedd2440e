//! The options that say which games are played, and how a solution is built and run.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::bail;
use chomp_jury::{BotKind, OutOfRange, Params, Scale, Strategy, olympiad};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde::Serialize;

use crate::input;
use crate::judging::test::Setup;
use crate::languages::{LanguageArgs, positive};
use crate::process::limits::Limits;

pub const MOST_TESTS: i64 = 10_000;
const USUAL_SEED: u64 = 1;
const LIMITS: &str = "Limits for each run";

/// All that decides a verdict, in `run` and in `contest`. It serialises by the options' names, with
/// `_` for `-`.
#[derive(clap::Parser, Clone, Serialize)]
#[command(about = None, long_about = None)]
pub struct Options {
    /// How many tests to play, at most 10000
    #[arg(long, value_name = "N", default_value_t = olympiad::TESTS, display_order = 0)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MOST_TESTS))]
    pub tests: u32,
    #[command(flatten)]
    #[serde(flatten)]
    pub scale: ScaleArgs,
    #[command(flatten)]
    #[serde(flatten)]
    pub setup: SetupArgs,
    /// CPU time, of the solution and its children together
    #[arg(long, value_name = "SECONDS", default_value_t = Limits::CPU_SECONDS)]
    #[arg(value_parser = positive, help_heading = LIMITS)]
    pub time_limit: f64,
    /// Resident memory, of the solution and its children together
    #[arg(long, value_name = "MB", default_value_t = Limits::MEMORY_MB)]
    #[arg(value_parser = positive, help_heading = LIMITS)]
    pub memory_limit: f64,
    /// Time on the clock [default: three times the time limit, plus 2]
    #[arg(long, value_name = "SECONDS", value_parser = positive, help_heading = LIMITS)]
    pub wall_limit: Option<f64>,
    #[command(flatten)]
    #[serde(flatten)]
    pub languages: LanguageArgs,
}

impl Options {
    pub fn limits(&self) -> Limits {
        let usual = Limits::with_time(self.time_limit);
        let wall_seconds = self.wall_limit.unwrap_or(usual.wall_seconds);
        Limits { memory_mb: self.memory_limit, wall_seconds, ..usual }
    }
}

#[derive(clap::Args, Clone, Serialize)]
pub struct ScaleArgs {
    /// The bits a game that earn full marks; the score's other steps move in proportion
    #[arg(long, value_name = "BITS", default_value_t)]
    pub full_marks: Scale,
}

#[derive(clap::Args, Clone, Serialize)]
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

#[derive(clap::Args, Clone, Serialize)]
#[command(next_help_heading = "The games")]
pub struct SetupArgs {
    #[command(flatten)]
    #[serde(flatten)]
    board: BoardArgs,
    /// The bits in the message, at most 10000000 [default: 100000]
    #[arg(long)]
    pub m: Option<u64>,
    /// Send the 0s and 1s in this file instead of random ones
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    pub message: Option<PathBuf>,
    /// The spy's opponent
    #[arg(long, default_value = "random", value_parser = bot_kinds())]
    pub bot: BotKind,
    /// Decides the messages and the bot's choices [default: 1]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
}

impl SetupArgs {
    pub fn resolve(&self, scale: Scale) -> anyhow::Result<Setup> {
        let seed = self.seed.unwrap_or(USUAL_SEED);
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
        Ok(Setup { params, seed, strategy, scale, fixed_message })
    }
}

#[derive(clap::Args)]
pub struct JobArgs {
    /// How many tests to play at once, at most one for each core [default: half the cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl JobArgs {
    pub fn resolve(&self) -> usize {
        // With more jobs than cores, tests would only starve each other.
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.jobs.map_or(cores.div_ceil(2), |jobs| jobs.get().min(cores))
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
