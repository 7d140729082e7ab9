//! The records of the section `RULE`: what holds for only some movers and routes. A map with no such rules has none.

use super::Section;
use crate::{format::List, geometry::Point};
use bincode::{Decode, Encode};

pub const RULES: Section = Section { tag: *b"RULE", version: 1, is_required: true };

#[derive(Clone, Debug, Default, Encode, Decode)]
pub struct RulesData {
    /// Per door and per link. Those past the end of a list have no rule.
    pub doors: List<DoorRule>,
    pub link_locks: List<u32>,
    /// In the order of their layers.
    pub extra_costs: List<ExtraCostData>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Encode, Decode)]
pub struct DoorRule {
    /// The keys of which it takes one, a bit for each. 0 if it takes none.
    pub lock: u32,
    /// In pixels. `None` if no mover can open it.
    pub opening_cost: Option<f64>,
}

#[derive(Clone, Debug, Encode, Decode)]
pub struct ExtraCostData {
    pub layer: u8,
    pub outline: List<Point>,
    pub rate: f32,
}
