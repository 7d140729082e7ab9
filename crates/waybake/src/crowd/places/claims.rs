//! Which spots are free. A mover's claim is the spot that it rests on, or that it has chosen to walk to.

use super::lattice::{Lattice, Spot};
use crate::{crowd::scene::Scene, geometry::Vec2};

/// In a mover's sizes: how near to its goal a mover claims a spot, beyond the distance that it needs to brake.
pub const CLAIMING_DISTANCE: f64 = 6.0;
/// In a mover's sizes: how far from a spot those are looked for that may have claimed it.
pub const RIVALS_DISTANCE: f64 = 12.0;
/// The share of two radii that spots may be apart. Movers exactly a tile wide can then stand on neighbouring tiles.
const SNUG: f64 = 0.97;
/// The most spots that are looked at round one goal.
const MOST_SPOTS: usize = 4096;
/// The share by which a spot that is nearer to the mover may be farther out than the first free one, up to one spacing.
const SLACK: f64 = 0.25;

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
