//! Bytes in JSON: gzip, which browsers undo themselves, and then base64.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::bufread::GzEncoder;
use serde::ser::{Error, Serialize, Serializer};

#[derive(Default)]
pub struct Packed(pub Vec<u8>);

impl Serialize for Packed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut gzip = Vec::new();
        let mut encoder = GzEncoder::new(&self.0[..], Compression::default());
        encoder.read_to_end(&mut gzip).map_err(S::Error::custom)?;
        serializer.serialize_str(&BASE64_STANDARD.encode(gzip))
    }
}
