//! Tiles and objects into the shapes of a level: `meaning` says what each is, and `geometry` where.

mod custom;
mod draft;
mod floor;
mod groups;
mod object_layer;
mod one_way;
mod scene;
mod tile_layer;

pub(super) use draft::Draft;
pub(super) use object_layer::{add_image_layer, add_object};
pub(super) use scene::Scene;
pub(super) use tile_layer::add_tile_layer;
