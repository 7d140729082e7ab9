//! Ramps: areas in which two floors are one ground. A few links on each tell the searches that it can be crossed.

use super::view::ProfileView;
use crate::{
    base::{FloorId, LinkId},
    format::{LinkKindData, RampData},
    geometry::{Bounds, Point, Vec2, edges},
};

/// A ramp as one profile finds it. Its own points are *folded*: given as if they were on the first floor.
#[derive(Clone, Copy, Debug)]
pub struct Ramp<'a> {
    view: ProfileView<'a>,
    pub index: usize,
    record: &'a RampData,
}

impl<'a> Ramp<'a> {
    pub fn all(view: ProfileView<'a>) -> impl Iterator<Item = Ramp<'a>> {
        view.plane().ramps.iter().enumerate().map(move |(index, record)| Ramp { view, index, record })
    }

    /// The ramp that a link is on, if it is such a link.
    #[inline]
    pub fn of_link(view: ProfileView<'a>, link: LinkId) -> Option<Ramp<'a>> {
        let LinkKindData::Ramp { ramp } = view.link_kind(link) else { return None };
        Some(Ramp { view, index: ramp as usize, record: &view.plane().ramps[ramp as usize] })
    }

    /// The floor that it was drawn on, and the one that it leads to.
    pub fn floors(self) -> [FloorId; 2] {
        self.record.floors.map(FloorId)
    }

    /// Where a folded point is on each of its floors.
    pub fn unfolded(self, point: Vec2) -> [Vec2; 2] {
        self.floors().map(|floor| point + self.view.floors().shift(floor))
    }

    /// Its area is to the left of each.
    pub fn edges(self) -> impl Iterator<Item = [Vec2; 2]> {
        self.record.outlines.iter().flat_map(|ring| edges(ring)).map(|edge| edge.map(Point::to_pixels))
    }

    /// The middle and the radius of a disc that holds it.
    pub fn disc(self) -> (Vec2, f64) {
        let Bounds { min, max } = Bounds::around(self.record.outlines.iter().flat_map(|ring| ring.iter().copied()));
        (min.to_pixels().towards(max.to_pixels(), 0.5), 0.5 * min.to_pixels().distance(max.to_pixels()))
    }

    pub fn holds(self, point: Vec2) -> bool {
        let level = self.edges().filter(|[a, b]| (a.y > point.y) != (b.y > point.y));
        level.filter(|&[a, b]| ((b - a).cross(point - a) > 0.0) == (b.y > a.y)).count() % 2 == 1
    }

    /// How far a folded point is from it, which is 0 inside.
    pub fn distance(self, point: Vec2) -> f64 {
        let to_edges = self.edges().map(|[a, b]| point.nearest_on(a, b).distance(point));
        if self.holds(point) { 0.0 } else { to_edges.fold(f64::INFINITY, f64::min) }
    }

    /// Whether a mover can change floors at a folded point: that is on the ramp, and it fits there on both.
    pub fn joins_at(self, point: Vec2) -> bool {
        self.holds(point) && self.unfolded(point).into_iter().all(|at| self.view.is_walkable(at))
    }

    /// For a point of the plane that is on one of its floors: the same place on the other.
    pub fn twin(self, at: Vec2) -> Vec2 {
        let row = self.view.floors();
        self.unfolded(row.folded(at))[usize::from(row.floor_at(at) == self.floors()[0])]
    }
}
