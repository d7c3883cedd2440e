//! The data of the page for replaying and playing.

mod heat;
pub mod replay;
mod safety;

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use chomp_jury::rules::params::Params;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

/// Where the data goes.
#[derive(Clone, Copy)]
pub enum Medium {
    /// A written page, which should be small.
    File,
    /// The site, where compressing the heat maps would take over a third of the time.
    Memory,
}

/// What a page shows. chomp-page's `coach/data.js` reads it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageData {
    n: usize,
    /// In digits, since JavaScript would round a large number.
    k: String,
    replay: Option<replay::Replay>,
}

impl PageData {
    /// The data of a replay, or without one, of a board to play on.
    pub fn new(params: Params, replay: Option<replay::Replay>) -> Self {
        Self { n: params.n(), k: params.k().to_string(), replay }
    }

    /// The data as the page reads it.
    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("plain data always serialises")
    }
}

const IN_MEMORY: &str = "writing to memory cannot fail";

/// Bytes in JSON: gzip, which browsers undo themselves, and then base64.
#[derive(Serialize)]
struct Packed(String);

impl Packed {
    fn of(bytes: &[u8]) -> Self {
        let mut packer = Packer::new(Compression::default());
        packer.append(bytes);
        packer.finish()
    }
}

/// Packs bytes as they come, for data that must stop at a size.
struct Packer(GzEncoder<Vec<u8>>);

impl Packer {
    fn new(compression: Compression) -> Self {
        Self(GzEncoder::new(Vec::new(), compression))
    }

    fn append(&mut self, bytes: &[u8]) {
        self.0.write_all(bytes).expect(IN_MEMORY);
    }

    /// The bytes that it takes in the page, but for one block that the compressor still holds.
    fn size(&self) -> usize {
        self.0.get_ref().len() * 4 / 3
    }

    fn finish(self) -> Packed {
        Packed(BASE64_STANDARD.encode(self.0.finish().expect(IN_MEMORY)))
    }
}
