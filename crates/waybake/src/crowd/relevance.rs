//! Whether the map's latest edits concern a mover. One that they do not concern neither checks its course nor plans.

use super::agent::{Agent, body::Body};
use crate::geometry::{Bounds, Vec2};
use crate::map::{Dirty, MapState, ProfileView};

/// In pixels: covers the rounding of positions to the lattice.
const ROUNDING: f64 = 1.0;

/// A disc that holds all that an edit has touched.
#[derive(Clone, Copy)]
pub struct Site {
    centre: Vec2,
    radius: f64,
}

impl Site {
    pub fn round(bounds: Bounds) -> Site {
        let [least, most] = [bounds.min.to_pixels(), bounds.max.to_pixels()];
        Site { centre: least.towards(most, 0.5), radius: 0.5 * least.distance(most) + ROUNDING }
    }

    /// The disc round all these areas, unless there are none.
    pub fn round_all(areas: impl Iterator<Item = Dirty>) -> Option<Site> {
        areas.map(|area| area.bounds).reduce(Bounds::union).map(Site::round)
    }

    /// It is 0 inside.
    #[inline]
    pub fn distance(&self, to: Vec2) -> f64 {
        (self.centre.distance(to) - self.radius).max(0.0)
    }

    /// How far a body can go before it could be in it. 0 if what the body knows of the walls reaches into it.
    #[inline]
    pub fn leeway(&self, body: &Body) -> f64 {
        if body.clear_area.may_meet(self.centre, self.radius) { 0.0 } else { self.distance(body.position) }
    }
}

/// Marks a walking mover's course as up to date, if no edit since it was planned can have blocked or bettered it.
#[inline]
pub fn pass_over_far_edits(map: &MapState, body: &Body, agent: &mut Agent) {
    if agent.plan.revision != map.revision() && !agent.course.is_empty() && !concern_course(map, body, agent) {
        agent.plan.revision = map.revision();
        agent.plan.checked = map.revision();
    }
}

/// Whether the edits since a revision may have given a way to a mover that had none.
pub fn may_give_way(map: &MapState, revision: u64, body: &Body) -> bool {
    let has_moved_it = |area: Dirty| Site::round(area.bounds).distance(body.position) < 2.0 * body.size();
    map.changes_since(revision).is_none_or(|mut areas| areas.any(|area| area.may_open || has_moved_it(area)))
}

fn concern_course(map: &MapState, body: &Body, agent: &Agent) -> bool {
    let Some(mut areas) = map.changes_since(agent.plan.revision) else { return true };
    let (view, course) = (body.view(map), &agent.course);
    // A mover that falls short of its target could gain by an opening anywhere.
    let longest = if agent.plan.fell_short_at.is_some() { f64::INFINITY } else { course.longest_rival(body.position) };
    let ends = [body.position, course.destination()];
    let is_in_reach = |site: Site| shortest_way_by(view, ends, site) <= longest;
    let concerns = |area: Dirty| {
        let site = Site::round(area.bounds);
        course.comes_within(body.position, site.centre, site.radius) || (area.may_open && is_in_reach(site))
    };
    course.has_closed_link(view) || (Site::round_all(areas.clone()).is_some_and(is_in_reach) && areas.any(concerns))
}

/// No way between two points that passes through a site is shorter than this, even if its links cost nothing.
fn shortest_way_by(view: ProfileView, ends: [Vec2; 2], site: Site) -> f64 {
    let link_ends = || view.links().all().iter().flat_map(|link| link.ends).map(|end| end.to_pixels());
    let to_link = |from: Vec2| link_ends().map(|end| end.distance(from)).fold(f64::INFINITY, f64::min);
    let site_to_link = (to_link(site.centre) - site.radius).max(0.0);
    ends.map(|end| site.distance(end).min(to_link(end) + site_to_link)).iter().sum()
}
