//! Drawing all that decides the ground in and beside some pieces, as layers, and reading what lies under them.

use super::{
    parcels::Plan,
    site::{MARGIN, Site, touches, touches_triangle},
};
use crate::meshing::{
    mesh::Floor,
    offset::Offsetter,
    overlay::{Layers, Overlay, Tangle},
};
use std::collections::{BTreeMap, BTreeSet};
use waybake::internal::{
    bake::Across,
    edit::{ClusterId, Patch, Solid, WallOwner, bounds_of},
    format::{Outlines, PlotData},
    geometry::{Bounds, Point, Ring, edges},
};

/// What a layer stands for. An owner is an index into the stale pieces, and a cost is given by its bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer<'a> {
    /// Baked triangles. They have no owner if their slot's piece stays as it is.
    Baked {
        owner: Option<usize>,
        cost: u32,
        doors: &'a [u32],
    },
    /// Districts that are cut out of the slots.
    Parcelled,
    Parcel {
        owner: usize,
    },
    /// Squares in which the baked triangles do not count, and what is walkable there.
    MovedWalls,
    Walkable,
    /// A baked door, for those squares.
    BakedDoor(u32),
    Cost(u32),
    Door(u32),
    Obstacles,
}

/// Some walkable ground, and the stale piece that it is in, if any.
#[derive(Clone, PartialEq)]
pub struct Ground {
    pub owner: Option<usize>,
    pub floor: Floor,
}

pub struct Sketch<'a> {
    site: Site<'a>,
    layers: Layers,
    numbers: BTreeMap<Layer<'a>, usize>,
}

/// What comes near the stale pieces, each once.
#[derive(Default)]
struct Nearby<'a> {
    triangles: BTreeSet<(ClusterId, usize)>,
    districts: BTreeSet<[Point; 4]>,
    plots: BTreeMap<usize, &'a PlotData>,
    solids: BTreeMap<WallOwner, &'a Solid>,
}

impl<'a> Sketch<'a> {
    pub fn new(site: Site<'a>, plan: &Plan<'a>) -> Sketch<'a> {
        let mut sketch = Sketch { site, layers: Layers::default(), numbers: BTreeMap::new() };
        let (mut nearby, mut slots) = (Nearby::default(), BTreeSet::new());
        for (owner, (place, &bounds)) in plan.stale.iter().enumerate() {
            if place.is_parcel() {
                sketch.add_ring(Layer::Parcel { owner }, &bounds.corners());
                nearby.round_parcel(site, bounds);
            } else {
                let patch = site.mesh.baked_patch(place.slot);
                sketch.add_patch(owner, patch);
                nearby.round_slot(site, plan, patch);
                slots.insert(place.slot);
            }
        }
        for &(slot, triangle) in nearby.triangles.iter().filter(|(slot, _)| !slots.contains(slot)) {
            let patch = site.mesh.baked_patch(slot);
            sketch.add_ring(baked(None, patch, triangle), &patch.corners(triangle));
        }
        nearby.districts.iter().for_each(|corners| sketch.add_ring(Layer::Parcelled, corners));
        sketch.add_plots(&nearby.plots);
        for solid in nearby.solids.into_values() {
            let layer = if solid.shape.is_obstacle { Layer::Obstacles } else { Layer::Door(solid.shape.id as u32) };
            sketch.add_outlines(layer, &solid.shape.grown[site.profile.index()]);
        }
        sketch
    }

    /// With vertices at some more points. Also returns, per label of the overlay, the layers that cover it.
    pub fn triangulate(mut self, points: &[Point]) -> Result<(Overlay, Vec<Vec<Layer<'a>>>), Tangle> {
        points.iter().for_each(|&point| self.layers.add_point(point));
        let overlay = self.layers.triangulate()?;
        let mut meanings = vec![Layer::Obstacles; self.numbers.len()];
        self.numbers.into_iter().for_each(|(layer, number)| meanings[number] = layer);
        let covering =
            overlay.layers.iter().map(|layers| layers.iter().map(|&layer| meanings[layer as usize]).collect());
        let covering = covering.collect();
        Ok((overlay, covering))
    }

    fn number(&mut self, layer: Layer<'a>) -> usize {
        let next = self.numbers.len();
        *self.numbers.entry(layer).or_insert(next)
    }

    fn add_ring(&mut self, layer: Layer<'a>, ring: &[Point]) {
        let number = self.number(layer);
        self.layers.add_ring(number, ring);
    }

    fn add_outlines(&mut self, layer: Layer<'a>, outlines: &Outlines) {
        outlines.iter().for_each(|ring| self.add_ring(layer, ring));
    }

    fn add_patch(&mut self, owner: usize, patch: &'a Patch) {
        for edge in patch.edges() {
            if !matches!(patch.across(edge), Across::Twin(twin) if patch.cost(twin.triangle()) == patch.cost(edge.triangle()))
            {
                let number = self.number(baked(Some(owner), patch, edge.triangle()));
                self.layers.add_edge(number, patch.ends(edge));
            }
        }
    }

    fn add_plots(&mut self, plots: &BTreeMap<usize, &PlotData>) {
        let Site { level, profile, .. } = self.site;
        let mut moved = Bounds::EMPTY;
        for (&square, plot) in plots {
            let walls = &plot.walls[profile.index()];
            if let Some(walls) = walls {
                let bounds = self.site.squares().bounds(square);
                self.add_ring(Layer::MovedWalls, &bounds.corners());
                self.add_outlines(Layer::Walkable, &walls.walkable);
                moved = moved.union(bounds);
            }
            for (cover, rings) in plot.regions.iter().filter(|(cover, _)| walls.is_some() || cover.paint.is_some()) {
                self.add_outlines(Layer::Cost(cover.cost(&level.record, profile.index()).to_bits()), rings);
            }
        }
        for (door, _) in level.door_reaches.iter().enumerate().filter(|(_, reach)| reach.meets(moved)) {
            let rings: Vec<Ring> = level.record.doors[door].outlines.iter().map(|ring| ring.to_vec()).collect();
            for ring in Offsetter::new(level.profile(profile).radius, rings.iter()).grow(&rings) {
                self.add_ring(Layer::BakedDoor(door as u32), &ring);
            }
        }
    }
}

impl<'a> Nearby<'a> {
    fn round_parcel(&mut self, site: Site<'a>, bounds: Bounds) {
        site.mesh.slots_in(bounds.grown(MARGIN), &mut |slot, patch| {
            let near = (0..patch.triangles.len()).filter(|&triangle| touches_triangle(patch.corners(triangle), bounds));
            self.triangles.extend(near.map(|triangle| (slot, triangle)));
            true
        });
        self.add_changes(site, bounds, &|_| true);
    }

    fn round_slot(&mut self, site: Site<'a>, plan: &Plan<'a>, patch: &Patch) {
        for [from, to] in patch.portals.iter().map(|portal| patch.ends(portal.edge)) {
            let has_edge = |&(slot, triangle): &(ClusterId, usize)| {
                edges(&site.mesh.baked_patch(slot).corners(triangle)).any(|edge| edge == [to, from])
            };
            self.triangles.extend(site.mesh.baked_triangles_at(from).find(has_edge));
        }
        let within = patch.bounds();
        plan.districts_in(within.grown(MARGIN), &mut |district, is_parcelled| match is_parcelled {
            _ if !touches(patch, district) => {}
            true => drop(self.districts.insert(district.corners())),
            false => {
                self.add_changes(site, district.intersection(within.grown(MARGIN)), &|bounds| touches(patch, bounds))
            }
        });
    }

    fn add_changes(&mut self, site: Site<'a>, bounds: Bounds, is_near: &dyn Fn(Bounds) -> bool) {
        let bounds = bounds.grown(MARGIN);
        let plots = site.changes.plots.quilt.within(bounds);
        self.plots.extend(plots.filter(|&(square, _)| is_near(site.squares().bounds(square))));
        for solid in site.changes.solids.meeting(bounds) {
            let grown = bounds_of(&solid.shape.grown[site.profile.index()]);
            if grown.meets(bounds) && is_near(grown) {
                self.solids.insert(solid.owner, solid);
            }
        }
    }
}

fn baked<'a>(owner: Option<usize>, patch: &'a Patch, triangle: usize) -> Layer<'a> {
    Layer::Baked { owner, cost: patch.cost(triangle).to_bits(), doors: &patch.doors }
}

/// What lies under some layers, if it is walkable.
pub fn ground(layers: &[Layer<'_>]) -> Option<Ground> {
    let has = |layer: Layer<'_>| layers.contains(&layer);
    let has_moved_walls = has(Layer::MovedWalls);
    let (mut slot, mut parcel, mut baked_cost, mut painted, mut doors) = (None, None, None, None, Vec::new());
    for &layer in layers {
        match layer {
            Layer::Baked { owner, cost, doors: baked_doors } => {
                slot = owner.filter(|_| !has(Layer::Parcelled));
                baked_cost = Some(cost);
                doors.extend(baked_doors.iter().filter(|_| !has_moved_walls));
            }
            Layer::Parcel { owner } => parcel = Some(owner),
            Layer::BakedDoor(door) if has_moved_walls => doors.push(door),
            Layer::Door(door) => doors.push(door),
            Layer::Cost(cost) => painted = Some(cost),
            _ => {}
        }
    }
    doors.sort_unstable();
    let is_open = if has_moved_walls { has(Layer::Walkable) } else { baked_cost.is_some() };
    let cost = f32::from_bits(painted.or(baked_cost)?);
    (is_open && cost.is_finite() && !has(Layer::Obstacles))
        .then_some(Ground { owner: parcel.or(slot), floor: Floor { cost, doors } })
}
