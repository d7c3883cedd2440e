//! Games on piles: Nim and its relatives, and those whose values are computed from their rules.

use std::io::{self, Write};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use chomp_games::Nimber;
use chomp_games::games::matches::Matches;
use chomp_games::games::moore_nim::{self, Moore};
use chomp_games::games::nim::Nim;
use chomp_games::games::octal::Computed;
use chomp_games::games::ordered_nim::{self, Ordered};
use chomp_games::games::wythoff::{self, Wythoff};
use chomp_games::games::{PILE_GAMES, grundys_game};
use chomp_games::heaps::{HeapGame, Period, Rules, Search};
use chomp_games::lesson::{Playable, Text};
use chomp_games::piles::{Entry, PileGame, Piles};
use clap::{ArgMatches, Args, FromArgMatches, Subcommand};
use serde::Serialize;

use super::{convention, survey};
use crate::arguments::{Memory, list, number};
use crate::mode::Mode;
use crate::progress::Task;
use crate::report::{Answer, Details};
use crate::table::Table;

/// A command for each of the library's [`PILE_GAMES`].
pub struct Listed(&'static Entry, Heaps);

impl Listed {
    pub fn run(self, mode: Mode) -> Result<()> {
        self.1.run((self.0.game)(), mode)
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
            Self::Matches { k, heaps } => heaps.run(Rc::new(Matches::new(k)?), mode),
            Self::MisereNim(piles) => Heaps { piles, misere: true }.run(Rc::new(Nim), mode),
            Self::OrderedNim(Sizes { table: Some(largest), .. }) => {
                print_grid(mode, ordered_nim::table(largest)?, ordered_nim::explain_table)
            }
            Self::MooreNim(Sizes { table: Some(largest), .. }) => {
                print_grid(mode, moore_nim::table(largest)?, moore_nim::explain_table)
            }
            Self::Wythoff(Sizes { table: Some(largest), .. }) => {
                print_grid(mode, wythoff::table(largest)?, wythoff::explain_table)
            }
            Self::OrderedNim(piles) => mode.run(&Ordered::new(piles.read()?)?),
            Self::MooreNim(piles) => mode.run(&Moore::new(piles.read()?)?),
            Self::Wythoff(piles) => match piles.read()?[..] {
                [first, second] => mode.run(&Wythoff::new(first, second)?),
                ref piles => bail!("this game has two piles, not {}", piles.len()),
            },
        }
    }
}

fn print_grid<V: Into<Option<Nimber>>>(
    mode: Mode,
    rows: Vec<Vec<V>>,
    why: fn(&mut Text),
) -> Result<()> {
    let entry = |value: V| value.into().map(|value| value.0);
    let rows = rows.into_iter().map(|row| row.into_iter().map(entry).collect());
    survey(mode, "--table", || Ok(Table::TwoPiles(rows.collect())), why)
}

#[derive(Subcommand)]
pub enum ByRules {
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

impl ByRules {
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
        question.heaps.run_on(&piles, mode, period)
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

#[derive(Args)]
pub struct Sizes {
    /// The sizes of the piles, or `-` to read them from standard input
    #[arg(value_name = "PILE", required_unless_present = "table", allow_negative_numbers = true)]
    sizes: Vec<String>,
    /// Print the Grundy values of the sizes from 0 to N instead
    #[arg(long, value_name = "N", value_parser = number, conflicts_with = "sizes")]
    pub table: Option<u64>,
}

impl Sizes {
    /// The piles, of which a table has none.
    pub fn read(&self) -> Result<Vec<u64>> {
        match self.table {
            Some(largest) => Table::check_size(largest).map(|()| Vec::new()),
            None => list(&self.sizes),
        }
    }
}

#[derive(Args)]
pub struct Heaps {
    #[command(flatten)]
    pub piles: Sizes,
    /// Whoever cannot move wins
    ///
    /// This takes a search of every position that play can reach: up to 2·10^6 positions and
    /// 2·10^7 moves, with sizes up to 10^6. A position without a move has the value 1.
    #[arg(long)]
    pub misere: bool,
}

impl Heaps {
    fn run(&self, game: Rc<dyn PileGame>, mode: Mode) -> Result<()> {
        self.run_on(&Piles::new(game, convention(self.misere), self.piles.read()?), mode, None)
    }

    pub fn run_on(&self, piles: &Piles, mode: Mode, period: Option<Periodicity>) -> Result<()> {
        let Some(largest) = self.piles.table else {
            let answer = || Ok((Answer::of(piles, piles.solve()?), More { period, table: None }));
            return mode.run_with(piles, answer);
        };
        let explain = |text: &mut Text| piles.explain_table(text, largest);
        mode.report("--table", explain, || {
            let table = Table::of_values(largest, |size| piles.value(&[size]).map(Some))?;
            Ok((Answer::default(), More { period, table: Some(table) }))
        })
    }
}

#[derive(Serialize)]
struct More {
    #[serde(flatten)]
    period: Option<Periodicity>,
    #[serde(flatten)]
    table: Option<Table>,
}

#[derive(Default, Serialize)]
pub struct Periodicity {
    period: Option<u64>,
    preperiod: Option<u64>,
    #[serde(skip)]
    line: String,
}

impl Periodicity {
    /// Misère play has no period.
    pub fn of(values: &HeapGame, misere: bool) -> Self {
        if misere {
            return Self::default();
        }
        let line = match values.period() {
            Some(Period { start, length }) => {
                format!("The values have period {length}, from a pile of {start} on.\n")
            }
            None if values.rules().has_period_theorem() => {
                format!("No period was proved by the piles up to {}.\n", values.last_computed())
            }
            None => "No period was sought, since no theorem covers this code.\n".into(),
        };
        let (period, preperiod) = values.period().map(|found| (found.length, found.start)).unzip();
        Self { period, preperiod, line }
    }
}

impl Details for More {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.table.iter().try_for_each(|table| table.write_text(out))?;
        self.period.iter().try_for_each(|period| out.write_all(period.line.as_bytes()))
    }
}
