//! A route as the searches write it, before it is described for the game.

use crate::{base::LinkId, geometry::Vec2};

/// In pixels.
#[derive(Clone, Debug, Default)]
pub struct Path {
    /// At least two, once a query has written it.
    pub points: Vec<Vec2>,
    pub links: Vec<RouteLink>,
    /// The index in `points` of each waypoint between the start and the end.
    pub waypoints: Vec<usize>,
    pub cost: f64,
    pub is_partial: bool,
    /// On a grid, per point: what the way to it costs. Each stretch is then one step, or a link.
    pub paid: Vec<f64>,
    pub is_by_tile: bool,
    /// Whether it would be another, or cost less, without the areas that cost extra.
    pub is_surcharged: bool,
}

impl Path {
    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        self.points.clear();
        self.links.clear();
        self.waypoints.clear();
        self.cost = 0.0;
        self.is_partial = false;
        self.paid.clear();
        self.is_by_tile = false;
        self.is_surcharged = false;
    }

    /// As `clone_from`, in the memory that it has.
    pub fn copy_from(&mut self, other: &Path) {
        self.points.clone_from(&other.points);
        self.links.clone_from(&other.links);
        self.waypoints.clone_from(&other.waypoints);
        self.paid.clone_from(&other.paid);
        self.is_surcharged = other.is_surcharged;
        (self.cost, self.is_partial, self.is_by_tile) = (other.cost, other.is_partial, other.is_by_tile);
    }

    pub fn end(&self) -> Vec2 {
        self.points[self.points.len() - 1]
    }

    /// The stretches that are walked, and so are not links.
    pub fn walked(&self) -> impl Iterator<Item = [Vec2; 2]> {
        walked(self.points.len(), &self.links).map(|index| [self.points[index], self.points[index + 1]])
    }
}

/// The index of the first point of each stretch that is not a link.
pub fn walked(points: usize, links: &[RouteLink]) -> impl Iterator<Item = usize> {
    (0..points.saturating_sub(1)).filter(|&index| links.iter().all(|taken| taken.point != index))
}

/// Where a route takes a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RouteLink {
    pub(crate) link: LinkId,
    pub(crate) point: usize,
}

impl RouteLink {
    /// Which link.
    pub fn link(&self) -> LinkId {
        self.link
    }

    /// The index in [`Route::points`](crate::Route::points) at which the link is entered. The next point is where it
    /// is left.
    pub fn point(&self) -> usize {
        self.point
    }
}
