//! All that a straight line pays: the ground, the doors that have to be opened, and the areas that cost extra.

use crate::{
    geometry::{Point, Surcharges},
    navmesh::{Location, NavMesh},
};

#[derive(Clone, Copy)]
pub struct Tariff<'a> {
    pub mesh: &'a NavMesh,
    pub surcharges: Surcharges<'a>,
}

impl<'a> Tariff<'a> {
    /// With no areas that cost extra.
    pub fn of(mesh: &'a NavMesh) -> Tariff<'a> {
        Tariff { mesh, surcharges: Surcharges::default() }
    }

    /// Whether a line pays for more than its ground.
    #[inline]
    pub fn has_extras(self) -> bool {
        cfg!(feature = "full") && (self.mesh.has_tolls() || self.surcharges.layers != 0)
    }

    /// Where a straight line ends, and its cost in lattice units. `None` if a wall is in its way.
    #[inline]
    pub fn line_cost(self, from: Location, to: Point) -> Option<(Location, f32)> {
        let (end, ground) = self.mesh.line_cost(from, to)?;
        Some((
            end,
            if self.has_extras() {
                ground + self.surcharges.along(from.point, to) + self.tolls(from, to)
            } else {
                ground
            },
        ))
    }

    pub fn tolls(self, from: Location, to: Point) -> f32 {
        if self.mesh.has_tolls() { self.mesh.tolls_on(from, &mut [to].into_iter()) } else { 0.0 }
    }
}
