//! A log, which is the input of run 2: `2`, `n k m`, the number of games, then the moves.

mod reader;

use std::io::Read;

use chomp_text::{TextError, Words, counted};
pub use reader::Salvage;

use super::capacity::{Capacity, Shortfall};
use super::log_writer;
use super::rules::board::{IllegalMove, Move};
use super::rules::params::{MAX_BITS, MAX_SIDE, OutOfRange, Params};
use super::rules::series::{Series, Turn};
use super::score::{Scale, Tally};

/// A log whose moves have all been replayed and found legal.
#[derive(Debug)]
pub struct Log {
    params: Params,
    announced_games: u64,
    moves: Vec<Move>,
    /// The state after the last move.
    end: Series,
    last_line: u64,
}

/// Why a text is not a log. It displays the line and the cause.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct LogError {
    /// From 1.
    pub line: u64,
    /// What is wrong there.
    pub cause: Cause,
}

/// What is wrong with a line of a log.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum Cause {
    /// `found` is the line in quotes, if the file has not ended.
    #[error("expected {wanted}, found {}", found.as_deref().unwrap_or("the end of the file"))]
    Unexpected { wanted: Wanted, found: Option<String> },
    #[error("{turn}: {why}")]
    Illegal { turn: Turn, why: IllegalMove },
    #[error("{turn}: the bot's `{cell}` {why}")]
    NotTheBot { turn: Turn, cell: Move, why: NotTheBot },
    #[error("the log stops before {turn}, but its header announces {}", counted(*games, "finished game"))]
    CutShort { turn: Turn, games: u64 },
    #[error("the log goes on after the {} that its header announces", counted(*.0, "game"))]
    Surplus(u64),
    #[error(transparent)]
    Params(#[from] OutOfRange),
    #[error(transparent)]
    Text(#[from] TextError),
}

/// What a line should have been.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum Wanted {
    #[error("`2`, which starts a log")]
    Run,
    #[error("the three numbers `n k m`")]
    Params,
    #[error("the number of games")]
    Games,
    #[error("a move `x y`")]
    Move,
}

/// Why the bot cannot have made a move.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum NotTheBot {
    #[error("takes the poison while other cells are left")]
    Poison,
    #[error("paints {size} cells, but k is {k}")]
    TooLarge { size: usize, k: usize },
}

impl LogError {
    /// The line and the cause, for a page.
    pub fn words(&self) -> Words {
        Words::new(self, format!("строка {}: {}", self.line, in_russian(&self.cause)))
    }
}

fn in_russian(cause: &Cause) -> String {
    match cause {
        Cause::Unexpected { wanted, found } => {
            let wanted = match wanted {
                Wanted::Run => "лог должен начинаться с `2`",
                Wanted::Params => "нужны три числа `n k m`",
                Wanted::Games => "нужно число партий",
                Wanted::Move => "нужен ход `x y`",
            };
            match found {
                Some(line) => format!("{wanted}, а здесь {line}"),
                None => format!("{wanted}, а файл кончился"),
            }
        }
        Cause::Illegal { turn, why: IllegalMove::Outside { x, y, side } } => {
            format!("{}: клетка `{x} {y}` лежит вне доски {side} × {side}", place(turn))
        }
        Cause::Illegal { turn, why: IllegalMove::Painted(cell) } => {
            format!("{}: клетка `{cell}` уже закрашена", place(turn))
        }
        Cause::NotTheBot { turn, why: NotTheBot::Poison, .. } => {
            format!("{}: бот закрашивает клетку `1 1`, хотя есть другие", place(turn))
        }
        Cause::NotTheBot { turn, cell, why: NotTheBot::TooLarge { size, k } } => {
            format!("{}: размер хода бота `{cell}` равен {size}, а k = {k}", place(turn))
        }
        Cause::CutShort { turn, games } => {
            format!("лог обрывается ({}), а число партий в его заголовке — {games}", place(turn))
        }
        Cause::Surplus(games) => {
            format!("лог продолжается, хотя партии кончились: в его заголовке их {games}")
        }
        Cause::Params(OutOfRange::Side(n)) => format!("n = {n}, а должно быть от 2 до {MAX_SIDE}"),
        Cause::Params(OutOfRange::Bite) => "k = 0, а должно быть не меньше 1".to_owned(),
        Cause::Params(OutOfRange::Bits(m)) => {
            format!("m = {m}, а должно быть не больше {MAX_BITS}")
        }
        Cause::Text(TextError::LongLine(bytes)) => format!("она длиннее {bytes} байт"),
        Cause::Text(TextError::TooLarge) => "текст больше 1 ГиБ".to_owned(),
        Cause::Text(TextError::ZeroByte) => {
            "в ней нулевой байт; сохраните файл в UTF-8 или в UTF-16 с меткой порядка байтов".into()
        }
        Cause::Text(TextError::Io(error)) => format!("её не удалось прочесть: {error}"),
    }
}

fn place(turn: &Turn) -> String {
    format!("партия {}, ход {}", turn.game, turn.r#move)
}

impl Log {
    /// Reads and replays a whole log, in UTF-8 or UTF-16 and with any line ends.
    ///
    /// # Errors
    ///
    /// The first line that is malformed or holds an illegal move, a log that is cut short or runs
    /// on, one of more than 1 GiB, or a failure of `source`.
    pub fn read(source: impl Read) -> Result<Self, LogError> {
        Self::read_partial(source)?.complete()
    }

    /// The number of finished games.
    pub fn games(&self) -> u64 {
        self.end.finished()
    }

    /// The number of games that the spy lost.
    pub fn lost(&self) -> u64 {
        self.end.lost()
    }

    /// Reads a log whose moves may stop early, as those of a failed run do.
    ///
    /// # Errors
    /// As for [`read`](Self::read), but for a log that is cut short.
    pub fn read_partial(source: impl Read) -> Result<Self, LogError> {
        Salvage::read(source)?.undamaged()
    }

    /// Whether it holds as many games as its header announces.
    pub fn is_complete(&self) -> bool {
        self.games() == self.announced_games
    }

    /// The log, unless it is cut short.
    ///
    /// # Errors
    /// [`Cause::CutShort`].
    pub fn complete(self) -> Result<Self, LogError> {
        self.cut().map_or(Ok(self), Err)
    }

    /// Says so if the log is cut short.
    pub fn cut(&self) -> Option<LogError> {
        let cause = Cause::CutShort { turn: self.next_turn(), games: self.announced_games };
        (self.games() < self.announced_games).then_some(LogError { line: self.last_line, cause })
    }

    /// The header's `n k m`.
    pub fn params(&self) -> Params {
        self.params
    }

    /// Both sides' moves; play them on a [`Series`] to follow the games.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The place of the move that would follow the last.
    pub fn next_turn(&self) -> Turn {
        self.end.turn()
    }

    /// What the games earn if the receiver gets the message from them, where it can.
    pub fn tally(&self, scale: Scale) -> Tally {
        if self.is_complete() && self.shortfall().is_none() {
            Tally::delivered(self.params.m(), self.games(), self.lost(), scale)
        } else {
            Tally::failed(self.games(), self.lost())
        }
    }

    /// Says so if the spy's choices are too few to spell a message of m bits, however it codes.
    pub fn shortfall(&self) -> Option<Shortfall> {
        let (mut series, mut capacity) = (Series::new(self.params.n()), Capacity::new(self.params));
        for &cell in &self.moves {
            if capacity.is_enough() {
                break;
            }
            capacity.count_next_move(&series);
            series.play(cell);
        }
        capacity.shortfall()
    }

    /// The log as the judge writes it, however it was saved.
    pub fn text(&self) -> Vec<u8> {
        let mut text = log_writer::header(self.params, self.announced_games).into_bytes();
        self.moves.iter().for_each(|cell| cell.append_line(&mut text));
        text
    }
}
