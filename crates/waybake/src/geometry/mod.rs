//! Plane geometry, in map pixels or on their lattice, and the conversion to the game's coordinates.

mod buckets;
mod clip;
mod coordinates;
mod floors;
mod point;
mod quilt;
mod segment;
mod squares;
mod surcharge;
mod vec2;

pub use buckets::Buckets;
pub use clip::clip_triangle;
pub use coordinates::Coordinates;
pub use floors::FloorRow;
pub use point::{Bounds, Point, Ring, UNITS_PER_PIXEL, cross, dot, edges, triangle_holds, winding};
pub use quilt::Quilt;
pub use segment::{closest_approach, crossing_share, line_through_disc, polyline_length};
pub use squares::Squares;
pub use surcharge::{Surcharge, Surcharges};
pub use vec2::Vec2;
