//! Finding where to stand aside: the nearest place off another mover's way, or a fork at which two can change order.

use super::flood::{Flood, Stride};
use crate::crowd::{agent::body::Body, constraints::fit_disc, scene::Scene, terrain};
use crate::{geometry::Vec2, walls::Walls};

/// Fine enough to find a bay that is just large enough. In a lane, that many nodes are the whole of the flood's window.
const STRIDE: Stride = Stride { step: 0.9, cell: 0.6, most_nodes: 1200 };
/// The share of two radii by which a refuge must keep off a way. A bay exactly as deep as the mover is wide will do.
const BERTH: f64 = 0.995;
/// The factor on that with which the other passes at ease.
const WIDE_BERTH: f64 = 1.15;
/// In a mover's sizes: the extra cost of a refuge that has less.
const TIGHT_COST: f64 = 1.5;
/// In a mover's sizes: the extra cost of a refuge on dear ground.
const DEAR_COST: f64 = 30.0;
/// The extra cost of each pixel walked through the place of a mover that would have to make room in its turn.
const TOLL_OF_WALKER: f64 = 1.0;
const TOLL_OF_PARKED: f64 = 4.0;
/// In a mover's sizes: how far away others may be that are making for the same refuge.
const RIVALS_DISTANCE: f64 = 6.0;
/// In a mover's sizes: how far it can be shoved back to free one that it has wedged into a corner.
const GIVE: f64 = 0.4;
/// The share of its squared radius within which a barrier bars a step, so that one which grazes it is allowed.
const BARRIER_CORE: f64 = 0.9;
/// The share of the half width that two need within which there must be room for them, or the place is a lane.
const PASSING_PLACE: f64 = 0.8;
/// How many of the free places found last are tried as the other half of a fork.
const FORK_PARTNERS: usize = 48;

/// The legs that a mover has still to walk, and how far a refuge has to be from them.
#[derive(Clone, Debug)]
pub struct Way {
    pub walker: usize,
    pub legs: Vec<[Vec2; 2]>,
    pub berth: f64,
}

impl Way {
    pub fn new(scene: &Scene, walker: usize, bystander: usize, legs: Vec<[Vec2; 2]>) -> Way {
        Way { walker, legs, berth: BERTH * (scene.body(walker).radius + scene.body(bystander).radius) }
    }

    /// What is left of a mover's course.
    pub fn along_course(scene: &Scene, walker: usize, bystander: usize) -> Way {
        Way::new(scene, walker, bystander, scene.agent(walker).course.legs(scene.body(walker).position).collect())
    }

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
pub struct Refuge {
    pub at: Vec2,
    /// The first mover whose way has to be left to get there, and where it is left.
    pub gate: Option<(usize, Vec2)>,
    pub cost: f64,
}

/// A disc that a search may leave but not enter.
#[derive(Clone, Copy, Debug)]
pub struct Barrier {
    pub centre: Vec2,
    pub radius: f64,
}

impl Barrier {
    pub fn round(obstacle: &Body, body: &Body) -> Barrier {
        Barrier { centre: obstacle.position, radius: obstacle.radius + body.radius }
    }

    /// Round a mover that can be shoved back a little, which frees one that it has wedged into a corner.
    pub fn yielding(obstacle: &Body, body: &Body) -> Barrier {
        let give = (GIVE * obstacle.size() - body.gap_to(obstacle)).max(0.0);
        let back =
            if obstacle.heading == Vec2::ZERO { (obstacle.position - body.position).unit() } else { -obstacle.heading };
        Barrier { centre: obstacle.position + back * give, ..Barrier::round(obstacle, body) }
    }

    pub fn bars(&self, from: Vec2, to: Vec2) -> bool {
        let squared = (self.centre.nearest_on(from, to) - self.centre).length_squared();
        squared < BARRIER_CORE * self.radius * self.radius && squared < (from - self.centre).length_squared()
    }
}

/// Whether there is no room about this point for two movers to pass each other.
pub fn is_lane(walls: Walls, at: Vec2, body: &Body, other: &Body) -> bool {
    let half_width = 0.5 * (body.clearance + body.radius + other.radius + other.clearance);
    fit_disc(walls, at, half_width).is_none_or(|centre| centre.distance(at) > PASSING_PLACE * half_width)
}

/// Searches for refuges, and counts the work.
pub struct RefugeSearch<'a> {
    pub scene: Scene<'a>,
    pub flood: &'a mut Flood,
    /// The nodes that have been looked at in this step.
    pub searched: &'a mut u32,
}

impl RefugeSearch<'_> {
    /// The cheapest free place for a mover that is off all these ways.
    pub fn find_refuge(&mut self, index: usize, ways: &[Way], barriers: &[Barrier]) -> Option<Refuge> {
        let (scene, flood) = (&self.scene, &mut *self.flood);
        let (body, walls) = (scene.body(index), scene.view(index).walls());
        let dear = terrain::dear_at(scene.view(index), body.position);
        flood.start(body.position, STRIDE);
        let (mut best, mut least, mut next) = (None, f64::MAX, 0);
        while let Some(&node) = flood.nodes.get(next) {
            let is_off = |factor: f64| ways.iter().all(|way| way.passes_within(node.at, factor * way.berth).is_none());
            if node.cost < least && is_off(1.0) && is_free(scene, [index; 2], node.at) {
                let is_dear = terrain::is_dear(scene.view(index), node.at, dear);
                let cost = node.cost
                    + if is_dear { DEAR_COST * body.size() } else { 0.0 }
                    + if is_off(WIDE_BERTH) { 0.0 } else { TIGHT_COST * body.size() };
                if cost < least {
                    (best, least) = (Some(next), cost);
                }
            }
            if node.cost < least {
                flood.spread(walls, body, next, |from, to| toll(scene, [index; 2], barriers, from, to));
            }
            next += 1;
        }
        *self.searched += flood.nodes.len() as u32;
        let best = best?;
        let gate = ways.iter().find_map(|way| Some((way.walker, flood.way_back(best).find_map(|at| way.passes(at))?)));
        Some(Refuge { at: flood.nodes[best].at, gate, cost: least })
    }

    /// Two places behind the `outer` of two movers in a lane, each off the way to the other and off `way`.
    pub fn find_fork(&mut self, outer: usize, inner: usize, way: &Way) -> Option<[Refuge; 2]> {
        let (scene, flood, pair) = (&self.scene, &mut *self.flood, [outer, inner]);
        let wider = if scene.body(outer).clearance < scene.body(inner).clearance { inner } else { outer };
        let (body, walls) = (scene.body(wider), scene.view(wider).walls());
        let barriers = [Barrier::yielding(scene.body(inner), scene.body(outer))];
        flood.start(scene.body(outer).position, STRIDE);
        let (mut free, mut best, mut least, mut next) = (Vec::new(), None, f64::MAX, 0);
        while let Some(&node) = flood.nodes.get(next) {
            if node.cost < least {
                if way.passes(node.at).is_none() && is_free(scene, pair, node.at) {
                    let partners = free.iter().rev().take(FORK_PARTNERS);
                    for &other in partners.filter(|&&other| are_apart(flood, [next, other], way.berth)) {
                        let is_wide = are_apart(flood, [next, other], WIDE_BERTH * way.berth);
                        let tightness = if is_wide { 0.0 } else { TIGHT_COST * body.size() };
                        let cost = node.cost.max(flood.nodes[other].cost) + tightness;
                        if cost < least {
                            (best, least) = (Some([next, other]), cost);
                        }
                    }
                    free.push(next);
                }
                flood.spread(walls, body, next, |from, to| toll(scene, pair, &barriers, from, to));
            }
            next += 1;
        }
        *self.searched += flood.nodes.len() as u32;
        Some(best?.map(|node| Refuge { at: flood.nodes[node].at, gate: None, cost: least }))
    }
}

/// Whether nobody but the searchers stands here, or is about to.
fn is_free(scene: &Scene, searchers: [usize; 2], at: Vec2) -> bool {
    let (body, mut is_free) = (scene.body(searchers[0]), true);
    scene.broadphase.near(at, RIVALS_DISTANCE * body.size(), |near| {
        let other = scene.body(near);
        let refuge = || scene.agent(near).activity.aside().map(|aside| aside.refuge);
        let place = if other.is_walking() { refuge() } else { Some(other.position) };
        is_free &= searchers.contains(&near)
            || !body.collides(other)
            || place.is_none_or(|place| place.distance(at) >= BERTH * (body.radius + other.radius));
    });
    is_free
}

/// The extra cost of each pixel of a step, or `None` if it is barred.
fn toll(scene: &Scene, searchers: [usize; 2], barriers: &[Barrier], from: Vec2, to: Vec2) -> Option<f64> {
    let body = scene.body(searchers[0]);
    let (mut toll, mut is_barred) = (0.0, barriers.iter().any(|barrier| barrier.bars(from, to)));
    scene.broadphase.near(to, body.radius, |near| {
        let other = scene.body(near);
        if !searchers.contains(&near) && body.collides(other) && Barrier::round(other, body).bars(from, to) {
            is_barred |=
                other.stays_put() || !other.makes_way_for(body) || scene.now < scene.agent(near).cornered_until;
            toll += if other.is_walking() { TOLL_OF_WALKER } else { TOLL_OF_PARKED };
        }
    });
    (!is_barred).then_some(toll)
}

/// Whether a mover can walk to either of two nodes while another stands at the other.
fn are_apart(flood: &Flood, [one, other]: [usize; 2], berth: f64) -> bool {
    let keeps_off = |walked, stood: usize| {
        flood.way_back(walked).all(|at| (at - flood.nodes[stood].at).length_squared() >= berth * berth)
    };
    keeps_off(one, other) && keeps_off(other, one)
}
