//! Moving a walk away from walls.
//!
//! Each stretch gets a point abreast of each wall corner that it passes too closely. Every point is then pushed away
//! from its nearest wall until it has the margin or another wall is as near. At last the needless points go.

use super::judge::{cost, is_free, may_replace, outwards};
use crate::{base::tolerances::SAME_POINT, geometry::Vec2, map::ProfileView};

/// Pushing tilts stretches, which may bring them near other corners.
const ROUNDS: usize = 4;
/// The share of the margin that is good enough. A stretch between two points that go round a corner has a little less.
const ENOUGH: f64 = 0.98;
/// In margins: no point is added this near to another.
const LEAST_SPACING: f64 = 0.15;
/// The halvings by which the middle between two walls is found.
const HALVINGS: usize = 10;

pub fn keep(view: ProfileView<'_>, walk: &[Vec2], margin: f64) -> Vec<Vec2> {
    let mut walk = walk.to_vec();
    if margin <= view.radius() {
        return walk;
    }
    for _ in 0..ROUNDS {
        walk = with_points_at_corners(view, &walk, margin);
        for index in 1..walk.len() - 1 {
            walk[index] = pushed(view, [walk[index - 1], walk[index], walk[index + 1]], margin);
        }
        walk = without_needless_points(view, &walk, margin);
    }
    walk
}

fn with_points_at_corners(view: ProfileView<'_>, walk: &[Vec2], margin: f64) -> Vec<Vec2> {
    let mut points = vec![walk[0]];
    let mut feet = Vec::new();
    let spacing = (LEAST_SPACING * margin).max(SAME_POINT);
    for (&from, &to) in walk.iter().zip(&walk[1..]) {
        view.walls().near(from, to, margin, |wall| {
            let foot = wall.from.nearest_on(from, to);
            feet.extend((foot.distance(wall.from) < ENOUGH * margin).then_some(foot));
        });
        // An end may be close to a long wall. The walk should leave it soon, and not by degrees.
        for (end, other) in [(from, to), (to, from)] {
            if from.distance(to) > 4.0 * margin && view.walls().clearance(end, end, margin) < ENOUGH * margin {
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

fn pushed(view: ProfileView<'_>, old @ [before, at, after]: [Vec2; 3], margin: f64) -> Vec2 {
    let Some((towards, gap)) = view.walls().nearest(at, margin) else { return at };
    let side = (after - before).unit().left();
    // On a wall's corner, the nearest wall does not tell which way is out.
    let directions =
        if gap > SAME_POINT { &[-towards][..] } else { &[outwards(before, at, after), side, -side, -towards] };
    let pushes = directions.iter().map(|&direction| direction * room_along(view, at, direction, gap, margin));
    let allowed = pushes.filter_map(|push| {
        let tries = [1.0, 0.5, 0.25].into_iter().map(|share| at + push * share);
        tries.into_iter().find(|&moved| may_replace(view, &[before, moved, after], &old))
    });
    allowed.fold(at, |best, moved| if moved.distance(at) > best.distance(at) + SAME_POINT { moved } else { best })
}

/// How far a point can go in a direction and gain clearance all the way, up to the margin.
fn room_along(view: ProfileView<'_>, at: Vec2, direction: Vec2, gap: f64, margin: f64) -> f64 {
    let gains = |distance: f64| {
        let moved = at + direction * distance;
        view.walls().clearance(moved, moved, margin) >= gap + ENOUGH * distance - SAME_POINT
    };
    let mut low = 0.0;
    let mut high = margin - gap;
    if gains(high) {
        return high;
    }
    for _ in 0..HALVINGS {
        let middle = f64::midpoint(low, high);
        (low, high) = if gains(middle) { (middle, high) } else { (low, middle) };
    }
    low
}

fn without_needless_points(view: ProfileView<'_>, walk: &[Vec2], margin: f64) -> Vec<Vec2> {
    let mut kept = vec![walk[0]];
    let enough = ENOUGH * margin;
    for (&at, &after) in walk[1..].iter().zip(&walk[2..]) {
        let before = kept[kept.len() - 1];
        // A point is needed if the line that skips it passes nearer to the walls there, or anywhere.
        let foot = at.nearest_on(before, after);
        let had = view.walls().clearance(before, at, enough).min(view.walls().clearance(at, after, enough));
        let is_needless = foot.distance(at) < margin
            && view.walls().clearance(foot, foot, enough) >= view.walls().clearance(at, at, enough) - SAME_POINT
            && view.walls().clearance(before, after, enough) >= had - SAME_POINT
            && is_free(view, &[before, after])
            && cost(view, &[before, after]) <= cost(view, &[before, at, after]) + SAME_POINT;
        kept.extend((!is_needless).then_some(at));
    }
    kept.push(walk[walk.len() - 1]);
    kept
}
