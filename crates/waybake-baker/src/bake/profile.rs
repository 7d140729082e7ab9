//! From the open ground to one profile's mesh: erode, triangulate, partition.

use super::surface::Surface;
use crate::meshing::{
    area::{self, Region},
    grading::grading,
    mesh::{Floor, Mesh},
    offset::Offsetter,
    overlay::{Layers, Tangle},
    partition::Partition,
    workers,
};
use waybake::internal::{
    format::MeshData,
    geometry::{Bounds, Point, Ring},
};

/// The most extra vertices along a side of the map, however small a spacing is asked for.
const MOST_SPACINGS: f64 = 512.0;

/// What all profiles are baked from.
pub struct Site<'a> {
    pub surface: &'a Surface,
    pub doors: &'a [Vec<Ring>],
    pub bounds: Bounds,
    /// The level's scale, in lattice units.
    pub cell: f32,
    /// How far apart to put extra vertices on open ground, in lattice units.
    pub spacing: Option<f64>,
}

pub struct BakedMesh {
    pub data: MeshData,
    /// The pieces that the radius has cut off from the rest of their region.
    pub cut_off: Vec<CutOff>,
}

pub struct CutOff {
    pub piece: Region,
    /// A point of the largest piece.
    pub mainland: Point,
}

impl Site<'_> {
    /// The ground without the terrain that `costs` blocks.
    pub fn unblocked(&self, ground: &[Region], costs: &[f32]) -> Vec<Region> {
        let is_plain_open = costs[0].is_finite();
        let unlike_plain =
            self.surface.outlines(1, |terrain| (costs[terrain].is_finite() != is_plain_open).then_some(0)).concat();
        match is_plain_open {
            true if unlike_plain.is_empty() => ground.to_vec(),
            true => area::subtract(&ground.concat(), &unlike_plain),
            false => area::intersect(&ground.concat(), &unlike_plain),
        }
    }

    pub fn bake(&self, open_ground: &[Region], radius: f64, costs: &[f32]) -> Result<BakedMesh, Tangle> {
        let offsetter = Offsetter::new(radius, open_ground.iter().chain(self.doors).flatten());
        let eroded = workers::map(open_ground.iter().collect(), |region| offsetter.erode(region));
        let triangulate = |extra: &[Point]| self.triangulate(eroded.iter().flatten(), &offsetter, costs, extra);
        let mut mesh = triangulate(&[])?;
        let extra = grading(&mesh, self.cell);
        if !extra.is_empty() {
            mesh = triangulate(&extra)?;
        }
        let most_area = self.spacing().map_or(f64::INFINITY, |spacing| spacing * spacing);
        let layout = Partition { mesh: &mesh, most_area }.layout(mesh.triangles().collect());
        // With terrain, polishing takes out every needless bend.
        let free_vertices = if mesh.has_terrain { Vec::new() } else { mesh.free_vertices() };
        let data = MeshData { cell: self.cell, free_vertices: free_vertices.into(), layout };
        Ok(BakedMesh { data, cut_off: eroded.into_iter().flat_map(cut_off).collect() })
    }

    fn spacing(&self) -> Option<f64> {
        let extent = (self.bounds.max.x - self.bounds.min.x).max(self.bounds.max.y - self.bounds.min.y);
        self.spacing.map(|spacing| spacing.max(f64::from(extent) / MOST_SPACINGS).max(1.0))
    }

    /// Layer 0 is the walkable area. Then comes one for each cost other than that of plain ground, and one for each door.
    fn triangulate<'a>(
        &self,
        walkable: impl Iterator<Item = &'a Region>,
        offsetter: &Offsetter,
        costs: &[f32],
        extra: &[Point],
    ) -> Result<Mesh, Tangle> {
        let mut layers = Layers::default();
        walkable.for_each(|region| layers.add_rings(0, region));
        let usual = costs.iter().copied().find(|cost| cost.is_finite()).unwrap_or(1.0);
        let mut others: Vec<f32> = costs.iter().copied().filter(|&cost| cost.is_finite() && cost != usual).collect();
        others.sort_by(f32::total_cmp);
        others.dedup();
        let terrain =
            self.surface.outlines(others.len(), |terrain| others.iter().position(|&cost| cost == costs[terrain]));
        let doors = self.doors.iter().map(|door| offsetter.grow(door));
        terrain.into_iter().chain(doors).enumerate().for_each(|(index, rings)| layers.add_rings(index + 1, &rings));
        extra.iter().for_each(|&point| layers.add_point(point));
        if let Some(spacing) = self.spacing() {
            let Bounds { min, max } = self.bounds;
            let along = |from: i32, to: i32| (from..to).step_by(spacing as usize).skip(1);
            along(min.y, max.y).for_each(|y| along(min.x, max.x).for_each(|x| layers.add_point(Point { x, y })));
        }

        Ok(Mesh::new(layers.triangulate()?, self.cell, |layers| {
            let covers = layers.strip_prefix(&[0])?.iter().map(|&layer| layer as usize - 1);
            let cost = covers.clone().find_map(|cover| others.get(cover).copied()).unwrap_or(usual);
            Some(Floor {
                cost,
                doors: covers.filter_map(|cover| cover.checked_sub(others.len())).map(|door| door as u32).collect(),
            })
        }))
    }
}

fn cut_off(mut pieces: Vec<Region>) -> Vec<CutOff> {
    pieces.sort_by(|a, b| area::size(a).total_cmp(&area::size(b)));
    let Some(mainland) = pieces.pop().map(|largest| largest[0][0]) else { return Vec::new() };
    pieces.into_iter().rev().map(|piece| CutOff { piece, mainland }).collect()
}
