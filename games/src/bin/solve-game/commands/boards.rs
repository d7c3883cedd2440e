//! Games on grids and blocks: Chomp, whole or partly eaten, and the others.

use anyhow::{Result, anyhow, ensure};
use chomp_games::games::Cell;
use chomp_games::games::chocolate::{self, Chocolate};
use chomp_games::games::chomp::{self, Bar, Cut, Solver, Union};
use chomp_games::games::painting::{Painting, Rectangle};
use chomp_games::lesson::Playable;
use chomp_games::lesson::text::series;
use chomp_games::{Error, TooLarge};
use clap::{Subcommand, ValueEnum};
use serde::Serialize;

use super::convention;
use crate::arguments::{Memory, list, number};
use crate::mode::Mode;
use crate::progress::Task;
use crate::report::Report;
use crate::table;

#[derive(Subcommand)]
pub enum Command {
    /// Bite a bar of chocolate whose corner is poisoned
    ///
    /// Whoever eats the cell in column 1 and row 1 loses. Under the usual rule, squares and boards
    /// of one or two lines may have any size. Others are limited by memory: 5000×3 needs 3 MB,
    /// 42×10 needs 500 MB, and 20×19 needs 8.2 GB. The Grundy value of a win is given up to 7×7.
    #[command(after_help = "Examples:
  solve-game chomp 10 8
  solve-game chomp 6 6 --all
  solve-game chomp 5 3 --rule cut")]
    Chomp {
        /// The number of columns
        #[arg(value_parser = number)]
        w: u64,
        /// The number of rows
        #[arg(value_parser = number)]
        h: u64,
        /// What a move eats
        #[arg(long, value_enum, default_value_t = Rule::Quadrant)]
        rule: Rule,
        /// List the winning openings of every board up to W×H instead
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        memory: Memory,
    },
    /// Chomp on a bar that is partly eaten
    ///
    /// A move picks a cell, and eats every cell whose column and row are both at least as large.
    /// Whoever eats the cell in column 1 and row 1 loses. An L may have any size. For other shapes,
    /// the memory needed depends on how many staircases fit inside.
    #[command(after_help = "Example:\n  solve-game staircase 5 3 3 1")]
    Staircase {
        /// The heights of the columns, nonincreasing, or `-` to read them from standard input
        #[arg(value_name = "HEIGHT", required = true)]
        heights: Vec<String>,
        #[command(flatten)]
        memory: Memory,
    },
    /// Break a block of chocolate, and eat the smaller piece
    ///
    /// A move breaks the block along a grid plane and eats the smaller piece, or either half.
    /// Whoever gets the last cube loses.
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
    #[command(after_help = "Example:\n  solve-game grid-paint 5")]
    GridPaint {
        /// The side of the grid
        #[arg(value_parser = number)]
        n: u64,
    },
    /// Paint rectangles of at most K cells on a grid
    ///
    /// A move paints a rectangle of free cells whose area is at most K. Rectangles may touch. The
    /// Grundy value of a win is given for grids of up to 16 cells.
    #[command(after_help = "Example:\n  solve-game rectangles 3 4 2")]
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

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Rule {
    /// Every cell whose column and row are both at least those of the chosen cell
    Quadrant,
    /// Every cell whose column or row is at least that of the chosen cell
    Union,
    /// Any number of the last columns, or of the last rows
    Cut,
}

impl Command {
    pub fn run(self, mode: Mode) -> Result<()> {
        self.solve(mode).map_err(|error| match error.downcast_ref() {
            Some(Error::TooLarge(TooLarge::Memory { .. })) => {
                anyhow!("{error}; --memory SIZE sets the limit")
            }
            _ => error,
        })
    }

    fn solve(self, mode: Mode) -> Result<()> {
        let progress = Task::Sieve.show();
        match self {
            Self::Chomp { w, h, rule, all: true, memory } => {
                ensure!(rule == Rule::Quadrant, "--all works only with --rule quadrant");
                mode.survey("--all", chomp::explain_all, |report| {
                    list_openings(report, solver(memory).solve_all(w, h, progress)?);
                    Ok(())
                })
            }
            Self::Chomp { w, h, rule, memory, .. } => {
                let bar = Bar::whole([w, h], solver(memory), &progress)?;
                match rule {
                    Rule::Quadrant => run_bar(mode, &bar),
                    Rule::Union => mode.run(&Union([w, h])),
                    Rule::Cut => mode.run(&Cut([w, h])),
                }
            }
            Self::Staircase { heights, memory } => {
                run_bar(mode, &Bar::eaten(&list(&heights)?, solver(memory), &progress)?)
            }
            Self::Chocolate { misere, table: Some(largest), .. } => {
                let value = |side| match side {
                    0 => Ok(None),
                    _ => Ok(chocolate::solve([1, 1, side], convention(misere))?.grundy),
                };
                let explain =
                    |text: &mut _| chocolate::explain_sides(text, &[], convention(misere));
                mode.survey("--table", explain, |report| table::of_one_pile(report, largest, value))
            }
            Self::Chocolate { sides, misere, .. } => {
                let sides = sides[..].try_into().expect("clap requires three sides or a table");
                mode.run(&Chocolate::new(sides, convention(misere))?)
            }
            Self::GridPaint { n } => mode.run(&Painting::apart(n)?),
            Self::Rectangles { n, m, k } => {
                let board = Painting::rectangles(n, m, k)?;
                mode.run_with(&board, |report| {
                    report.verdict(board.solve()?.map_move(paint));
                    Ok(())
                })
            }
        }
    }
}

fn solver(memory: Memory) -> Solver {
    Solver::with_memory(memory.bytes())
}

fn run_bar(mode: Mode, bar: &Bar) -> Result<()> {
    mode.run_with(bar, |report| {
        let (solution, bites) = bar.solve_fully()?;
        let moves = coordinates(bites);
        report.solution(bar, solution);
        report.key("moves", &moves);
        match moves.len() {
            0 => {}
            1 => report.say("No other move wins."),
            _ => report.say(format!("The winning moves, as (column, row): {}.", listed(&moves))),
        }
        Ok(())
    })
}

fn list_openings(report: &mut Report, openings: Vec<Vec<Vec<Cell>>>) {
    #[derive(Serialize)]
    struct Board {
        width: u64,
        height: u64,
        moves: Vec<[u64; 2]>,
    }
    let mut boards = Vec::new();
    for (width, by_height) in (1..).zip(openings) {
        for (height, cells) in (1..).zip(by_height) {
            boards.push(Board { width, height, moves: coordinates(cells) });
        }
    }
    report.key("boards", &boards);
    report.say("The winning openings, as (column, row):");
    let line = |Board { width, height, moves }| format!("{width}×{height}: {}", listed(&moves));
    report.say_each(boards.into_iter().map(line));
}

fn coordinates(cells: Vec<Cell>) -> Vec<[u64; 2]> {
    cells.into_iter().map(|cell| [cell.column + 1, cell.row + 1]).collect()
}

fn listed(moves: &[[u64; 2]]) -> String {
    match moves {
        [] => "none".into(),
        _ => series(moves.iter().map(|[column, row]| format!("({column}, {row})")), "and"),
    }
}

/// An answer names both corners, even of a single cell.
fn paint(block: Rectangle) -> ([u64; 4], String) {
    let corners @ [top, left, bottom, right] = block.corners();
    (corners, format!("paint from row {top}, column {left} to row {bottom}, column {right}"))
}
