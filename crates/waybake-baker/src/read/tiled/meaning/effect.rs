//! What the rules make of a thing.

use crate::level::Terrain;

/// What a thing's cell, box or outline is in the level.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Role {
    Solid,
    /// Its collision shapes are solid, and no more.
    TileShapes,
    Floor,
    Terrain(Terrain),
    Slow(f64),
    Zone(String),
    Door {
        is_open: bool,
    },
    Link {
        cost: Option<f64>,
        is_one_way: bool,
        is_open: bool,
    },
    Marker,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Effect {
    pub role: Role,
    /// Why, in words.
    pub rule: String,
}

impl Effect {
    pub fn new(role: Role, rule: impl Into<String>) -> Effect {
        Effect { role, rule: rule.into() }
    }

    pub fn meaning(&self) -> &'static str {
        match self.role {
            Role::Solid | Role::TileShapes => "solid",
            Role::Floor => "walkable",
            Role::Terrain(_) => "terrain",
            Role::Slow(_) => "slow ground",
            Role::Zone(_) => "zone",
            Role::Door { .. } => "door",
            Role::Link { .. } => "link",
            Role::Marker => "marker",
        }
    }
}
