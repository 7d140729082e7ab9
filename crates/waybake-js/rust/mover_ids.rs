//! A mover's id as one JavaScript number.

use waybake::MoverId;

/// A number holds 53 bits exactly. These are enough for more movers than fit in WebAssembly's memory, and leave the
/// rest for the generation. `Mover.index` in TypeScript relies on it.
const INDEX_BITS: u32 = 22;

pub fn number_of(mover: MoverId) -> f64 {
    (mover.to_bits() >> 32 << INDEX_BITS | mover.index() as u64) as f64
}

pub fn id(number: f64) -> MoverId {
    let bits = number as u64;
    MoverId::from_bits(bits >> INDEX_BITS << 32 | bits & ((1 << INDEX_BITS) - 1))
}
