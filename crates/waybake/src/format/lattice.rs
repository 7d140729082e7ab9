//! How points and boxes on the lattice are stored. It is written out, so that their structs are not the format.

use crate::geometry::{Bounds, Point};
use bincode::{
    Decode, Encode,
    de::Decoder,
    enc::Encoder,
    error::{DecodeError, EncodeError},
    impl_borrow_decode,
};

impl Encode for Point {
    fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), EncodeError> {
        (self.x, self.y).encode(encoder)
    }
}

impl<C> Decode<C> for Point {
    fn decode<D: Decoder<Context = C>>(decoder: &mut D) -> Result<Point, DecodeError> {
        Decode::decode(decoder).map(|(x, y)| Point { x, y })
    }
}

impl Encode for Bounds {
    fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), EncodeError> {
        (self.min, self.max).encode(encoder)
    }
}

impl<C> Decode<C> for Bounds {
    fn decode<D: Decoder<Context = C>>(decoder: &mut D) -> Result<Bounds, DecodeError> {
        Decode::decode(decoder).map(|(min, max)| Bounds { min, max })
    }
}

impl_borrow_decode!(Point);
impl_borrow_decode!(Bounds);
