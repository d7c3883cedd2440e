//! An answer, and its two printed forms.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use chomp_games::lesson::Playable;
use chomp_games::{Error, Nimber, Outcome, Solution};
use serde::Serialize;

/// Runs `write` on buffered standard output.
pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    Ok(write(&mut out).and_then(|()| out.flush()).map_err(Error::Output)?)
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    First,
    Second,
    Draw,
}

impl From<Outcome> for Winner {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win => Self::First,
            Outcome::Loss => Self::Second,
            Outcome::Draw => Self::Draw,
        }
    }
}

/// A move as JSON shows it, counted from 1, and as an instruction to the player.
#[derive(Serialize)]
#[serde(transparent)]
pub struct Move {
    parts: serde_json::Value,
    #[serde(skip)]
    words: String,
}

impl Move {
    pub fn new(parts: impl IntoIterator<Item = impl Serialize>, words: String) -> Self {
        Self { parts: parts.into_iter().map(|part| serde_json::json!(part)).collect(), words }
    }

    pub fn json(parts: serde_json::Value, words: String) -> Self {
        Self { parts, words }
    }

    pub fn of<G: Playable>(game: &G, chosen: &G::Move) -> Self {
        Self::new(game.spell(chosen), game.describe(chosen))
    }
}

/// What a command says beyond the three common keys: more keys, or more lines of text.
pub trait Details: Serialize {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()>;
}

impl Details for () {
    fn write_text(&self, _: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}

/// The keys that every answer has.
#[derive(Default, Serialize)]
pub struct Answer {
    winner: Option<Winner>,
    grundy: Option<u64>,
    #[serde(rename = "move")]
    best_move: Option<Move>,
}

impl Answer {
    pub fn new(outcome: Option<Outcome>, grundy: Option<Nimber>, best_move: Option<Move>) -> Self {
        Self { winner: outcome.map(Winner::from), grundy: grundy.map(|value| value.0), best_move }
    }

    pub fn from_solution<M>(solution: Solution<M>, describe: impl FnOnce(M) -> Move) -> Self {
        Self::new(Some(solution.outcome), solution.grundy, solution.winning_move.map(describe))
    }

    pub fn of<G: Playable>(game: &G, solution: Solution<G::Move>) -> Self {
        Self::from_solution(solution, |chosen| Move::of(game, &chosen))
    }

    /// The `explanation` follows the text, or is one more key.
    pub fn print(
        self,
        json: bool,
        details: impl Details,
        explanation: Option<String>,
    ) -> Result<()> {
        #[derive(Serialize)]
        struct Object<D> {
            #[serde(flatten)]
            answer: Answer,
            #[serde(flatten)]
            details: D,
            #[serde(skip_serializing_if = "Option::is_none")]
            explanation: Option<String>,
        }
        to_stdout(|out| {
            if json {
                serde_json::to_writer(&mut *out, &Object { answer: self, details, explanation })?;
                return writeln!(out);
            }
            self.write_text(out)?;
            details.write_text(out)?;
            explanation.map_or(Ok(()), |text| writeln!(out, "\n{text}"))
        })
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some(winner) = self.winner else { return Ok(()) };
        let verdict = match winner {
            Winner::First => "The first player wins",
            Winner::Second => "The second player wins",
            Winner::Draw => "The game is a draw",
        };
        match &self.best_move {
            Some(Move { words, .. }) if winner == Winner::First => {
                writeln!(out, "{verdict}: {words}.")?;
            }
            Some(Move { words, .. }) => writeln!(out, "{verdict}. The best first move: {words}.")?,
            None => writeln!(out, "{verdict}.")?,
        }
        self.grundy.map_or(Ok(()), |value| writeln!(out, "The Grundy value is {value}."))
    }
}
