//! Bakes levels into navigation data for the `waybake` runtime.
#![allow(dead_code)]

mod bake;
mod diagnostic;
mod level;
mod options;

pub use bake::{Baked, Obstacles, bake};
pub use diagnostic::Diagnostic;
pub use level::{Level, LevelLink, Shape, Terrain};
pub use options::{BakeOptions, GridOptions, ProfileOptions};
