//! What covers the ground: terrain, slow ground and zones.

use crate::{
    base::ZoneId,
    format::{LevelData, List, SurfaceKind},
    geometry::{Buckets, Point, UNITS_PER_PIXEL, Vec2, edges, triangle_holds},
};
use std::sync::Arc;

/// Triangles over all that is not plain ground.
#[derive(Debug)]
pub struct Surface {
    /// Each with an index into `kinds`. The list is shared with the level's record.
    triangles: Arc<List<([Point; 3], u32)>>,
    /// Indices into `triangles`.
    locator: Buckets<u32>,
    kinds: Vec<Kind>,
}

/// One mix of terrain, speed and zones.
#[derive(Debug)]
struct Kind {
    /// An index into a profile's costs.
    terrain: usize,
    terrain_name: Option<String>,
    speed: f32,
    zones: Vec<ZoneId>,
}

impl Surface {
    /// `level` has passed its check.
    pub fn new(level: &LevelData) -> Surface {
        let kind = |kind: &SurfaceKind| {
            let terrain = kind.terrain as usize;
            let name = terrain.checked_sub(1).map(|index| level.terrains[index].0.clone());
            let zones = kind.zones.iter().copied().map(ZoneId).collect();
            Kind { terrain, terrain_name: name.filter(|name| !name.is_empty()), speed: kind.speed, zones }
        };
        let numbered: Vec<_> = level.surface.triangles.iter().map(|&(corners, _)| corners).zip(0..).collect();
        Surface {
            triangles: level.surface.triangles.clone(),
            locator: Buckets::new(&numbered, 2 * numbered.len()),
            kinds: level.surface.kinds.iter().map(kind).collect(),
        }
    }

    /// What lies under a point, for a profile with these costs.
    #[inline]
    pub fn ground(&self, costs: &[f32], at: Point) -> Ground<'_> {
        let mut triangles = self.locator.at(at).iter().map(|&index| &self.triangles[index as usize]);
        match triangles.find(|(corners, _)| triangle_holds(*corners, at)) {
            Some(&(_, kind)) => self.kinds[kind as usize].ground(costs),
            None => Ground { terrain: None, cost: costs[0], speed: 1.0, zones: &[] },
        }
    }

    /// Each triangle, with what it is to a profile with these costs.
    pub fn triangles<'a>(&'a self, costs: &'a [f32]) -> impl Iterator<Item = ([Point; 3], Ground<'a>)> {
        self.triangles.iter().map(|&(corners, kind)| (corners, self.kinds[kind as usize].ground(costs)))
    }

    /// Visits the edges within `reach` pixels of a segment at which a speed or a zone may begin or end. It may visit
    /// others, and may visit one twice.
    pub fn borders_near(&self, from: Vec2, to: Vec2, reach: f64, mut visit: impl FnMut([Vec2; 2])) {
        let margin = ((reach * UNITS_PER_PIXEL) as i32).saturating_add(2);
        self.locator.near([from, to].map(Point::from_pixels), margin, |&index| {
            let (corners, kind) = &self.triangles[index as usize];
            if self.kinds[*kind as usize].is_felt() {
                edges(corners).for_each(|edge| visit(edge.map(Point::to_pixels)));
            }
        });
    }

    /// Whether a mover has any reason to look at the ground under it.
    pub fn has_speeds_or_zones(&self) -> bool {
        self.kinds.iter().any(Kind::is_felt)
    }

    pub fn heap_bytes(&self) -> usize {
        self.locator.heap_bytes() + self.triangles.heap_bytes()
    }
}

impl Kind {
    fn is_felt(&self) -> bool {
        self.speed != 1.0 || !self.zones.is_empty()
    }

    #[inline]
    fn ground(&self, costs: &[f32]) -> Ground<'_> {
        Ground {
            terrain: self.terrain_name.as_deref(),
            cost: costs[self.terrain],
            speed: self.speed,
            zones: &self.zones,
        }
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
