//! Tiles and objects into the shapes of a level: `meaning` says what each is, and `geometry` where.

mod draft;
mod floor;
mod object_layer;
mod tile_layer;

pub(super) use draft::Draft;
pub(super) use object_layer::add_object;
pub(super) use tile_layer::add_tile_layer;
