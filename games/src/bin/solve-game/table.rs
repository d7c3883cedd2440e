//! Tables of Grundy values, for `--table N`.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use chomp_games::Nimber;
use serde::Serialize;

use crate::report::Details;

const MAX_LARGEST: u64 = 1_000_000;
const PER_ROW: usize = 10;

/// An entry is `None` where the game has no such position.
#[derive(Serialize)]
pub enum Table {
    #[serde(rename = "table")]
    OnePile(Vec<Option<u64>>),
    #[serde(rename = "table")]
    TwoPiles(Vec<Vec<Option<u64>>>),
}

impl Table {
    pub fn check_size(largest: u64) -> Result<()> {
        ensure!(largest <= MAX_LARGEST, "--table goes up to {MAX_LARGEST}, not {largest}");
        Ok(())
    }

    /// The values of the sizes from 0 to `largest`.
    pub fn of_values(
        largest: u64,
        value: impl Fn(u64) -> chomp_games::Result<Option<Nimber>>,
    ) -> Result<Self> {
        Self::check_size(largest)?;
        let entries = (0..=largest).map(|size| Ok(value(size)?.map(|value| value.0)));
        Ok(Self::OnePile(entries.collect::<Result<_>>()?))
    }
}

impl Details for Table {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::OnePile(values) => {
                writeln!(out, "Grundy values, for the row's size plus the column's:")?;
                write_grid(out, &values.chunks(PER_ROW).collect::<Vec<_>>(), PER_ROW)
            }
            Self::TwoPiles(rows) => {
                writeln!(out, "Grundy values, the first pile down and the second across:")?;
                write_grid(out, &rows.iter().map(Vec::as_slice).collect::<Vec<_>>(), 1)
            }
        }
    }
}

/// Writes `rows` under column numbers, with row labels that are `step` apart.
fn write_grid(out: &mut dyn Write, rows: &[&[Option<u64>]], step: usize) -> io::Result<()> {
    let columns = rows[0].len();
    let largest =
        rows.iter().copied().flatten().flatten().fold(columns as u64 - 1, |a, &b| a.max(b));
    let width = largest.to_string().len() + 1;
    let margin = ((rows.len() - 1) * step).to_string().len();
    write!(out, "{:margin$} |", "")?;
    (0..columns).try_for_each(|column| write!(out, "{column:width$}"))?;
    writeln!(out, "\n{:-<margin$}-+{}", "", "-".repeat(columns * width))?;
    for (index, row) in rows.iter().enumerate() {
        write!(out, "{:margin$} |", index * step)?;
        for entry in *row {
            match entry {
                Some(value) => write!(out, "{value:width$}")?,
                None => write!(out, "{:>width$}", "-")?,
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
