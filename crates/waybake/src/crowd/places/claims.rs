//! Which spots are free. A mover's claim is the spot that it rests on, or that it has chosen to walk to.

use super::lattice::{Lattice, Spot};
use super::sight::is_in_sight;
use crate::crowd::{scene::Scene, terrain};
use crate::routing::{RouteQuery, Router};
use crate::{base::sort::heap_sort_by, geometry::Vec2};

/// In a mover's sizes: how near to its goal a mover claims a spot, beyond the distance that it needs to brake.
pub const CLAIMING_DISTANCE: f64 = 6.0;
/// In a mover's sizes: how far from a spot those are looked for that may have claimed it.
const RIVALS_DISTANCE: f64 = 12.0;
/// The share of two radii that spots may be apart. Movers exactly a tile wide can then stand on neighbouring tiles.
const SNUG: f64 = 0.97;
/// The share of two radii that a spot in range keeps from the others when it is chosen.
const AT_EASE: f64 = 1.02;
/// The most spots that are looked at round one goal.
const MOST_SPOTS: usize = 4096;
/// The share by which a spot that is nearer to the mover may be farther out than the first free one, up to one spacing.
const SLACK: f64 = 0.25;
/// In a mover's sizes: how far inside its range it stands, so that a nudge does not put it out of range.
const RANGE_MARGIN: f64 = 0.25;
/// In a mover's sizes: the steps along a ring round a target, and the farthest that it goes round.
const RING_STEP: f64 = 0.35;
const LONGEST_ARC: f64 = 40.0;
/// The rings that are tried, from the edge of the range inwards.
const RINGS: usize = 6;
/// What a pixel of going deeper into the range counts for, beside one of going round its edge.
const DEPTH_WEIGHT: f64 = 2.0;
/// The spots on the rings whose routes are checked, and how many times the straight way such a route may be.
const ROUTES_TRIED: usize = 4;
const LONGEST_DETOUR: f64 = 2.5;

/// Whether no other mover has a claim on the ground that this one would cover at a point.
pub fn is_free(scene: &Scene, index: usize, at: Vec2) -> bool {
    let (body, mut is_free) = (scene.body(index), true);
    scene.broadphase.near(at, RIVALS_DISTANCE * body.size(), |near| {
        let other = scene.body(near);
        is_free = is_free
            && (near == index
                || !body.collides(other)
                || scene.agent(near).claimed_spot(other).is_none_or(|spot| !overlap(scene, [index, near], [at, spot])));
    });
    is_free
}

fn overlap(scene: &Scene, movers: [usize; 2], spots: [Vec2; 2]) -> bool {
    let least = SNUG * (scene.body(movers[0]).radius + scene.body(movers[1]).radius);
    (spots[0] - spots[1]).length_squared() < least * least
}

/// A free spot as near to `anchor` as any, on the mover's own side if there is a choice. Also returns the work done.
pub fn spot_near(scene: &Scene, index: usize, anchor: Vec2) -> (Option<Vec2>, usize) {
    let (body, view) = (scene.body(index), scene.view(index));
    let spacing = scene.agent(index).spacing(body);
    let (mut best, mut bound, mut looked_at) = (None::<Vec2>, f64::MAX, 0);
    for Spot { at, distance } in Lattice::new(view, anchor, spacing).take(MOST_SPOTS) {
        if distance > bound {
            break;
        }
        looked_at += 1;
        let is_nearer = best.is_none_or(|best| at.distance(body.position) < best.distance(body.position));
        if is_nearer && is_free(scene, index, at) && view.is_walkable(at) {
            best = Some(at);
            bound = bound.min(distance + (SLACK * distance).min(spacing));
        }
    }
    (best, looked_at)
}

/// The radius of the ring on which a mover stands to be just in range.
pub fn outer_ring(range: f64, size: f64) -> f64 {
    (range - RANGE_MARGIN * size).max(0.5 * range)
}

/// The free spot in range and in sight of a mover's target that is least far round from `entry`, which is in range.
pub fn spot_in_range(scene: &Scene, router: &mut Router, index: usize, range: f64, entry: Vec2) -> Option<Vec2> {
    let (body, agent, view) = (scene.body(index), scene.agent(index), scene.view(index));
    let rivals = rivals_round(scene, index, range);
    let dear = terrain::dear_at(view, body.position).max(terrain::dear_at(view, entry));
    let is_good = |at: Vec2| {
        rivals.iter().all(|&(rival, spot)| at.distance(spot) > AT_EASE * (body.radius + scene.body(rival).radius))
            && view.is_walkable(at)
            && !terrain::is_dear(view, at, dear)
            && is_in_sight(view, at, agent.target)
    };
    let outer = outer_ring(range, body.size()).min(entry.distance(agent.target));
    let mut found = Vec::new();
    for depth in (0..RINGS).map(|ring| ring as f64 * agent.spacing(body)).take_while(|&depth| depth <= outer) {
        let first = agent.target + (entry - agent.target).unit() * (outer - depth);
        for side in [1.0, -1.0] {
            let spot = round_ring(agent.target, first, side * RING_STEP * body.size()).find(|&(at, _)| is_good(at));
            found.extend(spot.map(|(at, arc)| (at, arc + DEPTH_WEIGHT * depth)));
        }
        // A ring of movers that cannot be moved shuts off what lies inside it.
        if found.is_empty()
            && rivals.iter().any(|&(rival, spot)| scene.body(rival).is_fixture() && spot != agent.target)
        {
            break;
        }
    }
    heap_sort_by(&mut found, |a, b| a.1.total_cmp(&b.1));
    let query = RouteQuery { snap: true, ..RouteQuery::default() };
    let is_near = |&(at, cost): &(Vec2, f64)| {
        let longest = LONGEST_DETOUR * (body.position.distance(entry) + cost + range);
        body.sees(view, at)
            || router
                .path(view, body.position, at, &query)
                .is_ok_and(|path| path.links.is_empty() && path.cost < longest)
    };
    found.into_iter().take(ROUTES_TRIED).find(is_near).map(|(at, _)| at)
}

/// The claims of the movers round a mover's target.
fn rivals_round(scene: &Scene, index: usize, range: f64) -> Vec<(usize, Vec2)> {
    let (body, target, mut rivals) = (scene.body(index), scene.agent(index).target, Vec::new());
    scene.broadphase.near(target, range + 2.0 * RIVALS_DISTANCE * body.size(), |near| {
        let other = scene.body(near);
        let is_quarry = body.spares == other.index;
        let spot = if is_quarry { Some(other.position) } else { scene.agent(near).claimed_spot(other) };
        let spot = spot.filter(|spot| spot.distance(target) < range + body.radius + other.radius);
        rivals.extend(spot.filter(|_| near != index && body.collides(other)).map(|spot| (near, spot)));
    });
    rivals
}

/// Points on the circle through `first`, each with the arc that leads to it. A negative step goes the other way round.
fn round_ring(centre: Vec2, first: Vec2, step: f64) -> impl Iterator<Item = (Vec2, f64)> {
    let radius = first.distance(centre);
    let longest = (std::f64::consts::PI * radius).min(LONGEST_ARC / RING_STEP * step.abs());
    let next = move |&(at, arc): &(Vec2, f64)| {
        let outwards = (at - centre).unit();
        let onward = (outwards * radius + outwards.left() * step).unit();
        (arc < longest).then(|| (centre + onward * radius, arc + step.abs()))
    };
    std::iter::successors(Some((first, 0.0)), next)
}
