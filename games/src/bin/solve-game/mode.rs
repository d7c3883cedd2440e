//! What is done with a game: it is answered, explained, played or drawn.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use chomp_games::lesson::{self, Options, Playable, Text};
use clap::Args;

use crate::keyboard;
use crate::report::{Report, to_stdout};

#[derive(Args, Clone, Copy)]
pub struct Mode {
    /// Answer with one JSON object
    #[arg(long, global = true, display_order = 100)]
    json: bool,
    /// Also say why the answer holds; with --play, before each of the program's moves
    #[arg(long, global = true, display_order = 101)]
    pub explain: bool,
    /// Play the game against the program, with moves from standard input
    #[arg(long, global = true, display_order = 102)]
    pub play: bool,
    /// With --play: let the program move first
    #[arg(long, global = true, display_order = 103)]
    second: bool,
}

impl Mode {
    /// clap misses a conflict between global flags that stand on different sides of a command.
    pub fn check(self) -> Result<()> {
        ensure!(!(self.play && self.json), "--play cannot be used with --json");
        ensure!(self.play || !self.second, "--second works only with --play");
        Ok(())
    }

    /// For a game whose answer is its solution and no more.
    pub fn run(self, game: &impl Playable) -> Result<()> {
        self.run_with(game, |report| {
            report.solution(game, game.solve()?);
            Ok(())
        })
    }

    /// Plays the game, or prints what `answer` reports.
    pub fn run_with(
        self,
        game: &impl Playable,
        answer: impl FnOnce(&mut Report) -> Result<()>,
    ) -> Result<()> {
        if !self.play {
            return self.report("the game", |text| game.explain(text), answer);
        }
        let options = Options { student_is_second: self.second, explains_own_moves: self.explain };
        Ok(lesson::play(game.clone(), options, &mut *keyboard::open()?, &mut io::stdout())?)
    }

    /// For a question, called `what`, that has no position to play from.
    pub fn report(
        self,
        what: &str,
        explain: impl FnOnce(&mut Text) -> chomp_games::Result<()>,
        answer: impl FnOnce(&mut Report) -> Result<()>,
    ) -> Result<()> {
        ensure!(
            !self.play,
            "--play needs a position of a game for two, and {what} has none; try --explain"
        );
        let mut report = if self.json { Report::json() } else { Report::Text(String::new()) };
        answer(&mut report)?;
        if self.explain {
            let mut text = Text::default();
            explain(&mut text)?;
            report.say(format_args!("\n{text}"));
            report.key("explanation", text.to_string());
        }
        report.print()
    }

    /// Answers the `flag` that asks about many positions, none of which is played.
    pub fn survey(
        self,
        flag: &str,
        explain: impl FnOnce(&mut Text),
        answer: impl FnOnce(&mut Report) -> Result<()>,
    ) -> Result<()> {
        let explain = |text: &mut Text| {
            explain(text);
            Ok(())
        };
        self.report(flag, explain, answer)
    }

    /// Writes a picture for Graphviz.
    pub fn draw(self, picture: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        for (is_set, flag) in [(self.play, "play"), (self.explain, "explain"), (self.json, "json")]
        {
            ensure!(!is_set, "--dot cannot be used with --{flag}");
        }
        to_stdout(picture)
    }
}
