//! Routes where all ground costs the same. The tables choose the portals to cross, and a funnel makes the way exact.

use super::{
    exact::ExactSearch,
    tables::Guide,
    unpack::{END, Hop},
};
use crate::{
    geometry::{Point, cross, dot},
    navmesh::{Location, NavMesh, leaf::Funnel, minplus::FAR},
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
/// A long route among scattered obstacles is repaired in stretches of this many segments, if they are longer than the
/// straight line by this many cells.
const STRETCH: usize = 4;
const STRETCH_SLACK: f32 = 0.2;

#[derive(Clone, Debug, Default)]
pub struct PlainSearch {
    hops: Vec<Hop>,
    funnel: Funnel,
    exact: ExactSearch,
    way: Vec<Point>,
    shortest: Vec<Point>,
}

impl PlainSearch {
    /// The points of the cheapest walk, and its cost.
    pub fn walk(&mut self, mesh: &NavMesh, mut guide: Guide, from: Location, to: Location) -> Option<(&[Point], f32)> {
        let mut cost = self.find(mesh, &mut guide, from, to)?;
        if mesh.has_tolls() {
            cost = self.pay_tolls(mesh, &mut guide, [from, to], cost)?;
        }
        Some((&self.way, cost))
    }

    /// A shortcut may have led through a door that the tables would go round. Keeps the cheaper way, and returns its cost.
    fn pay_tolls(&mut self, mesh: &NavMesh, guide: &mut Guide, [from, to]: [Location; 2], found: f32) -> Option<f32> {
        let tolls_on = |way: &[Point]| mesh.tolls_on(from, &mut way.iter().copied());
        let tolls = tolls_on(&self.way);
        if tolls == 0.0 {
            return Some(found);
        }
        std::mem::swap(&mut self.way, &mut self.shortest);
        self.through_tables(mesh, guide, from, to)?;
        if self.way != self.shortest {
            let other = length(&self.way) + tolls_on(&self.way);
            if other < found + tolls {
                return Some(other);
            }
        }
        std::mem::swap(&mut self.way, &mut self.shortest);
        Some(found + tolls)
    }

    /// Writes the way, and returns its length.
    fn find(&mut self, mesh: &NavMesh, guide: &mut Guide, from: Location, to: Location) -> Option<f32> {
        let distance = from.point.distance(to.point);
        let is_near = distance < NEAR * mesh.cell;
        if is_near && self.go_straight(mesh, from, to) {
            return Some(distance);
        }
        if is_near && self.exact.improve(mesh, from, to, FAR, NEAR_BUDGET, &mut self.way) {
            return Some(length(&self.way));
        }

        self.through_tables(mesh, guide, from, to)?;
        let found = length(&self.way);
        if self.way.len() == 2 || (!is_near && found < NEARLY_STRAIGHT * distance && self.go_straight(mesh, from, to)) {
            return Some(distance);
        }
        let spacing =
            mesh.leaf(from.triangle.leaf).nodes.widest_spacing.max(mesh.leaf(to.triangle.leaf).nodes.widest_spacing);
        let is_short = found < (SHORT_IN_CELLS * mesh.cell).max(SHORT_IN_SPACINGS * spacing);
        if is_short && self.exact.improve(mesh, from, to, found, REPAIR_BUDGET, &mut self.way) {
            return Some(length(&self.way));
        }
        if mesh.has_many_close_ways() {
            self.repair_stretches(mesh);
        } else if !mesh.has_free_vertices() {
            return Some(found);
        }
        self.straighten(mesh);
        Some(length(&self.way))
    }

    /// Searches exactly along the way, in stretches that overlap by half.
    fn repair_stretches(&mut self, mesh: &NavMesh) {
        // Where two walls touch at a corner, only the segment says which side of them the way is on.
        let locate = |end: Point, next: Point| {
            let middle = Point::rounded(end.to_units().towards(next.to_units(), 0.5));
            mesh.trace_line(mesh.locate(middle)?, end)
        };
        let mut first = 0;
        while first + 2 < self.way.len() {
            let (last, way) = ((first + STRETCH).min(self.way.len() - 1), &mut self.way);
            let bent = length(&way[first..=last]);
            if bent - way[first].distance(way[last]) <= STRETCH_SLACK * mesh.cell {
                first += 1;
                continue;
            }
            if let Some((from, to)) = locate(way[first], way[first + 1]).zip(locate(way[last], way[last - 1])) {
                let better = &mut self.funnel.way;
                better.clear();
                self.exact.improve(mesh, from, to, bent, REPAIR_BUDGET / 2, better);
                if let [_, corners @ .., _] = &better[..] {
                    way.splice(first + 1..last, corners.iter().copied());
                }
            }
            first += STRETCH / 2;
        }
    }

    fn go_straight(&mut self, mesh: &NavMesh, from: Location, to: Location) -> bool {
        let is_free = mesh.sees(from, to);
        if is_free {
            self.way.clear();
            self.way.extend([from.point, to.point]);
        }
        is_free
    }

    fn through_tables(&mut self, mesh: &NavMesh, guide: &mut Guide, from: Location, to: Location) -> Option<()> {
        let within = Hop { cluster: from.triangle.leaf, from: END, to: END };
        let mut bound = FAR;
        if from.triangle.leaf == to.triangle.leaf {
            self.hops.clear();
            self.hops.push(within);
            self.run_funnel(mesh, from, to);
            bound = length(&self.way);
        }
        if guide.find(mesh, [from, to], bound, &mut self.hops).is_none() {
            return (bound < FAR).then_some(());
        }
        to_crossings(mesh, &mut self.hops);
        self.run_funnel(mesh, from, to);
        Some(())
    }

    /// Pulls the way through the portals taut: triangle by triangle in the leaves at its ends, and by strips between.
    fn run_funnel(&mut self, mesh: &NavMesh, from: Location, to: Location) {
        // The funnel's branches cannot be predicted, so it would wait for each leaf's memory in turn.
        let between = self.hops.iter().filter(|hop| hop.from != END && hop.to != END);
        let prefetch =
            |hop: &Hop| mesh.leaf(hop.cluster).strips.prefetch(&mesh.leaf(hop.cluster).patch, hop.from, hop.to);
        std::hint::black_box(between.fold(0, |read, hop| read ^ prefetch(hop)));

        self.funnel.start(from.point);
        for hop in &self.hops {
            let leaf = mesh.leaf(hop.cluster);
            if hop.from != END && hop.to != END {
                leaf.strips.feed(&leaf.patch, hop.from, hop.to, &mut self.funnel);
                continue;
            }
            let edges = [hop.from, hop.to].map(|portal| leaf.patch.portals.get(portal).map(|portal| portal.edge));
            let triangles = [(edges[0], from), (edges[1], to)]
                .map(|(edge, end)| edge.map_or(end.triangle.index, |edge| edge.triangle()));
            leaf.corridors.follow(
                &leaf.patch,
                triangles,
                edges,
                #[cfg_attr(feature = "full", inline(always))]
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
    fn straighten(&mut self, mesh: &NavMesh) {
        let mut index = 1;
        while let Some(&[before, bend, after]) = self.way.get(index - 1..index + 2) {
            let ends = mesh.may_be_free(bend).then_some(bend).and_then(|bend| {
                let location = mesh.locate(bend)?;
                Some((mesh.trace_line(location, before)?, mesh.trace_line(location, after)?))
            });
            let bent = before.distance(bend) + bend.distance(after);
            let better = &mut self.funnel.way;
            better.clear();
            match ends {
                Some((from, to)) if mesh.sees(from, to) => drop(self.way.remove(index)),
                Some((from, to)) => {
                    self.exact.improve(mesh, from, to, bent, NEAR_BUDGET, better);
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
fn to_crossings(mesh: &NavMesh, hops: &mut Vec<Hop>) {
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

/// In lattice units.
fn length(way: &[Point]) -> f32 {
    way.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}
