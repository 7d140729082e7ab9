//! Whether a clue still stands once the level is finished.

use super::{
    clue::{Subject, Suspicion},
    evidence::{Evidence, LayerRecord, Survey},
};
use crate::{level::Level, read::tiled::geometry::covered};

/// Something is as good as blocked if this share of it is.
const NEARLY_ALL: f64 = 0.9;
/// If this share of a forest or a wall is blocked, its author has drawn its collisions: trunks and not crowns.
const SOME: f64 = 0.15;
/// A layer of walls is their picture if the layers for collisions block this share of it.
const MUCH: f64 = 0.25;
/// A layer that has this share of the map's cells is a backdrop, such as a sea under islands.
const BACKDROP: f64 = 0.8;
/// A layer with no more different tiles than this holds marks, and not a picture.
const FEW_KINDS: usize = 4;
/// Fewer bare shapes than this may well be the bounds of a camera or a room.
const SEVERAL_SHAPES: usize = 3;

/// With this many layers such as `trees_blocking`, the tag is how the game knows what blocks.
const SEVERAL_TAGGED: usize = 2;

/// What a clue comes to.
pub(super) struct Finding {
    /// The kind of the rule that puts it right.
    pub cure: &'static str,
    /// What is said of the subject.
    pub doubt: &'static str,
    pub is_likely: bool,
}

/// One clue, with all that is known of the map.
pub(super) struct Case<'c> {
    pub survey: &'c Survey,
    pub level: &'c Level,
    /// Whether the whole map has no wall.
    pub blocks_nothing: bool,
    pub suspicion: Suspicion,
    pub subject: &'c Subject,
    pub evidence: &'c Evidence,
}

impl Case<'_> {
    /// `None` if the rest of the map explains the clue.
    pub fn finding(&self) -> Option<Finding> {
        use Suspicion::*;
        let should_block = "looks like something that blocks, but does not";
        let (cure, doubt) = match self.suspicion {
            MeantToBlock | Barrier | Scenery => ("solid", should_block),
            BareShapes => ("solid", "has bare shapes that may be walls, but they do not block"),
            Hidden => ("solid", "is hidden and has few different tiles, as marks for walls do, but does not block"),
            OneSided => ("one_way", "looks like something that blocks from some sides, but blocks from none"),
            ZeroKind => ("solid", "is read as false, but 0 may be a kind of obstacle"),
            Exempted => {
                ("solid", "looks like something that blocks, but the properties of all that is on it say otherwise")
            }
            ExemptedByDefault => {
                ("solid", "has things that do not block only because of a default of their class or tileset")
            }
            WalkableArea => {
                ("walkable", "may be the walkable area or, in some games, what is solid, but changes nothing")
            }
            Crossing => ("open", "looks like something to walk on, but what lies under it blocks"),
            WallArt => ("not_solid", "blocks, but may be only a picture, since other layers are named for collisions"),
            Passer => ("not_solid", "looks like something that is picked up or moves, but blocks"),
            Unwanted => ("not_solid", "looks like something that is not in the way, but blocks"),
            UnknownTile => return None,
        };
        let is_likely = match self.suspicion {
            Barrier | BareShapes | Hidden => self.blocks_nothing,
            Scenery | ZeroKind | ExemptedByDefault | WalkableArea => false,
            _ => true,
        };
        self.stands().then_some(Finding { cure, doubt, is_likely })
    }

    fn stands(&self) -> bool {
        use Suspicion::*;
        let has_collision_layer = self.survey.has_collision_layer();
        let first_layer = self.evidence.layers[0];
        match self.suspicion {
            MeantToBlock | OneSided | Exempted => self.is_blocked_less_than(NEARLY_ALL),
            ExemptedByDefault => self.blocked_share(|_| true) < NEARLY_ALL,
            Barrier => self.is_blocked_less_than(SOME),
            Scenery => !self.is_backdrop() && self.is_blocked_less_than(SOME),
            BareShapes => {
                let are_the_best_guess =
                    self.blocks_nothing || self.evidence.count >= SEVERAL_SHAPES && !has_collision_layer;
                are_the_best_guess && self.is_blocked_less_than(SOME)
            }
            Hidden => self.has_few_kinds() && !has_collision_layer && self.is_blocked_less_than(SOME),
            ZeroKind => {
                let is_among_marks = self.has_few_kinds() && self.layers().all(|layer| !layer.has_unmarked);
                is_among_marks && (self.blocks_nothing || self.layers().any(|layer| layer.blocking_kinds > 0))
            }
            WalkableArea => self.blocks_nothing || self.is_of_tiles() && !has_collision_layer,
            Crossing => first_layer > 0 && self.blocked_share(|layer| layer < first_layer) >= NEARLY_ALL,
            WallArt => {
                let layers = &self.survey.layers;
                let tagged = layers.iter().filter(|layer| layer.is_tagged_for_collisions).count();
                has_collision_layer
                    && (tagged >= SEVERAL_TAGGED || self.blocked_share(|layer| layers[layer].is_for_collisions) >= MUCH)
            }
            Passer | Unwanted => self.blocked_share(|layer| !self.evidence.layers.contains(&layer)) < NEARLY_ALL,
            UnknownTile => true,
        }
    }

    pub fn layers(&self) -> impl Iterator<Item = &LayerRecord> {
        self.evidence.layers.iter().map(|&index| &self.survey.layers[index])
    }

    pub fn is_of_tiles(&self) -> bool {
        self.layers().all(|layer| layer.is_of_tiles)
    }

    fn is_backdrop(&self) -> bool {
        self.is_of_tiles()
            && self.survey.cell_count.is_some_and(|cells| self.evidence.count as f64 >= BACKDROP * cells as f64)
    }

    fn has_few_kinds(&self) -> bool {
        !self.is_backdrop() && self.layers().all(|layer| layer.kinds <= FEW_KINDS)
    }

    /// False too for a layer on which something blocks, since its author has then said what does.
    fn is_blocked_less_than(&self, share: f64) -> bool {
        let is_marked_one_by_one = self.subject.is_layer && self.layers().any(|layer| layer.blocking_kinds > 0);
        !is_marked_one_by_one && self.blocked_share(|_| true) < share
    }

    /// The share of the samples that are off the floor, or in the walls or the water of the layers that `counts`.
    fn blocked_share(&self, counts: impl Fn(usize) -> bool) -> f64 {
        let Level { walls, terrain, floors, .. } = self.level;
        let layers = &self.survey.layers;
        let shapes = (0..layers.len()).filter(|&index| counts(index)).flat_map(|index| {
            let next = layers.get(index + 1);
            let walls = &walls[layers[index].first_wall..next.map_or(walls.len(), |next| next.first_wall)];
            let terrain = &terrain[layers[index].first_terrain..next.map_or(terrain.len(), |next| next.first_terrain)];
            walls.iter().chain(terrain.iter().filter(|(_, terrain)| terrain.cost.is_none()).map(|(shape, _)| shape))
        });
        let samples = &self.evidence.samples;
        let is_blocked = covered(samples, shapes)
            .into_iter()
            .zip(covered(samples, floors))
            .map(|(in_wall, on_floor)| in_wall || !on_floor);
        is_blocked.filter(|&is_blocked| is_blocked).count() as f64 / samples.len().max(1) as f64
    }
}
