//! A loaded map: the `tiled` crate's model of it, and the notes that went round the crate.

mod layers;
mod map;
mod tile;

pub(super) use super::repair::Purpose;
pub(super) use layers::{Layer, for_each_layer};
pub(super) use map::{Document, exact};
pub(super) use tile::Tile;
