//! Pulling a path taut where it changes floors on a ramp.
//!
//! The search crosses a ramp at one of its few links. Each such crossing is moved to where the line between the corners
//! before and after it runs over the ramp, and the walks are found again, for as long as that makes the path cheaper.

use super::{
    connect::leg,
    path::{Path, RouteLink},
};
use crate::{
    base::sort::sort_by,
    geometry::{Vec2, crossing_share},
    map::{Endpoint, ProfileView, Ramp},
    search::Search,
};

/// Each round lets a path find one more corner to bend round.
const MOST_ROUNDS: usize = 8;
/// In pixels: costs that are nearer than this are the same.
const SAME_COST: f64 = 0.02;
/// In pixels: how far inside a ramp's outline a crossing is put that would be on it.
const INSET: f64 = 0.02;
/// The shares of a line's stretch on a ramp at which it tries to cross. The middle leaves a mover room on both sides.
const SHARES: [f64; 7] = [0.5, 0.7, 0.3, 0.85, 0.15, 0.98, 0.02];

/// Which points a crossing is lined up with.
#[derive(Clone, Copy, PartialEq)]
enum Anchors {
    /// The nearest that are not crossings themselves, so that a bridge with two ramps is straightened at once.
    Corners,
    Neighbours,
}

#[derive(Clone, Debug, Default)]
pub struct Straightener {
    trial: Path,
    shares: Vec<f64>,
}

impl Straightener {
    /// `ends` are those of the path.
    #[inline]
    pub fn straighten(&mut self, view: ProfileView<'_>, search: &mut Search, ends: [Endpoint; 2], path: &mut Path) {
        if view.floors().is_single() || !path.links.iter().any(|taken| Ramp::of_link(view, taken.link).is_some()) {
            return;
        }
        for _ in 0..MOST_ROUNDS {
            let has_gained = [Anchors::Corners, Anchors::Neighbours].into_iter().any(|anchors| {
                let gain = self.move_crossings(view, search, ends, path, anchors).map(|()| path.cost - self.trial.cost);
                if gain.is_some_and(|gain| gain > -SAME_COST) {
                    std::mem::swap(path, &mut self.trial);
                }
                gain.is_some_and(|gain| gain > SAME_COST)
            });
            if !has_gained {
                return;
            }
        }
    }

    /// Writes the trial. `None` if no crossing moves, or the walks do not join.
    fn move_crossings(
        &mut self,
        view: ProfileView<'_>,
        search: &mut Search,
        [mut at, goal]: [Endpoint; 2],
        path: &Path,
        anchors: Anchors,
    ) -> Option<()> {
        let row = view.floors();
        let is_skipped = |index: &usize| {
            let is_crossing = |taken: &RouteLink| {
                (taken.point..taken.point + 2).contains(index) && Ramp::of_link(view, taken.link).is_some()
            };
            anchors == Anchors::Corners && path.links.iter().any(is_crossing)
        };
        let mut has_moved = false;
        self.trial.clear();
        for taken in &path.links {
            let mut passage = [path.points[taken.point], path.points[taken.point + 1]];
            if let Some(ramp) = Ramp::of_link(view, taken.link) {
                let before = (0..taken.point).rev().find(|index| !is_skipped(index)).unwrap_or(0);
                let last = path.points.len() - 1;
                let after = (taken.point + 2..last).find(|index| !is_skipped(index)).unwrap_or(last);
                let line = [before, after].map(|index| row.folded(path.points[index]));
                if let Some(point) = self.on_line(ramp, line).or_else(|| beside_line(view, ramp, line)) {
                    let entry = point + row.shift(row.floor_at(passage[0]));
                    has_moved |= entry.distance(passage[0]) > INSET;
                    passage = [entry, ramp.twin(entry)];
                }
            }
            let walk = leg(view, search, at, view.endpoint(passage[0])?, &mut self.trial)?;
            self.trial.cost += walk + view.links().cost(taken.link);
            self.trial.links.push(RouteLink { point: self.trial.points.len() - 1, ..*taken });
            at = view.endpoint(passage[1])?;
        }
        self.trial.cost += leg(view, search, at, goal, &mut self.trial)?;
        has_moved.then_some(())
    }

    /// A point of a folded line at which the floors can be changed.
    fn on_line(&mut self, ramp: Ramp<'_>, line @ [from, to]: [Vec2; 2]) -> Option<Vec2> {
        self.shares.clear();
        self.shares.extend(ramp.edges().filter_map(|edge| crossing_share(line, edge)).chain([0.0, 1.0]));
        sort_by(&mut self.shares, f64::total_cmp);
        let stretches =
            self.shares.windows(2).map(|shares| [shares[0], shares[1]].map(|share| from.towards(to, share)));
        let on_ramp = stretches.filter(|&[first, last]| ramp.holds(first.towards(last, 0.5)));
        on_ramp.flat_map(|[first, last]| SHARES.map(|share| first.towards(last, share))).find(|&at| ramp.joins_at(at))
    }
}

/// The point at which the floors can be changed that takes the least detour from a folded line.
fn beside_line(view: ProfileView<'_>, ramp: Ramp<'_>, [from, to]: [Vec2; 2]) -> Option<Vec2> {
    let on_edge = |[a, b]: [Vec2; 2]| {
        // The shortest way that touches a line divides the stretch between its ends' feet as their distances do.
        let (along, length) = ((b - a).unit(), a.distance(b));
        let [near, far] = [from, to].map(|end| along.cross(end - a).abs() + f64::MIN_POSITIVE);
        let reach = along.dot(from.towards(to, near / (near + far)) - a);
        a + along * reach.min(length - INSET).max(INSET) + along.left() * INSET
    };
    let fitted = |point: Vec2| {
        let row = view.floors();
        let onto_floor = |point: Vec2, floor| Some(row.folded(view.nearest_walkable(point + row.shift(floor))?));
        ramp.floors().into_iter().try_fold(point, onto_floor).filter(|&point| ramp.joins_at(point))
    };
    let detour = |point: &Vec2| from.distance(*point) + point.distance(to);
    ramp.edges().map(on_edge).filter_map(fitted).min_by(|a, b| detour(a).total_cmp(&detour(b)))
}
