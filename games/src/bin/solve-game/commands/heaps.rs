//! Heap games whose values are computed from their rules.

use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use chomp_games::games::grundys_game;
use chomp_games::games::octal::Computed;
use chomp_games::heaps::{HeapGame, Rules, Search};
use chomp_games::piles::Piles;
use clap::{Args, Subcommand};

use super::sizes::{Heaps, Periodicity, convention};
use crate::arguments::{Memory, number};
use crate::mode::Mode;
use crate::progress::Task;

#[derive(Subcommand)]
pub enum Command {
    /// Any game in which a move takes one of the listed amounts
    ///
    /// A move takes one of the amounts from one pile. The period of the Grundy values is given
    /// once it is proved. Without one, a pile is answered if a few seconds' work reaches it.
    #[command(after_help = "Examples:
  solve-game subtraction 1,3,4 100 7
  solve-game subtraction 2,5,7 --table 49")]
    Subtraction {
        /// The amounts, each from 1 to 10^6, joined by commas
        #[arg(allow_negative_numbers = true)]
        amounts: String,
        #[command(flatten)]
        question: Question,
    },
    /// Any octal game, such as Kayles (0.77)
    ///
    /// The k-th digit after the point says what a move that takes k stones from a pile may leave:
    /// it is the sum of 1 for nothing, 2 for one pile, 4 for two piles and 8 for three, written
    /// from 0 to F. The digit before the point is for splits that take nothing. A ! after a digit
    /// wants the piles that are left to differ, and digits in brackets at the end repeat for
    /// ever: 4!.0 is Grundy's game, and 0.[3] is Nim. In bash, put such codes in single quotes. A
    /// lone 4 stands for 4.0.
    ///
    /// The period of the Grundy values is given once it is proved, which is never with ! or
    /// brackets. Without one, a pile is answered if a few seconds' work reaches it.
    #[command(after_help = "Examples:
  solve-game octal 0.77 5 1000
  solve-game octal 0.77 --table 99
  solve-game octal 0.3F --table 20 --misere")]
    #[allow(rustdoc::broken_intra_doc_links, reason = "the brackets are a code's")]
    Octal {
        /// The game's code, with up to 100 digits after the point
        code: String,
        #[command(flatten)]
        question: Question,
    },
    /// Split a pile into two unequal piles
    ///
    /// A move splits one pile into two nonempty piles of different sizes. No period is known, so
    /// a pile is answered if a few seconds' work reaches it.
    #[command(after_help = "Examples:
  solve-game grundys-game 8 13
  solve-game grundys-game --table 99")]
    GrundysGame(Question),
}

#[derive(Args)]
#[command(mut_arg("memory", |memory| memory.requires("values")))]
pub struct Question {
    #[command(flatten)]
    heaps: Heaps,
    /// Compute the piles up to N, or until a period is proved, however long it takes
    #[arg(long, value_name = "N", value_parser = number, conflicts_with = "misere")]
    values: Option<u64>,
    #[command(flatten)]
    memory: Memory,
}

impl Command {
    pub fn run(self, mode: Mode) -> Result<()> {
        let (rules, game, question): (_, fn(HeapGame) -> Computed, _) = match &self {
            Self::Subtraction { amounts, question } => {
                (Rules::subtraction(&parse_amounts(amounts)?)?, Computed::subtraction, question)
            }
            Self::Octal { code, question } => (Rules::octal(code)?, Computed::octal, question),
            Self::GrundysGame(question) => (grundys_game::rules(), grundys_game::game, question),
        };
        let Heaps { piles, misere } = &question.heaps;
        let sizes = piles.read()?;
        let values =
            question.compute(rules, sizes.iter().copied().chain(piles.table).max().unwrap_or(0))?;
        let period =
            (!matches!(self, Self::GrundysGame(_))).then(|| Periodicity::of(&values, *misere));
        let piles = Piles::new(Rc::new(game(values)), convention(*misere), sizes);
        question.heaps.run_on(piles, mode, period)
    }
}

impl Question {
    fn compute(&self, rules: Rules, largest: u64) -> Result<HeapGame> {
        if self.heaps.misere {
            // Misère play asks only for the moves.
            return Ok(HeapGame::new(rules, Search::UpTo { heap: 0, memory: u64::MAX }, drop)?);
        }
        let progress = Task::PeriodSearch.show();
        let further = |error| anyhow!("{error}; --values N computes the heaps up to N");
        let game = match self.values {
            Some(heap) => {
                let may_repeat = rules.has_period_theorem();
                ensure!(
                    may_repeat || largest <= heap,
                    "a pile of {largest} is beyond --values {heap}"
                );
                let memory = self.memory.bytes();
                HeapGame::new(rules, Search::UpTo { heap, memory }, progress)?
            }
            None => HeapGame::new(rules, Search::ForHeap(largest), progress).map_err(further)?,
        };
        game.grundy(largest).map_err(further)?;
        Ok(game)
    }
}

fn parse_amounts(amounts: &str) -> Result<Vec<u64>> {
    let parse = |word: &str| number(word.trim()).with_context(|| format!("an amount is {word:?}"));
    amounts.split(',').map(parse).collect()
}
