//! Plane geometry. Everything here is in map pixels or on their lattice, never in the game's coordinates.

mod buckets;
mod point;
mod vec2;

pub use buckets::Buckets;
pub use point::{Bounds, Point, Ring, UNITS_PER_PIXEL, cross, dot, edges, triangle_holds};
pub use vec2::Vec2;
