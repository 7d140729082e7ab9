//! What the end-to-end tests and the fuzz targets share.

pub mod busy;
pub mod exercise;
pub mod frame;
pub mod sampler;
pub mod scribble;
pub mod sequence;

/// How many seeds to try: `usual`, unless `WAYBAKE_SEEDS` asks for a longer run.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("WAYBAKE_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

/// The manual's Rust examples are run as tests.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/tutorial.md")]
#[doc = include_str!("../../docs/builds.md")]
#[doc = include_str!("../../docs/queries.md")]
#[doc = include_str!("../../docs/probing.md")]
#[doc = include_str!("../../docs/edits.md")]
#[doc = include_str!("../../docs/grids.md")]
#[doc = include_str!("../../docs/floors.md")]
#[doc = include_str!("../../docs/movers.md")]
#[doc = include_str!("../../docs/crowds.md")]
#[doc = include_str!("../../docs/tile-movers.md")]
#[doc = include_str!("../../docs/rules.md")]
#[doc = include_str!("../../docs/saves.md")]
mod manual {}
