//! Makes whatever Tiled opens fit for the `tiled` crate, which takes only XML, and only some of that.
//!
//! Each file is parsed into a tree, and what matters in it is written again as plain XML, within the quotas. The crate
//! is given those texts under numbers in place of paths. What it cannot carry goes round it, in [`Notes`].

mod budgets;
mod context;
mod image;
mod layer;
mod map;
mod notes;
mod object;
mod properties;
mod template;
mod terrain_set;
mod tileset;
mod values;
mod writer;

pub(super) use context::Purpose;
pub(super) use map::repair;
pub(super) use notes::{LayerNotes, Notes, ObjectNotes, TilesetNotes};
pub(super) use values::unreadable;
