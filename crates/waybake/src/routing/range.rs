//! Choosing where to stop within a range of a goal.
//!
//! The route to the goal itself is not enough: an archer should shoot across a river and not walk round it. So the
//! stops that are tried are where that route first comes in range, where links come out in range, where the range's
//! circle meets a wall, and some more round the circle. Most are ruled out by a bound, with no search.

use super::{
    bound::LowerBound,
    connect::Connector,
    path::Path,
    query::RouteQuery,
    reach::{Reach, Reachable},
};
use crate::{
    base::{sort::heap_sort_by, tolerances::ROUNDING},
    geometry::{Bounds, Point, UNITS_PER_PIXEL, Vec2, line_through_disc},
    map::{Endpoint, ProfileView},
    navmesh::{Location, MapEdge, leaf::Edge, snap_into},
    search::Tariff,
};

/// The stops on each quarter of the circle.
const STOPS_PER_QUARTER: i32 = 8;
/// A stop that cannot save this much, in pixels, is not worth a search.
const WORTHWHILE: f64 = 0.1;

#[derive(Clone, Debug, Default)]
pub struct RangeSearch {
    candidates: Vec<Candidate>,
    path: Path,
}

#[derive(Clone, Copy, Debug)]
struct Candidate {
    location: Location,
    /// No route to it costs less.
    least_cost: f64,
}

#[derive(Clone, Copy)]
struct Disc {
    centre: Vec2,
    radius: f64,
}

impl RangeSearch {
    /// The reachable point in range of a goal that is cheapest to get to.
    pub fn stop(
        &mut self,
        view: ProfileView<'_>,
        connector: &mut Connector,
        reach: &mut Reach,
        from: Endpoint,
        goal: Vec2,
        query: &RouteQuery,
    ) -> Option<Endpoint> {
        if from.at.distance(goal) <= query.range {
            return Some(from);
        }
        let reachable = reach.flood(view, from.location);
        let nearest = reachable.in_range(from, goal, query.range)?;
        // Stops are rounded, and must still be in range.
        let disc = Disc { centre: goal, radius: (query.range - ROUNDING).max(0.0) };
        let to_nearest = connector.connect(view, from, nearest, &mut self.path)?;
        let mut best = BestStop { view, connector, path: &mut self.path, from, stop: nearest, cost: to_nearest };
        best.try_entering(disc);

        let bound = LowerBound::new(view, from.at, &RouteQuery { range: 0.0, ..*query });
        self.candidates.clear();
        for_each_stop(view, reachable, disc, |location| {
            // No stop is cheaper than the way to the nearest point, less the way on from the stop to there.
            let onward =
                Tariff { mesh: view.mesh(), surcharges: view.surcharges() }.line_cost(location, nearest.location.point);
            let onward = onward.map_or(f64::INFINITY, |(_, cost)| f64::from(cost) / UNITS_PER_PIXEL);
            let least_cost = bound.to(location.point.to_pixels()).max(to_nearest - onward);
            self.candidates.push(Candidate { location, least_cost });
        });
        heap_sort_by(&mut self.candidates, |a, b| {
            a.least_cost.total_cmp(&b.least_cost).then(a.location.point.cmp(&b.location.point))
        });
        let before = best.cost;
        for candidate in &self.candidates {
            if candidate.least_cost > best.cost - WORTHWHILE {
                break;
            }
            best.try_stop(Endpoint::on(candidate.location));
        }
        if best.cost < before {
            best.try_stop(best.stop);
            best.try_entering(disc);
        }
        Some(best.stop)
    }
}

/// The cheapest stop so far, and the means to try others.
struct BestStop<'a> {
    view: ProfileView<'a>,
    connector: &'a mut Connector,
    /// The path to the stop that was tried last.
    path: &'a mut Path,
    from: Endpoint,
    stop: Endpoint,
    cost: f64,
}

impl BestStop<'_> {
    fn try_stop(&mut self, stop: Endpoint) {
        let cost = self.connector.connect(self.view, self.from, stop, self.path);
        if let Some(cost) = cost.filter(|&cost| cost < self.cost) {
            self.stop = stop;
            self.cost = cost;
        }
    }

    /// Tries the point where the last path enters the disc, and the one straight in from its last corner.
    fn try_entering(&mut self, Disc { centre, radius }: Disc) {
        let enters = |&[a, b]: &[Vec2; 2]| centre.distance(centre.nearest_on(a, b)) <= radius + ROUNDING;
        let Some([corner, next]) = self.path.walked().find(enters) else { return };
        let entry =
            line_through_disc(corner, next - corner, centre, radius).map(|[entry, _]| corner.towards(next, entry));
        let straight_in = centre + (corner - centre).unit() * radius;
        for at in entry.filter(|entry| entry.distance(straight_in) > ROUNDING).into_iter().chain([straight_in]) {
            if let Some(stop) = self.view.endpoint(at) {
                self.try_stop(stop);
            }
        }
    }
}

/// Visits the reachable points of a disc at which a cheapest route into it may end.
fn for_each_stop(view: ProfileView<'_>, reachable: Reachable<'_>, disc: Disc, mut visit: impl FnMut(Location)) {
    let Disc { centre, radius } = disc;
    let mesh = view.mesh();
    let mut offer = |location: Location| {
        let is_in_range = location.point.to_pixels().distance(centre) <= radius + ROUNDING;
        if is_in_range && reachable.holds(location.triangle.leaf) {
            visit(location);
        }
    };
    reachable.triangles_in(Bounds::around_disc(centre, radius), |triangle, corners| {
        // A border of terrain may be the cheapest way in, as a wall may.
        let is_border = |&edge: &Edge| {
            let twin = mesh.twin(MapEdge { leaf: triangle.leaf, edge });
            twin.is_none_or(|twin| mesh.cost_at(twin.triangle()) > mesh.cost_at(triangle))
        };
        for edge in Edge::of(triangle.index).into_iter().filter(is_border) {
            let [a, b] = mesh.leaf(triangle.leaf).patch.ends(edge).map(Point::to_pixels);
            let shares = line_through_disc(a, b - a, centre, radius).into_iter().flatten();
            for share in shares.filter(|share| (0.0..=1.0).contains(share)) {
                offer(Location { point: snap_into(corners, a.towards(b, share) * UNITS_PER_PIXEL), triangle });
            }
        }
    });
    for step in 0..STOPS_PER_QUARTER {
        let out = Vec2::new(step.into(), (STOPS_PER_QUARTER - step).into()).unit() * radius;
        let round = [out, out.left(), -out, -out.left()].into_iter();
        round.filter_map(|out| mesh.locate(Point::from_pixels(centre + out))).for_each(&mut offer);
    }
    if let Some(links) = view.link_view() {
        links.table.ends().for_each(|(_, location)| offer(location));
    }
}
