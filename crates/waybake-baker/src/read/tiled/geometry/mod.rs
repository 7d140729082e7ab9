//! Where Tiled draws each cell, tile and object, in pixels of the screen with y down.

mod affine;
mod cover;
mod engines;
mod figure;
mod grid;
mod placement;

pub(super) use affine::Affine;
pub(crate) use cover::{bounds_of, covered, middle_of};
pub(super) use engines::{engine_doubt, engine_origin};
pub(super) use figure::{Figure, listed_corners};
pub(crate) use grid::Grid;
pub(super) use placement::{Placement, usable_shapes};
