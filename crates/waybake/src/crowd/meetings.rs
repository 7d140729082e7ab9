//! Who is near whom across a ramp. Two movers on different floors are far apart in the plane, and yet on one ground if
//! either stands on a ramp between those floors, or both are at its edge.

use super::agent::body::Body;
use crate::base::{ProfileId, sort::sort_by};
use crate::geometry::Vec2;
use crate::map::{MapState, Ramp};

/// In a mover's sizes: how far it sees across a ramp.
const SIGHT: f64 = 7.0;
/// In a mover's sizes: how near to a ramp it is at its edge.
const EDGE: f64 = 1.5;

/// Visits the movers within a distance of a point.
pub type VisitNear<'a> = &'a dyn Fn(Vec2, f64, &mut dyn FnMut(usize));

#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub mover: usize,
    pub other: usize,
    /// What takes the other's position to the mover's floor.
    pub shift: Vec2,
}

/// It is found afresh for each substep, and is empty on a map without ramps.
#[derive(Clone, Debug, Default)]
pub struct Meetings {
    /// Each pair both ways round, sorted by `mover`.
    pub all: Vec<Meeting>,
    /// Per floor of a ramp: the movers near it, and how far each is from it, in its own sizes.
    near: [Vec<(usize, f64)>; 2],
}

impl Meetings {
    #[inline]
    pub fn of(&self, mover: usize) -> impl Iterator<Item = &Meeting> {
        let first = self.all.partition_point(|meeting| meeting.mover < mover);
        self.all[first..].iter().take_while(move |meeting| meeting.mover == mover)
    }

    /// No body covers more than `reach` round its centre.
    pub fn find(&mut self, map: &MapState, bodies: &[Body], visit_near: VisitNear, reach: f64) {
        self.all.clear();
        let view = map.view(ProfileId::default());
        for ramp in Ramp::all(view) {
            let (middle, radius) = ramp.disc();
            let middles = ramp.unfolded(middle);
            for (near, at) in self.near.iter_mut().zip(middles) {
                near.clear();
                visit_near(at, view.floors().confined(radius + SIGHT * reach), &mut |index| {
                    near.push((index, ramp.distance(bodies[index].position - at + middle) / bodies[index].size()));
                });
            }
            let shift = middles[0] - middles[1];
            for (&(a, a_off), &(b, b_off)) in self.near[0].iter().flat_map(|a| self.near[1].iter().map(move |b| (a, b)))
            {
                let (one, other) = (&bodies[a], &bodies[b]);
                let is_in_sight =
                    || one.position.distance(other.position + shift) < SIGHT * one.size().max(other.size());
                if (a_off.min(b_off) == 0.0 || a_off.max(b_off) < EDGE) && one.collides(other) && is_in_sight() {
                    self.all
                        .extend([Meeting { mover: a, other: b, shift }, Meeting { mover: b, other: a, shift: -shift }]);
                }
            }
        }
        sort_by(&mut self.all, |a, b| (a.mover, a.other).cmp(&(b.mover, b.other)));
        self.all.dedup_by_key(|meeting| (meeting.mover, meeting.other));
    }
}
