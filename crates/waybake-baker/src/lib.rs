//! Bakes levels into navigation data for the `waybake` runtime.
//!
//! - `MapSource` reads a Tiled map and its `waybake.toml`, in a `build.rs` or anywhere else. It needs the feature
//!   `tiled`.
//! - [`bake()`] takes a [`Level`] that was built in code. With the feature `threads` it uses every core.
//! - [`Obstacles`] places and removes obstacles on a loaded map, and [`Edits`] digs, paints and builds on it.
//!
//! Both features are on by default.

#[cfg(feature = "tiled")]
mod assets;
mod bake;
mod diagnostic;
mod edit;
#[cfg(feature = "tiled")]
#[doc(hidden)]
pub mod internal;
mod level;
mod meshing;
mod options;
#[cfg(feature = "tiled")]
mod read;

pub use bake::{Baked, bake};
pub use diagnostic::Diagnostic;
pub use edit::{Added, Edits, MapEdit, NewLink, Obstacles, Paint, PreparedEdit};
pub use level::{Level, LevelLink, Shape, Terrain, TileLayout};
pub use options::{BakeOptions, GridOptions, PresetOptions, ProfileOptions};
#[cfg(feature = "tiled")]
pub use read::{MapSource, ReadMap, RuleMatch};
