//! The table file: it is refused, or is written back with the same contents.

#![no_main]

use std::io::Write;

use chomp_table_file::TableFile;
use flate2::{Compression, write::GzEncoder};

const RELEASED: &[u8] = include_bytes!("../../data/released/n32-k8.bin");
const MAGIC_AND_VERSION_BYTES: usize = 12;

/// A file around `payload`. No mutation of a whole file gets past gzip's checksum.
fn wrap(payload: &[u8]) -> Vec<u8> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::none());
    gzip.write_all(payload).unwrap();
    let body = gzip.finish().unwrap();
    [&RELEASED[..MAGIC_AND_VERSION_BYTES], &(body.len() as u32).to_le_bytes(), &body].concat()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for file in [input, &wrap(input)] {
        if let Ok(tables) = TableFile::from_bytes(file) {
            // By the hash, since a NaN differs from itself.
            assert_eq!(TableFile::from_bytes(&tables.to_bytes()).unwrap().hash(), tables.hash());
        }
    }
});
