//! A vector of floats. It uses `+ - * /` and `sqrt` alone, which give the same bits on every platform.

use std::ops::{Add, AddAssign, Mul, Neg, Sub};

/// A position or a direction, in map pixels unless a name says otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    pub x: f64,
    pub y: f64,
}

impl Vec2 {
    pub const ZERO: Vec2 = Vec2::new(0.0, 0.0);

    #[inline]
    pub const fn new(x: f64, y: f64) -> Vec2 {
        Vec2 { x, y }
    }

    #[inline]
    pub fn dot(self, other: Vec2) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive where `other` points to the left of `self`.
    #[inline]
    pub fn cross(self, other: Vec2) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// Turned a quarter to the left.
    #[inline]
    pub fn left(self) -> Vec2 {
        Vec2::new(-self.y, self.x)
    }

    #[inline]
    pub fn length_squared(self) -> f64 {
        self.dot(self)
    }

    #[inline]
    pub fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    #[inline]
    pub fn distance(self, to: Vec2) -> f64 {
        (to - self).length()
    }

    /// The same direction with a length of 1, or zero if there is no direction.
    #[inline]
    pub fn unit(self) -> Vec2 {
        let length = self.length();
        if length > 0.0 { self * (1.0 / length) } else { Vec2::ZERO }
    }

    /// The point `share` of the way to another.
    #[inline]
    pub fn towards(self, to: Vec2, share: f64) -> Vec2 {
        self + (to - self) * share
    }

    /// The point of the segment `from → to` that is nearest to this one.
    #[inline]
    pub fn nearest_on(self, from: Vec2, to: Vec2) -> Vec2 {
        let along = to - from;
        let (reach, full) = ((self - from).dot(along), along.length_squared());
        if reach <= 0.0 {
            from
        } else if reach >= full {
            to
        } else {
            from + along * (reach / full)
        }
    }

    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }
}

impl From<[f64; 2]> for Vec2 {
    fn from([x, y]: [f64; 2]) -> Vec2 {
        Vec2::new(x, y)
    }
}

impl From<Vec2> for [f64; 2] {
    fn from(vector: Vec2) -> [f64; 2] {
        [vector.x, vector.y]
    }
}

impl Add for Vec2 {
    type Output = Vec2;
    #[inline]
    fn add(self, other: Vec2) -> Vec2 {
        Vec2::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Vec2) {
        *self = *self + other;
    }
}

impl Sub for Vec2 {
    type Output = Vec2;
    #[inline]
    fn sub(self, other: Vec2) -> Vec2 {
        Vec2::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vec2 {
    type Output = Vec2;
    #[inline]
    fn neg(self) -> Vec2 {
        Vec2::new(-self.x, -self.y)
    }
}

impl Mul<f64> for Vec2 {
    type Output = Vec2;
    #[inline]
    fn mul(self, factor: f64) -> Vec2 {
        Vec2::new(self.x * factor, self.y * factor)
    }
}
