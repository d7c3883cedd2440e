//! Nim and its relatives.

use anyhow::{Result, ensure};
use chomp_games::games::{
    halving_nim, lasker_nim, matches, misere_nim, moore_nim, ordered_nim, partition_nim, wythoff,
};
use chomp_games::heaps::PileMove;
use chomp_games::{Nimber, Solution};
use clap::{Args, Subcommand};

use crate::arguments::{list, number};
use crate::report::{Answer, Format, Move, enumeration};
use crate::table::Table;

const MAX_ORDERED_TABLE: u64 = 1000;

#[derive(Subcommand)]
pub enum Command {
    /// Nim in which a move takes at most K matches
    ///
    /// A move takes from 1 to K matches from one pile.
    #[command(
        after_help = "Examples:\n  solve-game matches 3 10 5\n  solve-game matches 3 --table 19"
    )]
    Matches {
        /// The most matches that a move takes
        #[arg(value_parser = number, allow_negative_numbers = true)]
        k: u64,
        #[command(flatten)]
        piles: Piles,
    },
    /// Nim in which whoever takes the last stone loses
    ///
    /// A move takes any stones from one pile. Whoever cannot move wins, so empty piles have the
    /// Grundy value 1.
    #[command(after_help = "Example:\n  solve-game misere-nim 1 1 5")]
    MisereNim(Piles),
    /// Nim in which an even pile may be halved
    ///
    /// A move takes any stones from one pile, or splits an even pile into two equal ones.
    #[command(after_help = "Example:\n  solve-game halving-nim 3 4 5")]
    HalvingNim(Piles),
    /// Nim in which a pile may be split in two
    ///
    /// A move takes any stones from one pile, or splits it into two nonempty piles.
    #[command(
        after_help = "Examples:\n  solve-game lasker-nim 1 2 3\n  solve-game lasker-nim --table 19"
    )]
    LaskerNim(Piles),
    /// Nim in which a pile may be split into any number of piles
    ///
    /// A move takes any stones from one pile, or splits it into two or more nonempty piles.
    #[command(after_help = "Examples:
  solve-game partition-nim 8 9
  solve-game partition-nim --table 29")]
    PartitionNim(Piles),
    /// Nim whose piles must stay in nondecreasing order
    ///
    /// A move takes stones from one pile, but leaves it no smaller than the pile before it. Empty
    /// piles keep their places. The table is for two piles, with N up to 1000.
    #[command(after_help = "Example:\n  solve-game ordered-nim 1 3 4 7")]
    OrderedNim(Piles),
    /// Nim in which a move may take from two piles
    ///
    /// A move takes any stones from one pile or from two. The Grundy value of a win is given if
    /// there are at most 10^4 positions. The table is for two piles, with N up to 99.
    #[command(after_help = "Example:\n  solve-game moore-nim 2 3 4")]
    MooreNim(Piles),
    /// Two piles: take from one, or equally from both
    ///
    /// A move takes any stones from one pile, or the same number from both. The Grundy value of a
    /// win is given for piles up to 300, which is also the limit of the table.
    #[command(after_help = "Examples:\n  solve-game wythoff 5 8\n  solve-game wythoff --table 12")]
    #[command(mut_arg("sizes", |sizes| sizes.help("The sizes of the two piles")))]
    Wythoff(Piles),
}

#[derive(Args)]
pub struct Piles {
    /// The sizes of the piles, or `-` to read them from standard input
    #[arg(value_name = "PILE", required_unless_present = "table", allow_negative_numbers = true)]
    pub sizes: Vec<String>,
    /// Print the Grundy values of the sizes from 0 to N instead
    #[arg(long, value_name = "N", value_parser = number, conflicts_with = "sizes")]
    pub table: Option<u64>,
}

impl Command {
    pub fn run(self, format: Format) -> Result<()> {
        match self {
            Self::Matches { k, piles } => piles.run(format, |piles| matches::solve(k, piles)),
            Self::MisereNim(piles) => piles.run(format, misere_nim::solve),
            Self::HalvingNim(piles) => piles.run(format, halving_nim::solve),
            Self::LaskerNim(piles) => piles.run(format, lasker_nim::solve),
            Self::PartitionNim(piles) => piles.run(format, partition_nim::solve),
            Self::OrderedNim(Piles { table: Some(largest), .. }) => {
                Table::of_rows(ordered_table(largest)?).print(format)
            }
            Self::OrderedNim(piles) => piles.run(format, ordered_nim::solve),
            Self::MooreNim(Piles { table: Some(largest), .. }) => {
                Table::of_rows(moore_nim::table(largest)?).print(format)
            }
            Self::MooreNim(piles) => {
                let piles = list(&piles.sizes)?;
                Answer::from_solution(moore_nim::solve(&piles)?, |after| leave(&piles, after))
                    .print(format, ())
            }
            Self::Wythoff(Piles { table: Some(largest), .. }) => {
                Table::of_rows(wythoff::table(largest)?).print(format)
            }
            Self::Wythoff(piles) => {
                let piles = list(&piles.sizes)?;
                ensure!(piles.len() == 2, "this game has two piles, not {}", piles.len());
                let solution = wythoff::solve(piles[0], piles[1])?;
                Answer::from_solution(solution, |(a, b)| leave(&piles, vec![a, b]))
                    .print(format, ())
            }
        }
    }
}

impl Piles {
    fn run(
        self,
        format: Format,
        solve: impl Fn(&[u64]) -> chomp_games::Result<Solution<PileMove>>,
    ) -> Result<()> {
        if let Some(largest) = self.table {
            return Table::of_solutions(largest, |pile| solve(&[pile]))?.print(format);
        }
        let piles = list(&self.sizes)?;
        Answer::from_solution(solve(&piles)?, |best| describe(&piles, best)).print(format, ())
    }
}

pub fn describe(piles: &[u64], PileMove { pile, parts }: PileMove) -> Move {
    let place = pile as u64 + 1;
    let taken = piles[pile] - parts.iter().sum::<u64>();
    let listed = enumeration(&parts);
    let words = match (parts.len(), taken) {
        (0, _) => return Move::new([place, 0], format!("take all of pile {place}")),
        (1, _) => format!("take {taken} from pile {place}, leaving {listed}"),
        (_, 0) => format!("split pile {place} into {listed}"),
        _ => format!("take {taken} from pile {place} and split the rest into {listed}"),
    };
    Move::new([vec![place], parts].concat(), words)
}

/// Describes a move that is given by all the piles after it.
fn leave(before: &[u64], after: Vec<u64>) -> Move {
    let changes = before.iter().zip(&after).zip(1..).filter(|((before, after), _)| before != after);
    let takes = changes.map(|((before, after), place)| {
        format!("{} from pile {place} (leaving {after})", before - after)
    });
    let words = format!("take {}", enumeration(takes));
    Move::new(after, words)
}

fn ordered_table(largest: u64) -> Result<Vec<Vec<Option<Nimber>>>> {
    ensure!(largest <= MAX_ORDERED_TABLE, "--table goes up to {MAX_ORDERED_TABLE}, not {largest}");
    let value = |first, second| {
        Ok(if first <= second { ordered_nim::solve(&[first, second])?.grundy } else { None })
    };
    (0..=largest).map(|first| (0..=largest).map(|second| value(first, second)).collect()).collect()
}
