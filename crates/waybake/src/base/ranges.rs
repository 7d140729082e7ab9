//! The ranges that a map's numbers must keep to. `docs/limits.md` states them.

use std::ops::RangeInclusive;

/// The largest coordinate, in pixels. The cross product of two differences on the lattice then fits an `i64`.
pub const MAX_COORDINATE: f64 = 2_000_000.0;
/// The largest radius, in pixels. A shape that is grown by it stays on the lattice.
pub const MAX_RADIUS: f64 = 10_000.0;
/// What ground may cost. Much wider, and the cheapest ground would vanish in the rounding of the dearest.
pub const COSTS: RangeInclusive<f32> = 0.001..=1_000_000.0;
/// The dearest link, in pixels.
pub const MAX_LINK_COST: f64 = 1e12;
/// The most cells in a grid: 4096 by 4096.
pub const MOST_GRID_CELLS: usize = 1 << 24;
/// What a side of a grid's cell may measure, in pixels.
pub const GRID_SIDES: RangeInclusive<f64> = 0.1..=MAX_COORDINATE;

/// How many lists and classes may lie within each other in a custom property. Reading them recurses.
pub const DEEPEST_PROPERTY: usize = 64;
/// How many pixels across the screen may be as far on the ground as one up it.
pub const STRETCHES: RangeInclusive<f64> = 0.01..=100.0;
