//! What is known of the links in one version of one profile's mesh.

use super::rings::Rings;
use crate::{
    base::{LinkId, sort::sort_by},
    geometry::{Point, UNITS_PER_PIXEL},
    navmesh::{ClusterId, Links, Location, NavMesh, OffMeshLink, minplus::FAR},
    search::label::Label,
};
use std::sync::{
    OnceLock,
    atomic::{AtomicU64, Ordering::Relaxed},
};

/// The costs of this many walks are remembered for each end, and at least the second number in all.
const WALKS_PER_END: usize = 16;
const LEAST_WALKS: usize = 1 << 16;

/// One end of a link: `2 * link` is its start, and the next number its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinkEnd(pub(in crate::search) usize);

impl LinkEnd {
    pub fn link(self) -> LinkId {
        LinkId(self.0 as u32 / 2)
    }

    /// The other end of the same link.
    pub fn other(self) -> LinkEnd {
        LinkEnd(self.0 ^ 1)
    }
}

/// Switching a link does not change it.
#[derive(Debug)]
pub struct LinkTable {
    /// Per end: where the mover stands to use it, if it fits there, and its label once a route has needed that.
    locations: Vec<Option<Location>>,
    pub(super) labels: Vec<OnceLock<Box<Label>>>,
    /// Per end: the costs to the samples of its leaf, once a flood has needed them.
    to_samples: Vec<OnceLock<Box<[f32]>>>,
    /// The ends of the links that the mover fits, in rings for each island, by island and by leaf. All are in ascending order.
    rings: Vec<(u32, Rings)>,
    by_island: Vec<(u32, LinkEnd)>,
    by_leaf: Vec<(ClusterId, LinkEnd)>,
    /// The least that a link costs, and the least for a unit of its length, in lattice units.
    pub(super) least_cost: f32,
    pub(in crate::search) least_rate: f32,
    /// The costs of walks between ends, each with which walk it is. One may push out another. Their number is a power of two.
    walks: Box<[AtomicU64]>,
}

impl LinkTable {
    /// `location` says where the mover stands to use an end.
    pub fn new(mesh: &NavMesh, links: &[OffMeshLink], location: impl Fn(Point) -> Option<Location>) -> LinkTable {
        let locations: Vec<_> = links.iter().flat_map(|link| link.ends).map(location).collect();
        let (mut ends_fitted, mut least_cost, mut least_rate) = (Vec::new(), FAR, FAR);
        for ((link, ends), start) in links.iter().zip(locations.chunks(2)).zip((0..).step_by(2)) {
            if let [Some(a), Some(b)] = ends {
                let cost = (link.cost * UNITS_PER_PIXEL) as f32;
                ends_fitted.extend([(LinkEnd(start), *a), (LinkEnd(start + 1), *b)]);
                least_cost = least_cost.min(cost);
                least_rate = least_rate.min(cost / a.point.distance(b.point));
            }
        }
        let island = |(_, at): &(LinkEnd, Location)| mesh.island(at.triangle.leaf);
        sort_by(&mut ends_fitted, |a, b| (island(a), a.0.0).cmp(&(island(b), b.0.0)));
        let rings = ends_fitted.chunk_by(|a, b| island(a) == island(b)).map(|ends| {
            let points: Vec<_> = ends.iter().map(|(end, at)| (end.0 as u32, at.point)).collect();
            (island(&ends[0]), Rings::new(&points))
        });
        let rings = rings.collect();
        let by_island = ends_fitted.iter().map(|end| (island(end), end.0)).collect();
        sort_by(&mut ends_fitted, |a, b| (a.1.triangle.leaf, a.0.0).cmp(&(b.1.triangle.leaf, b.0.0)));
        let count = locations.len();
        let remembered =
            count.saturating_mul(count | 1).min(LEAST_WALKS.max(WALKS_PER_END * count)).next_power_of_two();
        LinkTable {
            labels: locations.iter().map(|_| OnceLock::new()).collect(),
            to_samples: locations.iter().map(|_| OnceLock::new()).collect(),
            rings,
            by_island,
            by_leaf: ends_fitted.iter().map(|&(end, at)| (at.triangle.leaf, end)).collect(),
            walks: (0..remembered).map(|_| AtomicU64::new(u64::MAX)).collect(),
            locations,
            least_cost,
            least_rate,
        }
    }

    /// The number of ends, whether the mover fits them or not.
    pub fn count(&self) -> usize {
        self.locations.len()
    }

    /// Where the mover stands to use an end, if it fits there.
    #[inline]
    pub fn location(&self, end: LinkEnd) -> Option<Location> {
        self.locations[end.0]
    }

    /// The ends at which the mover fits, whether their links are open or not.
    pub fn ends(&self) -> impl Iterator<Item = (LinkEnd, Location)> {
        (0..self.count()).map(LinkEnd).filter_map(|end| Some((end, self.location(end)?)))
    }

    /// The ends on an island, if it has any.
    pub(super) fn rings(&self, island: u32) -> Option<&Rings> {
        self.rings.binary_search_by_key(&island, |rings| rings.0).ok().map(|index| &self.rings[index].1)
    }

    pub fn ends_in(&self, leaf: ClusterId) -> impl Iterator<Item = LinkEnd> {
        let first = self.by_leaf.partition_point(|end| end.0 < leaf);
        self.by_leaf[first..].iter().take_while(move |end| end.0 == leaf).map(|end| end.1)
    }

    /// The costs from an end to the samples of its leaf, which `find` gives the first time.
    pub fn to_samples(&self, end: LinkEnd, find: impl FnOnce() -> Box<[f32]>) -> &[f32] {
        self.to_samples[end.0].get_or_init(find)
    }

    /// The cost of the walk between two ends, which `find` gives unless it is remembered.
    pub fn walk(&self, from: LinkEnd, to: LinkEnd, find: impl FnOnce() -> f32) -> f32 {
        let (pair, slots) = (from.0 as u64 * (self.count() as u64 | 1) + to.0 as u64, self.walks.len() as u64);
        let (slot, which) = (&self.walks[(pair & (slots - 1)) as usize], pair >> slots.trailing_zeros());
        let known = slot.load(Relaxed);
        if known >> 32 == which {
            return f32::from_bits(known as u32);
        }
        let cost = find();
        slot.store(which << 32 | u64::from(cost.to_bits()), Relaxed);
        cost
    }
}

/// The links of one version of a map, for one profile.
#[derive(Clone, Copy)]
pub struct LinkView<'a> {
    pub mesh: &'a NavMesh,
    pub table: &'a LinkTable,
    pub links: Links<'a>,
}

impl LinkView<'_> {
    /// If a link can be entered at an end now: where that is, and where it comes out.
    #[inline]
    pub fn passage(&self, entry: LinkEnd) -> Option<[Location; 2]> {
        let is_forwards = entry.0.is_multiple_of(2) || !self.links.all()[entry.link().index()].is_one_way;
        let passage = [self.table.location(entry)?, self.table.location(entry.other())?];
        (self.links.is_open(entry.link()) && is_forwards).then_some(passage)
    }

    /// The ends at which a link can be entered now, each with its passage.
    pub fn entries(&self) -> impl Iterator<Item = (LinkEnd, [Location; 2])> {
        (0..self.table.count()).map(LinkEnd).filter_map(|end| Some((end, self.passage(end)?)))
    }

    /// In lattice units.
    #[inline]
    pub fn cost(&self, end: LinkEnd) -> f32 {
        (self.links.cost(end.link()) * UNITS_PER_PIXEL) as f32
    }

    /// Adds to a sorted list of islands all those that links lead to from them. `waiting` is scratch space.
    pub fn spread(&self, islands: &mut Vec<u32>, waiting: &mut Vec<u32>) {
        waiting.clone_from(islands);
        while let Some(here) = waiting.pop() {
            let first = self.table.by_island.partition_point(|end| end.0 < here);
            let ends = self.table.by_island[first..].iter().take_while(|end| end.0 == here);
            for [_, exit] in ends.filter_map(|&(_, end)| self.passage(end)) {
                let there = self.mesh.island(exit.triangle.leaf);
                if let Err(index) = islands.binary_search(&there) {
                    islands.insert(index, there);
                    waiting.push(there);
                }
            }
        }
    }
}
