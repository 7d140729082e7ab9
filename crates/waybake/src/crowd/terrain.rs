//! Dear ground, which routes keep out of and which a mover must not stray onto for the sake of others.

use crate::{geometry::Vec2, map::ProfileView};

/// Ground is dear if it costs this many times what the ground on a mover's own way does. Grass beside a road is not.
const DEAR: f32 = 2.5;
/// In pixels: a route may run along a border, so the ground is felt this far to each side of it.
const BESIDE: f64 = 0.5;
/// The most points of a line at which the ground is felt.
const MOST_SAMPLES: f64 = 64.0;

/// The least cost that is dear to a mover whose own way leads over this point. Infinite on a map with no terrain.
#[inline]
pub fn dear_at(view: ProfileView, at: Vec2) -> f32 {
    if !view.mesh().has_terrain() {
        return f32::INFINITY;
    }
    let costs = [BESIDE, -BESIDE].map(|shift| view.ground(at + Vec2::new(shift, shift)).cost());
    DEAR * costs[0].min(costs[1])
}

/// Blocked terrain is left to the walls round it.
#[inline]
pub fn is_dear(view: ProfileView, at: Vec2, dear: f32) -> bool {
    dear.is_finite() && (dear..f32::INFINITY).contains(&view.ground(at).cost())
}

/// The share of a line that lies before the first dear ground, if there is any. It is felt once in each `size`.
pub fn first_dear(view: ProfileView, from: Vec2, to: Vec2, size: f64, dear: f32) -> Option<f64> {
    if dear.is_infinite() {
        return None;
    }
    let count = (from.distance(to) / size).ceil().min(MOST_SAMPLES);
    let first = (1..=count as u32).find(|&sample| is_dear(view, from.towards(to, f64::from(sample) / count), dear))?;
    Some(f64::from(first - 1) / count)
}

/// How far a mover gets along a line before ground that is dear beside that at its start.
pub fn short_of_dear(view: ProfileView, from: Vec2, to: Vec2, size: f64) -> Vec2 {
    first_dear(view, from, to, 0.5 * size, dear_at(view, from)).map_or(to, |share| from.towards(to, share))
}
