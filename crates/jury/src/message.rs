//! The secret message.

use std::io::Read;

use anyhow::{anyhow, bail, ensure};
use chomp_text::{Lines, quote};

use crate::{Chance, MAX_BITS, Purpose};

/// Bits, held as the characters `0` and `1`.
#[derive(Clone, Debug)]
pub struct Message(Vec<u8>);

impl Message {
    /// The message of one test; tests are numbered from 1.
    pub fn random(seed: u64, test: u32, length: usize) -> Self {
        let bits = Chance::new(seed, test, Purpose::Message).bits();
        Self(bits.take(length).map(|bit| b'0' + u8::from(bit)).collect())
    }

    /// Reads a text of bits. Blanks and line ends between them mean nothing.
    ///
    /// # Errors
    /// The first line with anything else, or a message of over [`MAX_BITS`] bits.
    pub fn read(source: impl Read) -> anyhow::Result<Self> {
        // Twice the bits, and a little, leaves room for a space after each.
        let mut lines = Lines::new(source, 2 * MAX_BITS + 1024);
        let mut bits = Vec::new();
        let result = read_bits(&mut lines, &mut bits);
        result.map_err(|error| anyhow!("line {}: {error}", lines.number()))?;
        Ok(Self(bits))
    }

    /// The line that the spy gets, without its end.
    pub fn digits(&self) -> &[u8] {
        &self.0
    }
}

fn read_bits(lines: &mut Lines, bits: &mut Vec<u8>) -> anyhow::Result<()> {
    while let Some(line) = lines.next_filled()? {
        for (place, &byte) in line.iter().enumerate() {
            match byte {
                b'0' | b'1' => bits.push(byte),
                _ if byte.is_ascii_whitespace() => {}
                _ => bail!("expected only 0 and 1, found {}", quote(&line[place..])),
            }
        }
        ensure!(bits.len() <= MAX_BITS, "the message is over the limit of {MAX_BITS} bits");
    }
    Ok(())
}
