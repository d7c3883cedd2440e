//! A log, which is the input of run 2: `2`, `n k m`, the number of games, then the moves.

use std::io::Read;

use chomp_text::{Lines, TextError, Words, counted, numbers, quote, words};

use crate::capacity::Capacity;
use crate::{IllegalMove, Move, Params, Series, Shortfall, Side, Turn, log_writer};

/// No line of a log needs more than 30 bytes; the rest is for stray blanks.
const LONGEST_LINE: usize = 4096;

/// What each line should be.
const RUN: Words = Words::fixed("`2`, which starts a log", "лог должен начинаться с `2`");
const PARAMS: Words = Words::fixed("the three numbers `n k m`", "нужны три числа `n k m`");
const GAMES: Words = Words::fixed("the number of games", "нужно число партий");
const MOVE: Words = Words::fixed("a move `x y`", "нужен ход `x y`");

/// A log whose moves have all been replayed and found legal.
#[derive(Debug)]
pub struct Log {
    params: Params,
    announced_games: u64,
    moves: Vec<Move>,
    /// The state after the last move.
    end: Series,
    capacity: Capacity,
    last_line: u64,
}

impl Log {
    /// Reads and replays a whole log, in UTF-8 or UTF-16 and with any line ends.
    ///
    /// # Errors
    ///
    /// The first line that is malformed or holds an illegal move, a log that is cut short or runs
    /// on, one of more than 1 GiB, or a failure of `source`.
    pub fn read(source: impl Read) -> Result<Self, LogError> {
        let Salvage { log, damage, .. } = Salvage::read(source)?;
        damage.or_else(|| log.cut()).map_or(Ok(log), Err)
    }

    /// The number of finished games.
    pub fn games(&self) -> u64 {
        self.end.finished()
    }

    /// The number of games that the spy lost.
    pub fn lost(&self) -> u64 {
        self.end.lost()
    }

    /// Whether it holds as many games as its header announces.
    pub fn is_complete(&self) -> bool {
        self.games() == self.announced_games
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

    /// Says so if the spy's choices are too few to spell a message of m bits, however it codes.
    pub fn shortfall(&self) -> Option<Shortfall> {
        self.capacity.shortfall()
    }

    /// The log as the judge writes it, however it was saved.
    pub fn text(&self) -> Vec<u8> {
        let mut text = log_writer::header(self.params, self.announced_games).into_bytes();
        self.moves.iter().for_each(|cell| cell.append_line(&mut text));
        text
    }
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
    /// The line is malformed, out of place or against the rules.
    #[error("{0}")]
    Invalid(Words),
    #[error("the log stops before {turn}, but its header announces {}", counted(*games, "finished game"))]
    CutShort { turn: Turn, games: u64 },
    #[error(transparent)]
    Text(#[from] TextError),
}

impl LogError {
    /// The line and the cause, for a page.
    pub fn words(&self) -> Words {
        let cause = match &self.cause {
            Cause::Invalid(words) => words.ru.to_string(),
            Cause::CutShort { turn, games } => {
                format!(
                    "лог обрывается ({}), а число партий в его заголовке — {games}",
                    in_russian(*turn)
                )
            }
            Cause::Text(TextError::LongLine(bytes)) => format!("она длиннее {bytes} байт"),
            Cause::Text(TextError::TooLarge) => "текст больше 1 ГиБ".to_owned(),
            Cause::Text(TextError::ZeroByte) => {
                "в ней нулевой байт; сохраните файл в UTF-8 или в UTF-16 с меткой порядка байтов"
                    .into()
            }
            Cause::Text(TextError::Io(error)) => format!("её не удалось прочесть: {error}"),
        };
        Words::new(self, format!("строка {}: {cause}", self.line))
    }
}

fn in_russian(turn: Turn) -> String {
    format!("партия {}, ход {}", turn.game, turn.r#move)
}

/// The moves of a log up to its first line that is no legal move.
pub struct Salvage {
    /// It may hold more games than its header announces, or fewer.
    pub log: Log,
    /// The first line that should not be there.
    pub damage: Option<LogError>,
    /// The last move, if it lacks its line end: `32 3` may be the start of `32 32`.
    pub maybe_cut: Option<Turn>,
}

impl Salvage {
    /// Reads as far as the text is a log.
    ///
    /// # Errors
    /// If the source fails, or the header is bad.
    pub fn read(source: impl Read) -> Result<Self, LogError> {
        let mut lines = Lines::new(source, LONGEST_LINE);
        let log = header(&mut lines).map_err(|cause| LogError { line: lines.number(), cause })?;
        let mut salvage = Self { log, damage: None, maybe_cut: None };
        if let Err(cause) = salvage.read_moves(&mut lines) {
            let error = LogError { line: lines.number(), cause };
            if matches!(error.cause, Cause::Text(TextError::Io(_))) {
                return Err(error);
            }
            salvage.damage.get_or_insert(error);
        }
        Ok(salvage)
    }

    fn read_moves(&mut self, lines: &mut Lines) -> Result<(), Cause> {
        let log = &mut self.log;
        while let Some(line) = lines.next_filled()? {
            let numbers = fields(Some(line), MOVE);
            if log.is_complete() {
                // The header may be what is wrong, so the moves are still followed.
                let cause = surplus(log.announced_games);
                self.damage.get_or_insert(LogError { line: lines.number(), cause });
            }
            let [x, y] = numbers?;
            let cell =
                legal_move(&log.end, log.params, x, y).map_err(|why| at(log.next_turn(), why))?;
            self.maybe_cut = (!lines.is_line_ended()).then(|| log.next_turn());
            log.capacity.count_next_move(&log.end);
            log.end.play(cell);
            log.moves.push(cell);
            log.last_line = lines.number();
        }
        Ok(())
    }
}

fn header(lines: &mut Lines) -> Result<Log, Cause> {
    let [run] = fields(lines.next_filled()?, RUN)?;
    if run != 2 {
        return Err(unexpected(RUN, Some(format!("`{run}`"))));
    }
    let [n, k, m] = fields(lines.next_filled()?, PARAMS)?;
    let params = Params::new(n, k, m).map_err(|why| Cause::Invalid(why.0))?;
    let [announced_games] = fields(lines.next_filled()?, GAMES)?;
    let (end, capacity) = (Series::new(params.n()), Capacity::new(params));
    Ok(Log { params, announced_games, moves: Vec::new(), end, capacity, last_line: lines.number() })
}

fn fields<const N: usize>(line: Option<&[u8]>, wanted: Words) -> Result<[u64; N], Cause> {
    line.and_then(numbers).ok_or_else(|| unexpected(wanted, line.map(quote)))
}

/// `found` is the line in quotes, if the file has not ended.
fn unexpected(Words { en, ru }: Words, found: Option<String>) -> Cause {
    Cause::Invalid(match found {
        Some(line) => words!("expected {en}, found {line}", "{ru}, а здесь {line}"),
        None => words!("expected {en}, found the end of the file", "{ru}, а файл кончился"),
    })
}

fn surplus(games: u64) -> Cause {
    let announced = counted(games, "game");
    Cause::Invalid(words!(
        "the log goes on after the {announced} that its header announces",
        "лог продолжается, хотя партии кончились: в его заголовке их {games}"
    ))
}

fn at(turn: Turn, Words { en, ru }: Words) -> Cause {
    Cause::Invalid(Words::new(format!("{turn}: {en}"), format!("{}: {ru}", in_russian(turn))))
}

fn legal_move(series: &Series, params: Params, x: u64, y: u64) -> Result<Move, Words> {
    let cell = series.board().legal_move(x, y).map_err(|why| match why {
        IllegalMove::Outside { side, .. } => {
            words!("{why}", "клетка `{x} {y}` лежит вне доски {side} × {side}")
        }
        IllegalMove::Painted(cell) => words!("{why}", "клетка `{cell}` уже закрашена"),
    })?;
    if series.mover() == Side::Spy {
        return Ok(cell);
    }
    let (size, k) = (series.board().bite_size(cell), params.largest_bite());
    if cell == Move::POISON && size > 1 {
        Err(Words::fixed(
            "the bot's `1 1` takes the poison while other cells are left",
            "бот закрашивает клетку `1 1`, хотя есть другие",
        ))
    } else if size > k {
        Err(words!(
            "the bot's `{cell}` paints {size} cells, but k is {k}",
            "размер хода бота `{cell}` равен {size}, а k = {k}"
        ))
    } else {
        Ok(cell)
    }
}
