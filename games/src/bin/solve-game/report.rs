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

pub fn winner(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "first",
        Outcome::Loss => "second",
        Outcome::Draw => "draw",
    }
}

/// A move as JSON shows it, counted from 1, and as an instruction to the player.
#[derive(Serialize)]
#[serde(transparent)]
pub struct Move {
    pub parts: serde_json::Value,
    #[serde(skip)]
    pub words: String,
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
    winner: Option<&'static str>,
    grundy: Option<u64>,
    #[serde(rename = "move")]
    best_move: Option<Move>,
}

impl Answer {
    pub fn new(outcome: Option<Outcome>, grundy: Option<Nimber>, best_move: Option<Move>) -> Self {
        Self { winner: outcome.map(winner), grundy: grundy.map(|value| value.0), best_move }
    }

    pub fn of<G: Playable>(game: &G, solution: Solution<G::Move>) -> Self {
        let best = solution.winning_move.map(|chosen| Move {
            parts: serde_json::json!(game.spell(&chosen)),
            words: game.describe(&chosen),
        });
        Self::new(Some(solution.outcome), solution.grundy, best)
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
            "draw" => "The game is a draw".into(),
            _ => format!("The {winner} player wins"),
        };
        match &self.best_move {
            Some(Move { words, .. }) if winner == "first" => writeln!(out, "{verdict}: {words}.")?,
            Some(Move { words, .. }) => writeln!(out, "{verdict}. The best first move: {words}.")?,
            None => writeln!(out, "{verdict}.")?,
        }
        self.grundy.map_or(Ok(()), |value| writeln!(out, "The Grundy value is {value}."))
    }
}
