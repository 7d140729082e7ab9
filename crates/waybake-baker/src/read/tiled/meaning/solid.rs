//! What is solid with no config.

use super::thing::{Owner, Thing};
use crate::diagnostic::Diagnostic;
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

/// The rule that makes it solid, in words.
pub(super) fn default_rule(thing: Thing) -> Result<Option<String>, Diagnostic> {
    // These are notes on the ground, and share a layer with walls only for convenience.
    let is_label = thing.object.is_some_and(|object| matches!(object.data.shape, ObjectShape::Text { .. }));
    let heeds_layer = !(is_label || thing.is_object_of("zone") || thing.is_object_of("terrain"));
    if heeds_layer && thing.layer.lineage.iter().any(|layer| is_solid_name(&layer.name)) {
        return Ok(Some("layer name".into()));
    }
    if let Some(class) = CLASSES.iter().find(|class| thing.is_object_of(class)) {
        return Ok(Some(format!("class {class}")));
    }
    for (name, blocking) in PROPERTIES {
        for (owner, property) in thing.each(name).filter(|(owner, _)| heeds_layer || *owner != Owner::Layer) {
            if property.flag().map_err(|error| thing.blame(owner, error))? == blocking {
                return Ok(Some(format!("{name} = {blocking}")));
            }
        }
    }
    Ok(None)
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
