//! What is solid with no config. The nearest statement wins.

use super::thing::{Owner, Source, Thing};
use tiled::ObjectShape;

const WORDS_IN_NAME: [&str; 5] = ["collision", "collisions", "obstacle", "obstacles", "blocking"];
const WHOLE_NAMES: [&str; 5] = ["wall", "walls", "blocked", "solid", "boundaries"];
const DENIALS: [&str; 3] = ["no", "non", "not"];
const CLASSES: [&str; 4] = ["collision", "obstacle", "wall", "solid"];
/// Each with the value that makes a thing solid.
const PROPERTIES: [(&str, bool); 6] = [
    ("collides", true),
    ("collidable", true),
    ("solid", true),
    ("blocked", true),
    ("ge_collide", true),
    ("walkable", false),
];

/// What a map says of whether a thing blocks.
#[derive(Clone)]
pub(crate) struct Statement {
    pub blocks: bool,
    pub basis: Basis,
    pub owner: Owner,
    /// Whether it is only the default of a class.
    pub is_default: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Basis {
    /// With its value, and whether that is written as 0.
    Property {
        name: &'static str,
        value: bool,
        is_zero: bool,
    },
    Class(&'static str),
    /// The name of the layer or the group.
    LayerName(String),
}

impl Statement {
    pub fn in_words(&self) -> String {
        match &self.basis {
            Basis::Property { name, value, .. } => format!("{name} = {value}"),
            Basis::Class(class) => format!("class {class}"),
            Basis::LayerName(_) => "layer name".into(),
        }
    }

    /// Whether it is made of a whole class or tileset, or by a layer's class, and so says little of the one thing.
    pub fn is_general(&self) -> bool {
        self.is_default
            || self.owner == Owner::Tileset
            || self.owner == Owner::Layer && matches!(self.basis, Basis::Class(_))
    }

    /// Whether it keeps collision shapes from blocking. They were drawn on the tile itself, so it takes a statement
    /// that is as near. A walkable tile may well have a fence along one side.
    pub fn clears_shapes(&self) -> bool {
        let is_walkable = matches!(self.basis, Basis::Property { name: "walkable", .. });
        !self.blocks && (self.owner < Owner::Tile || self.owner == Owner::Tile && !self.is_default && !is_walkable)
    }
}

/// That of a thing's layer and groups, which is the same for all that is on the layer.
pub(super) fn statement_of_layer(thing: Thing) -> Option<Statement> {
    thing.sources().filter(|source| source.owner == Owner::Layer).find_map(statement_in)
}

/// The nearest one. A zone is a note on the ground, and shares a layer with walls only for convenience.
pub(super) fn statement(thing: Thing, of_layer: &Option<Statement>, is_zone: bool) -> Option<Statement> {
    let is_label = thing.object.is_some_and(|object| matches!(object.data.shape, ObjectShape::Text { .. }));
    let heeds_layer = !(is_label || is_zone || thing.is_shape_of("terrain"));
    let own = thing.sources().take_while(|source| source.owner != Owner::Layer).find_map(statement_in);
    own.or_else(|| of_layer.clone().filter(|_| heeds_layer))
}

/// A property beats the class and the name. Of properties that disagree, the one that blocks counts.
fn statement_in(source: Source) -> Option<Statement> {
    let by_property = PROPERTIES.into_iter().filter_map(|(name, blocking)| {
        let given = source.property(name)?.value;
        let value = given.flag()?;
        Some((value == blocking, Basis::Property { name, value, is_zero: given.text() == "0" }))
    });
    let by_class = || CLASSES.into_iter().find(|class| class.eq_ignore_ascii_case(source.class)).map(Basis::Class);
    let by_name = || {
        (source.owner == Owner::Layer && is_solid_name(source.name)).then(|| Basis::LayerName(source.name.to_owned()))
    };
    let (blocks, basis) =
        by_property.min_by_key(|(blocks, _)| !blocks).or_else(|| Some((true, by_class().or_else(by_name)?)))?;
    Some(Statement { blocks, basis, owner: source.owner, is_default: source.is_default })
}

/// Whether a bool of this name says what is solid.
pub(crate) fn is_known_property(name: &str) -> bool {
    PROPERTIES.iter().any(|(known, _)| known.eq_ignore_ascii_case(name))
}

fn is_solid_name(name: &str) -> bool {
    let mut humped = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && humped.ends_with(char::is_lowercase) {
            humped.push(' ');
        }
        humped.push(letter);
    }
    WHOLE_NAMES.iter().any(|whole| whole.eq_ignore_ascii_case(name.trim()))
        || has_solid_word(name)
        || has_solid_word(&humped)
}

fn has_solid_word(name: &str) -> bool {
    let name = name.to_lowercase();
    let words = name.split(|letter: char| !letter.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    let mut pairs = [""].into_iter().chain(words.clone()).zip(words);
    pairs.any(|(before, word)| WORDS_IN_NAME.contains(&word) && !DENIALS.contains(&before))
}

#[cfg(test)]
mod tests {
    use super::is_solid_name;

    #[test]
    fn a_name_is_solid_by_its_words() {
        for name in ["MAP_COLLISION_LAYER", "walls_blocking", "ObstacleLayer", "cOLLISION2", " Walls ", "地図collision"]
        {
            assert!(is_solid_name(name), "{name}");
        }
        for name in ["nonblocking", "non-blocking", "NoCollision", "wallpaper", "wall art", "unblocked", ""] {
            assert!(!is_solid_name(name), "{name}");
        }
    }
}
