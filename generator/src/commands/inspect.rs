//! `chomp-generator inspect`.

use super::Format;
use crate::evaluate::Trial;
use crate::source::{Identity, Loaded, Source};
use anyhow::{Result, ensure};
use chomp_spy::{Move, Policy, Staircase};
use clap::Args;
use serde::Serialize;
use std::fmt;
use std::io::Write;

/// Enough for an error of about a tenth of a bit.
const GAMES: usize = 400;

/// Draw a position with its safe moves, both players' probabilities and the bits still to come
#[derive(Args)]
#[command(after_help = "Example:\n  chomp-generator inspect 5 5 4 2 1")]
pub struct Inspect {
    /// The heights of the columns, from the left
    #[arg(required = true, value_name = "HEIGHT")]
    heights: Vec<u8>,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Cell {
    /// Column and row, from 1.
    r#move: [u8; 2],
    painted: usize,
    safe: bool,
    spy_probability: f64,
    bot_probability: f64,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    identity: Identity,
    heights: Vec<u8>,
    /// With the spy to move; `None` if it cannot force a win.
    bits_to_come: Option<f64>,
    /// `None` unless the bits come from simulation.
    error: Option<f64>,
    moves: Vec<Cell>,
}

impl Inspect {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let board = Staircase::from_heights(&self.heights)?;
        ensure!(board.cells() > 0, "the position has no cells");
        let loaded = self.source.load()?;
        let (side, n) = (board.heights().len().max(board.heights()[0].into()), loaded.tables.n());
        ensure!(
            side <= n,
            "the position needs n = {side}, but the tables cover n up to {n}; run `make tables N={side}`"
        );

        let (bits_to_come, error) = bits_to_come(&board, &loaded);
        let (heights, moves) = (board.heights().to_vec(), cells(&board, &loaded)?);
        self.format
            .print(&Report { identity: loaded.identity, heights, bits_to_come, error, moves }, out)
    }
}

fn bits_to_come(
    board: &Staircase,
    Loaded { file, tables, .. }: &Loaded,
) -> (Option<f64>, Option<f64>) {
    if let Some(solved) = file.endgame.iter().find(|position| position.heights == board.heights()) {
        return (solved.spy_to_move.map(f64::from), None);
    }
    let trial = Trial { tables, n: tables.n(), start: *board, spy_first: [true; 2], seed: 0 };
    let estimate = trial.shipped(GAMES).estimate;
    (Some(estimate.bits_per_game), Some(estimate.error))
}

fn cells(board: &Staircase, Loaded { tables, .. }: &Loaded) -> Result<Vec<Cell>> {
    let mut policy = Policy::new(tables, tables.n());
    let offers = policy.offers(board).to_vec();
    let total: f64 = offers.iter().map(|offer| f64::from(offer.weight)).sum();
    let replies = if board.cells() > 1 { board.moves(tables.k()) } else { vec![Move::POISON] };
    let cell = |bite: Move| {
        let weight = offers.iter().find(|offer| offer.bite == bite).map_or(0, |offer| offer.weight);
        Ok(Cell {
            r#move: [bite.x + 1, bite.y + 1],
            painted: board.cells() - board.play(bite)?.cells(),
            safe: policy.is_safe(board, bite),
            spy_probability: f64::from(weight) / total,
            bot_probability: f64::from(replies.contains(&bite)) / replies.len() as f64,
        })
    };
    let columns = (0..).zip(board.heights());
    columns.flat_map(|(x, &height)| (0..height).map(move |y| Move { x, y })).map(cell).collect()
}

fn percent(probability: f64) -> String {
    match probability * 100.0 {
        0.0 => ".".to_owned(),
        percent if percent < 0.5 => "+".to_owned(),
        percent => format!("{percent:.0}"),
    }
}

impl Report {
    fn draw(&self, f: &mut fmt::Formatter, label: impl Fn(&Cell) -> String) -> fmt::Result {
        for y in (1..=self.heights[0]).rev() {
            write!(f, "{y:>3} |")?;
            for cell in self.moves.iter().filter(|cell| cell.r#move[1] == y) {
                write!(f, "{:>5}", label(cell))?;
            }
            writeln!(f)?;
        }
        let columns: String = (1..=self.heights.len()).map(|x| format!("{x:>5}")).collect();
        writeln!(f, "    +{}\n     {columns}", "-".repeat(columns.len()))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let count = |test: fn(&&Cell) -> bool| self.moves.iter().filter(test).count();
        writeln!(f, "{}\n", self.identity)?;
        writeln!(
            f,
            "The spy's probabilities in percent (x unsafe, + under 0.5, . safe but never played):"
        )?;
        // Where no move is safe, and on the smallest boards, the spy plays unsafe ones too.
        self.draw(f, |cell| match (cell.safe, cell.spy_probability) {
            (true, chance) => percent(chance),
            (false, 0.0) => "x".to_owned(),
            (false, chance) => percent(chance) + "x",
        })?;
        writeln!(
            f,
            "\nThe bot's, uniform over {} moves:",
            count(|cell| cell.bot_probability > 0.0)
        )?;
        self.draw(f, |cell| percent(cell.bot_probability))?;
        writeln!(f, "\nSafe moves: {} of {}", count(|cell| cell.safe), self.moves.len())?;
        match (self.bits_to_come, self.error) {
            (None, _) => writeln!(f, "The spy, to move, cannot force a win."),
            (Some(bits), None) => {
                writeln!(f, "Bits to come in safe play, with the spy to move: {bits:.3} (exact)")
            }
            (Some(bits), Some(error)) => {
                writeln!(
                    f,
                    "Bits to come, with the spy to move: {bits:.2} ± {error:.2} (from {GAMES} games)"
                )
            }
        }
    }
}
