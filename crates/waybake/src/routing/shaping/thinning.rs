//! Dropping points from a walk.

use super::judge::{cost, is_free, may_replace};
use crate::{base::tolerances::COLLINEAR, geometry::Vec2, map::ProfileView};

/// The share by which equal costs may differ after rounding.
const SAME_COST: f64 = 1e-4;
/// A turn of just the given angle counts, although the game has rounded the angle by this much of its cosine.
const SAME_COSINE: f64 = 1e-6;

pub fn by_sight(view: ProfileView<'_>, walk: &[Vec2]) -> Vec<Vec2> {
    let can_skip = |old @ [before, _, after]: [Vec2; 3]| {
        is_free(view, &[before, after]) && cost(view, &[before, after]) <= cost(view, &old) * (1.0 + SAME_COST)
    };
    // A point that was kept may become needless once those after it have gone.
    let mut walk = thin(walk, can_skip);
    loop {
        let thinner = thin(&walk, can_skip);
        if thinner.len() == walk.len() {
            return walk;
        }
        walk = thinner;
    }
}

pub fn by_angle(view: ProfileView<'_>, walk: &[Vec2], angle: f64) -> Vec<Vec2> {
    let least_cosine = if angle > 0.0 { libm::cos(angle) - SAME_COSINE } else { f64::INFINITY };
    thin(walk, |old @ [before, at, after]| {
        (at - before).unit().dot((after - at).unit()) >= least_cosine && may_replace(view, &[before, after], &old)
    })
}

/// `can_skip` is given the last point that was kept, a point and the next. Points that make no turn always go.
fn thin(walk: &[Vec2], can_skip: impl Fn([Vec2; 3]) -> bool) -> Vec<Vec2> {
    let mut kept = vec![walk[0]];
    for (&at, &after) in walk[1..].iter().zip(&walk[2..]) {
        let before = kept[kept.len() - 1];
        if at.distance(at.nearest_on(before, after)) > COLLINEAR && !can_skip([before, at, after]) {
            kept.push(at);
        }
    }
    kept.push(walk[walk.len() - 1]);
    kept
}
