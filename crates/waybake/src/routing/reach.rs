//! What can be reached from a location at any cost: its own island, and those that links lead to.

use crate::{
    geometry::{Bounds, Point, Vec2},
    map::{Endpoint, ProfileView},
    navmesh::{ClusterId, Location, TriangleId},
};

/// Scratch space for listing islands.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    islands: Vec<u32>,
    waiting: Vec<u32>,
}

/// Some islands of a mesh.
#[derive(Clone, Copy)]
pub struct Reachable<'a> {
    view: ProfileView<'a>,
    /// In ascending order.
    islands: &'a [u32],
}

impl Reach {
    /// All that walks and links lead to from a location.
    pub fn flood<'a>(&'a mut self, view: ProfileView<'a>, from: Location) -> Reachable<'a> {
        self.islands.clear();
        self.islands.push(view.mesh().island(from.triangle.leaf));
        if let Some(links) = view.link_view() {
            links.spread(&mut self.islands, &mut self.waiting);
        }
        Reachable { view, islands: &self.islands }
    }

    /// Whether any route leads from one location to another.
    pub fn joins(&mut self, view: ProfileView<'_>, from: Location, to: Location) -> bool {
        let [here, there] = [from, to].map(|location| view.mesh().island(location.triangle.leaf));
        here == there || self.flood(view, from).holds(to.triangle.leaf)
    }
}

impl Reachable<'_> {
    pub fn holds(self, leaf: ClusterId) -> bool {
        self.islands.binary_search(&self.view.mesh().island(leaf)).is_ok()
    }

    /// The reachable point that is closest to a goal: on its floor if any is, or else on that of `from`, which
    /// is where the flood began.
    pub fn closest(self, from: Location, goal: Vec2) -> Endpoint {
        let (row, nearest_to) = (self.view.floors(), |at| self.view.nearest_on_floor(at, &|leaf| self.holds(leaf)));
        let nearest = nearest_to(goal).or_else(|| nearest_to(row.level_with(goal, from.point.to_pixels())));
        Endpoint::on(nearest.unwrap_or(from))
    }

    /// The same, if it is within `range` of the goal.
    pub fn in_range(self, from: Endpoint, goal: Vec2, range: f64) -> Option<Endpoint> {
        [self.closest(from.location, goal), from].into_iter().find(|end| end.at.distance(goal) <= range)
    }

    /// Visits the reachable triangles that may meet a box.
    pub fn triangles_in(self, within: Bounds, visit: impl FnMut(TriangleId, [Point; 3])) {
        self.view.mesh().triangles_in(within, |leaf| self.holds(leaf), visit);
    }
}
