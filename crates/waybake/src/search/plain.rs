//! Routes where all ground costs the same. The tables choose the portals to cross, and a funnel makes the way exact.

use super::{
    Search,
    climb::meet,
    hops::{END, Hop},
    length,
};
use crate::{
    geometry::{cross, dot},
    hierarchy::{Hierarchy, Place},
    table::FAR,
};

/// Ends this near, in cells, are searched between directly before the tables are asked.
const NEAR: f32 = 16.0;
/// The triangles that such a search may enter.
const NEAR_BUDGET: usize = 64;
/// A route under this factor of the straight line may bend only because of the sampling, which would look odd.
const NEARLY_STRAIGHT: f32 = 1.01;
/// Sampling errs by a fixed length, so it can spoil a route of under this many cells, or spacings between samples.
const SHORT_IN_CELLS: f32 = 64.0;
const SHORT_IN_SPACINGS: f32 = 16.0;
/// The triangles that the repair of a short route may enter.
const REPAIR_BUDGET: usize = 300;

impl Search {
    pub(super) fn over_plain_ground(&mut self, mesh: &Hierarchy, from: Place, to: Place) -> Option<f32> {
        let distance = from.point.distance(to.point);
        let is_near = distance < NEAR * mesh.cell;
        if is_near && self.go_straight(mesh, from, to) {
            return Some(distance);
        }
        if is_near && self.nearby.improve(mesh, from, to, FAR, NEAR_BUDGET, &mut self.way) {
            return Some(length(&self.way));
        }

        self.through_tables(mesh, from, to)?;
        let found = length(&self.way);
        if self.way.len() == 2 || (!is_near && found < NEARLY_STRAIGHT * distance && self.go_straight(mesh, from, to)) {
            return Some(distance);
        }
        let spacing = mesh.leaf(from.spot.leaf).nodes.widest_spacing.max(mesh.leaf(to.spot.leaf).nodes.widest_spacing);
        let is_short = found < (SHORT_IN_CELLS * mesh.cell).max(SHORT_IN_SPACINGS * spacing);
        if is_short && self.nearby.improve(mesh, from, to, found, REPAIR_BUDGET, &mut self.way) {
            return Some(length(&self.way));
        }
        if mesh.free_vertices.is_empty() {
            return Some(found);
        }
        self.straighten(mesh);
        Some(length(&self.way))
    }

    fn go_straight(&mut self, mesh: &Hierarchy, from: Place, to: Place) -> bool {
        let is_free = mesh.joins(from, to);
        if is_free {
            self.way.clear();
            self.way.extend([from.point, to.point]);
        }
        is_free
    }

    fn through_tables(&mut self, mesh: &Hierarchy, from: Place, to: Place) -> Option<()> {
        let within = Hop { cluster: from.spot.leaf, from: END, to: END };
        let mut bound = FAR;
        if from.spot.leaf == to.spot.leaf {
            self.hops.list.clear();
            self.hops.list.push(within);
            self.pull(mesh, from, to);
            bound = length(&self.way);
        }
        for (climb, end) in self.climbs.iter_mut().zip([from, to]) {
            climb.start(mesh, end, mesh.leaf(end.spot.leaf).nodes.samples());
        }
        match meet(mesh, &mut self.climbs, [from.point, to.point], bound) {
            Some(meeting) => {
                self.hops.trace(mesh, &self.climbs, meeting)?;
                to_crossings(mesh, &mut self.hops.list);
                self.pull(mesh, from, to);
                Some(())
            }
            None => (bound < FAR).then_some(()),
        }
    }

    /// Pulls the way through the portals taut: triangle by triangle in the leaves at its ends, and by strips between.
    fn pull(&mut self, mesh: &Hierarchy, from: Place, to: Place) {
        // The funnel's branches cannot be predicted, so it would wait for each leaf's memory in turn.
        let between = self.hops.list.iter().filter(|hop| hop.from != END && hop.to != END);
        let fetch =
            |hop: &Hop| mesh.leaf(hop.cluster).tables.strips.fetch(&mesh.leaf(hop.cluster).patch, hop.from, hop.to);
        std::hint::black_box(between.fold(0, |read, hop| read ^ fetch(hop)));

        self.funnel.start(from.point);
        for hop in &self.hops.list {
            let leaf = mesh.leaf(hop.cluster);
            if hop.from != END && hop.to != END {
                leaf.tables.strips.feed(&leaf.patch, hop.from, hop.to, &mut self.funnel);
                continue;
            }
            let edges = [hop.from, hop.to].map(|portal| leaf.patch.portals.get(portal).map(|portal| portal.edge));
            let triangles = [(edges[0], from), (edges[1], to)]
                .map(|(edge, end)| edge.map_or(end.spot.triangle, |edge| edge.triangle()));
            leaf.corridors.follow(
                &leaf.patch,
                triangles,
                edges,
                #[inline(always)]
                |side, vertex| {
                    self.funnel.feed(side, leaf.patch.vertices[vertex]);
                },
            );
        }
        self.funnel.finish(to.point, std::iter::empty());

        // Corners that the way only touches in passing, or names twice, are of no use.
        self.way.clear();
        for &point in &self.funnel.way {
            if let [.., a, b] = self.way[..]
                && cross(a, b, point) == 0
                && dot(b, a, point) <= 0
            {
                self.way.pop();
            }
            self.way.push(point);
        }
    }

    /// Takes out the bends at vertices that are on no wall, such as the corners of an open door. Sampling cannot tell
    /// on which side of one the straight way passes.
    fn straighten(&mut self, mesh: &Hierarchy) {
        let mut index = 1;
        while let Some(&[before, bend, after]) = self.way.get(index - 1..index + 2) {
            let ends = mesh.free_vertices.binary_search(&bend).ok().and_then(|_| {
                let place = mesh.locate(bend)?;
                Some((mesh.walk(place, before)?, mesh.walk(place, after)?))
            });
            let (bent, better) = (before.distance(bend) + bend.distance(after), &mut self.funnel.way);
            better.clear();
            match ends {
                Some((from, to)) if mesh.joins(from, to) => drop(self.way.remove(index)),
                Some((from, to)) => {
                    self.nearby.improve(mesh, from, to, bent, NEAR_BUDGET, better);
                    if let [_, corners @ .., _] = &better[..] {
                        self.way.splice(index..=index, corners.iter().copied());
                        index += corners.len();
                    } else {
                        index += 1;
                    }
                }
                None => index += 1,
            }
        }
    }
}

/// Turns hops between samples into one between portals for each passage through a leaf. A hop that leaves by the portal
/// that it came in by never needed to come in.
fn to_crossings(mesh: &Hierarchy, hops: &mut Vec<Hop>) {
    let mut kept = 0;
    for index in 0..hops.len() {
        let Hop { cluster, from, to } = hops[index];
        let portals = &mesh.leaf(cluster).nodes.portal_of;
        let [from, to] = [from, to].map(|sample| portals.get(sample).map_or(END, |&portal| portal.into()));
        if kept > 0 && hops[kept - 1].cluster == cluster {
            hops[kept - 1].to = to;
        } else {
            hops[kept] = Hop { cluster, from, to };
            kept += 1;
        }
        if kept > 1 && hops[kept - 1].from == hops[kept - 1].to {
            kept -= 1;
        }
    }
    hops.truncate(kept);
}
