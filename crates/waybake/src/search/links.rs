//! Links, as a layer above the tables, which stay symmetric and know nothing of them.
//!
//! A route is a walk, a link, a walk, and so on. Each end of a link keeps a *label*: its costs to the cuts of all the
//! clusters above it. The cost of walking between two labels is then one short sum, and Dijkstra's algorithm over the
//! ends chooses the links.

use super::{Search, climb::Climb};
use crate::{
    base::LinkId,
    geometry::{Point, UNITS_PER_PIXEL},
    navmesh::{
        ClusterId, Links, Location, NavMesh, OffMeshLink,
        minplus::{FAR, is_way, least_sum},
    },
};
use std::sync::OnceLock;

/// Between labels this near, in cells, sampling errs too much: the real walk is found instead.
const NEAR: f32 = 12.0;
/// Labels know only ways through samples, so links that seem up to this factor dearer than a taut walk may still beat it.
const OVERESTIMATE: f32 = 1.08;

/// One end of a link: `2 * link` is its start, and the next number its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinkEnd(usize);

impl LinkEnd {
    pub fn link(self) -> LinkId {
        LinkId(self.0 as u32 / 2)
    }

    /// The other end of the same link.
    pub fn other(self) -> LinkEnd {
        LinkEnd(self.0 ^ 1)
    }
}

#[derive(Clone, Debug, Default)]
struct Label {
    location: Location,
    /// Up to the root: each pair above the location, and the costs to all their cuts.
    pairs: Vec<ClusterId>,
    costs: Vec<f32>,
}

impl Label {
    fn fill(&mut self, mesh: &NavMesh, location: Location, climb: &mut Climb) {
        climb.start(mesh, location, mesh.leaf(location.triangle.leaf).nodes.samples());
        self.location = location;
        self.pairs.clear();
        self.costs.clear();
        while climb.top().cluster != ClusterId::ROOT {
            climb.enter_parent(mesh);
            climb.cross_to_border(mesh);
            self.costs.extend_from_slice(climb.across_cut(mesh));
            self.pairs.push(climb.top().cluster);
        }
    }

    fn walk_to(&self, other: &Label, mesh: &NavMesh, search: &mut Search) -> f32 {
        let (from, to) = (self.location, other.location);
        if from.triangle.leaf == to.triangle.leaf || from.point.distance(to.point) < NEAR * mesh.cell {
            return search.cost(mesh, from, to).unwrap_or(FAR);
        }
        let shared = self.pairs.iter().rev().zip(other.pairs.iter().rev()).take_while(|(a, b)| a == b);
        let samples: usize = shared.map(|(&pair, _)| mesh.pair(pair).cut()).sum();
        least_sum(&self.costs[self.costs.len() - samples..], &other.costs[other.costs.len() - samples..])
    }
}

/// What is known of the links in one version of one profile's mesh. Switching a link does not change it.
#[derive(Debug)]
pub struct LinkTable {
    /// Per end; `None` where the mover does not fit.
    labels: Vec<Option<Label>>,
    /// Per end, once a route has come out there: the cost of walking to each end.
    walks: Vec<OnceLock<Box<[f32]>>>,
}

impl LinkTable {
    /// `location` says where the mover stands to use an end.
    pub fn new(mesh: &NavMesh, links: &[OffMeshLink], location: impl Fn(Point) -> Option<Location>) -> LinkTable {
        let mut climb = Climb::default();
        let mut label = |location| {
            let mut label = Label::default();
            label.fill(mesh, location, &mut climb);
            label
        };
        let labels: Vec<_> = links.iter().flat_map(|link| link.ends).map(|end| location(end).map(&mut label)).collect();
        LinkTable { walks: labels.iter().map(|_| OnceLock::new()).collect(), labels }
    }

    /// Where the mover stands to use an end, if it fits there.
    pub fn location(&self, end: LinkEnd) -> Option<Location> {
        self.labels[end.0].as_ref().map(|label| label.location)
    }

    /// The ends at which the mover fits, whether their links are open or not.
    pub fn ends(&self) -> impl Iterator<Item = (LinkEnd, Location)> {
        (0..self.labels.len()).map(LinkEnd).filter_map(|end| Some((end, self.location(end)?)))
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
    /// The ends at which a link can be entered now, each with its own label and that of the other end.
    fn entries(&self) -> impl Iterator<Item = (LinkEnd, &Label, &Label)> {
        let is_forwards = |end: LinkEnd| end.0.is_multiple_of(2) || !self.links.all()[end.link().index()].is_one_way;
        let labels = &self.table.labels;
        let open =
            (0..labels.len()).map(LinkEnd).filter(move |&end| self.links.is_open(end.link()) && is_forwards(end));
        open.filter_map(|end| Some((end, labels[end.0].as_ref()?, labels[end.other().0].as_ref()?)))
    }

    /// In lattice units.
    fn cost(&self, end: LinkEnd) -> f32 {
        (self.links.cost(end.link()) * UNITS_PER_PIXEL) as f32
    }

    /// Adds to a sorted list of islands all those that links lead to from them.
    pub fn spread(&self, islands: &mut Vec<u32>) {
        let mut known = 0;
        while known < islands.len() {
            known = islands.len();
            for (_, entry, exit) in self.entries() {
                let [here, there] = [entry, exit].map(|label| self.mesh.island(label.location.triangle.leaf));
                if let (Ok(_), Err(index)) = (islands.binary_search(&here), islands.binary_search(&there)) {
                    islands.insert(index, there);
                }
            }
        }
    }
}

/// Scratch space for choosing links.
#[derive(Clone, Debug, Default)]
pub struct LinkSearch {
    /// The ends at which the route enters links, in order.
    taken: Vec<LinkEnd>,
    labels: [Label; 2],
    /// The entries that may still be of use, each with the cost of coming out at its other end.
    waiting: Vec<(LinkEnd, f32)>,
    /// Per end: the entry that the best way to it took before.
    previous: Vec<Option<LinkEnd>>,
}

impl LinkSearch {
    /// The ends at which the cheapest route enters links, given the cost of merely walking.
    pub fn choose(
        &mut self,
        view: LinkView<'_>,
        from: Location,
        to: Location,
        walking: f32,
        search: &mut Search,
    ) -> &[LinkEnd] {
        let LinkView { mesh, table, .. } = view;
        let least_walk = |a: Location, b: &Label| mesh.least_cost() * a.point.distance(b.location.point);
        let least = |cost: &dyn Fn(LinkEnd, &Label, &Label) -> f32| {
            view.entries().map(|(end, entry, exit)| cost(end, entry, exit)).fold(FAR, f32::min)
        };
        let least_last_walk = least(&|_, _, exit| least_walk(to, exit));
        self.taken.clear();
        if least(&|end, entry, _| least_walk(from, entry) + view.cost(end)) + least_last_walk >= walking {
            return &[];
        }

        let [start, goal] = &mut self.labels;
        start.fill(mesh, from, &mut search.tables.climbs[0]);
        goal.fill(mesh, to, &mut search.tables.climbs[0]);
        self.previous.clear();
        self.previous.resize(table.labels.len(), None);
        self.waiting.clear();
        self.waiting
            .extend(view.entries().map(|(end, entry, _)| (end, start.walk_to(entry, mesh, search) + view.cost(end))));

        let mut bound = walking * OVERESTIMATE;
        let mut last = None;
        while let Some(index) = (0..self.waiting.len()).min_by_key(|&index| self.waiting[index].1.to_bits()) {
            let (end, cost) = self.waiting.swap_remove(index);
            let Some(exit) = &table.labels[end.other().0] else { continue };
            if !is_way(cost) || cost + least_last_walk >= bound {
                break;
            }
            if cost + least_walk(to, exit) < bound {
                let total = cost + exit.walk_to(goal, mesh, search);
                if total < bound && is_way(total) {
                    (bound, last) = (total, Some(end));
                }
            }
            let walks = table.walks[end.other().0].get_or_init(|| {
                table
                    .labels
                    .iter()
                    .map(|label| label.as_ref().map_or(FAR, |to| exit.walk_to(to, mesh, search)))
                    .collect()
            });
            for (next, best) in &mut self.waiting {
                let onward = cost + walks[next.0] + view.cost(*next);
                if onward < *best {
                    *best = onward;
                    self.previous[next.0] = Some(end);
                }
            }
        }
        self.taken.extend(std::iter::successors(last, |&end| self.previous[end.0]));
        self.taken.reverse();
        if !self.taken.is_empty()
            && bound >= walking
            && self.true_cost(view, from, to, search).is_none_or(|cost| cost >= walking)
        {
            self.taken.clear();
        }
        &self.taken
    }

    fn true_cost(&self, view: LinkView<'_>, from: Location, to: Location, search: &mut Search) -> Option<f32> {
        let mut at = from;
        let mut cost = 0.0;
        for &end in &self.taken {
            cost += search.cost(view.mesh, at, view.table.location(end)?)? + view.cost(end);
            at = view.table.location(end.other())?;
        }
        Some(cost + search.cost(view.mesh, at, to)?)
    }
}
