//! Finding a better path than one that runs into areas which cost extra.

use super::{
    path::{Path, RouteLink},
    walks::append_walk,
};
use crate::{
    geometry::{Bounds, Point, UNITS_PER_PIXEL},
    map::{Endpoint, ProfileView},
    search::{Field, Scene, Search, Skirting, Walk},
};

/// At first only ways are looked for that cost this many cells more than the one that minds no surcharge. That is
/// multiplied by the second number for each further try.
const FIRST_DETOUR: f32 = 12.0;
const WIDENING: f32 = 4.0;
/// A way through samples seems up to about this much dearer than it is.
const SAMPLING: f32 = 1.03;

#[derive(Clone, Debug, Default)]
pub struct Skirter {
    field: Field,
    skirting: Skirting,
    found: Path,
}

impl Skirter {
    /// Given the cheapest path that minds no surcharge, makes it the cheapest that does.
    pub fn improve(&mut self, view: ProfileView<'_>, ends: [Endpoint; 2], search: &mut Search, path: &mut Path) {
        let stretches = path.walked().map(|ends| ends.map(Point::from_pixels));
        let surcharge: f32 = stretches.map(|[from, to]| view.surcharges().along(from, to)).sum();
        let plain = SAMPLING * (path.cost * UNITS_PER_PIXEL) as f32;
        path.cost += f64::from(surcharge) / UNITS_PER_PIXEL;
        path.is_surcharged = surcharge > 0.0;
        let (mut tried, mut detour) = (0.0, FIRST_DETOUR * view.mesh().cell * view.mesh().least_cost());
        while tried < surcharge {
            if self.find(view, ends, plain + detour.min(surcharge + view.mesh().cell), search) {
                if self.found.cost < path.cost {
                    path.copy_from(&self.found);
                }
                return;
            }
            (tried, detour) = (detour, WIDENING * detour);
        }
    }

    /// Returns whether there is a path for about `limit` or less, and writes it.
    fn find(&mut self, view: ProfileView<'_>, [from, to]: [Endpoint; 2], limit: f32, search: &mut Search) -> bool {
        let (mesh, links, Skirter { field, skirting, found }) = (view.mesh(), view.link_view(), self);
        field.begin(mesh, if links.is_some() { Bounds::EMPTY } else { Bounds::around([from.location.point]) }, limit);
        field.add_seed(mesh, to.location, 0.0, search);
        field.finish_with(mesh, links, search);
        let scene = Scene { mesh, links, surcharges: view.surcharges(), field, goal: to.location };
        if !skirting.search(scene, from.location, limit) {
            return false;
        }
        found.clear();
        found.is_surcharged = true;
        while let Some(stage) = skirting.next_stage(scene) {
            let start = if found.points.is_empty() { from } else { Endpoint::on(stage.ends[0]) };
            let end = if stage.link.is_none() { to } else { Endpoint::on(stage.ends[1]) };
            if start.at == end.at {
                found.points.push(start.at);
            } else {
                found.cost +=
                    append_walk(view, Walk { points: stage.points, cost: stage.cost }, start, end, &mut found.points);
            }
            if let Some(entry) = stage.link {
                found.cost += view.links().cost(entry.link());
                found.links.push(RouteLink { link: entry.link(), point: found.points.len() - 1 });
            }
        }
        true
    }
}
