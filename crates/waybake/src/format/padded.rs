//! Decoding in less code, and more time. A read past the end gives zeros and is noticed afterwards, so that no number
//! needs a way of its own to fail.

use bincode::{Decode, config::Config, de::read::Reader, error::DecodeError};

/// What is still to be read, or `None` once a read has gone past the end.
struct Padded<'a>(Option<&'a [u8]>);

impl Padded<'_> {
    #[inline(never)]
    fn fill(&mut self, bytes: &mut [u8]) {
        match self.0.as_mut().and_then(|rest| rest.split_off(..bytes.len())) {
            Some(read) => bytes.copy_from_slice(read),
            None => {
                bytes.fill(0);
                self.0 = None;
            }
        }
    }
}

impl Reader for Padded<'_> {
    #[inline(always)]
    fn read(&mut self, bytes: &mut [u8]) -> Result<(), DecodeError> {
        self.fill(bytes);
        Ok(())
    }

    /// Only for [`is_past_end`]. bincode calls `read` where this gives nothing.
    #[inline(always)]
    fn peek_read(&mut self, count: usize) -> Option<&[u8]> {
        self.0.filter(|_| count == 0)
    }
}

/// `None` unless the bytes are exactly one value.
pub fn decode<T: Decode<()>>(bytes: &[u8], encoding: impl Config) -> Option<T> {
    let mut reader = Padded(Some(bytes));
    let value = bincode::decode_from_reader(&mut reader, encoding).ok();
    value.filter(|_| reader.0.is_some_and(<[u8]>::is_empty))
}

/// A list asks this at each item, so that a false count cannot fill the memory with zeros.
pub fn is_past_end(reader: &mut impl Reader) -> bool {
    !cfg!(feature = "full") && reader.peek_read(0).is_none()
}
