//! Recording games as they are played.

use std::fs::File;
use std::io::{self, Read, Seek, Write};

use super::rules::board::Move;
use super::rules::params::Params;
use super::rules::series::Series;

/// More than the log of a full-marks test at the jury's parameters.
const KEPT_IN_MEMORY: usize = 1 << 20;

/// The three lines before the moves.
pub fn header(params: Params, games: u64) -> String {
    format!("2\n{params}\n{games}\n")
}

/// A series and its log. A long log goes to a temporary file, since a solution may play for ever.
pub struct LogWriter {
    params: Params,
    series: Series,
    older_moves: Option<File>,
    /// A write that failed may have left more in the file.
    bytes_on_disk: u64,
    newer_moves: Vec<u8>,
}

impl LogWriter {
    pub fn new(params: Params) -> Self {
        let series = Series::new(params.n());
        Self { params, series, older_moves: None, bytes_on_disk: 0, newer_moves: Vec::new() }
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
            self.move_to_disk().map_err(|error| {
                let folder = std::env::temp_dir();
                let place = format!("the temporary folder {}", folder.display());
                io::Error::new(error.kind(), format!("cannot hold the log in {place}: {error}"))
            })?;
        }
        Ok(())
    }

    fn move_to_disk(&mut self) -> io::Result<()> {
        let file = match &mut self.older_moves {
            Some(file) => file,
            none => none.insert(tempfile::tempfile()?),
        };
        file.seek(io::SeekFrom::Start(self.bytes_on_disk))?;
        file.write_all(&self.newer_moves)?;
        self.bytes_on_disk += self.newer_moves.len() as u64;
        self.newer_moves.clear();
        Ok(())
    }

    /// The log so far. Its header counts an unfinished game, so that it never reads as whole.
    pub fn text(&mut self) -> io::Result<impl Read> {
        let games = self.series.finished() + u64::from(!self.series.is_between_games());
        let header = io::Cursor::new(header(self.params, games));
        let older: Box<dyn Read> = match &mut self.older_moves {
            Some(file) => {
                file.rewind()?;
                Box::new(file.take(self.bytes_on_disk))
            }
            None => Box::new(io::empty()),
        };
        Ok(header.chain(older).chain(&self.newer_moves[..]))
    }
}
