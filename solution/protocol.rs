//! The two runs, as the jury speaks them.

use crate::tokens::Tokens;
use crate::{Error, Move, Receiver, Sender, Setup, Staircase, Tables};
use std::io::{Read, Write};

/// Plays run 1 or run 2, whichever the input asks for.
///
/// `stderr` gets one line if the spy had to play games that it might lose.
///
/// # Errors
/// If the input breaks the protocol or the rules, if the tables do not serve it, if a log is not
/// this spy's, or if reading or writing fails. The error names the line, the game and the move.
pub fn run(
    tables: &Tables,
    input: impl Read,
    mut output: impl Write,
    stderr: impl Write,
) -> Result<(), Error> {
    let mut jury = Jury { tokens: Tokens::new(input)?, game: 0, ply: 0 };
    let result = jury.read_header(tables).and_then(|(run, setup)| match run {
        1 => send(&mut jury, tables, setup, &mut output, stderr),
        _ => receive(&mut jury, tables, setup, &mut output),
    });
    result.map_err(|error| Error::At(jury.place(), Box::new(error)))
}

/// Run 2 alone.
#[cfg(not(single_file))]
pub fn read_log(tables: &Tables, log: &[u8]) -> Result<Vec<bool>, Error> {
    let mut jury = Jury { tokens: Tokens::new(log)?, game: 0, ply: 0 };
    let mut line = Vec::new();
    let result = jury.read_header(tables).and_then(|(run, setup)| {
        ensure!(run == 2, Error::NotALog);
        receive(&mut jury, tables, setup, &mut line)
    });
    result.map_err(|error| Error::At(jury.place(), Box::new(error)))?;
    Ok(line.trim_ascii_end().iter().map(|&digit| digit == b'1').collect())
}

fn send(
    jury: &mut Jury<impl Read>,
    tables: &Tables,
    setup: Setup,
    output: &mut impl Write,
    mut stderr: impl Write,
) -> Result<(), Error> {
    let mut sender = Sender::new(tables, setup, &jury.read_message(setup.m)?)?;
    let mut line = Vec::new();
    while !sender.is_done() {
        jury.play_game(setup, |_, board| {
            let bite = sender.choose(board);
            line.clear();
            // Writing to memory cannot fail.
            let _ = writeln!(line, "{}", bite);
            write_line(output, &line).map(|()| bite)
        })?;
    }
    // The bot's opening comes even though that game is not played.
    if jury.game % 2 == 1 {
        (jury.game, jury.ply) = (jury.game + 1, 1);
        jury.play_bot_move(&Staircase::square(setup.n), setup)?;
    }
    if !setup.always_wins(tables) {
        // A closed stderr is no reason to lose the message.
        let _ = writeln!(
            stderr,
            "chomp-spy: winning is not guaranteed: that needs n >= 5 and k <= {}",
            tables.k()
        );
    }
    write_line(output, b"0\n")
}

fn receive(
    jury: &mut Jury<impl Read>,
    tables: &Tables,
    setup: Setup,
    output: &mut impl Write,
) -> Result<(), Error> {
    let mut receiver = Receiver::new(tables, setup)?;
    let games = jury.tokens.number("the number of games")?;
    while jury.game < games {
        ensure!(!receiver.is_done(), Error::ExtraGames(setup.m));
        jury.play_game(setup, |jury, board| {
            let bite = jury.read_move(setup.n)?;
            board.play(bite)?;
            receiver.observe(board, bite).map(|()| bite)
        })?;
    }
    ensure!(!jury.tokens.has_more(), Error::GoesOn(games));
    let mut line: Vec<u8> = receiver.finish()?.iter().map(|&bit| b'0' + bit as u8).collect();
    line.push(b'\n');
    write_line(output, &line)
}

fn write_line(output: &mut impl Write, line: &[u8]) -> Result<(), Error> {
    let written = output.write_all(line).and_then(|()| output.flush());
    written.map_err(|error| Error::Unwritable(error.to_string()))
}

/// The input, and how far it has come.
struct Jury<R> {
    tokens: Tokens<R>,
    /// The game in hand, from 1.
    game: u64,
    /// The move in hand, from 1, counting both players'; 0 between games.
    ply: u32,
}

impl<R: Read> Jury<R> {
    fn place(&self) -> String {
        match self.ply {
            0 => format!("line {}", self.tokens.line),
            ply => format!("line {}, game {}, move {}", self.tokens.line, self.game, ply),
        }
    }

    fn read_size(&mut self, what: &'static str) -> Result<usize, Error> {
        Ok(self.tokens.number(what)?.min(usize::MAX as u64) as usize)
    }

    fn read_header(&mut self, tables: &Tables) -> Result<(u64, Setup), Error> {
        let run = self.tokens.number("the run's number")?;
        ensure!(run == 1 || run == 2, Error::BadRun(run));
        let setup =
            Setup { n: self.read_size("n")?, k: self.tokens.number("k")?, m: self.read_size("m")? };
        setup.check(tables)?;
        Ok((run, setup))
    }

    fn read_message(&mut self, m: usize) -> Result<Vec<bool>, Error> {
        if m == 0 && !self.tokens.has_more() {
            return Ok(Vec::new());
        }
        let word = self.tokens.word("the message", m)?;
        if let Some(at) = word.iter().position(|&character| character != b'0' && character != b'1')
        {
            return Err(Error::NotABit(at + 1, word[at]));
        }
        ensure!(word.len() <= m, Error::LongLine(m));
        Ok(word.iter().map(|&character| character == b'1').collect())
    }

    fn read_move(&mut self, n: usize) -> Result<Move, Error> {
        let (x, y) = (self.read_size("a move's column")?, self.read_size("a move's row")?);
        ensure!(x.min(y) >= 1 && x.max(y) <= n, Error::OffBoard(x, y));
        Ok(Move { x: x as u8 - 1, y: y as u8 - 1 })
    }

    fn play_bot_move(&mut self, board: &Staircase, setup: Setup) -> Result<Staircase, Error> {
        let (bite, k) = (self.read_move(setup.n)?, setup.k);
        let left = board.play(bite)?;
        let painted = (board.cells() - left.cells()) as u64;
        ensure!(painted <= k, Error::GreedyBot(bite, painted, k));
        ensure!(left.cells() > 0 || painted == 1, Error::BotResigns);
        Ok(left)
    }

    /// Plays the next game. `spy` gives the spy's moves, which are legal.
    fn play_game(
        &mut self,
        setup: Setup,
        mut spy: impl FnMut(&mut Jury<R>, &Staircase) -> Result<Move, Error>,
    ) -> Result<(), Error> {
        self.game += 1;
        let mut board = Staircase::square(setup.n);
        while board.cells() > 0 {
            self.ply += 1;
            board = if u64::from(self.ply) % 2 == self.game % 2 {
                board.after(spy(self, &board)?)
            } else {
                self.play_bot_move(&board, setup)?
            };
        }
        self.ply = 0;
        Ok(())
    }
}
