//! The costs of walking from one location to many others that are known beforehand.
//!
//! Each of those keeps a *label*: its costs to the cuts of all the clusters above it, and to the border of its block.
//! Within a block, the cost between two labels is then one short sum. Beyond it, one flood serves them all.

use super::{
    flood::{Flood, Grain},
    walk::Search,
};
use crate::{
    geometry::Bounds,
    navmesh::{
        ClusterId, Location, NavMesh,
        minplus::{FAR, least_sum},
    },
};
use std::sync::OnceLock;

/// Between locations this near, in cells, sampling errs too much: the real walk is found instead.
const NEAR: f32 = 12.0;

#[derive(Clone, Debug, Default)]
pub struct Label {
    block: ClusterId,
    /// Up to the block: each pair above the location, and the costs to all their cuts.
    pairs: Vec<ClusterId>,
    to_cuts: Vec<f32>,
    to_border: Vec<f32>,
}

impl Label {
    fn fill(&mut self, mesh: &NavMesh, location: Location, search: &mut Search) {
        let climb = &mut search.tables.climbs[0];
        climb.start(mesh, location);
        self.pairs.clear();
        self.to_cuts.clear();
        while !climb.is_at_top(mesh) {
            climb.enter_parent(mesh);
            climb.cross_to_border(mesh);
            self.to_cuts.extend_from_slice(climb.across_cut(mesh));
            self.pairs.push(climb.top().cluster);
        }
        self.block = climb.top().cluster;
        self.to_border.clear();
        self.to_border.extend_from_slice(climb.border_costs());
    }

    /// The cost of the cheapest way that crosses a cut and stays in one block.
    fn cost_within(&self, mesh: &NavMesh, other: &Label) -> f32 {
        let shared = self.pairs.iter().rev().zip(other.pairs.iter().rev()).take_while(|(a, b)| a == b);
        let samples: usize = shared.map(|(&pair, _)| mesh.table(pair).cut()).sum();
        least_sum(&self.to_cuts[self.to_cuts.len() - samples..], &other.to_cuts[other.to_cuts.len() - samples..])
    }
}

/// Answers for one location. Each answer is the same whatever was asked before it.
#[derive(Clone, Debug, Default)]
pub struct Probe {
    pub from: Location,
    /// Whether the label and the flood are those of `from`. They are not needed for what is near.
    is_ready: bool,
    label: Label,
    flood: Flood,
}

impl Probe {
    pub fn start(&mut self, from: Location) {
        (self.from, self.is_ready) = (from, false);
    }

    /// The cost of the walk to a location, or a little more. `label` is that location's, and is filled if need be.
    pub fn cost_to(&mut self, mesh: &NavMesh, to: Location, label: &OnceLock<Box<Label>>, search: &mut Search) -> f32 {
        let from = self.from;
        if mesh.island(from.triangle.leaf) != mesh.island(to.triangle.leaf) {
            return FAR;
        }
        if from.triangle.leaf == to.triangle.leaf || from.point.distance(to.point) < NEAR * mesh.cell {
            return search.cost(mesh, from, to).unwrap_or(FAR);
        }
        if !std::mem::replace(&mut self.is_ready, true) {
            self.label.fill(mesh, from, search);
            self.flood.begin(mesh, Grain::Blocks, Bounds::EMPTY, FAR);
            self.flood.seed(mesh, 0, self.label.block, 0.0, &self.label.to_border);
        }
        let label = label.get_or_init(|| {
            let mut label = Box::<Label>::default();
            label.fill(mesh, to, search);
            label
        });
        let within = self.label.cost_within(mesh, label);
        self.flood.reach(mesh, label.block, &label.to_border, within).map_or(within, |beyond| beyond.0)
    }
}
