//! A reason to doubt how some things are read.

use crate::read::{
    advice::{toml_pattern, toml_text},
    quote::quoted,
    tiled::meaning::Thing,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Suspicion {
    /// It does not block, though a name or a property says that that is what it is for.
    MeantToBlock,
    /// It does not block, though it is named as a wall or a fence is.
    Barrier,
    /// It does not block, though it is named as a tree or a lake is.
    Scenery,
    /// Bare shapes, which do nothing and have nothing by which a game could tell them apart.
    BareShapes,
    /// It does not block, and is on a hidden layer.
    Hidden,
    /// It does not block, and has a property that blocks from one side.
    OneSided,
    /// It does not block because a property is 0, which may be a kind of obstacle.
    ZeroKind,
    /// It does not block though its layer does, because of a property.
    Exempted,
    /// The same, where the property is only a default of its class or its tileset.
    ExemptedByDefault,
    /// It is named as the walkable area.
    WalkableArea,
    /// It is a bridge, or is said to be walkable.
    Crossing,
    /// It blocks by the name `walls`, and may be only their picture.
    WallArt,
    /// It blocks, though it is named as a coin or a creature is.
    Passer,
    /// It blocks, though its layer is drawn overhead or says that it does not block.
    Unwanted,
    /// Its tileset has no such tile.
    UnknownTile,
}

/// What the things behind a clue have in common.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Subject {
    /// Such as `the class "brick"`.
    pub in_words: String,
    /// The conditions of a rule that selects them, as TOML.
    pub conditions: Vec<(&'static str, String)>,
    pub is_layer: bool,
}

pub(super) type Clue = (Suspicion, Subject);

impl Subject {
    pub fn named(key: &'static str, name: &str) -> Subject {
        let what = if key == "terrain_set" { "terrain" } else { key };
        Subject {
            in_words: format!("the {what} {}", quoted(name)),
            conditions: vec![(key, toml_pattern(name))],
            is_layer: key == "layer",
        }
    }

    pub fn layer_of(thing: Thing) -> Subject {
        Subject::named("layer", &thing.layer.own.name)
    }

    /// `value` is TOML.
    pub fn property(name: &str, value: String) -> Subject {
        let in_words = format!("the property {} = {value}", quoted(name));
        Subject { in_words, conditions: vec![("property", toml_text(name)), ("value", value)], is_layer: false }
    }
}
