//! Sequences in a blob: a `u32` count, then the items.
//!
//! bincode's own `Vec` reserves whatever length a file claims. These grow only as items are really read.

use super::padded::is_past_end;
use bincode::{
    Decode, Encode,
    de::Decoder,
    enc::Encoder,
    error::{DecodeError, EncodeError},
    impl_borrow_decode,
};
use std::ops::Deref;

/// The most that a claimed length may reserve before its items have been read, in bytes.
const MOST_RESERVED: usize = 1 << 20;

/// An immutable list.
#[derive(Clone, Debug, PartialEq)]
pub struct List<T>(Box<[T]>);

impl<T> List<T> {
    pub fn into_vec(self) -> Vec<T> {
        self.0.into_vec()
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}

impl<T> Default for List<T> {
    fn default() -> List<T> {
        List(Box::default())
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[cfg_attr(feature = "full", inline(always))]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> From<Vec<T>> for List<T> {
    fn from(items: Vec<T>) -> List<T> {
        List(items.into_boxed_slice())
    }
}

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> List<T> {
        List(items.into_iter().collect())
    }
}

impl<T: Encode> Encode for List<T> {
    fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), EncodeError> {
        (self.len() as u32).encode(encoder)?;
        self.iter().try_for_each(|item| item.encode(encoder))
    }
}

impl<C, T: Decode<C>> Decode<C> for List<T> {
    fn decode<D: Decoder<Context = C>>(decoder: &mut D) -> Result<List<T>, DecodeError> {
        let count = u32::decode(decoder)? as usize;
        let mut items = Vec::with_capacity(count.min(MOST_RESERVED / size_of::<T>()));
        for _ in 0..count {
            if is_past_end(decoder.reader()) {
                return Err(DecodeError::LimitExceeded);
            }
            items.push(T::decode(decoder)?);
        }
        Ok(items.into())
    }
}

impl<'de, C, T: Decode<C>> bincode::BorrowDecode<'de, C> for List<T> {
    fn borrow_decode<D: bincode::de::BorrowDecoder<'de, Context = C>>(decoder: &mut D) -> Result<List<T>, DecodeError> {
        List::decode(decoder)
    }
}

/// A string, stored as a list of UTF-8 bytes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text(pub String);

impl Encode for Text {
    fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), EncodeError> {
        self.0.bytes().collect::<List<u8>>().encode(encoder)
    }
}

impl<C> Decode<C> for Text {
    fn decode<D: Decoder<Context = C>>(decoder: &mut D) -> Result<Text, DecodeError> {
        String::from_utf8(List::decode(decoder)?.into_vec()).map(Text).map_err(|_| DecodeError::Other("not UTF-8"))
    }
}

impl_borrow_decode!(Text);
