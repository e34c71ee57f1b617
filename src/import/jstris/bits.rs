//! Numbers of any width in a stream of bits.

use crate::import::error::ImportError;

pub(super) struct Bits<'a> {
    digits: &'a [u8],
    /// How many of the low bits of each count. The highest of them comes first.
    digit_width: usize,
    read: usize,
}

impl<'a> Bits<'a> {
    pub fn new(digits: &'a [u8], digit_width: usize) -> Self {
        Self { digits, digit_width, read: 0 }
    }

    pub fn high_first(&mut self, width: u32) -> Result<u32, ImportError> {
        (0..width).try_fold(0, |number, _| {
            let digit = self.digits.get(self.read / self.digit_width).ok_or(ImportError::CutOff)?;
            let bit = digit >> (self.digit_width - 1 - self.read % self.digit_width) & 1;
            self.read += 1;
            Ok(number << 1 | u32::from(bit))
        })
    }

    /// `width` is at least 1.
    pub fn low_first(&mut self, width: u32) -> Result<u32, ImportError> {
        Ok(self.high_first(width)?.reverse_bits() >> (32 - width))
    }
}
