//! Bakes levels into navigation data for the `waybake` runtime.

#[cfg(feature = "tiled")]
mod assets;
mod bake;
mod diagnostic;
#[cfg(feature = "tiled")]
#[doc(hidden)]
pub mod internal;
mod level;
mod options;
#[cfg(feature = "tiled")]
mod read;

pub use bake::{Baked, Obstacles, bake};
pub use diagnostic::Diagnostic;
pub use level::{Level, LevelLink, Shape, Terrain};
pub use options::{BakeOptions, GridOptions, ProfileOptions};
#[cfg(feature = "tiled")]
pub use read::{MapSource, ReadMap, RuleMatch};
