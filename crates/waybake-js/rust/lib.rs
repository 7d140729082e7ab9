//! The WebAssembly inside the npm package. The TypeScript in `../src` wraps it, and users see only that.
//!
//! Arguments come in as the user's own JavaScript values, which `input` checks, and results go out as finished
//! objects, which `output` builds. Each entry point is built with its own features.
#![cfg(target_arch = "wasm32")]
#![cfg_attr(not(feature = "full"), allow(dead_code))]

#[macro_use]
mod output;

#[cfg(feature = "baker")]
mod baker;
#[cfg(feature = "full")]
mod crowd;
#[cfg(feature = "full")]
mod debug;
#[cfg(feature = "edits")]
mod edits;
mod error;
#[cfg(feature = "full")]
mod events;
#[cfg(feature = "full")]
mod goal_field;
mod grid;
mod input;
mod map;
#[cfg(feature = "full")]
mod mover_ids;
#[cfg(feature = "full")]
mod orders;
mod queries;
#[cfg(feature = "full")]
mod rules;
#[cfg(feature = "full")]
mod saves;
#[cfg(feature = "full")]
mod settings;
#[cfg(feature = "full")]
mod shaping;
#[cfg(feature = "full")]
mod tactics;
mod things;

#[cfg(not(feature = "full"))]
#[global_allocator]
static ALLOCATOR: rlsf::SmallGlobalTlsf = rlsf::SmallGlobalTlsf::new();
