//! Arcs at corners, and splines. Each tries its fullest curve first, and then tighter ones.

use super::judge::{may_replace, outwards};
use crate::{geometry::Vec2, map::ProfileView};

/// An arc has a point for about each this many radians.
const ARC_STEP: f64 = 0.17;
/// The shares of a full curve to try.
const SHARES: [f64; 5] = [1.0, 0.6, 0.3, 0.12, 0.04];
/// A corner is moved out by these many times the depth of its arc. At 0 the arc cuts the corner, and past 1 it goes
/// round it: that is the only way where the corner is at a wall.
const SHIFTS: [f64; 3] = [0.0, 1.4, 2.5];
/// Where an arc starts this near to the end of the last one, in pixels, the point is not repeated.
const REPEATED: f64 = 1e-6;

pub fn round(view: ProfileView<'_>, walk: &[Vec2], radius: f64) -> Vec<Vec2> {
    let mut points = vec![walk[0]];
    for index in 1..walk.len() - 1 {
        let old @ [before, corner, after] = [points[points.len() - 1], walk[index], walk[index + 1]];
        // The next corner needs its half of the stretch.
        let limit = if index + 2 == walk.len() { after } else { corner.towards(after, 0.5) };
        let out = outwards(before, corner, after);
        let most = before.distance(corner).min(corner.distance(limit));
        let (sine, cosine) = half_turn(old);
        let tries =
            SHARES.iter().flat_map(|share| SHIFTS.map(|shift| (share * most.min(radius * sine / cosine), shift)));
        let mut lines = tries.filter(|&(cut, _)| cut > 0.0 && sine > 0.1 * ARC_STEP).map(|(cut, shift)| {
            let moved = corner + out * (shift * cut * sine / (1.0 + cosine));
            [before].into_iter().chain(arc([before, moved, after], cut)).chain([after]).collect::<Vec<_>>()
        });
        match lines.find(|line| may_replace(view, line, &old)) {
            Some(line) => {
                points.extend(line[1..line.len() - 1].iter().filter(|point| point.distance(before) > REPEATED))
            }
            None => points.push(corner),
        }
    }
    if points.len() > 1 && points[points.len() - 1].distance(walk[walk.len() - 1]) <= REPEATED {
        points.pop();
    }
    points.push(walk[walk.len() - 1]);
    points
}

/// The sine and the cosine of half the angle by which a line turns.
fn half_turn([before, corner, after]: [Vec2; 3]) -> (f64, f64) {
    let into = (corner - before).unit();
    let onward = (after - corner).unit();
    (0.5 * (onward - into).length(), 0.5 * (onward + into).length())
}

/// The arc that leaves a line `cut` before its corner and joins it `cut` after, as a rational Bézier curve.
fn arc(line @ [before, corner, after]: [Vec2; 3], cut: f64) -> impl Iterator<Item = Vec2> {
    let (sine, cosine) = half_turn(line);
    let [entry, exit] = [before, after].map(|end| (end - corner).unit() * cut);
    let pieces = (4.0 * sine / (1.0 + cosine) / ARC_STEP) as u32 + 1;
    (0..=pieces).map(move |piece| {
        let done = f64::from(piece) / f64::from(pieces);
        let left = f64::from(pieces - piece) / f64::from(pieces);
        corner
            + (entry * (left * left) + exit * (done * done))
                * (1.0 / (left * left + 2.0 * cosine * left * done + done * done))
    })
}

/// Each stretch becomes a cubic Bézier curve, which passes each point in the direction that halves the turn there.
pub fn spline(view: ProfileView<'_>, walk: &[Vec2], spacing: f64) -> Vec<Vec2> {
    let handle = |index: usize| {
        let before = walk[index.saturating_sub(1)];
        let at = walk[index];
        let after = walk[(index + 1).min(walk.len() - 1)];
        let sides = [at - before, after - at].into_iter().filter(|&side| side != Vec2::ZERO);
        let shortest = sides.clone().map(Vec2::length).reduce(f64::min).unwrap_or(0.0);
        sides.fold(Vec2::ZERO, |sum, side| sum + side.unit()).unit() * (shortest / 3.0)
    };
    let mut points = vec![walk[0]];
    for (index, old) in walk.windows(2).enumerate() {
        let from = old[0];
        let to = old[1];
        let pieces = (old[0].distance(old[1]) / spacing) as u32 + 1;
        let curve = |share: f64| {
            let controls = [from, from + handle(index) * share, to - handle(index + 1) * share, to];
            (0..pieces)
                .map(|piece| bezier(controls, f64::from(piece) / f64::from(pieces)))
                .chain([to])
                .collect::<Vec<_>>()
        };
        let line = SHARES.into_iter().map(curve).find(|line| may_replace(view, line, old));
        points.extend(&line.as_deref().unwrap_or(old)[1..]);
    }
    points
}

fn bezier([a, b, c, d]: [Vec2; 4], share: f64) -> Vec2 {
    let [ab, bc, cd] = [a.towards(b, share), b.towards(c, share), c.towards(d, share)];
    ab.towards(bc, share).towards(bc.towards(cd, share), share)
}
