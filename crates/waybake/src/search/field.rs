//! The costs between some *seeds* and everywhere else, from one flood over the leaves.
//!
//! Walks are symmetric, so the seeds may be the goals of many starts, or the start of many goals.

use super::{
    flood::{Arrival, Flood, Grain},
    links::{LinkEnd, LinkView},
    queue::Queue,
    tables::node_location,
    unpack::{END, Hop},
    walk::{Search, Walk},
};
use crate::{
    geometry::Bounds,
    navmesh::{
        ClusterId, Location, NavMesh,
        minplus::{FAR, LEAST_COST, is_way, least_sum},
    },
};

/// Within this many cells of its end, a walk is found afresh, since sampling errs by a fixed length.
const NEAR: f32 = 32.0;
const NO_SEED: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub struct Field {
    flood: Flood,
    seeds: Vec<Seed>,
    /// Per cluster: the last seed in it.
    last_seeds: Vec<u32>,
    /// Per link end: the least cost so far by entering the link there, and the seed that this has made.
    entries: Vec<(f32, u32)>,
    /// The ends whose costs have fallen.
    due_entries: Queue,
}

#[derive(Clone, Copy, Debug)]
pub struct Seed {
    pub location: Location,
    /// In lattice units.
    cost: f32,
    /// The link whose end it is.
    pub link: Option<LinkEnd>,
    /// The one before it in its leaf.
    previous: u32,
}

/// The cheapest way between a location and any seed.
#[derive(Clone, Copy, Debug)]
pub struct Lead {
    /// In lattice units. It is that of a way through samples, and so a little more than the walk's.
    pub cost: f32,
    first: First,
}

#[derive(Clone, Copy, Debug)]
enum First {
    Seed(usize),
    Sample(usize),
}

impl Field {
    /// Forgets all seeds. The flood will make for `target`, unless that is empty, by ways that cost less than `limit`.
    pub fn begin(&mut self, mesh: &NavMesh, target: Bounds, limit: f32) {
        self.flood.begin(mesh, Grain::Leaves, target, limit);
        self.seeds.drain(..).for_each(|seed| self.last_seeds[seed.location.triangle.leaf.0 as usize] = NO_SEED);
        self.last_seeds.resize(mesh.cluster_count(), NO_SEED);
    }

    /// The same for a flood over links, which makes for `start` as boldly as the quickest link allows.
    pub fn begin_over(&mut self, links: LinkView, start: Location) {
        self.begin(links.mesh, Bounds::around([start.point]), FAR);
        self.flood.lower_rate(links.table.least_rate);
    }

    /// Seeds are numbered as they come.
    pub fn add_seed(&mut self, mesh: &NavMesh, location: Location, cost: f32, search: &mut Search) {
        let (seed, climb) = (self.push_seed(location, None), &mut search.tables.climbs[0]);
        climb.start(mesh, location);
        self.sow(mesh, seed, cost, climb.border_costs());
    }

    fn push_seed(&mut self, location: Location, link: Option<LinkEnd>) -> usize {
        let last = &mut self.last_seeds[location.triangle.leaf.0 as usize];
        let previous = std::mem::replace(last, self.seeds.len() as u32);
        self.seeds.push(Seed { location, cost: FAR, link, previous });
        self.seeds.len() - 1
    }

    fn sow(&mut self, mesh: &NavMesh, seed: usize, cost: f32, to_samples: &[f32]) {
        self.seeds[seed].cost = cost;
        self.flood.seed(mesh, seed, self.seeds[seed].location.triangle.leaf, cost, to_samples);
    }

    pub fn seed(&self, seed: usize) -> Seed {
        self.seeds[seed]
    }

    /// Floods from the seeds that have been added.
    pub fn finish(&mut self, mesh: &NavMesh) {
        while self.flood.advance(mesh, FAR).is_some() {}
    }

    /// The same for seeds that are goals, on a map that may have links.
    pub fn finish_with(&mut self, mesh: &NavMesh, links: Option<LinkView>, search: &mut Search) {
        match links {
            Some(links) => self.finish_over(links, None, search),
            None => self.finish(mesh),
        }
    }

    /// The same for seeds that are goals, on a map with links: the entry of each link that leads towards them becomes
    /// a seed too. With a `start`, it floods only as far as the route from there needs.
    pub fn finish_over(&mut self, links: LinkView, start: Option<Location>, search: &mut Search) {
        let mesh = links.mesh;
        self.entries.clear();
        self.entries.resize(links.table.count(), (FAR, NO_SEED));
        self.due_entries.clear();
        (0..self.seeds.len()).for_each(|seed| self.offer_walks_to(links, self.seeds[seed], search));
        loop {
            if let Some(leaf) = self.flood.advance(mesh, self.due_entries.least()) {
                for exit in links.table.ends_in(leaf) {
                    self.offer(links, exit, least_sum(self.flood.costs_at(leaf), to_samples(links, exit, search)));
                }
                let start = start.filter(|start| start.triangle.leaf == leaf);
                self.flood
                    .lower_limit(start.and_then(|start| self.lead(mesh, start, search)).map_or(FAR, |lead| lead.cost));
            } else if let Some((cost, entry)) = self.due_entries.pop_below(self.flood.limit()) {
                self.enter_link(links, LinkEnd(entry), cost, search);
            } else {
                return;
            }
        }
    }

    /// Notes a cost at which the goals can be reached from where a link comes out.
    fn offer(&mut self, links: LinkView, exit: LinkEnd, cost: f32) {
        // Even a free link leads strictly downhill, so that a route never goes back and forth over one.
        let (entry, cost) = (exit.other(), (cost + links.cost(exit) + LEAST_COST).next_up());
        if cost < self.entries[entry.0].0 && links.passage(entry).is_some() {
            self.entries[entry.0].0 = cost;
            self.due_entries.push(cost, entry.0);
        }
    }

    /// The same for the walks to a seed from the links that come out in its leaf, which pass no sample.
    fn offer_walks_to(&mut self, links: LinkView, seed: Seed, search: &mut Search) {
        let leaf = seed.location.triangle.leaf;
        for exit in links.table.ends_in(leaf) {
            let Some([_, from]) = links.passage(exit.other()) else { continue };
            let least = seed.cost + links.mesh.leaf(leaf).least_cost * from.point.distance(seed.location.point);
            if least + links.cost(exit) < self.entries[exit.other().0].0 {
                let mut find = || search.cost(links.mesh, from, seed.location).unwrap_or(FAR);
                let walk = if let Some(entry) = seed.link { links.table.walk(exit, entry, find) } else { find() };
                self.offer(links, exit, seed.cost + walk);
            }
        }
    }

    /// Makes a seed of a link's entry, unless walking on from there is cheaper.
    fn enter_link(&mut self, links: LinkView, entry: LinkEnd, cost: f32, search: &mut Search) {
        let Some(location) = links.table.location(entry).filter(|_| cost == self.entries[entry.0].0) else { return };
        let to_samples = to_samples(links, entry, search);
        if cost < least_sum(self.flood.costs_at(location.triangle.leaf), to_samples) {
            if self.entries[entry.0].1 == NO_SEED {
                self.entries[entry.0].1 = self.push_seed(location, Some(entry)) as u32;
            }
            let seed = self.entries[entry.0].1 as usize;
            self.sow(links.mesh, seed, cost, to_samples);
            self.offer_walks_to(links, self.seeds[seed], search);
        }
    }

    fn seeds_in(&self, leaf: ClusterId) -> impl Iterator<Item = (usize, &Seed)> + Clone {
        let seed = |index: u32| self.seeds.get(index as usize).map(|seed| (index as usize, seed));
        std::iter::successors(seed(self.last_seeds[leaf.0 as usize]), move |(_, last)| seed(last.previous))
    }

    /// No [lead](Field::lead) from a location costs less.
    pub fn least_cost(&self, mesh: &NavMesh, from: Location) -> f32 {
        let (leaf, at, rate) = (from.triangle.leaf, from.point, mesh.leaf(from.triangle.leaf).least_cost);
        let samples = self.flood.costs_at(leaf).iter().zip(mesh.border_points(leaf).unwrap_or_default());
        let by_samples = samples.map(|(cost, point)| (cost + rate * point.distance(at)).to_bits() as i32);
        let by_samples = f32::from_bits(by_samples.fold(FAR.to_bits() as i32, i32::min) as u32);
        self.seeds_in(leaf)
            .map(|(_, seed)| seed.cost + rate * seed.location.point.distance(at))
            .fold(by_samples, f32::min)
    }

    /// The cheapest way between a location and any seed, as far as the flood has got.
    pub fn lead(&self, mesh: &NavMesh, from: Location, search: &mut Search) -> Option<Lead> {
        let leaf = from.triangle.leaf;
        if self.flood.costs_at(leaf).is_empty() && self.seeds_in(leaf).next().is_none() {
            return None;
        }
        let climb = &mut search.tables.climbs[0];
        climb.start(mesh, from);
        let (cost, sample) = self.flood.cheapest(leaf, climb.border_costs()).unwrap_or((FAR, 0));
        let mut best = Lead { cost, first: First::Sample(sample) };

        // The seed that seems nearest is tried first, since it rules out most of the others.
        let seeds = self.seeds_in(leaf);
        let rate = mesh.leaf(leaf).least_cost;
        let least = |seed: &Seed| seed.cost + rate * seed.location.point.distance(from.point);
        let nearest = seeds.clone().min_by_key(|(_, seed)| least(seed).to_bits());
        let others = seeds.filter(|(index, _)| nearest.is_some_and(|nearest| nearest.0 != *index));
        for (index, seed) in nearest.into_iter().chain(others) {
            if least(seed) < best.cost
                && let Some(walk) = search.cost(mesh, from, seed.location)
                && seed.cost + walk < best.cost
            {
                best = Lead { cost: seed.cost + walk, first: First::Seed(index) };
            }
        }
        is_way(best.cost).then_some(best)
    }

    /// Writes the hops of a lead for as long as `goes_on` allows the sample that each ends at, given its cost. Returns
    /// the seed if they get that far.
    fn trace(&self, from: Location, lead: Lead, hops: &mut Vec<Hop>, goes_on: &dyn Fn(f32) -> bool) -> Option<usize> {
        hops.clear();
        let mut hop = match lead.first {
            First::Seed(seed) => return Some(seed),
            First::Sample(to) => Hop { cluster: from.triangle.leaf, from: END, to },
        };
        loop {
            hops.push(hop);
            goes_on(self.flood.costs_at(hop.cluster)[hop.to]).then_some(())?;
            match self.flood.arrival(hop.cluster, hop.to) {
                Arrival::FromSeed { seed, .. } => return Some(seed),
                Arrival::Across(Hop { cluster, from, to }) => hop = Hop { cluster, from: to, to: from },
            }
        }
    }

    /// The walk that follows a lead, and the seed that it leads to. `instead` may give a place near that seed to end at.
    pub fn walk<'a>(
        &self,
        mesh: &NavMesh,
        from: Location,
        lead: Lead,
        instead: &dyn Fn(usize) -> Option<Location>,
        search: &'a mut Search,
    ) -> Option<(Walk<'a>, usize)> {
        let seed = self.trace(from, lead, &mut search.known, &|_| true)?;
        let to = instead(seed).unwrap_or(self.seeds[seed].location);
        let is_far = |hop: &Hop| mesh.leaf(hop.cluster).nodes.points[hop.to].distance(to.point) > NEAR * mesh.cell;
        let far = search.known.iter().take_while(|hop| is_far(hop)).count();
        search.known.truncate(far);
        Some((search.walk_on(mesh, from, to)?, seed))
    }

    /// Over terrain, where a whole walk takes long: a first part of it that is long enough to set out the same way, and
    /// where that ends. `None` if the whole is no longer.
    pub fn first_part<'a>(
        &self,
        mesh: &NavMesh,
        from: Location,
        lead: Lead,
        search: &'a mut Search,
    ) -> Option<(Walk<'a>, Location)> {
        let reach = NEAR * mesh.cell * mesh.cost_at(from.triangle);
        if !mesh.has_terrain() || self.trace(from, lead, &mut search.known, &|cost| lead.cost - cost < reach).is_some()
        {
            return None;
        }
        let last = search.known.pop()?;
        let end = node_location(mesh, last.cluster, last.to);
        Some((search.walk_on(mesh, from, end)?, end))
    }
}

/// The costs from an end of a link to the samples of its leaf.
fn to_samples<'a>(links: LinkView<'a>, end: LinkEnd, search: &mut Search) -> &'a [f32] {
    links.table.to_samples(end, || {
        let climb = &mut search.tables.climbs[0];
        links.table.location(end).map_or(Box::default(), |location| {
            climb.start(links.mesh, location);
            climb.border_costs().into()
        })
    })
}
