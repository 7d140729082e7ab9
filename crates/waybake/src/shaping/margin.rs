//! Moving a walk away from walls.
//!
//! Each stretch gets a point abreast of each wall corner that it passes too closely. Every point is then pushed away
//! from its nearest wall until it has the margin or another wall is as near. At last the needless points go.

use super::room::{Room, outwards};
use crate::{geometry::Vec2, mover::limits::nearest_wall};

/// Pushing tilts stretches, which may bring them near other corners.
const ROUNDS: usize = 4;
/// The share of the margin that is good enough. A stretch between two points that go round a corner has a little less.
const ENOUGH: f64 = 0.98;
/// In margins: no point is added this near to another.
const LEAST_SPACING: f64 = 0.15;
/// In pixels: a point this near to a wall is on it, and distances that differ by less are equal.
const TOUCHING: f64 = 0.02;
/// The halvings by which the middle between two walls is found.
const HALVINGS: usize = 10;

pub fn keep(room: Room<'_>, walk: &[Vec2], margin: f64) -> Vec<Vec2> {
    let mut walk = walk.to_vec();
    if margin <= room.map.radius_px(room.profile) {
        return walk;
    }
    for _ in 0..ROUNDS {
        walk = with_points_at_corners(room, &walk, margin);
        for index in 1..walk.len() - 1 {
            walk[index] = pushed(room, [walk[index - 1], walk[index], walk[index + 1]], margin);
        }
        walk = without_needless_points(room, &walk, margin);
    }
    walk
}

fn with_points_at_corners(room: Room<'_>, walk: &[Vec2], margin: f64) -> Vec<Vec2> {
    let (mut points, mut feet, spacing) = (vec![walk[0]], Vec::new(), (LEAST_SPACING * margin).max(TOUCHING));
    for (&from, &to) in walk.iter().zip(&walk[1..]) {
        room.map.walls_near(room.profile, from, to, margin, |wall| {
            let foot = wall.from.nearest_on(from, to);
            feet.extend((foot.distance(wall.from) < ENOUGH * margin).then_some(foot));
        });
        // An end may be close to a long wall. The walk should leave it soon, and not by degrees.
        for (end, other) in [(from, to), (to, from)] {
            if from.distance(to) > 4.0 * margin && room.clearance(end, end, margin) < ENOUGH * margin {
                feet.push(end + (other - end).unit() * (2.0 * margin));
            }
        }
        feet.sort_by(|a, b| from.distance(*a).total_cmp(&from.distance(*b)));
        for foot in feet.drain(..) {
            if foot.distance(points[points.len() - 1]) > spacing && foot.distance(to) > spacing {
                points.push(foot);
            }
        }
        points.push(to);
    }
    points
}

fn pushed(room: Room<'_>, old @ [before, at, after]: [Vec2; 3], margin: f64) -> Vec2 {
    let Some((towards, gap)) = nearest_wall(room.map, room.profile, at, margin) else { return at };
    let side = (after - before).unit().left();
    // On a wall's corner, the nearest wall does not tell which way is out.
    let directions =
        if gap > TOUCHING { &[-towards][..] } else { &[outwards(before, at, after), side, -side, -towards] };
    let pushes = directions.iter().map(|&direction| direction * room_along(room, at, direction, gap, margin));
    let allowed = pushes.filter_map(|push| {
        let tries = [1.0, 0.5, 0.25].into_iter().map(|share| at + push * share);
        tries.into_iter().find(|&moved| room.allows(&[before, moved, after], &old))
    });
    allowed.fold(at, |best, moved| if moved.distance(at) > best.distance(at) + TOUCHING { moved } else { best })
}

/// How far a point can go in a direction and gain clearance all the way, up to the margin.
fn room_along(room: Room<'_>, at: Vec2, direction: Vec2, gap: f64, margin: f64) -> f64 {
    let gains = |distance: f64| {
        let moved = at + direction * distance;
        room.clearance(moved, moved, margin) >= gap + ENOUGH * distance - TOUCHING
    };
    let (mut low, mut high) = (0.0, margin - gap);
    if gains(high) {
        return high;
    }
    for _ in 0..HALVINGS {
        let middle = f64::midpoint(low, high);
        (low, high) = if gains(middle) { (middle, high) } else { (low, middle) };
    }
    low
}

fn without_needless_points(room: Room<'_>, walk: &[Vec2], margin: f64) -> Vec<Vec2> {
    let (mut kept, enough) = (vec![walk[0]], ENOUGH * margin);
    for (&at, &after) in walk[1..].iter().zip(&walk[2..]) {
        let before = kept[kept.len() - 1];
        // A point is needed if the line that skips it passes nearer to the walls there, or anywhere.
        let (foot, had) =
            (at.nearest_on(before, after), room.clearance(before, at, enough).min(room.clearance(at, after, enough)));
        let is_needless = foot.distance(at) < margin
            && room.clearance(foot, foot, enough) >= room.clearance(at, at, enough) - TOUCHING
            && room.clearance(before, after, enough) >= had - TOUCHING
            && room.is_free(&[before, after])
            && room.cost(&[before, after]) <= room.cost(&[before, at, after]) + TOUCHING;
        kept.extend((!is_needless).then_some(at));
    }
    kept.push(walk[walk.len() - 1]);
    kept
}
