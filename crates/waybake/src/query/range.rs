//! Choosing where to stop within a range of a goal.
//!
//! The route to the goal itself is not enough: an archer should shoot across a river and not walk round it. So the
//! stops that are tried are where that route first comes in range, where links come out in range, where the range's
//! circle meets a wall, and some more round the circle. Most are ruled out by a bound, with no search.

use super::triangles::{box_round, through_disc, triangles_in};
use crate::{
    NavMap, Pathfinder, ProfileId, RouteOptions,
    geometry::{Point, UNITS_PER_PIXEL, Vec2},
    hierarchy::{MapEdge, Place, settle},
    map::{End, ROUNDING},
    mesh::Edge,
    sort::heap_sort_by,
};

/// The stops on each quarter of the circle.
const STOPS_PER_QUARTER: i32 = 8;
/// A stop that cannot save this much, in pixels, is not worth a search.
const WORTHWHILE: f64 = 0.1;

/// A place to stop, after the least that it can cost in pixels.
pub type Stop = (f64, Place);

impl Pathfinder {
    /// The reachable point nearest to a goal, if it is in range. Leaves the reachable islands in `self.islands`.
    pub(crate) fn nearest_in_range(
        &mut self,
        map: &NavMap,
        profile: ProfileId,
        from: End,
        goal: Vec2,
        range: f64,
    ) -> Option<End> {
        let nearest = self.closest_reachable(map, profile, from.place, goal);
        [nearest, from].into_iter().find(|end| end.at.distance(goal) <= range)
    }

    /// The reachable point in range of a goal that is cheapest to get to.
    pub(crate) fn stop_in_range(&mut self, map: &NavMap, from: End, goal: Vec2, options: &RouteOptions) -> Option<End> {
        let (profile, range) = (options.profile, map.coordinates().length_in(options.range));
        if from.at.distance(goal) <= range {
            return Some(from);
        }
        let nearest = self.nearest_in_range(map, profile, from, goal, range)?;
        // Stops are rounded, and must still be in range.
        let disc = (goal, (range - ROUNDING).max(0.0));
        let to_nearest = self.find(map, profile, from, nearest)?;
        let mut best = (to_nearest, nearest);
        self.shorten(map, profile, from, disc, &mut best);

        self.list_stops(map, profile, disc);
        let (mesh, least_cost) = (map.mesh(profile), map.least_cost_from(from.at, &options.range(0.0)));
        for (least, place) in &mut self.queries.stops {
            // No stop is cheaper than the way to the nearest point, less the way on from the stop to there.
            let onward = mesh.price_line(*place, nearest.place.point).map_or(f64::INFINITY, |line| line.1.into());
            *least = least_cost(place.point.to_pixels()).max(to_nearest - onward / UNITS_PER_PIXEL);
        }
        heap_sort_by(&mut self.queries.stops, |a, b| a.0.total_cmp(&b.0).then(a.1.point.cmp(&b.1.point)));
        let before = best.0;
        for index in 0..self.queries.stops.len() {
            let (least, place) = self.queries.stops[index];
            if least > best.0 - WORTHWHILE {
                break;
            }
            self.try_stop(map, profile, from, End::on(place), &mut best);
        }
        if best.0 < before {
            self.find(map, profile, from, best.1);
            self.shorten(map, profile, from, disc, &mut best);
        }
        Some(best.1)
    }

    fn try_stop(&mut self, map: &NavMap, profile: ProfileId, from: End, stop: End, best: &mut (f64, End)) {
        if let Some(cost) = self.find(map, profile, from, stop).filter(|&cost| cost < best.0) {
            *best = (cost, stop);
        }
    }

    /// Tries the point where the route just found enters the disc, and the one straight in from its last corner.
    fn shorten(&mut self, map: &NavMap, profile: ProfileId, from: End, disc: (Vec2, f64), best: &mut (f64, End)) {
        let (centre, radius) = disc;
        let enters = |&index: &usize| {
            let (a, b) = (self.pixels[index], self.pixels[index + 1]);
            self.route.links.iter().all(|taken| taken.point != index)
                && centre.distance(centre.nearest_on(a, b)) <= radius + ROUNDING
        };
        let Some(index) = (0..self.pixels.len() - 1).find(enters) else { return };
        let (corner, next) = (self.pixels[index], self.pixels[index + 1]);
        let entry = through_disc(corner, next - corner, centre, radius).map(|[entry, _]| corner.towards(next, entry));
        let straight_in = centre + (corner - centre).unit() * radius;
        for at in entry.filter(|entry| entry.distance(straight_in) > ROUNDING).into_iter().chain([straight_in]) {
            if let Some(stop) = map.end_at(profile, at) {
                self.try_stop(map, profile, from, stop, best);
            }
        }
    }

    fn list_stops(&mut self, map: &NavMap, profile: ProfileId, (centre, radius): (Vec2, f64)) {
        let (mesh, stops) = (map.mesh(profile), &mut self.queries.stops);
        stops.clear();
        let mut add = |place: Place| {
            let is_in_range = place.point.to_pixels().distance(centre) <= radius + ROUNDING;
            if is_in_range && self.islands.binary_search(&mesh.island(place.spot.leaf)).is_ok() {
                stops.push((0.0, place));
            }
        };
        triangles_in(mesh, &self.islands, box_round(centre, radius), |spot, corners| {
            let twin = |edge| mesh.twin(MapEdge { leaf: spot.leaf, edge });
            // A border of terrain may be the cheapest way in, as a wall may.
            let is_border = |&edge: &Edge| twin(edge).is_none_or(|twin| mesh.cost_at(twin.spot()) > mesh.cost_at(spot));
            for edge in Edge::of(spot.triangle).into_iter().filter(is_border) {
                let [a, b] = mesh.leaf(spot.leaf).patch.ends(edge).map(Point::to_pixels);
                let shares = through_disc(a, b - a, centre, radius).into_iter().flatten();
                for share in shares.filter(|share| (0.0..=1.0).contains(share)) {
                    add(Place { point: settle(corners, a.towards(b, share) * UNITS_PER_PIXEL), spot });
                }
            }
        });
        for step in 0..STOPS_PER_QUARTER {
            let out = Vec2::new(step.into(), (STOPS_PER_QUARTER - step).into()).unit() * radius;
            let round = [out, out.left(), -out, -out.left()].into_iter();
            round.filter_map(|out| mesh.locate(Point::from_pixels(centre + out))).for_each(&mut add);
        }
        if let Some(links) = map.link_view(profile) {
            (0..2 * links.links.len()).filter_map(|end| links.table.place(end)).for_each(add);
        }
    }
}
