//! Recording games as they are played.

use std::collections::VecDeque;
use std::io::{self, Read, Seek, Write};

use crate::capacity::Capacity;
use crate::{Move, Params, Series, Shortfall, Side};

/// Moves go to the store in batches of this many bytes.
const BATCH_BYTES: usize = 1 << 16;

/// How many of the last moves a fault shows.
const LAST_MOVES: usize = 6;

/// The three lines before the moves.
pub(crate) fn header(params: Params, games: u64) -> String {
    format!("2\n{params}\n{games}\n")
}

/// Where the moves are kept. A solution may play for ever, so a judge gives it a file.
pub trait Store: Read + Write + Seek + Send {}

impl<T: Read + Write + Seek + Send> Store for T {}

/// A series and its log.
pub struct LogWriter {
    params: Params,
    series: Series,
    capacity: Capacity,
    older_moves: Box<dyn Store>,
    /// Where the store is, for an error's message.
    place: String,
    /// A write that failed may have left more in the store.
    bytes_stored: u64,
    newer_moves: Vec<u8>,
    last_moves: VecDeque<(Side, Move)>,
}

impl LogWriter {
    /// A log that is held in memory.
    pub fn new(params: Params) -> Self {
        Self::with_store(params, io::Cursor::new(Vec::new()), "memory".to_owned())
    }

    /// A log that is held in `store`, which errors call `place`.
    pub fn with_store(params: Params, store: impl Store + 'static, place: String) -> Self {
        Self {
            params,
            series: Series::new(params.n()),
            capacity: Capacity::new(params),
            older_moves: Box::new(store),
            place,
            bytes_stored: 0,
            newer_moves: Vec::new(),
            last_moves: VecDeque::new(),
        }
    }

    /// The header's `n k m`.
    pub fn params(&self) -> Params {
        self.params
    }

    /// The state after the last move.
    pub fn series(&self) -> &Series {
        &self.series
    }

    /// Says so if the spy's choices so far are too few to spell a message of m bits.
    pub fn shortfall(&self) -> Option<Shortfall> {
        self.capacity.shortfall()
    }

    /// The last few moves, in their order.
    pub fn last_moves(&self) -> impl Iterator<Item = (Side, Move)> {
        self.last_moves.iter().copied()
    }

    /// Plays and records a move that is legal on the series' board.
    ///
    /// # Errors
    /// If the store fails, as on a full disk. The move is then still in the log.
    pub fn play(&mut self, cell: Move) -> io::Result<()> {
        self.capacity.count_next_move(&self.series);
        if self.last_moves.len() == LAST_MOVES {
            self.last_moves.pop_front();
        }
        self.last_moves.push_back((self.series.mover(), cell));
        self.series.play(cell);
        cell.append_line(&mut self.newer_moves);
        if self.newer_moves.len() >= BATCH_BYTES {
            self.store_batch().map_err(|error| {
                let place = &self.place;
                io::Error::new(error.kind(), format!("cannot hold the log in {place}: {error}"))
            })?;
        }
        Ok(())
    }

    fn store_batch(&mut self) -> io::Result<()> {
        self.older_moves.seek(io::SeekFrom::Start(self.bytes_stored))?;
        self.older_moves.write_all(&self.newer_moves)?;
        self.bytes_stored += self.newer_moves.len() as u64;
        self.newer_moves.clear();
        Ok(())
    }

    /// The log so far. Its header counts an unfinished game, so that it never reads as whole.
    ///
    /// # Errors
    /// If the store fails.
    pub fn text(&mut self) -> io::Result<impl Read> {
        let games = self.series.finished() + u64::from(!self.series.is_between_games());
        let header = io::Cursor::new(header(self.params, games));
        self.older_moves.rewind()?;
        let older = Read::take(&mut self.older_moves, self.bytes_stored);
        Ok(header.chain(older).chain(&self.newer_moves[..]))
    }
}
