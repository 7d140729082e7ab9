//! Finding where to stand aside: the nearest place off another mover's way, or a fork at which two can change order.

use super::{Crowd, flood::Flood};
use crate::mover::body::{Body, Gait};
use crate::mover::limits::fit_disc;
use crate::{NavMap, geometry::Vec2};

/// The share of two radii by which a refuge must keep off a way. A bay exactly as deep as the mover is wide will do.
const BERTH: f64 = 0.995;
/// The factor on that with which the other passes at ease, and in a mover's sizes the cost of a refuge that has less.
const WIDE_BERTH: f64 = 1.15;
const TIGHT_COST: f64 = 1.5;
/// The extra cost of each pixel walked through the place of a mover that would have to make room in its turn.
const TOLL_OF_WALKER: f64 = 1.0;
const TOLL_OF_PARKED: f64 = 4.0;

/// The legs that a mover has still to walk, and how far a refuge has to be from them.
#[derive(Clone, Debug)]
pub(super) struct Way {
    pub walker: usize,
    pub legs: Vec<[Vec2; 2]>,
    pub berth: f64,
}

impl Way {
    /// Its first point that is too near to a bystander here.
    pub fn passes(&self, at: Vec2) -> Option<Vec2> {
        self.passes_within(at, self.berth)
    }

    fn passes_within(&self, at: Vec2, berth: f64) -> Option<Vec2> {
        let mut nearest = self.legs.iter().map(|&[from, to]| at.nearest_on(from, to));
        nearest.find(|&point| (point - at).length_squared() < berth * berth)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Refuge {
    pub at: Vec2,
    /// The first mover whose way has to be left to get there, and where it is left.
    pub gate: Option<(usize, Vec2)>,
    pub cost: f64,
}

/// A disc that a search may leave but not enter.
#[derive(Clone, Copy, Debug)]
pub(super) struct Barrier {
    pub centre: Vec2,
    pub radius: f64,
}

impl Barrier {
    pub fn round(obstacle: &Body, body: &Body) -> Barrier {
        Barrier { centre: obstacle.position, radius: obstacle.radius + body.radius }
    }

    /// Round a mover that can be shoved back a little, which frees one that it has wedged into a corner.
    pub fn yielding(obstacle: &Body, body: &Body) -> Barrier {
        let give = (0.4 * obstacle.size() - body.gap_to(obstacle)).max(0.0);
        let back =
            if obstacle.heading == Vec2::ZERO { (obstacle.position - body.position).unit() } else { -obstacle.heading };
        Barrier { centre: obstacle.position + back * give, ..Barrier::round(obstacle, body) }
    }

    fn bars(&self, from: Vec2, to: Vec2) -> bool {
        let squared = (self.centre.nearest_on(from, to) - self.centre).length_squared();
        squared < 0.9 * self.radius * self.radius && squared < (from - self.centre).length_squared()
    }
}

/// Whether there is no room about this point for two movers to pass each other.
pub(super) fn is_lane(map: &NavMap, at: Vec2, body: &Body, other: &Body) -> bool {
    let half_width = 0.5 * (body.clearance + body.radius + other.radius + other.clearance);
    fit_disc(map, body.profile, at, half_width).is_none_or(|centre| centre.distance(at) > 0.8 * half_width)
}

impl Crowd {
    pub(super) fn way(&self, walker: usize, bystander: usize, legs: Vec<[Vec2; 2]>) -> Way {
        Way { walker, legs, berth: BERTH * (self.bodies[walker].radius + self.bodies[bystander].radius) }
    }

    /// What is left of a mover's course.
    pub(super) fn way_of(&self, walker: usize, bystander: usize) -> Way {
        self.way(walker, bystander, self.members[walker].course.legs(self.bodies[walker].position).collect())
    }

    /// The cheapest free place for a mover that is off all these ways.
    pub(super) fn find_refuge(
        &mut self,
        map: &NavMap,
        index: usize,
        ways: &[Way],
        barriers: &[Barrier],
    ) -> Option<Refuge> {
        let (mut flood, body) = (std::mem::take(&mut self.scratch.flood), &self.bodies[index]);
        flood.start(body.position);
        let (mut best, mut least, mut next) = (None, f64::MAX, 0);
        while let Some(&place) = flood.places.get(next) {
            if place.cost < least {
                let is_off =
                    |factor: f64| ways.iter().all(|way| way.passes_within(place.at, factor * way.berth).is_none());
                if is_off(1.0) && self.is_free([index; 2], place.at) {
                    let cost = place.cost + if is_off(WIDE_BERTH) { 0.0 } else { TIGHT_COST * body.size() };
                    if cost < least {
                        (best, least) = (Some(next), cost);
                    }
                }
                if place.cost < least {
                    flood.spread(map, body, next, |from, to| self.toll([index; 2], barriers, from, to));
                }
            }
            next += 1;
        }
        let refuge = best.map(|best| {
            let gate =
                ways.iter().find_map(|way| Some((way.walker, flood.way_back(best).find_map(|at| way.passes(at))?)));
            Refuge { at: flood.places[best].at, gate, cost: least }
        });
        self.put_back(flood);
        refuge
    }

    /// Two places behind the `outer` of two movers in a lane, each off the way to the other and off `way`.
    pub(super) fn find_fork(&mut self, map: &NavMap, outer: usize, inner: usize, way: &Way) -> Option<[Refuge; 2]> {
        let (mut flood, pair) = (std::mem::take(&mut self.scratch.flood), [outer, inner]);
        let body =
            &self.bodies[if self.bodies[outer].clearance < self.bodies[inner].clearance { inner } else { outer }];
        let barriers = [Barrier::yielding(&self.bodies[inner], &self.bodies[outer])];
        flood.start(self.bodies[outer].position);
        let (mut free, mut best, mut least, mut next) = (Vec::new(), None, f64::MAX, 0);
        while let Some(&place) = flood.places.get(next) {
            if place.cost < least {
                if way.passes(place.at).is_none() && self.is_free(pair, place.at) {
                    for &other in
                        free.iter().rev().take(48).filter(|&&other| are_apart(&flood, [next, other], way.berth))
                    {
                        let is_wide = are_apart(&flood, [next, other], WIDE_BERTH * way.berth);
                        let cost = place.cost.max(flood.places[other].cost)
                            + if is_wide { 0.0 } else { TIGHT_COST * body.size() };
                        if cost < least {
                            (best, least) = (Some([next, other]), cost);
                        }
                    }
                    free.push(next);
                }
                flood.spread(map, body, next, |from, to| self.toll(pair, &barriers, from, to));
            }
            next += 1;
        }

        let fork = best.map(|best| best.map(|place| Refuge { at: flood.places[place].at, gate: None, cost: least }));
        self.put_back(flood);
        fork
    }

    fn put_back(&mut self, flood: Flood) {
        self.work.places_searched += flood.places.len() as u32;
        self.scratch.flood = flood;
    }

    /// Whether nobody but the searchers stands here, or is about to.
    fn is_free(&self, searchers: [usize; 2], at: Vec2) -> bool {
        let (body, mut is_free) = (&self.bodies[searchers[0]], true);
        self.neighbours.near(at, 6.0 * body.size(), |near| {
            let (other, aside) = (&self.bodies[near], self.members[near].aside);
            let place =
                if other.gait == Gait::Walking { aside.map(|aside| aside.refuge) } else { Some(other.position) };
            is_free &= searchers.contains(&near)
                || place.is_none_or(|place| place.distance(at) >= BERTH * (body.radius + other.radius));
        });
        is_free
    }

    fn toll(&self, searchers: [usize; 2], barriers: &[Barrier], from: Vec2, to: Vec2) -> Option<f64> {
        let body = &self.bodies[searchers[0]];
        let (mut toll, mut is_barred) = (0.0, barriers.iter().any(|barrier| barrier.bars(from, to)));
        self.neighbours.near(to, body.radius, |near| {
            let other = &self.bodies[near];
            if !searchers.contains(&near) && Barrier::round(other, body).bars(from, to) {
                is_barred |=
                    other.is_immovable || other.gait == Gait::Steered || self.now < self.members[near].cornered_until;
                toll += if other.gait == Gait::Walking { TOLL_OF_WALKER } else { TOLL_OF_PARKED };
            }
        });
        (!is_barred).then_some(toll)
    }
}

/// Whether a mover can walk to either of two places while another stands at the other.
fn are_apart(flood: &Flood, [one, other]: [usize; 2], berth: f64) -> bool {
    let keeps_off = |walked, stood: usize| {
        flood.way_back(walked).all(|at| (at - flood.places[stood].at).length_squared() >= berth * berth)
    };
    keeps_off(one, other) && keeps_off(other, one)
}
