//! The bytes of a table file: magic, format version, length, then the payload as gzip. People have
//! stored these, so the layout never changes.

use crate::{Error, Fault, Params, TableFile};
use bincode::{DefaultOptions, Options};
use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use sha2::{Digest, Sha256};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

const MAGIC: &[u8; 8] = b"CHOMPSPY";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 16;
/// For the file and for its payload. The largest parameters give a payload of under 8 MiB.
const MOST_BYTES: usize = 16 << 20;

/// Reads one byte more than is allowed, if there is one, and no further.
fn read_bounded(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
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

impl TableFile {
    /// Reads a table file, in bounded time and memory whatever the file holds.
    ///
    /// # Errors
    /// If the file is missing or unreadable, or as [`TableFile::from_bytes`].
    pub fn load(path: &Path) -> Result<TableFile, Error> {
        let bytes = File::open(path).and_then(read_bounded).map_err(|error| match error.kind() {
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
        let payload = read_bounded(&mut gzip).map_err(Fault::corrupt)?;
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
