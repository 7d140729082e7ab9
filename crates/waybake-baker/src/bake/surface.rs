//! What covers the ground: terrain, slow ground and zones, with whatever is on top hiding the rest.

use crate::meshing::{
    area::{self, fill},
    overlay::{Layers, Overlay, Tangle},
};
use crate::{Level, ProfileOptions, Terrain};
use std::sync::Arc;
use waybake::internal::{
    format::{List, Outlines, ProfileData, SurfaceData, SurfaceKind, Text, ZoneData},
    geometry::Ring,
};

pub struct Surface {
    overlay: Overlay,
    /// Per label of the overlay.
    kinds: Vec<SurfaceKind>,
    /// Each terrain once. Kinds count them from 1, since 0 is plain ground.
    pub terrains: Vec<Terrain>,
    pub zones: List<ZoneData>,
}

/// What a layer of the overlay stands for.
#[derive(Clone, Copy, PartialEq)]
enum Cover {
    Terrain(u32),
    Speed(f32),
    Zone(usize),
}

impl Surface {
    pub fn new(level: &Level) -> Result<Surface, Tangle> {
        let mut layers = Layers::default();
        let mut covers = Vec::new();
        let mut terrains = Vec::new();
        let mut add = |cover: Cover, rings: &[Ring]| {
            covers.extend((covers.last() != Some(&cover)).then_some(cover));
            layers.add_rings(covers.len() - 1, rings);
        };
        for (shape, terrain) in &level.terrain {
            let index = terrains.iter().position(|known| known == terrain).unwrap_or_else(|| {
                terrains.push(terrain.clone());
                terrains.len() - 1
            });
            add(Cover::Terrain(index as u32 + 1), &fill(shape));
        }
        level.slow_ground.iter().for_each(|(shape, factor)| add(Cover::Speed(*factor as f32), &fill(shape)));
        let zones = area::by_name(level.zones.iter().map(|(name, shape, _)| (name.as_str(), shape)));
        zones.iter().enumerate().for_each(|(index, (_, rings))| add(Cover::Zone(index), rings));

        let overlay = layers.triangulate()?;
        let kinds =
            overlay.layers.iter().map(|layers| kind(layers.iter().map(|&layer| covers[layer as usize]))).collect();
        let zones =
            zones.iter().map(|(name, rings)| ZoneData { name: Text((*name).to_owned()), outlines: outlines(rings) });
        Ok(Surface { overlay, kinds, terrains, zones: zones.collect() })
    }

    /// What plain ground and each terrain cost a profile: infinite where it is blocked.
    pub fn costs(&self, profile: &ProfileOptions) -> Vec<f32> {
        let plain = Terrain::costing(1.0).named(ProfileOptions::PLAIN_GROUND);
        let cost = |terrain: &Terrain| {
            let own = profile.costs.iter().rev().find(|(name, _)| is_named(terrain, name));
            own.map_or(terrain.cost, |own| own.1).map_or(f32::INFINITY, |cost| cost as f32)
        };
        [&plain].into_iter().chain(&self.terrains).map(cost).collect()
    }

    /// The outlines of each class of terrain. `class` gives a terrain a class below `count`, or none.
    pub fn outlines(&self, count: usize, class: impl Fn(usize) -> Option<usize>) -> Vec<Vec<Ring>> {
        self.overlay.outlines(&self.kinds.iter().map(|kind| class(kind.terrain as usize)).collect::<Vec<_>>(), count)
    }

    /// How many points have more than one terrain round them.
    pub fn terrain_corners(&self) -> usize {
        let Overlay { starts, twins, labels, points, .. } = &self.overlay;
        let terrain = |edge: u32| labels.get(edge as usize / 3).map_or(0, |&label| self.kinds[label as usize].terrain);
        let mut is_corner = vec![false; points.len()];
        for (edge, (&start, &twin)) in (0..).zip(starts.iter().zip(twins)) {
            is_corner[start as usize] |= terrain(edge) != terrain(twin);
        }
        is_corner.into_iter().filter(|&is_corner| is_corner).count()
    }

    /// It leaves out all that no profile can tell from plain ground, such as tiles that only say that they cost 1.
    pub fn data(&self, profiles: &[ProfileData]) -> SurfaceData {
        let is_plain = |&SurfaceKind { terrain, speed, ref zones }| {
            let has_name = terrain.checked_sub(1).is_some_and(|index| self.terrains[index as usize].name.is_some());
            let costs_the_same = profiles.iter().all(|profile| profile.costs[terrain as usize] == profile.costs[0]);
            !has_name && costs_the_same && speed == 1.0 && zones.is_empty()
        };
        let are_plain: Vec<bool> = self.kinds.iter().map(is_plain).collect();
        let covered = (0..).zip(&self.overlay.labels).filter(|(_, label)| !are_plain[**label as usize]);
        let triangles = covered.map(|(triangle, &label)| (self.overlay.corners(triangle), label)).collect();
        SurfaceData { kinds: self.kinds.clone().into(), triangles: Arc::new(triangles) }
    }
}

pub fn is_named(terrain: &Terrain, name: &str) -> bool {
    terrain.name.as_ref().is_some_and(|own| own.to_lowercase() == name.to_lowercase())
}

pub fn outlines(rings: &[Ring]) -> Outlines {
    rings.iter().map(|ring| ring.clone().into()).collect()
}

/// The covers come from the bottom up.
fn kind(covers: impl Iterator<Item = Cover>) -> SurfaceKind {
    let mut terrain = 0;
    let mut speed = 1.0;
    let mut zones = Vec::new();
    for cover in covers {
        match cover {
            Cover::Terrain(index) => terrain = index,
            Cover::Speed(factor) => speed = factor,
            Cover::Zone(index) => zones.push(index as u32),
        }
    }
    SurfaceKind { terrain, speed, zones: zones.into() }
}
