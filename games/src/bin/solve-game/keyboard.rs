//! The student's lines from a terminal, with the usual keys for editing and history.

use std::io::{self, IsTerminal, Write};

use chomp_games::lesson::{Input, Script};
use chomp_games::{Error, Invalid, Result};
use rustyline::error::ReadlineError;
use rustyline::{Behavior, Config, DefaultEditor};

struct Keyboard(DefaultEditor);

/// Standard input, through a line editor if it is a terminal.
pub fn open() -> Result<Box<dyn Input>> {
    if !io::stdin().is_terminal() {
        return Ok(Box::new(Script::new(io::stdin().lock())));
    }
    // The editor's escapes belong on the terminal, even if the game is copied to a file.
    let behavior = if io::stdout().is_terminal() { Behavior::Stdio } else { Behavior::PreferTerm };
    // A bracketed paste would arrive as one line, however many moves it holds.
    let config =
        Config::builder().auto_add_history(true).bracketed_paste(false).behavior(behavior).build();
    Ok(Box::new(Keyboard(DefaultEditor::with_config(config).map_err(unreadable)?)))
}

impl Input for Keyboard {
    fn ask(&mut self, prompt: &str, _: &mut dyn Write) -> Result<Option<String>> {
        loop {
            match self.0.readline(prompt) {
                Ok(line) if line.trim().is_empty() => {}
                Ok(line) => return Ok(Some(line.trim().into())),
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(None),
                Err(cause) => return Err(unreadable(cause)),
            }
        }
    }
}

fn unreadable(cause: ReadlineError) -> Error {
    Error::Invalid(Invalid::Other(format!("cannot read a move: {cause}")))
}
