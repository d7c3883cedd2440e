//! `chomp-generator inspect`.

use crate::self_play::{Trial, after};
use crate::source::{Identity, Loaded, Source};
use crate::terminal::Format;
use anyhow::{Result, ensure};
use chomp_spy::{Move, Policy, Staircase, Tables};
use clap::Args;
use serde::Serialize;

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
    pub fn run(self) -> Result<()> {
        let board = Staircase::from_heights(&self.heights)?;
        ensure!(board.cells() > 0, "the position has no cells");
        let Loaded { file, tables, identity } = self.source.load()?;
        let heights = board.heights().to_vec();
        let (side, n) = (heights.len().max(heights[0].into()), tables.n());
        ensure!(
            side <= n,
            "the position needs n = {side}, but the tables cover n up to {n}; run `make tables N={side}`"
        );

        let (bits_to_come, error) = match file.endgame.iter().find(|it| it.heights == heights) {
            Some(solved) => (solved.spy_to_move.map(f64::from), None),
            None => {
                let trial =
                    Trial { tables: &tables, n, start: board, spy_first: [true; 2], seed: 0 };
                let estimate = trial.shipped(GAMES).estimate;
                (Some(estimate.bits_per_game), Some(estimate.error))
            }
        };
        let report =
            Report { identity, heights, bits_to_come, error, moves: cells(&board, &tables) };
        self.format.print(&report, &report.text(), None)
    }
}

fn cells(board: &Staircase, tables: &Tables) -> Vec<Cell> {
    let mut policy = Policy::new(tables, tables.n());
    let offers = policy.offers(board).to_vec();
    let total: f64 = offers.iter().map(|offer| f64::from(offer.weight)).sum();
    let replies = if board.cells() > 1 { board.moves(tables.k()) } else { vec![Move::POISON] };
    let cell = |bite: Move| {
        let weight = offers.iter().find(|offer| offer.bite == bite).map_or(0, |offer| offer.weight);
        Cell {
            r#move: [bite.x + 1, bite.y + 1],
            painted: board.cells() - after(board, bite).cells(),
            safe: policy.is_safe(board, bite),
            spy_probability: f64::from(weight) / total,
            bot_probability: f64::from(replies.contains(&bite)) / replies.len() as f64,
        }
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
    fn text(&self) -> String {
        // Where no move is safe, and on the smallest boards, the spy plays unsafe ones too.
        let spy = self.draw(|cell| match (cell.safe, cell.spy_probability) {
            (true, chance) => percent(chance),
            (false, 0.0) => "x".to_owned(),
            (false, chance) => percent(chance) + "x",
        });
        let bot = self.draw(|cell| percent(cell.bot_probability));
        let replies = self.moves.iter().filter(|cell| cell.bot_probability > 0.0).count();
        let safe = self.moves.iter().filter(|cell| cell.safe).count();
        let all = self.moves.len();
        let outlook = match (self.bits_to_come, self.error) {
            (None, _) => "The spy, to move, cannot force a win.".to_owned(),
            (Some(bits), None) => {
                format!("Bits to come in safe play, with the spy to move: {bits:.3} (exact)")
            }
            (Some(bits), Some(error)) => format!(
                "Bits to come, with the spy to move: {bits:.2} ± {error:.2} (from {GAMES} games)"
            ),
        };
        format!(
            "{}\n\n\
             The spy's probabilities in percent (x unsafe, + under 0.5, . safe but never played):\n\
             {spy}\n\
             The bot's, uniform over {replies} moves:\n\
             {bot}\n\
             Safe moves: {safe} of {all}\n\
             {outlook}",
            self.identity
        )
    }

    fn draw(&self, label: impl Fn(&Cell) -> String) -> String {
        let mut rows = String::new();
        for y in (1..=self.heights[0]).rev() {
            let cells = self.moves.iter().filter(|cell| cell.r#move[1] == y);
            let labels: String = cells.map(|cell| format!("{:>5}", label(cell))).collect();
            rows += &format!("{y:>3} |{labels}\n");
        }
        let columns: String = (1..=self.heights.len()).map(|x| format!("{x:>5}")).collect();
        format!("{rows}    +{}\n     {columns}\n", "-".repeat(columns.len()))
    }
}
