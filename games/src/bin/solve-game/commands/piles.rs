//! Nim and its relatives.

use std::rc::Rc;

use anyhow::{Result, bail};
use chomp_games::Nimber;
use chomp_games::games::PILE_GAMES;
use chomp_games::games::matches::Matches;
use chomp_games::games::moore_nim::{self, Moore};
use chomp_games::games::nim::Nim;
use chomp_games::games::ordered_nim::{self, Ordered};
use chomp_games::games::wythoff::{self, Wythoff};
use chomp_games::lesson::Text;
use chomp_games::piles::Entry;
use clap::{ArgMatches, Args, FromArgMatches, Subcommand};

use super::sizes::{Heaps, Sizes};
use crate::arguments::{list, number};
use crate::mode::Mode;
use crate::report::Answer;
use crate::table::Table;

/// A command for each of the library's [`PILE_GAMES`].
pub struct Listed(&'static Entry, Heaps);

impl Listed {
    pub fn run(self, mode: Mode) -> Result<()> {
        self.1.run((self.0.game)(), mode, None)
    }

    fn command(&Entry { name, about, examples, game }: &Entry) -> clap::Command {
        let heading = if examples.len() > 1 { "Examples:" } else { "Example:" };
        let examples = examples.iter().map(|words| format!("\n  solve-game {name} {words}"));
        let command = Heaps::augment_args(clap::Command::new(name))
            .about(about)
            .long_about(format!("{about}\n\nA move {}.", game().rule()))
            .after_help(heading.to_owned() + &String::from_iter(examples));
        if game().tame().is_some() { command.mut_arg("misere", without_search) } else { command }
    }
}

fn without_search(misere: clap::Arg) -> clap::Arg {
    misere.long_help(None)
}

impl Subcommand for Listed {
    fn augment_subcommands(program: clap::Command) -> clap::Command {
        program.subcommands(PILE_GAMES.iter().map(Self::command))
    }

    fn augment_subcommands_for_update(program: clap::Command) -> clap::Command {
        Self::augment_subcommands(program)
    }

    fn has_subcommand(name: &str) -> bool {
        PILE_GAMES.iter().any(|entry| entry.name == name)
    }
}

impl FromArgMatches for Listed {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |entry: &'static Entry| Some((entry, matches.subcommand_matches(entry.name)?));
        let (entry, matches) =
            PILE_GAMES.iter().find_map(given).expect("clap has matched the name");
        Ok(Self(entry, Heaps::from_arg_matches(matches)?))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Nim in which a move takes at most K matches
    ///
    /// A move takes from 1 to K matches from one pile.
    #[command(
        after_help = "Examples:\n  solve-game matches 3 10 5\n  solve-game matches 3 --table 19"
    )]
    #[command(mut_arg("misere", without_search))]
    Matches {
        /// The most matches that a move takes
        #[arg(value_parser = number, allow_negative_numbers = true)]
        k: u64,
        #[command(flatten)]
        heaps: Heaps,
    },
    /// Nim in which whoever takes the last stone loses
    ///
    /// A move takes any stones from one pile. Whoever cannot move wins, so empty piles have the
    /// Grundy value 1.
    #[command(after_help = "Example:\n  solve-game misere-nim 1 1 5")]
    MisereNim(Sizes),
    /// Nim whose piles must stay in nondecreasing order
    ///
    /// A move takes stones from one pile, but leaves it no smaller than the pile before it. Empty
    /// piles keep their places. The table is for two piles, with N up to 1000.
    #[command(after_help = "Example:\n  solve-game ordered-nim 1 3 4 7")]
    OrderedNim(Sizes),
    /// Nim in which a move may take from two piles
    ///
    /// A move takes any stones from one pile or from two. With over three nonempty piles, the
    /// Grundy value of a win is given if there are at most 10^4 positions. The table is for two
    /// piles, with N up to 1000.
    #[command(after_help = "Example:\n  solve-game moore-nim 2 3 4")]
    MooreNim(Sizes),
    /// Two piles: take from one, or equally from both
    ///
    /// A move takes any stones from one pile, or the same number from both. The Grundy value of a
    /// win is given for piles up to 300, which is also the limit of the table.
    #[command(after_help = "Examples:\n  solve-game wythoff 5 8\n  solve-game wythoff --table 12")]
    #[command(mut_arg("sizes", |sizes| sizes.help("The sizes of the two piles")))]
    Wythoff(Sizes),
}

impl Command {
    pub fn run(self, mode: Mode) -> Result<()> {
        match self {
            Self::Matches { k, heaps } => heaps.run(Rc::new(Matches::new(k)?), mode, None),
            Self::MisereNim(piles) => Heaps { piles, misere: true }.run(Rc::new(Nim), mode, None),
            Self::OrderedNim(Sizes { table: Some(largest), .. }) => {
                table(mode, ordered_nim::table(largest)?, ordered_nim::explain_table)
            }
            Self::MooreNim(Sizes { table: Some(largest), .. }) => {
                table(mode, moore_nim::table(largest)?, moore_nim::explain_table)
            }
            Self::Wythoff(Sizes { table: Some(largest), .. }) => {
                table(mode, wythoff::table(largest)?, wythoff::explain_table)
            }
            Self::OrderedNim(piles) => mode.run(&Ordered::new(list(&piles.sizes)?)?),
            Self::MooreNim(piles) => mode.run(&Moore::new(list(&piles.sizes)?)?),
            Self::Wythoff(piles) => match list(&piles.sizes)?[..] {
                [first, second] => mode.run(&Wythoff::new(first, second)?),
                ref piles => bail!("this game has two piles, not {}", piles.len()),
            },
        }
    }
}

fn table(
    mode: Mode,
    rows: Vec<Vec<impl Into<Option<Nimber>>>>,
    explain: fn(&mut Text),
) -> Result<()> {
    let explain = |text: &mut Text| {
        explain(text);
        Ok(())
    };
    mode.report("--table", explain, || Ok((Answer::default(), Table::of_rows(rows))))
}
