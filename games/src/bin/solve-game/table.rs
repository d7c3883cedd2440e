//! Tables of Grundy values, for `--table N`. An entry is `None` where the game has no such position.

use anyhow::{Result, ensure};
use chomp_games::Nimber;
use chomp_games::lesson::Text;

use crate::mode::Mode;
use crate::report::Report;

const MAX_LARGEST: u64 = 1_000_000;
const PER_ROW: usize = 10;

pub fn check_size(largest: u64) -> Result<()> {
    ensure!(largest <= MAX_LARGEST, "--table goes up to {MAX_LARGEST}, not {largest}");
    Ok(())
}

/// The values of the sizes from 0 to `largest`.
pub fn of_one_pile(
    report: &mut Report,
    largest: u64,
    value: impl Fn(u64) -> chomp_games::Result<Option<Nimber>>,
) -> Result<()> {
    check_size(largest)?;
    let entries = (0..=largest).map(|size| Ok(value(size)?.map(|value| value.0)));
    let entries = entries.collect::<Result<Vec<_>>>()?;
    report.key("table", &entries);
    report.say("Grundy values, for the row's size plus the column's:");
    say_grid(report, &entries.chunks(PER_ROW).collect::<Vec<_>>(), PER_ROW);
    Ok(())
}

/// Prints the `rows`, whose values `why` explains.
pub fn of_two_piles<V: Into<Option<Nimber>>>(
    mode: Mode,
    rows: Vec<Vec<V>>,
    why: fn(&mut Text),
) -> Result<()> {
    let entries = |row: Vec<V>| row.into_iter().map(|value| Some(value.into()?.0)).collect();
    let rows: Vec<Vec<_>> = rows.into_iter().map(entries).collect();
    mode.survey("--table", why, |report| {
        report.key("table", &rows);
        report.say("Grundy values, the first pile down and the second across:");
        say_grid(report, &rows.iter().map(Vec::as_slice).collect::<Vec<_>>(), 1);
        Ok(())
    })
}

/// Puts `rows` under column numbers, with row labels that are `step` apart.
fn say_grid(report: &mut Report, rows: &[&[Option<u64>]], step: usize) {
    let heading: Vec<_> = (0..rows[0].len() as u64).map(Some).collect();
    let largest = rows.iter().copied().flatten().chain(&heading).flatten().max();
    let width = largest.unwrap_or(&0).to_string().len() + 1;
    let margin = ((rows.len() - 1) * step).to_string().len();
    let cell = |entry: &Option<u64>| match entry {
        Some(value) => format!("{value:width$}"),
        None => format!("{:>width$}", "-"),
    };
    let cells = |row: &[Option<u64>]| row.iter().map(cell).collect::<String>();
    report.say(format!("{:margin$} |{}", "", cells(&heading)));
    report.say(format!("{:-<margin$}-+{}", "", "-".repeat(heading.len() * width)));
    let line = |(index, row): (usize, &&[_])| format!("{:margin$} |{}", index * step, cells(row));
    report.say_each(rows.iter().enumerate().map(line));
}
