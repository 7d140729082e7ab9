//! Baking as a step of a build: finding maps, skipping what is up to date, and saying what happened.
//!
//! The command, the npm package and `build.rs` all do it through this module.
#![allow(missing_docs)]

mod cargo;
mod init;
mod job;
mod plan;

pub use init::FirstConfig;
pub use job::{Job, Mode, Report, Status, summary};
pub use plan::Plan;
