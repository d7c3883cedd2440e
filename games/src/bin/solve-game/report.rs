//! An answer, and its two printed forms.

use std::fmt::{Display, Write as _};
use std::io::{self, BufWriter, Write};

use anyhow::Result;
use chomp_games::lesson::Playable;
use chomp_games::{Error, Outcome, Solution};
use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use serde_json::json;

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

/// A command states each fact both as a line and as a key. The report keeps the form that was asked
/// for, and spends no time on the other.
pub enum Report {
    Text(String),
    /// The value of each key, written out.
    Json(IndexMap<&'static str, Vec<u8>>),
}

impl Report {
    /// An object with only the keys that every answer has.
    pub fn json() -> Self {
        Self::Json(["winner", "grundy", "move"].map(|name| (name, b"null".into())).into())
    }

    pub fn say(&mut self, line: impl Display) {
        self.say_each([line]);
    }

    pub fn say_each(&mut self, lines: impl IntoIterator<Item: Display>) {
        if let Self::Text(text) = self {
            lines.into_iter().for_each(|line| writeln!(text, "{line}").expect("a string has room"));
        }
    }

    pub fn key(&mut self, name: &'static str, value: impl Serialize) {
        if let Self::Json(keys) = self {
            keys.insert(name, serde_json::to_vec(&value).expect("all values are plain data"));
        }
    }

    /// For a key that is left out, rather than null, where it does not apply.
    pub fn key_if_any(&mut self, name: &'static str, value: Option<impl Serialize>) {
        if let Some(value) = value {
            self.key(name, value);
        }
    }

    pub fn list(&mut self, name: &'static str, items: impl IntoIterator<Item: Serialize>) {
        if let Self::Json(keys) = self {
            let mut list = serde_json::Serializer::new(keys.entry(name).or_default());
            list.collect_seq(items).expect("all values are plain data");
        }
    }

    /// Says who wins `game`, with the move as it is typed.
    pub fn solution<G: Playable>(&mut self, game: &G, solution: Solution<G::Move>) {
        let spell = |chosen| (json!(game.spell(&chosen)), game.describe(&chosen));
        self.verdict(solution.map_move(spell));
    }

    /// Says who wins. The move comes as JSON shows it, and in words; it may be the best of a player
    /// who does not win.
    pub fn verdict(&mut self, solution: Solution<(impl Serialize, String)>) {
        let (outcome, (parts, words)) = (solution.outcome, solution.winning_move.unzip());
        self.key("winner", winner(outcome));
        self.key("grundy", solution.grundy.map(|value| value.0));
        self.key("move", parts);
        let verdict = match outcome {
            Outcome::Draw => "The game is a draw".into(),
            _ => format!("The {} player wins", winner(outcome)),
        };
        self.say(match words {
            Some(words) if outcome == Outcome::Win => format!("{verdict}: {words}."),
            Some(words) => format!("{verdict}. The best first move: {words}."),
            None => format!("{verdict}."),
        });
        self.say_each(solution.grundy.map(|value| format!("The Grundy value is {value}.")));
    }

    pub fn print(self) -> Result<()> {
        to_stdout(|out| match self {
            Self::Text(text) => out.write_all(text.as_bytes()),
            Self::Json(keys) => {
                for (index, (name, value)) in keys.iter().enumerate() {
                    write!(out, "{}\"{name}\":", if index == 0 { '{' } else { ',' })?;
                    out.write_all(value)?;
                }
                writeln!(out, "}}")
            }
        })
    }
}
