//! From text to moves, as far as the text allows.

use std::io::Read;

use chomp_text::{Lines, TextError, numbers, quote};

use super::{Cause, Log, LogError, NotTheBot, Wanted};
use crate::rules::board::Move;
use crate::rules::params::Params;
use crate::rules::series::{Series, Side, Turn};

/// No line of a log needs more than 30 bytes; the rest is for stray blanks.
const LONGEST_LINE: usize = 4096;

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

    /// The log, which may still be cut short.
    ///
    /// # Errors
    /// The damage, if there is any.
    pub fn undamaged(self) -> Result<Log, LogError> {
        self.damage.map_or(Ok(self.log), Err)
    }

    fn read_moves(&mut self, lines: &mut Lines) -> Result<(), Cause> {
        let log = &mut self.log;
        while let Some(line) = lines.next_filled()? {
            let numbers = fields(Some(line), Wanted::Move);
            if log.is_complete() {
                // The header may be what is wrong, so the moves are still followed.
                let cause = Cause::Surplus(log.announced_games);
                self.damage.get_or_insert(LogError { line: lines.number(), cause });
            }
            let [x, y] = numbers?;
            let cell = legal_move(&log.end, log.params, x, y)?;
            self.maybe_cut = (!lines.is_line_ended()).then(|| log.next_turn());
            log.end.play(cell);
            log.moves.push(cell);
            log.last_line = lines.number();
        }
        Ok(())
    }
}

fn header(lines: &mut Lines) -> Result<Log, Cause> {
    let [run] = fields(lines.next_filled()?, Wanted::Run)?;
    if run != 2 {
        return Err(Cause::Unexpected { wanted: Wanted::Run, found: Some(format!("`{run}`")) });
    }
    let [n, k, m] = fields(lines.next_filled()?, Wanted::Params)?;
    let params = Params::new(n, k, m)?;
    let [announced_games] = fields(lines.next_filled()?, Wanted::Games)?;
    let (end, last_line) = (Series::new(params.n()), lines.number());
    Ok(Log { params, announced_games, moves: Vec::new(), end, last_line })
}

fn fields<const N: usize>(line: Option<&[u8]>, wanted: Wanted) -> Result<[u64; N], Cause> {
    line.and_then(numbers).ok_or_else(|| {
        let found = line.map(quote);
        Cause::Unexpected { wanted, found }
    })
}

fn legal_move(series: &Series, params: Params, x: u64, y: u64) -> Result<Move, Cause> {
    let (board, turn) = (series.board(), series.turn());
    let cell = board.legal_move(x, y).map_err(|why| Cause::Illegal { turn, why })?;
    if series.mover() == Side::Bot {
        let (size, k) = (board.bite_size(cell), params.largest_bite());
        let refuse = |why| Err(Cause::NotTheBot { turn, cell, why });
        if cell == Move::POISON && size > 1 {
            return refuse(NotTheBot::Poison);
        } else if size > k {
            return refuse(NotTheBot::TooLarge { size, k });
        }
    }
    Ok(cell)
}
