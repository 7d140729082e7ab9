//! Points on the integer lattice that meshes are built on, where every predicate is exact.

use super::Vec2;

/// Lattice steps in a pixel.
pub const UNITS_PER_PIXEL: f64 = 256.0;
/// The largest lattice coordinate. It leaves room for shapes grown by a radius.
const MAX_UNITS: i32 = 1 << 29;

/// A lattice point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// A closed outline. What it encloses lies to the left of each edge, where [`cross`] is positive.
pub type Ring = Vec<Point>;

impl Point {
    /// The lattice point nearest to a position in pixels, clamped to the lattice's range.
    #[inline]
    pub fn from_pixels(at: Vec2) -> Point {
        Point::rounded(at * UNITS_PER_PIXEL)
    }

    /// The lattice point nearest to a position in lattice units, clamped to the lattice's range.
    #[inline]
    pub fn rounded(at: Vec2) -> Point {
        // Shifted to be positive, so that the cast rounds down: `floor` is a library call on plain x86-64.
        let round = |value: f64| ((value + (f64::from(MAX_UNITS) + 0.5)) as i32).clamp(0, 2 * MAX_UNITS) - MAX_UNITS;
        Point { x: round(at.x), y: round(at.y) }
    }

    #[inline]
    pub fn to_pixels(self) -> Vec2 {
        self.to_units() * (1.0 / UNITS_PER_PIXEL)
    }

    #[inline]
    pub fn to_units(self) -> Vec2 {
        Vec2::new(f64::from(self.x), f64::from(self.y))
    }

    /// In lattice units.
    #[inline]
    pub fn distance(self, to: Point) -> f32 {
        let (x, y) = ((to.x - self.x) as f32, (to.y - self.y) as f32);
        (x * x + y * y).sqrt()
    }

    pub fn is_in_range(self) -> bool {
        [self.x, self.y].iter().all(|value| (-MAX_UNITS..=MAX_UNITS).contains(value))
    }
}

/// Twice the signed area of a triangle: positive where `c` is to the *left* of `a → b`.
#[cfg_attr(feature = "full", inline(always))]
pub fn cross(a: Point, b: Point, c: Point) -> i64 {
    i64::from(b.x - a.x) * i64::from(c.y - a.y) - i64::from(b.y - a.y) * i64::from(c.x - a.x)
}

/// The dot product of `a → b` and `a → c`.
#[cfg_attr(feature = "full", inline(always))]
pub fn dot(a: Point, b: Point, c: Point) -> i64 {
    i64::from(b.x - a.x) * i64::from(c.x - a.x) + i64::from(b.y - a.y) * i64::from(c.y - a.y)
}

/// Whether a point is inside a triangle of positive area, or on its outline.
#[cfg_attr(feature = "full", inline(always))]
pub fn triangle_holds([a, b, c]: [Point; 3], point: Point) -> bool {
    (cross(a, b, point) | cross(b, c, point) | cross(c, a, point)) >= 0
}

/// The edges of a ring, the closing one included.
pub fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = [T; 2]> + Clone {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// How often some edges wind round a point. Of two areas that share an edge, exactly one holds a point on it.
pub fn winding(edges: impl Iterator<Item = [Point; 2]>, point: Point) -> i32 {
    let crossing = |[from, to]: [Point; 2]| match (from.y > point.y, to.y > point.y) {
        (false, true) => i32::from(cross(from, to, point) > 0),
        (true, false) => -i32::from(cross(from, to, point) < 0),
        _ => 0,
    };
    edges.map(crossing).sum()
}

/// A box on the lattice, its sides included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    /// Holds nothing and meets nothing.
    pub const EMPTY: Bounds =
        Bounds { min: Point { x: i32::MAX, y: i32::MAX }, max: Point { x: i32::MIN, y: i32::MIN } };

    #[inline]
    pub fn around(points: impl IntoIterator<Item = Point>) -> Bounds {
        points.into_iter().fold(Bounds::EMPTY, |bounds, point| bounds.union(Bounds { min: point, max: point }))
    }

    /// The box round a disc, which is in pixels and may be infinite.
    pub fn around_disc(centre: Vec2, radius: f64) -> Bounds {
        let corner = Vec2::new(1.0, 1.0) * radius;
        Bounds::around([centre - corner, centre + corner].map(Point::from_pixels)).grown(1)
    }

    pub fn is_empty(self) -> bool {
        self.min.x > self.max.x || self.min.y > self.max.y
    }

    #[inline]
    pub fn union(self, other: Bounds) -> Bounds {
        Bounds {
            min: Point { x: self.min.x.min(other.min.x), y: self.min.y.min(other.min.y) },
            max: Point { x: self.max.x.max(other.max.x), y: self.max.y.max(other.max.y) },
        }
    }

    pub fn intersection(self, other: Bounds) -> Bounds {
        Bounds {
            min: Point { x: self.min.x.max(other.min.x), y: self.min.y.max(other.min.y) },
            max: Point { x: self.max.x.min(other.max.x), y: self.max.y.min(other.max.y) },
        }
    }

    /// As a ring.
    pub fn corners(self) -> [Point; 4] {
        let Bounds { min, max } = self;
        [min, Point { x: max.x, ..min }, max, Point { x: min.x, ..max }]
    }

    pub fn grown(self, by: i32) -> Bounds {
        Bounds {
            min: Point { x: self.min.x.saturating_sub(by), y: self.min.y.saturating_sub(by) },
            max: Point { x: self.max.x.saturating_add(by), y: self.max.y.saturating_add(by) },
        }
    }

    #[inline]
    pub fn meets(self, other: Bounds) -> bool {
        self.min.x <= other.max.x && other.min.x <= self.max.x && self.min.y <= other.max.y && other.min.y <= self.max.y
    }

    /// The squared distance to a point, in lattice units: 0 inside, and infinite if the box is empty.
    pub fn distance_squared(self, to: Point) -> f64 {
        if self.is_empty() {
            return f64::INFINITY;
        }
        let nearest = Point { x: to.x.clamp(self.min.x, self.max.x), y: to.y.clamp(self.min.y, self.max.y) };
        (nearest.to_units() - to.to_units()).length_squared()
    }
}
