//! The files that chomp-spy keeps in `data/`: its [`Params`] and the [`TableFile`] made from them.
//!
//! A table file is magic, format version, length, then the payload as gzip. People have stored
//! these, so that layout never changes, nor do the payload's fields and their order.

mod params;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use bincode::{DefaultOptions, Options};
use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
pub use params::Params;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const MAGIC: &[u8; 8] = b"CHOMPSPY";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 16;
/// For the file and for its payload. The largest parameters give a payload of under 8 MiB.
const MOST_BYTES: usize = 16 << 20;

/// Everything that the generator works out for one set of parameters.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TableFile {
    /// The parameters that made it.
    pub params: Params,
    /// Each position that is small enough to have exact values or to be unsafe, by number of cells.
    pub endgame: Vec<Position>,
    /// The model that plays above the endgame.
    pub weights: Weights,
    /// What the solution needs of the above, packed as printable text.
    pub run_time_section: Vec<u8>,
}

/// One solved position.
///
/// A set of moves is a mask with a bit for each cell: column by column from the left, and upwards
/// within a column, so that the poison is the lowest bit.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Position {
    /// The column heights, from the left.
    pub heights: Vec<u8>,
    /// The spy's moves after which it is sure to win.
    pub winning_moves: u64,
    /// The bot's distribution: it is uniform over these moves.
    pub bot_moves: u64,
    /// The bits still to come with the spy to move; `None` if the position is lost.
    pub spy_to_move: Option<f32>,
    /// The bits still to come with the bot to move; `None` if the position is unsafe.
    pub bot_to_move: Option<f32>,
}

/// The model's integer weights.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Weights {
    /// By the square root of the number of cells.
    pub curve: Vec<i32>,
    /// By phase, then by window of the boundary.
    pub windows: Vec<i32>,
    /// By rectangle at the poison.
    pub locations: Vec<i32>,
    /// By phase, then by pair of bands of the board's profile.
    pub shape: Vec<i32>,
}

impl TableFile {
    /// Reads a table file, in bounded time and memory whatever the file holds.
    ///
    /// # Errors
    /// If the file is missing or unreadable, or as [`TableFile::from_bytes`].
    pub fn load(path: &Path) -> Result<TableFile, Error> {
        let bytes = File::open(path).and_then(|file| read_bounded(file, MOST_BYTES));
        let bytes = bytes.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Fault::Missing,
            _ => Fault::Unreadable(error),
        });
        let remedy = "; fetch it again, or make one with `chomp-generator tables`";
        bytes
            .and_then(|bytes| TableFile::from_bytes(&bytes))
            .map_err(|fault| Error { remedy, ..fault.in_file(path) })
    }

    /// Reads a table file, and refuses it unless the parameter file at `params` made it.
    ///
    /// # Errors
    /// As [`Params::load`] and [`TableFile::load`], or [`Fault::Stale`].
    pub fn load_current(path: &Path, params: &Path) -> Result<TableFile, Error> {
        let wanted = Params::load(params)?;
        let current = TableFile::load(path).and_then(|tables| match tables.params {
            found if found == wanted => Ok(tables),
            found => Err(Fault::Stale { found, wanted }.in_file(path)),
        });
        current.map_err(|error| Error { remedy: "; run `make tables`", ..error })
    }

    /// Reads a table file from memory.
    ///
    /// # Errors
    /// If the bytes are foreign, of a newer format, truncated, oversized or corrupt.
    pub fn from_bytes(file: &[u8]) -> Result<TableFile, Fault> {
        let mut gzip = GzDecoder::new(open(file)?);
        let payload = read_bounded(&mut gzip, MOST_BYTES).map_err(Fault::corrupt)?;
        if payload.len() > MOST_BYTES {
            return Err(Fault::Oversized(MOST_BYTES));
        } else if !gzip.into_inner().is_empty() {
            return Err(Fault::corrupt("it goes on past its gzip stream"));
        }
        // Lists grow as they are read, so a false length runs into the payload's end.
        let tables: Self = DefaultOptions::new().deserialize(&payload).map_err(Fault::corrupt)?;
        tables.params.check().map_err(Fault::corrupt)?;
        Ok(tables)
    }

    /// The bytes of the file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
        let body = gzip.write_all(&self.payload()).and_then(|()| gzip.finish());
        let body = body.expect("writing to memory cannot fail");
        [&MAGIC[..], &VERSION.to_le_bytes(), &(body.len() as u32).to_le_bytes(), &body].concat()
    }

    /// Names the contents, however they were compressed: the start of the payload's SHA-256.
    pub fn hash(&self) -> String {
        Sha256::digest(self.payload())[..8].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    fn payload(&self) -> Vec<u8> {
        DefaultOptions::new().serialize(self).expect("plain data always serialises")
    }
}

/// Reads one byte more than `most`, if there is one, and no further.
fn read_bounded(source: impl Read, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(most as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Checks the header, and gives the compressed part.
fn open(file: &[u8]) -> Result<&[u8], Fault> {
    if !file.iter().zip(MAGIC).all(|(found, wanted)| found == wanted) {
        return Err(Fault::Foreign);
    }
    let number = |at: usize| {
        let bytes = file.get(at..).and_then(<[u8]>::first_chunk);
        bytes.map(|&bytes| u32::from_le_bytes(bytes)).ok_or(Fault::Truncated(file.len()))
    };
    match number(MAGIC.len())? {
        VERSION => {}
        0 => return Err(Fault::corrupt("its format version is 0")),
        newer => return Err(Fault::Newer(newer)),
    }
    let length = number(MAGIC.len() + 4)? as usize;
    let body = &file[HEADER_BYTES..];
    if file.len() > MOST_BYTES {
        Err(Fault::Oversized(MOST_BYTES))
    } else if body.len() < length {
        Err(Fault::Truncated(file.len()))
    } else if body.len() > length {
        Err(Fault::corrupt("it goes on past its end"))
    } else {
        Ok(body)
    }
}

/// A fault, and the file that has it.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}{remedy}", path.display())]
#[non_exhaustive]
pub struct Error {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub fault: Fault,
    remedy: &'static str,
}

/// Why tables or parameters were refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum Fault {
    #[error("the table file is missing")]
    Missing,
    #[error("cannot read it: {0}")]
    Unreadable(io::Error),
    #[error("this is not a chomp-spy table file")]
    Foreign,
    #[error("the table file has the newer format {0}, which needs a later release")]
    Newer(u32),
    #[error("the table file is truncated after {0} bytes")]
    Truncated(usize),
    /// The file is, or unpacks to, more than this many bytes.
    #[error("the table file is oversized, holding over {} MiB", .0 >> 20)]
    Oversized(usize),
    #[error("the table file is corrupt ({0})")]
    Corrupt(String),
    /// The parameters changed and the tables did not.
    #[error("the tables are for {found}, but the parameters are now {wanted}")]
    Stale { found: Params, wanted: Params },
    /// A parameter is missing, unknown or out of range.
    #[error("{0}")]
    BadParams(String),
}

impl Fault {
    fn corrupt(cause: impl ToString) -> Fault {
        Fault::Corrupt(cause.to_string())
    }

    fn in_file(self, path: &Path) -> Error {
        Error { path: path.to_owned(), fault: self, remedy: "" }
    }
}
