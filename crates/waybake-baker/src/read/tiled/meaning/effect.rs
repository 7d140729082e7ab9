//! What the rules make of a thing.

use crate::{
    level::Terrain,
    options::ProfileOptions,
    read::{config::Passage, exits::Destination},
};

/// What a cell, a box or an outline is in the level.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Role {
    Solid,
    /// Walkable whatever else is solid there, with this terrain.
    Open(Terrain),
    Floor,
    Terrain(Terrain),
    Slow(f64),
    OneWay(Passage),
    Zone(String),
    /// Without a name here, it is named after the object or the cell.
    Door {
        name: Option<String>,
        is_open: bool,
    },
    Link {
        cost: Option<f64>,
        is_one_way: bool,
        is_open: bool,
        to_floor: Option<String>,
    },
    Ramp {
        to: String,
    },
    Exit {
        destination: Destination,
        cost: Option<f64>,
    },
    /// Without a name here, it is named after the object or the cell.
    Marker {
        name: Option<String>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Effect {
    pub role: Role,
    /// Why, in words.
    pub rule: String,
    /// The index of the tile's collision shape that has the role, unless the whole thing has it.
    pub shape: Option<usize>,
}

/// Terrain that every profile takes for ground without any.
pub(crate) fn plain_ground() -> Terrain {
    Terrain::costing(1.0).named(ProfileOptions::PLAIN_GROUND)
}

impl Role {
    /// Whether the game looks it up by its name, and so can read its custom properties.
    pub fn is_named(&self) -> bool {
        matches!(self, Role::Zone(_) | Role::Door { .. } | Role::Link { .. } | Role::Exit { .. } | Role::Marker { .. })
    }
}

impl Effect {
    pub fn new(role: Role, rule: impl Into<String>) -> Effect {
        Effect { role, rule: rule.into(), shape: None }
    }

    pub fn meaning(&self) -> &'static str {
        match self.role {
            Role::Solid => "solid",
            Role::Open(_) => "open",
            Role::Floor => "walkable",
            Role::Terrain(_) => "terrain",
            Role::Slow(_) => "slow ground",
            Role::OneWay(_) => "one-way",
            Role::Zone(_) => "zone",
            Role::Door { .. } => "door",
            Role::Link { .. } => "link",
            Role::Ramp { .. } => "ramp",
            Role::Exit { .. } => "exit",
            Role::Marker { .. } => "marker",
        }
    }
}
