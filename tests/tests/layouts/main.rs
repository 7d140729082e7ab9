//! Maps that are not one flat sheet of squares.

mod bridges;
mod floor_edits;
mod floor_grids;
mod floors;
mod frozen;
mod ground;
mod one_way;
mod storeys;
#[allow(dead_code)]
#[path = "../maps/support.rs"]
mod support;
mod worlds;
