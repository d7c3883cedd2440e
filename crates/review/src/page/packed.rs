//! Bytes in JSON: gzip, which browsers undo themselves, and then base64.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

const IN_MEMORY: &str = "writing to memory cannot fail";

#[derive(Serialize)]
pub struct Packed(String);

impl Packed {
    pub fn of(bytes: &[u8]) -> Self {
        let mut packer = Packer::new();
        packer.append(bytes);
        packer.finish()
    }
}

/// Packs bytes as they come, for data that must stop at a size.
pub struct Packer(GzEncoder<Vec<u8>>);

impl Packer {
    pub fn new() -> Self {
        Self(GzEncoder::new(Vec::new(), Compression::default()))
    }

    /// The same format, with the bytes stored as they are.
    pub fn storing() -> Self {
        Self(GzEncoder::new(Vec::new(), Compression::none()))
    }

    pub fn append(&mut self, bytes: &[u8]) {
        self.0.write_all(bytes).expect(IN_MEMORY);
    }

    /// The bytes that it takes in the page, but for one block that the compressor still holds.
    pub fn size(&self) -> usize {
        self.0.get_ref().len() * 4 / 3
    }

    pub fn finish(self) -> Packed {
        Packed(BASE64_STANDARD.encode(self.0.finish().expect(IN_MEMORY)))
    }
}
