//! `chomp-judge analyse`, and its report in words.

use std::fmt::{self, Formatter};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use chomp_jury::{Move, Tally};
use chomp_review::State;
use chomp_review::analysis::blunders::Blunder;
use chomp_review::analysis::report::{Analyst, LogReport, Report};
use chomp_review::analysis::waste::{Phase, Waste};
use chomp_text::{counted, printable};
use console::style;

use super::Failed;
use crate::options::ScaleArgs;
use crate::{input, output, saved};

/// How many losing moves are drawn.
const DRAWN: usize = 3;
/// A drawing shows at most this many columns and rows, from the poison.
const DRAWN_SIDE: u8 = 20;
/// The advice is wrapped to fit a narrow terminal.
const WIDTH: usize = 80;

/// Find the moves that lost games, where the bits went, and what to change first
#[derive(clap::Args)]
#[command(visible_alias = "analyze", after_help = EXAMPLES)]
pub struct Args {
    /// Anybody's logs, whole or from failed runs, or folders of them; `-` for standard input
    #[arg(value_name = "LOG", required = true)]
    logs: Vec<PathBuf>,
    /// Print JSON, which lists every blunder
    #[arg(long)]
    json: bool,
    /// Take the best play from this table file, instead of the built-in and released tables
    #[arg(long, value_name = "FILE")]
    tables: Option<PathBuf>,
    #[command(flatten)]
    scale: ScaleArgs,
}

const EXAMPLES: &str = "\
Example:
  chomp-judge run --out logs -- ./solution
  chomp-judge analyse logs

A move is safe if the spy can then win whatever the bot does. A blunder is an unsafe move
where a safe one was at hand. Several logs count as the tests of one solution.";

pub fn execute(args: &Args) -> anyhow::Result<()> {
    let scale = args.scale.full_marks;
    let candidates = input::candidate_tables(args.tables.as_deref())?;
    let (mut analyst, mut logs, mut is_damaged) = (Analyst::new(scale), Vec::new(), false);
    for argument in &args.logs {
        for path in logs_at(argument)? {
            let name = path.display().to_string();
            let test = saved::open(&path, &candidates, output::note)?.context(name.clone())?;
            if let Some(damage) = test.damage.as_ref().filter(|damage| !damage.is_cut()) {
                output::note(format_args!("error: {name}: {damage}"));
                is_damaged = true;
            }
            logs.push(analyst.analyse(name, &test));
        }
    }
    if args.json {
        output::print_json(&Report::new(&logs, scale))?;
    } else {
        let groups = logs.chunk_by(|a, b| a.params == b.params);
        let texts: Vec<_> =
            groups.map(|logs| InWords(&Report::new(logs, scale)).to_string()).collect();
        output::print(texts.join("\n\n"))?;
    }
    if is_damaged { Err(Failed.into()) } else { Ok(()) }
}

/// The path itself, or a folder's logs in order. Windows' shells do not expand `*.log`.
fn logs_at(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut logs = input::listed(path)?;
    logs.retain(|log| log.extension().is_some_and(|it| it.eq_ignore_ascii_case("log")));
    ensure!(!logs.is_empty(), "the folder {} has no .log file", path.display());
    // Shorter names first, so that test 100 follows test 99.
    logs.sort_by_key(|log| log.as_os_str().len());
    Ok(logs)
}

/// The logs must have the same n, k and m.
struct InWords<'a>(&'a Report<'a>);

impl fmt::Display for InWords<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let report = self.0;
        let Some(first) = report.logs.first() else { return Ok(()) };
        writeln!(f, "{}\n", first.params.describe())?;
        write_logs(f, report.logs)?;
        match &first.why_no_blunders {
            Some(reason) => writeln!(f, "\nNo blunders were looked for: {reason}.")?,
            None => write_losses(f, report.logs)?,
        }
        if let Some(waste) = &report.waste {
            write_waste(f, waste)?;
            write_phases(f, &waste.phases)?;
        }
        if let Some(reason) = &report.why_no_waste {
            writeln!(f, "\nThe waste is unknown: {reason}.")?;
        }
        heading(f, "The change that would gain most")?;
        write_wrapped(f, &report.advice_words().en)
    }
}

fn heading(f: &mut Formatter<'_>, text: impl fmt::Display) -> fmt::Result {
    writeln!(f, "\n{}", style(text).bold())
}

fn write_wrapped(f: &mut Formatter<'_>, text: &str) -> fmt::Result {
    for line in text.lines() {
        let mut rest = line;
        while let Some(end) = rest.get(..WIDTH).and_then(|start| start.rfind(' ')) {
            writeln!(f, "{}", &rest[..end])?;
            rest = &rest[end + 1..];
        }
        writeln!(f, "{rest}")?;
    }
    Ok(())
}

fn write_logs(f: &mut Formatter<'_>, logs: &[LogReport]) -> fmt::Result {
    writeln!(f, "{}", style(" games    lost  blunders  bits a game  score  log").bold())?;
    for log in logs {
        let Tally { games, lost, bits_per_game, score } = log.tally;
        let more = if log.blunders_stop_at.is_some() { "+" } else { "" };
        let blunders = log.blunders.as_ref().map_or("-".into(), |it| format!("{}{more}", it.len()));
        let bits = if log.failure.is_some() { "-".into() } else { format!("{bits_per_game:.1}") };
        let score = if log.state == State::Hidden { "-".into() } else { format!("{score:.2}") };
        let name = printable(&log.log);
        writeln!(f, "{games:>6}  {lost:>6}  {blunders:>8}  {bits:>11}  {score:>5}  {name}")?;
    }
    for log in logs {
        if let Some(failure) = &log.failure {
            writeln!(f, "\n{}: {}", printable(&log.log), printable(failure))?;
        }
    }
    Ok(())
}

fn write_losses(f: &mut Formatter<'_>, logs: &[LogReport]) -> fmt::Result {
    let mut drawn = 0;
    for log in logs.iter().filter(|log| log.tally.lost > 0) {
        heading(f, format_args!("The moves that lost, in {}", printable(&log.log)))?;
        let mut follows_drawing = false;
        for blunder in log.losing_moves() {
            writeln!(f, "{}{blunder}", if follows_drawing { "\n" } else { "" })?;
            follows_drawing = drawn < DRAWN;
            if follows_drawing {
                draw(f, blunder, drawn == 0)?;
                drawn += 1;
            }
        }
        if let Some(game) = log.blunders_stop_at {
            writeln!(f, "The list is full, and stops at game {game}.")?;
        }
        if let games @ 1.. = log.lost_without_blunder() {
            writeln!(f, "In {} the bot's opening left no safe move.", counted(games, "lost game"))?;
        }
    }
    let unpunished = logs.iter().find_map(|log| Some((log, log.blunders.as_ref()?.first()?)));
    if let (0, Some((log, blunder))) = (drawn, unpunished) {
        heading(f, format_args!("The first blunder, in {}", printable(&log.log)))?;
        writeln!(f, "{blunder}")?;
        draw(f, blunder, true)?;
        writeln!(f, "\nNo blunder lost a game here, but each could have.")?;
    }
    Ok(())
}

fn draw(f: &mut Formatter<'_>, blunder: &Blunder, with_legend: bool) -> fmt::Result {
    let is_at = |cell: &Move, x, y| cell.coordinates() == (x, y);
    let (columns, rows) = (blunder.widths[0], blunder.widths.len() as u8);
    writeln!(f)?;
    for y in (1..=rows.min(DRAWN_SIDE)).rev() {
        write!(f, "{y:>4} |")?;
        for x in 1..=blunder.widths[usize::from(y - 1)].min(DRAWN_SIDE) {
            let mark = match (x, y) {
                _ if is_at(&blunder.played, x, y) => style('X').red().bold(),
                _ if blunder.safe.iter().any(|cell| is_at(cell, x, y)) => style('+').green(),
                (1, 1) => style('P'),
                _ => style('o'),
            };
            write!(f, "  {mark}")?;
        }
        writeln!(f)?;
    }
    let labels: String = (1..=columns.min(DRAWN_SIDE)).map(|x| format!("{x:>3}")).collect();
    let cropped = if columns.max(rows) > DRAWN_SIDE { "  (a corner of the board)" } else { "" };
    writeln!(f, "      {labels}{cropped}")?;
    if with_legend {
        writeln!(f, "   X played, + safe, o unsafe, P the poison")?;
    }
    Ok(())
}

fn write_waste(f: &mut Formatter<'_>, waste: &Waste) -> fmt::Result {
    heading(f, "Where the bits go, in bits a game")?;
    let lines = [
        ("best play", Some(waste.best), "our spy's, with the same luck"),
        ("- region", Some(waste.region), "keeping to one part of the board"),
        ("- bite sizes", Some(waste.bite_sizes), "how often each size is played"),
        ("- placement", Some(waste.placement), "the choice among bites of one size"),
        ("- coding", waste.coding, "unused choice: the coding, or an unseen habit"),
        ("- unsafe moves", Some(waste.unsafe_moves), "negative if the risk buys bits"),
        ("- last game", waste.last_game, "what was left of it when the message ended"),
        ("= carried", waste.bits_per_game, ""),
    ];
    for (name, bits, meaning) in lines {
        // Adding 0 turns a rounded -0 into 0.
        let bits = bits.map_or("-".into(), |it| format!("{:.1}", (it * 10.0).round() / 10.0 + 0.0));
        writeln!(f, "{}", format!("{name:<14}  {bits:>7}  {meaning}").trim_end())?;
    }
    match waste.coding {
        None => writeln!(f, "Run 1 did not end, so nobody knows how much of the message it sent."),
        // The fits are good to a few dozen bits in all.
        Some(bits) if bits * (waste.games as f64) < -100.0 && bits < -0.01 * waste.best => {
            writeln!(f, "The moves seem to hold fewer bits than a random message of m bits needs.")
        }
        Some(_) => Ok(()),
    }
}

fn write_phases(f: &mut Formatter<'_>, phases: &[Phase]) -> fmt::Result {
    heading(f, "Bite sizes, in % of the turns: the player's / the best play's")?;
    let sizes = ["1 cell", "2", "3", "4", "5", "6+"].map(|size| format!("{size:>9}")).concat();
    writeln!(f, "cells left{sizes}    mean size")?;
    for Phase { most_cells, fewest_cells, player, best, .. } in phases {
        write!(f, "{:>10}", format!("{most_cells}-{fewest_cells}"))?;
        for (played, best) in player.shares.iter().zip(best.shares) {
            write!(f, "{:>9}", format!("{:.0}/{:.0}", 100.0 * played, 100.0 * best))?;
        }
        writeln!(f, "{:>13}", format!("{:.1}/{:.1}", player.mean, best.mean))?;
    }
    Ok(())
}
