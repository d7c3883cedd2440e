//! Runs a game's rules in the user's Python, and lists its positions and moves.
//!
//! The rules are a file that defines `moves`. One child process explores the whole game, since a
//! round trip for each position would cost more than the rules do. It solves nothing:
//! `chomp_games::custom` does that, and describes the two lists that come back.
//!
//! The child never outlives its parent by more than a few seconds, even a killed one: it writes
//! ten times a second, and ends when a write fails.

mod child;
mod frames;
mod request;

use std::io;

pub use request::Request;

/// Every position that can be reached, and its moves.
#[derive(Debug, Default)]
pub struct Explored {
    /// A line for each position, as Python's `repr` writes it.
    pub positions: String,
    /// The questions, and then each position's moves.
    pub moves: Vec<u32>,
}

/// Why a game was not explored.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// None of the programs that were tried is a Python that we can use.
    #[error(
        "this command needs Python 3.8 or later, but {0}; install it from python.org, or name \
         it with --python"
    )]
    NoPython(String),
    /// The file failed, hung, or gave something that is no move.
    #[error("{0}")]
    Rules(String),
    /// The game is over a limit.
    #[error(
        "{0}\nDoes every line of play end? If so, and the game is just large, --limits 10 makes \
         the limits ten times as high."
    )]
    Outgrown(String),
    /// The file or the child's pipe could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Explores the game whose rules are `source`. `printed` gets the start of what the file printed,
/// if it printed anything.
///
/// # Errors
/// If there is no Python, or the rules fail or outgrow a limit.
pub fn explore(
    source: impl io::Read,
    request: &Request,
    printed: impl FnOnce(&str),
) -> Result<Explored, Error> {
    let mut child = child::Child::start(request.python, request.script(source)?)?;
    let explored = frames::collect(&child.frames);
    let (status, output) = child.finish()?;
    let (output, hung_at) = output.without_dump();
    if !output.is_empty() {
        printed(&chomp_text::printable(&output));
    }
    explored?.ok_or_else(|| {
        Error::Rules(match hung_at {
            Some(place) => format!("{place}one operation takes too long; is it endless?"),
            None => format!("Python stopped before it had listed the moves ({status})"),
        })
    })
}
