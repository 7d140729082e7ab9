//! Chance that is the same in every run, for breaking ties between movers.

use crate::geometry::Vec2;

/// A direction that looks random, and is always the same for one number.
pub fn direction(number: usize) -> Vec2 {
    let bits = (number as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let bits = (bits ^ bits >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    Vec2::new(f64::from((bits >> 48) as i16) + 0.5, f64::from((bits >> 32) as i16) + 0.5).unit()
}

/// A dice roll from -1 to 1 for one mover, which changes `rate` times a second.
pub fn roll(mover: usize, now: f64, rate: f64) -> f64 {
    let tick = (now * rate) as u32;
    direction(mover ^ tick as usize).x
}
