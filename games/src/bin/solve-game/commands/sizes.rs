//! The arguments and the answer that all games on piles share.

use std::io::{self, Write};
use std::rc::Rc;

use anyhow::Result;
use chomp_games::Convention;
use chomp_games::heaps::{HeapGame, Period};
use chomp_games::lesson::{Playable, Text};
use chomp_games::piles::{PileGame, Piles};
use clap::Args;
use serde::Serialize;

use crate::arguments::{list, number};
use crate::mode::Mode;
use crate::report::{Answer, Details};
use crate::table::Table;

#[derive(Args)]
pub struct Sizes {
    /// The sizes of the piles, or `-` to read them from standard input
    #[arg(value_name = "PILE", required_unless_present = "table", allow_negative_numbers = true)]
    pub sizes: Vec<String>,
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

pub fn convention(misere: bool) -> Convention {
    if misere { Convention::Misere } else { Convention::Normal }
}

impl Heaps {
    pub fn run(
        &self,
        game: Rc<dyn PileGame>,
        mode: Mode,
        period: Option<Periodicity>,
    ) -> Result<()> {
        self.run_on(Piles::new(game, convention(self.misere), self.piles.read()?), mode, period)
    }

    pub fn run_on(&self, piles: Piles, mode: Mode, period: Option<Periodicity>) -> Result<()> {
        let Some(largest) = self.piles.table else {
            let answer = || Ok((Answer::of(&piles, piles.solve()?), More { period, table: None }));
            return mode.run_with(&piles, answer);
        };
        print_table(mode, &piles, largest, period, |text| piles.explain_table(text, largest))
    }
}

pub fn print_table(
    mode: Mode,
    piles: &Piles,
    largest: u64,
    period: Option<Periodicity>,
    explain: impl FnOnce(&mut Text) -> chomp_games::Result<()>,
) -> Result<()> {
    mode.report("--table", explain, || {
        let table = Table::of_values(largest, |size| piles.value(&[size]).map(Some))?;
        Ok((Answer::default(), More { period, table: Some(table) }))
    })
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
