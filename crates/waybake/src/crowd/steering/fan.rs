//! A fan of directions round a mover's heading, and how far it could walk along each.
//!
//! The choice among them is that of Moussaïd, Helbing and Theraulaz, "How simple rules determine pedestrian behavior
//! and crowd disasters" (2011): the direction whose free stretch ends nearest to where the mover wants to be.

use crate::geometry::Vec2;

const RAYS: usize = 16;
/// The tangent of half of each ray's angle. They lie closest together straight ahead, where most are taken.
const HALF_TANGENTS: [f32; RAYS] =
    [0.0, 0.05, -0.05, 0.11, -0.11, 0.18, -0.18, 0.27, -0.27, 0.38, -0.38, 0.52, -0.52, 0.7, -0.7, 0.9];
const AHEAD: [f32; RAYS] = rays(false);
const ASIDE: [f32; RAYS] = rays(true);

/// These costs are shares of the distance that the mover looks ahead.
/// Of a ray that ends at another mover. It makes movers turn early and a little, not late and a lot.
const BLOCKED_COST: f32 = 0.15;
/// Of passing on the wrong side, so that two who meet choose the same one.
const WRONG_SIDE_COST: f32 = 0.04;
/// Of a change of direction, for each radian, so that a mover keeps to the side that it has chosen.
const CHANGE_COST: f32 = 0.12;

const fn rays(aside: bool) -> [f32; RAYS] {
    let (mut parts, mut ray) = ([0.0; RAYS], 0);
    while ray < RAYS {
        let half = HALF_TANGENTS[ray];
        parts[ray] = (if aside { 2.0 * half } else { 1.0 - half * half }) / (1.0 + half * half);
        ray += 1;
    }
    parts
}

/// It works in the mover's own frame, in `f32` and without branches, so that each loop is a few vector instructions.
pub struct Fan {
    heading: Vec2,
    speed: f32,
    distance: f32,
    free: [f32; RAYS],
    strength: f32,
    /// The least and the greatest sine of a ray's angle that may be chosen.
    open: [f32; 2],
}

impl Fan {
    /// A `strength` under 1 narrows the fan, and one above makes the mover readier to turn.
    pub fn new(heading: Vec2, speed: f64, distance: f64, strength: f32) -> Fan {
        let (speed, distance) = (speed as f32, distance as f32);
        Fan { heading, speed, distance, free: [distance; RAYS], strength, open: [-strength, strength] }
    }

    /// Rules out a direction of the fan, and all that lie farther out on its side.
    pub fn close_from(&mut self, direction: Vec2) {
        const NARROWER: f32 = 0.99;
        let [_, aside] = self.local(direction);
        self.open[usize::from(aside > 0.0)] = NARROWER * aside;
    }

    #[inline]
    fn local(&self, vector: Vec2) -> [f32; 2] {
        [self.heading.dot(vector) as f32, self.heading.cross(vector) as f32]
    }

    /// Ends each ray where the mover would come within `radius` of a moving point.
    #[inline]
    pub fn add_disc(&mut self, offset: Vec2, velocity: Vec2, radius: f64) {
        let ([x, y], [drift_x, drift_y]) = (self.local(offset), self.local(velocity * (1.0 / f64::from(self.speed))));
        let outside = (offset.length_squared() - radius * radius).max(0.0) as f32;
        for ray in 0..RAYS {
            let (closing_x, closing_y) = (AHEAD[ray] - drift_x, ASIDE[ray] - drift_y);
            let approach = closing_x * x + closing_y * y;
            let discriminant = approach * approach - (closing_x * closing_x + closing_y * closing_y) * outside;
            let distance = outside / (approach + discriminant.abs().sqrt());
            let is_nearer = (approach > 0.0) & (discriminant > 0.0) & (distance < self.free[ray]);
            self.free[ray] = if is_nearer { distance } else { self.free[ray] };
        }
    }

    /// Ends each ray but the straight one, which the course has made sure of, at a wall between two offsets.
    pub fn add_wall(&mut self, from: Vec2, to: Vec2, clearance: f64) {
        let (straight, along) = (self.free[0], (to - from).unit());
        let ([along_x, along_y], [start, end]) = (self.local(along), [from, to].map(|end| end.dot(along) as f32));
        let height = from.cross(along);
        if height > 0.0 {
            let gap = (height - clearance).max(0.0) as f32;
            for ray in 0..RAYS {
                let approach = AHEAD[ray] * along_y - ASIDE[ray] * along_x;
                let distance = gap / approach;
                let hit = distance * (AHEAD[ray] * along_x + ASIDE[ray] * along_y);
                let is_nearer = (approach > 0.0) & (hit >= start) & (hit <= end) & (distance < self.free[ray]);
                self.free[ray] = if is_nearer { distance } else { self.free[ray] };
            }
        }
        self.add_disc(from, Vec2::ZERO, clearance);
        self.free[0] = straight;
    }

    pub fn distance(&self) -> f64 {
        self.distance.into()
    }

    pub fn is_clear_ahead(&self) -> bool {
        self.free[0] >= self.distance
    }

    /// The best direction for a mover that last chose `before`, unless that is straight on.
    pub fn swerve(&self, before: Vec2) -> Option<Vec2> {
        let [_, aside_before] = self.local(before);
        let costs: [f32; RAYS] = std::array::from_fn(|ray| {
            let free = self.free[ray] / self.distance;
            let walked = if free < AHEAD[ray] { free } else { AHEAD[ray] };
            let left_over = (1.0 + walked * (walked - 2.0 * AHEAD[ray])).abs().sqrt();
            let blocked = if free < AHEAD[ray] { BLOCKED_COST * self.strength } else { 0.0 };
            let wrong_side = if ASIDE[ray] < 0.0 { WRONG_SIDE_COST } else { 0.0 };
            let is_open = (ASIDE[ray] >= self.open[0]) & (ASIDE[ray] <= self.open[1]);
            let shut = if is_open { 0.0 } else { f32::INFINITY };
            shut + left_over + blocked + wrong_side + CHANGE_COST * (ASIDE[ray] - aside_before).abs()
        });
        // Costs are positive, so their bits order as they do.
        let keys = (0..RAYS).map(|ray| u64::from(costs[ray].to_bits()) * RAYS as u64 + ray as u64);
        let best = (keys.fold(u64::MAX, u64::min) % RAYS as u64) as usize;
        (best > 0).then(|| self.heading * f64::from(AHEAD[best]) + self.heading.left() * f64::from(ASIDE[best]))
    }
}
