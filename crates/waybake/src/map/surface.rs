//! What covers the ground: terrain, slow ground and zones.

use super::plots::Plots;
use crate::{
    base::{ProfileId, ZoneId},
    format::{LevelData, List, SurfaceKind, save::CoverData},
    geometry::{Bounds, Buckets, Point, UNITS_PER_PIXEL, Vec2, edges, triangle_holds},
};
use std::sync::Arc;

/// Triangles over all that was baked as other than plain ground.
#[derive(Debug)]
pub struct BakedSurface {
    /// Each with an index into `covers`. The list is shared with the level's record.
    pub triangles: Arc<List<([Point; 3], u32)>>,
    /// Indices into `triangles`.
    locator: Buckets<u32>,
    /// They know nothing of walls, and so are all floor.
    pub covers: Vec<CoverData>,
    is_felt: bool,
}

impl BakedSurface {
    /// `level` has passed its check.
    pub fn new(level: &LevelData) -> BakedSurface {
        let cover = |&SurfaceKind { terrain, speed, ref zones }| CoverData {
            terrain,
            speed,
            zones: zones.iter().copied().map(ZoneId).collect(),
            ..CoverData::plain()
        };
        let numbered: Vec<_> = level.surface.triangles.iter().map(|&(corners, _)| corners).zip(0..).collect();
        let covers: Vec<CoverData> = level.surface.kinds.iter().map(cover).collect();
        BakedSurface {
            triangles: level.surface.triangles.clone(),
            locator: Buckets::new(&numbered, numbered.len() / 4 + 256),
            is_felt: covers.iter().any(CoverData::is_felt),
            covers,
        }
    }

    #[inline]
    fn cover_at(&self, at: Point) -> Option<&CoverData> {
        let mut triangles = self.locator.at(at).iter().map(|&index| &self.triangles[index as usize]);
        triangles.find(|(corners, _)| triangle_holds(*corners, at)).map(|&(_, cover)| &self.covers[cover as usize])
    }

    /// Visits the indices of the triangles that may meet a box. It may visit one twice.
    pub fn triangles_in(&self, bounds: Bounds, mut visit: impl FnMut(u32)) {
        self.locator.near(bounds.corners(), 0, |&index| visit(index));
    }

    pub fn heap_bytes(&self) -> usize {
        self.locator.heap_bytes() + self.triangles.heap_bytes()
    }
}

/// The ground as the edits leave it.
#[derive(Clone, Copy, Debug)]
pub struct Surface<'a> {
    pub(super) level: &'a LevelData,
    pub(super) baked: &'a BakedSurface,
    pub(super) plots: &'a Plots,
}

impl<'a> Surface<'a> {
    /// What lies under a point.
    #[inline]
    pub fn ground(self, profile: ProfileId, at: Point) -> Ground<'a> {
        let painted = if self.plots.quilt.is_unused() { None } else { self.plots.cover_at(at) };
        match painted.or_else(|| self.baked.cover_at(at)) {
            Some(cover) => self.ground_of(profile, cover),
            None => {
                Ground { terrain: None, cost: self.level.profiles[profile.index()].costs[0], speed: 1.0, zones: &[] }
            }
        }
    }

    /// What a cover is to a profile.
    #[inline]
    pub fn ground_of(self, profile: ProfileId, cover: &'a CoverData) -> Ground<'a> {
        let baked_name = || Some(&self.level.terrains[(cover.terrain as usize).checked_sub(1)?]);
        let name = cover.paint.as_ref().map(|paint| &paint.name).or_else(baked_name);
        Ground {
            terrain: name.map(|name| name.0.as_str()).filter(|name| !name.is_empty()),
            cost: cover.cost(self.level, profile.index()),
            speed: cover.current_speed(),
            zones: &cover.zones,
        }
    }

    /// Visits the edges within `reach` pixels of a segment at which a speed or a zone may begin or end. It may visit
    /// others, and may visit one twice.
    pub fn borders_near(self, from: Vec2, to: Vec2, reach: f64, mut visit: impl FnMut([Vec2; 2])) {
        let (ends, margin) = ([from, to].map(Point::from_pixels), ((reach * UNITS_PER_PIXEL) as i32).saturating_add(2));
        let mut visit_ring = |ring: &[Point]| edges(ring).for_each(|edge| visit(edge.map(Point::to_pixels)));
        self.baked.locator.near(ends, margin, |&index| {
            let (corners, cover) = &self.baked.triangles[index as usize];
            if self.baked.covers[*cover as usize].is_felt() {
                visit_ring(corners);
            }
        });
        for (_, plot) in self.plots.quilt.within(Bounds::around(ends).grown(margin)) {
            for (_, rings) in plot.regions.iter().filter(|(cover, _)| cover.is_felt()) {
                rings.iter().for_each(|ring| visit_ring(ring));
            }
        }
    }

    /// Whether a mover has any reason to look at the ground under it.
    #[inline]
    pub fn has_speeds_or_zones(self) -> bool {
        self.baked.is_felt || self.plots.is_felt
    }
}

/// What lies under a point, for one profile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ground<'a> {
    terrain: Option<&'a str>,
    cost: f32,
    speed: f32,
    zones: &'a [ZoneId],
}

impl<'a> Ground<'a> {
    /// The name of the terrain, if it has one.
    pub fn terrain(&self) -> Option<&'a str> {
        self.terrain
    }

    /// What a unit of length costs: 1 on plain ground, and infinite on terrain that the profile blocks.
    pub fn cost(&self) -> f32 {
        self.cost
    }

    /// The factor on a mover's speed: 1 on plain ground.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// The zones that hold the point, in the order of their ids.
    pub fn zones(&self) -> &'a [ZoneId] {
        self.zones
    }
}
