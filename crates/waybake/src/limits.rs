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

/// A route may come this much nearer to a wall than its radius, in pixels. A gap exactly as wide as the mover then
/// leaves a sliver to walk in, and one that is 0.15 px narrower leaves none.
pub const CLEARANCE_SLACK: f64 = 0.03;
