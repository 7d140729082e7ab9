//! Digging and painting.

use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use waybake::{Error, NavMap, ProfileId, internal};
use waybake_baker::{Edits, Paint};

/// The costs that can be painted on any map.
const COSTS: [f32; 2] = [0.5, 3.0];
/// A map can give every tile a terrain of its own.
const MOST_TERRAINS: usize = 12;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Brush {
    Dig,
    Blocked,
    Cost(f32),
    /// One of the map's own, by its name.
    Terrain(String),
}

/// It is in pixels and names its floor, so that it can be made again on the next bake.
#[derive(Clone, Serialize)]
pub struct Stroke {
    pub outline: Vec<[f64; 2]>,
    pub brush: Brush,
    #[serde(skip)]
    pub floor: String,
}

impl Stroke {
    /// Makes it on the map's present floor.
    pub fn make(&self, map: &mut NavMap) -> Result<(), Error> {
        let coordinates = map.coordinates();
        let polygon = self.outline.iter().map(|&corner| coordinates.to_game(corner));
        match &self.brush {
            Brush::Dig => map.dig(polygon),
            Brush::Blocked => map.paint(polygon, &Paint::blocked()),
            Brush::Cost(cost) => map.paint(polygon, &Paint::costing(*cost)),
            Brush::Terrain(name) => map.paint(polygon, &Paint::terrain(name)),
        }
    }
}

/// What the page offers to paint with.
pub fn paints(map: &NavMap) -> Vec<Brush> {
    let ground = internal::inspect::ground(map, ProfileId::default());
    let named: BTreeSet<_> = ground.iter().filter_map(|triangle| triangle.ground.terrain()).collect();
    let terrains = named.into_iter().filter(|&name| name != "plain").take(MOST_TERRAINS).chain(["plain"]);
    let terrains = terrains.map(|name| Brush::Terrain(name.into()));
    terrains.chain(COSTS.map(Brush::Cost)).chain([Brush::Blocked]).collect()
}
