//! A* over the borders of clusters whose tables are not joined: the blocks, or the leaves.
//!
//! It visits a whole cluster at a time. All the border samples there that are nearly due are carried across it in one
//! min-plus product, so the heap holds clusters and not samples. A sample may be improved again later.

use super::{queue::Queue, unpack::Hop};
use crate::{
    geometry::{Bounds, Point},
    navmesh::{
        ClusterId, NavMesh,
        minplus::{FAR, Row, Tags, is_way, least_sum, min_plus_tagged, padded, places_below},
    },
};

/// Samples that are due within this many cells of the first are carried across with it.
const WINDOW: f32 = 16.0;
const UNSEEN: u32 = u32::MAX;
/// In [`Step::from`], the seeds are numbered from here.
const FIRST_SEED: u32 = 1 << 16;

/// The clusters that a flood goes over. Blocks are faster, and leaves give a cost everywhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Grain {
    #[default]
    Blocks,
    Leaves,
}

#[derive(Clone, Debug)]
pub struct Flood {
    grain: Grain,
    /// It spreads towards this box. With an empty one it spreads evenly.
    target: Bounds,
    /// The least that a unit of the distance to the target can cost.
    rate: f32,
    /// No way is followed that cannot get to the target for less.
    limit: f32,
    /// Per cluster of the mesh: its index in `regions`.
    places: Vec<u32>,
    regions: Vec<Region>,
    queue: Queue,
    /// Per border sample of each region: the cost so far, the least that the rest can cost, their sum while the sample
    /// has still to be carried across, and how it was reached.
    costs: Vec<f32>,
    rests: Vec<f32>,
    dues: Vec<f32>,
    steps: Vec<Step>,
    /// For one visit: the costs that it offers, the rows that it adds, and some samples.
    offers: Vec<f32>,
    rows: Vec<Row>,
    picked: Vec<u16>,
}

/// A cluster that the flood has come to.
#[derive(Clone, Copy, Debug)]
struct Region {
    cluster: ClusterId,
    /// Its part of the lists, which is a whole number of vectors.
    start: usize,
    end: usize,
    /// The least of its dues.
    due: f32,
}

/// A way across a region, to one of its border samples from another or from a seed.
#[derive(Clone, Copy, Debug, Default)]
struct Step {
    region: u32,
    from: u32,
    to: u16,
}

/// The last part of the way to a sample.
#[derive(Clone, Copy, Debug)]
pub enum Arrival {
    /// From another border sample of a cluster.
    Across(Hop),
    /// From a seed, to a border sample of its cluster.
    FromSeed { seed: usize, sample: usize },
}

impl Default for Flood {
    fn default() -> Flood {
        Flood {
            grain: Grain::default(),
            target: Bounds::EMPTY,
            rate: 0.0,
            limit: FAR,
            places: Vec::new(),
            regions: Vec::new(),
            queue: Queue::default(),
            costs: Vec::new(),
            rests: Vec::new(),
            dues: Vec::new(),
            steps: Vec::new(),
            offers: Vec::new(),
            rows: Vec::new(),
            picked: Vec::new(),
        }
    }
}

impl Flood {
    /// Forgets the last flood.
    pub fn begin(&mut self, mesh: &NavMesh, grain: Grain, target: Bounds, limit: f32) {
        self.regions.drain(..).for_each(|region| self.places[region.cluster.0 as usize] = UNSEEN);
        self.places.resize(mesh.cluster_count(), UNSEEN);
        self.queue.clear();
        (self.grain, self.target, self.limit) = (grain, target, limit.min(FAR / 2.0));
        self.rate = mesh.least_cost();
    }

    /// For ways that are cheaper than any ground. Call it before the first seed.
    pub fn lower_rate(&mut self, rate: f32) {
        self.rate = self.rate.min(rate);
    }

    /// Starts ways at a point in a cluster, which has been reached for `paid` and has these costs to the border.
    pub fn seed(&mut self, mesh: &NavMesh, seed: usize, cluster: ClusterId, paid: f32, costs: &[f32]) {
        let region = self.enter(mesh, cluster);
        let count = border(mesh, cluster).len();
        self.offers.clear();
        self.offers.extend(costs[..count].iter().map(|cost| paid + cost));
        self.take_offers(mesh, region, &|_| FIRST_SEED + seed as u32);
    }

    pub fn lower_limit(&mut self, limit: f32) {
        self.limit = self.limit.min(limit);
    }

    pub fn limit(&self) -> f32 {
        self.limit
    }

    /// Visits the next cluster, if anything there is due for less than `until`.
    pub fn advance(&mut self, mesh: &NavMesh, until: f32) -> Option<ClusterId> {
        let (due, index) = loop {
            let (due, index) = self.queue.pop_below(until.min(self.limit))?;
            if self.regions[index].due == due {
                break (due, index);
            }
        };
        let Region { cluster, start, end, .. } = self.regions[index];
        let latest = due + WINDOW * mesh.cell * mesh.least_cost();
        self.rows.clear();
        let mut next_due = FAR.to_bits();
        for (node, (due, &cost)) in (0..).zip(self.dues[start..end].iter_mut().zip(&self.costs[start..end])) {
            if *due <= latest {
                self.rows.push(Row { node, cost });
                *due = FAR;
            }
            next_due = next_due.min(due.to_bits());
        }
        self.regions[index].due = FAR;
        self.schedule(index, f32::from_bits(next_due));

        let square = match (self.grain, &mesh.cluster(cluster).block) {
            (Grain::Blocks, Some(block)) => &*block.square,
            _ => {
                let placed = mesh.placed(cluster);
                self.rows.iter_mut().for_each(|row| row.cost += placed.toll);
                &placed.leaf.costs
            }
        };
        let count = border(mesh, cluster).len();
        let tags = Tags::for_nodes(count);
        self.offers.clear();
        self.offers.resize(end - start, FAR);
        min_plus_tagged(&mut self.offers, square, count, self.rows.iter().copied(), tags);
        self.offers.truncate(count);
        self.take_offers(mesh, index, &|offer| tags.raw(offer) as u32 - 2);
        Some(cluster)
    }

    /// Goes on until a point in a cluster, which has these costs to the border, cannot be reached for less. Returns
    /// that cost and the border sample, if it is under `bound`.
    pub fn reach(&mut self, mesh: &NavMesh, cluster: ClusterId, costs: &[f32], bound: f32) -> Option<(f32, usize)> {
        let costs = &costs[..border(mesh, cluster).len()];
        let is_aimed = !self.target.is_empty();
        loop {
            let least = least_sum(self.costs_at(cluster), costs).min(bound);
            if is_aimed {
                self.limit = self.limit.min(least);
            }
            if self.advance(mesh, least).is_none() {
                return self.cheapest(cluster, costs).filter(|found| found.0 < bound);
            }
        }
    }

    /// The least cost so far of a point in a cluster, which has these costs to the border, and the border sample.
    pub fn cheapest(&self, cluster: ClusterId, costs: &[f32]) -> Option<(f32, usize)> {
        let least = Some(least_sum(self.costs_at(cluster), costs)).filter(|&least| is_way(least))?;
        Some((least, self.costs_at(cluster).iter().zip(costs).position(|(a, b)| a + b == least)?))
    }

    /// The costs so far of a cluster's border samples, and a few that are no ways. None if the flood has not come to it.
    #[inline]
    pub fn costs_at(&self, cluster: ClusterId) -> &[f32] {
        let region = self.regions.get(self.places[cluster.0 as usize] as usize);
        region.map_or(&[], |region| &self.costs[region.start..region.end])
    }

    /// How a border sample that has a cost was reached. Each step back is to a lower cost.
    pub fn arrival(&self, cluster: ClusterId, sample: usize) -> Arrival {
        let Step { region, from, to } =
            self.steps[self.regions[self.places[cluster.0 as usize] as usize].start + sample];
        let cluster = self.regions[region as usize].cluster;
        match from.checked_sub(FIRST_SEED) {
            Some(seed) => Arrival::FromSeed { seed: seed as usize, sample: to.into() },
            None => Arrival::Across(Hop { cluster, from: from as usize, to: to.into() }),
        }
    }

    /// Keeps the offers that are better than a region's costs, and hands them on to the other regions with those samples.
    #[cfg_attr(feature = "full", inline(always))]
    fn take_offers(&mut self, mesh: &NavMesh, index: usize, origin: &impl Fn(f32) -> u32) {
        let Region { cluster, start, end, .. } = self.regions[index];
        self.offers.resize(end - start, FAR);
        places_below(&self.offers, &self.costs[start..end], &self.rests[start..end], self.limit, &mut self.picked);
        let block = mesh.cluster(cluster).block.as_deref().filter(|_| self.grain == Grain::Blocks);
        for pick in 0..self.picked.len() {
            let to = self.picked[pick];
            let (sample, cost) = (usize::from(to), self.offers[usize::from(to)]);
            let step = Step { region: index as u32, from: origin(cost), to };
            (self.costs[start + sample], self.dues[start + sample], self.steps[start + sample]) = (cost, FAR, step);
            let due = cost + self.rests[start + sample];
            let mut hand_on = |cluster: ClusterId, sample: usize| {
                let index = self.enter(mesh, cluster);
                let at = self.regions[index].start + sample;
                if cost < self.costs[at] {
                    (self.costs[at], self.dues[at], self.steps[at]) = (cost, due, step);
                    self.schedule(index, due);
                }
            };
            match block {
                Some(block) => block.twins(sample).iter().for_each(|twin| hand_on(twin.block, twin.sample.into())),
                None => mesh.twins_of(cluster, sample, |leaf, sample| {
                    if mesh.placed(leaf).is_open {
                        hand_on(leaf, sample);
                    }
                }),
            }
        }
    }

    #[cfg_attr(feature = "full", inline(always))]
    fn schedule(&mut self, index: usize, due: f32) {
        if due < self.regions[index].due {
            self.regions[index].due = due;
            self.queue.push(due, index);
        }
    }

    /// The index of a cluster's region.
    #[cfg_attr(feature = "full", inline(always))]
    fn enter(&mut self, mesh: &NavMesh, cluster: ClusterId) -> usize {
        match self.places[cluster.0 as usize] {
            UNSEEN => self.add_region(mesh, cluster),
            index => index as usize,
        }
    }

    fn add_region(&mut self, mesh: &NavMesh, cluster: ClusterId) -> usize {
        let points = border(mesh, cluster);
        let start = self.regions.last().map_or(0, |region| region.end);
        let end = start + padded(points.len());
        if self.steps.len() < end {
            [&mut self.costs, &mut self.rests, &mut self.dues].into_iter().for_each(|list| list.resize(end, 0.0));
            self.steps.resize(end, Step::default());
        }
        self.costs[start..end].fill(FAR);
        self.dues[start..end].fill(FAR);
        self.rests[start..end].fill(0.0);
        if !self.target.is_empty() {
            let ([left, top], [right, bottom]) = (floats(self.target.min), floats(self.target.max));
            for (rest, &point) in self.rests[start..].iter_mut().zip(points) {
                let [x, y] = floats(point);
                let (x, y) = (outside(x, left, right), outside(y, top, bottom));
                *rest = self.rate * (x * x + y * y).sqrt();
            }
        }
        self.places[cluster.0 as usize] = self.regions.len() as u32;
        self.regions.push(Region { cluster, start, end, due: FAR });
        self.regions.len() - 1
    }
}

#[cfg_attr(feature = "full", inline(always))]
fn border(mesh: &NavMesh, cluster: ClusterId) -> &[Point] {
    mesh.border_points(cluster).unwrap_or_default()
}

#[cfg_attr(feature = "full", inline(always))]
fn floats(point: Point) -> [f32; 2] {
    [point.x as f32, point.y as f32]
}

/// How far a value is outside a range.
#[cfg_attr(feature = "full", inline(always))]
fn outside(value: f32, low: f32, high: f32) -> f32 {
    let nearest = if value < low { low } else { value };
    value - if nearest > high { high } else { nearest }
}
