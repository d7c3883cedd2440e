//! Recording games as they are played.

use std::fs::File;
use std::io::{self, Read, Seek, Write};

use crate::rules::board::Move;
use crate::rules::params::Params;
use crate::rules::series::Series;

/// More than the log of a full-marks test at the jury's parameters.
const KEPT_IN_MEMORY: usize = 1 << 20;

/// A series and its log. A long log goes to a temporary file, since a solution may play for ever.
pub struct LogWriter {
    params: Params,
    series: Series,
    older_moves: Option<File>,
    newer_moves: Vec<u8>,
}

impl LogWriter {
    pub fn new(params: Params) -> Self {
        Self { params, series: Series::new(params.n()), older_moves: None, newer_moves: Vec::new() }
    }

    pub fn params(&self) -> Params {
        self.params
    }

    pub fn series(&self) -> &Series {
        &self.series
    }

    /// Plays and records a move that is legal on the series' board.
    pub fn play(&mut self, cell: Move) -> io::Result<()> {
        self.series.play(cell);
        cell.append_line(&mut self.newer_moves);
        if self.newer_moves.len() >= KEPT_IN_MEMORY {
            let mut file = self.older_moves.take().map_or_else(tempfile::tempfile, Ok)?;
            file.seek(io::SeekFrom::End(0))?;
            file.write_all(&self.newer_moves)?;
            self.older_moves = Some(file);
            self.newer_moves.clear();
        }
        Ok(())
    }

    /// The log so far. Its header counts an unfinished game, so that it never reads as whole.
    pub fn text(&mut self) -> io::Result<impl Read> {
        let games = self.series.finished() + u64::from(!self.series.is_between_games());
        let header = io::Cursor::new(format!("2\n{}\n{games}\n", self.params));
        let older: Box<dyn Read> = match &mut self.older_moves {
            Some(file) => {
                file.rewind()?;
                Box::new(file)
            }
            None => Box::new(io::empty()),
        };
        Ok(header.chain(older).chain(&self.newer_moves[..]))
    }
}
