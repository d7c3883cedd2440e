//! Reads the integers of the packed run-time section.
//!
//! The section is printable text, so that it can stand in a source file as it is: each character
//! holds six bits, highest first. The bits are Exp-Golomb codes.

use crate::Error;

/// The character that holds six zero bits.
pub const ZERO_DIGIT: u8 = b'0';
/// How many bits a character holds.
pub const DIGIT_BITS: usize = 6;
/// No integer is larger in size, which keeps every sum of the model inside its type.
pub const LARGEST_VALUE: i64 = 1 << 22;

pub struct Section<'a> {
    digits: &'a [u8],
    bits_read: usize,
}

impl<'a> Section<'a> {
    pub fn new(digits: &'a [u8]) -> Section<'a> {
        Section { digits, bits_read: 0 }
    }

    /// Calls the tables corrupt unless the condition holds.
    pub fn demand(&self, holds: bool) -> Result<(), Error> {
        ensure!(holds, Error::CorruptTables(self.bits_read / DIGIT_BITS + 1));
        Ok(())
    }

    fn bit(&mut self) -> Result<usize, Error> {
        let (at, bit) = (self.bits_read / DIGIT_BITS, self.bits_read % DIGIT_BITS);
        let digit = self.digits.get(at).map_or(!0, |digit| digit.wrapping_sub(ZERO_DIGIT));
        self.demand(digit < 1 << DIGIT_BITS)?;
        self.bits_read += 1;
        Ok(((digit >> (DIGIT_BITS - 1 - bit)) & 1) as usize)
    }

    fn code(&mut self, order: usize, most: usize) -> Result<usize, Error> {
        let mut length = order;
        while self.bit()? == 0 && length < 30 {
            length += 1;
        }
        let mut code = 1;
        for _ in 0..length {
            code = code * 2 + self.bit()?;
        }
        code -= 1 << order;
        self.demand(code <= most)?;
        Ok(code)
    }

    /// One number from 0 to `most`.
    pub fn count(&mut self, most: usize) -> Result<usize, Error> {
        self.code(0, most)
    }

    /// Signed numbers, after the order of their code. They run 0, -1, 1, -2, ...
    pub fn list(&mut self, length: usize) -> Result<Vec<i64>, Error> {
        let order = self.count(24)?;
        let signed = |code: usize| (code as i64 >> 1) ^ -(code as i64 & 1);
        (0..length).map(|_| self.code(order, 2 * LARGEST_VALUE as usize).map(signed)).collect()
    }

    /// A list in which each number is the difference from the one `stride` places before it.
    pub fn totals(&mut self, length: usize, stride: usize) -> Result<Vec<i64>, Error> {
        let mut list = self.list(length)?;
        for at in stride..length {
            list[at] += list[at - stride];
        }
        Ok(list)
    }

    pub fn finish(self) -> Result<(), Error> {
        self.demand(self.digits.len() * DIGIT_BITS < self.bits_read + DIGIT_BITS)
    }
}
