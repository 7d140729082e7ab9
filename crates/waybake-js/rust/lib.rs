//! The WebAssembly inside the npm package. The TypeScript in `../src` wraps it, and users see only that.
//!
//! Arguments come in as the user's own JavaScript values, which `input` checks, and results go out as finished
//! objects, which `output` builds. The `baker` feature adds baking and obstacles, for the second entry point.
#![cfg(target_arch = "wasm32")]

#[macro_use]
mod output;

#[cfg(feature = "baker")]
mod baker;
mod crowd;
mod error;
mod events;
mod input;
mod map;
mod queries;
mod settings;
mod shaping;
mod things;
