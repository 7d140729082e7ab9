//! The C library. `include/waybake.h` is generated from this source, and `docs/c.md` is its manual.
//!
//! # Safety
//!
//! Every function has the same contract: a pointer is null, or points to as many valid items as its count says, and a
//! string ends with a zero byte. `pointers.rs` is the only place that follows one. Handles are numbers, so no value of
//! one is unsafe.
#![allow(clippy::missing_safety_doc, unsafe_op_in_unsafe_fn)]

mod crowd;
mod edits;
mod error;
mod events;
mod handles;
mod map;
mod mover;
mod orders;
mod pointers;
mod queries;
mod route;
mod settings;
mod shapes;
mod things;
