//! The running counts of one map and the files that it names.

use crate::{
    diagnostic::Diagnostic,
    read::quotas::{self, Budget},
};

pub(super) struct Budgets {
    pub items: Budget,
    pub layers: Budget,
    pub cells: Budget,
    pub tilesets: Budget,
    pub tiles: Budget,
    pub objects: Budget,
    pub properties: Budget,
    pub text: Budget,
    pub corners: Budget,
}

/// How much an object holds. The crate copies that much for each use of a template.
#[derive(Clone, Copy)]
pub(super) struct Weight {
    properties: usize,
    text: usize,
    corners: usize,
}

impl Budgets {
    pub fn new() -> Budgets {
        Budgets {
            items: quotas::ITEMS.budget(),
            layers: quotas::LAYERS.budget(),
            cells: quotas::CELLS.budget(),
            tilesets: quotas::TILESETS.budget(),
            tiles: quotas::LISTED_TILES.budget(),
            objects: quotas::OBJECTS.budget(),
            properties: quotas::PROPERTIES.budget(),
            text: quotas::TEXT_BYTES.budget(),
            corners: quotas::CORNERS.budget(),
        }
    }

    /// The weight of all that has been counted so far.
    pub fn weight(&self) -> Weight {
        Weight { properties: self.properties.spent, text: self.text.spent, corners: self.corners.spent }
    }

    /// The weight of what has been counted since an earlier call of [`Budgets::weight`].
    pub fn weight_since(&self, before: Weight) -> Weight {
        let now = self.weight();
        Weight {
            properties: now.properties - before.properties,
            text: now.text - before.text,
            corners: now.corners - before.corners,
        }
    }

    pub fn spend(&mut self, weight: Weight) -> Result<(), Diagnostic> {
        self.properties.spend(weight.properties)?;
        self.text.spend(weight.text)?;
        self.corners.spend(weight.corners)
    }
}
