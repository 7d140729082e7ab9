//! Telling maps from the other files that lie among them.

use super::parse::{Element, parse_any};
use crate::read::quotas::ITEMS;

pub(crate) enum Contents {
    /// Also one that is damaged.
    Map,
    AutomappingRules,
    Other,
}

pub(crate) fn contents_of(text: &str) -> Contents {
    let has_any = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let has_words_of_a_map = match text.trim_start().chars().next() {
        Some('<') => has_any(&["<map"]) && has_any(&["tilewidth"]),
        Some('{') => has_any(&["\"layers\""]) && has_any(&["\"tilewidth\"", "\"tilelayer\"", "\"objectgroup\""]),
        _ => false,
    };
    if !has_words_of_a_map {
        return Contents::Other;
    }
    match parse_any(text, "map", &mut ITEMS.budget()) {
        Ok(root) if !root.is("map") => Contents::Other,
        Ok(map) if has_rule_layer(&map, "input") && has_rule_layer(&map, "output") => Contents::AutomappingRules,
        _ => Contents::Map,
    }
}

/// Automapping names its layers `input_ground`, `inputnot2_ground` or `output_walls`.
fn has_rule_layer(parent: &Element, start: &str) -> bool {
    parent.children.iter().any(|child| {
        let name = child.get("name").unwrap_or_default().to_lowercase();
        let is_layer = child.is("layer") || child.is("objectgroup");
        is_layer && name.starts_with(start) && name.contains('_') || child.is("group") && has_rule_layer(child, start)
    })
}
