//! A hash map for keys that are already numbers. Nothing depends on the order of its entries.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

pub type Table<T> = HashMap<u64, T, BuildHasherDefault<Mixer>>;

/// Fibonacci hashing, folded so that the low bits depend on the high ones too.
#[derive(Default)]
pub struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u64(&mut self, key: u64) {
        let mixed = (self.0 ^ key ^ key >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.0 = mixed ^ mixed >> 32;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

/// The key of a cell of a grid.
#[inline]
pub fn cell_key(column: i32, row: i32) -> u64 {
    u64::from(column as u32) << 32 | u64::from(row as u32)
}
