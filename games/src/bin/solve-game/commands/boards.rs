//! Games on grids and blocks, other than Chomp.

use anyhow::Result;
use chomp_games::games::chocolate::{self, Chocolate};
use chomp_games::games::painting::{Painting, Rectangle};
use chomp_games::lesson::{Playable, Text};
use clap::Subcommand;

use super::sizes::convention;
use crate::arguments::number;
use crate::mode::Mode;
use crate::report::{Answer, Move};
use crate::table::Table;

#[derive(Subcommand)]
pub enum Command {
    /// Break a block of chocolate, and eat the smaller piece
    ///
    /// A move breaks the block along a grid plane and eats the smaller piece, or either half.
    /// Whoever gets the last cube loses.
    #[command(allow_negative_numbers = true)]
    #[command(after_help = "Examples:
  solve-game chocolate 2 3 4
  solve-game chocolate 1 4 4 --misere
  solve-game chocolate --table 29")]
    Chocolate {
        /// The three sides of the block
        #[arg(value_names = ["N", "M", "K"], value_parser = number, action = clap::ArgAction::Set)]
        #[arg(num_args = 3, required_unless_present = "table")]
        sides: Vec<u64>,
        /// Whoever gets the last cube eats it and wins
        #[arg(long)]
        misere: bool,
        /// Print the Grundy values of the blocks from 1×1×1 to 1×1×N instead
        #[arg(long, value_name = "N", value_parser = number, conflicts_with = "sides")]
        table: Option<u64>,
    },
    /// Paint cells of a square grid that share no side
    ///
    /// A move paints a free cell of an N×N grid that shares no side with a painted one. The Grundy
    /// value of a win is given up to N = 5.
    #[command(allow_negative_numbers = true, after_help = "Example:\n  solve-game grid-paint 5")]
    GridPaint {
        /// The side of the grid
        #[arg(value_parser = number)]
        n: u64,
    },
    /// Paint rectangles of at most K cells on a grid
    ///
    /// A move paints a rectangle of free cells whose area is at most K. Rectangles may touch. The
    /// Grundy value of a win is given for grids of up to 16 cells.
    #[command(
        allow_negative_numbers = true,
        after_help = "Example:\n  solve-game rectangles 3 4 2"
    )]
    Rectangles {
        /// The number of rows
        #[arg(value_parser = number)]
        n: u64,
        /// The number of columns
        #[arg(value_parser = number)]
        m: u64,
        /// The largest area of a move
        #[arg(value_parser = number)]
        k: u64,
    },
}

impl Command {
    pub fn run(self, mode: Mode) -> Result<()> {
        match self {
            Self::Chocolate { misere, table: Some(largest), .. } => {
                let value = |side| match side {
                    0 => Ok(None),
                    _ => Ok(chocolate::solve([1, 1, side], convention(misere))?.grundy),
                };
                let explain = |text: &mut Text| {
                    chocolate::explain_sides(text, &[], convention(misere));
                    Ok(())
                };
                mode.report("--table", explain, || {
                    Ok((Answer::default(), Table::of_values(largest, value)?))
                })
            }
            Self::Chocolate { sides, misere, .. } => {
                let sides = sides[..].try_into().expect("clap requires three sides or a table");
                mode.run(&Chocolate::new(sides, convention(misere))?)
            }
            Self::GridPaint { n } => mode.run(&Painting::apart(n)?),
            Self::Rectangles { n, m, k } => {
                let board = Painting::rectangles(n, m, k)?;
                mode.run_with(&board, || Ok((Answer::from_solution(board.solve()?, paint), ())))
            }
        }
    }
}

/// An answer names both corners, even of a single cell.
fn paint(block: Rectangle) -> Move {
    let corners @ [top, left, bottom, right] = block.corners();
    Move::new(
        corners,
        format!("paint from row {top}, column {left} to row {bottom}, column {right}"),
    )
}
