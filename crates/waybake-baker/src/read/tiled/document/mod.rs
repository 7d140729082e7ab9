//! A loaded map: the `tiled` crate's model of it, and the notes that went round the crate.

mod layers;
mod map;
mod project;
mod tags;
mod tile;
mod value;

pub(super) use super::repair::Purpose;
pub(super) use layers::{Layer, for_each_layer};
pub(super) use map::{Document, exact};
pub(super) use project::Project;
pub(super) use tags::{Tags, TileTags};
pub(super) use tile::Tile;
pub(super) use value::{Members, Value};
