//! The dialogue of a game against the program, and where the student's lines come from.

use std::io::{self, Read, Write};

use chomp_text::Lines;

use super::notation::Request;
use super::{Ending, Playable, Text};
use crate::error::invalid;
use crate::{Error, Outcome, Result};

const MAX_LINE_BYTES: usize = 1_000_000;
const COMMANDS: &str = "In place of a move, type hint for the best move, why for the reason behind \
    it, undo to take back your last move, help for the rules, or quit.";

/// How a game is played.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The program moves first.
    pub student_is_second: bool,
    /// The program gives its reason before each of its moves.
    pub explains_own_moves: bool,
}

/// Plays from `start` until the student leaves or the input ends.
///
/// # Errors
/// If `start` is beyond its solver's limits, or the input or the output fails.
pub fn play<G: Playable>(
    start: G,
    options: Options,
    input: &mut dyn Input,
    output: &mut dyn Write,
) -> Result<()> {
    if start.ending().is_none() {
        start.solve()?;
    }
    Session { position: start.clone(), start, moves: Vec::new(), options, input, output }.run()
}

/// The line may have been meant as a command, so they are named, in its language.
fn retry(line: &str) -> &'static str {
    if line.is_ascii() {
        "Try again, or type hint, why, undo, help or quit."
    } else {
        "Try again, or type hint, why, undo, help or quit (подсказка, почему, отмена, помощь, выход)."
    }
}

struct Session<'s, G: Playable> {
    start: G,
    /// Undoing replays these, which takes less memory than keeping every position.
    moves: Vec<G::Move>,
    position: G,
    options: Options,
    input: &'s mut dyn Input,
    output: &'s mut dyn Write,
}

impl<G: Playable> Session<'_, G> {
    fn run(mut self) -> Result<()> {
        self.say(self.start.rules())?;
        let side = if self.options.student_is_second { "second" } else { "first" };
        self.say(format!("You move {side}. {COMMANDS}"))?;
        if self.options.student_is_second && self.start.ending().is_none() {
            self.draw()?;
        }
        loop {
            let goes_on = match self.position.ending() {
                Some(ending) => self.finish(ending)?,
                None if self.is_students_turn() => self.ask()?,
                None => self.reply().map(|()| true)?,
            };
            if !goes_on {
                return Ok(());
            }
        }
    }

    fn is_students_turn(&self) -> bool {
        self.moves.len() % 2 == usize::from(self.options.student_is_second)
    }

    /// Reads lines until the position changes. False if the student has left.
    fn ask(&mut self) -> Result<bool> {
        self.draw()?;
        self.say(self.position.choices())?;
        while let Some(line) = self.input.ask("Your move> ", self.output)? {
            match Request::read(&line) {
                Some(Request::Quit) => break,
                Some(Request::Hint) => self.hint()?,
                Some(Request::Why) => self.explain()?,
                Some(Request::Help) => {
                    self.say(self.start.rules())?;
                    self.say(self.position.choices())?;
                    self.say(COMMANDS)?;
                }
                Some(Request::Undo) => match self.moves_before_students_last() {
                    Some(count) => return self.undo(count).map(|()| true),
                    None => self.say("You have made no move to take back.")?,
                },
                None => match self.position.read(&line).and_then(|chosen| self.make(chosen)) {
                    Ok(words) => return self.say(format!("You {words}.")).map(|()| true),
                    Err(cause) => self.say(format!("Illegal move: {cause}. {}", retry(&line)))?,
                },
            }
        }
        Ok(false)
    }

    /// Makes a move, and puts it in words.
    fn make(&mut self, chosen: G::Move) -> Result<String> {
        let before = self.position.clone();
        self.position.play(&chosen)?;
        let words = before.describe(&chosen);
        self.moves.push(chosen);
        Ok(words)
    }

    /// The result for the player to move, if it is known, and the best move known.
    fn advise(&self) -> Result<(Option<Outcome>, G::Move)> {
        let (outcome, winning) = match self.position.solve() {
            Ok(solution) => (Some(solution.outcome), solution.winning_move),
            Err(Error::TooLarge(_)) => (None, None),
            Err(error) => return Err(error),
        };
        Ok((outcome, winning.unwrap_or_else(|| self.position.fallback())))
    }

    fn reply(&mut self) -> Result<()> {
        let (_, chosen) = self.advise()?;
        if self.options.explains_own_moves {
            self.explain()?;
        }
        // One line whatever its length, so that a script can find the move.
        send(self.output, &format!("My move: {}\n", self.position.typed(&chosen)))?;
        let words = self.make(chosen)?;
        self.say(format!("I {words}."))
    }

    /// Names the winner. True if the student takes a move back and plays on.
    fn finish(&mut self, Ending { outcome, cause }: Ending) -> Result<bool> {
        self.draw()?;
        let verdict = match (outcome, self.is_students_turn()) {
            (Outcome::Draw, _) => "It is a draw.",
            (Outcome::Win, true) | (Outcome::Loss, false) => "You win!",
            (Outcome::Win, false) | (Outcome::Loss, true) => "I win.",
        };
        self.say(format!("{cause}\n{verdict}"))?;
        let Some(count) = self.moves_before_students_last() else { return Ok(false) };
        let answer = self.input.ask("Type undo to try another move, or quit> ", self.output)?;
        if answer.as_deref().and_then(Request::read) != Some(Request::Undo) {
            return Ok(false);
        }
        self.undo(count).map(|()| true)
    }

    fn moves_before_students_last(&self) -> Option<usize> {
        self.moves.len().checked_sub(if self.is_students_turn() { 2 } else { 1 })
    }

    fn undo(&mut self, count: usize) -> Result<()> {
        self.moves.truncate(count);
        self.position = self.start.clone();
        self.moves.iter().try_for_each(|chosen| self.position.play(chosen))?;
        self.say("Your last move is taken back.")
    }

    fn hint(&mut self) -> Result<()> {
        let (outcome, chosen) = self.advise()?;
        let prospect = match outcome {
            Some(Outcome::Win) => "You can win",
            Some(Outcome::Draw) => "You can hold a draw",
            Some(Outcome::Loss) => {
                "You lose against best play, whatever you do. You might try this"
            }
            None => "I cannot tell who wins here. You might try this",
        };
        send(self.output, &format!("Hint: {}\n", self.position.typed(&chosen)))?;
        self.say(format!("{prospect}: {}.", self.position.describe(&chosen)))
    }

    fn draw(&mut self) -> Result<()> {
        let mut text = Text::default();
        self.position.draw(&mut text);
        send(self.output, &format!("{text}\n\n"))
    }

    fn explain(&mut self) -> Result<()> {
        let mut text = Text::default();
        self.position.explain(&mut text)?;
        send(self.output, &format!("{text}\n\n"))
    }

    fn say(&mut self, paragraph: impl AsRef<str>) -> Result<()> {
        let mut text = Text::default();
        text.say(paragraph);
        send(self.output, &format!("{text}\n\n"))
    }
}

/// Writes `text` at once, since the student may be waiting for it.
fn send(output: &mut dyn Write, text: &str) -> Result<()> {
    output.write_all(text.as_bytes()).and_then(|()| output.flush()).map_err(Error::Output)
}

/// A source of the student's lines.
pub trait Input {
    /// Shows `prompt`, and gives the next line that is not blank, trimmed; `None` at the end.
    ///
    /// # Errors
    /// If the source or the output fails.
    fn ask(&mut self, prompt: &str, output: &mut dyn Write) -> Result<Option<String>>;
}

/// Lines from a pipe or a file. Each is copied to the output, as a terminal would show it.
pub struct Script<'r>(Lines<'r>);

impl<'r> Script<'r> {
    /// Reads nothing until the first question.
    pub fn new(source: impl Read + 'r) -> Self {
        Self(Lines::new(Padded { source, bytes: 0, is_line_ended: false }, MAX_LINE_BYTES))
    }
}

impl Input for Script<'_> {
    fn ask(&mut self, prompt: &str, output: &mut dyn Write) -> Result<Option<String>> {
        send(output, prompt)?;
        let line = self.0.next_filled().map_err(|cause| invalid!("cannot read a move: {cause}"))?;
        let line = line.map(|line| String::from_utf8_lossy(line).into_owned());
        let shown = line.as_deref().unwrap_or("").replace(char::is_control, " ");
        send(output, &(shown + "\n"))?;
        Ok(line)
    }
}

/// The decoder waits for three bytes, which a script that sends `1` and awaits the reply never
/// gives. So blank lines follow so short a start.
struct Padded<R> {
    source: R,
    bytes: usize,
    is_line_ended: bool,
}

impl<R: Read> Read for Padded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = match self.bytes {
            ..3 if self.is_line_ended => b"\n".as_slice().read(buffer)?,
            _ => self.source.read(buffer)?,
        };
        self.bytes = self.bytes.saturating_add(count);
        self.is_line_ended = buffer[..count].ends_with(b"\n");
        Ok(count)
    }
}
