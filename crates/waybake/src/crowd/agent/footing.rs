//! Where a tile-locked mover is: on a tile, or on its way from one to the next.

use crate::format::save::pack::packed;
use crate::geometry::Vec2;

#[derive(Clone, Copy, Debug)]
pub struct Footing {
    /// The centres of the tile that it is leaving, and of the one that it holds. They are the same while it stands.
    pub from: Vec2,
    pub to: Vec2,
    /// The share of the step that it has made.
    pub done: f64,
    /// The mover that was still leaving the tile ahead when it set out. It never gets further than that one has.
    pub follows: Option<usize>,
    /// The length of its longest step.
    pub stride: f64,
}

impl Footing {
    pub fn on(centre: Vec2, stride: f64) -> Footing {
        Footing { from: centre, to: centre, done: 0.0, follows: None, stride }
    }

    #[inline]
    pub fn is_stepping(&self) -> bool {
        self.from != self.to
    }
}

packed!(struct Footing { from, to, done, follows, stride });
