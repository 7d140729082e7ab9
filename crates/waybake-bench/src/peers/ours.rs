//! waybake, as a game uses it: baked, written to a blob, and loaded from that.

use super::{Contender, Router};
use crate::{maps::Cells, memory, timing};
use anyhow::Result;
use waybake::{NavMap, Pathfinder};
use waybake_baker::{BakeOptions, Baked};

pub struct Waybake {
    map: NavMap,
    pathfinder: Pathfinder,
    cost: f32,
}

impl Waybake {
    pub fn bake(cells: &Cells, radius: f64) -> Result<Baked> {
        Ok(waybake_baker::bake(&cells.level(), &BakeOptions::for_radius(radius))?)
    }

    pub fn contender(cells: &Cells, radius: f64, passes: u32) -> Result<Contender> {
        let (blob, bake_seconds) =
            timing::best_of(passes, || Waybake::bake(cells, radius).map(|baked| baked.to_bytes()))?;
        let (map, heap) = memory::count(|| NavMap::from_bytes(&blob));
        let router = Box::new(Waybake { map: map?, pathfinder: Pathfinder::new(), cost: 0.0 });
        Ok(Contender { router, bake_seconds, bytes: heap.held })
    }
}

impl Router for Waybake {
    fn route(&mut self, start: [f32; 2], goal: [f32; 2]) -> bool {
        self.pathfinder.route(&self.map, start, goal).map(|route| self.cost = route.cost()).is_ok()
    }

    fn last_cost(&self) -> f64 {
        self.cost.into()
    }
}
