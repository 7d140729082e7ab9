//! A quick hash that is the same on every platform.

/// Mixes a number into a hash.
pub fn mix(hash: u64, number: u64) -> u64 {
    (hash.rotate_left(29) ^ number).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
