//! Games on piles: Nim and its relatives, and those whose values are computed from their rules.

use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use chomp_games::games::matches::Matches;
use chomp_games::games::moore_nim::{self, Moore};
use chomp_games::games::nim::Nim;
use chomp_games::games::octal::Computed;
use chomp_games::games::ordered_nim::{self, Ordered};
use chomp_games::games::wythoff::{self, Wythoff};
use chomp_games::games::{PILE_GAMES, grundys_game};
use chomp_games::heaps::{HeapGame, Period, Rules, Search};
use chomp_games::lesson::Playable;
use chomp_games::piles::{Entry, PileGame, Piles};
use clap::{ArgMatches, Args, FromArgMatches, Subcommand};

use super::convention;
use crate::arguments::{Memory, list, number};
use crate::mode::Mode;
use crate::progress::Task;
use crate::report::Report;
use crate::table;

/// The command for one of the library's [`PILE_GAMES`].
pub fn listed(&Entry { name, about, examples, game }: &Entry) -> clap::Command {
    let heading = if examples.len() > 1 { "Examples:" } else { "Example:" };
    let examples = examples.iter().map(|words| format!("\n  solve-game {name} {words}"));
    let command = Heaps::augment_args(clap::Command::new(name))
        .about(about)
        .long_about(format!("{about}\n\nA move {}.", game().rule()))
        .after_help(heading.to_owned() + &String::from_iter(examples));
    if game().tame().is_some() { command.mut_arg("misere", without_search) } else { command }
}

pub fn run_listed(matches: &ArgMatches, mode: Mode) -> Result<()> {
    let given = |entry: &Entry| Some((entry.game, matches.subcommand_matches(entry.name)?));
    let (game, matches) = PILE_GAMES.iter().find_map(given).expect("clap has matched the name");
    Heaps::from_arg_matches(matches)?.run(game(), mode)
}

fn without_search(misere: clap::Arg) -> clap::Arg {
    misere.long_help(None)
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
        #[arg(value_parser = number)]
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
    /// Any game in which a move takes one of the listed amounts
    ///
    /// A move takes one of the amounts from one pile. The period of the Grundy values is given
    /// once it is proved. Without one, a pile is answered if a few seconds' work reaches it.
    #[command(after_help = "Examples:
  solve-game subtraction 1,3,4 100 7
  solve-game subtraction 2,5,7 --table 49")]
    Subtraction {
        /// The amounts, each from 1 to 10^6, joined by commas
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

impl Command {
    pub fn run(self, mode: Mode) -> Result<()> {
        match self {
            Self::Matches { k, heaps } => heaps.run(Rc::new(Matches::new(k)?), mode),
            Self::MisereNim(piles) => Heaps { piles, misere: true }.run(Rc::new(Nim), mode),
            Self::OrderedNim(Sizes { table: Some(largest), .. }) => {
                table::of_two_piles(mode, ordered_nim::table(largest)?, ordered_nim::explain_table)
            }
            Self::MooreNim(Sizes { table: Some(largest), .. }) => {
                table::of_two_piles(mode, moore_nim::table(largest)?, moore_nim::explain_table)
            }
            Self::Wythoff(Sizes { table: Some(largest), .. }) => {
                table::of_two_piles(mode, wythoff::table(largest)?, wythoff::explain_table)
            }
            Self::OrderedNim(piles) => mode.run(&Ordered::new(piles.read()?)?),
            Self::MooreNim(piles) => mode.run(&Moore::new(piles.read()?)?),
            Self::Wythoff(piles) => match piles.read()?[..] {
                [first, second] => mode.run(&Wythoff::new(first, second)?),
                ref piles => bail!("this game has two piles, not {}", piles.len()),
            },
            Self::Subtraction { amounts, question } => {
                let rules = Rules::subtraction(&parse_amounts(&amounts)?)?;
                question.run(rules, Computed::subtraction, true, mode)
            }
            Self::Octal { code, question } => {
                question.run(Rules::octal(&code)?, Computed::octal, true, mode)
            }
            Self::GrundysGame(question) => {
                question.run(grundys_game::rules(), grundys_game::game, false, mode)
            }
        }
    }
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

impl Question {
    fn run(
        &self,
        rules: Rules,
        game: fn(HeapGame) -> Computed,
        tells_period: bool,
        mode: Mode,
    ) -> Result<()> {
        let Heaps { piles, misere } = &self.heaps;
        let sizes = piles.read()?;
        let largest = sizes.iter().copied().chain(piles.table).max().unwrap_or(0);
        let values = self.compute(rules, largest)?;
        let period = tells_period.then(|| Periodicity::of(&values, *misere));
        let piles = Piles::new(Rc::new(game(values)), convention(*misere), sizes);
        self.heaps.run_on(&piles, mode, period)
    }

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
    #[arg(value_name = "PILE", required_unless_present = "table")]
    sizes: Vec<String>,
    /// Print the Grundy values of the sizes from 0 to N instead
    #[arg(long, value_name = "N", value_parser = number, conflicts_with = "sizes")]
    pub table: Option<u64>,
}

impl Sizes {
    /// The piles, of which a table has none.
    pub fn read(&self) -> Result<Vec<u64>> {
        match self.table {
            Some(largest) => table::check_size(largest).map(|()| Vec::new()),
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
        let answer = |report: &mut Report| {
            if let Some(Periodicity { found, .. }) = &period {
                report.key("period", found.map(|period| period.length));
                report.key("preperiod", found.map(|period| period.start));
            }
            match self.piles.table {
                Some(last) => {
                    table::of_one_pile(report, last, |size| piles.value(&[size]).map(Some))?
                }
                None => report.solution(piles, piles.solve()?),
            }
            report.say_each(period.and_then(|period| period.line));
            Ok(())
        };
        match self.piles.table {
            Some(last) => mode.report("--table", |text| piles.explain_table(text, last), answer),
            None => mode.run_with(piles, answer),
        }
    }
}

pub struct Periodicity {
    found: Option<Period>,
    line: Option<String>,
}

impl Periodicity {
    /// Misère play has no period.
    pub fn of(values: &HeapGame, misere: bool) -> Self {
        let line = match values.period() {
            _ if misere => return Self { found: None, line: None },
            Some(Period { start, length }) => {
                format!("The values have period {length}, from a pile of {start} on.")
            }
            None if values.rules().has_period_theorem() => {
                format!("No period was proved by the piles up to {}.", values.last_computed())
            }
            None => "No period was sought, since no theorem covers this code.".into(),
        };
        Self { found: values.period(), line: Some(line) }
    }
}
