//! What a mover knows of the walls round it, so that it seldom has to look them up.
//!
//! Routes run close along walls, so the distance to the nearest would be used up in a step or two. But that wall, and
//! often the whole building, lies behind one line. The clear area is a disc with that line cutting a piece off.

use crate::format::save::pack::packed;
use crate::{geometry::Vec2, walls::Wall};

/// A convex area in which a body's centre is surely clear of every wall. The default holds nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClearArea {
    centre: Vec2,
    /// The line is `gap` from the centre in the direction `towards`, which is zero if there is no line.
    towards: Vec2,
    gap: f32,
    radius: f32,
}

impl ClearArea {
    /// The clear area of a disc at `centre`, given all the walls that it could touch within `reach`.
    pub fn among(walls: &[Wall], centre: Vec2, clearance: f64, reach: f64) -> ClearArea {
        /// In pixels: a wall's end that is this little before the line is on it.
        const ON_THE_LINE: f64 = 1e-6;
        let squared = |wall: &Wall| wall.distance_squared(centre);
        let mut nearest = (None, f64::MAX);
        for wall in walls {
            if squared(wall) < nearest.1 {
                nearest = (Some(wall), squared(wall));
            }
        }
        let (towards, distance) = nearest.0.map_or((Vec2::ZERO, clearance + reach), |wall| wall.direction_from(centre));
        let is_before =
            |wall: &&Wall| towards.dot(wall.from - centre).min(towards.dot(wall.to - centre)) < distance - ON_THE_LINE;
        let others = walls.iter().filter(is_before).map(squared).fold(f64::MAX, f64::min).sqrt();
        ClearArea {
            centre,
            towards,
            gap: (distance - clearance) as f32,
            radius: (others - clearance).clamp(0.0, reach) as f32,
        }
    }

    #[inline]
    pub fn holds(&self, point: Vec2) -> bool {
        let (offset, radius) = (point - self.centre, f64::from(self.radius));
        (offset.length_squared() < radius * radius) & (offset.dot(self.towards) < f64::from(self.gap))
    }

    /// Whether it holds all points within `distance` of one.
    #[inline]
    pub fn holds_round(&self, point: Vec2, distance: f64) -> bool {
        let (offset, inner) = (point - self.centre, f64::from(self.radius) - distance);
        let is_before_line = offset.dot(self.towards) + distance < f64::from(self.gap);
        inner > 0.0 && offset.length_squared() < inner * inner && is_before_line
    }

    /// Whether a disc may reach into it.
    #[inline]
    pub fn may_meet(&self, centre: Vec2, radius: f64) -> bool {
        let reach = f64::from(self.radius) + radius;
        self.radius > 0.0 && (centre - self.centre).length_squared() < reach * reach
    }

    /// Whether it is known that walls within `distance` of a point lie to one side of it at most.
    #[inline]
    pub fn is_open_beside(&self, point: Vec2, distance: f64) -> bool {
        point.distance(self.centre) + distance < f64::from(self.radius)
    }
}

packed!(struct ClearArea { centre, towards, gap, radius });
